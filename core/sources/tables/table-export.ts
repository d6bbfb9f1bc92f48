import type { z } from 'zod';
import { refuse } from '../../contract/result.ts';
import type { exportFormatSchema, TableValue } from '../../contract/sources.ts';
import { csvLines, writeCsv } from '../../input/sheets/write-csv.ts';
import { writeWorkbook } from '../../input/sheets/write-workbook.ts';
import { inChunks } from '../../system/collections.ts';
import type { TableReader } from './table-reader.ts';

const ROWS_PER_CHUNK = 2000;
const EXCEL_LIMITS = { rows: 1_048_575, cellChars: 32_767 };
/** A workbook is made whole in memory. */
const MAX_WORKBOOK_CELLS = 4_000_000;

const asCells = (row: TableValue[]) =>
  row.map((value) => (typeof value === 'number' ? value : String(value ?? '')));

/** A table as a file, a piece at a time. */
export function* exportTable(
  name: string,
  reader: TableReader,
  format: z.infer<typeof exportFormatSchema>,
): Generator<Uint8Array> {
  const { columns } = reader;
  if (format === 'csv') {
    yield writeCsv([columns]);
    for (const rows of inChunks(reader.rows(), ROWS_PER_CHUNK)) yield Buffer.from(csvLines(rows));
  } else if (format === 'json') {
    const asObject = (row: TableValue[]) =>
      JSON.stringify(Object.fromEntries(columns.map((column, index) => [column, row[index]])));
    let before = '[\n';
    for (const rows of inChunks(reader.rows(), ROWS_PER_CHUNK)) {
      yield Buffer.from(before + rows.map(asObject).join(',\n'));
      before = ',\n';
    }
    yield Buffer.from(before === '[\n' ? '[]\n' : '\n]\n');
  } else {
    if (reader.count() > Math.min(EXCEL_LIMITS.rows, MAX_WORKBOOK_CELLS / columns.length))
      refuse('invalid', 'The table is too large for a workbook. Export it as CSV.');
    const rows = Array.from(reader.rows(), asCells);
    if (rows.some((row) => row.some((cell) => String(cell).length > EXCEL_LIMITS.cellChars)))
      refuse('invalid', 'A value is too long for a workbook’s cell. Export the table as CSV or JSON.');
    yield writeWorkbook([{ name, rows: [columns, ...rows] }]);
  }
}
