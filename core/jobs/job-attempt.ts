import { PRACTICE_HR_TOKEN, PRACTICE_HR_URL, type SourceSecrets } from '../contract/connector.ts';
import { FIELDS } from '../contract/fields.ts';
import { ambiguity, obstacle } from '../contract/imports.ts';
import type { JobRun } from '../contract/jobs.ts';
import { Refusal, refuse } from '../contract/result.ts';
import { type Run, runOptionsSchema, type StopCode } from '../contract/runs.ts';
import type { Extraction } from '../contract/sources.ts';
import { counted, listed } from '../contract/words.ts';
import type { Extractor } from '../extractor/extractor.ts';
import type { OpenImport } from '../imports/open-import.ts';
import { type SendingParts, sendImport } from '../imports/send-import.ts';
import type { StoredJob } from '../store/job-store.ts';
import { problemOf } from '../system/problems.ts';
import type { ProcessLock } from '../system/process-lock.ts';
import {
  CLOSED,
  describeExtraction,
  describeHidden,
  describeRun,
  type Ending,
  endingOf,
} from './job-endings.ts';
import {
  applyMatches,
  type JobImport,
  listsLacking,
  type OpeningParts,
  openJobImport,
} from './job-imports.ts';

const POLL_MS = 2000;
const PATIENCE_MS = 30 * 60_000;
/** Nobody chose these stops, so the job carries such a run on by itself. */
const MISHAPS: StopCode[] = ['interrupted', 'unreachable', 'unavailable', 'signIn', 'sharedLogin', 'storage'];
const MAP_AGAIN = 'Open the job’s rows, check them, and save the job again.';

export interface TurnParts extends SendingParts, OpeningParts {
  extractor: Extractor;
}

export interface TurnOptions {
  allowMoreChanges: boolean;
  sourceSecrets?: SourceSecrets;
}

interface Supervision {
  report(progress: Partial<JobRun>): void;
  /** Aborts when a person stops the job. */
  stopping: AbortSignal;
  tryLockAccount(): ProcessLock | null;
}

/** One run of a job, with nobody watching. It refuses, before writing, wherever a person ought to look first. */
export class JobAttempt {
  readonly #job: StoredJob;
  readonly #parts: TurnParts;
  readonly #supervision: Supervision;
  /** Aborts when the job is stopped or the engine closes. */
  readonly #ending: AbortSignal;
  /** What the summary must say, however it ends. */
  readonly #remarks: string[] = [];
  #runId: string | null = null;

  constructor(job: StoredJob, parts: TurnParts, supervision: Supervision) {
    this.#job = job;
    this.#parts = parts;
    this.#supervision = supervision;
    this.#ending = AbortSignal.any([parts.closing, supervision.stopping]);
  }

