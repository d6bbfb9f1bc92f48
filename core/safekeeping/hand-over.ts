import { computerSettings, type Settings } from '../store/settings-store.ts';
import type { Stores } from '../store/store.ts';
import type { DataKey } from '../system/data-key.ts';
import type { Backup } from './backup-file.ts';
import { replaceWithBackup } from './restore.ts';

/** Pauses the jobs of a hand-over or, with null, resumes those that the last one paused. */
export function noteHandOver(
  { settings, jobs }: Stores,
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
  file: Backup,
  own: { key: DataKey | null; settings: Settings },
  now: Date,
): string | null {
  const { keyFolders, backups } = own.settings;
  return replaceWithBackup(home, file, own.key, (history) => {
    noteHandOver(history, null, now);
    history.settings.save({ ...computerSettings(own.settings), keyFolders, backups });
  });
}
