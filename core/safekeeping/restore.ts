import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import type { Restored } from '../contract/safekeeping.ts';
import { passwordEntry } from '../imports/job-memory.ts';
import { databasesIn, HISTORY_FILE, replaceContents, staysPlain } from '../store/data-folder.ts';
import { writeKeyId } from '../store/folder-key.ts';
import type { FolderServices } from '../store/folder-services.ts';
import type { StoredJob } from '../store/job-store.ts';
import { JobStore } from '../store/job-store.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { RunStore } from '../store/run-store.ts';
import { SettingsStore } from '../store/settings-store.ts';
import type { DataKey } from '../system/data-key.ts';
import { changeKey } from '../system/encryption.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { closeAfter, connect, openDatabase } from '../system/sqlite.ts';
import { unpackBackup } from './backup-file.ts';

/** Unpacks a backup under `key`, has its history `adjusted`, and only then sets the data aside for it. */
export function replaceWithBackup(
  home: string,
  backup: { path: string; key: DataKey },
  key: DataKey | null,
  adjust: (history: Sqlite) => void,
): string | null {
  return replaceContents(home, (folder) => {
    unpackBackup(backup.path, backup.key, folder);
    if (!existsSync(join(folder, HISTORY_FILE)))
      refuse('file', 'The backup has no history, so nothing was changed.');
    for (const name of databasesIn(folder).filter((one) => !staysPlain(one)))
      changeKey({ path: join(folder, name), key: backup.key }, key);
    closeAfter(
      openDatabase({ path: join(folder, HISTORY_FILE), key }, MIGRATIONS, { shownAs: backup.path }),
      adjust,
    );
    if (key) writeKeyId(folder, key);
  });
}

/** The folder takes the backup's key with its data, so a recovery key that was saved goes on working. */
export function restoreBackup(
  home: string,
  path: string,
  key: DataKey,
  now: Date,
): Pick<Restored, 'keptIn' | 'pausedJobs' | 'endedRuns'> {
  let pausedJobs: string[] = [];
  let endedRuns: string[] = [];
  const keptIn = replaceWithBackup(home, { path, key }, key, (database) => {
    // The computer that made it may still be running them.
    const jobs = new JobStore(database);
    const scheduled = jobs
      .all()
      .filter(
        ({ settings, isPaused }) => settings.schedule && settings.input.kind !== 'dropped' && !isPaused,
      );
    for (const { id } of scheduled) jobs.setPaused(id, true, now.toISOString());
    pausedJobs = scheduled.map(({ settings }) => settings.name);
    // It may also have sent their rows, and newer values since, to fields that OneTouch never shows.
    endedRuns = new RunStore(database).endForRestore();
    // Two computers would delete each other's daily backups.
    const settings = new SettingsStore(database);
    const backups = new Set([
      ...settings.all().backups.map((one) => one.path),
      path,
      ...backupsKnownTo(home, key),
    ]);
    settings.save({
      backsUpDaily: false,
      backups: [...backups].map((one) => ({ path: one, isDaily: false })),
    });
  });
  return { keptIn, pausedJobs, endedRuns };
}

/** Erasure should still name later backups. The history that is being replaced may have another key, or be damaged. */
function backupsKnownTo(home: string, key: DataKey): string[] {
  try {
    const database = connect({ path: join(home, HISTORY_FILE), key }, { readonly: true });
    const { backups } = closeAfter(database, () => new SettingsStore(database).all());
    return backups.map(({ path }) => path);
  } catch {
    return [];
  }
}

/** What a restored history needs before it can be used on this computer: secrets, and paths that are not here. */
export async function toGiveAgain(
  { store, vault }: FolderServices,
  holders: { lackingSecrets(): Promise<string[]> }[],
): Promise<string[]> {
  const secrets = await Promise.all(holders.map((holder) => holder.lackingSecrets()));
  const lacksPassword = async (job: StoredJob) => job.password && !(await vault.get(passwordEntry(job)));
  for (const job of store.jobs.all())
    if (await lacksPassword(job)) secrets.push([`The workbook password of the job “${job.settings.name}”.`]);
  const paths = [
    ...store.jobs
      .all()
      .map(({ settings: { name, input } }) => [
        `The ${input.kind} of the job “${name}”`,
        'path' in input && input.path,
      ]),
    ...store.destinations
      .all()
      .map(({ name, place }) => [`The folder of the destination “${name}”`, 'path' in place && place.path]),
  ];
  return [
    ...secrets.flat(),
    ...paths.flatMap(([what, path]) => (path && !existsSync(path) ? `${what}, which was ${path}.` : [])),
    ...(store.settings.all().backupFolder && !store.settings.all().backsUpDaily
      ? ['Daily backups are off until you turn them on in Settings.']
      : []),
  ];
}