  /** It never rejects. */
  async take(options: TurnOptions): Promise<Ending> {
    const ending = await this.#work(options).catch((error): Ending => {
      const cutShort = this.#parts.closing.aborted ? CLOSED : 'The job was stopped.';
      const why = this.#ending.aborted ? cutShort : problemOf(error).message;
      if (this.#runId) return { status: 'stopped', summary: why };
      return { status: 'waiting', summary: `${why} Nothing was sent.` };
    });
    return { ...ending, summary: [ending.summary, ...this.#remarks].join(' ') };
  }

  async #work({ allowMoreChanges, sourceSecrets }: TurnOptions): Promise<Ending> {
    const { input } = this.#job.settings;
    const unfinished = await this.#finishEarlierRun();
    if (unfinished) return endingOf(unfinished);
    const extraction = 'sourceId' in input && (await this.#refresh(input.sourceId, sourceSecrets));
    if (extraction && input.kind === 'source')
      return { status: 'finished', summary: describeExtraction(extraction) };

    this.#begin('Reading the rows.');
    const rows = await openJobImport(this.#job, false, this.#parts, this.#ending);
    try {
      const view = await rows.opened.view();
      // A table's columns come from its rows, so an empty one may have none.
      if (view.table && view.rowCount === 0)
        return { status: 'finished', summary: 'There were no rows to send.' };
      this.#checkInput(rows);
      const problem = obstacle(view);
      if (problem) refuse(problem.code, `${problem.message} ${MAP_AGAIN}`);
      const ending = await this.#withAccount(() => this.#send(rows, allowMoreChanges));
      this.#remarks.push(...describeHidden(view));
      return ending;
    } finally {
      await this.#parts.imports.discard(rows.opened.summary.id);
    }
  }

  /** Rows of an earlier run may be in doubt, and only that run can settle them. Returns it if it stops again. */
  async #finishEarlierRun(): Promise<Run | null> {
    const { store, writer } = this.#parts;
    const id = this.#job.latestRunId;
    const earlier = id && store.runs.find(id) ? writer.get(id) : null;
    if (earlier?.status === 'running') refuse('busy', 'The job’s last run is still being sent.');
    if (earlier?.stop?.code === 'paused')
      refuse('busy', 'The job’s last run is paused. Carry on with it, or stop it, in Runs.');
    if (!earlier?.stop) return null;
    if (!MISHAPS.includes(earlier.stop.code)) {
      await writer.stop(earlier.id, false);
      return null;
    }
    const resumed = await this.#withAccount(async () => {
      this.#begin('Finishing the last run.');
      await writer.resume(earlier.id, { trustUpdateRoute: false, sendHeld: false }).catch((error) => {
        const { code, message } = problemOf(error);
        refuse(code, `The job’s last run is unfinished. ${message} Carry on with it, or stop it, in Runs.`);
      });
      return this.#follow(earlier.id, 'Finishing the last run.');
    });
    if (resumed.stop) return resumed;
    this.#remarks.push(`Before that, the last run was finished: ${describeRun(resumed)}`);
    this.#runId = null;
    return null;
  }

  async #refresh(sourceId: string, given: SourceSecrets | undefined): Promise<Extraction> {
    const { extractor, sources } = this.#parts;
    const { name, baseUrl } = sources.get(sourceId).connector;
    const secrets = baseUrl === PRACTICE_HR_URL ? { token: PRACTICE_HR_TOKEN } : given;
    this.#begin(`Reading “${name}”.`);
    const { id } = await this.#inTurn(() => extractor.start(sourceId, 'incremental', secrets));
    this.#supervision.report({ summary: `Reading “${name}”.`, extractionId: id });
    const extraction = await cancelledBy(this.#ending, extractor.wait(id), () => extractor.cancel(id));
    const { status, message } = extraction;
    if (status !== 'finished')
      refuse('source', `The source “${name}” ${message ? `failed. ${message}` : 'was cancelled.'}`);
    return extraction;
  }

  #checkInput({ opened, gone, doubt, savedMs }: JobImport): void {
    const { fileName } = opened.summary;
    const { settings, fileSavedMs } = this.#job;
    if (gone.length > 0) {
      const names = listed(gone.map((heading) => `“${heading}”`));
      const columns = gone.length > 1 ? 'columns' : 'column';
      refuse('mapping', `${fileName} no longer has the ${columns} ${names}. ${MAP_AGAIN}`);
    }
    if (doubt) refuse('question', `${doubt} ${MAP_AGAIN}`);
    // Once the newest file has been filed away, last week's would put last week's values back.
    if (settings.input.kind === 'folder' && (savedMs ?? 0) < (fileSavedMs ?? 0)) {
      refuse(
        'file',
        `${fileName} is older than the file that the job last sent. To send it anyway, save the job again.`,
      );
    }
  }

  async #send({ opened, savedMs }: JobImport, allowMoreChanges: boolean): Promise<Ending> {
    const { id: jobId, settings } = this.#job;
    await this.#plan(opened);
    const { counts, plan } = await opened.thread.call('review');
    if (counts.rows === 0) return { status: 'finished', summary: 'There were no rows to send.' };
    const changes = (plan?.counts.new ?? 0) + (plan?.counts.changed ?? 0);
    if (changes > settings.maxChanges && !allowMoreChanges) {
      const summary = `It would add or change ${counted(changes, 'carer')}, and the job allows ${settings.maxChanges}. Nothing was sent.`;
      return { status: 'waiting', summary, hasTooManyChanges: true };
    }

    // The run makes its own plan, and the limit holds it to this one should the account have changed meanwhile.
    const options = runOptionsSchema.parse({
      ...settings,
      setAsideProblems: true,
      limit: Math.max(changes, settings.maxChanges),
    });
    const { id } = opened.summary;
    this.#ending.throwIfAborted();
    this.#parts.store.jobs.intend(jobId, id, savedMs);
    await sendImport(id, options, this.#parts);
    return endingOf(await this.#follow(id, 'Sending to OneTouch.'));
  }

  /** Reads the account, and refuses if the rows cannot be checked against it as well as they usually are. */
  async #plan(opened: OpenImport): Promise<void> {
    const { settings, matches, unlisted } = this.#job;
    this.#begin('Working out what has changed.');
    await this.#inTurn(() => opened.readAccount(settings.requestsPerSecond, true, this.#ending));
    const { mapping, account } = await opened.view();
    const lists = account?.lists ?? {};
    const lost = listsLacking(mapping, lists).find((field) => !unlisted.includes(field));
    if (lost || !opened.wasListRead) {
      const list = lost ? `${FIELDS[lost].label} list` : 'list of carers';
      refuse('account', `OneTouch’s ${list} could not be read, so the rows could not be checked against it.`);
    }
    await applyMatches(opened, matches, lists);
    const question = ambiguity(await opened.thread.call('values'));
    if (question) refuse('question', `${question.message} ${MAP_AGAIN}`);
  }

  #begin(summary: string): void {
    this.#ending.throwIfAborted();
    this.#supervision.report({ summary, runId: null });
  }

  /** Closing is left to the writer, which marks the run as one to be carried on. */
  #follow(runId: string, summary: string): Promise<Run> {
    const { writer } = this.#parts;
    this.#runId = runId;
    this.#supervision.report({ summary, runId });
    return cancelledBy(this.#supervision.stopping, writer.wait(runId), () => writer.stop(runId, false));
  }

  /** Two jobs that planned at the same moment could each add the same new carer. */
  async #withAccount<T>(work: () => Promise<T>): Promise<T> {
    const lock = await this.#inTurn(
      async () => this.#supervision.tryLockAccount() ?? refuse('busy', 'Another job is using the account.'),
    );
    try {
      return await work();
    } finally {
      lock.release();
    }
  }

  /** Waits while something else has the login, the account or the source. */
  async #inTurn<T>(use: () => Promise<T>): Promise<T> {
    for (let waitedMs = 0; ; waitedMs += POLL_MS) {
      this.#ending.throwIfAborted();
      try {
        return await use();
      } catch (error) {
        const isInUse = error instanceof Refusal && ['loginInUse', 'busy'].includes(error.problem.code);
        if (!isInUse || waitedMs >= PATIENCE_MS) throw error;
        if (waitedMs === 0) this.#supervision.report({ summary: `Waiting for its turn. ${error.message}` });
        await this.#parts.clock.sleep(POLL_MS, this.#ending);
      }
    }
  }
}

/** Waits for some work, which `cancel` brings to an end if the signal aborts, or has already. */
function cancelledBy<T>(signal: AbortSignal, work: Promise<T>, cancel: () => Promise<unknown>): Promise<T> {
  // Whatever goes wrong in cancelling shows in the work itself.
  const onAbort = () =>
    void Promise.resolve()
      .then(cancel)
      .catch(() => {});
  if (signal.aborted) onAbort();
  signal.addEventListener('abort', onAbort);
  return work.finally(() => signal.removeEventListener('abort', onAbort));
}
