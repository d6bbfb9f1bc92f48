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

/**
 * Does `work` under a lock, if nobody holds it. A record that is marked as under way, but whose lock is free, has
 * lost its process. `work` should read that record again, since it may have ended properly just before.
 */
export function ifFree<T>(path: string, work: () => T): T | undefined {
  const lock = tryLock(path);
  if (!lock) return undefined;
  try {
    return work();
  } finally {
    lock.release();
  }
}
