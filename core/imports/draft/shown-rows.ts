import { isDeepStrictEqual } from 'node:util';
import type { RowFilter } from '../../contract/review.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';
import { filterLines } from './row-filter.ts';

/** Says which rows a filter shows, and remembers that even when the rows are checked again. */
export class ShownRows {
  /** Scrolling asks for page after page of one filter, so the last is remembered. */
  #last: { filter: RowFilter; lines: Line[] } | null = null;
  /** The rows that a view opened with. If a row moved once fixed, further typing would land on another carer. */
  #view: { filter: RowFilter; numbers: number[] } | null = null;

  /** Call it when any row may have changed. */
  forget(): void {
    this.#last = null;
  }

  of(rows: CheckedRows, filter: RowFilter): Line[] {
    if (this.#last && isDeepStrictEqual(this.#last.filter, filter)) return this.#last.lines;
    const view = isDeepStrictEqual(this.#view?.filter, filter) ? this.#view : null;
    const lines = view ? rows.numbered(view.numbers) : filterLines(rows, filter);
    if (!view && filter.view !== undefined)
      this.#view = { filter, numbers: lines.map(({ number }) => number) };
    this.#last = { filter, lines };
    return lines;
  }
}
