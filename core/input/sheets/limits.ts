import { MAX_FILE_BYTES } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';

const MB = 1024 * 1024;
const MAX_UNPACKED_BYTES = 512 * MB;
/** The library that reads xls and xlsb holds the whole workbook, at many times its size. */
const MAX_BINARY_BYTES = 40 * MB;
export const MAX_ROWS = 500_000;
const MAX_COLUMNS = 1_000;
export const MAX_CELLS = 4_000_000;
const MAX_CHARACTERS = MAX_FILE_BYTES;

function check(amount: number, most: number, what: string, advice = 'Split it into smaller files.'): void {
  if (amount > most) refuse('file', `This ${what}, which is the most Muster can read. ${advice}`);
}

export function checkFileSize(sizeBytes: number): void {
  check(sizeBytes, MAX_FILE_BYTES, 'file is larger than 100 MB');
}

export function checkUnpackedSize(sizeBytes: number): void {
  check(sizeBytes, MAX_UNPACKED_BYTES, 'workbook unpacks to more than 512 MB');
}

export function checkBinarySize(sizeBytes: number): void {
  check(sizeBytes, MAX_BINARY_BYTES, 'xls or xlsb workbook holds more than 40 MB', 'Save it as xlsx or CSV.');
}

/** Counts the rows that hold something. The headings are allowed on top of the limit. */
export function checkRowCount(rowCount: number): void {
  check(rowCount, MAX_ROWS + 1, 'file has more than 500,000 rows');
}

export function checkColumnCount(columnCount: number): void {
  check(columnCount, MAX_COLUMNS, 'file has more than 1,000 columns', 'Delete the columns you do not need.');
}

export function checkCellCount(cellCount: number): void {
  check(cellCount, MAX_CELLS, 'file has more than 4,000,000 cells');
}

/** Counts what one file holds as it is read, since a small file can repeat a row or a text without end. */
export class Allowance {
  #rows = 0;
  #cells = 0;
  #characters = 0;

  /** Empty cells before the last full one take room too. */
  takeRow(cells: string[]): void {
    checkColumnCount(cells.length);
    checkRowCount(++this.#rows);
    this.takeCells(
      cells.length,
      cells.reduce((total, { length }) => total + length, 0),
    );
  }

  takeCells(cells: number, characters: number): void {
    this.#cells += cells;
    this.#characters += characters;
    checkCellCount(this.#cells);
    check(this.#characters, MAX_CHARACTERS, 'file has more than 100 MB of text');
  }
}
