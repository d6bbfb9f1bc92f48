import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { unwrap } from '../../core/contract/result.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import { staffList } from '../support/staff-list.ts';
import { VirtualClock } from '../support/virtual-clock.ts';
import { NO_KEYCHAIN } from './rerun.ts';

export const CHANGED = 20;

/**
 * An export of 21 columns. Each day 20 more carers have a new email or a new address, and the rows are in another
 * order, which is the worst case for a run's record of who was unchanged.
 */
export function saveExport(folder: string, carers: number, day: number): string {
  const [headings = [], ...rows] = staffList(carers);
  const [email, address] = [headings.indexOf('Email Address'), headings.indexOf('Address 1')];
  rows.forEach((row, n) => {
    row.push(String(10_000_000 + n));
    if (n % (carers / CHANGED) >= day) return;
    if (n < carers / 2) row[email] = `changed${n}@example.org`;
    else row[address] = `${n} Newer Road`;
  });
  const reordered = rows.map((_, n) => rows[(n * (day > 0 ? 7919 : 1) + day) % carers]);
  const path = join(folder, `day ${day}.csv`);
  writeFileSync(path, Papa.unparse([[...headings, 'Account Number'], ...reordered]));
  return path;
}

/** Has the Muster that is built in `dist` add an office's carers to a practice OneTouch. Returns that server's port. */
export async function firstImport(folder: string, carers: number, dist: string): Promise<number> {
  const { createEngine } = await import(join(dist, 'engine.js'));
  const clock = new VirtualClock();
  clock.setTime(new Date(Date.now() - 24 * 3_600_000));
  const oneTouch = await startPracticeOneTouch({ database: join(folder, 'onetouch.sqlite'), clock });
  const engine = createEngine({
    home: join(folder, 'home'),
    clock,
    secrets: NO_KEYCHAIN,
    dataKey: process.env.MUSTER_DATA_KEY,
    resultsFolder: folder,
    proxyFor: async () => null,
  });
  const call = async (name: string, input: object) => unwrap(await engine.call(name, input));
  try {
    const { username, password: secret } = MASTER_USER;
    const login = {
      name: 'Office',
      baseUrl: oneTouch.baseUrl,
      signIn: 'password',
      key: 'master',
      routes: {},
    };
    const connection = await call('connections.save', { ...login, username, secret, remember: false });
    const bytes = readFileSync(saveExport(folder, carers, 0));
    const { id } = await call('imports.open', { fileName: 'day 0.csv', bytes, keep: false });
    await call('imports.choose', { id, choices: { connectionId: connection.id } });
    await call('imports.send', { id, options: { maxErrors: -1 } });
    await call('runs.wait', { id });
    // Among so many made-up people, a few look alike.
    await call('runs.resume', { id, sendHeld: true });
    const run = await call('runs.wait', { id });
    if (run.counts.created !== carers) throw new Error(JSON.stringify(run));
    return Number(new URL(oneTouch.baseUrl).port);
  } finally {
    await engine.close();
    await oneTouch.close();
  }
}
