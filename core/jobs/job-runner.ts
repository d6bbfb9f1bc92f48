import { join } from 'node:path';
import type { Page } from '../contract/call.ts';
import { CAUSES } from '../contract/causes.ts';
import type { JobRun } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import type { AttemptFilter, StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { StoredRun } from '../store/run-store.ts';
import { newId } from '../system/ids.ts';
import { interrupted, tryLock } from '../system/process-lock.ts';
import { AttemptSteps } from './attempt-steps.ts';
import { causesInWords, subjectsOf } from './causes.ts';
import { takeAttempt } from './job-attempt.ts';
import { type AttemptOptions, NEEDS_FILE } from './job-imports.ts';
import type { JobServices } from './job-services.ts';
import { attemptView, standingOf } from './job-standing.ts';
import { sendNotifications } from './messages/notifier.ts';
import { isDue, retryAfter } from './scheduler.ts';

/** Runs jobs and records how each went. A job's lock keeps it from overlapping itself, in any process. */
export class JobRunner {
  readonly #services: JobServices;
  readonly #going = new Map<string, { stopper: AbortController; ended: Promise<JobRun> }>();

  constructor(services: JobServices) {
    this.#services = services;
  }

  job(id: string): StoredJob {
    return this.#services.store.jobs.find(id) ?? refuse('notFound', 'That job has been removed.');
  }

  async run(id: string, trigger: JobRun['trigger'], options: AttemptOptions): Promise<JobRun> {
    if (this.#services.closing.aborted) refuse('cancelled', 'Muster is closing.');
    if (this.job(id).settings.input.kind === 'dropped' && !options.file) refuse('invalid', NEEDS_FILE);
    const lock = tryLock(this.#lockPath(id)) ?? refuse('busy', 'This job is already running.');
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
    if (!going && this.#latest(id)?.status === 'running')
      refuse('busy', 'Another Muster is running this job. Stop it there.');
    const byHand = !going && this.#sentByHand(this.job(id), this.#latest(id));
    if (byHand && byHand.status === 'running') await this.#services.writer.stop(byHand.id, false);
    going?.stopper.abort();
    await going?.ended;
  }

  /** The job's latest attempt or, if a person has since sent a file under the job, that run. Both are brought up to date. */
  lastRunOf(job: StoredJob): JobRun | null {
    const attempt = this.#latest(job.id);
    const run = this.#sentByHand(job, attempt);
    if (!run) return attempt ? attemptView(standingOf(job, attempt, this.#services)) : null;
    const { id: runId, fileName, endedAt, startedAt, status } = run;
    const sent = { ...newAttempt(job, 'person', new Date(startedAt)), id: runId, runId, fileName, endedAt };
    const summary = `Sending ${fileName}.`;
    return attemptView(
      status === 'running'
        ? { ...sent, summary }
        : standingOf(job, { ...sent, status: 'finished' }, this.#services),
    );
  }

  /** Past attempts, each as it ended. */
  attempts(filter: AttemptFilter): Page<JobRun> {
    const { jobs, attempts } = this.#services.store;
    for (const { id } of jobs.all()) this.#latest(id);
    const { total, rows } = attempts.list(filter);
    return { total, rows: rows.map(attemptView) };
  }

  /** Notes that whatever a waiting job was waiting for may have been put right. */
  overtake(id: string): void {
    const attempt = this.#latest(id);
    if (attempt?.status === 'waiting') this.#services.store.attempts.save({ ...attempt, isOvertaken: true });
  }

  get isBusy(): boolean {
    return this.#going.size > 0;
  }

  /** Waits for the running jobs to record that the engine has stopped them. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#going.values()].map(({ ended }) => ended));
  }

  #sentByHand({ latestRunId: id }: StoredJob, attempt: StoredAttempt | undefined): StoredRun | undefined {
    const { store, writer } = this.#services;
    if (!id || id === attempt?.runId || attempt?.status === 'running') return undefined;
    const run = store.runs.find(id) && writer.stored(id);
    return run && run.startedAt >= (attempt?.endedAt ?? attempt?.startedAt ?? '') ? run : undefined;
  }

  #latest(id: string): StoredAttempt | undefined {
    const read = () => this.#services.store.attempts.latest(id);
    const attempt = read();
    if (attempt?.status !== 'running') return attempt;
    return interrupted(this.#lockPath(id), read, (lost) => this.#endLost(lost)) ?? attempt;
  }

  #endLost(attempt: StoredAttempt): StoredAttempt {
    const status = attempt.runId ? 'stopped' : 'waiting';
    const { what } = CAUSES.interrupted;
    const ended: StoredAttempt = { ...attempt, status, summary: what, cause: what, causes: ['interrupted'] };
    this.#services.store.attempts.save(ended);
    return ended;
  }

  async #take(id: string, trigger: JobRun['trigger'], options: AttemptOptions, stopping: AbortSignal) {
    const { store, clock, closing, emit } = this.#services;
    const job = this.job(id);
    const isScheduled = trigger === 'schedule';
    if (isScheduled && !isDue(job, this.#services)) refuse('busy', 'Another Muster has just run this job.');
    const earlier = store.attempts.latest(id);
    if (earlier?.status === 'running') this.#endLost(earlier);
    let attempt = newAttempt(job, trigger, clock.now());
    const report = (progress: Partial<StoredAttempt>) => {
      attempt = { ...attempt, ...progress };
      store.attempts.save(attempt);
      emit({ type: 'job', run: attemptView(attempt) });
    };

    report({});
    const startMs = clock.monotonicMs();
    const ending = await takeAttempt(new AttemptSteps(job, options, this.#services, { report, stopping }));
    const ended = { ...attempt, ...ending };
    if (!closing.aborted)
      Object.assign(ended, retryAfter(ended, earlier, clock.monotonicMs() - startMs, clock.now()));
    Object.assign(ended, causesInWords(ended, subjectsOf(job.settings, this.#services)));
    // A time that is to be tried again, or was cut short by closing or by a crash, is still due.
    const isOver = !closing.aborted && !ended.retryAt;
    if (isOver && (isScheduled || (options.file && ending.runId))) store.jobs.settle(job, attempt.startedAt);
    // On a computer that is seldom on, the retries can last for days, and somebody must be told before they end.
    if (isOver || (ended.retryAt && earlier?.isPassing && !ended.isPassing)) {
      const signal = AbortSignal.any([stopping, closing]);
      await sendNotifications(this.job(id), ended, this.#services, signal, (summary) => report({ summary }));
    }
    attempt = { ...ended, endedAt: clock.now().toISOString() };
    store.attempts.save(attempt);
    const standing = attemptView(standingOf(job, attempt, this.#services));
    emit({ type: 'job', run: standing });
    return standing;
  }

  #lockPath(id: string): string {
    return join(this.#services.locksFolder, `job-${id}.lock`);
  }
}

function newAttempt({ id, settings }: StoredJob, trigger: JobRun['trigger'], now: Date): StoredAttempt {
  return {
    id: newId(),
    jobId: id,
    jobName: settings.name,
    trigger,
    status: 'running',
    summary: 'Starting.',
    remarks: [],
    tally: [],
    cause: null,
    untold: [],
    hasTooManyChanges: false,
    fileChoices: [],
    startedAt: now.toISOString(),
    endedAt: null,
    fileName: null,
    runId: null,
    extractionId: null,
  };
}
