import { type AccountLists, FIELDS } from '../contract/fields.ts';
import { LEFT_BECAUSE, type LeftField } from '../contract/history.ts';
import { isOnlyListed, isWaiting, notesIn } from '../contract/plan.ts';
import { type Action, isSkipped, type Plan, type PlannedRow, type Planner } from '../plan/planner.ts';
import { MATCH_CHANGED } from '../plan/problems.ts';
import { reverse } from '../plan/undo.ts';
import { detailsIn, type PresentCarer } from '../register/people/carer.ts';
import type { Matcher } from '../register/people/matcher.ts';
import { changesTo, externalIdOf } from '../register/people/shown-carer.ts';
import { type Settlement, type StoredRow, writtenValues } from '../store/stored-row.ts';
import { failedFor } from './row-result.ts';

/** A row that needs a request. */
export interface Task extends Pick<Action, 'values' | 'needsLookup'>, Partial<Pick<Action, 'holds'>> {
  kind: 'create' | 'update';
  row: StoredRow;
  /** The carer to update, where the register says who that is. */
  carer: PresentCarer | null;
  /** The staff ID that the request will have. */
  staffId: string;
}

/** What to send to a carer who has just been looked up. */
export interface ToWrite extends Pick<Action, 'values' | 'agreed'>, Partial<Pick<Action, 'holds' | 'notes'>> {
  message?: string;
  leftAlone?: number;
}

type Revision = ToWrite | Settlement;

export interface Survey {
  /** Rows in doubt come first, then the rest in the sheet's order. */
  tasks: Task[];
  /** Rows that the register alone has settled. */
  settled: [StoredRow, Settlement][];
  /** Rows in which looking across the run has found something that their import had not. */
  doubted: StoredRow[];
}

/** Sorts the rows that are still to send, given who is in the account now. `dropped` are the rows that a later file lacks. */
export function survey(
  unsent: StoredRow[],
  planner: Planner,
  matcher: Matcher,
  dropped: Set<number>,
): Survey {
  const { tasks, settled, doubted }: Survey = { tasks: [], settled: [], doubted: [] };
  // A row in doubt carries on with what it had begun, since the list may now show its own effect.
  const isAimed = ({ intent, kind }: StoredRow) => intent !== null || kind !== 'input';
  const rows = unsent.map((row) =>
    isAimed(row) ? row : { ...row, match: matcher.confirm(row.match, detailsIn(row.values)) },
  );
  const inputs = rows.flatMap((row) =>
    row.kind === 'input' ? { ...plannedRow(row), number: row.number } : [],
  );
  const rivals = planner.rivals(inputs);
  // The import has looked across the whole sheet, of which a run has only a part. It may not have known every value.
  const hadUnknowns = unsent.some(
    ({ match, facts }) => !match || Object.values(facts.planned ?? {}).includes(null),
  );
  const doubts = planner.survey(hadUnknowns ? inputs.filter(({ number }) => !rivals.has(number)) : []);
  for (const row of rows) {
    if (!doubts.has(row.number) || doubts.get(row.number) === row.facts.doubts) continue;
    row.facts = { ...row.facts, doubts: doubts.get(row.number) };
    doubted.push(row);
  }
  for (const row of [...rows.filter((one) => one.intent), ...rows.filter((one) => !one.intent)]) {
    if (isAimed(row)) {
      const carer = matcher.carerOf(row.match) ?? null;
      const staffId = String(
        (row.intent ? writtenValues(row).external_id : carer && externalIdOf(carer)) || row.externalId,
      );
      if (row.intent !== 'create' && row.match && !carer?.id) settled.push([row, failedFor(MATCH_CHANGED)]);
      else tasks.push({ kind: row.intent ?? 'update', row, carer, staffId, values: writtenValues(row) });
      continue;
    }
    const plan = planner.plan(
      { ...plannedRow(row), isDropped: dropped.has(row.number) },
      rivals.get(row.number),
    );
    if (plan.kind === 'problem' || plan.kind === 'held' || plan.kind === 'unchanged') {
      settled.push([row, withheld(plan)]);
      continue;
    }
    tasks.push({
      kind: plan.kind === 'new' ? 'create' : 'update',
      row,
      carer: plan.carer,
      staffId: String(plan.values.external_id),
      values: plan.values,
      holds: plan.holds,
      needsLookup: plan.needsLookup,
    });
  }
  return { tasks, settled, doubted };
}

function plannedRow({ values, match, facts, sequence }: StoredRow): PlannedRow {
  return { ...facts, values, match, triedAt: sequence ?? undefined };
}

/** Plans a row again from its carer's full record, which is newer than the list and has more fields. */
export function revise(row: StoredRow, carer: PresentCarer, planner: Planner, lists: AccountLists): Revision {
  const { undoes } = row.facts;
  const external_id = externalIdOf(carer) || row.externalId;
  if (undoes) {
    const { restore, left } = reverse(undoes, carer.record, lists);
    const [message, leftAlone] = [describeLeft(left), left.length];
    if (Object.keys(restore).length > 0) return { values: { external_id, ...restore }, message, leftAlone };
    return {
      outcome: 'unchanged',
      message: message ?? 'This carer already had their old details.',
      leftAlone,
    };
  }
  if (row.kind === 'archive') {
    const values = { ...row.values, external_id };
    const isNeeded = changesTo(carer.fields, values, lists).length > 0;
    return isNeeded ? { values } : { outcome: 'unchanged', message: 'This carer was already archived.' };
  }
  const plan = planner.planUpdate(plannedRow(row), carer);
  return plan.kind === 'held' || plan.kind === 'unchanged' ? withheld(plan) : plan;
}

/** What becomes of a row whose linked carer cannot be given its staff ID. */
export function leaveToKeyIn(row: StoredRow, carer: PresentCarer, planner: Planner): Settlement {
  return withheld(planner.planByHand(plannedRow(row), carer));
}

/** A create in doubt was planned against an earlier list. If it never arrived, there may now be a reason not to send it. */
export function reconsider(row: StoredRow, planner: Planner): Settlement | null {
  const plan = planner.plan(plannedRow(row));
  return (plan.kind === 'held' || plan.kind === 'unchanged') && !plan.carer ? withheld(plan) : null;
}

function withheld(plan: Plan): Settlement {
  if (plan.kind === 'problem') return failedFor(plan.issue);
  const { kind, holds, carer, agreed, reason } = plan;
  if (kind === 'unchanged') {
    return {
      outcome: kind,
      holds: holds.filter(isOnlyListed),
      message: reason ?? (isSkipped(holds) ? 'Left alone, because you chose not to send this row.' : null),
      ...(carer && !isSkipped(holds) && { agreed, oneTouchId: carer.id, notes: notesIn(plan) }),
    };
  }
  const open = holds.filter((hold) => isWaiting(hold) || hold.isToKeyIn);
  return { outcome: 'held', holds, message: [...new Set(open.map(({ message }) => message))].join(' ') };
}

export function describeLeft(left: LeftField[]): string | undefined {
  const sentences = left.map(
    ({ field, reason }) => `${FIELDS[field].label} was left alone: ${LEFT_BECAUSE[reason]}.`,
  );
  return sentences.join(' ') || undefined;
}
