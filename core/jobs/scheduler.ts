import { DateTime } from 'luxon';
import { CAUSES } from '../contract/causes.ts';
import { runsBySchedule } from '../contract/jobs.ts';
import type { Schedule } from '../contract/schedule.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { FolderServices } from '../store/folder-services.ts';
import type { StoredJob } from '../store/job-store.ts';

/** Timers stand still while a computer sleeps, so the clock is looked at often rather than waited for. */
const LOOK_EVERY_MS = 5000;
/** A clock that goes back further than this was wrong, and the times since are still to come. */
const CLOCK_SLIP_MS = 2 * 3_600_000;
const FIRST_WAIT_MS = 60_000;
/** Only attempts and the waits between them count, so a computer that sleeps meanwhile loses none of this time. */
const TRIES_FOR_MS = 60 * 60_000;

/**
 * For an attempt that ended with a passing failure: since when the job has been failing and, if the attempt was
 * scheduled, when to try again. Each wait is as long as all the time spent so far.
 */
export function retryAfter(
  { causes: [cause] = [], trigger, startedAt }: StoredAttempt,
  earlier: StoredAttempt | undefined,
  tookMs: number,
  now: Date,
): Pick<StoredAttempt, 'failingSince' | 'retryAt' | 'retriedMs'> {
  if (!cause || !CAUSES[cause].isPassing) return {};
  const failingSince = earlier?.failingSince ?? startedAt;
  const spentMs = (earlier?.retriedMs ?? 0) + tookMs;
  if (trigger !== 'schedule' || spentMs >= TRIES_FOR_MS) return { failingSince };
  const waitMs = Math.min(Math.max(FIRST_WAIT_MS, spentMs), TRIES_FOR_MS - spentMs);
  return {
    failingSince,
    retryAt: new Date(now.getTime() + waitMs).toISOString(),
    retriedMs: spentMs + waitMs,
  };
}

/**
 * The first scheduled time after a moment. Each day and time stands for exactly one moment: a time that the
 * clocks skip in spring comes an hour later, and a time that they repeat in autumn counts only the first time.
 */
export function nextTime({ days, times }: Schedule, after: Date, zone = 'system'): Date {
  const today = DateTime.fromJSDate(after, { zone }).startOf('day');
  const moments = Array.from({ length: 8 }, (_, ahead) => today.plus({ days: ahead }))
    .filter(({ weekday }) => days.includes(weekday))
    .flatMap((day) => times.map((time) => DateTime.fromISO(`${day.toISODate()}T${time}`, { zone })))
    .map((moment) => Math.min(...moment.getPossibleOffsets().map((one) => one.toMillis())));
  return new Date(Math.min(...moments.filter((moment) => moment > after.getTime())));
}

/** The job's next scheduled time or, if that has been tried and met a passing failure, the time of its next try. */
export function nextRunOf(
  { id, settings, settledUntil, isPaused }: StoredJob,
  { store, clock }: FolderServices,
): Date | null {
  if (!settings.schedule || isPaused) return null;
  const due = nextTime(settings.schedule, new Date(settledUntil));
  const retry = new Date(store.attempts.latest(id)?.retryAt ?? 0);
  return retry > due && retry.getTime() < clock.now().getTime() + CLOCK_SLIP_MS ? retry : due;
}

export function isDue(job: StoredJob, services: FolderServices): boolean {
  return runsBySchedule(job.settings) && (nextRunOf(job, services) ?? Infinity) <= services.clock.now();
}

/** Starts each job that is due. It stays due until `run` has seen it through, however many times were missed. */
export async function keepSchedules(run: (jobId: string) => Promise<unknown>, services: FolderServices) {
  const { store, clock, closing } = services;
  while (!closing.aborted) {
    try {
      const now = clock.now();
      for (const job of store.jobs.all()) {
        const isAhead = Date.parse(job.settledUntil) > now.getTime() + CLOCK_SLIP_MS;
        if (isAhead && job.settings.input.kind !== 'dropped') store.jobs.settle(job, now.toISOString());
        // A job that is still going refuses, and is asked again at the next look.
        else if (isDue(job, services)) run(job.id).catch(() => {});
      }
    } catch {
      // The history may be locked or its disk full. The times stay due until the next look.
    }
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
