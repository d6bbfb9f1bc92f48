import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { refuse } from '../../core/contract/result.ts';
import { listed } from '../../core/contract/words.ts';
import { HISTORY_FILE } from '../../core/store/places.ts';
import { formOf } from '../../core/system/encryption.ts';
import { prepareOutputPath } from '../output-paths.ts';
import { print, say } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function printKey(engine: CommandEngine): Promise<void> {
  const key = await engine.recoveryKey();
  print({ key }, [key]);
  say(
    'Whoever has this key can read the data folder and its backups. Keep the key in a different place from both.',
  );
}

export async function backUp(engine: CommandEngine, file: string): Promise<void> {
  prepareOutputPath(file);
  if (existsSync(file) && (file.endsWith('.sqlite') || formOf(file) !== 'encrypted'))
    refuse('invalid', `${file} is there already, and is not a backup. Choose another name.`);
  const path = await engine.askInTurn('settings.backUp', { granted: engine.grantFile(file) });
  print({ file: path }, [
    `Backed up to ${path}. Restoring it elsewhere needs the key that “muster key” prints.`,
  ]);
}

/** The folder is not opened first: it may be locked, and the key in the environment is the backup's. */
export async function restore(engine: CommandEngine, file: string): Promise<void> {
  // Data that was set aside is a folder.
  const typed = [resolve(file, HISTORY_FILE)].find(existsSync) ?? resolve(file);
  const path = await engine.ask('places.choose', { kind: 'backup', typed });
  const restored = await engine.ask('folder.restore', { path: path ?? '' });
  const { madeAt, keptIn, toGiveAgain, pausedJobs, endedRuns, notes } = restored;
  const lines = [
    `Restored the backup of ${new Date(madeAt).toLocaleString('en-GB')}.`,
    keptIn && `The data that it replaced is in ${keptIn}.`,
    ...notes,
    toGiveAgain.length > 0 && 'Set these up again:',
    ...toGiveAgain.map((line) => `  ${line}`),
    endedRuns.length > 0 &&
      `Unfinished runs were ended: ${listed(endedRuns)}. Import the latest file to send what is left.`,
    pausedJobs.length > 0 &&
      `Paused: ${listed(pausedJobs)}. Once no other computer runs a job, use “muster job resume NAME”.`,
  ];
  print(
    restored,
    lines.flatMap((line) => line || []),
  );
}
