import type { JobStore, StoredJob } from '../history/job-store.ts';
import type { Clock } from '../system/clock.ts';
import { nextTime } from './next-time.ts';

/** Timers stand still while a computer sleeps, so the clock is looked at often rather than waited for. */
const LOOK_EVERY_MS = 5000;

export function nextRunOf({ settings, settledUntil }: StoredJob): Date | null {
  return settings.schedule && nextTime(settings.schedule, new Date(settledUntil));
}

/** Starts each job when its time comes. However many times were missed, it runs once. */
export async function keepSchedules(
  store: JobStore,
  run: (jobId: string) => Promise<unknown>,
  clock: Clock,
  closing: AbortSignal,
): Promise<void> {
  while (!closing.aborted) {
    try {
      const now = clock.now();
      const due = store.all().filter((job) => (nextRunOf(job) ?? Infinity) <= now);
      // A job that is still going refuses, and that turn is passed over.
      for (const job of due) if (store.claim(job, now.toISOString())) run(job.id).catch(() => {});
    } catch {
      // The history may be locked or its disk full. The times stay due until the next look.
    }
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
