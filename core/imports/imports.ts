import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ImportSummary } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';
import type { Run, RunOptions } from '../contract/runs.ts';
import type { Erased } from '../register/history/eraser.ts';
import { scopeOf } from '../store/run-store.ts';
import type { StoredImport } from '../store/store.ts';
import { reportFault } from '../system/faults.ts';
import { removePath } from '../system/files.ts';
import { newId } from '../system/ids.ts';
import { problemOf } from '../system/problems.ts';
import { ifFree, type ProcessLock, tryLock } from '../system/process-lock.ts';
import type { DatabaseFile } from '../system/sqlite.ts';
import type { DraftTarget } from './draft/draft.ts';
import type { Beginning } from './draft/opening.ts';
import { type GivenFile, type ImportServices, OpenImport, unlocked } from './open-import.ts';
import { rejectedRows } from './resending.ts';
import { sendImport, type Unattended } from './sending.ts';

/** Each open import holds a thread and its rows, so those not used lately go back to the disk. */
const MAX_OPEN = 3;

type ImportInput = GivenFile | { sourceId: string; table: string };

/** Opens, keeps and ends imports. */
export class Imports {
  /** Workbook passwords by import ID, kept until Muster closes, for a job that is saved from the import or its run. */
  readonly passwords = new Map<string, string>();
  readonly #services: ImportServices;
  /** The most recently used last. An import that is not kept on disk has no lock. */
  readonly #open = new Map<string, { opened: OpenImport; lock: ProcessLock | null }>();

  constructor(services: ImportServices) {
    this.#services = services;
    this.#sweep();
  }

