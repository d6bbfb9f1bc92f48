import { isDeepStrictEqual } from 'node:util';
import type { Matches } from '../../carers/checks/list-values.ts';
import type { Layout } from '../../carers/mapping/layouts.ts';
import { mappingProblems } from '../../carers/mapping/mapping-problems.ts';
import type { Recipe } from '../../carers/mapping/recipe.ts';
import type { Memory } from '../../carers/plan/memory.ts';
import type { ConnectionSettings } from '../../contract/connections.ts';
import type { AccountLists, ByField } from '../../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary } from '../../contract/imports.ts';
import { CheckedRows } from './checked-rows.ts';
import { type Choices, type Contents, DraftStore, FIRST_CHOICES } from './draft-store.ts';
import { rowsAbout, withoutRows } from './erasure.ts';
import { type Departures, followRecipe } from './follow-recipe.ts';
import { Marks } from './marks.ts';
import { type Knowledge, Preview } from './preview.ts';
import { type Input, readInput } from './read-input.ts';
import { dateFilterColumns, headingsLacking } from './row-conditions.ts';
import { RowEditor } from './row-editor.ts';
import { SheetReading } from './sheet-reading.ts';

/** What the checks need to know of the account that an import is for. */
interface Target {
  /** Changes whenever the connection comes to mean another account. */
  login: string;
  key: ConnectionSettings['key'];
  lists: AccountLists;
  matches: Matches;
}

type DraftView = Omit<Import, keyof ImportSummary | 'account'>;
export type Report = (activity: string, fraction: number | null) => void;

/** The choices that rows must be checked again for. */
const CHECKED_CHOICES = [
  'sheet',
  'headingRow',
  'hiddenRows',
  'conditions',
  'operation',
  'mapping',
  'dateOrder',
  'remembered',
] as const;

interface State {
  store: DraftStore | null;
  contents: Contents;
  choices: Choices;
  reading: SheetReading;
}

/** A file and the choices made about it. It lives in a worker thread. */
export class Draft {
  readonly #state: State;
  readonly #report: Report;
  #marks: Marks;
  #target: Target = { login: '', key: 'unsure', lists: {}, matches: {} };
  #knowledge: Knowledge | null = null;
  // Worked out when first needed, and dropped when what they came from changes.
  #interpretation: ReturnType<SheetReading['interpret']> | null = null;
  #editor: RowEditor | null = null;

  /** `path` is where to keep it, or null to hold it in memory only. */
  static read(
    report: Report,
    input: Input,
    path: string | null,
    layouts: Layout[],
    table: Import['table'] = null,
  ): Draft {
    const workbook = readInput(input, (fraction) => report('Reading the file', fraction));
    report('Finding the columns', null);
    const reading = new SheetReading(workbook);
    const choices: Choices = { ...FIRST_CHOICES, ...reading.firstChoices(layouts), table };
    return Draft.create(report, { workbook, rejections: [] }, choices, path, reading);
  }

  /** Edits that are already at `path` are kept. */
  static create(
    report: Report,
    contents: Contents,
    choices: Choices,
    path: string | null,
    reading?: SheetReading,
  ): Draft {
    const store = path === null ? null : new DraftStore(path);
    store?.saveContents(contents);
    store?.saveChoices(choices);
    reading ??= new SheetReading(contents.workbook, choices.sheet, choices.headingRow);
    return new Draft({ store, contents, choices, reading }, report);
  }

  static load(report: Report, path: string): Draft {
    report('Opening the import', null);
    const store = new DraftStore(path);
    const contents = store.contents();
    const choices = store.choices();
    const reading = new SheetReading(contents.workbook, choices.sheet, choices.headingRow);
    return new Draft({ store, contents, choices, reading }, report);
  }

  private constructor(state: State, report: Report) {
    this.#state = state;
    this.#report = report;
    this.#marks = this.#loadMarks();
  }

  choices(): ImportChoices {
    return this.#state.choices;
  }

