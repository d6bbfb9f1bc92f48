import type { Run, Undoing } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { stillFailed } from '../run/tallies.ts';

export function stillAddedInWords({ stillAdded }: Undoing): string | false {
  return (
    stillAdded > 0 &&
    `${counted(stillAdded, 'carer')} whom the run added ${stillAdded === 1 ? 'is' : 'are'} still in OneTouch, not archived.`
  );
}

/** The rows that an undo puts an end to: those that are unsent, held or failed. */
export function unfinishedRows(run: Run): number {
  return run.counts.notSent + run.counts.held + stillFailed(run);
}
