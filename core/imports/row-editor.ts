import { isDeepStrictEqual } from 'node:util';
import { originText } from '../carers/mapping/origin-text.ts';
import type { Page } from '../contract/call.ts';
import type { Field } from '../contract/fields.ts';
import type { SheetValue } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';
import type {
  CellEdit,
  GroupFix,
  Replacement,
  Review,
  ReviewRow,
  RowChoice,
  RowFilter,
  Subject,
} from '../contract/review.ts';
import { counted } from '../contract/words.ts';
import type { NewRow } from '../history/row-store.ts';
import { cleanCell } from '../sheets/cell-text.ts';
import type { Table } from '../sheets/table.ts';
import { groupEdits, pasteEdits, replacementEdits } from './bulk-edits.ts';
import type { CheckedRows, Line } from './checked-rows.ts';
import { correctedSheet } from './corrected-sheet.ts';
import { ACCEPTED, editKey, LEFT_OUT, type Mark, type Marks } from './marks.ts';
import { reviewRow, summarise } from './review.ts';
import { commonestValues, filterLines } from './row-filter.ts';
import { runRow } from './run-rows.ts';
import { sheetValues } from './sheet-values.ts';

/** Shows and changes an import's rows, under one mapping and one account. */
export class RowEditor {
  readonly #table: Table;
  readonly #rows: CheckedRows;
  readonly #marks: Marks;
  /** Scrolling asks for page after page of one filter, so the last is remembered. */
  #filtered: { filter: RowFilter; lines: Line[] } | null = null;

  constructor(table: Table, rows: CheckedRows, marks: Marks) {
    this.#table = table;
    this.#rows = rows;
    this.#marks = marks;
  }

  values(): SheetValue[] {
    return sheetValues(this.#rows);
  }

  review(): Review {
    return { ...summarise(this.#rows), ...this.#marks.labels };
  }

  page(filter: RowFilter, offset: number, limit: number): Page<ReviewRow> {
    const lines = this.#matching(filter);
    return {
      total: lines.length,
      rows: lines.slice(offset, offset + limit).map((line) => reviewRow(this.#rows, line)),
    };
  }

  distinct(subject: Subject): Page<{ text: string; rows: number }> {
    return commonestValues(this.#rows.lines, subject);
  }

  edit(cells: CellEdit[]): Review {
    const marks = cells.map((cell) => this.#markOf(cell));
    return this.#recheck(this.#marks.change(marks, (count) => `change ${counted(count, 'cell')}`));
  }

  paste(text: string, filter: RowFilter, firstRow: number, fields: Field[]): Review {
    const lines = this.#matching(filter).filter(({ number }) => number >= firstRow);
    return this.edit(pasteEdits(text, lines, fields));
  }

  fixGroup(group: string, fix: GroupFix): Review {
    return this.edit(groupEdits(this.#rows, group, fix));
  }

  countMatches(replacement: Replacement): number {
    return replacementEdits(this.#matching(replacement.filter), replacement).length;
  }

  replace(replacement: Replacement): Review {
    return this.edit(replacementEdits(this.#matching(replacement.filter), replacement));
  }

  leaveOut(rows: RowChoice, leftOut: boolean): Review {
    return this.#markRows(rows, LEFT_OUT, leftOut ? '' : null, leftOut ? 'leave out' : 'bring back');
  }

  accept(rows: RowChoice): Review {
    return this.#markRows(rows, ACCEPTED, '', 'accept');
  }

  undo(): Review {
    return this.#recheck(this.#marks.undo());
  }

  redo(): Review {
    return this.#recheck(this.#marks.redo());
  }

  correctedSheet(): Uint8Array {
    return correctedSheet(this.#table, this.#rows);
  }

  /** `offset` and `limit` count left-out rows too, so a page can be short. Null is the end. */
  runRows(offset: number, limit: number): NewRow[] | null {
    const { lines } = this.#rows;
    if (offset >= lines.length) return null;
    return lines
      .slice(offset, offset + limit)
      .flatMap((line) => (line.leftOut ? [] : runRow(this.#rows, line)));
  }

  #markOf({ row, field, text }: CellEdit): Mark {
    const mapped = this.#rows.context.mapping.find((one) => one.field === field);
    const line = this.#rows.line(row);
    if (!mapped || !line)
      refuse('notFound', 'That cell is not part of this import. Map its field in the Columns step.');
    const value = cleanCell(text);
    return {
      row,
      key: editKey(mapped),
      value: value === originText(mapped.origin, line.row.cells) ? null : value,
    };
  }

  #markRows(rows: RowChoice, key: string, value: string | null, verb: string): Review {
    const numbers = Array.isArray(rows) ? rows : this.#matching(rows).map(({ number }) => number);
    const marks = numbers.map((row) => ({ row, key, value }));
    return this.#recheck(this.#marks.change(marks, (count) => `${verb} ${counted(count, 'row')}`));
  }

  #recheck(rows: number[]): Review {
    this.#rows.recheck(rows);
    this.#filtered = null;
    return this.review();
  }

  #matching(filter: RowFilter): Line[] {
    if (!this.#filtered || !isDeepStrictEqual(this.#filtered.filter, filter)) {
      this.#filtered = { filter, lines: filterLines(this.#rows, filter) };
    }
    return this.#filtered.lines;
  }
}
