import type { Field } from '../../contract/fields.ts';
import type { MappedField } from '../../contract/mapping.ts';
import { saysNone } from '../../input/checks/cell-kinds.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import type { Twin } from '../../plan/across-rows.ts';
import { areToldApart } from '../../plan/decisions.ts';
import { ACCOUNT_HALVES } from '../../plan/guards/bank.ts';
import type { Doubt } from '../../plan/guards/guard.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';
import { noAction, type Plan, type PlannedRow, Planner } from '../../plan/planner.ts';
import { ALREADY_THERE } from '../../plan/problems.ts';
import type { Rival } from '../../plan/rival-rows.ts';
import { detailsIn, type PresentCarer } from '../../register/people/carer.ts';
import { isLikely } from '../../register/people/matching/evidence.ts';
import { weighCarer } from '../../register/people/people.ts';
import { asShown, externalIdOf, hasValue } from '../../register/people/shown-carer.ts';
import { type DraftState, inputOf, layoutOf } from './draft-state.ts';
import { leavingDateReader } from './leaving-dates.ts';
import type { Line } from './line.ts';

function unlessEmpty(fields: Field[]): Field[] | undefined {
  return fields.length > 0 ? fields : undefined;
}

function isHalfAccount({ checked: { values } }: Line, mapping: MappedField[]): boolean {
  const isUsable = (field: Field) => field in values && isWellFormed(field, values[field] ?? '');
  const halves = mapping.filter(({ field }) => ACCOUNT_HALVES.includes(field));
  return (
    halves.length === 2 && halves.filter(({ field }) => isUsable(field)).length === 1 && !values.bank_iban
  );
}

/** Says what sending an import would do, once the account's carers are known. */
export class Preview {
  readonly state: DraftState;
  readonly #toArchive: Set<string>;
  /** A row's leaving date, whether or not that is past. */
  readonly leavingDateIn: ReturnType<typeof leavingDateReader>;
  readonly #planner: Planner | null;
  readonly #plans = new WeakMap<Line['checked'], Plan>();

  constructor(state: DraftState, context: CheckContext) {
    const { choices, account, retry } = state;
    const { operation, leavingColumn, archive, newJob, newJobId = '', picked } = choices;
    const { reading, matcher, jobs } = account;
    this.state = state;
    this.#toArchive = new Set(operation === 'create' ? [] : archive?.externalIds);
    this.leavingDateIn = leavingDateReader(leavingColumn, context);
    this.#planner =
      reading &&
      matcher &&
      new Planner({
        ...choices,
        ...account,
        ...reading.carers,
        matcher,
        jobs: newJob ? { ...jobs, names: { ...jobs.names, [newJobId]: newJob.name } } : jobs,
        firstRun: retry && { id: retry.firstRun.id, sinceSequence: retry.firstRun.setup.sinceSequence },
        input: inputOf(state),
        layout: layoutOf(state),
        isPicked: Boolean(picked),
      });
  }

  get isKnown(): boolean {
    return this.#planner !== null;
  }

