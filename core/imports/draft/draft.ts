import { isDeepStrictEqual } from 'node:util';
import { type ByField, FIELDS } from '../../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary, Question, SkippedRow } from '../../contract/imports.ts';
import { withFinder } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import { counted, listed } from '../../contract/words.ts';
import { garbledNames, showsOtherEncoding } from '../../input/checks/garbled.ts';
import type { Layout } from '../../input/mapping/layouts.ts';
import { mappingProblems } from '../../input/mapping/mapping-problems.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import { chooseSheet } from '../../input/tables/find-table.ts';
import { sheetNamed } from '../../input/tables/tabs.ts';
import type { Erased } from '../../register/history/eraser.ts';
import type { FailedRow } from '../../runs/results/failed-file.ts';
import type { DatabaseFile } from '../../system/sqlite.ts';
import { CheckedRows } from './checked-rows.ts';
import { type AccountReading, DraftAccount, NO_ACCOUNT, type StoredAccount } from './draft-account.ts';
import { DraftFiles } from './draft-files.ts';
import { type Choices, DraftStore } from './draft-store.ts';
import { placesOf, withoutRows } from './erasure.ts';
import { type Departures, NO_DEPARTURES } from './follow-recipe.ts';
import { KnownCarers } from './known-carers.ts';
import { LEFT_OUT, type Mark, Marks } from './marks.ts';
import { type Beginning, choicesFor, openInput, type Report } from './opening.ts';
import { Preview } from './preview.ts';
import type { Input } from './read-input.ts';
import { REJECTED_ROWS, type Rejected, RejectedRows } from './rejected-rows.ts';
import { headingsLacking } from './row-conditions.ts';
import { RowEditor } from './row-editor.ts';
import type { Retry, RowSource } from './row-source.ts';
import { cautionOn } from './sheet-description.ts';
import { SheetRows } from './sheet-rows.ts';
import { ShownRows } from './shown-rows.ts';

/** What decides which account, and which of its failed rows, a draft must be told about. */
export interface DraftTarget {
  connectionId: string | null;
  failedRows: Map<number, FailedRow>;
}

export type AddedFile = { fileName: string; as: 'rows' | 'columns'; sheet?: string };
type Interpretation = ReturnType<RowSource['interpret']> & { garbled: string[] };

const NO_FILES = new DraftFiles({ sheets: [], date1904: false }, []);
/** The choices that rows must be checked again for. */
const CHECKED_CHOICES = [
  'hiddenRows',
  'struckRows',
  'broughtBack',
  'addedRows',
  'conditions',
  'operation',
  'mapping',
  'dateOrder',
  'remembered',
] as const;
const WHERE = ['sheet', 'headingRow', 'moreSheets', 'join'] as const;

/** An import's rows and the choices made about them. It lives in a worker thread. */
export class Draft {
  readonly #store: DraftStore | null;
  readonly #report: Report;
  readonly #shown = new ShownRows();
  #files: DraftFiles;
  #source: SheetRows | RejectedRows;
  #choices: Choices;
  #marks: Marks;
  #account = new DraftAccount(NO_ACCOUNT, null);
  #departures = NO_DEPARTURES;
  // Worked out when first needed, and dropped when what they came from changes.
  #interpretation: Interpretation | null = null;
  #editor: RowEditor | null = null;

  /** `file` is where to keep it, or null to hold it in memory only. */
  static read(report: Report, input: Input, file: DatabaseFile | null, beginning: Beginning): Draft {
    const { files, source, choices, departures } = openInput(input, beginning, report);
    const store = file && new DraftStore(file);
    store?.saveFiles(files, choices);
    const draft = new Draft(store, files, source, choices, report);
    draft.#departures = departures;
    return draft;
  }

  static load(report: Report, file: DatabaseFile): Draft {
    const store = new DraftStore(file);
    const [files, choices] = [store.files(), store.choices()];
    return new Draft(store, files, new SheetRows(files.workbook, choices), choices, report);
  }

