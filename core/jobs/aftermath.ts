import type { Deliveries } from '../runs/results/deliveries.ts';
import type { Writer } from '../runs/writer.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../system/clock.ts';
import { lateFiles, standingOf } from './job-standing.ts';
import { type Notifier, statusPlaces } from './messages/notifier.ts';

/** A person is waiting for the screen, and a destination may hang. */
const AWAITED_MS = 3000;

export interface AftermathServices {
  store: Store;
  writer: Writer;
  deliveries: Deliveries;
  notifier: Notifier;
  clock: Clock;
}

async function briefly<T>(clock: Clock, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const deadline = clock.deadline(AWAITED_MS);
  return work(deadline.signal).finally(deadline.clear);
}

/** Sends late result files, status files and messages, and adds to the attempt what could not be sent. */
export async function sendNotifications(
  job: StoredJob,
  attempt: StoredAttempt,
  services: AftermathServices,
  signal: AbortSignal,
  doing: (summary: string) => void,
): Promise<void> {
  const { store, writer, deliveries, notifier, clock } = services;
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
    const leave = (until: AbortSignal) =>
      notifier.leaveStatus(job, standingOf(job, attempt, services), until);
    attempt.untold = await (signal.aborted ? briefly(clock, leave) : leave(signal));
  }
  if (job.settings.channelIds.length > 0 && !signal.aborted) {
    doing('Sending its messages.');
    attempt.untold = [
      ...attempt.untold,
      ...(await notifier.sendMessages(job, standingOf(job, attempt, services), signal)),
    ];
  }
}

/** Keeps a job's status files true when it is changed, paused or removed. One that is out of reach waits for an attempt. */
export async function reviseStatus(
  before: StoredJob,
  job: StoredJob | undefined,
  services: AftermathServices,
): Promise<void> {
  const { store, notifier, clock } = services;
  const attempt = store.attempts.latest(before.id);
  if (!attempt || attempt.status === 'running') return;
  const left = [...statusPlaces(before)].filter(([id, path]) => !job || statusPlaces(job).get(id) !== path);
  await briefly(clock, async (signal) => {
    await notifier.endStatus(new Map(left), signal);
    if (job) await notifier.leaveStatus(job, standingOf(job, attempt, services), signal);
  });
}
