import type { ByField, Field } from '../../contract/fields.ts';
import { finderOf, type MappedField, type RowIssue } from '../../contract/mapping.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { createRowChecker } from '../../input/checks/check-row.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import type { Twin } from '../../plan/across-rows.ts';
import { type AcrossRows, checkAcrossRows, twinWarning } from '../../plan/across-rows.ts';
import type { Action, Plan } from '../../plan/planner.ts';
import type { Rival } from '../../plan/rival-rows.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import { detailsIn } from '../../register/people/carer.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import { type Carried, correctedBefore, type EarlierCorrections } from './earlier-corrections.ts';
import type { KnownCarers } from './known-carers.ts';
import { Line } from './line.ts';
import { ACCEPTED, BROUGHT_BACK, editKey, keepKey, LEFT_OUT, type Marks } from './marks.ts';
import type { Preview } from './preview.ts';
import type { Background, Retry } from './row-source.ts';

export type LineState = 'ready' | 'problem' | 'repeat' | 'leftOut';

interface Past extends Background {
  corrections: EarlierCorrections;
  /** These rows had their corrections made before they were first sent. */
  resent?: Retry['resent'];
  known?: KnownCarers;
  mayUpdate: boolean;
}

const ROWS_PER_PROGRESS = 5000;
const NOTHING_EDITED: readonly Field[] = [];

/** Every row of an import, checked. An edit checks its own row again, and the checks across rows follow. */
export class CheckedRows {
  readonly lines: Line[];
  readonly context: CheckContext;
  readonly #marks: Marks;
  readonly #past: Past;
  readonly #check: ReturnType<typeof createRowChecker>;
  readonly #mapped: (MappedField & { key: string })[];
  readonly #finderKey: string;
  readonly #isFoundByOneCell: boolean;
  readonly #indexOf = new Map<number, number>();
  #acrossRows: AcrossRows | null = null;
  #rivals: Map<number, Rival> | null = null;
  #preview: Preview | null = null;

  constructor(
    rows: SheetRow[],
    context: CheckContext,
    marks: Marks,
    past: Past,
    onProgress: (fraction: number) => void,
  ) {
    this.context = context;
    this.#marks = marks;
    this.#past = past;
    this.#check = createRowChecker(context);
    this.#mapped = context.mapping.map((mapped) => ({ ...mapped, key: editKey(mapped) }));
    const finder = finderOf(context.mapping);
    this.#finderKey = this.#mapped.find(({ field }) => field === finder)?.key ?? '';
    this.#isFoundByOneCell =
      finder !== 'external_id' || !this.#mapped.some(({ field }) => field === 'lastname');
    this.lines = rows.map((row, index) => {
      if (index % ROWS_PER_PROGRESS === ROWS_PER_PROGRESS - 1) onProgress(index / rows.length);
      this.#indexOf.set(row.number, index);
      return this.#lineOf(row);
    });
  }

  /** They are a run's rejected rows, in the grid. Leaving one out is recorded at once, and not by sending. */
  get areRejected(): boolean {
    return this.#past.rejections !== undefined;
  }

  get preview(): Preview | null {
    return this.#preview;
  }

  /** It is replaced when more is learnt of the account, which leaves the checks as they are. */
  set preview(preview: Preview) {
    this.#preview = preview;
    this.#rivals = null;
  }

  line(number: number): Line | undefined {
    return this.lines[this.#indexOf.get(number) ?? -1];
  }

  /** Who any row of the sheet is about, whether or not it is among the lines. */
  staffIdIn(row: SheetRow): string {
    return this.#textsOf(row, undefined).external_id ?? '';
  }

  recheck(numbers: Iterable<number>): void {
    for (const number of new Set(numbers)) {
      const index = this.#indexOf.get(number) ?? -1;
      const line = this.lines[index];
      if (line) this.lines[index] = this.#lineOf(line.row);
    }
    this.#acrossRows = null;
    this.#rivals = null;
  }

  errorsOf(line: Line): RowIssue[] {
    const shared = this.#across().errors.get(line.number);
    if (shared) return [...line.checked.errors, shared];
    const plan = this.#planOf(line);
    if (!plan) return line.checked.errors;
    return plan.kind === 'problem' ? [plan.issue] : [];
  }

  /** The carer in OneTouch who has this row's staff ID, if they are somebody else. */
  ownerOfId(line: Line): PresentCarer | undefined {
    const plan = line.leftOut ? null : this.#planOf(line);
    if (plan?.kind === 'problem') return plan.owner;
    const isAsked = plan?.holds.some(({ kind, decision }) => kind === 'identity' && decision === null);
    return (isAsked && plan?.carer) || undefined;
  }

  /** What sending a ready row would do, if that is known. */
  actionOf(line: Line): Action | null {
    const plan = this.stateOf(line) === 'ready' ? this.#planOf(line) : null;
    return plan?.kind === 'problem' ? null : plan;
  }

  warningsOf(line: Line): RowIssue[] {
    const twin = this.#twinsOf(line).find(
      ({ row }) => !this.preview?.isSettledPair(line, this.line(row) as Line),
    );
    return twin ? [...line.checked.warnings, twinWarning(twin)] : line.checked.warnings;
  }

  rejectionsOf({ number }: Line): RowIssue[] {
    return this.#past.rejections?.get(number) ?? [];
  }

  /** The number of the row that this one repeats exactly. */
  repeatedRow({ number }: Line): number | undefined {
    return this.#across().repeats.get(number);
  }

