import type { DeliveryTarget } from '../../contract/destinations.ts';
import { fingerprint } from '../../register/people/sealed.ts';
import { portablePath } from '../../runs/destinations/remote-path.ts';
import { safeFileName } from '../../runs/results/result-places.ts';
import type { StoredAttempt } from '../../store/attempt-store.ts';
import type { StoredJob, Trouble } from '../../store/job-store.ts';
import type { Store } from '../../store/store.ts';
import type { Clock } from '../../system/clock.ts';
import { problemOf } from '../../system/problems.ts';
import type { JobServices } from '../job-services.ts';
import { lateFiles, standingOf } from '../job-standing.ts';
import { nextRunOf } from '../scheduler.ts';
import { messageOf, whatNext } from './message.ts';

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
    doing('Sending the job’s status file.');
    const write = (until: AbortSignal) => writeStatus(job, attempt, until, services);
    const problems = await (signal.aborted ? briefly(clock, write) : write(signal));
    // What stopped a result file stops the status file too, and is said only once.
    const isSaid = (line: string) =>
      newer?.deliveries.some(({ problem }) => problem && line.endsWith(problem));
    attempt.untold = problems.filter((line) => !isSaid(line));
  }
  if (job.settings.channelIds.length > 0 && !signal.aborted) {
    doing('Sending the job’s messages.');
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
    await putStatusFiles(new Map(left), [NO_LONGER_REPORTED], signal, services);
    if (job) await writeStatus(job, attempt, signal, services);
  });
}

/** The same trouble is reported again only when it stops being a passing one, or reaches another carer's row. */
function isNews(now: Trouble | undefined, told: Trouble | undefined): boolean {
  const needsAction = told?.isPassing === true && !now?.isPassing;
  return (
    now?.cause !== told?.cause || needsAction || Boolean(now?.rows.some((row) => !told?.rows.includes(row)))
  );
}

/** The status file goes in the innermost folder that all of the target's files share, since a login may be allowed no other. */
function statusPath(jobName: string, { path }: DeliveryTarget): string {
  const folder = /^([^{/]*\/)*/.exec(path)?.[0];
  return portablePath(`${folder}Muster status - ${safeFileName(jobName)}.txt`);
}

/** Each destination, with the path of the job's status file there. */
function statusPlaces({ settings }: StoredJob): Map<string, string> {
  const { name, writtenFile, failedFile } = settings;
  return new Map(
    [writtenFile, failedFile].flatMap((one) => (one ? [[one.destinationId, statusPath(name, one)]] : [])),
  );
}

/** Returns what went wrong. A channel that cannot be reached is sent the news at the next attempt. */
async function sendMessages(
  job: StoredJob,
  attempt: StoredAttempt,
  signal: AbortSignal,
  services: JobServices,
): Promise<string[]> {
  const { id, settings, isPaused } = job;
  const { store, channels } = services;
  const { cause, isPassing } = attempt;
  const trouble = cause ? { cause, isPassing, rows: rowsInTrouble(attempt, store) } : undefined;
  const next = whatNext(nextRunOf(job, services), isPaused);
  const wanted = channels.list().filter((channel) => settings.channelIds.includes(channel.id));
  const problems = wanted.map(async (channel) => {
    const told = store.jobs.told(id)[channel.id];
    const { arrived, problem } =
      settings.tellsEveryRun || isNews(trouble, told)
        ? await channels.send(channel.id, messageOf(attempt, next, told !== undefined), signal)
        : { arrived: true, problem: null };
    if (arrived) store.jobs.saveTold(id, channel.id, trouble);
    return problem ? [`A message could not be sent to “${channel.name}”. ${problem}`] : [];
  });
  return (await Promise.all(problems)).flat();
}

function rowsInTrouble({ runId }: StoredAttempt, store: Store): string[] {
  const rows = runId ? store.rows.withOutcome({ id: runId, withRetries: true }, ['failed', 'held']) : [];
  const leavers = (runId && store.runs.find(runId)?.setup.leavers) || [];
  return [...rows.map(({ externalId, name }) => fingerprint(externalId || name)), ...leavers.map(String)];
}

/** A job's status file is for people who are not at this computer. Returns what went wrong. */
function writeStatus(job: StoredJob, attempt: StoredAttempt, signal: AbortSignal, services: JobServices) {
  const standing = standingOf(job, attempt, services);
  const next = nextRunOf(job, services);
  const { subject, lines } = messageOf(
    { ...standing, jobName: job.settings.name },
    whatNext(next, job.isPaused),
  );
  const stale = next ? ['If this file is unchanged well after that time, the job is not running.'] : [];
  const isNamed = !attempt.fileName || attempt.fileName === job.settings.name;
  const read = isNamed ? [] : [`The job read ${attempt.fileName}.`];
  return putStatusFiles(statusPlaces(job), [subject, '', ...lines, ...stale, ...read], signal, services);
}

/** Writes a status file to each of some `statusPlaces`, and returns what went wrong. */
async function putStatusFiles(
  places: Map<string, string>,
  lines: string[],
  signal: AbortSignal,
  { destinations }: JobServices,
): Promise<string[]> {
  const bytes = Buffer.from(`\uFEFF${lines.join('\r\n')}\r\n`);
  const problems = [...places].map(([id, path]) =>
    destinations
      .use(id, bytes.length, signal, (remote) => remote.put(path, bytes, false))
      .then(
        () => [],
        (error) => [`The job’s status file was not written. ${problemOf(error).message}`],
      ),
  );
  return (await Promise.all(problems)).flat();
}