  /** Edits that are already in `file` are kept. */
  static fix(report: Report, file: DatabaseFile, rejected: Rejected): Draft {
    const source = new RejectedRows(rejected);
    const draft = new Draft(new DraftStore(file), NO_FILES, source, source.firstChoices(), report);
    draft.useRejected(rejected);
    return draft;
  }

  private constructor(
    store: DraftStore | null,
    files: DraftFiles,
    source: SheetRows | RejectedRows,
    choices: Choices,
    report: Report,
  ) {
    this.#store = store;
    this.#files = files;
    this.#source = source;
    this.#choices = choices;
    this.#report = report;
    this.#marks = this.#loadMarks();
  }

  view(): Omit<Import, keyof ImportSummary> {
    const { remembered, picked: _, ...chosen } = this.#choices;
    const { reading } = this.#account;
    const { dateOrders, questions, garbled } = this.#interpret();
    const unsendable = this.#source instanceof SheetRows ? this.#source.problem : null;
    return {
      ...chosen,
      ...this.#source.describe(this.#choices),
      caution: cautionOn(this.#choices),
      dateOrders,
      questions: [...questions, ...this.#editsQuestion()],
      encodings: this.#files.previews,
      isGarbled: garbled.length > 0,
      rememberedFrom: remembered && {
        fileName: remembered.fileName,
        usedAt: remembered.usedAt,
        isExact: remembered.isExact === true,
        gone: remembered.gone ?? [],
        mended: remembered.mended,
      },
      includedRowCount: this.#source.rows(this.#choices).length - chosen.addedRows,
      mappingProblems: [
        ...(unsendable ? [unsendable] : []),
        ...mappingProblems(chosen.mapping, this.#limits()),
        ...headingsLacking(this.#source.table, chosen.conditions).map(
          (heading) => `The row filter needs a column “${heading}”.`,
        ),
      ],
      account: reading && { lists: reading.lists, notes: reading.notes },
    };
  }

  departures(): Departures {
    return this.#departures;
  }

  skipped(): SkippedRow[] {
    return this.#sheet().skipped(this.#choices);
  }

  choose(changes: Partial<ImportChoices>, layouts: Layout[]): DraftTarget {
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    const wanted = { ...this.#choices, ...given };
    // Only an update can do without staff IDs.
    if (changes.operation && changes.operation !== 'update' && !changes.mapping)
      wanted.mapping = withFinder(wanted.mapping, 'external_id');
    const differs = (name: keyof ImportChoices) => !isDeepStrictEqual(wanted[name], this.#choices[name]);
    if (differs('encoding')) this.#reread(this.#files.readAs(wanted.encoding), given, layouts);
    else if (WHERE.some(differs)) this.#reread(this.#files, given, layouts);
    else this.#adopt(wanted);
    return this.target();
  }

  addFile(bytes: Uint8Array, { fileName, as, sheet: name }: AddedFile, layouts: Layout[]): DraftTarget {
    const { encoding, moreSheets } = this.#choices;
    this.#report('readingFile', null);
    const files = this.#files.with(fileName, bytes, encoding);
    const added = {
      ...files.workbook,
      sheets: files.workbook.sheets.slice(this.#files.workbook.sheets.length),
    };
    const isChosen = name !== undefined && added.sheets.length > 1;
    const { name: sheet } = isChosen ? sheetNamed(added, name) : chooseSheet(added, scoreHeadings);
    const where = as === 'rows' ? { moreSheets: [...moreSheets, sheet] } : { join: { sheet } };
    this.#reread(files, where, layouts);
    return this.target();
  }

  settleEdits(keep: boolean): void {
    this.#marks.settleStranded(this.#choices.mapping, keep);
    this.#editor = null;
  }

  remap(layouts: Layout[]): void {
    const { mapping, remembered } = this.#sheet().firstChoices(layouts);
    this.#adopt({ ...this.#choices, mapping, remembered });
  }

  /** How it is read and mapped. Null while the mapping is incomplete, and for rejected rows. */
  recipe(): Recipe | null {
    const isMapped = mappingProblems(this.#choices.mapping, this.#limits()).length === 0;
    return isMapped && this.#source instanceof SheetRows
      ? this.#source.recipe(this.#choices, this.#interpret().dateOrders)
      : null;
  }

  /** Takes a run's rejected rows afresh. Edits, what is known of the account, and how to send them are kept. */
  useRejected(rejected: Rejected): DraftTarget {
    const { operation, resendAll, sendHeld } = this.#choices;
    const source = new RejectedRows(rejected);
    this.#marks.restore(
      [...rejected.retry.resent].map(([row, { state }]) => ({
        row,
        key: LEFT_OUT,
        value: state === 'leftOut' ? '' : null,
      })),
    );
    this.#adopt({ ...source.firstChoices(), operation, resendAll, sendHeld }, source);
    return this.target();
  }

  target(): DraftTarget {
    const failedRows = this.#source instanceof SheetRows ? this.#source.failedRows : new Map();
    return { connectionId: this.#choices.connectionId, failedRows };
  }

  useAccount(stored: StoredAccount, reading = this.#account.reading): void {
    const before = this.#account;
    this.#account = new DraftAccount(stored, reading);
    if (this.#account.wasMonthFirst !== before.wasMonthFirst) this.#interpretation = null;
    if (!this.#account.checksAlike(before)) this.#editor = null;
    this.#adopt(this.#choices);
  }

  /** What a run needs of a draft, besides its rows. */
  dispatch(): { reading: AccountReading | null; sendAs: ByField<'id' | 'name'> } {
    const sendAs = this.#source.typed(this.#choices.mapping).map(({ field, sendAs }) => [field, sendAs]);
    return { reading: this.#account.reading, sendAs: Object.fromEntries(sendAs) };
  }

  /**
   * Takes a person out of what is stored. Only in their own account can the register say which rows are theirs.
   * The draft must not be used afterwards.
   */
  erase(person: Erased, isTheirAccount: boolean): void {
    const choices = this.#choices;
    if (this.#source instanceof RejectedRows) {
      const rows = person.rows.filter((row) => row.firstRunId === this.#retry()?.firstRun.id);
      this.#store?.eraseRows(
        rows.map(({ firstRunNumber }) => ({ sheet: REJECTED_ROWS, number: firstRunNumber })),
      );
      return;
    }
    const { lines } = this.#checkedRows({
      ...choices,
      conditions: [],
      hiddenRows: 'include',
      struckRows: 'include',
    });
    const erased = placesOf(person, isTheirAccount, this.#source, lines);
    const archive = choices.archive && {
      ...choices.archive,
      externalIds: choices.archive.externalIds.filter((id) => !isTheirAccount || id !== person.staffId),
    };
    this.#store?.saveFiles(withoutRows(this.#files, erased), { ...choices, archive });
    this.#store?.eraseRows(erased);
  }

  editor(): RowEditor {
    if (this.#editor) return this.#editor;
    const table = { ...this.#source.table, rows: this.#source.carers(this.#choices) };
    this.#editor = new RowEditor(table, this.#checkedRows(this.#choices), this.#marks, this.#shown);
    this.#refreshPreview();
    return this.#editor;
  }

  #checkedRows(choices: Choices): CheckedRows {
    const source = this.#source;
    const { lists, matches, corrections, forms, matcher } = this.#account;
    const context = {
      ...this.#limits(),
      mapping: source.typed(choices.mapping),
      date1904: source.table.date1904,
      today: new Date(),
      dateOrders: this.#interpret().dateOrders,
      lists,
      matches,
      forms,
      isMisread: this.#files.isGuessed && this.#interpret().garbled.some(showsOtherEncoding),
    };
    const past = {
      ...source.background,
      known: matcher ? new KnownCarers(matcher, lists, choices.mapping) : undefined,
      mayUpdate: choices.operation !== 'create',
      corrections,
      resent: this.#retry()?.resent,
    };
    const onProgress = (fraction: number) => this.#report('checkingRows', fraction);
    return new CheckedRows(source.rows(choices), context, this.#marks, past, onProgress);
  }

  #retry(): Retry | null {
    return this.#source instanceof RejectedRows ? this.#source.rejected.retry : this.#account.stored.retry;
  }

  #refreshPreview(): void {
    this.#editor?.usePreview((context) => new Preview(this.#choices, context, this.#account, this.#retry()));
  }

  #sheet(): SheetRows {
    return this.#source instanceof SheetRows
      ? this.#source
      : refuse('invalid', 'Rejected rows have no sheet or columns to choose.');
  }

  /** Finds the table again, in these files. Another first sheet is read by itself, from its own headings. */
  #reread(files: DraftFiles, given: Partial<ImportChoices>, layouts: Layout[]): void {
    const before = this.#choices;
    const isSameSheet = (given.sheet ?? before.sheet).toLowerCase() === before.sheet.toLowerCase();
    const source = new SheetRows(files.workbook, isSameSheet ? { ...before, ...given } : given);
    const choices = {
      ...before,
      ...choicesFor(source, this.#sheet(), before, layouts),
      ...given,
      ...source.where,
    };
    if (files !== this.#files) this.#store?.saveFiles(files, choices);
    this.#files = files;
    this.#adopt(choices, source);
  }

  #adopt(wanted: Choices, source = this.#source): void {
    const [before, earlier] = [this.#choices, this.#source];
    // A failed-rows file with no staff IDs finds its carers as its first run did.
    const finder = wanted.operation === 'update' && this.#retry()?.firstRun.setup.finder;
    const needsFinder =
      finder && !wanted.mapping.some(({ field, finds }) => finds || field === 'external_id');
    const choices = needsFinder ? { ...wanted, mapping: withFinder(wanted.mapping, finder) } : wanted;
    if (choices !== before) this.#store?.saveChoices(choices);
    this.#choices = choices;
    this.#source = source;
    if (!isDeepStrictEqual(source.tabs, earlier.tabs)) this.#marks = this.#loadMarks();
    if (
      source !== earlier ||
      CHECKED_CHOICES.some((name) => !isDeepStrictEqual(before[name], choices[name]))
    ) {
      this.#interpretation = null;
      this.#editor = null;
    }
    this.#refreshPreview();
  }

  /** Each is stored under its own sheet's number for its row, so it outlasts a change of which sheets are read. */
  #loadMarks(): Marks {
    const saved = this.#source.tabs.flatMap(({ sheet, offset }) =>
      (this.#store?.marks(sheet) ?? []).map((mark) => ({ ...mark, row: mark.row + offset })),
    );
    const stored = (mark: Mark) => {
      const { sheet, number } = this.#source.placeOf(mark.row);
      return { ...mark, sheet, row: number };
    };
    return new Marks(saved, (marks) => this.#store?.saveMarks(marks.map(stored)));
  }

  #editsQuestion(): Question[] {
    const stranded = this.#source instanceof SheetRows ? this.#marks.stranded(this.#choices.mapping) : [];
    const labels = listed([...new Set(stranded.map(({ field }) => FIELDS[field].label))]);
    const message = `You changed ${counted(stranded.length, 'cell')} of ${labels} before it came from other columns. Choose whether to keep those changes.`;
    return stranded.length > 0 ? [{ kind: 'edits', message }] : [];
  }

  #limits(): { columnCount: number; needsLocation: boolean; isUpdate: boolean } {
    // An update can send the carer's own location back.
    const needsLocation = this.#account.stored.key === 'master' && this.#choices.operation === 'create';
    return {
      columnCount: this.#source.table.headings.length,
      needsLocation,
      isUpdate: this.#choices.operation === 'update',
    };
  }

  #interpret(): Interpretation {
    const { mapping, encoding } = this.#choices;
    this.#interpretation ??= {
      ...this.#source.interpret(this.#choices, this.#account.wasMonthFirst),
      garbled: this.#files.texts.length > 0 && !encoding ? garbledNames(this.#source.table, mapping) : [],
    };
    return this.#interpretation;
  }
}
