import { createRequire } from 'node:module';
import Database from 'better-sqlite3';
import { refuse } from '../contract/result.ts';
import { memoized } from './collections.ts';
import type { DataKey } from './data-key.ts';
import { removePath } from './files.ts';
import { createPrivateFile } from './folders.ts';

export type Sqlite = Database.Database;
/** SQL or, where rows must be worked on one by one, a function. */
export type Migration = string | ((database: Sqlite) => void);

/** A null key leaves the database readable by any program. */
export interface DatabaseFile {
  path: string;
  key: DataKey | null;
}

interface Opening {
  beforeUpgrade?(database: Sqlite, version: number): void;
  journal?: 'WAL' | 'TRUNCATE' | 'MEMORY';
  /** What to call the database in a message. */
  shownAs?: string;
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '');
}

/** Does `work`, which must not be asynchronous. If that meets a damaged database, `ifDamaged` gives the result. */
export function unlessDamaged<T>(work: () => T, ifDamaged: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isDamage(error)) return ifDamaged();
    throw error;
  }
}

/** The key is random already, so it is used as it is and not stretched like a password. */
export function keyPragma(name: 'key' | 'rekey', key: DataKey): string {
  return `${name} = 'raw:${key}'`;
}

/** The one place where a database of Muster's is opened. It must exist, and nothing of it is read yet. */
export function connect({ path, key }: DatabaseFile, options: Database.Options = {}): Sqlite {
  refuseMismatchedNode();
  const database = new Database(path, { timeout: 10_000, fileMustExist: true, ...options });
  // Named, so that a later library with another default still opens it.
  database.pragma(`cipher = 'chacha20'`);
  if (key) database.pragma(keyPragma('key', key));
  // Temporary files are not encrypted.
  if (key) database.pragma('temp_store = MEMORY');
  return database;
}

/** Does `work`, which must not be asynchronous, then closes the database. */
export function closeAfter<T>(database: Sqlite, work: (database: Sqlite) => T): T {
  try {
    return work(database);
  } finally {
    database.close();
  }
}

export function versionOf(database: Sqlite): number {
  return database.pragma('user_version', { simple: true }) as number;
}

export function refuseIfNewer(name: string, version: number, migrations: readonly Migration[]): void {
  if (version > migrations.length)
    refuse('storage', `${name} was saved by a newer Muster. Update Muster to open it. Nothing was changed.`);
}

/**
 * Opens a database that only its owner can read, and brings it up to date. `migrations[n]` takes it from
 * version n to n + 1, and commits with that `user_version`.
 */
export function openDatabase(
  file: DatabaseFile | string,
  migrations: readonly Migration[],
  { beforeUpgrade, journal = 'WAL', shownAs }: Opening = {},
): Sqlite {
  const { path, key } = typeof file === 'string' ? { path: file, key: null } : file;
  // SQLite gives its log the database's own mode.
  if (path !== ':memory:') createPrivateFile(path);
  const database = connect({ path, key });
  try {
    const version = () => versionOf(database);
    refuseIfNewer(shownAs ?? path, version(), migrations);
    database.pragma(`journal_mode = ${journal}`);
    // A commit must outlast a power cut: it may be the only record that a request is about to leave.
    database.pragma('synchronous = FULL');
    database.pragma('secure_delete = ON');
    database.pragma('foreign_keys = ON');

    if (version() > 0 && version() < migrations.length) beforeUpgrade?.(database, version());
    // The version is read again under the lock, as another process may be migrating too.
    const migrateOnce = database.transaction(() => {
      const from = version();
      const migration = migrations[from];
      if (migration === undefined) return;
      if (typeof migration === 'string') database.exec(migration);
      else migration(database);
      database.pragma(`user_version = ${from + 1}`);
    });
    while (version() < migrations.length) migrateOnce.immediate();
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** A checkout locks a better-sqlite3 that would crash an older Node without a word. */
function refuseMismatchedNode(): void {
  const { version } = createRequire(import.meta.url)('better-sqlite3/package.json');
  if (Number.parseInt(process.versions.node, 10) < 22 && Number.parseInt(version, 10) >= 13) {
    refuse(
      'storage',
      `This copy of Muster needs Node 22 or later. In a checkout, use: npm run -s muster -- ARGS`,
    );
  }
}

/** Prepares each statement once, for the stores that are asked about every row of a run. */
export function statementsOf(database: Sqlite): Sqlite['prepare'] {
  return memoized((sql) => database.prepare(sql)) as Sqlite['prepare'];
}

/** Makes a compact copy of a database as it now stands, under the same key. */
export function copyDatabase(database: Sqlite, path: string): void {
  removePath(path);
  createPrivateFile(path);
  database.prepare('VACUUM INTO ?').run(path);
}

/** Rewrites a database and empties its log, so that nothing deleted from it is left in either. */
export function scrub(database: Sqlite): void {
  database.pragma('temp_store = MEMORY');
  database.exec('VACUUM');
  const [{ busy }] = database.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
  if (busy) refuse('busy', 'Another Muster is reading the history. Close the other Muster.');
}
