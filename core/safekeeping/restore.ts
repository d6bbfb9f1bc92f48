import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runsBySchedule } from '../contract/jobs.ts';
import { refuse } from '../contract/result.ts';
import type { Restored } from '../contract/safekeeping.ts';
import { counted } from '../contract/words.ts';
import { passwordEntry } from '../imports/job-memory.ts';
import { inWords } from '../jobs/messages/message.ts';
import { copiesSetAside, databasesIn, replaceContents, staysPlain } from '../store/data-folder.ts';
import { writeKeyId } from '../store/folder-key.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { HISTORY_FILE } from '../store/places.ts';
import type { Settings } from '../store/settings-store.ts';
import { type StoredErasure, type Stores, storesIn } from '../store/store.ts';
import type { DataKey } from '../system/data-key.ts';
import { changeKey } from '../system/encryption.ts';
import { closeAfter, openDatabase } from '../system/sqlite.ts';
import type { Backup } from './backup-file.ts';

/** What a restore takes over from the data that it replaces, if that data could be opened. */
interface Replaced {
  settings: Settings;
  hasRuns: boolean;
  erasures: StoredErasure[];
}

/** What a person must know after a restore, for as long as they have not dismissed it. */
export function restoreNote({ madeAt, erasuresLost }: NonNullable<Settings['restored']>): string {
  const erased =
    erasuresLost > 0
      ? ` The restore also undid ${counted(erasuresLost, 'erasure')}, so erase the same carers or runs again.`
      : '';
  return `The restore took Muster back to ${inWords(madeAt)}. If bank details were sent after that, check them in OneTouch, because Muster has forgotten them and cannot read them back.${erased}`;
}

/** Unpacks a backup under `key`, lets `adjust` change its history, and only then puts it in place of the data. */
export function replaceWithBackup(
  home: string,
  backup: Backup,
  key: DataKey | null,
  adjust: (history: Stores) => void,
): string | null {
  return replaceContents(home, (folder) => {
    backup.unpack(folder);
    if (!existsSync(join(folder, HISTORY_FILE)))
      refuse('file', 'The backup has no history, so nothing was changed.');
    for (const name of databasesIn(folder).filter((one) => !staysPlain(one)))
      changeKey({ path: join(folder, name), key: backup.key }, key);
    const history = { path: join(folder, HISTORY_FILE), key };
    const database = openDatabase(history, MIGRATIONS, { shownAs: backup.path });
    closeAfter(database, () => {
      const stores = storesIn(database);
      // The backup says what another keychain had. `toGiveAgain` finds out what this computer's has.
      for (const table of [stores.connections, stores.sources, stores.destinations, stores.channels])
        for (const { id } of table.all()) table.update({ id }, { inKeychain: false });
      adjust(stores);
    });
    if (key) writeKeyId(folder, key);
  });
}

/** The backup that was restored, unless the data that it replaces had a newer one. */
function newestBackup(restored: Settings['lastBackup'], replaced: Settings | undefined) {
  const own = replaced?.lastBackup?.problem ? replaced.lastGoodBackup : replaced?.lastBackup;
  return own && own.at > (restored?.at ?? '') ? own : restored;
}

/** The folder takes the backup's key with its data, so a recovery key that was saved goes on working. */
export function restoreBackup(
  home: string,
  backup: Backup,
  replaced: Replaced | undefined,
  now: Date,
): Omit<Restored, 'toGiveAgain'> {
  const { madeAt } = backup;
  const isFile = !copiesSetAside(home).includes(backup.path);
  const lostBefore = (isFile && replaced?.settings.restored?.erasuresLost) || 0;
  const erasuresLost = lostBefore + (replaced?.erasures.filter(({ at }) => at > madeAt).length ?? 0);
  const restored = { at: now.toISOString(), madeAt, erasuresLost };
  let pausedJobs: string[] = [];
  let endedRuns: string[] = [];
  const keptIn = replaceWithBackup(home, backup, backup.key, (history) => {
    const { jobs, runs, register, settings } = history;
    // The computer that made the backup may still be running its jobs.
    const scheduled = jobs.all().filter((job) => runsBySchedule(job.settings) && !job.isPaused);
    for (const { id } of scheduled) jobs.setPaused(id, true, now.toISOString());
    pausedJobs = scheduled.map((job) => job.settings.name);
    // That computer may also have sent the unfinished runs' rows, and newer values since, to fields that OneTouch never shows.
    endedRuns = runs.endForRestore();
    register.markAllStale();

    const { backups, retentionDays, isGraceOver } = settings.all();
    // Erasure should still name later backups.
    const known = new Set([...backups, ...(replaced?.settings.backups ?? [])].map(({ path }) => path));
    if (isFile) known.add(backup.path);
    const restoredFile = isFile ? { at: madeAt, path: backup.path, problem: null } : null;
    const lastBackup = newestBackup(restoredFile ?? settings.all().lastBackup, replaced?.settings);
    // A computer that has sent nothing has no limit of its own yet, unless somebody has chosen one.
    const own = replaced && (replaced.hasRuns || replaced.settings.isGraceOver) ? replaced.settings : null;
    settings.save({
      restored,
      retentionDays: Math.min(retentionDays, own?.retentionDays ?? Infinity),
      isGraceOver: isGraceOver || own?.isGraceOver === true,
      isRemovalOwed: !own?.retentionClock?.doubtedDays.length,
      // Two computers would delete each other's daily backups.
      backsUpDaily: false,
      lastBackup,
      backups: [...known].map((path) => ({ path, isDaily: false })),
    });
  });
  return { madeAt, keptIn, pausedJobs, endedRuns, notes: [restoreNote(restored)] };
}

export type SecretHolder = { lackingSecrets(): Promise<string[]> };

/** What a restored history needs before it can be used on this computer: secrets, and paths that are not here. */
export async function toGiveAgain(
  { store, vault }: FolderServices,
  holders: SecretHolder[],
): Promise<string[]> {
  const needed = (await Promise.all(holders.map((holder) => holder.lackingSecrets()))).flat();
  const checkPath = (what: string, path: string | null) =>
    path && !existsSync(path) && needed.push(`${what}, which was ${path}.`);
  const jobs = store.jobs.all();
  for (const job of jobs.filter(({ password }) => password)) {
    if (await vault.fromKeychain(passwordEntry(job)))
      store.jobs.save(job.id, { ...job, password: 'keychain' }, job.settledUntil);
    else if (!(await vault.get(passwordEntry(job))))
      needed.push(`The workbook password of the job “${job.settings.name}”.`);
  }
  for (const { name, input } of jobs.map(({ settings }) => settings))
    if ('path' in input) checkPath(`The ${input.kind} of the job “${name}”`, input.path);
  for (const { name, place } of store.destinations.all())
    if ('path' in place) checkPath(`The folder of the destination “${name}”`, place.path);
  const { backupFolder, backsUpDaily } = store.settings.all();
  if (backupFolder && !backsUpDaily)
    needed.push('Daily backups, which are off until you turn them on in Settings.');
  return needed;
}
