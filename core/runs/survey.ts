import { type AccountLists, FIELDS } from '../contract/fields.ts';
import { LEFT_BECAUSE, type LeftField } from '../contract/history.ts';
import { isSkipped, type Plan, type PlannedRow, type Planner } from '../plan/planner.ts';
import { MATCH_CHANGED } from '../plan/problems.ts';
import { rivalsAmong } from '../plan/rival-rows.ts';
import { reverse } from '../plan/undo.ts';
import { detailsIn, type PresentCarer } from '../register/people/carer.ts';
import type { Matcher } from '../register/people/matcher.ts';
import { changesTo, externalIdOf } from '../register/people/shown-carer.ts';
import { type Settlement, type StoredRow, writtenValues } from '../store/stored-row.ts';
import { failedFor, type Revision } from './row-work.ts';

/** A row that needs a request. */
export interface Task {
  kind: 'create' | 'update';
  row: StoredRow;
  /** The carer to update, where the register says who that is. */
  carer: PresentCarer | null;
  /** The staff ID that the request will have. */
  staffId: string;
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
export function survey(unsent: StoredRow[], planner: Planner, matcher: Matcher, lists: AccountLists): Survey {
  const { tasks, settled }: Survey = { tasks: [], settled: [] };
  // A row in doubt carries on with what it had begun, since the list may now show its own effect.
  const isAimed = ({ intent, kind }: StoredRow) => intent !== null || kind !== 'input';
  const rows = unsent.map((row) =>
    isAimed(row) ? row : { ...row, match: matcher.confirm(row.match, detailsIn(row.values)) },
  );
  const rivals = rivalsAmong(
    rows.flatMap((row) => (row.kind === 'input' ? { ...plannedRow(row), number: row.number } : [])),
    lists,
  );
  for (const row of [...rows.filter((one) => one.intent), ...rows.filter((one) => !one.intent)]) {
    if (isAimed(row)) {
      const carer = matcher.carerOf(row.match) ?? null;
      const staffId = String(
        (row.intent ? writtenValues(row).external_id : carer && externalIdOf(carer)) || row.externalId,
      );
      if (row.intent !== 'create' && row.match && !carer?.id) settled.push([row, failedFor(MATCH_CHANGED)]);
      else tasks.push({ kind: row.intent ?? 'update', row, carer, staffId });
      continue;
    }
    const plan = planner.plan(plannedRow(row), rivals.get(row.number));
    if (plan.kind === 'problem' || plan.kind === 'held' || plan.kind === 'unchanged') {
      settled.push([row, withheld(plan)]);
      continue;
    }
    tasks.push({
      kind: plan.kind === 'new' ? 'create' : 'update',
      row,
      carer: plan.carer,
      staffId: String(plan.values.external_id),
      isUncompared: plan.kind === 'uncompared',
    });
  }
  return { tasks, settled };
}

function plannedRow({ values, match, facts }: StoredRow): PlannedRow {
  return { ...facts, values, match };
}

/** A full record shows more than the list did, and shows it as it is now. */
export function revise(row: StoredRow, carer: PresentCarer, planner: Planner, lists: AccountLists): Revision {
  const { undoes } = row.facts;

  const external_id = externalIdOf(carer) || row.externalId;
  if (undoes) {
    const { restore, left } = reverse(undoes, carer.record, lists);
    const [message, leftAlone] = [describeLeft(left), left.length];
    if (Object.keys(restore).length > 0) return { values: { external_id, ...restore }, message, leftAlone };
    return { outcome: 'unchanged', message: message ?? 'It was already as before.', leftAlone };
  }
  if (row.kind === 'archive') {
    const values = { ...row.values, external_id };
    const isNeeded = changesTo(carer.fields, values, lists).length > 0;
    return isNeeded ? { values } : { outcome: 'unchanged', message: 'It was already so.' };
  }
  const plan = planner.planUpdate(plannedRow(row), carer, row.sequence ?? undefined);
  return plan.kind === 'held' || plan.kind === 'unchanged'
    ? withheld(plan)
    : { values: plan.values, tidied: plan.tidied };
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
  const { kind, holds, carer, values, note } = plan;
  if (kind === 'unchanged') {
    const wasChosen = holds.some(({ decision }) => decision === 'skip');
    return {
      outcome: kind,
      message: note ?? (wasChosen ? 'Left alone, as was chosen.' : null),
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
