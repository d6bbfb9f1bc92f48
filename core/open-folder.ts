import { existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Assembly, assemble, type Surroundings } from './assembly.ts';
import type { Handlers } from './contract/index.ts';
import { refuse } from './contract/result.ts';
import type { folderCalls, Restored } from './contract/safekeeping.ts';
import { dateOfBackup, NEEDS_KEY, NOT_ITS_KEY, unpackSetAside } from './safekeeping/backup-file.ts';
import { takeOver } from './safekeeping/hand-over.ts';
import { backupAt, restoreBackup } from './safekeeping/restore.ts';
import { copiesSetAside, replaceContents } from './store/data-folder.ts';
import { keepKey, keptKey, keyIdIn, unlockFolder } from './store/folder-key.ts';
import { HISTORY_FILE } from './store/places.ts';
import { type DataKey, idOfKey, keyOfCode, readKey } from './system/data-key.ts';
import { formOf } from './system/encryption.ts';
import { whileHeld } from './system/files.ts';
import { problemOf } from './system/problems.ts';

/** The data folder and the services on it. They are built when first wanted, and again after an unlocking or a restore. */
export class OpenFolder {
  readonly #surroundings: Surroundings;
  #opening: Promise<Assembly> | undefined;
  /** A key that has been typed in, or came with a backup. It takes the place of the environment's. */
  #key: DataKey | undefined;
  #keepsSchedules = false;
  #isReplacing = false;
  #isClosed = false;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  /** Rejects for as long as the folder cannot be opened. */
  assembly(): Promise<Assembly> {
    this.#opening ??= this.#open();
    return this.#opening;
  }

  keepSchedules(): void {
    this.#keepsSchedules = true;
    this.assembly().then((assembly) => assembly.keepSchedules(), problemOf);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#opening?.catch(() => undefined))?.close();
  }

  handlers(): Handlers<typeof folderCalls> {
    const { home, secrets, paths } = this.#surroundings;
    return {
      'folder.unlock': async ({ recoveryKey }) => {
        if (await this.#isOpen()) return;
        const key = recoveryKey === undefined ? null : readKey(recoveryKey, 'That');
        await this.#reopen(async () => {
          if (!key) return;
          await unlockFolder(home, secrets, key);
          this.#key = key;
          await keepKey(secrets, key);
        });
      },
      'folder.startAfresh': async () => {
        if (await this.#isOpen())
          refuse('invalid', 'The data folder is open, so there is no need to start afresh.');
        return this.#reopen(async () => replaceContents(home, () => {}));
      },
      'folder.restore': ({ path, recoveryKey }) => this.#restore(path, recoveryKey),
      'folder.takeOver': ({ path, code }) => this.#takeOver(path, code),
      'places.choose': ({ kind, typed }) => paths.choose(kind, typed),
      'places.areTyped': () => paths.areTyped,
    };
  }

