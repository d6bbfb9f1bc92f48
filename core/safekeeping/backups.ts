import { existsSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { DateTime } from 'luxon';
import { refuse } from '../contract/result.ts';
import { DAILY_BACKUPS_KEPT } from '../contract/safekeeping.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { type DataKey, idOfKey } from '../system/data-key.ts';
import { removePath } from '../system/files.ts';
import { problemOf } from '../system/problems.ts';
import { ifFree, tryLock } from '../system/process-lock.ts';
import { writeBackup } from './backup-file.ts';

const RETRY_AFTER_MS = 3_600_000;
export const NOT_ENCRYPTED =
  'Muster’s data is not encrypted on this computer, so there is no recovery key and no backup can be made. Ask your IT support to set up a keychain.';

export const KEY_BESIDE_BACKUPS =
  'Anyone who found the backups would find their recovery key too. Keep the key and the backups in different places.';

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function backupPath(folder: string, name: string, at: Date): string {
  return join(folder, `${name} ${DateTime.fromJSDate(at).toFormat('yyyy-MM-dd HHmmss')}.muster-backup`);
}

export function keyFileIn(folder: string, key: DataKey): string {
  return join(folder, `Muster recovery key ${idOfKey(key).slice(0, 6)}.txt`);
}

/** Whether one folder is in the other, or both are on one drive that could be carried off apart from the data's. */
export function areTogether(one: string, other: string, home: string): boolean {
  const [drive, otherDrive, ownDrive] = [one, other, home].map(
    (path) => statSync(path, { throwIfNoEntry: false })?.dev,
  );
  return (
    isInside(one, other) ||
    isInside(other, one) ||
    (drive !== undefined && drive === otherDrive && drive !== ownDrive)
  );
}

/** An earlier version did not note where it saved the key, so every folder above this one is looked in too. */
export function refuseBesideKey(folder: string, { home, key, store }: FolderServices): void {
  const above = folder.split(sep).map((_, depth, steps) => steps.slice(0, depth + 1).join(sep) + sep);
  const hasKey = (one: string) => key && existsSync(keyFileIn(one, key)) && areTogether(one, folder, home);
  if ([...above, ...store.settings.all().keyFolders].some(hasKey)) refuse('invalid', KEY_BESIDE_BACKUPS);
}

export function refuseInside(home: string, path: string): void {
  if (isInside(home, path))
    refuse('invalid', 'That is inside Muster’s own data folder. Choose somewhere else.');
}

/** Makes backups, when asked and once a day, and knows where they are. */
export class Backups {
  readonly #services: FolderServices;
  readonly #scratch: string;
  readonly #lockPath: string;
  #making: Promise<unknown> = Promise.resolve();

  constructor(services: FolderServices) {
    this.#services = services;
    this.#scratch = join(services.home, 'backup.scratch');
    this.#lockPath = join(services.locksFolder, 'backup.lock');
    this.clearScratch();
  }

  /** Deletes the copy of a database that a backup which was cut short has left. */
  clearScratch(): void {
    if (existsSync(this.#scratch)) ifFree(this.#lockPath, () => removePath(this.#scratch));
  }

  /** By default, in the backup folder and under the data folder's key. Returns the file. */
  async make(path?: string, isDaily = false, key = this.#services.key): Promise<string> {
    const lock = tryLock(this.#lockPath) ?? refuse('inUse', 'A backup is being made already.');
    const making = this.#make(path, isDaily, key).finally(lock.release);
    this.#making = making.catch(() => {});
    return making;
  }

  /** A failure is kept to be shown, and tried again after an hour. */
  async makeIfDue(): Promise<void> {
    const { store, clock } = this.#services;
    const { backsUpDaily, lastBackup, backupFolder } = store.settings.all();
    const now = clock.now();
    const last = DateTime.fromISO(lastBackup?.at ?? '');
    const isDone = lastBackup?.problem
      ? Math.abs(now.getTime() - last.toMillis()) < RETRY_AFTER_MS
      : last.hasSame(DateTime.fromJSDate(now), 'day');
    if (!backsUpDaily || isDone) return;
    await this.make(undefined, true).catch((error) => {
      const { code, message: problem } = problemOf(error);
      if (code !== 'inUse')
        store.settings.save({
          lastBackup: { at: now.toISOString(), path: backupFolder ?? '', problem },
          ...(lastBackup?.problem === null && { lastGoodBackup: lastBackup }),
        });
    });
  }

  async close(): Promise<void> {
    await this.#making;
  }

  async #make(given: string | undefined, isDaily: boolean, key: DataKey | null): Promise<string> {
    const { home, store, clock } = this.#services;
    if (!key) refuse('invalid', NOT_ENCRYPTED);
    const now = clock.now();
    const path = given ?? backupPath(this.#folder(), 'Muster', now);
    refuseInside(home, path);
    if (given && key === this.#services.key) refuseBesideKey(dirname(resolve(given)), this.#services);
    if (path.endsWith('.sqlite'))
      refuse('invalid', 'A backup’s name cannot end in .sqlite. Use .muster-backup.');
    await writeBackup(this.#services, { path, key }, this.#scratch, now).catch((error) => {
      if (!/^(SQLITE_(CANTOPEN|IOERR|READONLY)|E[A-Z]+$)/.test(error.code ?? '')) throw error;
      refuse(
        'file',
        `${path} could not be written (${error.code}). Check its folder, and that it has space.`,
      );
    });

    const all = [...store.settings.all().backups.filter((one) => one.path !== path), { path, isDaily }];
    const spare = all.filter((one) => one.isDaily).slice(0, -DAILY_BACKUPS_KEPT);
    const deleted = spare.filter((one) => isDeleted(one.path));
    store.settings.save({
      backups: all.filter((one) => !deleted.includes(one)),
      ...(!given && { lastBackup: { at: now.toISOString(), path, problem: null } }),
    });
    return path;
  }

  /** The folder is never made again: that would put backups on this computer's disk where a network drive is usually mounted. */
  #folder(): string {
    const folder =
      this.#services.store.settings.all().backupFolder ??
      refuse('invalid', 'Choose a folder for backups first.');
    return statSync(folder, { throwIfNoEntry: false })?.isDirectory()
      ? folder
      : refuse('file', `The folder ${folder} is not there. If it is on another drive, connect it.`);
  }
}

/** A backup that is out of reach stays on the list, for erasure to name. */
function isDeleted(path: string): boolean {
  try {
    removePath(path);
    return existsSync(join(path, '..'));
  } catch {
    return false;
  }
}
