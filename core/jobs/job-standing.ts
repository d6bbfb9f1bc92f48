import type { JobRun } from '../contract/jobs.ts';
import { counted } from '../contract/words.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { Store } from '../store/store.ts';
import { causesInWords, subjectsOf } from './causes.ts';
import { endingOf, summaryOf } from './job-endings.ts';
import type { JobServices } from './job-services.ts';
import { nextRunOf } from './scheduler.ts';

export function attemptView(attempt: StoredAttempt): JobRun {
  const { remarks, tally, isOvertaken, lead, detail, what, explanation, failingSince, retriedMs, ...view } =
    attempt;
  return view;
}

/** The result files of the job's earlier runs that have still not reached its destinations. */
export function lateFiles({ id, settings }: StoredJob, { runId }: JobRun, store: Store) {
  const wanted = [settings.failedFile?.destinationId, settings.writtenFile?.destinationId];
  return store.attempts
    .undelivered(id)
    .filter(({ firstRunId, destinationId }) => firstRunId !== runId && wanted.includes(destinationId));
}

export function describeLate(job: StoredJob, attempt: JobRun, store: Store): string[] {
  const late = new Set(lateFiles(job, attempt, store).map(({ firstRunId }) => firstRunId)).size;
  return late > 0 ? [`The result files of ${counted(late, 'earlier run')} have still not arrived.`] : [];
}

/** Whether, since this attempt, the job has been changed, its failed source has worked, or its file was sent by hand. */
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
export function standingOf(job: StoredJob, attempt: StoredAttempt, services: JobServices): StoredAttempt {
  const { store, writer } = services;
  let now = { ...attempt };
  if (attempt.status === 'running') return now;
  // The job may since have been paused, or given other times.
  if (nextRunOf(job, services)?.toISOString() !== now.retryAt) delete now.retryAt;
  if (attempt.status === 'waiting' && isOvertaken(job, attempt, store)) {
    const summary = `“${job.settings.name}” could not run last time, but the cause may have been put right since. Run the job again to find out.`;
    return { ...now, status: 'untried', summary, hasTooManyChanges: false, fileChoices: [] };
  }
  if (attempt.runId && store.runs.find(attempt.runId)) {
    const ending = endingOf(writer.get(attempt.runId));
    now = { ...now, ...ending, summary: summaryOf(ending, attempt) };
  }

  const late = describeLate(job, attempt, store);
  now.summary = [now.summary, ...late].join(' ');
  const more = ([late.length > 0 && 'undelivered', attempt.untold.length > 0 && 'untold'] as const).filter(
    (one) => one !== false,
  );
  if (more.length > 0 && (now.status === 'finished' || now.status === 'attention'))
    now = { ...now, status: 'attention', causes: [...new Set([...(now.causes ?? []), ...more])] };
  return now.causes ? { ...now, ...causesInWords(now, subjectsOf(job.settings, services)) } : now;
}
