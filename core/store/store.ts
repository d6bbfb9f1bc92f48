import type { ChannelWay } from '../contract/channels.ts';
import type { ConnectionSettings } from '../contract/connections.ts';
import type { ImportSummary } from '../contract/imports.ts';
import type { DataKey } from '../system/data-key.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { AccountStore } from './account-store.ts';
import { AttemptStore } from './attempt-store.ts';
import { DecisionStore } from './decision-store.ts';
import { DestinationStore } from './destination-store.ts';
import { openHistory } from './history-file.ts';
import { JobStore } from './job-store.ts';
import { LinkStore } from './link-store.ts';
import { MatchStore } from './match-store.ts';
import { RegisterStore } from './register-store.ts';
import { RowStore } from './row-store.ts';
import { RunStore } from './run-store.ts';
import { SettingsStore } from './settings-store.ts';
import { SourceStore } from './source-store.ts';
import { Table } from './table.ts';
import { UnchangedStore } from './unchanged-store.ts';

export type StoredConnection = { id: string; settings: ConnectionSettings; inKeychain: boolean };
export type StoredChannel = { id: string; name: string; way: ChannelWay; inKeychain: boolean };

export interface StoredImport extends ImportSummary {
  /** Checksums of some of its people, by which a later import of the same people is known. */
  people?: number[] | null;
  isOvertaken?: boolean;
  /** By the retention clock: when it was opened, and when the to-do list began to say that its time was nearly up. */
  keptFrom?: string | null;
  warnedAt?: string | null;
  /** Its bank, NI and PPS values have been removed. */
  isAged?: boolean;
}

export type ErasureSubject = { carer: number } | { run: string; forgetCarers: boolean };

/** The record that an erasure was made. Once it is finished, nothing says whose details they were. */
export interface StoredErasure {
  id: number;
  at: string;
  computerUser: string;
  accountId: number;
  what: 'carer' | 'run';
  unfinished: ErasureSubject | null;
}

export type Stores = ReturnType<typeof storesIn>;
export type Store = ReturnType<typeof openStore>;

/** A store for each subject in a history. */
export function storesIn(database: Sqlite) {
  return {
    settings: new SettingsStore(database),
    connections: new Table<StoredConnection>(database, 'connections', {
      json: ['settings'],
      boolean: ['inKeychain'],
    }),
    destinations: new DestinationStore(database),
    /** The index of unfinished imports. */
    imports: new Table<StoredImport>(database, 'imports', {
      json: ['people'],
      boolean: ['isOvertaken', 'isAged'],
    }),
    erasures: new Table<StoredErasure>(database, 'erasures', { json: ['unfinished'] }),
    matches: new MatchStore(database),
    accounts: new AccountStore(database),
    register: new RegisterStore(database),
    links: new LinkStore(database),
    decisions: new DecisionStore(database),
    sources: new SourceStore(database),
    jobs: new JobStore(database),
    attempts: new AttemptStore(database),
    channels: new Table<StoredChannel>(database, 'channels', { json: ['way'], boolean: ['inKeychain'] }),
    runs: new RunStore(database),
    rows: new RowStore(database),
    unchanged: new UnchangedStore(database),
  };
}

/** Opens what Muster remembers, which is one SQLite file: the history. */
export function openStore(home: string, key: DataKey | null = null) {
  const notices: string[] = [];
  const { database, presence } = openHistory(home, key, (notice) => notices.push(notice));
  return {
    ...storesIn(database),
    database,
    /** What the person must be told about the state in which the file was found. */
    notices,

    /** Takes the write lock first, since a reader that turns writer cannot wait for another process. */
    together<T>(work: () => T): T {
      return database.transaction(work).immediate();
    },

    close(): void {
      database.close();
      presence.release();
    },
  };
}
