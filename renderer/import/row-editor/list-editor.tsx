import { Combobox, useCombobox } from '@mantine/core';
import type { CustomCellEditorProps } from 'ag-grid-react';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { ReviewRow } from '../../../core/contract/review.ts';
import classes from './row-editor.module.css';
import { typedText } from './text-editor.tsx';

/** The keys that the list needs, which the grid would otherwise take. */
export const LIST_KEYS = ['Enter', 'ArrowUp', 'ArrowDown'];

type ListEditorProps = CustomCellEditorProps<ReviewRow, string> & { names: string[] };

/** Picks one of the account's own entries. What is typed and left is kept: as the one entry that it fits, or as it is. */
export function ListEditor({
  names,
  initialValue,
  eventKey,
  colDef,
  onValueChange,
  stopEditing,
}: ListEditorProps) {
  const [search, setSearch] = useState(typedText(eventKey) ?? '');
  const input = useRef<HTMLInputElement>(null);
  const combobox = useCombobox({ opened: true });
  const { selectFirstOption, resetSelectedOption } = combobox;
  const found = names.filter((name) => name.toLowerCase().includes(search.trim().toLowerCase()));

  useLayoutEffect(() => input.current?.focus(), []);
  useEffect(() => {
    if (search === '') resetSelectedOption();
    else selectFirstOption();
  }, [search, selectFirstOption, resetSelectedOption]);

  const keepTyped = useEffectEvent((typed: string) => {
    const [only, another] = found;
    const same = found.find((name) => name.toLowerCase() === typed.toLowerCase());
    onValueChange(typed === '' ? (initialValue ?? '') : (same ?? (another ? typed : (only ?? typed))));
  });
  useLayoutEffect(() => keepTyped(search.trim()), [search]);

  function pick(name: string) {
    onValueChange(name);
    stopEditing();
  }

  return (
    <Combobox
      store={combobox}
      width={230}
      position="bottom-start"
      offset={2}
      shadow="md"
      onOptionSubmit={pick}
    >
      <Combobox.Target>
        <input
          ref={input}
          className={classes.input}
          aria-label={colDef.headerName}
          placeholder={initialValue || 'Type to search'}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      </Combobox.Target>
      <Combobox.Dropdown>
        <Combobox.Options aria-label={colDef.headerName} mah={240} style={{ overflowY: 'auto' }}>
          {found.map((name) => (
            <Combobox.Option key={name} value={name}>
              {name}
            </Combobox.Option>
          ))}
          {found.length === 0 && <Combobox.Empty>OneTouch has nothing like that</Combobox.Empty>}
          {search === '' && (
            <Combobox.Option value="" fs="italic">
              Leave it blank
            </Combobox.Option>
          )}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
