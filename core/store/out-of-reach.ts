import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { listed } from '../contract/words.ts';
import { groupBy } from '../system/collections.ts';
import { copiesSetAside } from './data-folder.ts';
import type { FolderServices } from './folder-services.ts';

// Whole copies of the data, which neither a time limit nor an erasure can edit. Each is named in a sentence.

export function namesOfSetAside({ home }: Pick<FolderServices, 'home'>): string[] {
  return copiesSetAside(home).map(
    (path) =>
      `The history that was set aside in ${path} may still hold these details, and cannot be edited. Delete it if it is not needed.`,
  );
}

export function backupsKept({ store }: Pick<FolderServices, 'store'>) {
  // A backup whose folder is out of reach may well be there still.
  return store.settings.all().backups.filter(({ path }) => existsSync(path) || !existsSync(dirname(path)));
}

export function namesOfBackups(services: Pick<FolderServices, 'store'>): string[] {
  const kept = backupsKept(services);
  const daily = groupBy(
    kept.filter(({ isDaily }) => isDaily),
    ({ path }) => dirname(path),
  );
  return [
    ...kept
      .filter(({ isDaily }) => !isDaily)
      .map(
        ({ path }) =>
          `The backup ${path} may still hold these details. Make a new backup, then delete the old one.`,
      ),
    ...[...daily].map(
      ([folder, backups]) =>
        `These daily backups in ${folder} may still hold the details, until newer ones replace them: ${listed(backups.map(({ path }) => basename(path)))}.`,
    ),
  ];
}
