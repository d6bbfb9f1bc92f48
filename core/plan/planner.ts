import type { ConnectionSettings } from '../contract/connections.ts';
import type { CarerValues, Field } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { type Hold, keepsField, type RowPlan } from '../contract/plan.ts';
import type { Operation } from '../contract/runs.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { isFormRead } from '../register/people/meaning.ts';
import { isSameText } from '../register/people/sealed.ts';
import { asValue, changesTo, externalIdOf, hasValue } from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import type { CarerList } from './carer-list.ts';
import { type HoldContext, Holds } from './holds.ts';
import { linksAmong } from './links.ts';
import { type Lookalike, Lookalikes } from './lookalikes.ts';
import {
  ALREADY_THERE,
  likeId,
  NEW_WITHOUT_LOCATION,
  NO_LOCATION,
  NOT_THERE,
  ONLY_DOTS,
  OUT_OF_REACH,
  SHARED_ID,
  SOMEBODY_ELSES,
} from './problems.ts';

/** A row that has passed its checks. */
export interface PlannedRow {
  values: CarerValues;
  /** Fields that only a new carer gets. */
  newOnly?: Field[];
  /** The sheet's leaving date, if it is past or cannot be read. */
  leftOn?: string;
  twin?: Twin;
}

export interface PlanContext extends HoldContext {
  operation: Operation;
  key: ConnectionSettings['key'];
  /** Null when nothing could say who is there. */
  carerList: CarerList | null;
  /** Staff IDs of the carers that this run has added, whom its other rows are not held against. */
  ownCreations?: Set<string>;
  resendAll: boolean;
  sendHeld: boolean;
}

export interface Action extends RowPlan {
  /** What to send. */
  values: CarerValues;
  /** The carer to update, where the list says who that is. */
  carer: PresentCarer | null;
  /** The carer's full record, which has never been read, may show fields that are not yet known. */
  needsLookup?: boolean;
  /** Fields that OneTouch holds in another form, which is to stay. */
  tidied?: Field[];
}

export type Plan =
  Action | { kind: 'problem'; issue: RowIssue /** Whose staff ID it has. */; owner?: PresentCarer };

export function without(values: CarerValues, fields: Field[]): CarerValues {
  if (fields.length === 0) return values;
  return Object.fromEntries(Object.entries(values).filter(([field]) => !fields.includes(field as Field)));
}

/** Whether a person has chosen that the whole row is not to be sent. */
export function isSkipped(holds: Hold[]): boolean {
  return holds.some((hold) => hold.decision === 'skip' && !keepsField(hold));
}

/** Decides what each row needs, from the register alone. The preview and the run both use it, so they agree. */
export class Planner {
  readonly #context: PlanContext;
  #lookalikes: Lookalikes | undefined;
  #lost: Lookalikes | undefined;
  #links: Map<string, PresentCarer> | undefined;

  constructor(context: PlanContext) {
    this.#context = context;
  }

