import type { ConnectionSettings } from '../contract/connections.ts';
import { type ByField, type CarerValues, type Field, REQUIRED_FIELDS } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { type Hold, isWaiting, keepsField, type RowPlan } from '../contract/plan.ts';
import type { Operation } from '../contract/runs.ts';
import { detailsIn, detailsOf, isArchivedByUndo, type PresentCarer } from '../register/people/carer.ts';
import type { Match } from '../register/people/matcher.ts';
import { isLikely, isSomebodyElse } from '../register/people/matching/evidence.ts';
import { meansTheSame } from '../register/people/meaning.ts';
import { weighCarer } from '../register/people/people.ts';
import {
  asValue,
  changesTo,
  externalIdOf,
  hasArchivedStatus,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import { type FieldChange, isLeftAlone, without } from './changes.ts';
import { twinKey } from './decisions.ts';
import { otherHalf } from './guards/bank.ts';
import type { Doubt, GuardContext, Proposal } from './guards/guard.ts';
import { applyGuards, surveySheet } from './guards/index.ts';
import { type HoldContext, Holds } from './holds.ts';
import { notesOn, noticeNote } from './notes.ts';
import * as problems from './problems.ts';
import { isAlreadyInOneTouch, linkOf, proposeCreate, proposeUpdate } from './proposal.ts';
import { seemsToBeBack } from './returning.ts';
import { type Rival, rivalsAmong } from './rival-rows.ts';

/** More look-alikes than this would not fit side by side. Any other carer can be searched for. */
const MOST_CANDIDATES = 5;

/** A row that has passed its checks. */
export interface PlannedRow extends Omit<Proposal, 'carer' | 'changes'> {
  match: Match | null;
  /** Fields that only a new carer gets. */
  newOnly?: Field[];
  /** A later file of the same list does not have the row's person. */
  isDropped?: boolean;
  /** The sheet has a column of leaving dates, so a row with none says that its carer stays. */
  hasLeavingColumn?: true;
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

/** Whether a person has chosen that the whole row is not to be sent. */
export function isSkipped(holds: Hold[]): boolean {
  return holds.some((hold) => hold.decision === 'skip' && !keepsField(hold));
}

function valuesAfter(changes: FieldChange[]): CarerValues {
  return Object.fromEntries(changes.map(({ field, to }) => [field, to]));
}

function problem(issue: RowIssue, owner?: PresentCarer): Plan {
  return { kind: 'problem', issue, owner };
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
    if (/^\.+$/.test(String(values.external_id))) return problem(problems.ONLY_DOTS);
    if (match?.kind === 'none') return problem(problems.noMatch(match.why));
    if (match?.kind === 'unreachable') return problem(problems.OUT_OF_REACH);
    if (rival && !rival.isNewer) return problem(problems.sameCarerAs(rival.row));
    if (rival)
      return { ...noAction(values, null), reason: `Row ${rival.row} is a newer row for the same carer.` };

    const carer = matcher.carerOf(match);
    if (carer && operation === 'create' && !linkOf(row, this.#context)?.isUnused) {
      const isTheirs = isLikely(weighCarer(detailsIn(values), carer.record));
      if (!isTheirs) return problem(problems.somebodyElses(), carer);
      const isUndone = isArchivedByUndo(carer, lists) && seemsToBeBack(row, carer, this.#context);
      return problem(isUndone ? problems.UNDONE : problems.ALREADY_THERE);
    }
    if (carer && externalIdOf(carer) === '' && !this.#context.mayUpdateById)
      return this.planByHand(row, carer);
    if (carer) return this.#withPlace(this.planUpdate(row, carer));
    if (operation !== 'update') return this.#planCreate(row);
    if (!showsExternalIds)
      return { ...noAction(values, null), kind: 'changed', changes: changesTo({}, values, lists) };
    const isThere = (id: string) => matcher.people.knownAs(id).some((one) => matcher.isStillThere(one));
    const similar = matcher.people.similarIds(String(values.external_id)).find(isThere);
    return problem(similar ? problems.likeId(similar) : problems.NOT_THERE);
  }

  /** A row that may be about somebody else is held for that, so it keeps no other row from its carer. */
  rivals(rows: (PlannedRow & { number: number })[]): Map<number, Rival> {
    const { matcher, lists, sendHeld } = this.#context;
    const isTheirs = ({ match, values }: PlannedRow) => {
      const carer = matcher.carerOf(match);
      const holds =
        carer && new Holds(values, this.#context).identity(carer, detailsIn(values), 'link', undefined);
      return sendHeld || holds?.every(({ decision }) => decision === 'send');
    };
    return rivalsAmong(rows.filter(isTheirs), lists);
  }

  /** Looks across rows for what none of them shows alone. Each row's doubts are given back to `plan` with it. */
  survey(rows: (PlannedRow & { number: number })[]): Map<number, Doubt[]> {
    const { operation, matcher } = this.#context;
    const sheet = rows.flatMap((row) => {
      const carer = matcher.carerOf(row.match);
      if (!carer) return row.match?.kind === 'new' && operation !== 'update' ? proposeCreate(row) : [];
      if (operation === 'create') return [];
      // The rows that stay as they are show whether a column has slipped.
      if (isAlreadyInOneTouch(row, carer, this.#context)) return { ...row, carer, changes: [] };
      const { changes } = proposeUpdate(row, carer, this.#context);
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
    if (isAlreadyInOneTouch(row, carer, this.#context))
      return { ...noAction(row.values, carer), agreed: row.values, planned: {} };
    const raise = new Holds(row.values, this.#context);
    const proposal = proposeUpdate(row, carer, this.#context);
    const guarded = applyGuards(proposal, this.#context, raise);
    const revival = proposal.leftOn
      ? raise.archived(carer, valuesAfter(guarded.changes), proposal.leftOn)
      : [];
    const holds = [...this.#whoHolds(row, carer, guarded.holds, raise), ...revival, ...guarded.holds];
    const staysArchived = revival.some(({ decision }) => decision === 'skip');
    const changes = guarded.changes.filter(({ field }) => field !== 'status' || !staysArchived);

    const external_id = this.#staffIdFor(row, carer);
    const resent = resendAll ? proposal.agreed : otherHalf(changes, proposal.agreed);
    const values = { external_id, ...resent, ...valuesAfter(changes) };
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
      notes: isSkipped(holds) ? [] : notesOn(row, changes, carer, this.#context),
      agreed: { external_id, ...proposal.agreed },
      planned: Object.fromEntries(open.map(({ field, from = null }) => [field, from])),
      needsLookup: kind !== 'unchanged' && needsLookup,
    };
  }

  /** The holds that ask whether the row is about this carer at all. */
  #whoHolds(row: PlannedRow, carer: PresentCarer, guarded: Hold[], raise: Holds): Hold[] {
    const { match, values } = row;
    const link = linkOf(row, this.#context);
    // A shuffled column is asked about once, so its values must not make every row look like somebody else.
    const unsent = (wanted: Hold['kind']) =>
      guarded.flatMap(({ kind, fields, decision }) => (kind === wanted && decision !== 'send' ? fields : []));
    const astray = unsent('shuffled');
    const details = detailsIn(
      without(values, [
        ...unsent('malformed'),
        ...unsent('halfAccount'),
        ...(astray.length === 1 ? astray : []),
      ]),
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
    const link = linkOf(row, this.#context);
    if (!link) return problem(problems.NOT_THERE);
    const holds = [new Holds(row.values, this.#context).toKeyIn(carer, link)];
    return { ...noAction(row.values, carer), kind: 'held', holds };
  }

  /** A carer keeps their own staff ID, unless they have none or a person has asked for them to have the row's. */
  #staffIdFor(row: PlannedRow, carer: PresentCarer): string {
    const { matcher, mayUpdateById } = this.#context;
    const [given, own] = [String(row.values.external_id), externalIdOf(carer)];
    if (!own || meansTheSame('external_id', own, given)) return given;
    const isFree = matcher.people
      .withStaffId(given)
      .every((holder) => holder.key === carer.record.key || !matcher.isStillThere(holder));
    return linkOf(row, this.#context)?.givesStaffId && mayUpdateById && isFree ? given : own;
  }

  /** An update that lacks a place sends the carer's own, which only their full record may show. */
  #withPlace(action: Action): Plan {
    const { kind, values, carer } = action;
    const hasPlace = (['location', 'branch'] as const).some(
      (field) => values[field] ?? asValue(carer?.believed[field]),
    );
    if (kind !== 'changed' || hasPlace || this.#context.key !== 'master') return action;
    return carer?.record.lookedUpAt || (carer && externalIdOf(carer) === '')
      ? problem(problems.NO_LOCATION)
      : { ...action, needsLookup: true };
  }

  #planCreate(row: PlannedRow): Plan {
    const { matcher, ownCreations, lists } = this.#context;
    const { leftOn, twin } = row;
    const raise = new Holds(row.values, this.#context);
    const guarded = applyGuards(proposeCreate(row), this.#context, raise);
    const notice = noticeNote(row, null, lists);
    const allowed = guarded.holds.length > 0 ? valuesAfter(guarded.changes) : row.values;
    const values = without(allowed, notice ? ['status'] : []);
    const lookalikes = matcher
      .lookalikes(detailsIn(row.values))
      .filter(({ person }) => !ownCreations?.has(externalIdOf(person) ?? ''));
    const present = lookalikes.filter(({ person }) => matcher.isStillThere(person.record));
    const gone = lookalikes.find((one) => !present.includes(one));
    const holds = [
      ...present.slice(0, MOST_CANDIDATES).map((one) => raise.duplicate(one)),
      ...(gone ? [raise.gone(gone)] : []),
      ...(twin && !present.some(({ person }) => twinKey(externalIdOf(person)) === twin.key)
        ? [raise.twin(twin, matcher.carers)]
        : []),
      ...(leftOn || hasArchivedStatus(row.values, lists) ? [raise.leaver(leftOn)] : []),
      ...(row.isDropped ? [raise.dropped()] : []),
      ...guarded.holds,
    ];
    const kind = this.#verdict(holds, 'new');
    const issue = kind === 'new' && this.#whyNotCreated(values, row);
    return issue ? problem(issue) : { ...noAction(values, null), kind, holds, notes: notice ? [notice] : [] };
  }

  /** `values` are what is left of the row once the guards' questions have been answered. */
  #whyNotCreated(values: CarerValues, row: PlannedRow): RowIssue | undefined {
    const { matcher, key, mergesByEmail } = this.#context;
    if (key === 'master' && values.location === undefined && values.branch === undefined)
      return problems.NEW_WITHOUT_LOCATION;
    const sharers = mergesByEmail
      ? matcher.people.withValue('primary_email', String(values.primary_email))
      : [];
    if (sharers.some((one) => matcher.isStillThere(one))) return problems.EMAIL_WOULD_MERGE;
    const lacksName = REQUIRED_FIELDS.some((field) => field in row.values && !(field in values));
    return lacksName ? problems.NEW_WITHOUT_NAME : undefined;
  }

  #verdict(holds: Hold[], otherwise: RowPlan['kind']): RowPlan['kind'] {
    if (isSkipped(holds)) return 'unchanged';
    return !this.#context.sendHeld && holds.some(isWaiting) ? 'held' : otherwise;
  }
}
