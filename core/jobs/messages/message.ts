import { hostname } from 'node:os';
import type { StoredAttempt } from '../../store/attempt-store.ts';

/** Plain text that leaves Muster, and so has nothing from a row, a reply or a file's name. */
export interface Message {
  subject: string;
  lines: string[];
}

const WHEN: Intl.DateTimeFormatOptions = { dateStyle: 'full', timeStyle: 'short' };

export function inWords(time: Date | string): string {
  return new Date(time).toLocaleString('en-GB', WHEN);
}

/** How an attempt went. `wasInTrouble` means that the last message to this reader was about a problem. */
export function messageOf(
  { jobName, cause, tally, startedAt }: StoredAttempt,
  wasInTrouble = false,
): Message {
  const state = cause ? 'needs a person' : wasInTrouble ? 'is well again' : 'has finished';
  return {
    subject: `Muster: “${jobName}” ${state}`,
    lines: [
      ...(cause ? [cause] : []),
      ...tally,
      `It began on ${inWords(startedAt)}, on the computer ${hostname()}.`,
      ...(cause ? ['For more, open Muster there.'] : []),
    ],
  };
}
