import { Badge, Button, Group, Select, Table, Text } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { FIELDS, type ListEntry } from '../../../../core/contract/fields.ts';
import type { SheetValue } from '../../../../core/contract/sheet-values.ts';
import { counted } from '../../../../core/contract/words.ts';
import { Hint, SmallHint } from '../../../ui/text.tsx';

interface ValueRowProps {
  value: SheetValue;
  entries: ListEntry[];
  onMatch(to: number | 'empty' | null): void;
}

export function ValueRow({
  value: { field, text, rows, state, entry, suggestions },
  entries,
  onMatch,
}: ValueRowProps) {
  const { label } = FIELDS[field];
  const nameOf = ({ id, name }: ListEntry) => (state === 'ambiguous' ? `${name} (ID ${id})` : name);
  const buttons = useRef<HTMLTableCellElement>(null);
  const wasPressed = useRef(false);
  // The button that was pressed is replaced, and the keyboard must not be left nowhere.
  useEffect(() => {
    if (wasPressed.current && document.activeElement === document.body) {
      buttons.current?.querySelector('button')?.focus();
      wasPressed.current = false;
    }
  });
  function press(to: number | null) {
    wasPressed.current = true;
    onMatch(to);
  }

  return (
    <Table.Tr>
      <Table.Td>
        <Text fw={550} truncate title={text}>
          {text}
        </Text>
        <SmallHint>
          {label}, in {counted(rows, 'row')}
        </SmallHint>
      </Table.Td>
      <Table.Td>
        <Select
          searchable
          aria-label={`${label} in OneTouch for ${text}`}
          placeholder={state === 'unfamiliar' ? 'Sent as it is' : 'Choose…'}
          nothingFoundMessage="OneTouch has nothing like that"
          comboboxProps={{ keepMounted: false }}
          error={state === 'ambiguous'}
          data={[
            ...entries.map((each) => ({ value: String(each.id), label: nameOf(each) })),
            { value: 'empty', label: 'Leave it blank' },
          ]}
          value={state === 'chosen' || state === 'usual' ? String(entry?.id ?? 'empty') : null}
          onChange={(to) => onMatch(to === null || to === 'empty' ? to : Number(to))}
        />
      </Table.Td>
      <Table.Td ref={buttons}>
        {state === 'chosen' ? (
          <Group gap="xs">
            <Badge leftSection={<IconCheck size={14} aria-hidden />}>Matched</Badge>
            <Button
              size="compact-xs"
              variant="subtle"
              color="gray"
              aria-label={`Undo the match for ${text}`}
              onClick={() => press(null)}
            >
              Undo
            </Button>
          </Group>
        ) : (
          <Group gap={6}>
            {state === 'ambiguous' && (
              <Text size="xs" c="red">
                In OneTouch this is both a name and an ID. Choose which you mean.
              </Text>
            )}
            {state === 'usual' && <Hint>Written as OneTouch writes it</Hint>}
            {state === 'unknown' && suggestions.length === 0 && <Hint>Nothing similar in OneTouch</Hint>}
            {suggestions.map((suggestion, rank) => (
              <Button
                key={suggestion.id}
                size="xs"
                h="auto"
                mih={30}
                py={4}
                styles={{ label: { whiteSpace: 'normal', lineHeight: 1.2 } }}
                variant={rank === 0 && state !== 'ambiguous' ? 'light' : 'default'}
                onClick={() => press(suggestion.id)}
              >
                Use {nameOf(suggestion)}
              </Button>
            ))}
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
