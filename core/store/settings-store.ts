import type { ComputerSettings } from '../contract/safekeeping.ts';
import type { RetentionClock } from './retention-clock.ts';
import { Queries } from './table.ts';

export interface Settings extends ComputerSettings {
  retentionDays: number;
  /** When values began to have a time limit. Older runs count their days from then. */
  retentionFrom: string | null;
  /** The hosts that have still to tell their user of the time limit. */
  toTellOfRetention: ('app' | 'command')[];
  /** A person has shortened the limit, so older runs count their days from when they were made. */
  isGraceOver: boolean;
  /** A person has been told that older values are being removed, and that is not finished. */
  isRemovalOwed: boolean;
  retentionClock: RetentionClock | null;
  agedAt: string | null;
  /** The folders in which the recovery key has been saved. */
  keyFolders: string[];
  /** The latest restore, and when its backup was made. */
  restored: { at: string; madeAt: string; erasuresLost: number } | null;
  /** Every backup that has been made and not since deleted by Muster, oldest first. */
  backups: { path: string; isDaily: boolean }[];
  /** The keys of the to-do items that a person has dismissed. */
  dismissed: string[];
  /** While the work is handed over to another computer: since when, and the jobs that were paused here. */
  handedOver: { at: string; jobIds: string[] } | null;
}

const DEFAULTS: Settings = {
  retentionDays: 90,
  retentionFrom: null,
  toTellOfRetention: [],
  isGraceOver: false,
  isRemovalOwed: false,
  retentionClock: null,
  agedAt: null,
  keySavedAt: null,
  keyFolders: [],
  restored: null,
  backupFolder: null,
  backsUpDaily: false,
  lastBackup: null,
  lastGoodBackup: null,
  backups: [],
  dismissed: [],
  handedOver: null,
};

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
