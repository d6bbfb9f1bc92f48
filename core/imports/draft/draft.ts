import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import type { AccountLists } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import { finderOf, withFinder } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import { sampleOf } from '../../input/mapping/columns.ts';
import { mappingProblems } from '../../input/mapping/mapping-problems.ts';
import { originText } from '../../input/mapping/origin-text.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import type { Erased } from '../../register/history/eraser.ts';
import type { FailedRow } from '../../runs/results/failed-file.ts';
import type { DatabaseFile } from '../../system/sqlite.ts';
import { ageDraft } from './ageing.ts';
import { CheckedRows } from './checked-rows.ts';
import { checksAlike, draftAccount, NO_ACCOUNT, type StoredAccount, unpackAccount } from './draft-account.ts';
import { type AddedFile, type DraftFiles, readAs, withFile } from './draft-files.ts';
import { checkContextOf, type DraftState, type InputRows, inputOf, layoutOf } from './draft-state.ts';
import { type Choices, DraftStore, type FollowedJob } from './draft-store.ts';
import { viewOf } from './draft-view.ts';
import { eraseFromDraft } from './erasure.ts';
import { peopleUnder, readUnder } from './follow-recipe.ts';
import { answersIn, marksFor } from './job-answers.ts';
import { identitiesIn } from './line.ts';
import { listsToMapBy, mappedByValues } from './map-by-values.ts';
import { Marks } from './marks.ts';
import { type Beginning, openInput, type Report, reopen } from './opening.ts';
import type { Input } from './read-input.ts';
import {
  leftOutMarks,
  REJECTED_ROWS,
  type Rejected,
  rejectedChoices,
  rejectedInput,
} from './rejected-rows.ts';
import { type RowEditor, rowEditor } from './row-editor.ts';
import { SheetRows } from './sheet-rows.ts';
import { ShownRows } from './shown-rows.ts';

/** What decides which account, and which of its failed rows, a draft must be told about. */
export interface DraftTarget {
  connectionId: string | null;
  failedRows: Map<number, FailedRow>;
}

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
  'swappedDates',
  'repeatedRows',
  'leavingColumn',
  'wasMonthFirst',
] as const;
const WHERE = ['sheet', 'headingRow', 'moreSheets', 'join'] as const;

/** Holds an import's state in its worker thread: takes each change, stores it, and drops what it makes out of date. */
export class Draft {
  readonly #store: DraftStore | null;
  readonly #report: Report;
  readonly #shown = new ShownRows();
  #source: SheetRows | Rejected;
  #choices: Choices;
  #marks: Marks;
  #account = draftAccount(NO_ACCOUNT, null);
  // Worked out when first needed, and dropped when what they came from changes.
  #input: InputRows | null = null;
  #checked: CheckedRows | null = null;

  /** `file` is where to keep the draft, or null to hold it in memory only. */
  static read(report: Report, input: Input, file: DatabaseFile | null, beginning: Beginning): Draft {
    const { sheet, choices } = openInput(input, beginning, report);
    const store = file && new DraftStore(file);
    store?.saveFiles(sheet.files, choices);
    return new Draft(store, sheet, choices, report);
  }

  static load(report: Report, file: DatabaseFile): Draft {
    const store = new DraftStore(file);
    const choices = store.choices();
    return new Draft(store, new SheetRows(store.files(), choices), choices, report);
  }

  /** Edits that are already in `file` are kept. */
  static fix(report: Report, file: DatabaseFile, rejected: Rejected): Draft {
    const draft = new Draft(new DraftStore(file), rejected, rejectedChoices(rejected), report);
    draft.useRejected(rejected);
    return draft;
  }

  private constructor(
    store: DraftStore | null,
    source: SheetRows | Rejected,
    choices: Choices,
    report: Report,
  ) {
    this.#store = store;
    this.#source = source;
    this.#choices = choices;
    this.#report = report;
    this.#marks = new Marks(store, this.#sheet?.tabs ?? [{ sheet: REJECTED_ROWS, offset: 0 }]);
  }

