import { cleanCell, dropTrailingBlanks } from './cell-text.ts';
import { checkLimit, SizeCounter } from './limits.ts';
import type { Sheet, SheetRow, Span } from './table.ts';

const ROWS_WITH_SPANS = 200;
const MOST_HIDDEN = 1000;

/** A cell's text, gathered a run at a time. */
export class RichText {
  whole = '';
  unstruck = '';

  add(text: string, isStruck: boolean): void {
    this.whole += text;
    if (!isStruck) this.unstruck += text;
  }
}

/** Rows and columns count from 0, and both ends are included. */
interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** Copies a substring, which would otherwise keep a large piece of the file in memory. */
function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}

/** Makes a workbook's sheets from their cells, one sheet after another, in the same way for every kind of workbook. */
export class SheetBuilder {
  readonly sheets: Sheet[] = [];
  readonly #counter = new SizeCounter();
  #rows: SheetRow[] = [];
  #merges: Merge[] = [];
  #hiddenColumns: number[] = [];
  #cells: string[] = [];
  /** For each cell of this row with struck text, what is left of it. */
  #unstruck = new Map<number, string>();

  /** Sets a cell of the row being read. `unstruck` is its text without whatever is struck through. */
  set(column: number, whole: string, unstruck = whole): void {
    const text = cleanCell(whole);
    if (text === '') return;
    setCell(this.#cells, column, detached(text));
    const left = unstruck === whole ? text : cleanCell(unstruck);
    if (left !== text) this.#unstruck.set(column, left);
  }

  /** Ends the row being read, and stores it `repeats` times from `index` down. */
  endRow(index: number, isHidden: boolean, repeats = 1): void {
    if (this.#cells.length === 0) return;
    const marks = this.#unstruck.size > 0 ? this.#strike(this.#cells) : undefined;
    for (let repeat = 0; repeat < repeats; repeat++) {
      const number = index + repeat + 1;
      this.#counter.addRow(this.#cells);
      // A copy has no spare room at its end.
      this.#rows.push({ number, cells: this.#cells.slice(), ...(isHidden && { hidden: true }), ...marks });
    }
    this.#cells = [];
  }

  /** A workbook may hide every column to its far edge, so those past the limit on columns are not kept. */
  hideColumns(first: number, count = 1): void {
    for (let column = first; column < Math.min(first + count, MOST_HIDDEN); column++)
      this.#hiddenColumns.push(column);
  }

  merge(merge: Merge): void {
    if (merge.bottom <= merge.top && merge.right <= merge.left) return;
    this.#counter.addCells(1, 0);
    this.#merges.push(merge);
  }

  /** Ends the sheet being read. Any further cells are the next sheet's. */
  endSheet(name: string, isHidden: boolean): void {
    const rows = this.#rows.sort((a, b) => a.number - b.number);
    this.#fillMergesDown();
    const spans = this.#merges.flatMap(({ top, left, right }): Span[] =>
      right > left && top < ROWS_WITH_SPANS ? [{ row: top + 1, first: left, last: right }] : [],
    );
    const hiddenColumns = [...new Set(this.#hiddenColumns.splice(0))];
    this.sheets.push({
      name,
      rows,
      ...(isHidden && { hidden: true }),
      ...(spans.length > 0 && { spans }),
      ...(hiddenColumns.length > 0 && { hiddenColumns }),
    });
    this.#rows = [];
    this.#merges = [];
    this.#cells = [];
    this.#unstruck.clear();
  }

  /** A row counts as struck through if at least half its cells are. Otherwise the struck text is old, and is dropped. */
  #strike(cells: string[]): Pick<SheetRow, 'struck' | 'struckColumns'> {
    const unstruck = this.#unstruck;
    this.#unstruck = new Map();
    const gone = [...unstruck.values()].filter((text) => text === '').length;
    if (gone * 2 >= cells.filter(Boolean).length) return { struck: true };
    for (const [column, text] of unstruck) cells[column] = text;
    dropTrailingBlanks(cells);
    return { struckColumns: [...unstruck.keys()] };
  }

  /**
   * A merged value belongs to every row it spans, but to one column only, or a title would look like headings.
   * Blank rows stay blank, or a carer merged over two rows would be there twice.
   */
  #fillMergesDown(): void {
    const merges = this.#merges.filter(({ top, bottom }) => bottom > top);
    if (merges.length === 0) return;
    const indexOf = new Map(this.#rows.map(({ number }, index) => [number - 1, index]));
    for (const { top, left, bottom } of merges) {
      const first = indexOf.get(top) ?? -1;
      const text = this.#rows[first]?.cells[left];
      for (let index = first + 1; text; index++) {
        const row = this.#rows[index];
        if (!row || row.number > bottom + 1) break;
        this.#counter.addCells(Math.max(1, left + 1 - row.cells.length), text.length);
        setCell(row.cells, left, text);
      }
    }
  }
}

function setCell(cells: string[], column: number, text: string): void {
  checkLimit('columns', column + 1);
  while (cells.length < column) cells.push('');
  cells[column] = text;
}
