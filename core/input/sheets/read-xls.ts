import type { CellObject } from '@e965/xlsx';
import { SheetBuilder } from './sheet-builder.ts';
import { wholeSheetJs } from './sheetjs.ts';
import type { Workbook } from './table.ts';
import { parseOrRefuse, refuseFile } from './unreadable.ts';
import { type NumberReader, numberReader } from './workbook-cell.ts';

const ERRORS = new Map([
  [0x00, '#NULL!'],
  [0x07, '#DIV/0!'],
  [0x17, '#REF!'],
  [0x1d, '#NAME?'],
  [0x24, '#NUM!'],
  [0x2a, '#N/A'],
]);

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
  switch (cell?.t) {
    case 's':
      return String(cell.v ?? '');
    case 'n':
      return readNumber(Number(cell.v), String(cell.z ?? 'General'));
    case 'b':
      return cell.v ? 'TRUE' : 'FALSE';
    case 'e':
      return ERRORS.get(Number(cell.v)) ?? '#VALUE!';
    default:
      return '';
  }
}
