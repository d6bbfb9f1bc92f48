import { hostname } from 'node:os';
import { NO_CHANGES } from '../../contract/runs.ts';
import type { StoredAttempt } from '../../store/attempt-store.ts';

/** Plain text that leaves Muster, and so has nothing from a row, a reply or a file's name. */
export interface Message {
  subject: string;
  lines: string[];
}

export function inWords(time: Date | string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'full', timeStyle: 'short' });
}

/** When a job will be tried again. */
export function whatNext(next: Date | null, isPaused: boolean): string {
  if (next) return `Muster will run the job again on ${inWords(next)}.`;
  return isPaused
    ? 'The job is paused, so Muster will not run it again by itself.'
    : 'The job has no schedule in Muster, so it runs again only when a person or another scheduler starts it.';
}

/** How an attempt went. `wasInTrouble` means that the last message to this reader was about a problem. */
export function messageOf(
  { jobName, cause, remedy, explanation = [cause, remedy], isPassing, lead, tally, startedAt }: StoredAttempt,
  next: string,
  wasInTrouble = false,
): Message {
  const trouble = isPassing ? 'is held up' : 'needs a person';
  const done = lead ? [lead, ...tally.filter((line) => line !== NO_CHANGES)] : tally;
  const began = `The job began on ${inWords(startedAt)}, on the computer ${hostname()}.`;
  return {
    subject: `Muster: “${jobName}” ${cause ? trouble : wasInTrouble ? 'is working again' : 'has finished'}`,
    lines: [...explanation, ...done, began, next].flatMap((line) => line || []),
  };
}
