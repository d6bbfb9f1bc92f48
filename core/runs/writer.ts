import { userInfo } from 'node:os';
import { join } from 'node:path';
import type { Page } from '../contract/call.ts';
import { refuse } from '../contract/result.ts';
import type { Run, Stop } from '../contract/runs.ts';
import { type OutgoingRow, RowLinker } from '../register/row-linker.ts';
import { type NewRun, type RunFilter, type RunSetup, type StoredRun, scopeOf } from '../store/run-store.ts';
import type { StoredRow } from '../store/stored-row.ts';
import { problemOf } from '../system/problems.ts';
import { ifFree, interrupted, tryLock } from '../system/process-lock.ts';
import { ActiveRun, type Answers, type Start, type WriterServices } from './active-run.ts';
import { runLog } from './run-log.ts';
import { connectionFor } from './run-login.ts';
import type { EarlierReading } from './run-plan.ts';
import { runView } from './run-views.ts';

const ANNOUNCE_EVERY_MS = 250;
const PAUSED: Stop = { code: 'paused', message: 'The run is paused. Carry on whenever you are ready.' };
const ASKED: Stop = {
  code: 'asked',
  message: 'The run was stopped. The rest of its rows have not been sent.',
};
const INTERRUPTED: Stop = {
  code: 'interrupted',
  message: 'Muster closed before this run had finished. Carry on with the run: nothing will be sent twice.',
};
const ENDED =
  'This run has been undone, or came from a backup, so nothing more of it can be sent. Import the file instead.';

interface RunRequest
  extends Pick<NewRun, 'id' | 'operation' | 'fileName' | 'connectionId' | 'accountId' | 'undoes' | 'notes'> {
  /** The first run, if this run's rows are another try at some of that run's. */
  firstRunId?: string;
  setup: Omit<RunSetup, 'sinceSequence'> & Partial<Pick<RunSetup, 'sinceSequence'>>;
}

interface Preparation {
  /** The failed rows that this run sends again, by their row numbers in this run. */
  resent?: Map<number, StoredRow>;
  reading?: EarlierReading;
  /** Called inside the transaction that starts the run. */
  alongside?(): void;
  /** Called once the run is safely stored, and before it reads or sends anything. */
  onStored?(): Promise<void>;
}

interface Active {
  run: ActiveRun;
  ended: Promise<void>;
}

/** Starts, stops and resumes runs. A first run's lock says which process is sending that run or a retry of it, if any. */
export class Writer {
  readonly #services: WriterServices;
  /** By the ID of the first run. */
  readonly #active = new Map<string, Active>();
  /** Why runs stopped, for when the disk was too full to say so in the store. */
  readonly #stops = new Map<string, Stop | null>();
  #isClosing = false;

  constructor(services: WriterServices) {
    this.#services = services;
    this.#sweep();
  }

