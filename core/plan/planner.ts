import type { ConnectionSettings } from '../contract/connections.ts';
import {
  activeStatus,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  REQUIRED_FIELDS,
} from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { type Hold, isWaiting, keepsField, type RowPlan } from '../contract/plan.ts';
import type { Operation } from '../contract/runs.ts';
import { readableDate } from '../contract/shown-text.ts';
import {
  believedIn,
  detailsIn,
  detailsOf,
  isArchivedCarer,
  knownValue,
  type PresentCarer,
} from '../register/people/carer.ts';
import { inputFor } from '../register/people/last-given.ts';
import { standingLeaving } from '../register/people/leavings.ts';
import type { Match } from '../register/people/matcher.ts';
import { isLikely, isSomebodyElse } from '../register/people/matching/evidence.ts';
import { meansTheSame } from '../register/people/meaning.ts';
import { type Link, weighCarer } from '../register/people/people.ts';
import {
  asShown,
  asValue,
  changesTo,
  externalIdOf,
  hasArchivedStatus,
  hasExactly,
  hasValue,
  isArchived,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import { contestOver } from './between-jobs.ts';
import { decideFields, type FieldChange, isLeftAlone } from './changes.ts';
import { twinKey } from './decisions.ts';
import { type Doubt, type GuardContext, isPersonal, type Proposal } from './guards/guard.ts';
import { applyGuards, surveySheet } from './guards/index.ts';
import { type HoldContext, Holds } from './holds.ts';
import { notesOn } from './notes.ts';
import {
  ALREADY_THERE,
  EMAIL_WOULD_MERGE,
  likeId,
  NEW_WITHOUT_LOCATION,
  NEW_WITHOUT_NAME,
  NO_LOCATION,
  NOT_THERE,
  noMatch,
  ONLY_DOTS,
  OUT_OF_REACH,
  sameCarerAs,
  somebodyElses,
} from './problems.ts';
import type { Rival } from './rival-rows.ts';

/** More look-alikes than this would not fit side by side. Any other carer can be searched for. */
const MOST_CANDIDATES = 5;

/** A row that has passed its checks. */
export interface PlannedRow extends Omit<Proposal, 'carer' | 'changes'> {
  match: Match | null;
  /** Fields that only a new carer gets. */
  newOnly?: Field[];
  /** The sheet's leaving date, if it is today or later. */
  leavesOn?: string;
  twin?: Twin;
}

export interface PlanContext extends HoldContext, GuardContext {
  /** A hash of the input's headings. */
  layout: string;
  operation: Operation;
  key: ConnectionSettings['key'];
  /** False when the list could not say who is there, so that only a lookup can show a staff ID to be nobody's. */
  showsExternalIds: boolean;
  /** Staff IDs of the carers that this run has added, whom its other rows are not held against. */
  ownCreations?: Set<string>;
  /** This OneTouch has put a new carer's details on another who has the same email. */
  mergesByEmail?: boolean;
  sendHeld: boolean;
}

export interface Action extends Omit<RowPlan, 'checkedAt'> {
  /** What to write: the staff ID and the fields that change or, for a new carer, all of them. */
  values: CarerValues;
  /** The carer to update, where the register says who that is. */
  carer: PresentCarer | null;
  /** The row's values that the carer has already. */
  agreed?: CarerValues;
  /** Each field that the row is to change, or may once a person has answered, with its value now. */
  planned?: ByField<ShownValue | null>;
  /** The carer's full record, which has never been read, may show fields that are not yet known. */
  needsLookup?: boolean;
  /** Why nothing is sent, where that is not simply that nothing has changed. */
  reason?: string;
}

/** The plan of a row that sends nothing, and asks nothing. */
export function noAction(values: CarerValues, carer: PresentCarer | null): Action {
  return { kind: 'unchanged', values, carer, changes: [], holds: [], notes: [] };
}

/** A problem has an `owner` when the row's staff ID is that other carer's. */
export type Plan = Action | { kind: 'problem'; issue: RowIssue; owner?: PresentCarer };

export function without(values: CarerValues, fields: Field[]): CarerValues {
  if (fields.length === 0) return values;
  return Object.fromEntries(Object.entries(values).filter(([field]) => !fields.includes(field as Field)));
}

/** Whether a person has chosen that the whole row is not to be sent. */
export function isSkipped(holds: Hold[]): boolean {
  return holds.some((hold) => hold.decision === 'skip' && !keepsField(hold));
}

function valuesAfter(changes: FieldChange[]): CarerValues {
  return Object.fromEntries(changes.map(({ field, to }) => [field, to]));
}

function asNew({ values }: PlannedRow): Pick<Proposal, 'carer' | 'changes'> {
  const changes = fieldEntries(values).map(
    ([field, to]): FieldChange => ({ field, from: undefined, to, verdict: 'change' }),
  );
  return { carer: null, changes };
}

function problem(issue: RowIssue): Plan {
  return { kind: 'problem', issue };
}

/** Decides what each row needs, given its match. The preview and the run both use it, so they agree. */
export class Planner {
  readonly #context: PlanContext;

  constructor(context: PlanContext) {
    this.#context = context;
  }

  plan(row: PlannedRow, rival?: Rival): Plan {
    const { operation, matcher, showsExternalIds, lists } = this.#context;
    const { values, match } = row;
    if (/^\.+$/.test(String(values.external_id))) return problem(ONLY_DOTS);
    if (match?.kind === 'none') return problem(noMatch(match.why));
    if (match?.kind === 'unreachable') return problem(OUT_OF_REACH);
    if (rival && !rival.isNewer) return problem(sameCarerAs(rival.row));
    if (rival)
      return { ...noAction(values, null), reason: `Row ${rival.row} is a newer row for the same carer.` };

    const carer = matcher.carerOf(match);
    if (carer && operation === 'create' && !this.#linkOf(row)?.isUnused) {
      const isTheirs = isLikely(weighCarer(detailsIn(values), carer.record));
      return isTheirs ? problem(ALREADY_THERE) : { kind: 'problem', issue: somebodyElses(), owner: carer };
    }
    if (carer && externalIdOf(carer) === '' && !this.#context.mayUpdateById)
      return this.planByHand(row, carer);
    if (carer) return this.#withPlace(this.planUpdate(row, carer));
    if (operation !== 'update') return this.#planCreate(row);
    if (!showsExternalIds)
      return { ...noAction(values, null), kind: 'changed', changes: changesTo({}, values, lists) };
    const isThere = (id: string) => matcher.people.knownAs(id).some((one) => matcher.whereIs(one) !== 'gone');
    const similar = matcher.people.similarIds(String(values.external_id)).find(isThere);
    return problem(similar ? likeId(similar) : NOT_THERE);
  }

  /** Looks across rows for what none of them shows alone. Each row's doubts are given back to `plan` with it. */
  survey(rows: (PlannedRow & { number: number })[]): Map<number, Doubt[]> {
    const { operation, matcher } = this.#context;
    const sheet = rows.flatMap((row) => {
      const carer = matcher.carerOf(row.match);
      if (!carer) return row.match?.kind === 'new' && operation !== 'update' ? { ...row, ...asNew(row) } : [];
      if (operation === 'create') return [];
      // The rows that stay as they are show whether a column has slipped.
      if (this.#isAsItIs(row, carer)) return { ...row, carer, changes: [] };
      const { changes } = this.#propose(row, carer);
      // A row that is wholly another person's gets an identity hold, and is no evidence of a shuffled column.
      const details = detailsIn(row.values);
      const isAstray =
        changes.length > 0 &&
        (isSomebodyElse(detailsOf(carer.record), details) || matcher.betterFit(details, carer.record));
      return isAstray ? [] : { ...row, carer, changes };
    });
    return surveySheet(sheet, this.#context);
  }

  /** A run calls this again just before sending, with the carer's full record, which can raise more holds. */
  planUpdate(row: PlannedRow, carer: PresentCarer): Action {
    const { lists, resendAll } = this.#context;
    if (this.#isAsItIs(row, carer))
      return { ...noAction(row.values, carer), agreed: row.values, planned: {} };
    const raise = new Holds(row.values, this.#context);
    const proposal = this.#propose(row, carer);
    const guarded = applyGuards(proposal, this.#context, (kind, objection) =>
      raise.objection(kind, objection, carer),
    );
    const revival = proposal.leftOn
      ? raise.archived(carer, valuesAfter(guarded.changes), proposal.leftOn)
      : [];
    const holds = [...this.#whoHolds(row, carer, guarded.holds, raise), ...revival, ...guarded.holds];
    const staysArchived = revival.some(({ decision }) => decision === 'skip');
    const changes = guarded.changes.filter(({ field }) => field !== 'status' || !staysArchived);

    const external_id = this.#staffIdFor(row, carer);
    const values = { external_id, ...(resendAll && proposal.agreed), ...valuesAfter(changes) };
    const before = {
      ...carer.believed,
      ...Object.fromEntries(changes.map(({ field, from }) => [field, from])),
    };
    const shown = changesTo(before, { external_id, ...valuesAfter(changes) }, lists);
    const isUnread = carer.record.lookedUpAt === null && externalIdOf(carer) !== '';
    const unseen = isUnread ? shown.filter(({ from }) => from === null).length : 0;
    const needsLookup = unseen > 0 || (isUnread && carer.record.isStale === true);
    const need = resendAll || shown.length > unseen ? 'changed' : needsLookup ? 'uncompared' : 'unchanged';
    const kind = this.#verdict(holds, need);
    const open = proposal.changes.filter((change) => !isLeftAlone(change));
    return {
      kind,
      values,
      carer,
      holds,
      changes: kind === 'unchanged' ? [] : shown,
      notes: isSkipped(holds)
        ? []
        : [...notesOn({ ...row, changes }, carer, this.#context), ...this.#noticeNote(row, carer)],
      agreed: { external_id, ...proposal.agreed },
      planned: Object.fromEntries(open.map(({ field, from = null }) => [field, from])),
      needsLookup: kind !== 'unchanged' && needsLookup,
    };
  }

  /** Whether a row says just what OneTouch has, to the letter. Nearly every row does, and then there is nothing to weigh. */
  #isAsItIs({ values, match, blanks = [] }: PlannedRow, carer: PresentCarer): boolean {
    const { lists, resendAll } = this.#context;
    if (resendAll || carer.record.isStale || match?.kind !== 'carer' || match.by !== 'external_id')
      return false;
    for (const name in values) {
      const field = name as Field;
      if (!hasExactly(believedIn(carer, field), field, values[field] ?? '', lists)) return false;
    }
    return blanks.every((field) => !asValue(knownValue(carer, field)));
  }

  /** Decides each field that the row may write, from the input's last value, its new one and OneTouch's. */
  #propose(row: PlannedRow, carer: PresentCarer): Proposal & { agreed: CarerValues } {
    const { lists, input } = this.#context;
    const { match, newOnly = [], leftOn } = row;
    const link = this.#linkOf(row);
    const returning = link?.hasComeBack ? this.#returningStatus(row, carer) : undefined;
    // A cell that only finds the carer is never written to them.
    const finder = match?.kind === 'carer' && match.by !== 'link' ? [match.by] : [];
    // Payroll often keeps a leaver's old status, which is no request to bring them back.
    const isOldStatus =
      leftOn &&
      isArchivedCarer(carer, lists) &&
      carer.record.fields.status?.agreed?.some(
        (old) =>
          row.values.status !== undefined && hasValue(asShown(old), 'status', row.values.status, lists),
      );
    const unsent: Field[] = ['external_id', ...newOnly, ...finder];
    if (isOldStatus && !row.typed?.includes('status')) unsent.push('status');
    if (this.#noticeNote(row, carer).length > 0) unsent.push('status');
    const given = { ...without(row.values, unsent), ...returning };
    const context = { ...this.#context, input: inputFor(input, row.values, carer.record) };
    // A person who has just made a link has compared the two people's details, but not said where they work.
    const isCompared = ([field, value]: [Field, FieldValue]) => {
      const contest = !(returning && field === 'status') && contestOver(field, value, carer, context);
      return !contest || row.typed?.includes(field) || (isPersonal(field) && !contest.isByRule);
    };
    const compared = link?.isUnused && fieldEntries(given).filter(isCompared);
    const history = compared ? { typed: compared.map(([field]) => field) } : row;
    const decided = decideFields(given, carer, history, context);
    // Payroll may have called them active all along, so that the only news of a rehire is that they are no longer leaving.
    const leaving = standingLeaving(carer.record, input.jobId);
    const isBack = leaving && !leftOn && leaving.on !== row.leavesOn && !hasArchivedStatus(given, lists);
    if (isBack && isArchivedCarer(carer, lists))
      for (const change of decided.changes)
        if (change.field === 'status' && change.verdict === 'kept') change.verdict = 'conflict';
    return { ...row, ...decided, carer, wasNew: row.wasNew && !link, leftOn: returning ? undefined : leftOn };
  }

  /** A carer who is working their notice still has visits to make, so an archived status waits. */
  #noticeNote({ leavesOn, values, typed }: PlannedRow, carer: PresentCarer | null): string[] {
    const { lists } = this.#context;
    const isToArchive =
      leavesOn && hasArchivedStatus(values, lists) && !(carer && isArchivedCarer(carer, lists));
    return isToArchive && !typed?.includes('status')
      ? [`Their last day is ${readableDate(leavesOn)}, so they are not archived until that has passed.`]
      : [];
  }

  /** The holds that ask whether the row is about this carer at all. */
  #whoHolds(row: PlannedRow, carer: PresentCarer, guarded: Hold[], raise: Holds): Hold[] {
    const { match, values } = row;
    const link = this.#linkOf(row);
    // A shuffled column is asked about once, so its values must not make every row look like somebody else.
    const unsent = (wanted: Hold['kind']) =>
      guarded.flatMap(({ kind, fields, decision }) => (kind === wanted && decision !== 'send' ? fields : []));
    const astray = unsent('shuffled');
    const details = detailsIn(
      without(values, [...unsent('malformed'), ...(astray.length === 1 ? astray : [])]),
    );
    const by = match?.kind === 'carer' ? match.by : 'external_id';
    const betterFit = this.#context.matcher.betterFit(details, carer.record);
    const identity = raise.identity(carer, details, by, betterFit);
    return [
      ...(link && (link.isUnused || externalIdOf(carer) === '') ? [raise.linked(carer, link)] : []),
      // Making a link answers whether the row is this carer, so that question is not listed beside it.
      ...identity.filter(({ decision }) => !link || decision !== 'send'),
    ];
  }

  /** For a linked carer who is to get the row's staff ID, where OneTouch gives no way to do that. */
  planByHand(row: PlannedRow, carer: PresentCarer): Plan {
    const link = this.#linkOf(row);
    if (!link) return problem(NOT_THERE);
    const holds = [new Holds(row.values, this.#context).toKeyIn(carer, link)];
    return { ...noAction(row.values, carer), kind: 'held', holds };
  }

  #linkOf({ match, values }: PlannedRow): Link | undefined {
    const isLinked = match?.kind === 'carer' && match.by === 'link';
    return isLinked ? this.#context.matcher.people.link(String(values.external_id)) : undefined;
  }

  /** A carer keeps their own staff ID, unless they have none or a person has asked for them to have the row's. */
  #staffIdFor(row: PlannedRow, carer: PresentCarer): string {
    const { matcher, mayUpdateById } = this.#context;
    const [given, own] = [String(row.values.external_id), externalIdOf(carer)];
    if (!own || meansTheSame('external_id', own, given)) return given;
    const isFree = matcher.people
      .withStaffId(given)
      .every((holder) => holder.key === carer.record.key || matcher.whereIs(holder) === 'gone');
    return this.#linkOf(row)?.givesStaffId && mayUpdateById && isFree ? given : own;
  }

  /** The status for a leaver who has come back: the row's own, unless it has none or that is archived too. */
  #returningStatus({ values: { status } }: PlannedRow, carer: PresentCarer): CarerValues | undefined {
    const { lists } = this.#context;
    if (!isArchivedCarer(carer, lists)) return undefined;
    const wanted =
      status === undefined || isArchived(asShown(status), lists) ? activeStatus(lists)?.id : status;
    return wanted === undefined ? undefined : { status: wanted };
  }

  /** An update that lacks a place sends the carer's own, which only their full record may show. */
  #withPlace(action: Action): Plan {
    const { kind, values, carer } = action;
    const hasPlace = (['location', 'branch'] as const).some(
      (field) => values[field] ?? asValue(carer?.believed[field]),
    );
    if (kind !== 'changed' || hasPlace || this.#context.key !== 'master') return action;
    return carer?.record.lookedUpAt || (carer && externalIdOf(carer) === '')
      ? problem(NO_LOCATION)
      : { ...action, needsLookup: true };
  }

  #planCreate(row: PlannedRow): Plan {
    const { matcher, ownCreations, key, lists } = this.#context;
    const { leftOn, twin } = row;
    const raise = new Holds(row.values, this.#context);
    const guarded = applyGuards({ ...row, ...asNew(row) }, this.#context, (kind, objection) =>
      raise.objection(kind, objection, null),
    );
    const notes = this.#noticeNote(row, null);
    const allowed = guarded.holds.length > 0 ? valuesAfter(guarded.changes) : row.values;
    const values = without(allowed, notes.length > 0 ? ['status'] : []);
    const lookalikes = matcher
      .lookalikes(detailsIn(row.values))
      .filter(({ person }) => !ownCreations?.has(externalIdOf(person) ?? ''));
    const present = lookalikes.filter(({ person }) => matcher.whereIs(person.record) !== 'gone');
    const gone = lookalikes.find((one) => !present.includes(one));
    const holds = [
      ...present.slice(0, MOST_CANDIDATES).map((one) => raise.duplicate(one)),
      ...(gone ? [raise.gone(gone)] : []),
      ...(twin && !present.some(({ person }) => twinKey(externalIdOf(person)) === twin.key)
        ? [raise.twin(twin, matcher.carers)]
        : []),
      ...(leftOn || hasArchivedStatus(row.values, lists) ? [raise.leaver(leftOn)] : []),
      ...guarded.holds,
    ];
    const kind = this.#verdict(holds, 'new');
    const isPlaceless = key === 'master' && values.location === undefined && values.branch === undefined;
    if (kind === 'new' && isPlaceless) return problem(NEW_WITHOUT_LOCATION);
    const sharers = this.#context.mergesByEmail
      ? matcher.people.withValue('primary_email', String(values.primary_email))
      : [];
    if (kind === 'new' && sharers.some((one) => matcher.whereIs(one) !== 'gone'))
      return problem(EMAIL_WOULD_MERGE);
    if (kind === 'new' && REQUIRED_FIELDS.some((field) => field in row.values && !(field in values)))
      return problem(NEW_WITHOUT_NAME);
    return { ...noAction(values, null), kind, holds, notes };
  }

  #verdict(holds: Hold[], otherwise: RowPlan['kind']): RowPlan['kind'] {
    if (isSkipped(holds)) return 'unchanged';
    return !this.#context.sendHeld && holds.some(isWaiting) ? 'held' : otherwise;
  }
}
