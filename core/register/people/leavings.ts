import { DateTime } from 'luxon';
import type { AccountLists } from '../../contract/fields.ts';
import { readableDate } from '../../contract/shown-text.ts';
import { type Carer, type Leaving, likelyValue } from './carer.ts';
import { isArchived } from './shown-carer.ts';
import { whereabouts } from './sightings.ts';

/** The day of a moment on this computer's calendar, as `yyyy-mm-dd`. */
export function dayOf(moment: Date): string {
  return DateTime.fromJSDate(moment).toFormat('yyyy-MM-dd');
}

/** A leaving date acts once that last day is over. */
export function isDueOn(today: string, { on, settled }: Leaving): boolean {
  return settled !== 'withdrawn' && (on === null || on < today);
}

/** What a job has said about a carer's leaving, unless the job has since taken it back. */
export function standingLeaving({ leavings }: Carer, jobId = ''): Leaving | null {
  const leaving = leavings?.[jobId];
  return leaving && leaving.settled !== 'withdrawn' ? leaving : null;
}

/** Null takes back what the job had said. */
export function withLeaving<Person extends Carer>(
  carer: Person,
  jobId: string,
  leaving: Leaving | null,
): Person {
  const { [jobId]: before, ...others } = carer.leavings ?? {};
  // Imports with no job are under ''. When a job withdraws or moves a date, their copy of the same date goes too.
  if (before?.on && before.on === others['']?.on && before.on !== leaving?.on) delete others[''];
  const own: Leaving | null = leaving ?? (before?.on ? { on: before.on, settled: 'withdrawn' } : null);
  const all = own ? { ...others, [jobId]: own } : others;
  return { ...carer, leavings: Object.keys(all).length > 0 ? all : null };
}

/** Settles every leaving that is due, so that one answer does for all the jobs that have said it. */
export function settleLeavings(carer: Carer, today: string, settled: Leaving['settled']): void {
  for (const leaving of Object.values(carer.leavings ?? {}))
    if (isDueOn(today, leaving) && leaving.settled !== 'archived') leaving.settled = settled;
}

export function reopenLeavings({ leavings }: Carer): void {
  for (const leaving of Object.values(leavings ?? {}))
    if (leaving.settled === 'archived') leaving.settled = 'undone';
}

/** The leaving that is due for a carer who is still active, and the job that said it. A dated one comes first. */
export function dueLeaving(carer: Carer, today: string, lists: AccountLists) {
  const isActive = whereabouts(carer) === 'here' && !isArchived(likelyValue(carer.fields.status), lists);
  return Object.entries((isActive && carer.leavings) || {})
    .flatMap(([jobId, leaving]) =>
      isDueOn(today, leaving) && leaving.settled !== 'archived' ? { ...leaving, jobId } : [],
    )
    .sort(
      (a, b) => Number(Boolean(a.settled)) - Number(Boolean(b.settled)) || Number(!a.on) - Number(!b.on),
    )[0];
}

export function describeLeftOn(lastDay: string): string {
  return `Their last day was ${readableDate(lastDay)}, but they are still active in OneTouch. Archive them.`;
}
