import type { CellObject } from '@e965/xlsx';
import { SheetBuilder } from './sheet-builder.ts';
import { wholeSheetJs } from './sheetjs.ts';
import type { Workbook } from './table.ts';
import { parseOrRefuse, refuseFile } from './unreadable.ts';
import { type NumberReader, numberReader } from './workbook-cell.ts';

/** Excel's binary formats, from version 2 to xlsb. */
export function readXls(bytes: Buffer): Workbook {
  // Display text, HTML and formulas would cost as much again. Hidden rows are reported only along with styles.
  const options = { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false };
  const book = parseOrRefuse(() =>
    wholeSheetJs().read(bytes, { ...options, cellStyles: true, type: 'buffer' }),
  );
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const readNumber = numberReader(date1904);
  const builder = new SheetBuilder();
  for (const [index, name] of book.SheetNames.entries()) {
    // SheetJS leaves out a sheet that it could not parse, and says nothing.
    const worksheet = book.Sheets[name] ?? refuseFile('damaged');
    // Visits the cells that exist, never the declared range, which formatting alone can stretch to billions.
    worksheet['!data']?.forEach((cells: CellObject[], row: number) => {
      cells.forEach((cell, column) => void builder.set(column, textOf(cell, readNumber)));
      builder.endRow(row, worksheet['!rows']?.[row]?.hidden === true);
    });
    for (const { s: first, e: last } of worksheet['!merges'] ?? [])
      builder.merge({ top: first.r, left: first.c, bottom: last.r, right: last.c });
    worksheet['!cols']?.forEach((one, column) => void (one?.hidden && builder.hideColumns(column)));
    builder.endSheet(name, Boolean(book.Workbook?.Sheets?.[index]?.Hidden));
  }
  return { sheets: builder.sheets, date1904 };
}

function textOf(cell: CellObject | undefined, readNumber: NumberReader): string {
  if (cell?.t === 's') return String(cell.v ?? '');
  if (cell?.t === 'n') return readNumber(Number(cell.v), String(cell.z ?? 'General'));
  if (cell?.t === 'b') return cell.v ? 'TRUE' : 'FALSE';
  return cell?.t === 'e' ? wholeSheetJs().utils.format_cell(cell) : '';
}
