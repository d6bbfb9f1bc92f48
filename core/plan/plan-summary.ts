import type { AccountLists, Field } from '../contract/fields.ts';
import {
  HOLD_KINDS,
  type Hold,
  isForSheet,
  isOnlyListed,
  isWaiting,
  PLAN_KINDS,
  type RowPlan,
  SECTIONS,
  type Section,
  type SheetQuestion,
} from '../contract/plan.ts';
import { isArchivedCarer } from '../register/people/carer.ts';
import { hasArchivedStatus } from '../register/people/shown-carer.ts';
import { groupBy, tally } from '../system/collections.ts';
import { type Action, isSkipped } from './planner.ts';

const BY_RISK = Object.keys(HOLD_KINDS);

/** The kind to show. A run treats a declined row as unchanged, but a person must see the difference. */
export function kindOf({ kind, holds }: Action): RowPlan['kind'] {
  if (holds.some(({ isToKeyIn }) => isToKeyIn)) return 'toKeyIn';
  const isDeclined = holds.some((hold) => hold.decision === 'skip' && !isOnlyListed(hold));
  return kind === 'unchanged' && isDeclined ? 'declined' : kind;
}

/** Whether the row would archive its carer. */
export function archives({ kind, values, carer }: Action, lists: AccountLists): boolean {
  const isToBe = kind !== 'unchanged' && hasArchivedStatus(values, lists);
  return isToBe && carer !== null && !isArchivedCarer(carer, lists);
}

export function sectionOf(action: Action, lists: AccountLists): Section | undefined {
  const { kind, holds, notes } = action;
  if (kind === 'held')
    return holds.some((hold) => hold.isToKeyIn || (isWaiting(hold) && !isForSheet(hold)))
      ? 'toDecide'
      : undefined;
  if (kind === 'new' || kind === 'changed') return archives(action, lists) ? 'leaving' : kind;
  if (notes.length > 0 || (holds.some(isOnlyListed) && !isSkipped(holds))) return 'toKnow';
  return holds.some((hold) => !isForSheet(hold)) ? 'answered' : undefined;
}

/** The lower, the riskier. A bank change that comes with other changes, such as to the email, is riskier than one alone. */
export function riskOrder(holds: Hold[]): number {
  return Math.min(
    ...holds.filter(isWaiting).map(({ kind, fields }) => BY_RISK.indexOf(kind) - fields.length / 100),
    BY_RISK.length,
  );
}

function questionsIn(actions: Action[]): SheetQuestion[] {
  const asked = actions.flatMap((action) =>
    action.holds.filter(isForSheet).map((hold) => ({ ...hold, action })),
  );
  const questions = [...groupBy(asked, ({ kind }) => kind)].map(([kind, holds]) => ({
    kind,
    message: [...new Set(holds.map(({ message }) => message))].join(' '),
    decision: holds.some(isWaiting) ? null : (holds[0]?.decision ?? null),
    rows: new Set(holds.map(({ action }) => action)).size,
  }));
  return questions.sort((a, b) => BY_RISK.indexOf(a.kind) - BY_RISK.indexOf(b.kind));
}

export function countsOf<Key extends string>(
  keys: readonly Key[],
  found: (Key | undefined)[],
): Record<Key, number> {
  const counts = tally(found);
  return Object.fromEntries(keys.map((key) => [key, counts.get(key) ?? 0])) as Record<Key, number>;
}

export function summarisePlans(actions: Action[], lists: AccountLists) {
  const compared = actions.filter(({ kind }) => kind !== 'uncompared');
  const byField = tally<Field>(compared.flatMap(({ changes }) => changes.map(({ field }) => field)));
  const toSend = compared.flatMap(({ kind, changes }) => (kind === 'changed' ? changes : []));
  return {
    counts: countsOf(PLAN_KINDS, actions.map(kindOf)),
    sections: countsOf(
      SECTIONS,
      actions.map((one) => sectionOf(one, lists)),
    ),
    questions: questionsIn(actions),
    fields: [...byField].map(([field, carers]) => ({ field, carers })).sort((a, b) => b.carers - a.carers),
    toCompare: actions.filter(({ needsLookup }) => needsLookup).length,
    newWithoutPlace: actions.filter(
      ({ kind, values }) => kind === 'new' && !values.location && !values.branch,
    ).length,
    lastingChanges: toSend.filter(({ from }) => !from).length,
  };
}
