import { PRACTICE_HR_TOKEN, PRACTICE_HR_URL, type SourceSecrets } from '../contract/connector.ts';
import { ambiguity, obstacle } from '../contract/imports.ts';
import type { JobRun } from '../contract/jobs.ts';
import { Refusal, refuse } from '../contract/result.ts';
import { type Run, runOptionsSchema, type StopCode } from '../contract/runs.ts';
import { counted, listed } from '../contract/words.ts';
import type { Extractor } from '../extractor/extractor.ts';
import type { StoredJob } from '../history/job-store.ts';
import type { OpenImport } from '../imports/open-import.ts';
import { type SendingParts, sendImport } from '../imports/send-import.ts';
import { applyMatches, type OpeningParts, openJobImport } from './job-imports.ts';

const LOGIN_POLL_MS = 2000;
const LOGIN_PATIENCE_MS = 30 * 60_000;
/** Nobody chose these stops, so the job carries such a run on by itself. */
const MISHAPS: StopCode[] = ['interrupted', 'unreachable', 'unavailable', 'signIn', 'sharedLogin', 'storage'];

export interface TurnParts extends SendingParts, OpeningParts {
  extractor: Extractor;
}

export interface TurnOptions {
  allowMoreChanges: boolean;
  sourceSecrets?: SourceSecrets;
}

type Ending = Pick<JobRun, 'status' | 'summary'> & Partial<JobRun>;

/** One run of a job, with nobody watching. It refuses, before writing, wherever a person ought to look first. */
export class JobTurn {
  readonly #job: StoredJob;
  readonly #parts: TurnParts;
  readonly #report: (progress: Partial<JobRun>) => void;

  constructor(job: StoredJob, parts: TurnParts, report: (progress: Partial<JobRun>) => void) {
    this.#job = job;
    this.#parts = parts;
    this.#report = report;
  }

  async take({ allowMoreChanges, sourceSecrets }: TurnOptions): Promise<Ending> {
    const { input } = this.#job.settings;
    const unfinished = await this.#finishEarlierRun();
    if (unfinished) return endingOf(unfinished);
    const refreshed = 'sourceId' in input ? await this.#refresh(input.sourceId, sourceSecrets) : '';
    if (input.kind === 'source') return { status: 'finished', summary: refreshed };

    this.#report({ summary: 'Reading the rows.' });
    const { opened, gone } = await openJobImport(this.#job, false, this.#parts);
    try {
      if (gone.length > 0) {
        const names = listed(gone.map((heading) => `“${heading}”`));
        refuse(
          'mapping',
          `${opened.summary.fileName} no longer has the ${gone.length > 1 ? 'columns' : 'column'} ${names}. Open the job and map it again.`,
        );
      }
      return await this.#send(opened, allowMoreChanges);
    } finally {
      await this.#parts.imports.discard(opened.summary.id);
    }
  }

  /** Rows of an earlier run may be in doubt, and only that run can settle them. Returns it if it stops again. */
  async #finishEarlierRun(): Promise<Run | null> {
    const { history, writer } = this.#parts;
    const id = this.#job.latestRunId;
    const earlier = id && history.runs.find(id) ? writer.get(id) : null;
    if (earlier?.status === 'running') refuse('busy', 'The job’s last run is still being sent.');
    if (earlier?.stop?.code === 'paused')
      refuse('busy', 'The job’s last run is paused. Carry on with it, or stop it, in Runs.');
    if (!earlier?.stop) return null;
    if (!MISHAPS.includes(earlier.stop.code)) {
      await writer.stop(earlier.id, false);
      return null;
    }
    this.#report({ summary: 'Finishing the last run.', runId: earlier.id });
    await writer.resume(earlier.id, { trustUpdateRoute: false, sendHeld: false });
    const resumed = await writer.wait(earlier.id);
    this.#report({ runId: null });
    return resumed.stop ? resumed : null;
  }

  async #refresh(sourceId: string, given: SourceSecrets | undefined): Promise<string> {
    const { extractor, sources } = this.#parts;
    const { name, baseUrl } = sources.get(sourceId).connector;
    const secrets = baseUrl === PRACTICE_HR_URL ? { token: PRACTICE_HR_TOKEN } : given;
    const { id } = await this.#inTurn(() => extractor.start(sourceId, 'incremental', secrets));
    this.#report({ summary: `Reading “${name}”.`, extractionId: id });
    const { status, message, endpoints } = await extractor.wait(id);
    if (status !== 'finished')
      refuse('source', `The source “${name}” ${message ? `failed. ${message}` : 'was cancelled.'}`);
    const total = (kind: 'added' | 'changed' | 'removed') =>
      endpoints.reduce((sum, { changes }) => sum + (changes?.[kind] ?? 0), 0);
    return `${counted(total('added'), 'row')} added, ${total('changed')} changed and ${total('removed')} removed.`;
  }

  async #send(opened: OpenImport, allowMoreChanges: boolean): Promise<Ending> {
    const { settings, matches } = this.#job;
    const problem = obstacle(await opened.view());
    if (problem) throw new Refusal(problem);

    this.#report({ summary: 'Working out what has changed.' });
    await this.#inTurn(() => opened.readAccount(settings.requestsPerSecond, true));
    await applyMatches(opened, matches, (await opened.view()).account?.lists ?? {});
    const question = ambiguity(await opened.thread.call('values'));
    if (question) throw new Refusal(question);
    if (!opened.wasListRead)
      refuse(
        'account',
        'OneTouch’s list of carers could not be read, so the rows could not be checked against it.',
      );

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
    const { id } = await sendImport(opened.summary.id, options, this.#parts);
    this.#report({ summary: 'Sending to OneTouch.', runId: id });
    return endingOf(await this.#parts.writer.wait(id));
  }

  /** Waits while another Muster is using the login. */
  async #inTurn<T>(use: () => Promise<T>): Promise<T> {
    const { clock, closing } = this.#parts;
    for (let waitedMs = 0; ; waitedMs += LOGIN_POLL_MS) {
      try {
        return await use();
      } catch (error) {
        const isInUse = error instanceof Refusal && error.problem.code === 'loginInUse';
        if (!isInUse || waitedMs >= LOGIN_PATIENCE_MS || closing.aborted) throw error;
        this.#report({ summary: `${error.message} Waiting for it to finish.` });
        await clock.sleep(LOGIN_POLL_MS, closing);
      }
    }
  }
}

function endingOf({ id, counts, stop, deliveries }: Run): Ending {
  const parts = [
    [counts.created, 'added'],
    [counts.updated, 'changed'],
    [counts.failed, 'to fix'],
    [counts.held, 'held'],
    [counts.notSent, 'not sent'],
  ].flatMap(([count, what]) => (count ? `${count} ${what}` : []));
  const undelivered = deliveries
    .filter(({ problem }) => problem)
    .map(({ kind, destinationName }) => `The ${kind} rows did not reach ${destinationName}.`);
  const summary = [
    parts.length > 0 ? `${listed(parts)}.` : 'Nothing had changed.',
    stop?.message ?? [],
    undelivered,
  ]
    .flat()
    .join(' ');
  const needsAttention = counts.failed + counts.held + undelivered.length > 0;
  return { status: stop ? 'stopped' : needsAttention ? 'attention' : 'finished', summary, runId: id };
}
