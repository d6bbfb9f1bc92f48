import type { ReadOptions } from '../onetouch/reads.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { StoredRow } from '../store/stored-row.ts';
import type { RowContext } from './row-context.ts';
import type { CarerLookup, RowResult } from './row-work.ts';
import { leaveToKeyIn } from './survey.ts';
import type { Attempts } from './write-attempts.ts';

// What is different about the update that gives a linked carer the row's staff ID.

/** Null when OneTouch has no safe way to reach them. */
export async function findLinked(
  carer: PresentCarer,
  options: ReadOptions,
  { lookUp, oneTouch }: RowContext,
): Promise<CarerLookup | null> {
  if (!oneTouch.mayUpdateById) return null;
  const lookup = await lookUp({ externalId: '', id: carer.id }, options);
  const isDown = lookup.kind === 'unreadable' && lookup.cause === 'down';
  if (lookup.kind === 'found' || lookup.kind === 'halted' || isDown) return lookup;
  // The list alone is enough only where updates are known to reach the right carer, and to keep what they leave out.
  const isListEnough =
    oneTouch.isUpdateProved && oneTouch.learnt.omitted === 'kept' && oneTouch.learnt.lookupBy !== 'id';
  return isListEnough ? { kind: 'found', carer } : null;
}

/** Null when it ends as any other update does. */
export async function concludeLink(
  { ending, inDoubt }: Attempts,
  row: StoredRow,
  carer: PresentCarer,
  key: { externalId: string; id: string },
  context: RowContext,
): Promise<RowResult | null> {
  if (ending.kind === 'rejected' && !inDoubt && [404, 405].includes(ending.status))
    return leaveToKeyIn(row, carer, context.planner);
  if (ending.kind !== 'written' || (ending.id && ending.id !== key.id)) return null;
  const after = await context.oneTouch.lookUp(key, { signal: context.settling, priority: 'followUp' });
  if (!['missing', 'stranger', 'renumbered'].includes(after.kind)) return null;
  const message = `OneTouch took the update, but does not find them by their new staff ID. Give them ${key.externalId} there.`;
  context.note(`Row ${row.number}: ${message}`);
  return { outcome: 'updated', oneTouchId: key.id, message };
}