  /** The unfinished imports. An import of a run's rejected rows is finished once there are none to fix. */
  list(): StoredImport[] {
    const { runs, rows } = this.#services.store;
    return this.#stored().filter(({ fixes }) => {
      const run = fixes && runs.find(fixes);
      return !fixes || (run && rows.totals(scopeOf(run)).failures.toFix > 0);
    });
  }

  /** The one way in, for the wizard, the command and jobs. `keep` stores it on disk until it is sent or discarded. */
  async open(input: ImportInput, keep: boolean, beginning: Partial<Beginning> = {}): Promise<OpenImport> {
    const { store, sources } = this.#services;
    const isFile = 'bytes' in input;
    const name = isFile ? input.fileName : `${sources.get(input.sourceId).connector.name}: ${input.table}`;
    const rowsFor = async (draft: OpenImport['draft']) =>
      isFile
        ? unlocked(draft, input.bytes, input.password)
        : { database: sources.databasePath(input.sourceId), table: input.table };
    const table = isFile ? null : { sourceId: input.sourceId, name: input.table };
    const start = { ...beginning, choices: { ...beginning.choices, table } };
    const summary = this.#newSummary(name, null);
    try {
      const opened = await this.#start(summary, keep, async (draft, file) =>
        draft.read(await rowsFor(draft), keep ? file : null, start),
      );
      if (isFile && input.password && keep) this.passwords.set(summary.id, input.password);
      if (keep) store.imports.insert({ ...summary, people: await opened.draft.people(true) });
      return opened;
    } catch (error) {
      await this.discard(summary.id);
      throw error;
    }
  }

  /** The rows are taken afresh, since a resume may have added to them. Edits are kept. */
  async openRejected(runId: string): Promise<OpenImport> {
    const { store, writer } = this.#services;
    const run = writer.stored(runId);
    if (writer.get(run.firstRunId).status === 'running')
      refuse('busy', 'Wait for the run to end before fixing its rows.');
    const known = this.#stored().find(({ fixes }) => fixes === runId);
    const summary = known ?? this.#newSummary(run.fileName, runId);
    if (!known) {
      // Refuses a run whose rows cannot be edited, before anything is stored.
      rejectedRows(runId, this.#services);
      store.imports.insert(summary);
    }
    const opened = await this.get(summary.id);
    if (known) await opened.refreshRejected();
    return opened;
  }

  async get(id: string): Promise<OpenImport> {
    const entry = this.#open.get(id);
    if (entry && !entry.opened.thread.ended.aborted) {
      this.#open.delete(id);
      this.#open.set(id, entry);
      await entry.opened.begun;
      return entry.opened;
    }
    const summary =
      this.#stored().find((one) => one.id === id) ??
      refuse('notFound', 'That import has been sent or discarded.');
    const rejected = summary.fixes && rejectedRows(summary.fixes, this.#services);
    return this.#start(summary, true, (draft, file) =>
      rejected ? draft.fix(file, rejected) : draft.load(file),
    );
  }

  /** The import is gone once its run is stored, so that the two never hold a big account in memory at once. */
  async send(id: string, options: RunOptions, unattended?: Unattended): Promise<Run> {
    const sending = { onStored: () => this.discard(id), password: this.passwords.get(id), unattended };
    return sendImport(await this.get(id), this.#services, options, sending);
  }

  async discard(id: string): Promise<void> {
    if (!this.#open.has(id) && this.#stored().some((one) => one.id === id)) this.#lock(id).release();
    this.#services.store.imports.delete({ id });
    await this.#putAway(id);
    this.#sweep();
  }

  async discardFixesOf(runIds: string[]): Promise<void> {
    for (const { id, fixes } of this.#stored()) if (fixes && runIds.includes(fixes)) await this.discard(id);
  }

  /** Takes a person's rows out of every unfinished import. */
  async erase(person: Erased): Promise<void> {
    for (const { id } of this.#stored()) {
      await (await this.get(id)).erase(person);
      await this.#putAway(id);
    }
  }

  /** Takes the bank, NI and PPS values out of an unfinished import. */
  async age(id: string): Promise<void> {
    await (await this.get(id)).draft.age();
    await this.#putAway(id);
    this.#services.store.imports.update({ id }, { isAged: true });
  }

  /** The edits to a run's rejected rows are of no use once none is left to fix. */
  async discardFinishedFixes(): Promise<void> {
    const wanted = new Set([...this.list().map(({ id }) => id), ...this.#open.keys()]);
    for (const { id } of this.#stored()) if (!wanted.has(id)) await this.discard(id).catch(problemOf);
  }

  async cancel(id: string): Promise<void> {
    if (!this.#open.get(id)?.opened.stopComparing()) await this.#putAway(id);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((id) => this.#putAway(id)));
  }

  #stored(): StoredImport[] {
    return this.#services.store.imports.all().reverse();
  }

  /** Ends an import's thread, whatever it is doing. What is on disk stays there. */
  async #putAway(id: string): Promise<void> {
    const entry = this.#open.get(id);
    this.#open.delete(id);
    // The lock goes first, since the import may be asked for again before the thread has gone.
    entry?.lock?.release();
    await entry?.opened.thread.stop();
  }

  #newSummary(fileName: string, fixes: string | null): ImportSummary {
    return { id: newId(), fileName, openedAt: this.#services.clock.now().toISOString(), fixes };
  }

  async #start(
    summary: ImportSummary,
    keep: boolean,
    begin: (draft: OpenImport['draft'], file: DatabaseFile) => Promise<DraftTarget>,
  ): Promise<OpenImport> {
    const { id, fileName, openedAt, fixes } = summary;
    const lock = keep ? (this.#open.get(id)?.lock ?? this.#lock(id)) : null;
    const file = { path: this.#pathOf(id, 'sqlite'), key: this.#services.key };
    const opened = new OpenImport({ id, fileName, openedAt, fixes }, this.#services, (draft) =>
      begin(draft, file),
    );
    this.#open.set(id, { opened, lock });
    opened.report('opening', null);

    const kept = [...this.#open].filter(([, entry]) => entry.lock).map(([keptId]) => keptId);
    for (const oldId of kept.slice(0, -MAX_OPEN)) void this.#putAway(oldId);
    try {
      await opened.begun;
      return opened;
    } catch (error) {
      if (this.#open.get(id)?.opened === opened) await this.#putAway(id);
      throw error;
    }
  }

  #pathOf(id: string, ending: string): string {
    return join(this.#services.importsFolder, `${id}.${ending}`);
  }

  #lock(id: string): ProcessLock {
    return (
      tryLock(this.#pathOf(id, 'lock')) ??
      refuse('busy', 'This import is open in another copy of Muster. Close it there first.')
    );
  }

  /** Deletes the files of imports that have ended, including any that a crash left behind. */
  #sweep(): void {
    const files = readdirSync(this.#services.importsFolder);
    for (const id of new Set(files.map((file) => file.split('.')[0] ?? ''))) {
      const isListed = () => this.#stored().some((one) => one.id === id);
      try {
        if (isListed() || !ifFree(this.#pathOf(id, 'lock'), () => true) || isListed()) continue;
        for (const ending of ['sqlite', 'sqlite-journal', 'sqlite-wal', 'sqlite-shm', 'lock'])
          removePath(this.#pathOf(id, ending));
      } catch (error) {
        // A run may have begun by now, and must not be reported as failed. The next sweep tries again.
        reportFault(error);
      }
    }
  }
}
