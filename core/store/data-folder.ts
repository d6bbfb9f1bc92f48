import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { reportFault } from '../system/faults.ts';
import { movePath, removePath } from '../system/files.ts';
import { makePrivateFolder } from '../system/folders.ts';
import { ifFree, type ProcessLock, shareLock } from '../system/process-lock.ts';
import {
  BACKUPS_FOLDER,
  DAMAGED_FOLDER,
  HISTORY_FILE,
  IMPORTS_FOLDER,
  KEY_ID_FILE,
  placeOf,
  SET_ASIDE_FOLDER,
  SOURCES_FOLDER,
} from './places.ts';

const POLL_MS = 50;
const MAX_WAIT_MS = 5 * 60_000;

const lockPath = (home: string, name: string) => join(makePrivateFolder(join(home, 'locks')), `${name}.lock`);

/** Musters open a folder one at a time. The wait blocks, as SQLite's own does: nothing else can happen until the folder is open. */
export function whileOpening<T>(home: string, work: () => T): T {
  for (let waitedMs = 0; waitedMs < MAX_WAIT_MS; waitedMs += POLL_MS) {
    const done = ifFree(lockPath(home, 'opening'), () => ({ result: work() }));
    if (done) return done.result;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS * (0.5 + Math.random()));
  }
  return refuse('busy', 'Another Muster is still opening the history. Try again in a moment.');
}

/** Held by every Muster for as long as it has the folder open. Take it only inside `whileOpening`. */
export function markInUse(home: string): ProcessLock {
  return shareLock(lockPath(home, 'in-use'));
}

/** Whether files may be moved or rewritten. The answer holds until `whileOpening` ends. */
export function isUnused(home: string): boolean {
  return ifFree(lockPath(home, 'in-use'), () => true) ?? false;
}

/** The names in a folder, which need not exist. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

/** Every database of Muster's own, by its path from the folder. The history comes first. */
export function databasesIn(home: string): string[] {
  const within = (folder: string) =>
    namesIn(join(home, folder))
      .filter((name) => name.endsWith('.sqlite') && (folder || placeOf(name)))
      .map((name) => (folder ? `${folder}/${name}` : name));
  return ['', IMPORTS_FOLDER, SOURCES_FOLDER, BACKUPS_FOLDER]
    .flatMap(within)
    .sort((a, b) => Number(b === HISTORY_FILE) - Number(a === HISTORY_FILE));
}

export function staysPlain(database: string): boolean {
  return placeOf(database)?.staysPlain === true;
}

export function datedFolder(home: string, kind: string): string {
  return join(makePrivateFolder(join(home, kind)), new Date().toISOString().replaceAll(':', '-'));
}

/** Whole histories that Muster no longer uses, and never edits or deletes. */
export function copiesSetAside(home: string): string[] {
  return [DAMAGED_FOLDER, SET_ASIDE_FOLDER]
    .map((kind) => join(home, kind))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}

// New contents go through three folders in turn, so that the next start can tell how far a replacement had got.
const [FILLING, READY, ARRIVING] = ['new.filling', 'new.ready', 'new.arriving'];
const LEAVING = 'old.leaving';

const isData = (name: string) => name === KEY_ID_FILE || placeOf(name)?.isLive;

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
      movePath(join(home, FILLING), join(home, READY));
    } finally {
      removePath(join(home, FILLING));
    }
    // The replacement now stands. If the rest of it fails here, opening the folder tries again and says why.
    try {
      return finishReplacing(home);
    } catch (error) {
      reportFault(error);
      return null;
    }
  });
}

/** What to tell a person about a replacement that a crash has left, before `finishReplacing` settles it. */
export function replacementNotices(home: string): string[] {
  if (existsSync(join(home, FILLING)))
    return ['A restore was cut short before it had changed anything. Restore the backup again.'];
  const isUnderWay = [READY, ARRIVING].some((name) => existsSync(join(home, name)));
  return isUnderWay ? ['A restore or a fresh start had been cut short, and Muster has now finished it.'] : [];
}

/** Finishes or clears away a replacement that is under way. Call it first inside `whileOpening`. Returns where the old data went. */
export function finishReplacing(home: string): string | null {
  const at = (...names: string[]) => join(home, ...names);
  removePath(at(FILLING));
  if (existsSync(at(READY))) {
    for (const name of readdirSync(home).filter(isData)) {
      mkdirSync(at(LEAVING), { recursive: true, mode: 0o700 });
      movePath(at(name), at(LEAVING, name));
    }
    movePath(at(READY), at(ARRIVING));
  }
  if (!existsSync(at(ARRIVING))) return null;
  const aside = existsSync(at(LEAVING)) ? datedFolder(home, SET_ASIDE_FOLDER) : null;
  if (aside) movePath(at(LEAVING), aside);
  for (const name of readdirSync(at(ARRIVING))) movePath(at(ARRIVING, name), at(name));
  removePath(at(ARRIVING));
  return aside;
}
