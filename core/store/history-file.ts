import { existsSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { createPrivateFile, makePrivateFolder } from '../system/folders.ts';
import { type ProcessLock, tryLock } from '../system/process-lock.ts';
import { type Migration, openDatabase, type Sqlite } from '../system/sqlite.ts';
import { MIGRATIONS } from './migrations.ts';

const FILE = 'history.sqlite';
export const IMPORTS_FOLDER = 'imports';
const BACKUPS_FOLDER = 'backups';
const DAMAGED_FOLDER = 'damaged';
const OPENING_LOCK = 'history.lock';
const POLL_MS = 50;
const MAX_WAIT_MS = 60_000;
const CHECK_REQUEST = 'history.check';
/** A bigger history is checked only once it has shown damage, since checking reads all of it. */
const ALWAYS_CHECKED_BYTES = 20 * 1024 * 1024;

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '');
}

/** Has the history checked in full at the next start. */
export function requestCheck(home: string): void {
  writeFileSync(join(home, CHECK_REQUEST), '', { mode: 0o600 });
}

/** Opens the history. A damaged one is set aside whole, for someone to recover, and a new one begun. */
export function openHistory(home: string, notify: (notice: string) => void, migrations = MIGRATIONS): Sqlite {
  // Otherwise a second process that saw the same damage would set aside the first one's new history.
  const lock = waitForLock(join(home, OPENING_LOCK));
  try {
    return openOrSetAside(home, notify, migrations);
  } finally {
    lock.release();
  }
}

/** It blocks, as SQLite's own waiting does: nothing else can happen until the history is open. */
function waitForLock(path: string): ProcessLock {
  for (let waitedMs = 0; waitedMs < MAX_WAIT_MS; waitedMs += POLL_MS) {
    const lock = tryLock(path);
    if (lock) return lock;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS * (0.5 + Math.random()));
  }
  return refuse('busy', 'Another Muster is still opening the history. Try again in a moment.');
}

function openOrSetAside(home: string, notify: (notice: string) => void, migrations: Migration[]): Sqlite {
  const open = () =>
    openDatabase(join(home, FILE), migrations, (database, version) => backUp(home, database, version));
  const database = openIfSound(home, open);
  rmSync(join(home, CHECK_REQUEST), { force: true });
  if (database) return database;

  const folder = makePrivateFolder(join(home, DAMAGED_FOLDER, new Date().toISOString().replaceAll(':', '-')));
  // The unfinished imports go with it, as only it knows of them.
  for (const name of [FILE, `${FILE}-wal`, `${FILE}-shm`, IMPORTS_FOLDER]) {
    if (existsSync(join(home, name))) renameSync(join(home, name), join(folder, name));
  }
  notify(
    `Muster’s history was damaged, so it has been set aside in ${folder} and a new one begun. ` +
      'Nothing in OneTouch was changed. Add your logins again.',
  );
  return open();
}

function openIfSound(home: string, open: () => Sqlite): Sqlite | null {
  let database: Sqlite | undefined;
  try {
    database = open();
    const isDue =
      existsSync(join(home, CHECK_REQUEST)) || statSync(database.name).size <= ALWAYS_CHECKED_BYTES;
    if (!isDue || database.pragma('quick_check(1)', { simple: true }) === 'ok') return database;
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  database?.close();
  return null;
}

function backUp(home: string, database: Sqlite, version: number): void {
  const path = join(makePrivateFolder(join(home, BACKUPS_FOLDER)), `history-version-${version}.sqlite`);
  const partial = `${path}.partial`;
  rmSync(partial, { force: true });
  createPrivateFile(partial);
  database.prepare('VACUUM INTO ?').run(partial);
  renameSync(partial, path);
}

/** A backup is in an older format, so it cannot be erased from in part. */
export function deleteBackups(home: string): void {
  rmSync(join(home, BACKUPS_FOLDER), { recursive: true, force: true });
}

export function damagedCopies(home: string): string[] {
  const folder = join(home, DAMAGED_FOLDER);
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
