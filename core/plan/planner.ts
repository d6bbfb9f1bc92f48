import type { ConnectionSettings } from '../contract/connections.ts';
import { activeStatus, type CarerValues, type Field } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { type Hold, keepsField, type RowPlan } from '../contract/plan.ts';
import type { Operation } from '../contract/runs.ts';
import { detailsIn, type PresentCarer } from '../register/people/carer.ts';
import type { Match, Matcher } from '../register/people/matcher.ts';
import { isLikely } from '../register/people/matching/evidence.ts';
import { isFormRead, meansTheSame } from '../register/people/meaning.ts';
import { type Link, weighCarer } from '../register/people/people.ts';
import { isSameText } from '../register/people/sealed.ts';
import {
  asShown,
  asValue,
  changesTo,
  externalIdOf,
  hasValue,
  isArchived,
} from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import { twinKey } from './decisions.ts';
import { type HoldContext, Holds } from './holds.ts';
import {
  ALREADY_THERE,
  likeId,
  NEW_WITHOUT_LOCATION,
  NO_LOCATION,
  NOT_THERE,
  noMatch,
  ONLY_DOTS,
  OUT_OF_REACH,
  sameCarerAs,
  somebodyElses,
} from './problems.ts';
import { type Rival, saysTheyLeft } from './rival-rows.ts';

/** More look-alikes than this would not fit side by side. Any other carer can be searched for. */
const MOST_CANDIDATES = 5;

/** A row that has passed its checks. */
export interface PlannedRow {
  values: CarerValues;
  match: Match | null;
  /** Fields that only a new carer gets. */
  newOnly?: Field[];
  /** The sheet's leaving date, if it is past or cannot be read. */
  leftOn?: string;
  twin?: Twin;
}

export interface PlanContext extends HoldContext {
  operation: Operation;
  key: ConnectionSettings['key'];
  matcher: Matcher;
  /** False when the list could not say who is there, so that only a lookup can show a staff ID to be nobody's. */
  showsExternalIds: boolean;
  /** Staff IDs of the carers that this run has added, whom its other rows are not held against. */
  ownCreations?: Set<string>;
  resendAll: boolean;
  sendHeld: boolean;
}

