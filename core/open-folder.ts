import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Assembly, assemble, type Surroundings } from './assembly.ts';
import type { Handlers } from './contract/index.ts';
import { refuse } from './contract/result.ts';
import type { folderCalls, Restored } from './contract/safekeeping.ts';
import { type Backup, backupInFile, backupSetAside } from './safekeeping/backup-file.ts';
import { takeOver } from './safekeeping/hand-over.ts';
import { restoreBackup } from './safekeeping/restore.ts';
import { copiesSetAside, replaceContents } from './store/data-folder.ts';
import { keepKey, keptKey, keyIdIn, unlockFolder } from './store/folder-key.ts';
import { HISTORY_FILE } from './store/places.ts';
import { type DataKey, idOfKey, keyOfCode, readKey } from './system/data-key.ts';
import { formOf } from './system/encryption.ts';
import { whileHeld } from './system/files.ts';
import { problemOf } from './system/problems.ts';

const NEEDS_KEY = 'This backup needs the recovery key of the computer that made it. Nothing was changed.';
const NOT_ITS_KEY =
  'That is not the recovery key of this backup. Check it against the key of the computer that made the backup. Nothing was changed.';
const NOT_ITS_CODE = 'That is not the code of this hand-over file. Nothing was changed.';

/** The data folder and the services on it. They are built when first wanted, and again after an unlocking or a restore. */
export function openFolder(surroundings: Surroundings) {
  const { home, secrets, dataKey, paths, clock } = surroundings;
  let opening: Promise<Assembly> | undefined;
  /** A key that has been typed in, or came with a backup. It takes the place of the environment's. */
  let adoptedKey: DataKey | undefined;
  let keepsSchedules = false;
  let isReplacing = false;
  let isClosed = false;

  const givenKey = () => adoptedKey ?? (dataKey ? readKey(dataKey, 'MUSTER_DATA_KEY') : null);
  /** The services if the folder opens, and otherwise undefined. */
  const tryOpening = () => assembly().catch(() => undefined);
  /** As `tryOpening`, except that a folder which has not been wanted yet stays unopened. */
  const ifOpened = async () => opening && tryOpening();

  /** Rejects for as long as the folder cannot be opened. */
  function assembly(): Promise<Assembly> {
    opening ??= open();
    return opening;
  }

  async function open(): Promise<Assembly> {
    if (isClosed) refuse('cancelled', 'Muster is closing.');
    const notices: string[] = [];
    const opened = assemble(surroundings, await unlockFolder(home, secrets, givenKey(), notices));
    await opened.settle(notices, isReplacing);
    if (keepsSchedules) opened.keepSchedules();
    return opened;
  }

  /** Does `work` with the folder closed. Calls wait meanwhile. If it fails, a folder that was not open is left unopened. */
  async function whileClosed<T>(work: () => Promise<T>): Promise<T> {
    const wasWanted = opening !== undefined;
    const done = ifOpened().then(async (opened) => {
      await opened?.close();
      return work();
    });
    const reopening = done.then(open, (error) => (wasWanted ? open() : Promise.reject(error)));
    opening = reopening;
    await reopening.catch(() => {});
    const result = await done;
    await reopening;
    return result;
  }

  /** Once `work` has replaced the data, that is reported as done, whatever then stops the folder from opening. */
  async function replace(work: () => Promise<Omit<Restored, 'toGiveAgain'>>): Promise<Restored> {
    if ((await ifOpened())?.isBusy()) refuse('busy', 'Wait for the run or job under way to end.');
    let done: Omit<Restored, 'toGiveAgain'> | undefined;
    isReplacing = true;
    try {
      const outcome = await whileClosed(async () => (done = await work()));
      const { notices, handlers } = await assembly();
      const toGiveAgain = await handlers['settings.toGiveAgain']({});
      return { ...outcome, notes: [...outcome.notes, ...notices], toGiveAgain };
    } catch (error) {
      if (!done) throw error;
      const note = `The data has been replaced, but Muster cannot open it yet. ${problemOf(error).message}`;
      return { ...done, notes: [note, ...done.notes], toGiveAgain: [] };
    } finally {
      isReplacing = false;
    }
  }

  /** The key that was given when Muster started or, failing that, the keychain's for a folder. */
  async function keyFor(folder: string): Promise<DataKey> {
    const id = keyIdIn(folder);
    const key = givenKey() ?? (id ? await keptKey(secrets, id).catch(() => null) : null);
    return key ?? refuse('locked', NEEDS_KEY);
  }

  async function findBackup(path: string, typedKey: DataKey | null): Promise<Backup> {
    const aside = copiesSetAside(home).find((folder) => [folder, join(folder, HISTORY_FILE)].includes(path));
    if (!aside) {
      paths.require(path);
      return backupInFile(
        path,
        typedKey ?? (await keyFor(home)),
        typedKey || dataKey ? NOT_ITS_KEY : NEEDS_KEY,
      );
    }
    const id = keyIdIn(aside);
    const key =
      formOf(join(aside, HISTORY_FILE)) === 'encrypted' ? (typedKey ?? (await keyFor(aside))) : null;
    if (key && id && idOfKey(key) !== id) refuse('locked', typedKey ? NOT_ITS_KEY : NEEDS_KEY);
    return backupSetAside(aside, key);
  }

  const handlers: Handlers<typeof folderCalls> = {
    'folder.unlock': async ({ recoveryKey }) => {
      if (await tryOpening()) return;
      const key = recoveryKey === undefined ? null : readKey(recoveryKey, 'That');
      await whileClosed(async () => {
        if (!key) return;
        await unlockFolder(home, secrets, key);
        adoptedKey = key;
        await keepKey(secrets, key);
      });
    },
    'folder.startAfresh': async () => {
      if (await tryOpening())
        refuse('invalid', 'The data folder is open, so there is no need to start afresh.');
      return whileClosed(async () => replaceContents(home, () => {}));
    },
    'folder.restore': async ({ path, recoveryKey }) => {
      const backup = await findBackup(path, recoveryKey ? readKey(recoveryKey, 'That') : null);
      // Opening a folder that has no history would make one, only to set it aside.
      const replaced = existsSync(join(home, HISTORY_FILE)) ? (await tryOpening())?.own() : undefined;
      return replace(async () => {
        // A key must be safe before anything depends on it.
        if (backup.key) await keepKey(secrets, backup.key);
        const outcome = restoreBackup(home, backup, replaced, clock.now());
        adoptedKey = backup.key ?? adoptedKey;
        return outcome;
      });
    },
    'folder.takeOver': async ({ path, code }) => {
      paths.require(path);
      const file = backupInFile(path, keyOfCode(code), NOT_ITS_CODE);
      const own = (await assembly()).own();
      return replace(async () => {
        const keptIn = takeOver(home, file, own, clock.now());
        // The code is for one use: a second computer with the same file would send everything again.
        const notes = await whileHeld(() => rm(path, { force: true })).then(
          () => [],
          () => [`Delete ${path} yourself, so that no other computer takes over from it too.`],
        );
        return { madeAt: file.madeAt, keptIn, pausedJobs: [], endedRuns: [], notes };
      });
    },
    'places.choose': ({ kind, typed }) => paths.choose(kind, typed),
    'places.areTyped': () => paths.areTyped,
  };

  return {
    assembly,
    handlers,
    keepSchedules(): void {
      keepsSchedules = true;
      assembly().then((opened) => opened.keepSchedules(), problemOf);
    },
    async close(): Promise<void> {
      isClosed = true;
      await (await ifOpened())?.close();
    },
  };
}
