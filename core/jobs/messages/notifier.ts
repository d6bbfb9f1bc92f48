import { hostname } from 'node:os';
import type { DeliveryTarget } from '../../contract/destinations.ts';
import { fingerprint } from '../../register/people/sealed.ts';
import { portablePath } from '../../runs/destinations/remote-path.ts';
import { safeFileName } from '../../runs/results/result-places.ts';
import type { StoredAttempt } from '../../store/attempt-store.ts';
import type { StoredJob, Trouble } from '../../store/job-store.ts';
import type { Store } from '../../store/store.ts';
import { problemOf } from '../../system/problems.ts';
import type { JobServices } from '../job-services.ts';
import { nextRunOf } from '../scheduler.ts';
import { inWords, messageOf } from './message.ts';

/** The same trouble is news again only when it has spread to somebody else's row. */
function isNews(now: Trouble | undefined, told: Trouble | undefined): boolean {
  return now?.cause !== told?.cause || Boolean(now?.rows.some((row) => !told?.rows.includes(row)));
}

/** It goes in the innermost folder that all of the target's files share, since a login may be allowed no other. */
function statusPath(jobName: string, { path }: DeliveryTarget): string {
  const folder = /^([^{/]*\/)*/.exec(path)?.[0];
  return portablePath(`${folder}Muster status - ${safeFileName(jobName)}.txt`);
}

/** Each destination, with the path of the job's status file there. */
export function statusPlaces({
  settings: { name, writtenFile, failedFile },
}: StoredJob): Map<string, string> {
  return new Map(
    [writtenFile, failedFile].flatMap((one) => (one ? [[one.destinationId, statusPath(name, one)]] : [])),
  );
}

function whatNext(job: StoredJob): string {
  const next = nextRunOf(job);
  if (next)
    return `It is next due on ${inWords(next)}. If this file is unchanged well after that, the job is not running.`;
  return job.isPaused
    ? 'It is paused, so it is not due again.'
    : 'It has no schedule in Muster, so Muster cannot say when it is next due.';
}

/** Returns what went wrong. A channel that cannot be reached still has the news to come, at the next attempt. */
export async function sendMessages(
  { id, settings }: StoredJob,
  attempt: StoredAttempt,
  signal: AbortSignal,
  { store, channels }: JobServices,
): Promise<string[]> {
  const trouble = attempt.cause ? { cause: attempt.cause, rows: rowsInTrouble(attempt, store) } : undefined;
  const wanted = channels.list().filter((channel) => settings.channelIds.includes(channel.id));
  const problems = wanted.map(async (channel) => {
    const told = store.jobs.told(id)[channel.id];
    const { arrived, problem } =
      settings.tellsEveryRun || isNews(trouble, told)
        ? await channels.send(channel.id, messageOf(attempt, hostname(), told !== undefined), signal)
        : { arrived: true, problem: null };
    if (arrived) store.jobs.saveTold(id, channel.id, trouble);
    return problem ? [`A message could not be sent to “${channel.name}”. ${problem}`] : [];
  });
  return (await Promise.all(problems)).flat();
}

function rowsInTrouble({ runId }: StoredAttempt, store: Store): string[] {
  const rows = runId ? store.rows.withOutcome({ id: runId, withRetries: true }, ['failed', 'held']) : [];
  return rows.map(({ externalId, name }) => fingerprint(externalId || name));
}

/** The lines of a job's status file, for people who are not at this computer. */
export function statusLines(job: StoredJob, attempt: StoredAttempt): string[] {
  const { subject, lines } = messageOf({ ...attempt, jobName: job.settings.name }, hostname());
  const read = attempt.fileName ? [`It read ${attempt.fileName}.`] : [];
  return [subject, '', ...lines, ...read, whatNext(job)];
}

/** Writes a status file to each of some `statusPlaces`, and returns what went wrong. */
export async function writeStatus(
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
        (error) => [`Its status file was not written. ${problemOf(error).message}`],
      ),
  );
  return (await Promise.all(problems)).flat();
}