  view(): DraftView {
    const { choices, reading, contents } = this.#state;
    const { remembered, ...chosen } = choices;
    return {
      ...chosen,
      ...reading.describe(),
      ...this.#interpret(),
      sheets: contents.workbook.sheets.map(({ name, rows }) => ({ name, rows: rows.length })),
      rememberedFrom: remembered && { fileName: remembered.fileName, usedAt: remembered.usedAt },
      includedRowCount: reading.rows(choices).length,
      mappingProblems: [
        ...mappingProblems(choices.mapping, this.#limits()),
        ...headingsLacking(reading.table, choices.conditions).map(
          (heading) => `The row filter needs a column “${heading}”.`,
        ),
      ],
    };
  }

  choose(changes: Partial<ImportChoices>, layouts: Layout[]): void {
    const { choices: before, contents } = this.#state;
    const { sheet = before.sheet, headingRow, ...others } = changes;
    const given = Object.fromEntries(Object.entries(others).filter(([, value]) => value !== undefined));
    if (sheet === before.sheet && (headingRow ?? before.headingRow) === before.headingRow) {
      this.#adopt({ ...before, ...given }, this.#state.reading);
    } else {
      const reading = new SheetReading(contents.workbook, sheet, headingRow);
      this.#adopt({ ...before, ...reading.firstChoices(layouts), ...given }, reading);
    }
  }

  remap(layouts: Layout[]): void {
    const { choices, reading } = this.#state;
    const { mapping, remembered } = reading.firstChoices(layouts);
    this.#adopt({ ...choices, mapping, remembered }, reading);
  }

  /** How it is read and mapped, or null while the mapping is incomplete. */
  recipe(): Recipe | null {
    const { choices, reading, contents } = this.#state;
    if (mappingProblems(choices.mapping, this.#limits()).length > 0) return null;
    const { sheet, hiddenRows, dateOrder, mapping, leavingColumn, conditions, table } = choices;
    const monthFirst = [
      ...Object.values(this.#interpret().dateOrders),
      ...dateFilterColumns(reading.table, conditions).map((column) => reading.orderOf(column, choices)),
    ].includes('mdy');
    return {
      sheet,
      hiddenRows,
      dateOrder,
      mapping,
      leavingColumn,
      conditions,
      table,
      monthFirst,
      headings: reading.table.headings,
      otherSheets: contents.workbook.sheets.map(({ name }) => name).filter((name) => name !== sheet),
      hiddenRowCount: reading.hiddenRowCount,
    };
  }

  /** Reads and maps the rows as a recipe says, and nothing more. */
  follow(recipe: Recipe, name: string): Departures {
    const { reading, choices, ...departures } = followRecipe(this.#state.contents.workbook, recipe, name);
    this.#adopt({ ...this.#state.choices, ...choices }, reading);
    return departures;
  }

  /** Takes a run's rejected rows afresh. Edits, what is known of the account, and how to send them are kept. */
  replaceRows(contents: Contents, choices: Choices): void {
    const { connectionId, operation, resendAll, sendHeld } = this.#state.choices;
    this.#state.store?.saveContents(contents);
    this.#state.contents = contents;
    this.#interpretation = null;
    this.#editor = null;
    const reading = new SheetReading(contents.workbook, choices.sheet, choices.headingRow);
    this.#adopt({ ...choices, connectionId, operation, resendAll, sendHeld }, reading);
  }

  /** Which fields go as IDs or as names, whether the mapping says so or a table's own types do. */
  sendAs(): ByField<'id' | 'name'> {
    const { choices, reading } = this.#state;
    return Object.fromEntries(reading.typed(choices.mapping).map(({ field, sendAs }) => [field, sendAs]));
  }

  aimAt(target: Target): void {
    if (isDeepStrictEqual(target, this.#target)) return;
    if (target.login !== this.#target.login) this.#knowledge = null;
    this.#target = target;
    this.#editor = null;
  }

  know(knowledge: Knowledge | null): void {
    this.#knowledge = knowledge;
    this.#refreshPreview();
  }

  knowDecisions(decisions: Memory['decisions']): void {
    this.know(this.#knowledge && { ...this.#knowledge, memory: { ...this.#knowledge.memory, decisions } });
  }

  /**
   * Takes a carer out of what is stored. In another account their staff ID is somebody else's, so there a row
   * must name them too. The draft must not be used afterwards.
   */
  eraseCarer(externalId: string, names: string[], isTheirAccount: boolean): void {
    const { store, contents, choices } = this.#state;
    const filter = {
      show: 'all' as const,
      where: [{ subject: { field: 'external_id' as const }, test: 'is' as const, texts: [externalId] }],
    };
    const mapped = this.editor()
      .page(filter, 0, Infinity)
      .rows.map(({ row }) => ({ sheet: choices.sheet, number: row }));
    const erased = [...(isTheirAccount ? mapped : []), ...rowsAbout(contents.workbook, externalId, names)];
    const archive = choices.archive && {
      ...choices.archive,
      externalIds: choices.archive.externalIds.filter((id) => !isTheirAccount || id !== externalId),
    };
    store?.saveContents(withoutRows(contents, erased));
    store?.saveChoices({ ...choices, archive });
    store?.eraseRows(erased);
  }

  editor(): RowEditor {
    if (this.#editor) return this.#editor;
    const { choices, reading, contents } = this.#state;
    const context = {
      ...this.#limits(),
      mapping: reading.typed(choices.mapping),
      date1904: reading.table.date1904,
      today: new Date(),
      dateOrders: this.#interpret().dateOrders,
      lists: this.#target.lists,
      matches: this.#target.matches,
    };
    const background = { rejections: new Map(contents.rejections), warnings: reading.warnings };
    const onProgress = (fraction: number) => this.#report('Checking the rows', fraction);
    const rows = new CheckedRows(reading.rows(choices), context, this.#marks, background, onProgress);
    this.#editor = new RowEditor(reading.table, rows, this.#marks);
    this.#refreshPreview();
    return this.#editor;
  }

  #refreshPreview(): void {
    this.#editor?.usePreview(
      (context) => new Preview(this.#state.choices, context, this.#target.key, this.#knowledge),
    );
  }

  #adopt(choices: Choices, reading: SheetReading): void {
    const before = this.#state.choices;
    this.#state.store?.saveChoices(choices);
    Object.assign(this.#state, { choices, reading });
    if (choices.sheet !== before.sheet) this.#marks = this.#loadMarks();
    if (CHECKED_CHOICES.some((name) => !isDeepStrictEqual(before[name], choices[name]))) {
      this.#interpretation = null;
      this.#editor = null;
    }
    this.#refreshPreview();
  }

  #loadMarks(): Marks {
    const { store, choices } = this.#state;
    return new Marks(store?.marks(choices.sheet) ?? [], (marks) => store?.saveMarks(choices.sheet, marks));
  }

  #limits(): { columnCount: number; needsLocation: boolean } {
    const { choices, reading } = this.#state;
    // An update can send the carer's own location back.
    const needsLocation = this.#target.key === 'master' && choices.operation === 'create';
    return { columnCount: reading.table.headings.length, needsLocation };
  }

  #interpret(): ReturnType<SheetReading['interpret']> {
    this.#interpretation ??= this.#state.reading.interpret(this.#state.choices);
    return this.#interpretation;
  }
}
