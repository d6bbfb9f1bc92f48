import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { makePrivateFolder } from '../system/folders.ts';
import { ifFree, type ProcessLock, shareLock } from '../system/process-lock.ts';

export const HISTORY_FILE = 'history.sqlite';
export const KEY_ID_FILE = 'key-id.txt';
export const IMPORTS_FOLDER = 'imports';
export const SOURCES_FOLDER = 'sources';
export const BACKUPS_FOLDER = 'backups';
export const DAMAGED_FOLDER = 'damaged';
const SET_ASIDE_FOLDER = 'set-aside';

/** Any other database at the top of the folder is somebody else's, and is left alone. */
const OWN_FILE = /^(history|practice|practice-hr)\.sqlite(-wal|-shm|-journal)?$/;

const POLL_MS = 50;
const MAX_WAIT_MS = 5 * 60_000;

const lockPath = (home: string, name: string) => join(makePrivateFolder(join(home, 'locks')), `${name}.lock`);

/** Musters open a folder one at a time. It blocks, as SQLite's own waiting does: nothing else can happen until then. */
export function whileOpening<T>(home: string, work: () => T): T {
  for (let waitedMs = 0; waitedMs < MAX_WAIT_MS; waitedMs += POLL_MS) {
    const done = ifFree(lockPath(home, 'opening'), () => ({ result: work() }));
    if (done) return done.result;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS * (0.5 + Math.random()));
  }
  return refuse('busy', 'Another Muster is still opening the history. Try again in a moment.');
}

/** Held by every Muster for as long as it has the folder open. It is taken `whileOpening`. */
export function markInUse(home: string): ProcessLock {
  return shareLock(lockPath(home, 'in-use'));
}

/** Whether files may be moved or rewritten. The answer holds for as long as it is `whileOpening`. */
export function isUnused(home: string): boolean {
  return ifFree(lockPath(home, 'in-use'), () => true) ?? false;
}

/** Every database, by its path from the folder. The history comes first. */
export function databasesIn(home: string): string[] {
  const within = (folder: string) =>
    (existsSync(join(home, folder)) ? readdirSync(join(home, folder)) : [])
      .filter((name) => name.endsWith('.sqlite') && (folder || OWN_FILE.test(name)))
      .map((name) => (folder ? `${folder}/${name}` : name));
  return ['', IMPORTS_FOLDER, SOURCES_FOLDER, BACKUPS_FOLDER]
    .flatMap(within)
    .sort((a, b) => Number(b === HISTORY_FILE) - Number(a === HISTORY_FILE));
}

/** Other programs may read a source's tables. */
export function staysPlain(database: string): boolean {
  return database.startsWith(`${SOURCES_FOLDER}/`);
}

export function datedFolder(home: string, kind: string): string {
  return join(makePrivateFolder(join(home, kind)), new Date().toISOString().replaceAll(':', '-'));
}

/** Whole histories that Muster no longer uses, and never edits or deletes. */
export function copiesSetAside(home: string): string[] {
  return [DAMAGED_FOLDER, SET_ASIDE_FOLDER]
    .map((kind) => join(home, kind))
    .flatMap((folder) => (existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : []));
}

// New contents go through three folders in turn, so that the next start can tell how far a replacement had got.
const [FILLING, READY, ARRIVING] = ['new.filling', 'new.ready', 'new.arriving'];
const LEAVING = 'old.leaving';

const isData = (name: string) =>
  OWN_FILE.test(name) || [KEY_ID_FILE, IMPORTS_FOLDER, SOURCES_FOLDER, BACKUPS_FOLDER].includes(name);

/** Sets all the data aside for whatever `fill` puts in a folder, unless that throws. Returns where the old went, if there was any. */
export function replaceContents(home: string, fill: (folder: string) => void): string | null {
  return whileOpening(home, () => {
    if (!isUnused(home))
      refuse(
        'busy',
        'Another Muster has the data folder open, so nothing was changed. Close it, then try again.',
      );
    finishReplacing(home);
    try {
      fill(makePrivateFolder(join(home, FILLING)));
      renameSync(join(home, FILLING), join(home, READY));
    } finally {
      rmSync(join(home, FILLING), { recursive: true, force: true });
    }
    return finishReplacing(home);
  });
}

/** Must come first `whileOpening`. */
export function finishReplacing(home: string): string | null {
  const at = (...names: string[]) => join(home, ...names);
  rmSync(at(FILLING), { recursive: true, force: true });
  if (existsSync(at(READY))) {
    for (const name of readdirSync(home).filter(isData)) {
      mkdirSync(at(LEAVING), { recursive: true, mode: 0o700 });
      renameSync(at(name), at(LEAVING, name));
    }
    renameSync(at(READY), at(ARRIVING));
  }
  if (!existsSync(at(ARRIVING))) return null;
  const aside = existsSync(at(LEAVING)) ? datedFolder(home, SET_ASIDE_FOLDER) : null;
  if (aside) renameSync(at(LEAVING), aside);
  for (const name of readdirSync(at(ARRIVING))) renameSync(at(ARRIVING, name), at(name));
  rmSync(at(ARRIVING), { recursive: true });
  return aside;
}
