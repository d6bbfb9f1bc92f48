import { addAbortListener } from 'node:events';
import { join } from 'node:path';
import type { CauseCode } from '../contract/causes.ts';
import { PRACTICE_HR_TOKEN, PRACTICE_HR_URL } from '../contract/connector.ts';
import type { Import } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';
import type { Run } from '../contract/runs.ts';
import type { Extraction } from '../contract/sources.ts';
import { counted, listed } from '../contract/words.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';
import type { StoredJob } from '../store/job-store.ts';
import { tryLock } from '../system/process-lock.ts';
import { inTurn } from '../system/turns.ts';
import type { InputFile } from './input-files.ts';
import { describeExtraction, type Ending } from './job-endings.ts';
import { type AttemptOptions, type JobImport, openJobImport } from './job-imports.ts';
import type { JobServices } from './job-services.ts';

const PATIENCE_MS = 30 * 60_000;

/** A source that reads OneTouch may have another login than its job, so its troubles are told as the source's. */
const OF_SOURCE: Partial<Record<CauseCode, CauseCode>> = {
  signIn: 'sourceSignIn',
  unreachable: 'sourceDown',
  unavailable: 'sourceDown',
};

interface Supervision {
  report(progress: Partial<StoredAttempt>): void;
  /** Aborts when a person stops the job. */
  stopping: AbortSignal;
}

/** The steps that an attempt is made of, and what they have to tell. Each waits its turn, and ends if the job is stopped. */
export class AttemptSteps {
  readonly job: StoredJob;
  readonly options: AttemptOptions;
  readonly services: JobServices;
  /** Aborts when the job is stopped or the engine closes. */
  readonly ending: AbortSignal;
  /** What the summary must say, however the attempt ends. */
  readonly remarks: string[] = [];
  /** What the attempt did before its own run, in words that can be sent to anyone. */
  readonly tally: string[] = [];
  lead: string | undefined;
  /** What to add to the attempt's ending when a step refuses, such as the files to choose from. */
  why: Partial<Ending> = {};
  runId: string | null = null;
  readonly #supervision: Supervision;

  constructor(job: StoredJob, options: AttemptOptions, services: JobServices, supervision: Supervision) {
    this.job = job;
    this.options = options;
    this.services = services;
    this.ending = AbortSignal.any([services.closing, supervision.stopping]);
    this.#supervision = supervision;
  }

  begin(summary: string): void {
    this.ending.throwIfAborted();
    this.runId = null;
    this.#supervision.report({ summary, runId: null });
  }

  async readSource(sourceId: string, mode: Extraction['mode']): Promise<Extraction> {
    const { extractor, sources } = this.services;
    const { name, baseUrl } = sources.get(sourceId).connector;
    const secrets = baseUrl === PRACTICE_HR_URL ? { token: PRACTICE_HR_TOKEN } : this.options.sourceSecrets;
    this.begin(`Reading “${name}”.`);
    const { id } = await this.inTurn(() =>
      extractor.start({ sourceId, mode, secrets, allowsFewer: this.options.allowsFewer }),
    );
    this.#supervision.report({ summary: `Reading “${name}”.`, extractionId: id });
    const extraction = await cancelledBy(this.ending, extractor.wait(id), () => extractor.cancel(id));
    const { status, message, notes, endpoints, cause = 'cancelled' } = extraction;
    if (status !== 'finished') {
      const failed = endpoints.find(({ state }) => state === 'fetching');
      this.why = { detail: failed && message ? `Muster was reading its table “${failed.name}”.` : undefined };
      refuse(
        'source',
        `The source “${name}” ${message ? `failed. ${message}` : 'was cancelled.'}`,
        OF_SOURCE[cause] ?? cause,
      );
    }
    this.remarks.push(...notes.filter((note) => !this.remarks.includes(note)));
    const warned =
      notes.length > 0 ? ` The source’s page in Muster shows ${counted(notes.length, 'warning')}.` : '';
    this.tally.push(`The job read its source: ${describeExtraction(extraction)}${warned}`);
    return extraction;
  }

