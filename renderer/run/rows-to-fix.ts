import type { Run } from '../../core/contract/runs.ts';

/** An undo has no sheet behind it, so its failed rows cannot be edited. */
export function rowsToFix({ operation, counts, failedSentAgain }: Run): number {
  return operation === 'undo' ? 0 : counts.failed - failedSentAgain;
}
