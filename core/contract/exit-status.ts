import type { Job, JobRun } from './jobs.ts';

/** How the command, and the app when it runs a job with no window, tell a scheduler what happened. */
const ALL_DONE = 0;
export const NOT_ALL_DONE = 1;
export const NOT_STARTED = 2;

/** A job is also left `waiting` when it is interrupted early, or its lone source fails. Both did start. */
export function jobExitStatus(
  { input, missing }: Job,
  { status, causes }: JobRun,
  wasInterrupted: boolean,
): number {
  if (status === 'finished' || (status === 'attention' && causes?.join() === 'leavers')) return ALL_DONE;
  const hadStarted = wasInterrupted || (input.kind === 'source' && missing.length === 0);
  return status === 'waiting' && !hadStarted ? NOT_STARTED : NOT_ALL_DONE;
}
