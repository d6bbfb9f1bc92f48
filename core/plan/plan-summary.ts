import type { Field } from '../contract/fields.ts';
import type { PlanSummary, RowPlan } from '../contract/plan.ts';
import { type Action, isSkipped } from './planner.ts';

/** A column that changes for this many carers, and this share of them, may be mapped wrongly or badly exported. */
const SWEEPING = { carers: 5, share: 0.25 };

/** The writer leaves a declined row as it leaves an unchanged one, but a person must not be told that it is the same. */
export function kindOf(action: Action): RowPlan['kind'];
export function kindOf(action: Action | null): RowPlan['kind'] | undefined;
export function kindOf(action: Action | null): RowPlan['kind'] | undefined {
  if (action?.holds.some(({ isToKeyIn }) => isToKeyIn)) return 'toKeyIn';
  return action && isSkipped(action.holds) ? 'declined' : action?.kind;
}

export function summarisePlans(actions: Action[], archives: number): PlanSummary {
  const counts: Record<RowPlan['kind'], number> = {
    new: 0,
    changed: 0,
    unchanged: 0,
    uncompared: 0,
    held: 0,
    declined: 0,
    toKeyIn: 0,
  };
  const byField = new Map<Field, { carers: number; known: number }>();
  let lastingChanges = 0;
  let existing = 0;
  let toCompare = 0;

  for (const action of actions) {
    const { kind, changes, carer, needsLookup } = action;
    counts[kindOf(action)]++;
    if (carer) existing++;
    if (needsLookup) toCompare++;
    if (kind === 'uncompared') continue;
    for (const { field, from } of changes) {
      const tally = byField.get(field) ?? { carers: 0, known: 0 };
      byField.set(field, tally);
      tally.carers++;
      if (from !== null) tally.known++;
      if (kind === 'changed' && !from) lastingChanges++;
    }
  }
  const fields = [...byField].map(([field, { carers, known }]) => ({
    field,
    carers,
    isSweeping: known >= Math.max(SWEEPING.carers, existing * SWEEPING.share),
  }));
  return { counts, fields: fields.sort((a, b) => b.carers - a.carers), toCompare, lastingChanges, archives };
}
