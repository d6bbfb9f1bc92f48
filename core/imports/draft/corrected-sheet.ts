import { FIELDS } from '../../contract/fields.ts';
import { columnsIn, columnsOf, type MappedField } from '../../contract/mapping.ts';
import { writeWorkbook } from '../../input/sheets/write-workbook.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';

/** A column of the new sheet: a field's corrected values, or one of the old columns as it came. */
type Column = { heading: string; mapped: MappedField } | { heading: string; index: number };

/** A column that fed a field as it stood keeps its heading. Fields that were joined, split, tidied or fixed get their own. */
function correctedColumns(headings: string[], mapping: MappedField[]): Column[] {
  // Under its old heading, a column that has been tidied would be tidied again.
  const labelled = (mapped: MappedField): Column => {
    const { label } = FIELDS[mapped.field];
    const isTaken = mapped.tidy && headings.some((heading) => heading.toLowerCase() === label.toLowerCase());
    return { heading: isTaken ? mapped.field : label, mapped };
  };
  const fromSheet = headings.flatMap((heading, index): Column[] => {
    if (!columnsIn(mapping).includes(index)) return [{ heading, index }];
    const starting = mapping.filter(({ origin }) => columnsOf(origin)[0] === index);
    return starting.map((mapped) =>
      starting.length === 1 && mapped.origin.kind === 'column' && !mapped.tidy
        ? { heading, mapped }
        : labelled(mapped),
    );
  });
  return [...fromSheet, ...mapping.filter(({ origin }) => origin.kind === 'fixed').map(labelled)];
}

/** No row is lost: those that should not be imported as they are go on sheets of their own. */
export function correctedSheet(rows: CheckedRows): Uint8Array {
  const { table } = rows.state.input;
  const columns = correctedColumns(table.headings, rows.context.mapping);
  const headings = columns.map(({ heading }) => heading);
  const corrected = (line: Line) =>
    columns.map((column) =>
      'mapped' in column ? line.resolvedText(column.mapped.field) : (line.row.cells[column.index] ?? ''),
    );
  const isShifted = (line: Line) => line.checked.errors.some(({ code }) => code === 'shifted');
  const whole = rows.lines.filter((line) => !isShifted(line) && !line.isBlank);

  const sheets = [
    { name: 'Carers', rows: [headings, ...whole.filter((line) => !line.leftOut).map(corrected)] },
    { name: 'Left out', rows: [headings, ...whole.filter((line) => line.leftOut).map(corrected)] },
    {
      name: 'Shifted rows',
      rows: [table.headings, ...rows.lines.filter(isShifted).map(({ row }) => row.cells)],
    },
    { name: 'Hidden rows', rows: [table.headings, ...rows.excluded().map(({ cells }) => cells)] },
  ];
  return writeWorkbook(sheets.filter((sheet) => sheet.name === 'Carers' || sheet.rows.length > 1));
}
