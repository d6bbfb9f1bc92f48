import type { ConnectionSettings } from '../../contract/connections.ts';
import type { CarerValues, Field } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import type { Hold, RowPlan } from '../../contract/plan.ts';
import type { Operation } from '../../contract/runs.ts';
import { changesTo, externalIdOf, type ShownCarer } from '../shown-carer.ts';
import { type HoldContext, Holds } from './holds.ts';
import { Lookalikes } from './lookalikes.ts';
import { believed } from './memory.ts';
import {
  ALREADY_THERE,
  NEW_WITHOUT_LOCATION,
  NOT_THERE,
  ONLY_DOTS,
  otherZeros,
  SHARED_ID,
} from './problems.ts';
import type { Roster } from './roster.ts';

/** A row that has passed its checks. */
export interface PlannedRow {
  values: CarerValues;
  /** Fields that only a new carer gets. */
  newOnly?: Field[];
  /** The sheet's leaving date, if it is past. */
  leftOn?: string;
}

export interface PlanContext extends HoldContext {
  operation: Operation;
  key: ConnectionSettings['key'];
  /** Null when the carer list cannot be read. */
  roster: Roster | null;
  /** Staff IDs of the carers that this run has added, whom its other rows are not held against. */
  ownCreations?: Set<string>;
  resendAll: boolean;
  sendHeld: boolean;
}

export interface Action extends RowPlan {
  /** What to send. */
  values: CarerValues;
  /** The carer to update, where the list says who that is. */
  carer: ShownCarer | null;
}

export type Plan = Action | { kind: 'problem'; issue: RowIssue };

function without(values: CarerValues, fields: Field[]): CarerValues {
  if (fields.length === 0) return values;
  return Object.fromEntries(Object.entries(values).filter(([field]) => !fields.includes(field as Field)));
}

/** Decides what each row needs. The preview and the run both use it, so they cannot disagree on the rules. */
export class Planner {
  readonly #context: PlanContext;
  #lookalikes: Lookalikes | undefined;

  constructor(context: PlanContext) {
    this.#context = context;
  }

  plan(row: PlannedRow): Plan {
    const { operation, roster } = this.#context;
    const externalId = String(row.values.external_id);
    const [carer, another] = roster?.withExternalId(externalId) ?? [];
    const problem = (issue: RowIssue): Plan => ({ kind: 'problem', issue });

    if (/^\.+$/.test(externalId)) return problem(ONLY_DOTS);
    if (carer && operation === 'create') return problem(ALREADY_THERE);
    if (carer) return another ? problem(SHARED_ID) : this.planUpdate(row, carer);
    if (operation !== 'update') return this.#planCreate(row);
    if (!roster?.showsExternalIds) {
      return {
        kind: 'changed',
        values: row.values,
        carer: null,
        changes: changesTo({}, row.values, this.#context.lists),
        holds: [],
      };
    }
    const near = this.#index().withOtherZeros(externalId);
    return problem(near ? otherZeros(externalIdOf(near) ?? '') : NOT_THERE);
  }

  /** It is asked again just before sending, with the carer's full record, which can raise more holds. */
  planUpdate(row: PlannedRow, carer: ShownCarer): Action {
    const { operation, memory, lists, resendAll } = this.#context;
    const wanted = without(row.values, (operation === 'upsert' && row.newOnly) || []);
    const before = believed(carer, memory);
    const raise = new Holds(wanted, this.#context);
    const holds = [...raise.identity(carer, changesTo(before, wanted, lists)), ...raise.stale(carer)];

    const kept = holds.flatMap(({ kind, decision, fields }) =>
      kind === 'stale' && decision === 'skip' ? fields : [],
    );
    const values = without(wanted, kept);
    const changes = changesTo(before, values, lists);
    const kind = this.#verdict(holds, changes.length > 0 || resendAll ? 'changed' : 'unchanged');
    return { kind, values, carer, changes: kind === 'unchanged' ? [] : changes, holds };
  }

  lookalikeOf(values: CarerValues): ShownCarer | undefined {
    return this.#index().of(values)?.carer;
  }

  #planCreate({ values, leftOn }: PlannedRow): Plan {
    if (this.#context.key === 'master' && values.location === undefined && values.branch === undefined) {
      return { kind: 'problem', issue: NEW_WITHOUT_LOCATION };
    }
    const raise = new Holds(values, this.#context);
    const lookalike = this.#index().of(values);
    const holds = [
      ...(lookalike ? [raise.duplicate(lookalike)] : []),
      ...(leftOn ? [raise.leaver(leftOn)] : []),
    ];
    return { kind: this.#verdict(holds, 'new'), values, carer: null, changes: [], holds };
  }

  #verdict(holds: Hold[], otherwise: RowPlan['kind']): RowPlan['kind'] {
    if (holds.some(({ kind, decision }) => decision === 'skip' && kind !== 'stale')) return 'unchanged';
    return !this.#context.sendHeld && holds.some(({ decision }) => decision === null) ? 'held' : otherwise;
  }

  #index(): Lookalikes {
    const { roster, memory, ownCreations } = this.#context;
    this.#lookalikes ??= new Lookalikes(
      (roster?.carers ?? []).filter((carer) => !ownCreations?.has(externalIdOf(carer) ?? '')),
      memory,
    );
    return this.#lookalikes;
  }
}
