import { type Plan, planRow } from '../carers/plan.ts';
import type { Roster } from '../carers/roster.ts';
import type { ShownCarer } from '../carers/shown-carer.ts';
import type { Settlement, StoredRow } from '../history/row-store.ts';
import type { StoredRun } from '../history/run-store.ts';
import { failedFor } from './row-work.ts';

/** A row that needs a request. */
export interface Task {
  kind: 'create' | 'update';
  row: StoredRow;
  listed: ShownCarer | null;
}

export interface Survey {
  /** Rows in doubt come first, then the rest in the sheet's order. */
  tasks: Task[];
  /** Rows that the carer list alone has settled. */
  settled: [StoredRow, Settlement][];
}

/** Sorts the rows that are still to send, given who is in the account now. */
export function survey(run: StoredRun, unsent: StoredRow[], roster: Roster | null): Survey {
  const tasks: Task[] = [];
  const settled: Survey['settled'] = [];
  for (const row of [...unsent.filter((one) => one.intent), ...unsent.filter((one) => !one.intent)]) {
    const plan = row.intent ? planInDoubt(row, roster) : planRow(row.values, run.operation, roster);
    if (plan.kind === 'problem') settled.push([row, failedFor(plan.issue)]);
    else tasks.push({ kind: plan.kind, row, listed: plan.kind === 'update' ? plan.listed : null });
  }
  return { tasks, settled };
}

/** The list may now show the row's own effect, so the row carries on with what it had begun. */
function planInDoubt(row: StoredRow, roster: Roster | null): Plan {
  if (row.intent === 'create') return { kind: 'create' };
  return { kind: 'update', listed: roster?.withExternalId(row.externalId)[0] ?? null };
}