  /** Stores a run with all of its rows, then starts it. */
  async start(
    request: RunRequest,
    pages: AsyncIterable<OutgoingRow[]> | Iterable<OutgoingRow[]>,
    { resent = new Map(), reading, alongside, onStored }: Preparation = {},
  ): Promise<Run> {
    const { store, connections, register, clock } = this.#services;
    const { id, connectionId, setup, firstRunId = id } = request;
    const takeLogin = await connections.prepareLease(connectionId, setup.requestsPerSecond);
    const start = { isUnattended: true, isResume: false, reading, connectionId, takeLogin };

    await this.#launch(firstRunId, start, async () => {
      if (store.runs.find(id)) refuse('busy', 'This import has been sent already. Look in Runs.');
      const sequence = store.register.nextSequence();
      const run: NewRun = {
        ...request,
        firstRunId,
        sequence,
        setup: { ...setup, sinceSequence: setup.sinceSequence ?? sequence },
        connectionName: connections.get(connectionId).name,
        computerUser: userInfo().username,
        startedAt: clock.now().toISOString(),
      };
      store.runs.prepare(run);
      const linker = new RowLinker(run, resent, store, register);
      const { settleUnchanged } = runLog(run, '', this.#services);
      for await (const rows of pages) store.together(() => linker.add(rows, settleUnchanged));
      store.together(() => {
        if (store.runs.find(firstRunId)?.endedBy) refuse('invalid', ENDED);
        linker.finish();
        store.runs.begin(id, connectionId);
        alongside?.();
      });
      await onStored?.();
      return [id];
    });
    return this.get(id);
  }

  /** Carries on with a run and with each of its retries that has anything left, one after another. */
  async resume(id: string, answers: Answers & { connectionId?: string }): Promise<Run> {
    const { store, connections } = this.#services;
    const run = this.stored(id);
    if (run.endedBy) refuse('invalid', ENDED);
    const connectionId = connectionFor(run, this.#services, answers.connectionId);
    const takeLogin = await connections.prepareLease(connectionId, run.setup.requestsPerSecond);
    const hasWork = ({ id, endedBy, stop }: StoredRun) =>
      !endedBy && (stop || store.rows.totals({ id, withRetries: false }).toCarryOn > 0);
    const [first = id, ...later] = this.#partsOf(run)
      .filter(hasWork)
      .map((part) => part.id);
    await this.#launch(run.firstRunId, { ...answers, isResume: true, connectionId, takeLogin }, async () => {
      this.#reopen(first, connectionId);
      return [first, ...later];
    });
    return this.get(id);
  }

  stop(id: string, pause: boolean): Promise<Run> {
    const run = this.stored(id);
    const active = this.#active.get(run.firstRunId);
    const parts = this.#partsOf(run);
    const isRunning = parts.some(({ status }) => status === 'running');
    if (isRunning && !active) refuse('busy', 'Another Muster is sending this run. Stop it there.');
    if (isRunning) active?.run.stop(pause ? PAUSED : ASKED);
    for (const { id, status, endedAt, files } of pause ? [] : parts)
      if (status === 'stopped') this.#services.store.runs.end(id, ASKED, endedAt, files);
    return this.wait(id);
  }

  async wait(id: string, onDelivering?: (activity: string) => void): Promise<Run> {
    const active = this.#active.get(this.stored(id).firstRunId);
    if (onDelivering) active?.run.watchDelivery(onDelivering);
    await active?.ended;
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
    this.running();
    const { total, rows } = this.#services.store.runs.list(filter);
    return { total, rows: rows.map((run) => this.#view(run, filter.eachPart)) };
  }

  /** The runs that some process is really sending. */
  running(): StoredRun[] {
    const marked = this.#services.store.runs.running();
    return marked.map((run) => this.#noticeIfInterrupted(run)).filter(({ status }) => status === 'running');
  }

  stored(id: string): StoredRun {
    const run = this.#services.store.runs.find(id) ?? refuse('notFound', `There is no run “${id}”.`);
    return this.#noticeIfInterrupted(run);
  }

  #partsOf(run: StoredRun): StoredRun[] {
    return this.#services.store.runs.partsOf(scopeOf(run)).map((part) => this.#noticeIfInterrupted(part));
  }

  #view(run: StoredRun, isAlone = false): Run {
    const parts = isAlone ? [run] : this.#partsOf(run);
    const active = parts.some(({ status }) => status === 'running') && this.#active.get(run.firstRunId);
    return runView(run, parts, active ? active.run.progress : null, this.#services);
  }

  #reopen(id: string, connectionId: string): void {
    const { store } = this.#services;
    store.together(() => {
      if (store.runs.find(id)?.endedBy !== null) refuse('invalid', ENDED);
      store.rows.requeue(id);
      store.runs.begin(id, connectionId);
    });
  }

  /** `prepare` returns the parts to send, and has begun the first. */
  async #launch(
    firstRunId: string,
    start: Start,
    prepare: () => Promise<[string, ...string[]]>,
  ): Promise<void> {
    const lock = tryLock(this.#lockPath(firstRunId)) ?? refuse('busy', 'This run is already being sent.');
    const activate = (id: string) => new ActiveRun(this.stored(id), this.#services);
    let parts: [string, ...string[]];
    let active: Active;
    try {
      parts = await prepare();
      // `close` has not waited for this run. It is left as an interrupted one, to be carried on.
      if (this.#isClosing) refuse('cancelled', 'Muster is closing, so nothing was sent.');
      active = { run: activate(parts[0]), ended: Promise.resolve() };
    } catch (error) {
      lock.release();
      throw error;
    }
    const driveEach = async () => {
      for (const id of parts) {
        if (id !== parts[0]) {
          this.#reopen(id, start.connectionId);
          active.run = activate(id);
        }
        const stop = await active.run.drive(start);
        this.#stops.set(id, stop);
        if (stop || active.run.wasStopped) return;
      }
    };
    const ticker = setInterval(() => this.#announce(firstRunId), ANNOUNCE_EVERY_MS);
    this.#active.set(firstRunId, active);
    // A retry that cannot be reopened is left as it was, so the run is still shown as unfinished.
    active.ended = driveEach()
      .catch(problemOf)
      .then(() => {
        clearInterval(ticker);
        this.#active.delete(firstRunId);
        lock.release();
        this.#announce(firstRunId);
      });
  }

  #announce(id: string): void {
    try {
      this.#services.emit({ type: 'run', run: this.get(id) });
    } catch {
      // Nothing awaits this, so an unreadable store or a faulty listener would end the process mid-run.
    }
  }

  /** A crash while a run was being stored leaves rows that nobody could see, or erase with their run. */
  #sweep(): void {
    const { runs, register } = this.#services.store;
    for (const { id, firstRunId } of runs.preparing()) {
      ifFree(this.#lockPath(firstRunId), () => {
        runs.abandon(id);
        register.prune();
      });
    }
  }

  #lockPath(firstRunId: string): string {
    return join(this.#services.locksFolder, `run-${firstRunId}.lock`);
  }

  #noticeIfInterrupted(run: StoredRun): StoredRun {
    if (run.status !== 'running' || this.#active.has(run.firstRunId)) return run;
    const { runs } = this.#services.store;
    const end = (latest: StoredRun): StoredRun => {
      const stop = this.#stops.get(run.id) ?? INTERRUPTED;
      try {
        runs.end(run.id, stop, null, latest.files);
      } catch (error) {
        // The run can still be shown on a full disk. Its stop is saved when next it is looked at.
        if (problemOf(error).code !== 'storage') throw error;
      }
      return { ...latest, status: 'stopped', stop };
    };
    return interrupted(this.#lockPath(run.firstRunId), () => runs.find(run.id), end) ?? run;
  }
}
