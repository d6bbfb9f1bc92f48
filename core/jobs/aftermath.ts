import type { StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { Clock } from '../system/clock.ts';
import type { JobServices } from './job-services.ts';
import { lateFiles, standingOf } from './job-standing.ts';
import { sendMessages, statusLines, statusPlaces, writeStatus } from './messages/notifier.ts';

/** A person is waiting for the screen, and a destination may hang. */
const AWAITED_MS = 3000;
const NO_LONGER_REPORTED = 'Muster no longer reports on this job here. This file can be deleted.';

async function briefly<T>(clock: Clock, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = clock.deadline(AWAITED_MS);
  return work(deadline.signal).finally(deadline.clear);
}

/** Sends late result files, status files and messages, and adds to the attempt what could not be sent. */
export async function sendNotifications(
  job: StoredJob,
  attempt: StoredAttempt,
  services: JobServices,
  signal: AbortSignal,
  doing: (summary: string) => void,
): Promise<void> {
  const { store, writer, deliveries, clock } = services;
  const newer = attempt.runId ? writer.stored(attempt.runId) : undefined;
  const down = new Set<string>();
  for (const { firstRunId, destinationId } of lateFiles(job, attempt, store)) {
    if (signal.aborted || down.has(destinationId)) continue;
    doing('Sending the result files of an earlier run.');
    await deliveries.sendAgain(writer.stored(firstRunId), signal, newer);
    const still = lateFiles(job, attempt, store).filter((one) => one.firstRunId === firstRunId);
    for (const one of still) down.add(one.destinationId);
  }

  if (statusPlaces(job).size > 0) {
    doing('Sending its status file.');
    const lines = statusLines(job, standingOf(job, attempt, services));
    const leave = (until: AbortSignal) => writeStatus(statusPlaces(job), lines, until, services);
    attempt.untold = await (signal.aborted ? briefly(clock, leave) : leave(signal));
  }
  if (job.settings.channelIds.length > 0 && !signal.aborted) {
    doing('Sending its messages.');
    const problems = await sendMessages(job, standingOf(job, attempt, services), signal, services);
    attempt.untold = [...attempt.untold, ...problems];
  }
}

/**
 * Keeps a job's status files true after it has been changed, paused or removed. A file that is out of reach waits for
 * the next attempt.
 */
export async function reviseStatus(before: StoredJob, services: JobServices): Promise<void> {
  const { store, clock } = services;
  const job = store.jobs.find(before.id);
  const attempt = store.attempts.latest(before.id);
  if (!attempt || attempt.status === 'running') return;
  const left = [...statusPlaces(before)].filter(([id, path]) => !job || statusPlaces(job).get(id) !== path);
  await briefly(clock, async (signal) => {
    await writeStatus(new Map(left), [NO_LONGER_REPORTED], signal, services);
    if (job)
      await writeStatus(
        statusPlaces(job),
        statusLines(job, standingOf(job, attempt, services)),
        signal,
        services,
      );
  });
}
