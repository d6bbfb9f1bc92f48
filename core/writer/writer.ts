import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Page } from '../contract/call.ts';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { refuse } from '../contract/result.ts';
import type { Run, Stop } from '../contract/runs.ts';
import type { NewRow } from '../store/row-store.ts';
import type { NewRun, RunFilter, RunSetup, StoredRun } from '../store/run-store.ts';
import { problemOf } from '../system/problems.ts';
import { ifFree, tryLock } from '../system/process-lock.ts';
import { ActiveRun, type Start, type WriterServices } from './active-run.ts';

const ANNOUNCE_EVERY_MS = 250;
const PAUSED: Stop = { code: 'paused', message: 'The run is paused. Carry on whenever you are ready.' };
const ASKED: Stop = {
  code: 'asked',
  message: 'The run was stopped. The rest of its rows have not been sent.',
};
const INTERRUPTED: Stop = {
  code: 'interrupted',
  message: 'Muster closed before this run had finished. Carry on with it: nothing will be sent twice.',
};

export interface RunRequest
  extends Pick<NewRun, 'id' | 'operation' | 'fileName' | 'connectionId' | 'fixes' | 'undoes' | 'notes'> {
  setup: Omit<RunSetup, 'sinceSequence'>;
}

/** Starts, stops and resumes runs. A run's lock says which process is sending it, if any. */
export class Writer {
  readonly #services: WriterServices;
  readonly #locksFolder: string;
  readonly #announce: (run: Run) => void;
  readonly #active = new Map<string, { run: ActiveRun; ended: Promise<void> }>();
  /** Why runs stopped, for when the disk was too full to say so in the history. */
  readonly #stops = new Map<string, Stop | null>();
  #isClosing = false;

  constructor(services: WriterServices, locksFolder: string, announce: (run: Run) => void) {
    this.#services = services;
    this.#locksFolder = locksFolder;
    this.#announce = announce;
    this.#sweep();
  }

