import { Table, type TableProps, VisuallyHidden } from '@mantine/core';
import { ScrollPanel } from './screen.tsx';

interface TableHeadProps {
  /** Each column's width, by its heading. */
  columns: Record<string, number | string>;
  /** The heading of a column of buttons, which is only for screen readers. */
  unseen?: string;
}

export function TableHead({ columns, unseen }: TableHeadProps) {
  return (
    <Table.Thead>
      <Table.Tr>
        {Object.entries(columns).map(([heading, width]) => (
          <Table.Th key={heading} w={width}>
            {heading === unseen ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
          </Table.Th>
        ))}
      </Table.Tr>
    </Table.Thead>
  );
}

type DataTableProps = TableProps & TableHeadProps & { label: string };

/** Headings that stay in view, over rows that scroll. `children` are the rows. */
export function DataTable({ label, columns, unseen, children, ...table }: DataTableProps) {
  return (
    <ScrollPanel label={label}>
      <Table layout="fixed" stickyHeader style={{ overflowWrap: 'anywhere' }} {...table}>
        <TableHead columns={columns} unseen={unseen} />
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </ScrollPanel>
  );
}
