import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { refuse } from '../../core/contract/result.ts';
import { listed } from '../../core/contract/words.ts';
import { HISTORY_FILE } from '../../core/store/places.ts';
import { formOf } from '../../core/system/encryption.ts';
import { prepareOutputPath } from '../output-paths.ts';
import { print, say } from '../report.ts';
import { withEngine } from '../with-engine.ts';

export function printKey({ json }: { json?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    const key = await engine.recoveryKey();
    print(json, { key }, [key]);
    say('Whoever has this key can read the data folder and its backups. Keep it away from both.');
  });
}

export function backUp(file: string, { json }: { json?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    prepareOutputPath(file);
    if (existsSync(file) && (file.endsWith('.sqlite') || formOf(file) !== 'encrypted'))
      refuse('invalid', `${file} is there already, and is not a backup. Choose another name.`);
    const path = await engine.askInTurn('settings.backUp', { granted: engine.grantFile(file) });
    print(json, { file: path }, [
      `Backed up to ${path}. Restoring it elsewhere needs the key that “muster key” prints.`,
    ]);
  });
}

/** The folder is not opened first: it may be locked, and the key in the environment is the backup's. */
export function restore(file: string, { json }: { json?: boolean }): Promise<void> {
  return withEngine(
    async (engine) => {
      // Data that was set aside is a folder.
      const typed = [resolve(file, HISTORY_FILE)].find(existsSync) ?? resolve(file);
      const path = await engine.ask('places.choose', { kind: 'backup', typed });
      const restored = await engine.ask('folder.restore', { path: path ?? '' });
      const { madeAt, keptIn, toGiveAgain, pausedJobs, endedRuns, notes } = restored;
      print(json, restored, [
        `Restored the backup of ${new Date(madeAt).toLocaleString('en-GB')}.`,
        ...(keptIn ? [`What it replaced is in ${keptIn}.`] : []),
        ...notes,
        ...(toGiveAgain.length > 0 ? ['To give again:', ...toGiveAgain.map((line) => `  ${line}`)] : []),
        ...(endedRuns.length > 0
          ? [`Unfinished runs were ended: ${listed(endedRuns)}. Import the latest file to send what is left.`]
          : []),
        ...(pausedJobs.length > 0
          ? [
              `Paused: ${listed(pausedJobs)}. Once no other computer runs a job, use “muster job resume NAME”.`,
            ]
          : []),
      ]);
    },
    { opensFolder: false },
  );
}
