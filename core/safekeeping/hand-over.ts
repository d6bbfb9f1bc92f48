import { JobStore } from '../store/job-store.ts';
import { computerSettings, type Settings, SettingsStore } from '../store/settings-store.ts';
import type { Store } from '../store/store.ts';
import type { DataKey } from '../system/data-key.ts';
import { backupAt, replaceWithBackup } from './restore.ts';

/** Pauses the jobs of a hand-over or, with null, resumes those that the last one paused. */
export function noteHandOver(
  { settings, jobs }: Pick<Store, 'settings' | 'jobs'>,
  handedOver: Settings['handedOver'],
  now: Date,
): void {
  const { jobIds = [] } = handedOver ?? settings.all().handedOver ?? {};
  settings.save({ handedOver });
  for (const id of jobIds) jobs.setPaused(id, handedOver !== null, now.toISOString());
}

/**
 * Puts a hand-over file in place of the data, under this computer's own key. The first computer has stopped sending, so
 * unfinished runs can be carried on here, and the jobs go on.
 */
export function takeOver(
  home: string,
  file: { path: string; key: DataKey },
  own: { key: DataKey | null; settings: Settings },
  now: Date,
): string | null {
  const { keyFolders, backups } = own.settings;
  return replaceWithBackup(home, backupAt(file.path, file.key), own.key, (database) => {
    const settings = new SettingsStore(database);
    noteHandOver({ settings, jobs: new JobStore(database) }, null, now);
    settings.save({ ...computerSettings(own.settings), keyFolders, backups });
  });
}
