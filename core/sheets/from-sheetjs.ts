import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from '@e965/xlsx';
import { checkColumnCount, checkRowCount } from './limits.ts';
import type { Sheet, SheetRow, Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { cellReader } from './workbook-cell.ts';

type CellReader = ReturnType<typeof cellReader>;

/** Values and their number formats, without the display text, HTML and formulas that cost as much again. */
export const VALUES_ONLY: ParsingOptions = {
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
};

/** Runs a library over the file's bytes. Whatever it throws is the file's fault, and only the text says how. */
export function parseOrRefuse<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const reason = String(error);
    if (/password|encrypt/i.test(reason)) refuseFile('password');
    return refuseFile(/Cannot find Workbook stream/.test(reason) ? 'unknown' : 'damaged');
  }
}

export function fromSheetJs(book: WorkBook): Workbook {
  const date1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const readCell = cellReader(date1904);
  const sheets = book.SheetNames.map((name, index): Sheet => {
    // SheetJS leaves out a sheet that it could not parse, and says nothing.
    const rows = rowsOf(book.Sheets[name] ?? refuseFile('damaged'), readCell);
    return book.Workbook?.Sheets?.[index]?.Hidden ? { name, rows, hidden: true } : { name, rows };
  });
  return { sheets, date1904 };
}

/** Visits the cells that exist, never the declared range, which formatting alone can stretch to billions. */
function rowsOf(worksheet: WorkSheet, readCell: CellReader): SheetRow[] {
  const grid: CellObject[][] = worksheet['!data'] ?? [];
  const rowsByIndex: SheetRow[] = [];
  grid.forEach((source, index) => {
    const cells = cellsOf(source, readCell);
    if (cells.length === 0) return;
    const number = index + 1;
    rowsByIndex[index] = worksheet['!rows']?.[index]?.hidden
      ? { number, cells, hidden: true }
      : { number, cells };
  });
  fillMergesDown(worksheet, rowsByIndex);
  const rows = Object.values(rowsByIndex);
  checkRowCount(rows.length);
  return rows;
}

function cellsOf(source: CellObject[], readCell: CellReader): string[] {
  const cells: string[] = [];
  source.forEach((cell, column) => {
    const text = readCell(cell);
    if (text !== '') setCell(cells, column, text);
  });
  return cells;
}

/**
 * A merged value belongs to every row it spans, but to one column only, or a title would look like headings.
 * Blank rows stay blank, or a carer merged over two rows would be there twice.
 */
function fillMergesDown(worksheet: WorkSheet, rowsByIndex: SheetRow[]): void {
  for (const { s: first, e: last } of worksheet['!merges'] ?? []) {
    const text = rowsByIndex[first.r]?.cells[first.c];
    if (!text) continue;
    rowsByIndex.slice(first.r + 1, last.r + 1).forEach((row) => {
      setCell(row.cells, first.c, text);
    });
  }
}

function setCell(cells: string[], column: number, text: string): void {
  checkColumnCount(column + 1);
  while (cells.length < column) cells.push('');
  cells[column] = text;
}
