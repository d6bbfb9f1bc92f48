import { runsBySchedule } from '../contract/jobs.ts';
import type { FolderServices } from '../store/folder-services.ts';
import type { StoredJob } from '../store/job-store.ts';
import { nextTime } from './next-time.ts';

/** Timers stand still while a computer sleeps, so the clock is looked at often rather than waited for. */
const LOOK_EVERY_MS = 5000;
/** A clock that goes back further than this was wrong, and the times since are still to come. */
const CLOCK_SLIP_MS = 2 * 3_600_000;

type Services = Pick<FolderServices, 'store' | 'clock'>;

/** The job's next scheduled time or, if that has been tried and met a passing failure, the time of its next try. */
export function nextRunOf(
  { id, settings, settledUntil, isPaused }: StoredJob,
  { store, clock }: Services,
): Date | null {
  if (!settings.schedule || isPaused) return null;
  const due = nextTime(settings.schedule, new Date(settledUntil));
  const retry = new Date(store.attempts.latest(id)?.retryAt ?? 0);
  return retry > due && retry.getTime() < clock.now().getTime() + CLOCK_SLIP_MS ? retry : due;
}

export function isDue(job: StoredJob, services: Services): boolean {
  return runsBySchedule(job.settings) && (nextRunOf(job, services) ?? Infinity) <= services.clock.now();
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
        const isAhead = Date.parse(job.settledUntil) > now.getTime() + CLOCK_SLIP_MS;
        if (isAhead && job.settings.input.kind !== 'dropped') store.jobs.settle(job, now.toISOString());
        // A job that is still going refuses, and is asked again at the next look.
        else if (isDue(job, { store, clock })) run(job.id).catch(() => {});
      }
    } catch {
      // The history may be locked or its disk full. The times stay due until the next look.
    }
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
