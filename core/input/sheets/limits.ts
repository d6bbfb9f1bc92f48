import { MAX_FILE_BYTES } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';

const MB = 1024 * 1024;
export const MAX_ROWS = 500_000;
export const MAX_CELLS = 4_000_000;

const SPLIT = 'Split it into smaller files.';
const LIMITS = {
  fileBytes: { most: MAX_FILE_BYTES, what: 'file is larger than 100 MB', advice: SPLIT },
  unpackedBytes: { most: 512 * MB, what: 'workbook unpacks to more than 512 MB', advice: SPLIT },
  /** The library that reads xls and xlsb holds the whole workbook, at many times its size. */
  binaryBytes: {
    most: 40 * MB,
    what: 'xls or xlsb workbook holds more than 40 MB',
    advice: 'Save it as xlsx or CSV.',
  },
  /** Counts the rows that hold something. The headings are allowed on top of the limit. */
  rows: { most: MAX_ROWS + 1, what: 'file has more than 500,000 rows', advice: SPLIT },
  columns: {
    most: 1_000,
    what: 'file has more than 1,000 columns',
    advice: 'Delete the columns you do not need.',
  },
  cells: { most: MAX_CELLS, what: 'file has more than 4,000,000 cells', advice: SPLIT },
  characters: { most: MAX_FILE_BYTES, what: 'file has more than 100 MB of text', advice: SPLIT },
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, what, advice } = LIMITS[limit];
  if (amount > most) refuse('file', `This ${what}, which is the most Muster can read. ${advice}`);
}

/** Counts what one file holds as it is read, since a small file can repeat a row or a text without end. */
export class SizeCounter {
  #rows = 0;
  #cells = 0;
  #characters = 0;

  /** Empty cells before the last full one take room too. */
  addRow(cells: string[]): void {
    checkLimit('columns', cells.length);
    checkLimit('rows', ++this.#rows);
    const characters = cells.reduce((total, { length }) => total + length, 0);
    this.addCells(cells.length, characters);
  }

  addCells(cells: number, characters: number): void {
    this.#cells += cells;
    this.#characters += characters;
    checkLimit('cells', this.#cells);
    checkLimit('characters', this.#characters);
  }
}
