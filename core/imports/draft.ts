import { isDeepStrictEqual } from 'node:util';
import { mappingProblems } from '../carers/mapping/mapping-problems.ts';
import { originText } from '../carers/mapping/origin-text.ts';
import type { Page } from '../contract/call.ts';
import type { ConnectionSettings } from '../contract/connections.ts';
import type { AccountLists, Field } from '../contract/fields.ts';
import type {
  Import,
  ImportChoices,
  ImportSummary,
  Review,
  ReviewRow,
  RowFilter,
  SheetValue,
} from '../contract/imports.ts';
import { refuse, unwrap } from '../contract/result.ts';
import type { Matches } from '../history/match-store.ts';
import type { NewRow } from '../history/row-store.ts';
import { readWorkbook } from '../sheets/read-workbook.ts';
import { CheckedRows, type Line } from './checked-rows.ts';
import { type Contents, DraftStore } from './draft-store.ts';
import { ACCEPTED, editKey, LEFT_OUT, type Mark, Marks } from './marks.ts';
import { filterLines, reviewRow, summarise } from './review.ts';
import { runRow } from './run-rows.ts';
import { SheetReading } from './sheet-reading.ts';
import { sheetValues } from './sheet-values.ts';

/** What the checks need to know of the account that an import is for. */
export interface Target {
  key: ConnectionSettings['key'];
  lists: AccountLists;
  matches: Matches;
}

export type DraftView = Omit<Import, keyof ImportSummary | 'account'>;

/** An import's rows and all that has been done to them. It lives in a worker thread. */
export class Draft {
  readonly #store: DraftStore | null;
  readonly #contents: Contents;
  #choices: ImportChoices;
  #reading: SheetReading;
  #marks: Marks;
  #target: Target = { key: 'unsure', lists: {}, matches: {} };
  // Worked out when first needed, and dropped when what they came from changes.
  #interpretation: ReturnType<SheetReading['interpret']> | null = null;
  #checkedRows: CheckedRows | null = null;
  #filtered: { filter: RowFilter; lines: Line[] } | null = null;

  /** `path` is where to keep it, or null to hold it in memory only. */
  static read(bytes: Uint8Array, path: string | null): Draft {
    const contents = { workbook: unwrap(readWorkbook(bytes)), rejections: [] };
    const reading = new SheetReading(contents.workbook);
    const choices: ImportChoices = {
      ...reading.firstChoices(),
      step: 'file',
      connectionId: null,
      operation: 'create',
    };
    return Draft.create(contents, choices, path, reading);
  }

  /** Edits that are already at `path` are kept. */
  static create(
    contents: Contents,
    choices: ImportChoices,
    path: string | null,
    reading?: SheetReading,
  ): Draft {
    const store = path === null ? null : new DraftStore(path);
    store?.saveContents(contents);
    store?.saveChoices(choices);
    return new Draft(store, contents, choices, reading);
  }

  static load(path: string): Draft {
    const store = new DraftStore(path);
    return new Draft(store, store.contents(), store.choices());
  }

  private constructor(
    store: DraftStore | null,
    contents: Contents,
    choices: ImportChoices,
    reading?: SheetReading,
  ) {
    this.#store = store;
    this.#contents = contents;
    this.#choices = choices;
    this.#reading = reading ?? new SheetReading(contents.workbook, choices.sheet, choices.headingRow);
    this.#marks = new Marks(store?.marks(choices.sheet) ?? []);
  }

  choices(): ImportChoices {
    return this.#choices;
  }

