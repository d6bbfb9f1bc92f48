import { isDeepStrictEqual } from 'node:util';
import type { Layout } from '../../carers/mapping/layouts.ts';
import { mappingProblems } from '../../carers/mapping/mapping-problems.ts';
import type { Recipe } from '../../carers/mapping/recipe.ts';
import type { ByField, CarerValues } from '../../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import { CheckedRows } from './checked-rows.ts';
import { type AccountReading, DraftAccount, NO_ACCOUNT, type StoredAccount } from './draft-account.ts';
import { type Choices, DraftStore, FIRST_CHOICES } from './draft-store.ts';
import { type Erased, placesOf, withoutRows } from './erasure.ts';
import { type Departures, followRecipe, NO_DEPARTURES } from './follow-recipe.ts';
import { LEFT_OUT, Marks } from './marks.ts';
import { Preview } from './preview.ts';
import { type Input, readInput } from './read-input.ts';
import type { Reading } from './reading.ts';
import { REJECTED_ROWS, type Rejected, RejectedReading } from './rejected-reading.ts';
import { headingsLacking } from './row-conditions.ts';
import { RowEditor } from './row-editor.ts';
import { SheetReading } from './sheet-reading.ts';

export type Report = (activity: string, fraction: number | null) => void;

/** How a new input is first read and mapped. */
export interface Beginning {
  /** To be followed exactly, for a job. Otherwise the columns are mapped as in a layout that fits, or automatically. */
  recipe?: Recipe & { name: string };
  layouts: Layout[];
  choices: Partial<Choices>;
}

/** What a run needs of a draft, besides its rows. */
export interface Dispatch {
  reading: AccountReading | null;
  sendAs: ByField<'id' | 'name'>;
  /** For a failed-rows file: each row's earlier request. */
  requests: Map<number, CarerValues>;
}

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

/** An import's rows and the choices made about them. It lives in a worker thread. */
export class Draft {
  readonly #store: DraftStore | null;
  readonly #report: Report;
  #reading: SheetReading | RejectedReading;
  #choices: Choices;
  #marks: Marks;
  #account = new DraftAccount(NO_ACCOUNT, null);
  #departures = NO_DEPARTURES;
  // Worked out when first needed, and dropped when what they came from changes.
  #interpretation: ReturnType<Reading['interpret']> | null = null;
  #editor: RowEditor | null = null;

  /** `path` is where to keep it, or null to hold it in memory only. */
  static read(
    report: Report,
    input: Input,
    path: string | null,
    { recipe, layouts, choices }: Beginning,
  ): Draft {
    const workbook = readInput(input, (fraction) => report('Reading the file', fraction));
    report('Finding the columns', null);
    const followed = recipe && followRecipe(workbook, recipe, recipe.name);
    const reading = followed?.reading ?? new SheetReading(workbook);
    const first = { ...FIRST_CHOICES, ...(followed?.choices ?? reading.firstChoices(layouts)), ...choices };
    const store = path === null ? null : new DraftStore(path);
    store?.saveWorkbook(workbook);
    store?.saveChoices(first);
    const draft = new Draft(store, reading, first, report);
    draft.#departures = followed?.departures ?? NO_DEPARTURES;
    return draft;
  }

  static load(report: Report, path: string): Draft {
    report('Opening the import', null);
    const store = new DraftStore(path);
    const choices = store.choices();
    return new Draft(
      store,
      new SheetReading(store.workbook(), choices.sheet, choices.headingRow),
      choices,
      report,
    );
  }

  /** Edits that are already at `path` are kept. */
  static fix(report: Report, path: string, rejected: Rejected): Draft {
    const reading = new RejectedReading(rejected);
    const draft = new Draft(new DraftStore(path), reading, reading.firstChoices(), report);
    draft.useRejected(rejected);
    return draft;
  }

  private constructor(
    store: DraftStore | null,
    reading: SheetReading | RejectedReading,
    choices: Choices,
    report: Report,
  ) {
    this.#store = store;
    this.#reading = reading;
    this.#choices = choices;
    this.#report = report;
    this.#marks = this.#loadMarks();
  }