  view() {
    return viewOf(this.#state());
  }

  choices(): Choices {
    return this.#choices;
  }

  editor(): RowEditor {
    this.#checked ??= new CheckedRows(this.#state(), this.#report);
    return rowEditor(this.#checked, this.#marks, this.#shown);
  }

  target(): DraftTarget {
    return { connectionId: this.#choices.connectionId, failedRows: this.#sheet?.failedRows ?? new Map() };
  }

  identities(except = new Set<string>()) {
    return identitiesIn(this.#state(), except);
  }

  peopleUnder(recipes: Recipe[]) {
    const { files, failedRows } = this.#requireSheet();
    return recipes.map((recipe) => (failedRows.size > 0 ? null : peopleUnder(files, recipe)));
  }

  /** Checksums of who the rows are about, as the file itself has them. */
  people(isSample = false): number[] {
    const { input, choices } = this.#state();
    const who = choices.mapping.filter(
      ({ field }) => field === 'lastname' || field === finderOf(choices.mapping),
    );
    return (isSample ? sampleOf(input.table) : input.table.rows).map(({ cells }) =>
      crc32(who.map(({ origin }) => originText(origin, cells)).join()),
    );
  }

  skipped() {
    return this.#requireSheet().sort(this.#choices).skipped;
  }

  /** How the input is read and mapped. Null while the mapping is incomplete, and for rejected rows or picked carers. */
  recipe(): Recipe | null {
    const state = this.#state();
    if (state.choices.picked) return null;
    const isMapped = mappingProblems(state.choices.mapping, checkContextOf(state)).length === 0;
    return state.sheet && isMapped ? state.sheet.recipe(state.choices, state.input.dateOrders) : null;
  }

  /** What a run needs of a draft, besides its view and its rows. */
  dispatch() {
    const state = this.#state();
    const { input, sheet } = state;
    const sendAs = Object.fromEntries(input.mapping.map(({ field, sendAs }) => [field, sendAs]));
    const origin = { sendAs, input: inputOf(state), layout: layoutOf(state) };
    const answers = sheet ? answersIn(state) : [];
    return { origin, answers, fingerprint: sheet?.fingerprint };
  }

  reading() {
    return this.#account.reading;
  }

  useJob(job: FollowedJob | null, isUnattended = false): DraftTarget {
    const { sheet, choices } = readUnder(job, this.#requireSheet().files, this.#choices, isUnattended);
    const earlierAnswers = marksFor(this.#choices.job?.answers ?? [], this.#state());
    this.#marks.restore(earlierAnswers.map((mark) => ({ ...mark, value: null })));
    this.#use(sheet, choices);
    this.#marks.restore(marksFor(job?.answers ?? [], this.#state()));
    return this.target();
  }

  /** For an input that no job has claimed. A failed-rows file belongs to its run, so it is offered none. */
  offerJob(offer: Pick<Choices, 'newJobId' | 'newJob' | 'jobChoices'>): void {
    if (this.#requireSheet().failedRows.size === 0) this.#adopt({ ...this.#choices, ...offer });
  }

  /** Maps the columns as a recipe does, for an import that is not under its job. */
  borrowMapping(recipe: Recipe): void {
    const { mapping, leavingColumn } = this.#requireSheet().firstChoices(recipe);
    this.#adopt({
      ...this.#choices,
      mapping,
      leavingColumn,
      wasMonthFirst: recipe.monthFirst,
      byValues: undefined,
    });
  }

  choose(changes: Partial<ImportChoices>): DraftTarget {
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    const wanted = { ...this.#choices, ...given };
    // Only an update can do without staff IDs.
    if (changes.operation && changes.operation !== 'update' && !changes.mapping)
      wanted.mapping = withFinder(wanted.mapping, 'external_id');
    const differs = (name: keyof ImportChoices) => !isDeepStrictEqual(wanted[name], this.#choices[name]);
    if (differs('encoding')) this.#reread(readAs(this.#requireSheet().files, wanted.encoding), given);
    else if (WHERE.some(differs)) this.#reread(this.#requireSheet().files, given);
    else this.#adopt(wanted);
    return this.target();
  }

  addFile(bytes: Uint8Array, added: AddedFile): DraftTarget {
    const { encoding, moreSheets } = this.#choices;
    this.#report('readingFile', null);
    const { files, sheet } = withFile(this.#requireSheet().files, bytes, added, encoding);
    const where = added.as === 'rows' ? { moreSheets: [...moreSheets, sheet] } : { join: { sheet } };
    this.#reread(files, where);
    return this.target();
  }

  listsToMapBy() {
    return listsToMapBy(this.#state());
  }

  mapByValues(lists: AccountLists): void {
    this.#adopt(mappedByValues(this.#state(), lists));
  }

  settleEdits(keep: boolean): void {
    this.#marks.settleStranded(this.#choices.mapping, keep);
    this.#checked = null;
    this.#shown.forget();
  }

  /** Takes a run's rejected rows afresh. Edits, what is known of the account, and how to send them are kept. */
  useRejected(rejected: Rejected): DraftTarget {
    const { operation, resendAll, sendHeld } = this.#choices;
    this.#marks.restore(leftOutMarks(rejected));
    this.#adopt({ ...rejectedChoices(rejected), operation, resendAll, sendHeld }, rejected);
    return this.target();
  }

  /** A null `packed` account is the one that the draft has already. */
  useAccount(packed: StoredAccount | null, reading = this.#account.reading): void {
    const before = this.#account;
    const stored = packed ? unpackAccount(packed) : before.stored;
    const keepsMatches = reading === before.reading && isDeepStrictEqual(stored.links, before.links);
    this.#account = draftAccount(stored, reading, keepsMatches ? before.shownMatches : undefined);
    if (this.#account.wasMonthFirst !== before.wasMonthFirst) this.#input = null;
    if (!keepsMatches || !checksAlike(this.#account, before)) this.#checked = null;
    this.#adopt(this.#choices);
  }

  /** The draft must not be used afterwards. */
  erase(person: Erased, isTheirAccount: boolean): void {
    if (this.#store) eraseFromDraft(this.#store, this.#state(), person, isTheirAccount, this.#report);
  }

  /** The draft must not be used afterwards. */
  age(): void {
    if (this.#store) ageDraft(this.#store, this.#state());
  }

  get #sheet(): SheetRows | null {
    return this.#source instanceof SheetRows ? this.#source : null;
  }

  get #retry(): DraftState['retry'] {
    return this.#source instanceof SheetRows ? this.#account.retry : this.#source.retry;
  }

  #requireSheet(): SheetRows {
    return this.#sheet ?? refuse('invalid', 'Rejected rows have no sheet or columns to choose.');
  }

  #state(): DraftState {
    const [source, choices, account] = [this.#source, this.#choices, this.#account];
    this.#input ??=
      source instanceof SheetRows
        ? source.input(choices, account.wasMonthFirst)
        : rejectedInput(source, choices);
    const [sheet, marks, retry] = [this.#sheet, this.#marks, this.#retry];
    return { sheet, input: this.#input, choices, marks, account, retry };
  }

  #reread(files: DraftFiles, given: Partial<ImportChoices>): void {
    const { sheet, choices } = reopen(files, given, this.#requireSheet(), this.#choices);
    this.#use(sheet, choices);
  }

  #use(sheet: SheetRows, choices: Choices): void {
    const earlier = this.#requireSheet();
    if (sheet.files !== earlier.files) this.#store?.saveFiles(sheet.files, choices);
    this.#adopt(choices, sheet);
    if (!isDeepStrictEqual(sheet.tabs, earlier.tabs)) this.#marks = new Marks(this.#store, sheet.tabs);
  }

  #adopt(wanted: Choices, source = this.#source): void {
    const before = this.#choices;
    // A failed-rows file with no staff IDs finds its carers as its first run did.
    const finder = wanted.operation === 'update' && this.#retry?.firstRun.setup.finder;
    const needsFinder =
      finder && !wanted.mapping.some(({ field, finds }) => finds || field === 'external_id');
    const choices = needsFinder ? { ...wanted, mapping: withFinder(wanted.mapping, finder) } : wanted;
    if (choices !== before) this.#store?.saveChoices(choices);
    const isAlike = CHECKED_CHOICES.every((name) => isDeepStrictEqual(before[name], choices[name]));
    if (source !== this.#source || !isAlike) {
      this.#input = null;
      this.#checked = null;
    }
    this.#choices = choices;
    this.#source = source;
    this.#checked?.planAgain(this.#state());
    this.#shown.forget();
  }
}
