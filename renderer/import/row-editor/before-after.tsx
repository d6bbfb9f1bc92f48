import { Table } from '@mantine/core';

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
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Before</Table.Th>
          <Table.Th>After</Table.Th>
        </Table.Tr>
      </Table.Thead>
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
