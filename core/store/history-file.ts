import { copyFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import type { DataKey } from '../system/data-key.ts';
import { formOf } from '../system/encryption.ts';
import { movePath, removePath } from '../system/files.ts';
import { makePrivateFolder } from '../system/folders.ts';
import type { ProcessLock } from '../system/process-lock.ts';
import { copyDatabase, isDamage, type Migration, openDatabase, type Sqlite } from '../system/sqlite.ts';
import { datedFolder, isUnused, markInUse, namesIn, whileOpening } from './data-folder.ts';
import { MIGRATIONS } from './migrations.ts';
import {
  BACKUPS_FOLDER,
  DAMAGED_FOLDER,
  HISTORY_FILE,
  IMPORTS_FOLDER,
  KEY_ID_FILE,
  SOURCES_FOLDER,
} from './places.ts';

const CHECK_REQUEST = 'history.check';
/** A bigger history is checked only once it has shown damage, since checking reads all of it. */
const ALWAYS_CHECKED_BYTES = 20 * 1024 * 1024;
const SMALLEST_PAGE_BYTES = 512;

/** Has the history checked in full at the next start. */
export function requestCheck(home: string): void {
  writeFileSync(join(home, CHECK_REQUEST), '', { mode: 0o600 });
}

/** Opens the history. A damaged one is set aside whole, for someone to recover, and a new one begun. */
export function openHistory(
  home: string,
  key: DataKey | null,
  notify: (notice: string) => void,
  migrations: Migration[] = MIGRATIONS,
): { database: Sqlite; presence: ProcessLock } {
  const open = () =>
    openDatabase({ path: join(home, HISTORY_FILE), key }, migrations, {
      beforeUpgrade: (old, version) => backUp(home, old, version),
    });
  return whileOpening(home, () => {
    let database = hasBeenEmptied(home) ? null : openIfSound(home, open);
    if (!database) {
      notify(
        `Muster’s history was damaged, so it has been set aside in ${setAside(home)} and a new one begun. ` +
          'Nothing in OneTouch was changed. Restore a backup in Settings, or add your logins again.',
      );
      database = open();
    }
    removePath(join(home, CHECK_REQUEST));
    return { database, presence: markInUse(home) };
  });
}

/** SQLite would take an empty or missing file for a new database, though the folder shows that there was a history. */
function hasBeenEmptied(home: string): boolean {
  const size = statSync(join(home, HISTORY_FILE), { throwIfNoEntry: false })?.size;
  const folders = [IMPORTS_FOLDER, SOURCES_FOLDER].map((name) => join(home, name)).filter(existsSync);
  if (size === undefined) return folders.flatMap(namesIn).some((name) => name.endsWith('.sqlite'));
  return size < SMALLEST_PAGE_BYTES && folders.length > 0;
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
    // Damage to an encrypted history's first page cannot be told from a wrong key.
    const isUnread = !database && (error as NodeJS.ErrnoException).code === 'SQLITE_NOTADB';
    if (isUnread && isUnused(home) && formOf(join(home, HISTORY_FILE)) === 'encrypted')
      refuse(
        'locked',
        'Muster’s history does not open with this data folder’s key. It may have come from another folder, or be damaged. Nothing was changed.',
      );
  }
  database?.close();
  return null;
}

function setAside(home: string): string {
  if (!isUnused(home))
    refuse(
      'busy',
      'Muster’s history cannot be read, and another Muster has it open. Close the other Muster, then try again.',
    );
  const folder = makePrivateFolder(datedFolder(home, DAMAGED_FOLDER));
  if (existsSync(join(home, KEY_ID_FILE))) copyFileSync(join(home, KEY_ID_FILE), join(folder, KEY_ID_FILE));
  // Only the history lists the unfinished imports and the sources' tables, so they move first.
  const ownFiles = ['-wal', '-shm', ''].map((ending) => HISTORY_FILE + ending);
  for (const name of [IMPORTS_FOLDER, SOURCES_FOLDER, ...ownFiles])
    if (existsSync(join(home, name))) movePath(join(home, name), join(folder, name));
  return folder;
}

function backUp(home: string, database: Sqlite, version: number): void {
  const path = join(makePrivateFolder(join(home, BACKUPS_FOLDER)), `history-version-${version}.sqlite`);
  copyDatabase(database, `${path}.partial`);
  movePath(`${path}.partial`, path);
}

/** The copies from before an upgrade are in an older format, so nothing can be taken out of them. */
export function deleteUpgradeCopies(home: string, madeBefore = Infinity): void {
  const folder = join(home, BACKUPS_FOLDER);
  for (const name of namesIn(folder)) {
    const madeMs = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (madeMs < madeBefore) removePath(join(folder, name));
  }
}
