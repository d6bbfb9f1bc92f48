import { rm } from 'node:fs/promises';
import { type Assembly, assemble, type Surroundings } from './assembly.ts';
import type { Handlers } from './contract/index.ts';
import { refuse } from './contract/result.ts';
import type { folderCalls, Restored } from './contract/safekeeping.ts';
import { dateOfBackup, NEEDS_KEY } from './safekeeping/backup-file.ts';
import { takeOver } from './safekeeping/hand-over.ts';
import { restoreBackup } from './safekeeping/restore.ts';
import { replaceContents } from './store/data-folder.ts';
import { keepKey, keptKey, keyIdIn, unlockFolder } from './store/folder-key.ts';
import { type DataKey, keyOfCode, readKey } from './system/data-key.ts';
import { problemOf } from './system/problems.ts';

/** The data folder and the services on it. They are built when first wanted, and again after an unlocking or a restore. */
export class OpenFolder {
  readonly #surroundings: Surroundings;
  #opening: Promise<Assembly> | undefined;
  /** A key that has been typed in, or came with a backup. It takes the place of the environment's. */
  #key: DataKey | undefined;
  #keepsSchedules = false;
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
    const assembly = assemble(this.#surroundings, await unlockFolder(home, secrets, this.#givenKey()));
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

  async #takeOver(path: string, code: string): Promise<Restored> {
    const { home, clock, paths } = this.#surroundings;
    paths.require(path);
    const file = { path, key: keyOfCode(code) };
    const madeAt = dateOfBackup(
      path,
      file.key,
      'That is not the code of this hand-over file. Nothing was changed.',
    );
    const { isBusy, own } = await this.assembly();
    if (isBusy()) refuse('busy', 'Wait for the run or job under way to end.');
    const mine = own();
    const keptIn = await this.#reopen(async () => takeOver(home, file, mine, clock.now()));
    // The code is for one use: a second computer with the same file would send everything again.
    await rm(path, { force: true }).catch(() => {});
    return {
      madeAt,
      keptIn,
      pausedJobs: [],
      endedRuns: [],
      toGiveAgain: await (await this.assembly()).toGiveAgain(),
    };
  }

  async #restore(path: string, recoveryKey: string | undefined): Promise<Restored> {
    const { home, secrets, clock, paths } = this.#surroundings;
    paths.require(path);
    const id = keyIdIn(home);
    const key = recoveryKey
      ? readKey(recoveryKey, 'That')
      : (this.#givenKey() ?? (id ? await keptKey(secrets, id).catch(() => null) : null));
    if (!key) refuse('locked', NEEDS_KEY);
    const madeAt = dateOfBackup(path, key);
    if ((await this.#opening?.catch(() => undefined))?.isBusy())
      refuse('busy', 'Wait for the run or job under way to end.');
    const restored = await this.#reopen(async () => {
      // A key must be safe before anything depends on it.
      await keepKey(secrets, key);
      const outcome = restoreBackup(home, path, key, clock.now());
      this.#key = key;
      return outcome;
    });
    return { ...restored, madeAt, toGiveAgain: await (await this.assembly()).toGiveAgain() };
  }
}
