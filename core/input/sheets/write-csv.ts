import Papa from 'papaparse';
import { guardCell } from './cell-text.ts';

/** Without it Excel takes the file for Windows-1252 and garbles accents. */
const BYTE_ORDER_MARK = '\ufeff';
/** Unquoted, these could pass for another delimiter, a `sep=` line or a web page. */
const MISLEADING = /[;\t|]|^sep=|^</i;

/** A file in which Excel evaluates no cell, and from which `readWorkbook` gets the same values, trimmed. */
export function writeCsv(rows: (string | null)[][]): Uint8Array {
  return new TextEncoder().encode(BYTE_ORDER_MARK + csvLines(rows));
}

/** More lines for such a file. Only text is guarded against being taken for a formula, so -2.5 is still a number. */
export function csvLines(rows: (string | number | boolean | null)[][]): string {
  const text = Papa.unparse(
    rows.map((cells) => cells.map((cell) => (typeof cell === 'string' ? guardCell(cell) : cell))),
    { newline: '\r\n', quotes: (cell: string) => MISLEADING.test(cell) },
  );
  return `${text}\r\n`;
}