  async #open(): Promise<Assembly> {
    if (this.#isClosed) refuse('cancelled', 'Muster is closing.');
    const { home, secrets } = this.#surroundings;
    const notices: string[] = [];
    const assembly = assemble(
      this.#surroundings,
      await unlockFolder(home, secrets, this.#givenKey(), notices),
    );
    await assembly.settle(notices, this.#isReplacing);
    if (this.#keepsSchedules) assembly.keepSchedules();
    return assembly;
  }

  #givenKey(): DataKey | null {
    const { dataKey } = this.#surroundings;
    return this.#key ?? (dataKey ? readKey(dataKey, 'MUSTER_DATA_KEY') : null);
  }

  #isOpen(): Promise<boolean> {
    return this.assembly().then(
      () => true,
      () => false,
    );
  }

  /** Does `work` with the folder closed. Calls wait meanwhile. If it fails, a folder that was not open is left unopened. */
  async #reopen<T>(work: () => Promise<T>): Promise<T> {
    const before = this.#opening;
    const done = Promise.resolve(before?.catch(() => undefined)).then(async (open) => {
      await open?.close();
      return work();
    });
    const reopening = done.then(
      () => this.#open(),
      (error) => (before ? this.#open() : Promise.reject(error)),
    );
    this.#opening = reopening;
    await reopening.catch(() => {});
    const result = await done;
    await reopening;
    return result;
  }

  /** Once `work` has replaced the data, that is reported as done, whatever then stops the folder from opening. */
  async #replace(work: () => Promise<Omit<Restored, 'toGiveAgain'>>): Promise<Restored> {
    if ((await this.#opening?.catch(() => undefined))?.isBusy())
      refuse('busy', 'Wait for the run or job under way to end.');
    let done: Omit<Restored, 'toGiveAgain'> | undefined;
    this.#isReplacing = true;
    try {
      const outcome = await this.#reopen(async () => (done = await work()));
      const assembly = await this.assembly();
      return {
        ...outcome,
        notes: [...outcome.notes, ...assembly.notices],
        toGiveAgain: await assembly.toGiveAgain(),
      };
    } catch (error) {
      if (!done) throw error;
      const note = `The data has been replaced, but Muster cannot open it yet. ${problemOf(error).message}`;
      return { ...done, notes: [note, ...done.notes], toGiveAgain: [] };
    } finally {
      this.#isReplacing = false;
    }
  }

  async #takeOver(path: string, code: string): Promise<Restored> {
    const { home, clock, paths } = this.#surroundings;
    paths.require(path);
    const file = { path, key: keyOfCode(code) };
    const madeAt = dateOfBackup(
      path,
      file.key,
      'That is not the code of this hand-over file. Nothing was changed.',
    );
    const own = (await this.assembly()).own();
    return this.#replace(async () => {
      const keptIn = takeOver(home, file, own, clock.now());
      // The code is for one use: a second computer with the same file would send everything again.
      const notes = await whileHeld(() => rm(path, { force: true })).then(
        () => [],
        () => [`Delete ${path} yourself, so that no other computer takes over from it too.`],
      );
      return { madeAt, keptIn, pausedJobs: [], endedRuns: [], notes };
    });
  }

  async #restore(path: string, recoveryKey: string | undefined): Promise<Restored> {
    const { home, secrets, clock } = this.#surroundings;
    const typed = recoveryKey ? readKey(recoveryKey, 'That') : null;
    const aside = copiesSetAside(home).find(
      (folder) => path === folder || path === join(folder, HISTORY_FILE),
    );
    const { backup, madeAt } = await (aside
      ? this.#findSetAside(aside, typed)
      : this.#findBackup(path, typed));
    // Opening a folder that has no history would make one, only to set it aside.
    const replaced = await (existsSync(join(home, HISTORY_FILE))
      ? this.assembly().then(
          ({ own }) => own(),
          () => null,
        )
      : null);
    return this.#replace(async () => {
      // A key must be safe before anything depends on it.
      if (backup.key) await keepKey(secrets, backup.key);
      const outcome = restoreBackup(home, backup, madeAt, replaced, clock.now());
      this.#key = backup.key ?? this.#key;
      return outcome;
    });
  }

  /** The key that was given when Muster started or, failing that, the keychain's for a folder. */
  async #keyFor(folder: string): Promise<DataKey | null> {
    const id = keyIdIn(folder);
    return this.#givenKey() ?? (id ? keptKey(this.#surroundings.secrets, id).catch(() => null) : null);
  }

  async #findBackup(path: string, typed: DataKey | null) {
    this.#surroundings.paths.require(path);
    const key = typed ?? (await this.#keyFor(this.#surroundings.home)) ?? refuse('locked', NEEDS_KEY);
    return {
      backup: backupAt(path, key),
      madeAt: dateOfBackup(path, key, typed || this.#surroundings.dataKey ? NOT_ITS_KEY : NEEDS_KEY),
    };
  }

  async #findSetAside(path: string, typed: DataKey | null) {
    const history = join(path, HISTORY_FILE);
    const madeAt =
      statSync(history, { throwIfNoEntry: false })?.mtime.toISOString() ??
      refuse('file', 'That data has no history, so nothing was changed.');
    const id = keyIdIn(path);
    const key =
      formOf(history) === 'encrypted'
        ? (typed ?? (await this.#keyFor(path)) ?? refuse('locked', NEEDS_KEY))
        : null;
    if (key && id && idOfKey(key) !== id) refuse('locked', typed ? NOT_ITS_KEY : NEEDS_KEY);
    return { backup: { path, key, unpack: (folder: string) => unpackSetAside(path, key, folder) }, madeAt };
  }
}
