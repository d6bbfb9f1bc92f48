import { isDeepStrictEqual } from 'node:util';
import type { AccountLists } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import { withFinder } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import type { Layout } from '../../input/mapping/layouts.ts';
import {
  type FieldByValues,
  findListColumns,
  spareColumns,
  unmappedListFields,
  withListColumn,
} from '../../input/mapping/list-columns.ts';
import { mappingProblems } from '../../input/mapping/mapping-problems.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import type { Erased } from '../../register/history/eraser.ts';
import type { FailedRow } from '../../runs/results/failed-file.ts';
import type { DatabaseFile } from '../../system/sqlite.ts';
import { CheckedRows } from './checked-rows.ts';
import { checksAlike, draftAccount, NO_ACCOUNT, type StoredAccount, unpackAccount } from './draft-account.ts';
import { type AddedFile, type DraftFiles, readAs, withFile } from './draft-files.ts';
import { checkContextOf, type DraftState, type InputRows, inputOf, layoutOf } from './draft-state.ts';
import { type Choices, DraftStore } from './draft-store.ts';
import { viewOf } from './draft-view.ts';
import { eraseFromDraft } from './erasure.ts';
import type { Departures } from './follow-recipe.ts';
import { identitiesIn } from './line.ts';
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
  'remembered',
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
  #departures: Departures | undefined;
  // Worked out when first needed, and dropped when what they came from changes.
  #input: InputRows | null = null;
  #checked: CheckedRows | null = null;

  /** `file` is where to keep the draft, or null to hold it in memory only. */
  static read(report: Report, input: Input, file: DatabaseFile | null, beginning: Beginning): Draft {
    const { sheet, choices, departures } = openInput(input, beginning, report);
    const store = file && new DraftStore(file);
    store?.saveFiles(sheet.files, choices);
    const draft = new Draft(store, sheet, choices, report);
    draft.#departures = departures;
    return draft;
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

  choices(): ImportChoices {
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

  departures(): Departures {
    return this.#departures ?? { gone: [], doubt: null };
  }

  skipped() {
    return this.#requireSheet().sort(this.#choices).skipped;
  }

  /** How the input is read and mapped. Null while the mapping is incomplete, and for rejected rows. */
  recipe(): Recipe | null {
    const state = this.#state();
    const isMapped = mappingProblems(state.choices.mapping, checkContextOf(state)).length === 0;
    return state.sheet && isMapped ? state.sheet.recipe(state.choices, state.input.dateOrders) : null;
  }

  /** What a run needs of a draft, besides its view and its rows. */
  dispatch() {
    const state = this.#state();
    const { account, input, sheet } = state;
    const sendAs = Object.fromEntries(input.mapping.map(({ field, sendAs }) => [field, sendAs]));
    const origin = { sendAs, input: inputOf(state), layout: layoutOf(state) };
    return { reading: account.reading, origin, fingerprint: sheet?.fingerprint };
  }

  choose(changes: Partial<ImportChoices>, layouts: Layout[]): DraftTarget {
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
    const wanted = { ...this.#choices, ...given };
    // Only an update can do without staff IDs.
    if (changes.operation && changes.operation !== 'update' && !changes.mapping)
      wanted.mapping = withFinder(wanted.mapping, 'external_id');
    const differs = (name: keyof ImportChoices) => !isDeepStrictEqual(wanted[name], this.#choices[name]);
    if (differs('encoding'))
      this.#reread(readAs(this.#requireSheet().files, wanted.encoding), given, layouts);
    else if (WHERE.some(differs)) this.#reread(this.#requireSheet().files, given, layouts);
    else this.#adopt(wanted);
    return this.target();
  }

  addFile(bytes: Uint8Array, added: AddedFile, layouts: Layout[]): DraftTarget {
    const { encoding, moreSheets } = this.#choices;
    this.#report('readingFile', null);
    const { files, sheet } = withFile(this.#requireSheet().files, bytes, added, encoding);
    const where = added.as === 'rows' ? { moreSheets: [...moreSheets, sheet] } : { join: { sheet } };
    this.#reread(files, where, layouts);
    return this.target();
  }

  /** The lists that some unmapped column may hold. A mapping that a person has completed before is left alone. */
  listsToMapBy(): FieldByValues[] {
    const state = this.#state();
    const { mapping, remembered, byValues, connectionId, settledColumns, picked } = state.choices;
    if (!state.sheet || remembered || picked || byValues?.connectionId === connectionId) return [];
    const isUsable =
      mappingProblems(mapping, { ...checkContextOf(state), needsLocation: false }).length === 0;
    const hasSpare = isUsable && spareColumns(state.input.table, mapping, settledColumns).length > 0;
    return hasSpare ? unmappedListFields(mapping) : [];
  }

  mapByValues(lists: AccountLists): void {
    const { mapping, connectionId, settledColumns } = this.#choices;
    const spare = spareColumns(this.#state().input.table, mapping, settledColumns);
    const columns = findListColumns(spare, unmappedListFields(mapping), lists);
    const mapped = columns.filter(({ isSure }) => isSure).reduce(withListColumn, mapping);
    this.#adopt({ ...this.#choices, mapping: mapped, byValues: { connectionId, columns } });
  }

  settleEdits(keep: boolean): void {
    this.#marks.settleStranded(this.#choices.mapping, keep);
    this.#checked = null;
    this.#shown.forget();
  }

  remap(layouts: Layout[]): void {
    const { mapping, remembered } = this.#requireSheet().firstChoices(layouts);
    this.#adopt({ ...this.#choices, mapping, remembered, byValues: undefined });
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

  #reread(files: DraftFiles, given: Partial<ImportChoices>, layouts: Layout[]): void {
    const earlier = this.#requireSheet();
    const { sheet, choices } = reopen(files, given, earlier, this.#choices, layouts);
    if (files !== earlier.files) this.#store?.saveFiles(files, choices);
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