  view(): Omit<Import, keyof ImportSummary> {
    const { remembered, ...chosen } = this.#choices;
    const { reading } = this.#account;
    return {
      ...chosen,
      ...this.#reading.describe(),
      ...this.#interpret(),
      rememberedFrom: remembered && { fileName: remembered.fileName, usedAt: remembered.usedAt },
      includedRowCount: this.#reading.rows(this.#choices).length,
      mappingProblems: [
        ...mappingProblems(chosen.mapping, this.#limits()),
        ...headingsLacking(this.#reading.table, chosen.conditions).map(
          (heading) => `The row filter needs a column “${heading}”.`,
        ),
      ],
      account: reading && { lists: reading.lists, notes: reading.notes },
    };
  }

  departures(): Departures {
    return this.#departures;
  }

  choose(changes: Partial<ImportChoices>, layouts: Layout[]): void {
    const before = this.#choices;
    const { sheet = before.sheet, headingRow, ...others } = changes;
    const given = Object.fromEntries(Object.entries(others).filter(([, value]) => value !== undefined));
    if (sheet === before.sheet && (headingRow ?? before.headingRow) === before.headingRow) {
      this.#adopt({ ...before, ...given });
    } else {
      const reading = new SheetReading(this.#sheet().workbook, sheet, headingRow);
      this.#adopt({ ...before, ...reading.firstChoices(layouts), ...given }, reading);
    }
  }

  remap(layouts: Layout[]): void {
    const { mapping, remembered } = this.#sheet().firstChoices(layouts);
    this.#adopt({ ...this.#choices, mapping, remembered });
  }

  /** How it is read and mapped. Null while the mapping is incomplete, and for rejected rows. */
  recipe(): Recipe | null {
    const isMapped = mappingProblems(this.#choices.mapping, this.#limits()).length === 0;
    return isMapped && this.#reading instanceof SheetReading
      ? this.#reading.recipe(this.#choices, this.#interpret().dateOrders)
      : null;
  }

  /** Takes a run's rejected rows afresh. Edits, what is known of the account, and how to send them are kept. */
  useRejected(rejected: Rejected): void {
    const { operation, resendAll, sendHeld } = this.#choices;
    const reading = new RejectedReading(rejected);
    this.#marks.restore(
      rejected.rows.map(({ storyNumber, failure }) => ({
        row: storyNumber,
        key: LEFT_OUT,
        value: failure === 'leftOut' ? '' : null,
      })),
    );
    this.#editor = null;
    this.#interpretation = null;
    this.#adopt({ ...reading.firstChoices(), operation, resendAll, sendHeld }, reading);
  }

  /** The connection that it is for, and how its account stood when it was last given. */
  accountStamp(): { connectionId: string | null; stamp: string } {
    return { connectionId: this.#choices.connectionId, stamp: this.#account.stored.stamp };
  }

  useAccount(stored: StoredAccount, reading = this.#account.reading): void {
    const before = this.#account;
    this.#account = new DraftAccount(stored, reading);
    if (!this.#account.checksAlike(before)) this.#editor = null;
    this.#refreshPreview();
  }

  dispatch(): Dispatch {
    const sendAs = this.#reading.typed(this.#choices.mapping).map(({ field, sendAs }) => [field, sendAs]);
    return {
      reading: this.#account.reading,
      sendAs: Object.fromEntries(sendAs),
      requests: this.#reading instanceof SheetReading ? this.#reading.requests : new Map(),
    };
  }

  /**
   * Takes a person out of what is stored. Only in their own account can the register say which rows are theirs.
   * The draft must not be used afterwards.
   */
  erase(person: Erased, isTheirAccount: boolean): void {
    const choices = this.#choices;
    if (this.#reading instanceof RejectedReading) {
      const { storyId } = this.#reading.rejected;
      const rows = person.rows.filter((row) => row.storyId === storyId);
      this.#store?.eraseRows(rows.map(({ storyNumber }) => ({ sheet: REJECTED_ROWS, number: storyNumber })));
      return;
    }
    const { workbook } = this.#reading;
    const { lines } = this.#checkedRows({ ...choices, conditions: [], hiddenRows: 'include' });
    const erased = placesOf(person, isTheirAccount, workbook, { sheet: choices.sheet, lines });
    const archive = choices.archive && {
      ...choices.archive,
      externalIds: choices.archive.externalIds.filter((id) => !isTheirAccount || id !== person.staffId),
    };
    this.#store?.saveWorkbook(withoutRows(workbook, erased));
    this.#store?.saveChoices({ ...choices, archive });
    this.#store?.eraseRows(erased);
  }

  editor(): RowEditor {
    if (this.#editor) return this.#editor;
    const isFix = this.#reading instanceof RejectedReading;
    this.#editor = new RowEditor(this.#reading.table, this.#checkedRows(this.#choices), this.#marks, isFix);
    this.#refreshPreview();
    return this.#editor;
  }

  #checkedRows(choices: Choices): CheckedRows {
    const reading = this.#reading;
    const { lists, matches, corrections } = this.#account;
    const context = {
      ...this.#limits(),
      mapping: reading.typed(choices.mapping),
      date1904: reading.table.date1904,
      today: new Date(),
      dateOrders: this.#interpret().dateOrders,
      lists,
      matches,
    };
    // Rejected rows had their corrections made before they were first sent.
    const past = {
      ...reading.background,
      corrections: reading instanceof SheetReading ? corrections : undefined,
    };
    const onProgress = (fraction: number) => this.#report('Checking the rows', fraction);
    return new CheckedRows(reading.rows(choices), context, this.#marks, past, onProgress);
  }

  #refreshPreview(): void {
    const reading = this.#reading;
    const story =
      reading instanceof RejectedReading
        ? { id: reading.rejected.storyId, sinceSequence: reading.rejected.sinceSequence }
        : null;
    this.#editor?.usePreview(
      (context) =>
        new Preview(this.#choices, context, this.#account, { story, facts: reading.background.facts }),
    );
  }

  #sheet(): SheetReading {
    return this.#reading instanceof SheetReading
      ? this.#reading
      : refuse('invalid', 'Rejected rows have no sheet or columns to choose.');
  }

  #adopt(choices: Choices, reading = this.#reading): void {
    const before = this.#choices;
    this.#store?.saveChoices(choices);
    this.#choices = choices;
    this.#reading = reading;
    if (choices.sheet !== before.sheet) this.#marks = this.#loadMarks();
    if (CHECKED_CHOICES.some((name) => !isDeepStrictEqual(before[name], choices[name]))) {
      this.#interpretation = null;
      this.#editor = null;
    }
    this.#refreshPreview();
  }

  #loadMarks(): Marks {
    const { sheet } = this.#choices;
    return new Marks(this.#store?.marks(sheet) ?? [], (marks) => this.#store?.saveMarks(sheet, marks));
  }

  #limits(): { columnCount: number; needsLocation: boolean } {
    // An update can send the carer's own location back.
    const needsLocation = this.#account.stored.key === 'master' && this.#choices.operation === 'create';
    return { columnCount: this.#reading.table.headings.length, needsLocation };
  }

  #interpret(): ReturnType<Reading['interpret']> {
    this.#interpretation ??= this.#reading.interpret(this.#choices);
    return this.#interpretation;
  }
}
