import type { Page } from '../contract/call.ts';
import type { CallInput } from '../contract/index.ts';
import type { JobRun } from '../contract/jobs.ts';
import { Queries } from './table.ts';

/** An attempt as it ended. */
export interface StoredAttempt extends JobRun {
  /** The part of its summary that stays true whatever becomes of its run. */
  remarks: string[];
  /** What it did, as counts, in sentences that hold nobody's details. */
  tally: string[];
  /** What comes before its own summary: how it finished the run of an earlier attempt. */
  lead?: string;
  /** What the attempt can add to its causes, in words that hold nobody's details. */
  detail?: string;
  /** More exact words for its first cause's `what`. */
  what?: string;
  /** Each cause in words, followed by its own remedy. */
  explanation?: JobRun['remedy'][];
  /** The start of the first attempt in an unbroken row of passing failures. */
  failingSince?: string;
  /** How long its scheduled time has been tried for, with the wait until `retryAt`. */
  retriedMs?: number;
  /** The cause of a waiting attempt may have been put right since. */
  isOvertaken?: boolean;
}

export type AttemptFilter = CallInput<'jobs.attempts'>;

/** Every attempt of every job. */
export class AttemptStore extends Queries {
  save(attempt: StoredAttempt): void {
    this.sql(
      'INSERT INTO job_attempts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET details = excluded.details',
    ).run(attempt.id, attempt.jobId, JSON.stringify(attempt));
  }

  latest(jobId: string): StoredAttempt | undefined {
    return this.list({ jobId, offset: 0, limit: 1 }).rows[0];
  }

  /** Newest first. */
  list(filter: AttemptFilter): Page<StoredAttempt> {
    const where = filter.jobId === undefined ? '' : 'WHERE job_id = @jobId';
    return this.pageOfDetails(`job_attempts ${where}`, filter);
  }

  /** The result files of a job's runs that have not arrived, oldest first. */
  undelivered(jobId: string): { firstRunId: string; destinationId: string }[] {
    return this.sql<[string], { firstRunId: string; destinationId: string }>(
      `SELECT first_run_id AS firstRunId, value ->> 'destinationId' AS destinationId FROM runs, json_each(deliveries)
         WHERE first_run_id IN (SELECT details ->> 'runId' FROM job_attempts WHERE job_id = ?)
           AND status <> 'running' AND value ->> 'problem' IS NOT NULL
         ORDER BY sequence`,
    ).all(jobId);
  }

  /** Replaces the summary of each waiting attempt that began by this time with its cause, which never quotes a row. */
  forgetQuotes(until: string): void {
    this.sql(
      `UPDATE job_attempts SET details = json_set(details, '$.summary', details ->> 'cause')
         WHERE details ->> 'startedAt' <= ? AND details ->> 'status' = 'waiting' AND details ->> 'cause' <> details ->> 'summary'`,
    ).run(until);
  }

  /** Clears what attempts said about an erased run, since that may quote a row. */
  forgetRun(runId: string): void {
    const erased = {
      status: 'untried',
      summary: 'The job’s run has been erased.',
      remarks: [],
      causes: [],
      remedy: null,
    };
    this.sql(
      `UPDATE job_attempts SET details = json_set(json_patch(details, ?), '$.runId', NULL, '$.cause', NULL)
         WHERE details ->> 'runId' = ?`,
    ).run(JSON.stringify(erased), runId);
  }
}
