import { appendFileSync, cpSync, createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { databasesIn, staysPlain } from '../store/data-folder.ts';
import { HISTORY_FILE, placeOf } from '../store/places.ts';
import type { DataKey } from '../system/data-key.ts';
import { changeKey, checkDatabase, formOf, putInPlace } from '../system/encryption.ts';
import { removePath } from '../system/files.ts';
import { makePrivateFolder } from '../system/folders.ts';
import {
  closeAfter,
  connect,
  copyDatabase,
  isDamage,
  openDatabase,
  refuseIfNewer,
  type Sqlite,
  unlessDamaged,
  versionOf,
} from '../system/sqlite.ts';

// A backup is one encrypted SQLite database that holds the folder's others, in pieces.

const MIGRATIONS = [
  `CREATE TABLE about (made_at TEXT NOT NULL) STRICT;
   CREATE TABLE pieces (name TEXT NOT NULL, bytes BLOB NOT NULL) STRICT;`,
];
const PIECE_BYTES = 4 * 1024 * 1024;
/** The only names that a backup may unpack, so that it cannot write anywhere else. */
const isBackedUp = (name: string) => /^([a-z]+\/)?[\w-]+\.sqlite$/.test(name) && placeOf(name)?.isBackedUp;
const DAMAGED = 'The backup is damaged, so nothing was changed. Try another backup.';

/** Each database is copied as it stood at one moment, by way of `scratch`, while Muster carries on using it. */
export async function writeBackup(
  { home, key: ownKey }: { home: string; key: DataKey | null },
  { path, key }: { path: string; key: DataKey },
  scratch: string,
  now: Date,
): Promise<void> {
  const partial = `${path}.partial`;
  removePath(partial);
  try {
    // The backup may be on any kind of drive, and is of use only once it is complete, so it has no log beside it.
    const backup = openDatabase({ path: partial, key }, MIGRATIONS, { journal: 'MEMORY' });
    try {
      backup.exec('BEGIN');
      const add = backup.prepare('INSERT INTO pieces VALUES (?, ?)');
      for (const name of databasesIn(home).filter(isBackedUp)) {
        if (!copyOne(home, name, ownKey, scratch)) continue;
        if (!staysPlain(name)) changeKey({ path: scratch, key: ownKey }, key);
        for await (const piece of createReadStream(scratch, { highWaterMark: PIECE_BYTES }))
          add.run(name, piece);
      }
      backup.prepare('INSERT INTO about VALUES (?)').run(now.toISOString());
      backup.exec('COMMIT');
    } finally {
      backup.close();
    }
    checkDatabase(partial, key);
    putInPlace(partial, path);
  } finally {
    for (const leftover of [partial, scratch]) removePath(leftover);
  }
}

/** An import may have been sent meanwhile, and only damage to the history is worth going without a backup for. */
function copyOne(home: string, name: string, key: DataKey | null, to: string): boolean {
  if (!existsSync(join(home, name))) return false;
  const database = connect({ path: join(home, name), key: staysPlain(name) ? null : key });
  try {
    closeAfter(database, () => copyDatabase(database, to));
    return true;
  } catch (error) {
    if (isDamage(error) && name !== HISTORY_FILE) return false;
    throw error;
  }
}

/** A backup file, or data that was set aside. Only data that was set aside can be plain, with a null key. */
export interface Backup {
  path: string;
  key: DataKey | null;
  madeAt: string;
  /** Puts its databases in an empty folder, and reads every page of each. */
  unpack(folder: string): void;
}

/** Refuses a file that is no backup and, in the words of `ifWrongKey`, a backup that was made with another key. */
export function backupInFile(path: string, key: DataKey, ifWrongKey: string): Backup {
  const refuseFile = () => refuse('file', `${path} is not one of Muster’s backups.`);
  if (path.endsWith('.sqlite') || formOf(path) !== 'encrypted') refuseFile();
  const reading = <T>(work: (backup: Sqlite) => T) =>
    unlessDamaged(
      () => closeAfter(connect({ path, key }, { readonly: true }), work),
      () => refuse('file', DAMAGED),
    );

  const madeAt = reading((backup) => {
    try {
      refuseIfNewer(path, versionOf(backup), MIGRATIONS);
      return backup.prepare<[], string>('SELECT made_at FROM about').pluck().get() ?? refuseFile();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'SQLITE_NOTADB') refuse('locked', ifWrongKey);
      if (code === 'SQLITE_ERROR') refuseFile();
      throw error;
    }
  });
  const unpack = (folder: string) =>
    reading((backup) => {
      const pieces = backup.prepare<[], [string, Buffer]>('SELECT name, bytes FROM pieces ORDER BY rowid');
      for (const [name, bytes] of pieces.raw().iterate()) {
        if (!isBackedUp(name)) refuse('file', DAMAGED);
        makePrivateFolder(dirname(join(folder, name)));
        appendFileSync(join(folder, name), bytes, { mode: 0o600, flush: true });
      }
      checkAll(folder, key);
    });
  return { path, key, madeAt, unpack };
}

/** Data that was set aside is copied when it is unpacked, and so stays where it is too. */
export function backupSetAside(path: string, key: DataKey | null): Backup {
  const madeAt =
    statSync(join(path, HISTORY_FILE), { throwIfNoEntry: false })?.mtime.toISOString() ??
    refuse('file', 'That data has no history, so nothing was changed.');
  function unpack(folder: string): void {
    for (const name of readdirSync(path).filter((one) => placeOf(one)?.isBackedUp))
      cpSync(join(path, name), join(folder, name), { recursive: true });
    unlessDamaged(
      () => checkAll(folder, key),
      () => refuse('file', 'That data is damaged, so nothing was changed.'),
    );
  }
  return { path, key, madeAt, unpack };
}

function checkAll(folder: string, key: DataKey | null): void {
  for (const name of databasesIn(folder)) checkDatabase(join(folder, name), staysPlain(name) ? null : key);
}
