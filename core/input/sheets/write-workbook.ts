import type { CellObject, ColInfo } from '@e965/xlsx';
import { memoized } from '../../system/collections.ts';
import { sheetJs } from './sheetjs.ts';

/** An empty text is a cell that is ready to be typed into. Null is no cell, which is quicker to write. */
type Value = string | number | null;

const TEXT_FORMAT = '@';
const MAX_NAME_CHARS = 31;
const COLUMN_CHARS = { min: 10, max: 50, margin: 2 };
const ROWS_FOR_WIDTHS = 2000;

/** An xlsx workbook whose texts are Text cells, in which Excel keeps leading zeros and evaluates nothing, even after an edit. */
export function writeWorkbook(sheets: { name: string; rows: Value[][] }[]): Uint8Array {
  const { utils, write } = sheetJs();
  const book = utils.book_new();
  // A report repeats most of its values, so cells that are alike are one object.
  const sharedCell = memoized(cellOf);
  for (const { name, rows } of sheets) {
    const grid = rows.map((cells) => cells.map((value) => (value === null ? undefined : sharedCell(value))));
    const worksheet = utils.aoa_to_sheet(grid, { dense: true });
    worksheet['!cols'] = columnWidths(rows.slice(0, ROWS_FOR_WIDTHS));
    utils.book_append_sheet(book, worksheet, tabName(name, book.SheetNames));
  }
  return write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true });
}

/** Excel keeps only 15 digits of a number, and shows more than 11 in short. */
function cellOf(value: string | number): CellObject {
  if (typeof value === 'string' || (Number.isInteger(value) && Math.abs(value) >= 1e15))
    return { t: 's', v: String(value), z: TEXT_FORMAT };
  return { t: 'n', v: value, ...(Number.isInteger(value) && { z: '0' }) };
}

function columnWidths(rows: Value[][]): ColInfo[] {
  const { min, max, margin } = COLUMN_CHARS;
  const widths: number[] = [];
  for (const cells of rows)
    for (const [column, value] of cells.entries())
      widths[column] = Math.max(widths[column] ?? min, String(value ?? '').length + margin);
  return widths.map((width) => ({ wch: Math.min(width, max) }));
}

/** Excel will not open a workbook whose tabs have long or matching names, or certain punctuation. */
function tabName(wanted: string, taken: string[]): string {
  const base = wanted.replace(/[\\/?*[\]:']/g, ' ').trim() || 'Sheet';
  return unusedName(base, ['History', ...taken], MAX_NAME_CHARS);
}

/** The name itself or, if it is taken in any case, "Staff (2)", "Staff (3)" and so on. */
export function unusedName(wanted: string, taken: string[], maxLength = Infinity): string {
  const unavailable = taken.map((name) => name.toLowerCase());
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? '' : ` (${copy})`;
    const name = wanted.slice(0, maxLength - suffix.length) + suffix;
    if (!unavailable.includes(name.toLowerCase())) return name;
  }
}
