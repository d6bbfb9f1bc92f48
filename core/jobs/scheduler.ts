import type { FolderServices } from '../store/folder-services.ts';
import type { StoredJob } from '../store/job-store.ts';
import { nextTime } from './next-time.ts';

/** Timers stand still while a computer sleeps, so the clock is looked at often rather than waited for. */
const LOOK_EVERY_MS = 5000;
/** A clock that goes back further than this was wrong, and the times since are still to come. */
const CLOCK_SLIP_MS = 2 * 3_600_000;

export function nextRunOf({ settings, settledUntil, isPaused }: StoredJob): Date | null {
  return settings.schedule && !isPaused ? nextTime(settings.schedule, new Date(settledUntil)) : null;
}

export function isDue(job: StoredJob, now: Date): boolean {
  return job.settings.input.kind !== 'dropped' && (nextRunOf(job) ?? Infinity) <= now;
}

/** Starts each job that is due. It stays due until `run` has seen it through, however many times were missed. */
export async function keepSchedules(
  run: (jobId: string) => Promise<unknown>,
  { store, clock, closing }: FolderServices,
): Promise<void> {
  while (!closing.aborted) {
    try {
      const now = clock.now();
      for (const job of store.jobs.all()) {
        if (
          job.settings.input.kind !== 'dropped' &&
          Date.parse(job.settledUntil) > now.getTime() + CLOCK_SLIP_MS
        )
          store.jobs.settle(job, now.toISOString());
        // A job that is still going refuses, and is asked again at the next look.
        else if (isDue(job, now)) run(job.id).catch(() => {});
      }
    } catch {
      // The history may be locked or its disk full. The times stay due until the next look.
    }
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
