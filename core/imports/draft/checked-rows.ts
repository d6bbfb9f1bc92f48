import { isDeepStrictEqual } from 'node:util';
import type { RowIssue } from '../../contract/mapping.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { type AcrossRows, checkAcrossRows, type Twin, twinWarning } from '../../plan/across-rows.ts';
import type { Doubt } from '../../plan/guards/guard.ts';
import { type Action, isSkipped, noAction, type Plan } from '../../plan/planner.ts';
import type { Rival } from '../../plan/rival-rows.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import type { DraftState } from './draft-state.ts';
import { Line, type LineRules, lineRules, textsOf } from './line.ts';
import type { Report } from './opening.ts';
import { Preview } from './preview.ts';

const ROWS_PER_PROGRESS = 5000;

/** Every row of an import, checked. An edit checks its own row again, and the checks across rows follow. */
export class CheckedRows {
  readonly lines: Line[];
  preview: Preview;
  /** The lines whose `identity` the last edit changed. */
  reidentified: Line[] = [];
  readonly #rules: LineRules;
  /** Each line's place in `lines`, by its row number. */
  readonly #indexOf: number[] = [];
  #acrossRows: AcrossRows | null = null;
  #rivals: Map<number, Rival> | null = null;
  #doubts: Map<number, Doubt[]> | null = null;

  constructor(state: DraftState, report: Report) {
    this.#rules = lineRules(state);
    this.lines = state.input.included.map((row, index, { length }) => {
      if (index % ROWS_PER_PROGRESS === ROWS_PER_PROGRESS - 1) report('checkingRows', index / length);
      this.#indexOf[row.number] = index;
      return new Line(row, this.#rules);
    });
    this.preview = new Preview(state, this.context);
  }

  get context() {
    return this.#rules.context;
  }

  get state(): DraftState {
    return this.preview.state;
  }

  /** For a change to the choices or the account that leaves the checks as they are. */
  planAgain(state: DraftState): void {
    this.preview = new Preview(state, this.context);
    this.#rivals = null;
    this.#doubts = null;
  }

  line(number: number): Line | undefined {
    return this.lines[this.#indexOf[number] ?? -1];
  }

  numbered(numbers: number[]): Line[] {
    return numbers.flatMap((number) => this.line(number) ?? []);
  }

  /** The carers' rows that have no line, because they are hidden, struck through or filtered out. */
  excluded(): SheetRow[] {
    return this.state.input.table.rows.filter(({ number }) => !this.line(number)).map(this.#rules.mend);
  }

  /** The staff ID of any row of the sheet, even a hidden or filtered-out row. */
  staffIdIn(row: SheetRow): string {
    return textsOf(row, this.#rules).external_id ?? '';
  }

  recheck(numbers: Iterable<number>): void {
    this.reidentified = [];
    for (const number of new Set(numbers)) {
      const index = this.#indexOf[number] ?? -1;
      const row = this.state.input.included[index];
      if (!row) continue;
      const line = new Line(row, this.#rules);
      if (!isDeepStrictEqual(line.identity, this.lines[index]?.identity)) this.reidentified.push(line);
      this.lines[index] = line;
    }
    this.#acrossRows = null;
    this.#rivals = null;
    this.#doubts = null;
  }

  errorsOf(line: Line): RowIssue[] {
    if (line.mergedInto) return [];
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

  /** Whether a row may be about somebody other than the carer whom it leads to, even if it is never to be sent. */
  mayBeAnother(line: Line): boolean {
    const plan = this.#planOf(line);
    if (plan?.kind === 'problem') return plan.owner !== undefined;
    return plan?.holds.some(({ kind, decision }) => kind === 'identity' && decision !== 'send') ?? false;
  }

  /** What sending a ready row would do, if that is known. */
  actionOf(line: Line): Action | null {
    const plan = this.stateOf(line) === 'ready' ? this.#planOf(line) : null;
    return plan?.kind === 'problem' ? null : plan;
  }

  warningsOf(line: Line): RowIssue[] {
    if (line.mergedInto) return [];
    const isDeclined = (one: Line) => isSkipped(this.actionOf(one)?.holds ?? []);
    const isSettled = (other: Line) =>
      this.preview.isSettledPair(line, other) || [line, other].some(isDeclined);
    const twin = this.#twinsOf(line).find(({ row }) => !isSettled(this.line(row) as Line));
    return twin ? [...line.checked.warnings, twinWarning(twin)] : line.checked.warnings;
  }

  /** The number of the row that this one repeats exactly, or has been merged into. */
  repeatedRow({ number, mergedInto }: Line): number | undefined {
    return mergedInto ?? this.#across().repeats.get(number);
  }

  stateOf(line: Line): 'ready' | 'problem' | 'repeat' | 'leftOut' {
    if (line.leftOut) return 'leftOut';
    if (this.errorsOf(line).length > 0) return 'problem';
    return this.repeatedRow(line) === undefined ? 'ready' : 'repeat';
  }

  factsOf(line: Line): OutgoingRow['facts'] {
    return this.preview.factsOf(line, this.#twinOf(line), this.#doubtsOf(line));
  }

  doubtsAnyRow(wanted: Doubt['kind']): boolean {
    return this.lines.some((line) => this.#doubtsOf(line)?.some(({ kind }) => kind === wanted));
  }

  /** Another row that is about the same carer, and keeps this one from being sent. */
  rivalOf({ number }: Line): Rival | undefined {
    this.#rivals ??= this.preview.rivalsIn(this.lines);
    return this.#rivals.get(number);
  }

  #planOf(line: Line): Plan | null {
    const { preview } = this;
    if (preview.leavesAlone(line)) return noAction({}, preview.carerOf(line) ?? null);
    if (line.checked.errors.length > 0) return null;
    return preview.planOf(line, this.#twinOf(line), this.rivalOf(line), this.#doubtsOf(line));
  }

  #doubtsOf({ number }: Line): Doubt[] | undefined {
    const counts = (line: Line) =>
      !line.leftOut && !this.repeatedRow(line) && !this.rivalOf(line) && !line.isAsHandTyped;
    this.#doubts ??= this.preview.doubtsIn(this.preview.isKnown ? this.lines.filter(counts) : []);
    return this.#doubts.get(number);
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
    this.#acrossRows ??= checkAcrossRows(this.lines.filter((line) => !line.leftOut && !line.mergedInto));
    return this.#acrossRows;
  }
}