  /** Stores a run with all of its rows, then starts it. `alongside` commits with the start. */
  async start(
    request: RunRequest,
    pages: AsyncIterable<NewRow[]> | Iterable<NewRow[]>,
    alongside?: () => void,
  ): Promise<Run> {
    const { store, connections, clock } = this.#services;
    const { name, baseUrl, username } = connections.get(request.connectionId);
    const takeLogin = await connections.prepareLease(request.connectionId, request.setup.requestsPerSecond);

    return this.#launch(
      request.id,
      { isResume: false, trustUpdateRoute: false, sendHeld: false, takeLogin },
      async () => {
        if (store.runs.find(request.id)) refuse('busy', 'This import has been sent already. Look in Runs.');
        const fixed = request.fixes ? store.runs.find(request.fixes) : undefined;
        const sinceSequence = fixed?.setup.sinceSequence ?? store.memory.nextSequence();
        store.runs.prepare({
          ...request,
          setup: { ...request.setup, sinceSequence },
          connectionName: name,
          address: baseUrl,
          username,
          computerUser: userInfo().username,
          startedAt: clock.now().toISOString(),
        });
        for await (const rows of pages) store.rows.add(request.id, rows);
        store.together(() => {
          store.runs.begin(request.id);
          if (request.fixes) store.rows.markSentAgain(request.fixes, request.id);
          alongside?.();
        });
      },
    );
  }

  async resume(id: string, answers: Pick<Start, 'trustUpdateRoute' | 'sendHeld'>): Promise<Run> {
    const { store, connections } = this.#services;
    const run = this.stored(id);
    this.refuseOtherAccount(run);
    const takeLogin = await connections.prepareLease(run.connectionId, run.setup.requestsPerSecond);
    return this.#launch(id, { ...answers, isResume: true, takeLogin }, async () => {
      store.together(() => {
        store.rows.requeue(id);
        store.runs.begin(id);
      });
    });
  }

  /** A run's rows belong to the account that it began with, whatever its connection has become. */
  refuseOtherAccount(run: StoredRun): void {
    const { baseUrl, username } = this.#services.connections.get(run.connectionId);
    // An API token names no user, so changing to or from one is no sign of another account.
    if (baseUrl !== run.address || (username && run.username && username !== run.username)) {
      refuse(
        'account',
        `“${run.connectionName}” now has another address or user than this run was started with.`,
      );
    }
  }

  stop(id: string, pause: boolean): Promise<Run> {
    const active = this.#active.get(id);
    const { status, endedAt, files } = this.stored(id);
    if (active) active.run.stop(pause ? PAUSED : ASKED);
    else if (status === 'running') refuse('busy', 'Another Muster is sending this run. Stop it there.');
    else if (status === 'stopped' && !pause) this.#services.store.runs.end(id, ASKED, endedAt, files);
    return this.wait(id);
  }

  async wait(id: string): Promise<Run> {
    await this.#active.get(id)?.ended;
    return this.get(id);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    for (const { run } of this.#active.values()) run.stop(INTERRUPTED);
    await Promise.all([...this.#active.values()].map(({ ended }) => ended));
  }

  get(id: string): Run {
    return this.#view(this.stored(id));
  }

  list(filter: RunFilter): Page<Run> {
    const { runs } = this.#services.store;
    for (const run of runs.list({ status: 'running', offset: 0, limit: -1 }).rows)
      this.#noticeIfAbandoned(run);
    const { total, rows } = runs.list(filter);
    return { total, rows: rows.map((run) => this.#view(this.#noticeIfAbandoned(run))) };
  }

  stored(id: string): StoredRun {
    const run = this.#services.store.runs.find(id) ?? refuse('notFound', `There is no run “${id}”.`);
    return this.#noticeIfAbandoned(run);
  }

  async #launch(id: string, start: Start, prepare: () => Promise<void>): Promise<Run> {
    const lock = tryLock(this.#lockPath(id)) ?? refuse('busy', 'This run is already being sent.');
    let run: ActiveRun;
    try {
      await prepare();
      // `close` has not waited for this run. It is left as an interrupted one, to be carried on.
      if (this.#isClosing) refuse('cancelled', 'Muster is closing, so nothing was sent.');
      run = new ActiveRun(this.stored(id), this.#services);
    } catch (error) {
      lock.release();
      throw error;
    }
    const ticker = setInterval(() => this.#tell(id), ANNOUNCE_EVERY_MS);
    const ended = run.drive(start).then((stop) => {
      clearInterval(ticker);
      this.#active.delete(id);
      this.#stops.set(id, stop);
      lock.release();
      this.#tell(id);
    });
    this.#active.set(id, { run, ended });
    return this.get(id);
  }

  #tell(id: string): void {
    try {
      this.#announce(this.get(id));
    } catch {
      // Nothing awaits this, so an unreadable history or a faulty listener would end the process mid-run.
    }
  }

  /** A crash while a run was being stored leaves rows that nobody could see, or erase with their run. */
  #sweep(): void {
    const { runs } = this.#services.store;
    for (const id of runs.preparing()) ifFree(this.#lockPath(id), () => runs.abandon(id));
  }

  #lockPath(id: string): string {
    return join(this.#locksFolder, `run-${id}.lock`);
  }

  #noticeIfAbandoned(run: StoredRun): StoredRun {
    if (run.status !== 'running' || this.#active.has(run.id)) return run;
    return ifFree(this.#lockPath(run.id), () => this.#endAbandoned(run)) ?? run;
  }

  #endAbandoned(run: StoredRun): StoredRun {
    const { runs } = this.#services.store;
    const latest = runs.find(run.id) ?? run;
    if (latest.status !== 'running') return latest;
    const stop = this.#stops.get(run.id) ?? INTERRUPTED;
    try {
      runs.end(run.id, stop, null, run.files);
    } catch (error) {
      // The run can still be shown on a full disk. Its stop is saved when next it is looked at.
      if (problemOf(error).code !== 'storage') throw error;
    }
    return { ...latest, status: 'stopped', stop };
  }

  #view(run: StoredRun): Run {
    const { rows } = this.#services.store;
    const { id, operation, fileName, startedAt, endedAt, status, stop, notes, files, fixes, undoes } = run;
    return {
      id,
      operation,
      fileName,
      connection: {
        id: run.connectionId,
        name: run.connectionName,
        practice: run.connectionId === PRACTICE_CONNECTION_ID,
      },
      startedAt,
      endedAt,
      status,
      stop,
      counts: rows.counts(id),
      fields: run.setup.fields,
      notes,
      files,
      deliveries: run.deliveries,
      fixes,
      undoes,
      options: { requestsPerSecond: run.setup.requestsPerSecond, maxErrors: run.setup.maxErrors },
      failedSentAgain: rows.countSentAgain(id),
      progress: this.#active.get(id)?.run.progress ?? null,
    };
  }
}
