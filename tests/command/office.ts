import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { muster, startMuster } from '../support/command.ts';
import { saveCsv } from '../support/csv-file.ts';
import { LOGIN, startRealTimeOneTouch } from '../support/real-time-onetouch.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

export const sample = (name: string) => join(import.meta.dirname, '../../resources/samples', name);

/** A data folder, a OneTouch to import into, and the built command with its login. */
export async function startOffice(latencyMs = 0, ways?: Way[]) {
  const folder = scratchFolder();
  const home = join(folder, 'home');
  const oneTouch = await startRealTimeOneTouch(folder, latencyMs, ways);
  onTestFinished(oneTouch.close);
  return {
    folder,
    home,
    oneTouch,
    into: ['--base-url', oneTouch.baseUrl],
    csv: (rows: Record<string, unknown>[], name = 'carers.csv') => saveCsv(folder, name, rows),
    muster: (args: string[], env: Record<string, string> = LOGIN) => muster(home, [...args, '--json'], env),
    start: (args: string[]) => startMuster(home, [...args, '--json'], LOGIN),
  };
}
