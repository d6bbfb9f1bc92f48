import { Table } from '@mantine/core';
import type { SourceTable, TableValue } from '../../../core/contract/sources.ts';
import { mask } from '../../ui/mask.ts';
import { ScrollPanel } from '../../ui/screen.tsx';
import classes from '../sources.module.css';
import { isSensitiveColumn } from './sensitive-names.ts';

interface ValuesTableProps {
  table: SourceTable;
  rows: TableValue[][];
  revealed: boolean;
}

export function ValuesTable({ table: { name, columns }, rows, revealed }: ValuesTableProps) {
  const masked = columns.map((column) => !revealed && isSensitiveColumn(name, column));
  return (
    <ScrollPanel label={`Rows of ${name}`}>
      <Table className={classes.values} stickyHeader highlightOnHover verticalSpacing={5}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column}>{column}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {[...rows.entries()].map(([place, row]) => (
            <Table.Tr key={place}>
              {columns.map((column, index) => {
                const value = String(row[index] ?? '');
                const text = masked[index] ? mask(value) : value;
                return (
                  <Table.Td key={column} title={text.length > 35 ? text : undefined}>
                    {text}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </ScrollPanel>
  );
}
