import { Select, Table, Text } from '@mantine/core';
import type { StepProps } from '../step.tsx';
import { columnOptions } from './column-names.ts';

export function LeavingRow({ draft, choose }: StepProps) {
  const isUsed = draft.leavingColumn !== null;
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={isUsed ? 550 : 400} c={isUsed ? undefined : 'dimmed'}>
        Leaving date
      </Table.Th>
      <Table.Td>
        <Select
          size="xs"
          aria-label="Column for Leaving date"
          placeholder="None"
          maxDropdownHeight={300}
          comboboxProps={{ keepMounted: false }}
          data={[{ value: 'none', label: 'None' }, ...columnOptions(draft)]}
          value={isUsed ? String(draft.leavingColumn) : null}
          onChange={(column) =>
            choose({ leavingColumn: column === null || column === 'none' ? null : Number(column) })
          }
        />
      </Table.Td>
      <Table.Td>
        <Text size="sm" c="dimmed">
          Muster asks before adding anyone who has left.
        </Text>
      </Table.Td>
    </Table.Tr>
  );
}
