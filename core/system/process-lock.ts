import Database from 'better-sqlite3';
import { createPrivateFile } from './folders.ts';

export interface ProcessLock {
  release(): void;
}

/**
 * Takes a lock that the operating system drops when its process dies, or returns null if it is held.
 * Node has no file locking of its own, so this borrows SQLite's, on an empty database.
 */
export function tryLock(path: string): ProcessLock | null {
  createPrivateFile(path);
  const database = new Database(path, { timeout: 0 });
  try {
    database.pragma('journal_mode = MEMORY');
    database.exec('BEGIN EXCLUSIVE');
    return { release: () => void database.close() };
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
}

/** Takes a lock that many processes can share, and that keeps `tryLock` out. Nobody may be holding it by `tryLock`. */
export function shareLock(path: string): ProcessLock {
  createPrivateFile(path);
  const database = new Database(path);
  database.exec('BEGIN; SELECT 1 FROM sqlite_schema');
  return { release: () => void database.close() };
}

/** Does `work` under a lock, if nobody holds it. */
export function ifFree<T>(path: string, work: () => T): T | undefined {
  const lock = tryLock(path);
  if (!lock) return undefined;
  try {
    return work();
  } finally {
    lock.release();
  }
}

/**
 * A record that is marked as running, but whose lock is free, has lost its process. It is read again under the lock,
 * since it may have ended properly just before. Returns the record as it should now stand, or undefined if the lock is held.
 */
export function interrupted<Work extends { status: string }>(
  lockPath: string,
  read: () => Work | null | undefined,
  end: (work: Work) => Work,
): Work | undefined {
  return ifFree(lockPath, () => {
    const work = read() ?? undefined;
    return work?.status === 'running' ? end(work) : work;
  });
}