  /** Opens the job's rows for the length of `work`, unless they are not as the job expects. Null is an empty table. */
  async withRows<T>(work: (rows: JobImport | null) => Promise<T>): Promise<T> {
    this.begin('Reading the rows.');
    const rows = await openJobImport(this.job, false, this.ending, this.services, this.options);
    const { id, fileName } = rows.opened.summary;
    try {
      this.#supervision.report({ fileName });
      const view = await rows.opened.view();
      // A table's columns come from its rows, so an empty one may have none.
      if (view.table && view.rowCount === 0) return await work(null);
      this.#check(view, rows.file);
      return await work(view.rowCount > 0 ? rows : this.#acceptEmpty(view, rows.file));
    } finally {
      await this.services.imports.discard(id);
    }
  }

  /** Closing is left to the writer, which marks the run as one to be carried on. */
  follow(runId: string, summary: string): Promise<Run> {
    const { writer } = this.services;
    const { report, stopping } = this.#supervision;
    this.runId = runId;
    report({ summary, runId });
    const ended = writer.wait(runId, (activity) => report({ summary: activity }));
    return cancelledBy(stopping, ended, async () => writer.stop(runId, false));
  }

  /** Two jobs that planned at the same moment could each add the same new carer. */
  async withAccount<T>(work: () => Promise<T>): Promise<T> {
    const { register, connections, locksFolder } = this.services;
    const accountId = register.accountOf(connections.loginKey(this.job.settings.connectionId ?? ''));
    const lockPath = join(locksFolder, `jobs-for-${accountId}.lock`);
    const lock = await this.inTurn(
      () => tryLock(lockPath) ?? refuse('inUse', 'Another job is using the account.'),
    );
    return work().finally(lock.release);
  }

  /** Waits while something else has the login, the account or the source. */
  inTurn<T>(use: () => T | Promise<T>): Promise<T> {
    this.ending.throwIfAborted();
    return inTurn(use, {
      clock: this.services.clock,
      signal: this.ending,
      maxWaitMs: PATIENCE_MS,
      onWait: (why) => this.#supervision.report({ summary: `Waiting for its turn. ${why}` }),
    });
  }

  /** An export that has failed often has only its headings. So does a list of starters, in any quiet week. */
  #acceptEmpty({ fileName }: Import, file: InputFile | null): null {
    const { id, settings, recipe } = this.job;
    const { jobs } = this.services.store;
    const isAccepted = this.options.allowsFewer || (file && file.sent.savedMs === jobs.sentFile(id)?.savedMs);
    if (!isAccepted && settings.operation !== 'create' && !recipe?.hasNewPeople)
      refuse('noRows', `${fileName} has headings but no carers.`);
    if (file) jobs.saveSentFile(id, file.sent);
    return null;
  }

  #check({ fileName, isCutShort, job, columns, leavingColumn }: Import, file: InputFile | null): void {
    if (file?.doubt) {
      this.why = { fileChoices: file.doubt.choices };
      refuse('file', file.doubt.message, 'inputDoubt');
    }
    if (isCutShort) refuse('file', `${fileName} stops in the middle of a row, so it may be incomplete.`);
    const { goneSheets = [], gone = [], newColumns = [], doubt } = job ?? {};
    const leavingDates = newColumns.find((heading) => heading === columns[leavingColumn ?? -1]?.heading);
    if (goneSheets[0]) refuse('mapping', `The file no longer has the sheet “${goneSheets[0]}”.`);
    if (gone.length > 0) {
      const columns = `${gone.length > 1 ? 'columns' : 'column'} ${listed(gone.map(({ heading }) => `“${heading}”`))}`;
      this.why = { what: `The rows from {input} no longer have the ${columns}.` };
      refuse('mapping', `${fileName} no longer has the ${columns}.`);
    }
    if (leavingDates)
      refuse(
        'mapping',
        `${fileName} has a new column, “${leavingDates}”, which seems to say when carers leave.`,
      );
    if (doubt) refuse('question', doubt);
  }
}

/** Waits for some work, which `cancel` brings to an end if the signal aborts, or has already. */
function cancelledBy<T>(signal: AbortSignal, work: Promise<T>, cancel: () => Promise<unknown>): Promise<T> {
  // Whatever goes wrong in cancelling shows in the work itself.
  const listener = addAbortListener(signal, () => cancel().catch(() => {}));
  return work.finally(() => listener[Symbol.dispose]());
}