  view(): DraftView {
    return {
      ...this.#choices,
      ...this.#reading.describe(),
      ...this.#interpret(),
      sheets: this.#contents.workbook.sheets.map(({ name, rows }) => ({ name, rows: rows.length })),
      mappingProblems: mappingProblems(this.#choices.mapping, this.#limits()),
    };
  }

  choose(changes: Partial<ImportChoices>): void {
    const before = this.#choices;
    const { sheet = before.sheet, headingRow, ...others } = changes;
    const isMoved = sheet !== before.sheet || (headingRow ?? before.headingRow) !== before.headingRow;
    const reading = isMoved ? new SheetReading(this.#contents.workbook, sheet, headingRow) : this.#reading;
    const given = Object.fromEntries(Object.entries(others).filter(([, value]) => value !== undefined));
    const choices = { ...before, ...(isMoved && reading.firstChoices()), ...given };

    this.#store?.saveChoices(choices);
    this.#choices = choices;
    this.#reading = reading;
    if (choices.sheet !== before.sheet) this.#marks = new Marks(this.#store?.marks(choices.sheet) ?? []);
    if (isDeepStrictEqual({ ...before, step: choices.step }, choices)) return;
    this.#interpretation = null;
    this.#dropChecks();
  }

  aimAt(target: Target): void {
    if (isDeepStrictEqual(target, this.#target)) return;
    this.#target = target;
    this.#dropChecks();
  }

  values(): SheetValue[] {
    return sheetValues(this.#rows());
  }

  review(): Review {
    return summarise(this.#rows());
  }

  page(filter: RowFilter, offset: number, limit: number): Page<ReviewRow> {
    const lines = this.#matching(filter);
    return {
      total: lines.length,
      rows: lines.slice(offset, offset + limit).map((line) => reviewRow(this.#rows(), line)),
    };
  }

  edit(cells: { row: number; field: Field; text: string }[]): Review {
    const marks = cells.map(({ row, field, text }): Mark => {
      const mapped = this.#choices.mapping.find((one) => one.field === field);
      const line = this.#rows().line(row);
      if (!mapped || !line) refuse('notFound', 'That cell is no longer part of this import.');
      const value = text.trim();
      return {
        row,
        key: editKey(mapped),
        value: value === originText(mapped.origin, line.row.cells) ? null : value,
      };
    });
    return this.#mark(marks);
  }

  leaveOut(rows: number[], leftOut: boolean): Review {
    return this.#mark(rows.map((row) => ({ row, key: LEFT_OUT, value: leftOut ? '' : null })));
  }

  accept(rows: number[]): Review {
    return this.#mark(rows.map((row) => ({ row, key: ACCEPTED, value: '' })));
  }

  /** `offset` and `limit` count left-out rows too, so a page can be short. Null is the end. */
  runRows(offset: number, limit: number): NewRow[] | null {
    const rows = this.#rows();
    if (offset >= rows.lines.length) return null;
    return rows.lines
      .slice(offset, offset + limit)
      .flatMap((line) => (line.leftOut ? [] : runRow(rows, line)));
  }

  #mark(marks: Mark[]): Review {
    this.#store?.saveMarks(this.#choices.sheet, marks);
    this.#marks.apply(marks);
    this.#rows().recheck(marks.map(({ row }) => row));
    this.#filtered = null;
    return this.review();
  }

  #limits(): { columnCount: number; needsLocation: boolean } {
    // An update can send the carer's own location back.
    const needsLocation = this.#target.key === 'master' && this.#choices.operation === 'create';
    return { columnCount: this.#reading.table.headings.length, needsLocation };
  }

  #interpret(): ReturnType<SheetReading['interpret']> {
    this.#interpretation ??= this.#reading.interpret(this.#choices);
    return this.#interpretation;
  }

  #rows(): CheckedRows {
    this.#checkedRows ??= new CheckedRows(
      this.#reading.rows(this.#choices),
      {
        ...this.#limits(),
        mapping: this.#choices.mapping,
        date1904: this.#reading.table.date1904,
        today: new Date(),
        dateOrders: this.#interpret().dateOrders,
        lists: this.#target.lists,
        matches: this.#target.matches,
      },
      this.#marks,
      { rejections: new Map(this.#contents.rejections), warnings: this.#reading.warnings },
    );
    return this.#checkedRows;
  }

  /** Scrolling asks for page after page of one filter, so the last is remembered. */
  #matching(filter: RowFilter): Line[] {
    if (!this.#filtered || !isDeepStrictEqual(this.#filtered.filter, filter)) {
      this.#filtered = { filter, lines: filterLines(this.#rows(), filter) };
    }
    return this.#filtered.lines;
  }

  #dropChecks(): void {
    this.#checkedRows = null;
    this.#filtered = null;
  }
}