  stateOf(line: Line): LineState {
    if (line.leftOut) return 'leftOut';
    if (this.errorsOf(line).length > 0) return 'problem';
    return this.repeatedRow(line) === undefined ? 'ready' : 'repeat';
  }

  factsOf(line: Line): OutgoingRow['facts'] {
    return this.preview?.factsOf(line, this.#twinOf(line));
  }

  /** Another row that is about the same carer, and keeps this one from being sent. */
  rivalOf({ number }: Line): Rival | undefined {
    this.#rivals ??= this.preview?.rivalsIn(this.lines) ?? null;
    return this.#rivals?.get(number);
  }

  /** What a person has done to a row's cells in this import, for the register to remember or forget. */
  changesToKeep(line: Line): Required<Pick<OutgoingRow, 'typed' | 'dropped'>> {
    const changes: ReturnType<CheckedRows['changesToKeep']> = { typed: [], dropped: [] };
    // What is typed into an added row corrects nothing.
    for (const mapped of this.#mapped.filter(({ field }) => !line.isAdded && line.edited.includes(field))) {
      const { field } = mapped;
      const earlier = line.carried?.corrections[field];
      const isAsInput = line.texts[field] === fieldText(mapped, line.row.cells);
      if (line.texts[field] === earlier?.to) continue;
      if (!isAsInput) changes.typed.push(field);
      // Another staff ID makes it another person's row, so the earlier correction is not simply replaced.
      if (earlier && (isAsInput || field === 'external_id'))
        changes.dropped.push({ carerKey: earlier.carerKey, field });
    }
    return changes;
  }

  #planOf(line: Line): Plan | null {
    if (this.preview?.leavesAlone(line))
      return {
        kind: 'unchanged',
        values: {},
        carer: this.preview.carerOf(line) ?? null,
        changes: [],
        holds: [],
      };
    return line.checked.errors.length === 0
      ? (this.preview?.planOf(line, this.#twinOf(line), this.rivalOf(line)) ?? null)
      : null;
  }

  #twinsOf({ number }: Line): Twin[] {
    return this.#across().twins.get(number) ?? [];
  }

  /** Of two new rows for one person, the later is held. So is a new row whose twin is in OneTouch already. */
  #twinOf(line: Line): Twin | undefined {
    const twins = line.match?.kind === 'new' ? this.#twinsOf(line) : [];
    return twins.find(({ row }) => row < line.number || this.line(row)?.match?.kind === 'carer');
  }

  #across(): AcrossRows {
    this.#acrossRows ??= checkAcrossRows(this.lines.filter((line) => !line.leftOut));
    return this.#acrossRows;
  }

  readonly #textsOf = (row: SheetRow, carried: Carried | undefined): ByField<string> => {
    const marks = this.#marks.of(row.number);
    const texts: ByField<string> = {};
    for (const mapped of this.#mapped) {
      const { field, key } = mapped;
      texts[field] = marks?.get(key) ?? carried?.corrections[field]?.to ?? fieldText(mapped, row.cells);
    }
    const staffId = this.#past.known?.staffIdFor(texts);
    if (staffId) texts.external_id = staffId;
    return texts;
  };

  #lineOf(row: SheetRow): Line {
    const marks = this.#marks.of(row.number);
    const isAdded = row.number > (this.#past.lastRow ?? Infinity);
    const { corrections, resent, known, mayUpdate } = this.#past;
    const read = (texts: ByField<string>) => detailsIn(this.#check(row, texts).values);
    const typed = marks?.get(this.#finderKey);
    const carried =
      isAdded || resent?.has(row.number)
        ? undefined
        : known && mayUpdate && this.#isFoundByOneCell
          ? corrections.ofFound(this.#mapped, row.cells, typed, known, read)
          : corrections.of(this.#mapped, row.cells, typed, read);
    const texts = this.#textsOf(row, carried);
    const edited = marks
      ? this.#mapped.filter(({ key }) => marks.has(key)).map(({ field }) => field)
      : NOTHING_EDITED;

    const isAccepted = marks?.has(ACCEPTED) === true;
    const checked = this.#check(row, texts);
    const match = known?.match(checked, texts) ?? null;
    const carer = match && mayUpdate ? known?.amend(checked, texts, match) : undefined;
    if (carried?.isInDoubt) checked.errors.push(correctedBefore(finderOf(this.#mapped)));
    const doubts = this.#past.doubts?.get(row.number);
    if (doubts) checked.errors.unshift(...doubts.filter((doubt) => !checked.errors.includes(doubt)));
    const isKept = ({ field }: RowIssue) =>
      field === null ? isAccepted : marks?.get(keepKey(field)) === texts[field];
    if (checked.errors.length > 0)
      checked.errors = checked.errors.filter((error) => !(error.keepable && isKept(error)));
    // What was said of a cell stands until it is edited; what was said of the whole row, until any cell is.
    const stands = ({ field }: RowIssue) =>
      field && field in texts ? !edited.includes(field) : edited.length === 0;
    const rejections = isAccepted ? undefined : this.#past.rejections?.get(row.number);
    if (rejections) checked.errors.push(...rejections.filter(stands));
    const warnings = this.#past.warnings?.get(row.number);
    if (warnings) checked.warnings.push(...warnings.filter(stands));
    const choice = marks?.get(LEFT_OUT);
    const isUnticked = choice === undefined ? carried?.wasLeftOut === true : choice !== BROUGHT_BACK;
    const leftOut = isUnticked || (isAdded && edited.length === 0);
    return new Line({ row, edited, leftOut, isAdded, carried, match, carer, checked }, this.#textsOf);
  }
}
