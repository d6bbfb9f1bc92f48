import { type AccountLists, FIELDS } from '../contract/fields.ts';
import { LEFT_BECAUSE, type LeftField } from '../contract/history.ts';
import type { CarerList } from '../plan/carer-list.ts';
import { type Action, isSkipped, type Planner } from '../plan/planner.ts';
import { NOT_THERE } from '../plan/problems.ts';
import { reverse } from '../plan/undo.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { changesTo, type ShownCarer } from '../register/people/shown-carer.ts';
import type { Settlement, StoredRow } from '../store/stored-row.ts';
import { failedFor, type Revision } from './row-work.ts';

/** A row that needs a request. */
export interface Task {
  kind: 'create' | 'update';
  row: StoredRow;
  listed: ShownCarer | null;
  /** Looking the carer up may show that there is nothing to write. */
  isUncompared?: boolean;
  /** It must go alone, and be read back. */
  needsCare?: boolean;
}

export interface Survey {
  /** Rows in doubt come first, then the rest in the sheet's order. */
  tasks: Task[];
  /** Rows that the register alone has settled. */
  settled: [StoredRow, Settlement][];
}

/** Sorts the rows that are still to send, given who is in the account now. */
export function survey(unsent: StoredRow[], planner: Planner, carerList: CarerList | null): Survey {
  const { tasks, settled }: Survey = { tasks: [], settled: [] };
  for (const row of [...unsent.filter((one) => one.intent), ...unsent.filter((one) => !one.intent)]) {
    const listed = carerList?.withExternalId(row.externalId)[0] ?? planner.linkedTo(row.externalId) ?? null;
    if (row.intent) {
      // The list may now show the row's own effect, so the row carries on with what it had begun.
      tasks.push({ kind: row.intent, row, listed: row.intent === 'update' ? listed : null });
    } else if (row.facts.oneTouchId) {
      tasks.push({ kind: 'update', row, listed });
    } else {
      const plan = planner.plan({ values: row.values, ...row.facts });
      if (plan.kind === 'problem') settled.push([row, failedFor(plan.issue)]);
      else if (plan.kind === 'held' || plan.kind === 'unchanged') settled.push([row, withheld(plan)]);
      else if (plan.kind === 'new') tasks.push({ kind: 'create', row, listed: null });
      else tasks.push({ kind: 'update', row, listed: plan.carer, isUncompared: plan.kind === 'uncompared' });
    }
  }
  return { tasks, settled };
}

/** A full record shows more than the list did, and shows it as it is now. */
export function revise(row: StoredRow, carer: PresentCarer, planner: Planner, lists: AccountLists): Revision {
  const { oneTouchId, undoes } = row.facts;
  if (oneTouchId && oneTouchId !== carer.id) {
    return failedFor({ ...NOT_THERE, message: 'This staff ID now belongs to another record in OneTouch.' });
  }
  if (undoes) {
    const { restore, left } = reverse(undoes, carer.record, lists);
    const [message, leftAlone] = [describeLeft(left), left.length];
    if (Object.keys(restore).length > 0)
      return { values: { external_id: row.externalId, ...restore }, message, leftAlone };
    return { outcome: 'unchanged', message: message ?? 'It was already as before.', leftAlone };
  }
  if (oneTouchId) {
    const isNeeded = changesTo(carer.fields, row.values, lists).length > 0;
    return isNeeded ? { values: row.values } : { outcome: 'unchanged', message: 'It was already so.' };
  }

  const plan = planner.planUpdate({ values: row.values, ...row.facts }, carer, row.sequence ?? undefined);
  return plan.kind === 'held' || plan.kind === 'unchanged'
    ? withheld(plan)
    : { values: plan.values, tidied: plan.tidied };
}

export function leaveToKeyIn(row: StoredRow, planner: Planner): Settlement {
  const carer = planner.linkedTo(row.externalId);
  return carer ? withheld(planner.planByHand(row, carer)) : failedFor(NOT_THERE);
}

/** A create in doubt was planned against an earlier list. */
export function reconsider(row: StoredRow, planner: Planner): Settlement | null {
  const plan = planner.plan({ values: row.values, ...row.facts });
  return (plan.kind === 'held' || plan.kind === 'unchanged') && !plan.carer ? withheld(plan) : null;
}

function withheld({ kind, holds, carer, values }: Action): Settlement {
  if (kind === 'unchanged') {
    const message = holds.length > 0 ? 'Left alone, as was chosen.' : null;
    return {
      outcome: kind,
      message,
      ...(carer && !isSkipped(holds) && { agreed: values, oneTouchId: carer.id }),
    };
  }
  const open = holds.filter(({ decision, isToKeyIn }) => decision === null || isToKeyIn);
  return { outcome: 'held', holds, message: open.map(({ message }) => message).join(' ') };
}

export function describeLeft(left: LeftField[]): string | undefined {
  const sentences = left.map(
    ({ field, reason }) => `${FIELDS[field].label} was left alone: ${LEFT_BECAUSE[reason]}.`,
  );
  return sentences.join(' ') || undefined;
}
