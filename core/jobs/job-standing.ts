import type { JobRun } from '../contract/jobs.ts';
import { counted } from '../contract/words.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { Store } from '../store/store.ts';
import { UNDELIVERED, UNTOLD } from './causes.ts';
import { endingOf } from './job-endings.ts';
import type { JobServices } from './job-services.ts';

export function attemptView({ remarks: _, tally: __, isOvertaken: ___, ...attempt }: StoredAttempt): JobRun {
  return attempt;
}

/** What the runs before an attempt's own have still to send to the job's destinations. */
export function lateFiles({ id, settings }: StoredJob, { runId }: StoredAttempt, store: Store) {
  const wanted = [settings.failedFile?.destinationId, settings.writtenFile?.destinationId];
  return store.attempts
    .undelivered(id)
    .filter(({ firstRunId, destinationId }) => firstRunId !== runId && wanted.includes(destinationId));
}

/** Whether its job has been changed, its failed source has worked, or its rows have been sent by hand. */
function isOvertaken(job: StoredJob, attempt: StoredAttempt, store: Store): boolean {
  const { input, connectionId } = job.settings;
  const since = { from: attempt.endedAt ?? attempt.startedAt, offset: 0, limit: 50 };
  const hadFailed = store.sources.extraction(attempt.extractionId ?? '')?.extraction.status !== 'finished';
  const [extraction] =
    'sourceId' in input && hadFailed
      ? store.sources.extractions({ ...since, sourceId: input.sourceId }).rows
      : [];
  return (
    attempt.isOvertaken === true ||
    extraction?.status === 'finished' ||
    store.runs
      .list(since)
      .rows.some(
        (run) => run.fileName === attempt.fileName && run.connectionId === connectionId && !run.setup.jobName,
      )
  );
}

/** A job's latest attempt as things stand now, when its rows may have been fixed or its files delivered. */
export function standingOf(
  job: StoredJob,
  attempt: StoredAttempt,
  { store, writer }: JobServices,
): StoredAttempt {
  let now = { ...attempt };
  if (attempt.status === 'running') return now;
  if (attempt.status === 'waiting' && isOvertaken(job, attempt, store)) {
    const summary = 'It waited, and things have changed since. Run it to see whether that has mended it.';
    return { ...now, status: 'untried', summary, hasTooManyChanges: false, fileChoices: [] };
  }
  if (attempt.runId && store.runs.find(attempt.runId)) {
    const ending = endingOf(writer.get(attempt.runId));
    now = { ...now, ...ending, summary: [ending.summary, ...attempt.remarks].join(' ') };
  }

  const late = new Set(lateFiles(job, attempt, store).map(({ firstRunId }) => firstRunId)).size;
  if (late > 0) now.summary += ` The result files of ${counted(late, 'earlier run')} have still not arrived.`;
  const cause = (late > 0 && UNDELIVERED) || (attempt.untold.length > 0 && UNTOLD);
  const wasDone = now.status === 'finished' || now.hasOnlyLeavers;
  return cause && wasDone ? { ...now, status: 'attention', cause, hasOnlyLeavers: false } : now;
}
