import { Combobox, Paper, TextInput, useCombobox } from '@mantine/core';
import type { CustomCellEditorProps } from 'ag-grid-react';
import { useEffect, useRef, useState } from 'react';
import type { ReviewRow } from '../../core/contract/imports.ts';

/** The keys that the list needs, which the grid would otherwise take. */
export const LIST_KEYS = ['Enter', 'ArrowUp', 'ArrowDown'];

type ListEditorProps = CustomCellEditorProps<ReviewRow, string> & { names: string[] };

/** Picks one of the account's own entries. The cell changes only when one is picked. */
export function ListEditor({ names, eventKey, colDef, onValueChange, stopEditing }: ListEditorProps) {
  const [search, setSearch] = useState(eventKey?.length === 1 ? eventKey : '');
  const input = useRef<HTMLInputElement>(null);
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption, resetSelectedOption } = combobox;
  const found = names.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));

  useEffect(() => input.current?.focus(), []);
  useEffect(() => {
    if (search === '') resetSelectedOption();
    else selectFirstOption();
  }, [search, selectFirstOption, resetSelectedOption]);

  function pick(name: string) {
    onValueChange(name);
    stopEditing();
  }

  return (
    <Paper w={230} p={4} shadow="md">
      <Combobox store={combobox} size="sm" onOptionSubmit={pick}>
        <Combobox.EventsTarget>
          <TextInput
            ref={input}
            size="xs"
            mb={4}
            aria-label={colDef.headerName}
            placeholder="Type to search"
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
        </Combobox.EventsTarget>
        <Combobox.Options aria-label={colDef.headerName} mah={200} style={{ overflowY: 'auto' }}>
          {found.map((name) => (
            <Combobox.Option key={name} value={name} px="xs" py={5} fz="sm">
              {name}
            </Combobox.Option>
          ))}
          {found.length === 0 && (
            <Combobox.Empty p="xs" fz="sm">
              OneTouch has nothing like that
            </Combobox.Empty>
          )}
          {search === '' && (
            <Combobox.Option value="" px="xs" py={5} fz="sm" fs="italic">
              Leave it blank
            </Combobox.Option>
          )}
        </Combobox.Options>
      </Combobox>
    </Paper>
  );
}
