import type { ReadOptions } from '../onetouch/reads.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { RowContext } from './row-context.ts';
import type { CarerLookup } from './row-work.ts';

/** Looks up a linked carer who has no staff ID yet. Null when OneTouch has no safe way to reach them. */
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
