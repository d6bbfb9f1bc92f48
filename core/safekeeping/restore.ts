import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import type { Restored } from '../contract/safekeeping.ts';
import { HISTORY_FILE, replaceContents } from '../store/data-folder.ts';
import { writeKeyId } from '../store/folder-key.ts';
import { JobStore } from '../store/job-store.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { RunStore } from '../store/run-store.ts';
import { SettingsStore } from '../store/settings-store.ts';
import type { Store } from '../store/store.ts';
import type { DataKey } from '../system/data-key.ts';
import { closeAfter, connect, openDatabase } from '../system/sqlite.ts';
import { unpackBackup } from './backup-file.ts';

/** The folder takes the backup's key with its data, so a recovery key that was saved goes on working. */
export function restoreBackup(
  home: string,
  path: string,
  key: DataKey,
  now: Date,
): Pick<Restored, 'keptIn' | 'pausedJobs' | 'endedRuns'> {
  let pausedJobs: string[] = [];
  let endedRuns: string[] = [];
  const keptIn = replaceContents(home, (folder) => {
    unpackBackup(path, key, folder);
    if (!existsSync(join(folder, HISTORY_FILE)))
      refuse('file', 'The backup has no history, so nothing was changed.');
    const database = openDatabase({ path: join(folder, HISTORY_FILE), key }, MIGRATIONS, { shownAs: path });
    closeAfter(database, () => {
      // The computer that made it may still be running them.
      const jobs = new JobStore(database);
      const scheduled = jobs.all().filter(({ settings, isPaused }) => settings.schedule && !isPaused);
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
    writeKeyId(folder, key);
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
  store: Store,
  holders: { lackingSecrets(): Promise<string[]> }[],
): Promise<string[]> {
  const secrets = await Promise.all(holders.map((holder) => holder.lackingSecrets()));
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
    ...(store.settings.all().backupFolder
      ? ['Daily backups are off until you turn them on in Settings.']
      : []),
  ];
}
