import { join } from 'node:path';
import type { JobRun } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import type { StoredJob } from '../store/job-store.ts';
import { ifFree, tryLock } from '../system/process-lock.ts';
import { JobAttempt, type TurnOptions, type TurnParts } from './job-attempt.ts';
import { CLOSED } from './job-endings.ts';
import { isDue } from './scheduler.ts';

/** Runs jobs and records how each went. A job's lock keeps it from overlapping itself, in any process. */
export class JobRunner {
  readonly #parts: TurnParts;
  readonly #locksFolder: string;
  readonly #announce: (job: StoredJob, run: JobRun) => void;
  readonly #going = new Map<string, { stopper: AbortController; ended: Promise<JobRun> }>();

  constructor(parts: TurnParts, locksFolder: string, announce: (job: StoredJob, run: JobRun) => void) {
    this.#parts = parts;
    this.#locksFolder = locksFolder;
    this.#announce = announce;
  }

  job(id: string): StoredJob {
    return (
      this.#parts.store.jobs.all().find((job) => job.id === id) ??
      refuse('notFound', 'That job has been removed.')
    );
  }

  async run(id: string, trigger: JobRun['trigger'], options: TurnOptions): Promise<JobRun> {
    if (this.#parts.closing.aborted) refuse('cancelled', 'Muster is closing.');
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
    const abandoned = ifFree(this.#lockPath(`job-${id}`), (): JobRun | null => {
      const latest = this.job(id).lastRun;
      if (latest?.status !== 'running') return latest;
      return { ...latest, status: latest.runId ? 'stopped' : 'waiting', summary: CLOSED };
    });
    return abandoned ?? lastRun;
  }

  /** The engine stops what they are waiting on. This lets them record that. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#going.values()].map(({ ended }) => ended));
  }

  async #take(id: string, trigger: JobRun['trigger'], options: TurnOptions, stopping: AbortSignal) {
    const { store, clock, closing } = this.#parts;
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
    const tryLockAccount = () => tryLock(this.#lockPath(`jobs-for-${job.settings.connectionId}`));
    const ending = await new JobAttempt(job, this.#parts, { report, stopping, tryLockAccount }).take(options);
    // A time that was cut short by closing, or by a crash, is still due at the next start.
    if (isScheduled && !closing.aborted) store.jobs.settle(job, run.startedAt);
    report({ ...ending, endedAt: clock.now().toISOString() });
    return run;
  }

  #lockPath(name: string): string {
    return join(this.#locksFolder, `${name}.lock`);
  }
}
