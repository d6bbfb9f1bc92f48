import { z } from 'zod';
import { call } from './call.ts';

export const MAX_RETENTION_DAYS = 3650;
export const DAILY_BACKUPS_KEPT = 7;

export interface BackupAttempt {
  at: string;
  path: string;
  problem: string | null;
}

/** The settings that belong to one computer, and that a hand-over therefore leaves where they are. */
export interface ComputerSettings {
  /** When the recovery key was last saved from the app. */
  keySavedAt: string | null;
  backupFolder: string | null;
  backsUpDaily: boolean;
  lastBackup: BackupAttempt | null;
  /** While `lastBackup` has a problem: the last backup that had none. */
  lastGoodBackup: BackupAttempt | null;
}

/** How carers' details are being looked after. */
export interface Safekeeping extends ComputerSettings {
  folder: string;
  /** Where the key comes from or, if the folder is not encrypted, why. `given` is the environment, or a person. */
  encryption: 'keychain' | 'given' | 'noKeychain' | 'postponed';
  retentionDays: number;
  /** Where bank, NI and PPS values can outlast the time limit, as sentences. */
  keepingValues: string[];
  /** The computer's date has jumped, so nothing is being removed yet. */
  isDateInDoubt: boolean;
  /** Whole histories that were damaged or replaced. No time limit or erasure reaches them. */
  setAside: string[];
}

export interface Restored {
  madeAt: string;
  /** Where the data that it replaced now is, if there was any. */
  keptIn: string | null;
  /** The passwords and paths that this computer lacks, as sentences. */
  toGiveAgain: string[];
  pausedJobs: string[];
  /** The files of the runs that still had rows to send. None of those will be sent. */
  endedRuns: string[];
  /** What the backup cannot know, and anything that is still to be finished, as sentences. */
  notes: string[];
}

/** From `places.choose`. */
const path = z.string().min(1);

export const safekeepingCalls = {
  'settings.get': call(z.object({})).returns<Safekeeping>(),
  /** A shorter time takes effect before it replies. */
  'settings.save': call(
    z
      .object({
        retentionDays: z.int().min(1).max(MAX_RETENTION_DAYS),
        backupFolder: path,
        backsUpDaily: z.boolean(),
      })
      .partial(),
  ).returns<null>(),
  /** Writes the recovery key to a file in that folder, so that it never passes through a window. Returns the file. */
  'settings.saveKey': call(z.object({ folder: path })).returns<string>(),
  /** To a file that the host has granted, or else the backup folder. Returns the file. */
  'settings.backUp': call(z.object({ granted: z.string().optional() })).returns<string>(),
  /** The passwords and paths that this computer still lacks after a restore, as sentences. */
  'settings.toGiveAgain': call(z.object({})).returns<string[]>(),
  /** Saves everything in that folder for another computer, under a code of its own, and pauses the jobs here. */
  'settings.handOver': call(z.object({ folder: path })).returns<{ path: string; code: string }>(),
  /** For a hand-over that nobody took up. Resumes the jobs that it paused. */
  'settings.cancelHandOver': call(z.object({})).returns<null>(),
};

/** These work even while the data folder is `locked`, when every other call is refused. */
export const folderCalls = {
  /** Tries to open the folder again. A recovery key that works is put in the keychain. */
  'folder.unlock': call(z.object({ recoveryKey: z.string().optional() })).returns<null>(),
  /** Only while the folder is locked. Returns where the old data is kept. */
  'folder.startAfresh': call(z.object({})).returns<string | null>(),
  /** Checks a backup, or data that was set aside, then lets it take the place of all the data. By default its key is taken to be the folder's own. */
  'folder.restore': call(z.object({ path, recoveryKey: z.string().optional() })).returns<Restored>(),
  /** The same for a hand-over file. This computer keeps its own key and backups, and the jobs keep their schedules. */
  'folder.takeOver': call(z.object({ path, code: z.string() })).returns<Restored>(),
  /** Has the person choose a file or folder for Muster to use. Null is a cancelled dialog. */
  'places.choose': call(
    z.object({ kind: z.enum(['file', 'folder', 'backup']), typed: z.string().optional() }),
  ).returns<string | null>(),
  /** The host has no file dialogs, so `places.choose` takes a typed path. */
  'places.areTyped': call(z.object({})).returns<boolean>(),
};

export function handedOverWarning(at: string): string {
  const day = new Date(at).toLocaleDateString('en-GB', { dateStyle: 'long' });
  return `This computer was handed over on ${day}. It does not know what the other computer has sent since, so sending from here could undo those changes. First use Take over, in Settings.`;
}
