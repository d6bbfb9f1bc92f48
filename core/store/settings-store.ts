import type { ComputerSettings } from '../contract/safekeeping.ts';
import type { RetentionClock } from './retention-clock.ts';
import { Queries } from './table.ts';

const COMPUTER_DEFAULTS: ComputerSettings = {
  keySavedAt: null,
  backupFolder: null,
  backsUpDaily: false,
  lastBackup: null,
  lastGoodBackup: null,
};

/** Every setting, with the value that it has until another is saved. */
const DEFAULTS = {
  ...COMPUTER_DEFAULTS,
  retentionDays: 90,
  /** When values began to have a time limit. Older runs count their days from then. */
  retentionFrom: null as string | null,
  /** The hosts that have still to tell their user of the time limit. */
  toTellOfRetention: [] as ('app' | 'command')[],
  /** A person has shortened the limit, so older runs count their days from when they were made. */
  isGraceOver: false,
  /** A person has been told that older values are being removed, and the removal is not finished. */
  isRemovalOwed: false,
  retentionClock: null as RetentionClock | null,
  agedAt: null as string | null,
  /** The folders in which the recovery key has been saved. */
  keyFolders: [] as string[],
  /** The latest restore, and when its backup was made. */
  restored: null as { at: string; madeAt: string; erasuresLost: number } | null,
  /** Every backup that has been made and not since deleted by Muster, oldest first. */
  backups: [] as { path: string; isDaily: boolean }[],
  /** The keys of the to-do items that a person has dismissed. */
  dismissed: [] as string[],
  /** While the work is handed over to another computer: since when, and the jobs that were paused here. */
  handedOver: null as { at: string; jobIds: string[] } | null,
};
export type Settings = typeof DEFAULTS;

export function computerSettings(settings: Settings): ComputerSettings {
  const { keySavedAt, backupFolder, backsUpDaily, lastBackup, lastGoodBackup } = settings;
  return { keySavedAt, backupFolder, backsUpDaily, lastBackup, lastGoodBackup };
}

export class SettingsStore extends Queries {
  all(): Settings {
    const saved = this.sql<[], [string, string]>('SELECT name, value FROM settings').raw().all();
    return { ...DEFAULTS, ...Object.fromEntries(saved.map(([name, value]) => [name, JSON.parse(value)])) };
  }

  save(changes: Partial<Settings>): void {
    this.sql('INSERT OR REPLACE INTO settings SELECT key, @changes -> fullkey FROM json_each(@changes)').run({
      changes: JSON.stringify(changes),
    });
  }
}
