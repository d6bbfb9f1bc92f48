import type { DataKey } from '../system/data-key.ts';
import type { ProcessLock } from '../system/process-lock.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { AccountStore } from './account-store.ts';
import { AttemptStore } from './attempt-store.ts';
import { ChannelStore } from './channel-store.ts';
import { ConnectionStore } from './connection-store.ts';
import { DecisionStore } from './decision-store.ts';
import { DestinationStore } from './destination-store.ts';
import { openHistory } from './history-file.ts';
import { ImportStore } from './import-store.ts';
import { JobStore } from './job-store.ts';
import { LayoutStore } from './layout-store.ts';
import { LinkStore } from './link-store.ts';
import { MatchStore } from './match-store.ts';
import { RegisterStore } from './register-store.ts';
import { RowStore } from './row-store.ts';
import { RunStore } from './run-store.ts';
import { SettingsStore } from './settings-store.ts';
import { SourceStore } from './source-store.ts';

/** What Muster remembers, in one SQLite file with a store for each subject. */
export class Store {
  readonly database: Sqlite;
  readonly connections: ConnectionStore;
  readonly destinations: DestinationStore;
  readonly imports: ImportStore;
  readonly layouts: LayoutStore;
  readonly matches: MatchStore;
  readonly accounts: AccountStore;
  readonly register: RegisterStore;
  readonly links: LinkStore;
  readonly decisions: DecisionStore;
  readonly sources: SourceStore;
  readonly jobs: JobStore;
  readonly attempts: AttemptStore;
  readonly channels: ChannelStore;
  readonly runs: RunStore;
  readonly rows: RowStore;
  readonly settings: SettingsStore;
  /** What the person must be told about how it was found. */
  readonly notices: string[] = [];
  readonly #presence: ProcessLock;

  constructor(home: string, key: DataKey | null = null) {
    const { database, presence } = openHistory(home, key, (notice) => this.notices.push(notice));
    this.database = database;
    this.#presence = presence;
    this.settings = new SettingsStore(database);
    this.connections = new ConnectionStore(this.database);
    this.destinations = new DestinationStore(this.database);
    this.imports = new ImportStore(this.database);
    this.layouts = new LayoutStore(this.database);
    this.matches = new MatchStore(this.database);
    this.accounts = new AccountStore(this.database);
    this.register = new RegisterStore(this.database);
    this.links = new LinkStore(this.database);
    this.decisions = new DecisionStore(this.database);
    this.sources = new SourceStore(this.database);
    this.jobs = new JobStore(this.database);
    this.attempts = new AttemptStore(this.database);
    this.channels = new ChannelStore(this.database);
    this.runs = new RunStore(this.database);
    this.rows = new RowStore(this.database);
  }

  /** Takes the write lock first, since a reader that turns writer cannot wait for another process. */
  together<T>(work: () => T): T {
    return this.database.transaction(work).immediate();
  }

  close(): void {
    this.database.close();
    this.#presence.release();
  }
}
