import { cleanCell, dropTrailingBlanks } from '../../input/sheets/cell-text.ts';
import { checkLimit } from '../../input/sheets/limits.ts';
import { readWorkbook } from '../../input/sheets/read-workbook.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { LINK_COLUMNS, SourceDatabase } from '../../sources/tables/source-database.ts';
import { TableReader } from '../../sources/tables/table-reader.ts';
import { type DraftFiles, filesOf } from './draft-files.ts';

/** A file, or a table in a source's database. */
export type Input = Uint8Array | { database: string; table: string };

export function readInput(
  input: Input,
  onProgress: (fraction: number) => void,
  encoding?: string | null,
): DraftFiles {
  if (input instanceof Uint8Array) return filesOf(readWorkbook(input, onProgress, encoding), input);
  const sourceDatabase = new SourceDatabase(input.database);
  try {
    return workbookOf(input.table, new TableReader(sourceDatabase, input.table));
  } finally {
    sourceDatabase.database.close();
  }
}

/** The rows are numbered as they would be in the table's exported file. */
function workbookOf(name: string, reader: TableReader): DraftFiles {
  // Row IDs change from run to run, and must never be taken for a staff ID.
  const columns = reader.columns.flatMap((heading, index) =>
    LINK_COLUMNS.includes(heading) ? [] : { heading, index, isNumeric: true },
  );
  checkLimit('columns', columns.length);
  const count = reader.count();
  checkLimit('rows', count);
  checkLimit('cells', count * columns.length);

  const rows: SheetRow[] = [{ number: 1, cells: columns.map(({ heading }) => heading) }];
  let number = 1;
  for (const values of reader.rows()) {
    const cells = columns.map((column) => {
      const value = values[column.index] ?? '';
      column.isNumeric &&= value === '' || typeof value === 'number';
      return cleanCell(String(value));
    });
    dropTrailingBlanks(cells);
    number++;
    if (cells.length > 0) rows.push({ number, cells });
  }
  const numericColumns = columns.flatMap(({ isNumeric }, column) => (isNumeric ? column : []));
  return { sheets: [{ name, rows, numericColumns }], date1904: false, texts: [] };
}
