import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { PRACTICE_CONNECTION_ID } from '../../core/contract/connections.ts';
import type { JobSettings } from '../../core/contract/jobs.ts';
import { unwrap } from '../../core/contract/result.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import type { launchDesktop } from './desktop-launch.ts';

export const SCHEDULE = { days: [1, 2, 3, 4, 5, 6, 7], times: ['03:17'] };

/** Saves the job "Starters", which sends two of the sample carers to the practice account. */
export async function saveJob(
  { client, seen }: Awaited<ReturnType<typeof launchDesktop>>,
  settings: Partial<JobSettings> = {},
) {
  const path = join(scratchFolder(), 'starters.csv');
  writeFileSync(
    path,
    readFileSync('resources/samples/new-carers.csv', 'utf8').split('\n').slice(0, 3).join('\n'),
  );
  // A job waits for a file that has only just been saved.
  utimesSync(path, 0, 0);

  const bytes = new Uint8Array(readFileSync(path));
  const { id } = unwrap(await client.call('imports.open', { fileName: 'starters.csv', bytes }));
  unwrap(await client.call('imports.choose', { id, choices: { connectionId: PRACTICE_CONNECTION_ID } }));
  seen.picks.push(path);
  const input = { kind: 'file', path: unwrap(await client.call('places.choose', { kind: 'file' })) } as const;
  const job = { name: 'Starters', input, connectionId: PRACTICE_CONNECTION_ID, ...settings };
  return { job: unwrap(await client.call('jobs.save', { ...job, from: { importId: id } })), path };
}

/** As if Muster had been closed when each job's time came. */
export function missSchedules(home: string): void {
  const store = new Database(join(home, 'history.sqlite'));
  store.prepare('UPDATE jobs SET settled_until = ?').run('2020-01-01T00:00:00.000Z');
  store.close();
}
