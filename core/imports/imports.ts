import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Layout } from '../carers/mapping/layouts.ts';
import type { CarerKey } from '../contract/history.ts';
import type { Import, ImportSummary } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';
import type { Sources } from '../extractor/sources.ts';
import type { StoredRun } from '../store/run-store.ts';
import { newId } from '../system/ids.ts';
import { ifFree, type ProcessLock, tryLock } from '../system/process-lock.ts';
import type { Input } from './draft/read-input.ts';
import type { DraftProgress } from './draft-messages.ts';
import { DraftThread } from './draft-thread.ts';
import { type ImportServices, OpenImport } from './open-import.ts';
import { rejectedImport } from './run-rows.ts';

/** Each open import holds a thread and its rows, so those not used lately go back to the disk. */
const MAX_OPEN = 3;

interface Entry {
  opened: Promise<OpenImport>;
  thread: DraftThread;
  /** Null for an import that is not kept on disk. */
  lock: ProcessLock | null;
}

/** Opens, keeps and ends imports. */
export class Imports {
  readonly #folder: string;
  readonly #services: ImportServices;
  /** The most recently used last. */
  readonly #open = new Map<string, Entry>();

  constructor(folder: string, services: ImportServices) {
    this.#folder = folder;
    this.#services = services;
    this.#sweep();
  }

  list(): ImportSummary[] {
    return this.#services.store.imports.all();
  }

  openFile(fileName: string, bytes: Uint8Array, keep: boolean, preferred?: Layout): Promise<OpenImport> {
    return this.#openNew(fileName, bytes, keep, { preferred });
  }

  openTable(sources: Sources, sourceId: string, table: string, keep: boolean): Promise<OpenImport> {
    const name = `${sources.get(sourceId).connector.name}: ${table}`;
    return this.#openNew(name, { database: sources.databasePath(sourceId), table }, keep, {
      table: { sourceId, name: table },
    });
  }

  async #openNew(
    fileName: string,
    input: Input,
    keep: boolean,
    { preferred, table }: { preferred?: Layout; table?: Import['table'] },
  ): Promise<OpenImport> {
    const layouts = [...(preferred ? [preferred] : []), ...this.#services.store.layouts.all()];
    const summary = this.#newSummary(fileName, null);
    try {
      const opened = await this.#start(summary, keep, (thread, path) =>
        thread.call('read', input, keep ? path : null, layouts, table),
      );
      if (keep) this.#services.store.imports.add(summary);
      return opened;
    } catch (error) {
      await this.discard(summary.id);
      throw error;
    }
  }

  /** The rows are taken afresh, since a resume may have added to them. Edits are kept. */
  async openRejected(run: StoredRun): Promise<OpenImport> {
    const { store } = this.#services;
    if (run.status === 'running') refuse('busy', 'Wait for the run to end before fixing its rows.');
    const known = this.list().find(({ fixes }) => fixes === run.id);
    const summary = known ?? this.#newSummary(run.fileName, run.id);
    const { contents, choices } = rejectedImport(run, store.rows.rejected(run.id));
    if (!known) store.imports.add(summary);

    const create = (thread: DraftThread, path: string) => thread.call('create', contents, choices, path);
    const entry = this.#open.get(summary.id);
    if (!entry || entry.thread.hasEnded) return this.#start(summary, true, create);
    await entry.thread.call('replaceRows', contents, choices);
    return entry.opened;
  }

  get(id: string): Promise<OpenImport> {
    const entry = this.#open.get(id);
    if (entry && !entry.thread.hasEnded) {
      this.#open.delete(id);
      this.#open.set(id, entry);
      return entry.opened;
    }
    const summary =
      this.list().find((one) => one.id === id) ??
      refuse('notFound', 'That import has been sent or discarded.');
    return this.#start(summary, true, (thread, path) => thread.call('load', path));
  }

  async discard(id: string): Promise<void> {
    if (!this.#open.has(id) && this.list().some((one) => one.id === id)) this.#lock(id).release();
    this.#services.store.imports.remove(id);
    await this.putAway(id);
    this.#sweep();
  }

  /** Takes a carer's rows out of every unfinished import. */
  async eraseCarer({ address, externalId }: CarerKey, names: string[]): Promise<void> {
    for (const { id } of this.list()) {
      const opened = await this.get(id);
      const isTheirAccount = ((await opened.aim())?.baseUrl ?? address) === address;
      await opened.thread.call('eraseCarer', externalId, names, isTheirAccount);
      await this.putAway(id);
    }
  }

  /** Ends an import's thread, whatever it is doing. What is on disk stays there. */
  async putAway(id: string): Promise<void> {
    const entry = this.#open.get(id);
    this.#open.delete(id);
    // The lock goes first, since the import may be asked for again before the thread has gone.
    entry?.lock?.release();
    await entry?.thread.stop();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.keys()].map((id) => this.putAway(id)));
  }

  #newSummary(fileName: string, fixes: string | null): ImportSummary {
    return { id: newId(), fileName, openedAt: this.#services.clock.now().toISOString(), fixes };
  }

  async #start(
    summary: ImportSummary,
    keep: boolean,
    begin: (thread: DraftThread, path: string) => Promise<void>,
  ): Promise<OpenImport> {
    const { id, fileName } = summary;
    const lock = keep ? (this.#open.get(id)?.lock ?? this.#lock(id)) : null;
    const announce = (progress: DraftProgress) =>
      this.#services.announce({ importId: id, fileName, ...progress });
    const thread = new DraftThread(announce);
    const opened = begin(thread, this.#path(id)).then(() => new OpenImport(summary, thread, this.#services));
    this.#open.set(id, { opened, thread, lock });
    announce({ activity: 'Opening the file', fraction: null });

    const kept = [...this.#open].filter(([, entry]) => entry.lock).map(([keptId]) => keptId);
    for (const oldId of kept.slice(0, -MAX_OPEN)) void this.putAway(oldId);
    return opened.catch(async (error) => {
      if (this.#open.get(id)?.thread === thread) await this.putAway(id);
      throw error;
    });
  }

  #path(id: string): string {
    return join(this.#folder, `${id}.sqlite`);
  }

  #lock(id: string): ProcessLock {
    return (
      tryLock(join(this.#folder, `${id}.lock`)) ??
      refuse('busy', 'This import is open in another Muster. Close it there first.')
    );
  }

  /** Deletes the files of imports that have ended, including any that a crash left behind. */
  #sweep(): void {
    const files = readdirSync(this.#folder);
    for (const id of new Set(files.map((file) => file.split('.')[0]))) {
      const isListed = () => this.list().some((one) => one.id === id);
      const hasEnded = !isListed() && ifFree(join(this.#folder, `${id}.lock`), () => true) && !isListed();
      if (!hasEnded) continue;
      for (const ending of ['sqlite', 'sqlite-wal', 'sqlite-shm', 'lock'])
        rmSync(join(this.#folder, `${id}.${ending}`), { force: true });
    }
  }
}
