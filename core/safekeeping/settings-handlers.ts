import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { Safekeeping, safekeepingCalls } from '../contract/safekeeping.ts';
import type { ResultPlaces } from '../runs/results/result-places.ts';
import { copiesSetAside } from '../store/data-folder.ts';
import { computerSettings } from '../store/settings-store.ts';
import { type DataKey, keyOfCode, newCode, writtenKey } from '../system/data-key.ts';
import { problemOf } from '../system/problems.ts';
import {
  areTogether,
  type Backups,
  backupPath,
  KEY_BESIDE_BACKUPS,
  keyFileIn,
  NOT_ENCRYPTED,
  refuseBesideKey,
  refuseInside,
} from './backups.ts';
import { noteHandOver } from './hand-over.ts';
import { type SecretHolder, toGiveAgain } from './restore.ts';
import { applyRetention, placesKeepingValues, REMOVAL_OWED, type RetentionServices } from './retention.ts';

interface SettingsServices extends RetentionServices {
  encryption(): Promise<Safekeeping['encryption']>;
  places: ResultPlaces;
  backups: Backups;
  isBusy(): boolean;
  secretHolders: SecretHolder[];
}

function keyFile(key: DataKey): string {
  return [
    `Muster’s recovery key, from the computer ${hostname()}`,
    '',
    writtenKey(key),
    '',
    'It opens that computer’s data and its backups, and nothing else can if the keychain is lost.',
    'Keep it away from both: on a memory stick, on paper or in a password manager.',
    '',
  ].join('\r\n');
}

export function settingsHandlers(services: SettingsServices): Handlers<typeof safekeepingCalls> {
  const { home, key, encryption, store, paths, places, backups, clock } = services;
  const { settings } = store;
  return {
    'settings.get': async () => {
      const saved = settings.all();
      return {
        ...computerSettings(saved),
        retentionDays: saved.retentionDays,
        folder: home,
        encryption: await encryption(),
        setAside: copiesSetAside(home),
        keepingValues: placesKeepingValues(services),
        isDateInDoubt: Boolean(saved.retentionClock?.doubtedDays.length),
      };
    },
    'settings.toGiveAgain': () => toGiveAgain(services, services.secretHolders),
    'settings.save': async (changes) => {
      const before = settings.all();
      const { backupFolder = before.backupFolder, backsUpDaily, retentionDays } = changes;
      if (backupFolder) paths.require(backupFolder, before.backupFolder);
      if (backupFolder) refuseInside(home, backupFolder);
      if (backupFolder && changes.backupFolder) refuseBesideKey(backupFolder, services);
      if (backsUpDaily && !(key && backupFolder))
        refuse('invalid', key ? 'Choose a folder for backups first.' : NOT_ENCRYPTED);
      const isShorter = retentionDays !== undefined && retentionDays < before.retentionDays;
      settings.save({
        ...changes,
        ...(backupFolder !== before.backupFolder && { lastBackup: null, lastGoodBackup: null }),
        ...(isShorter && { isGraceOver: true, isRemovalOwed: true }),
      });
      if (isShorter)
        await applyRetention(services).catch((error) => {
          const { code, message } = problemOf(error);
          refuse(code, `${message} ${REMOVAL_OWED}`);
        });
      if (backsUpDaily) await backups.makeIfDue();
    },
    'settings.saveKey': async ({ folder }) => {
      if (!key) refuse('invalid', NOT_ENCRYPTED);
      paths.require(folder);
      refuseInside(home, folder);
      const { backupFolder, backups: made, keyFolders } = settings.all();
      const backupFolders = [
        backupFolder ?? [],
        made.flatMap(({ path }) => (existsSync(path) ? dirname(path) : [])),
      ].flat();
      if (backupFolders.some((one) => areTogether(one, folder, home))) refuse('invalid', KEY_BESIDE_BACKUPS);
      const path = keyFileIn(folder, key);
      await writeFile(path, keyFile(key), { mode: 0o600, flush: true }).catch(() =>
        refuse('file', 'The key could not be saved there. Choose another folder.'),
      );
      settings.save({
        keySavedAt: clock.now().toISOString(),
        keyFolders: [...new Set([...keyFolders, folder])],
      });
      return path;
    },
    'settings.handOver': async ({ folder }) => {
      paths.require(folder);
      if (services.isBusy()) refuse('busy', 'Wait for the run or job under way to end.');
      if (settings.all().handedOver)
        refuse('invalid', 'This computer has been handed over already. Take it back first.');
      const [code, at] = [newCode(), clock.now()];
      const path = backupPath(folder, 'Muster hand-over', at);
      // The jobs are paused first, so that none sends anything which the file would lack.
      const jobIds = store.jobs.all().flatMap(({ id, isPaused }) => (isPaused ? [] : id));
      noteHandOver(store, { at: at.toISOString(), jobIds }, at);
      await backups.make(path, false, keyOfCode(code)).catch((error) => {
        noteHandOver(store, null, clock.now());
        throw error;
      });
      return { path, code };
    },
    'settings.cancelHandOver': () => noteHandOver(store, null, clock.now()),
    'settings.backUp': ({ granted }) => backups.make(granted && places.granted(granted)),
  };
}