export interface Action extends RowPlan {
  /** What to send. */
  values: CarerValues;
  /** The carer to update, where the register says who that is. */
  carer: PresentCarer | null;
  /** The carer's full record, which has never been read, may show fields that are not yet known. */
  needsLookup?: boolean;
  /** Why nothing is sent, where that is not simply that nothing has changed. */
  note?: string;
  /** Fields that OneTouch holds in another form, which is to stay. */
  tidied?: Field[];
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
    if (rival) {
      const note = `Row ${rival.row} is a newer row for the same carer.`;
      return { kind: 'unchanged', values, carer: null, changes: [], holds: [], note };
    }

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
      return { kind: 'changed', values, carer: null, changes: changesTo({}, values, lists), holds: [] };
    const isThere = (id: string) => matcher.people.knownAs(id).some((one) => matcher.whereIs(one) !== 'gone');
    const similar = matcher.people.similarIds(String(values.external_id)).find(isThere);
    return problem(similar ? likeId(similar) : NOT_THERE);
  }

  /**
   * It is asked again just before sending, with the carer's full record, which can raise more holds. `triedAt` is the
   * place of any earlier try in the order of events.
   */
  planUpdate(row: PlannedRow, carer: PresentCarer, triedAt?: number): Action {
    const { lists, resendAll, matcher } = this.#context;
    const { match, newOnly = [], leftOn } = row;
    const by = match?.kind === 'carer' ? match.by : 'external_id';
    const link = this.#linkOf(row);
    const raise = new Holds(row.values, this.#context);
    // A cell that only finds the carer is never written to them.
    const given = without(row.values, ['external_id', ...newOnly, ...(by === 'link' ? [] : [by])]);
    const returning = link?.hasComeBack ? this.#returningStatus(row, carer) : undefined;
    const revival = leftOn && !returning ? raise.archived(carer, given, leftOn) : [];
    const identity = raise.identity(carer, by, matcher.betterFit(detailsIn(row.values), carer.record));
    const isUnnumbered = externalIdOf(carer) === '';
    const external_id = this.#staffIdFor(row, carer);
    const via = external_id === link?.staffId ? undefined : link?.staffId;
    // A person who has just made a link has seen both sets of values.
    const route = link?.isUnused ? null : { via, saysTheyLeft: saysTheyLeft(row, lists) };
    const holds = [
      ...(link && (link.isUnused || isUnnumbered) ? [raise.linked(carer, link)] : []),
      // Making a link answers whether the row is this carer, so that question is not listed beside it.
      ...identity.filter(({ decision }) => !link || decision !== 'send'),
      ...revival,
      ...raise.stale(
        carer,
        without(given, returning || revival.length > 0 ? ['status'] : []),
        route,
        triedAt,
      ),
    ];

    const kept = holds.flatMap((hold) => (keepsField(hold) && hold.decision === 'skip' ? hold.fields : []));
    const values = { external_id, ...without(given, kept), ...returning };
    const differences = changesTo(carer.believed, values, lists);
    const tidied = differences.flatMap(({ field, to }) =>
      this.#isOnlyTidied(carer, field, to) ? field : [],
    );
    const changes = differences.filter(({ field }) => !tidied.includes(field));
    const isUnread = carer.record.lookedUpAt === null && !isUnnumbered;
    const unseen = isUnread ? changes.filter(({ from }) => from === null).length : 0;
    const need = resendAll || changes.length > unseen ? 'changed' : unseen > 0 ? 'uncompared' : 'unchanged';
    const kind = this.#verdict(holds, need);
    if (kind === 'unchanged') return { kind, values, carer, changes: [], holds };
    return { kind, values, carer, changes, holds, tidied, needsLookup: unseen > 0 };
  }

  /** For a linked carer who is to get the row's staff ID, where OneTouch gives no way to do that. */
  planByHand(row: PlannedRow, carer: PresentCarer): Plan {
    const link = this.#linkOf(row);
    if (!link) return problem(NOT_THERE);
    const holds = [new Holds(row.values, this.#context).toKeyIn(carer, link)];
    return { kind: 'held', values: row.values, carer, changes: [], holds };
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
    const isFree = matcher.people.withStaffId(given).every((holder) => matcher.whereIs(holder) === 'gone');
    return this.#linkOf(row)?.givesStaffId && mayUpdateById && isFree ? given : own;
  }

  /** The status for a leaver who has come back: the row's own, unless it has none or that is archived too. */
  #returningStatus({ values: { status } }: PlannedRow, carer: PresentCarer): CarerValues | undefined {
    const { lists } = this.#context;
    if (!isArchived(carer.believed.status, lists)) return undefined;
    const wanted =
      status === undefined || isArchived(asShown(status), lists) ? activeStatus(lists)?.id : status;
    return wanted === undefined ? undefined : { status: wanted };
  }

  /** A change only in form is sent once: when the input makes it or, at first, where people read the form. */
  #isOnlyTidied({ believed, record }: PresentCarer, field: Field, text: string): boolean {
    if (!hasValue(believed[field], field, text, this.#context.lists)) return false;
    const given = record.fields[field]?.agreed?.at(-1);
    return given === undefined ? !isFormRead(field) : isSameText(given, text);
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

  #planCreate({ values, leftOn, twin }: PlannedRow): Plan {
    const { matcher, ownCreations, key } = this.#context;
    const raise = new Holds(values, this.#context);
    const lookalikes = matcher
      .lookalikes(detailsIn(values))
      .filter(({ person }) => !ownCreations?.has(externalIdOf(person) ?? ''));
    const present = lookalikes.filter(({ person }) => matcher.whereIs(person.record) !== 'gone');
    const gone = lookalikes.find((one) => !present.includes(one));
    const holds = [
      ...present.slice(0, MOST_CANDIDATES).map((one) => raise.duplicate(one)),
      ...(gone ? [raise.gone(gone)] : []),
      ...(twin && !present.some(({ person }) => twinKey(externalIdOf(person)) === twin.key)
        ? [raise.twin(twin)]
        : []),
      ...(leftOn ? [raise.leaver(leftOn)] : []),
    ];
    const kind = this.#verdict(holds, 'new');
    const isPlaceless = key === 'master' && values.location === undefined && values.branch === undefined;
    if (kind === 'new' && isPlaceless) return problem(NEW_WITHOUT_LOCATION);
    return { kind, values, carer: null, changes: [], holds };
  }

  #verdict(holds: Hold[], otherwise: RowPlan['kind']): RowPlan['kind'] {
    if (isSkipped(holds)) return 'unchanged';
    return !this.#context.sendHeld && holds.some(({ decision }) => decision === null) ? 'held' : otherwise;
  }
}
