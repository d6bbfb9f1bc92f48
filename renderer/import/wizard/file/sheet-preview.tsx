import { Box, Group, Select, Table } from '@mantine/core';
import type { Import } from '../../../../core/contract/imports.ts';
import { readableDate } from '../../../../core/contract/shown-text.ts';
import { counted } from '../../../../core/contract/words.ts';
import { mask, sensitiveColumns } from '../../../ui/mask.ts';
import { useReveal } from '../../../ui/reveal-switch.tsx';
import { ScrollPanel } from '../../../ui/screen.tsx';
import { Hint } from '../../../ui/text.tsx';
import type { StepProps } from '../step.tsx';
import { CombineSheets } from './combine-sheets.tsx';
import classes from './sheet-preview.module.css';

function partOf(row: number, { headingRow, skipped }: Import) {
  if (row === headingRow) return 'headings';
  return row < headingRow || skipped.some((one) => one.row === row) ? 'title' : 'carer';
}

export function SheetPreview({ draft, choose }: StepProps) {
  const { revealed, revealSwitch } = useReveal();
  const sensitive = sensitiveColumns(draft);
  const width = Math.max(0, ...draft.preview.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => column);

  function shown(text: string, row: number, column: number) {
    return !revealed && row !== draft.headingRow && sensitive.has(column) ? mask(text) : readableDate(text);
  }

  return (
    <>
      <Group align="flex-end" gap="sm">
        {draft.table && (
          <Hint flex={1}>
            The top of the {draft.table.name} table, as Muster last read it
            {draft.conditions.length > 0 && ', before the filter'}.
          </Hint>
        )}
        {!draft.table && draft.sheets.length > 1 && (
          <Select
            size="xs"
            w={200}
            label="Sheet"
            data={draft.sheets.map(({ name, rows }) => ({
              value: name,
              label: `${name} (${counted(rows, 'row')})`,
            }))}
            value={draft.sheet}
            onChange={(sheet) => sheet !== null && choose({ sheet })}
          />
        )}
        {!draft.table && (
          <Select
            size="xs"
            w={110}
            label="Headings are in"
            data={[
              { value: '0', label: 'No row' },
              ...draft.preview.map(({ row }) => ({ value: String(row), label: `Row ${row}` })),
            ]}
            value={String(draft.headingRow)}
            onChange={(row) => choose({ headingRow: Number(row) })}
          />
        )}
        {!draft.table && (
          <Box mr="auto">
            <CombineSheets draft={draft} choose={choose} />
          </Box>
        )}
        {sensitive.size > 0 && revealSwitch}
      </Group>
      <ScrollPanel label={`The first rows of the ${draft.table ? 'table' : 'sheet'}`}>
        <Table className={classes.sheet} withColumnBorders verticalSpacing={5}>
          <Table.Tbody>
            {draft.preview.map(({ row, cells }) => (
              <Table.Tr key={row} data-part={partOf(row, draft)}>
                <Table.Th scope="row">{row}</Table.Th>
                {row < draft.headingRow && cells.slice(1).every((text) => text === '') ? (
                  <Table.Td colSpan={width}>{shown(cells[0] ?? '', row, 0)}</Table.Td>
                ) : (
                  columns.map((column) => (
                    <Table.Td key={column}>{shown(cells[column] ?? '', row, column)}</Table.Td>
                  ))
                )}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollPanel>
    </>
  );
}
