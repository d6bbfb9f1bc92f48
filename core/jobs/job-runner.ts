import { join } from 'node:path';
import type { JobRun } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import type { StoredJob } from '../history/job-store.ts';
import { problemOf } from '../system/problems.ts';
import { type ProcessLock, tryLock } from '../system/process-lock.ts';
import { JobTurn, type TurnOptions, type TurnParts } from './job-turn.ts';

/** Runs jobs and records how each went. A job's lock keeps it from overlapping itself, in any process. */
export class JobRunner {
  readonly #parts: TurnParts;
  readonly #locksFolder: string;
  readonly #announce: (job: StoredJob, run: JobRun) => void;
  readonly #going = new Set<Promise<unknown>>();

  constructor(parts: TurnParts, locksFolder: string, announce: (job: StoredJob, run: JobRun) => void) {
    this.#parts = parts;
    this.#locksFolder = locksFolder;
    this.#announce = announce;
  }

  job(id: string): StoredJob {
    return (
      this.#parts.history.jobs.all().find((job) => job.id === id) ??
      refuse('notFound', 'That job has been removed.')
    );
  }

  async run(id: string, trigger: JobRun['trigger'], options: TurnOptions): Promise<JobRun> {
    const lock = this.#tryLock(this.job(id).id) ?? refuse('busy', 'This job is already running.');
    const going = this.#take(id, trigger, options).finally(() => {
      lock.release();
      this.#going.delete(going);
    });
    this.#going.add(going);
    return going;
  }

  /** A run that is marked as running, but whose lock is free, has lost its process. */
  lastRunOf({ id, lastRun }: StoredJob): JobRun | null {
    const lock = lastRun?.status === 'running' ? this.#tryLock(id) : null;
    if (!lock) return lastRun;
    const latest = this.job(id).lastRun;
    lock.release();
    if (latest?.status !== 'running') return latest;
    return {
      ...latest,
      status: latest.runId ? 'stopped' : 'waiting',
      summary: 'Muster closed before the job had finished.',
    };
  }

  /** The engine stops what they are waiting on. This lets them record that. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#going);
  }

  async #take(id: string, trigger: JobRun['trigger'], options: TurnOptions): Promise<JobRun> {
    const { history, clock } = this.#parts;
    const job = this.job(id);
    const startedAt = clock.now().toISOString();
    let run: JobRun = {
      trigger,
      status: 'running',
      summary: 'Starting.',
      hasTooManyChanges: false,
      startedAt,
      endedAt: null,
      runId: null,
      extractionId: null,
    };
    const report = (progress: Partial<JobRun>) => {
      run = { ...run, ...progress };
      history.jobs.record(id, run);
      this.#announce(job, run);
    };

    report({});
    const ending = await new JobTurn(job, this.#parts, report).take(options).catch((error) => ({
      status: run.runId ? ('stopped' as const) : ('waiting' as const),
      summary: `${problemOf(error).message}${run.runId ? '' : ' Nothing was sent.'}`,
    }));
    report({ ...ending, endedAt: clock.now().toISOString() });
    return run;
  }

  #tryLock(id: string): ProcessLock | null {
    return tryLock(join(this.#locksFolder, `job-${id}.lock`));
  }
}