  plan(row: PlannedRow): Plan {
    const { operation, carerList } = this.#context;
    const externalId = String(row.values.external_id);
    const [carer, another] = carerList?.withExternalId(externalId) ?? [];
    const problem = (issue: RowIssue): Plan => ({ kind: 'problem', issue });

    if (/^\.+$/.test(externalId)) return problem(ONLY_DOTS);
    if (carer && operation === 'create') return this.#alreadyThere(row, carer);
    if (carer) return another ? problem(SHARED_ID) : this.#withPlace(this.planUpdate(row, carer));
    const linked = this.linkedTo(externalId);
    if (linked ? !carerList?.withId(linked.id) : carerList?.has(externalId)) return problem(OUT_OF_REACH);
    if (linked)
      return carerList?.mayUpdateById
        ? this.#withPlace(this.planUpdate(row, linked))
        : this.planByHand(row, linked);
    if (operation !== 'update') return this.#planCreate(row);
    if (!carerList?.showsExternalIds) {
      return {
        kind: 'changed',
        values: row.values,
        carer: null,
        changes: changesTo({}, row.values, this.#context.lists),
        holds: [],
      };
    }
    const near = this.#index().withLikeId(externalId);
    return problem(near ? likeId(externalIdOf(near) ?? '') : NOT_THERE);
  }

  /**
   * It is asked again just before sending, with the carer's full record, which can raise more holds. `triedAt` is the
   * place of any earlier try in the order of events.
   */
  planUpdate(
    { values: given, newOnly = [], leftOn }: PlannedRow,
    carer: PresentCarer,
    triedAt?: number,
  ): Action {
    const { lists, resendAll } = this.#context;
    const wanted = without(given, newOnly);
    const raise = new Holds(wanted, this.#context);
    const revival = leftOn ? raise.archived(carer, leftOn) : [];
    const isLink = externalIdOf(carer) === '';
    const holds = [
      ...(isLink ? [raise.linked(carer)] : []),
      ...raise.identity(carer, changesTo(carer.believed, wanted, lists)),
      ...revival,
      ...raise
        .stale(carer, triedAt)
        .filter(({ fields }) => revival.length === 0 || !fields.includes('status')),
    ];

    const kept = holds.flatMap((hold) => (keepsField(hold) && hold.decision === 'skip' ? hold.fields : []));
    const values = without(wanted, kept);
    const differences = changesTo(carer.believed, values, lists);
    const tidied = differences.flatMap(({ field, to }) =>
      this.#isOnlyTidied(carer, field, to) ? field : [],
    );
    const changes = differences.filter(({ field }) => !tidied.includes(field));
    const unseen =
      carer.record.lookedUpAt === null && !isLink ? changes.filter(({ from }) => from === null).length : 0;
    const need = resendAll || changes.length > unseen ? 'changed' : unseen > 0 ? 'uncompared' : 'unchanged';
    const kind = this.#verdict(holds, need);
    if (kind === 'unchanged') return { kind, values, carer, changes: [], holds };
    return { kind, values, carer, changes, holds, tidied, needsLookup: unseen > 0 };
  }

  /** For a linked carer whom OneTouch gives no way to reach. */
  planByHand({ values }: PlannedRow, carer: PresentCarer): Action {
    return {
      kind: 'held',
      values,
      carer,
      changes: [],
      holds: [new Holds(values, this.#context).toKeyIn(carer)],
    };
  }

  /** For as long as that carer has no staff ID. */
  linkedTo(externalId: string): PresentCarer | undefined {
    const carer = this.#everLinkedTo(externalId);
    return carer && externalIdOf(carer) === '' ? carer : undefined;
  }

  #everLinkedTo(externalId: string): PresentCarer | undefined {
    this.#links ??= linksAmong(this.#context.carerList?.everyone ?? [], this.#context.decisions);
    return this.#links.get(externalId);
  }

  lookalikeOf(values: CarerValues): PresentCarer | undefined {
    return this.#index().of(values)?.carer;
  }

  #alreadyThere({ values }: PlannedRow, carer: PresentCarer): Plan {
    const changes = changesTo(carer.believed, values, this.#context.lists);
    return new Holds(values, this.#context).identity(carer, changes).length > 0
      ? { kind: 'problem', issue: SOMEBODY_ELSES, owner: carer }
      : { kind: 'problem', issue: ALREADY_THERE };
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
      ? { kind: 'problem', issue: NO_LOCATION }
      : { ...action, needsLookup: true };
  }

  #planCreate({ values, leftOn, twin }: PlannedRow): Plan {
    if (this.#context.key === 'master' && values.location === undefined && values.branch === undefined) {
      return { kind: 'problem', issue: NEW_WITHOUT_LOCATION };
    }
    const raise = new Holds(values, this.#context);
    const lookalike = this.#index().of(values) ?? this.#lostLookalike(values);
    const linked = this.#everLinkedTo(String(values.external_id));
    const holds = [
      ...(linked
        ? [raise.renumbered(linked)]
        : lookalike
          ? [raise.duplicate(lookalike)]
          : twin
            ? [raise.twin(twin)]
            : []),
      ...(leftOn ? [raise.leaver(leftOn)] : []),
    ];
    return { kind: this.#verdict(holds, 'new'), values, carer: null, changes: [], holds };
  }

  /** OneTouch refuses a staff ID that it still has, so only another one could make a duplicate. */
  #lostLookalike(values: CarerValues): Lookalike | undefined {
    this.#lost ??= new Lookalikes(
      (this.#context.carerList?.lost ?? []).filter((carer) => externalIdOf(carer)),
    );
    const like = this.#lost.of(values);
    return like && externalIdOf(like.carer) !== String(values.external_id) ? like : undefined;
  }

  #verdict(holds: Hold[], otherwise: RowPlan['kind']): RowPlan['kind'] {
    if (isSkipped(holds)) return 'unchanged';
    return !this.#context.sendHeld && holds.some(({ decision }) => decision === null) ? 'held' : otherwise;
  }

  #index(): Lookalikes {
    const { carerList, ownCreations } = this.#context;
    this.#lookalikes ??= new Lookalikes(
      (carerList?.everyone ?? []).filter((carer) => !ownCreations?.has(externalIdOf(carer) ?? '')),
    );
    return this.#lookalikes;
  }
}
