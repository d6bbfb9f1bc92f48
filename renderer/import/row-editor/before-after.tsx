import { Table } from '@mantine/core';
import { TableHead } from '../../ui/data-table.tsx';

/** A few real values, as a change finds them and as it leaves them. */
export function BeforeAfter({ pairs }: { pairs: { before: string; after: string }[] }) {
  return (
    <Table
      layout="fixed"
      fz="xs"
      verticalSpacing={2}
      horizontalSpacing={4}
      style={{ overflowWrap: 'anywhere' }}
    >
      <TableHead columns={{ Before: 'auto', After: 'auto' }} />
      <Table.Tbody>
        {[...pairs.entries()].map(([place, { before, after }]) => (
          <Table.Tr key={place}>
            <Table.Td c="dimmed">{before || '(blank)'}</Table.Td>
            <Table.Td fw={550}>{after || '(blank)'}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
