import { join } from 'node:path';
import type { JobRun } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import type { StoredJob } from '../store/job-store.ts';
import { interrupted, tryLock } from '../system/process-lock.ts';
import { type AttemptOptions, type AttemptServices, JobAttempt } from './job-attempt.ts';
import { CLOSED } from './job-endings.ts';
import { isDue } from './scheduler.ts';

/** Runs jobs and records how each went. A job's lock keeps it from overlapping itself, in any process. */
export class JobRunner {
  readonly #services: AttemptServices;
  readonly #locksFolder: string;
  readonly #announce: (job: StoredJob, run: JobRun) => void;
  readonly #going = new Map<string, { stopper: AbortController; ended: Promise<JobRun> }>();

  constructor(
    services: AttemptServices,
    locksFolder: string,
    announce: (job: StoredJob, run: JobRun) => void,
  ) {
    this.#services = services;
    this.#locksFolder = locksFolder;
    this.#announce = announce;
  }

  job(id: string): StoredJob {
    return (
      this.#services.store.jobs.all().find((job) => job.id === id) ??
      refuse('notFound', 'That job has been removed.')
    );
  }

  async run(id: string, trigger: JobRun['trigger'], options: AttemptOptions): Promise<JobRun> {
    if (this.#services.closing.aborted) refuse('cancelled', 'Muster is closing.');
    const lock =
      tryLock(this.#lockPath(`job-${this.job(id).id}`)) ?? refuse('busy', 'This job is already running.');
    const stopper = new AbortController();
    const ended = this.#take(id, trigger, options, stopper.signal).finally(() => {
      lock.release();
      this.#going.delete(id);
    });
    this.#going.set(id, { stopper, ended });
    return ended;
  }

  async stop(id: string): Promise<void> {
    const going = this.#going.get(id);
    if (!going && this.lastRunOf(this.job(id))?.status === 'running')
      refuse('busy', 'Another Muster is running this job. Stop it there.');
    going?.stopper.abort();
    await going?.ended;
  }

  /** One that has lost its process is shown as having ended. */
  lastRunOf({ id, lastRun }: StoredJob): JobRun | null {
    if (lastRun?.status !== 'running') return lastRun;
    const end = (run: JobRun): JobRun => ({
      ...run,
      status: run.runId ? 'stopped' : 'waiting',
      summary: CLOSED,
    });
    return interrupted(this.#lockPath(`job-${id}`), () => this.job(id).lastRun, end) ?? lastRun;
  }

  /** The engine stops what they are waiting on. This lets them record that. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#going.values()].map(({ ended }) => ended));
  }

  async #take(id: string, trigger: JobRun['trigger'], options: AttemptOptions, stopping: AbortSignal) {
    const { store, clock, closing } = this.#services;
    const job = this.job(id);
    const isScheduled = trigger === 'schedule';
    if (isScheduled && !isDue(job, clock.now())) refuse('busy', 'Another Muster has just run this job.');
    let run: JobRun = {
      trigger,
      status: 'running',
      summary: 'Starting.',
      hasTooManyChanges: false,
      startedAt: clock.now().toISOString(),
      endedAt: null,
      runId: null,
      extractionId: null,
    };
    const report = (progress: Partial<JobRun>) => {
      run = { ...run, ...progress };
      store.jobs.record(id, run);
      this.#announce(job, run);
    };

    report({});
    const tryLockAccount = (accountId: number) => tryLock(this.#lockPath(`jobs-for-${accountId}`));
    const ending = await new JobAttempt(job, this.#services, { report, stopping, tryLockAccount }).take(
      options,
    );
    // A time that was cut short by closing, or by a crash, is still due at the next start.
    if (isScheduled && !closing.aborted) store.jobs.settle(job, run.startedAt);
    report({ ...ending, endedAt: clock.now().toISOString() });
    return run;
  }

  #lockPath(name: string): string {
    return join(this.#locksFolder, `${name}.lock`);
  }
}