  /** A value that a person typed is meant for that carer, whatever its field's rule. */
  factsOf(line: Line, twinInSheet?: Twin, found?: Doubt[]): Omit<PlannedRow, 'values' | 'match'> {
    const { choices, retry, account } = this.state;
    const { operation, mapping } = choices;
    const earlier = retry?.tries.get(line.number);
    const { leftOn, leavesOn } = this.#leavingOf(line);
    const twin = twinInSheet ?? retry?.resent.get(line.number)?.facts.twin;
    const isChanged = (field: Field) => {
      const [then, now] = [earlier?.values[field], line.checked.values[field]];
      if (then === undefined || now === undefined) return false;
      return hasValue(asShown(then), field, now, account.lists) === false;
    };
    // A row that was to be added may be sent again as an update.
    const newOnly = mapping
      .filter(({ field, origin, forExisting }) =>
        origin.kind === 'fixed' || forExisting !== undefined
          ? operation !== 'update' && !forExisting && ![...line.edited, ...line.corrected].includes(field)
          : earlier?.facts.newOnly?.includes(field) && !isChanged(field),
      )
      .map(({ field }) => field);
    // Their status is for the row that archives them to set.
    if (leftOn && line.carer && this.#toArchive.has(externalIdOf(line.carer) ?? '')) newOnly.push('status');
    const doubts = found ?? earlier?.facts.doubts?.filter(({ field }) => !isChanged(field));
    const facts = { newOnly: unlessEmpty(newOnly), leftOn, leavesOn, twin, doubts };
    if (!line.carer) return facts;

    const fieldsWhere = (test: (mapped: MappedField) => unknown) =>
      unlessEmpty(mapping.filter(test).map(({ field }) => field));
    const isTyped = (field: Field) =>
      line.edited.includes(field) || (earlier?.facts.typed?.includes(field) && !isChanged(field));
    return {
      ...facts,
      hasLeavingColumn: choices.leavingColumn !== null || earlier?.facts.hasLeavingColumn,
      typed: fieldsWhere(({ field }) => choices.picked || isTyped(field)),
      shaped: fieldsWhere(({ field, tidy }) => tidy?.length || line.carried?.corrections[field]),
      accepted: fieldsWhere(({ field }) => line.isKeptAsItIs(field)),
      isHalfAccount: !choices.picked && isHalfAccount(line, mapping) ? true : undefined,
      blanks: fieldsWhere(
        ({ field }) =>
          !choices.picked &&
          !(field in line.checked.values) &&
          ![...line.checked.errors, ...line.checked.warnings].some((issue) => issue.field === field) &&
          (!line.checked.placeholders?.includes(field) || saysNone(line.texts[field] ?? '')),
      ),
    };
  }

  /** What no row shows alone, by row number. Rows with problems count too, since they may be fixed and sent later. */
  doubtsIn(lines: Line[]): Map<number, Doubt[]> {
    if (!this.#planner) return new Map();
    return this.#planner.survey(lines.map((line) => ({ ...this.#plannedRow(line), number: line.number })));
  }

  /** Only a link can bring two staff IDs to one carer, and most sheets have none. */
  rivalsIn(lines: Line[]): Map<number, Rival> {
    const linked = new Set(
      lines.flatMap(({ match }) => (match?.kind === 'carer' && match.by === 'link' ? match.key : [])),
    );
    const rows = lines.flatMap((line) => {
      const { match, number, checked, leftOut } = line;
      if (leftOut || match?.kind !== 'carer' || !linked.has(match.key)) return [];
      return { match, number, values: checked.values, ...this.#leavingOf(line) };
    });
    return this.#planner?.rivals(rows) ?? new Map();
  }

  /** Whether a person has said that two rows which look alike are one carer, or that they are two people. */
  isSettledPair(one: Line, other: Line): boolean {
    const named = ({ match, checked }: Line) => ({
      externalId: String(checked.values.external_id),
      id: this.#matcher?.carerOf(match)?.id,
    });
    const [ours, theirs] = [named(one), named(other)];
    return (
      (ours.id !== undefined && ours.id === theirs.id) ||
      areToldApart(this.state.account.decisions, ours, theirs)
    );
  }

  /** For a row with no errors of its own. An edit gives a row a new `checked`, and so a new plan. */
  planOf(line: Line, twin?: Twin, rival?: Rival, doubts?: Doubt[]): Plan | null {
    const { checked, carer } = line;
    if (!this.#planner) return null;
    if (carer && line.isAsHandTyped) return noAction(checked.values, carer);
    // Twins, rivals and doubts come and go with edits to other rows.
    const isAlone = !twin && !rival && !doubts;
    const known = isAlone ? this.#plans.get(checked) : undefined;
    const plan = known ?? this.#planner.plan(this.#plannedRow(line, twin, doubts), rival);
    if (isAlone) this.#plans.set(checked, plan);
    return plan;
  }

  /** Nothing of such a row is sent, so whatever else is wrong with it does not matter. */
  leavesAlone(line: Line): boolean {
    const plan = this.state.choices.leavesExisting && this.planOf(line);
    return Boolean(plan && plan.kind === 'problem' && plan.issue === ALREADY_THERE);
  }

  /** Who a row is compared with. With no staff ID on either side, that is whoever it looks like. */
  carerOf(line: Line): PresentCarer | undefined {
    const lookalike = line.texts.external_id ? undefined : this.lookalikeOf(line);
    return (
      this.#matcher?.carerOf(line.match) ??
      (lookalike && externalIdOf(lookalike) === '' ? lookalike : undefined)
    );
  }

  /** For a row that has found no carer: the one in OneTouch whom it is most like. */
  lookalikeOf(line: Line): PresentCarer | undefined {
    return this.lookalikesOf(line).find(({ record }) => this.#matcher?.whereIs(record) !== 'gone');
  }

  /** Whether a row's leaving date can be read, and is past. */
  hasLeft(line: Line): boolean {
    return ![undefined, UNREADABLE_DATE].includes(this.#leavingOf(line).leftOn);
  }

  /** Whether a row's leaving date is today or later. */
  isWorkingNotice(line: Line): boolean {
    return this.#leavingOf(line).leavesOn !== undefined;
  }

  #plannedRow(line: Line, twin?: Twin, doubts?: Doubt[]): PlannedRow {
    return { values: line.checked.values, match: line.match, ...this.factsOf(line, twin, doubts) };
  }

  get #matcher() {
    return this.state.account.matcher;
  }

  #leavingOf({ number, row }: Line): Pick<PlannedRow, 'leftOn' | 'leavesOn'> {
    const earlier = this.state.retry?.tries.get(number)?.facts;
    const date = earlier?.leftOn ?? earlier?.leavesOn ?? this.leavingDateIn(row);
    return date && date !== UNREADABLE_DATE && date >= this.state.account.today
      ? { leavesOn: date }
      : { leftOn: date };
  }

  /** A row whose match is borne out is about nobody else. */
  lookalikesOf({ match, checked }: Line): PresentCarer[] {
    const [details, carer] = [detailsIn(checked.values), this.#matcher?.carerOf(match)];
    if (carer && isLikely(weighCarer(details, carer.record))) return [];
    return this.#matcher?.lookalikes(details).map(({ person }) => person) ?? [];
  }
}
