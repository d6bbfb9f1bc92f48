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
export const DAY_MS = 24 * 3_600_000;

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

/** The Muster that is built in `dist`, on the data in `folder`. */
export async function startMuster(folder: string, dist: string, clock: VirtualClock) {
  const { createEngine } = await import(join(dist, 'engine.js'));
  const engine = createEngine({
    home: join(folder, 'home'),
    clock,
    secrets: NO_KEYCHAIN,
    dataKey: process.env.MUSTER_DATA_KEY,
    resultsFolder: folder,
    proxyFor: async () => null,
  });
  const call = async (name: string, input: object) => unwrap(await engine.call(name, input));
  return { call, engine, close: () => engine.close() };
}

/** Adds an office's carers to a new practice OneTouch, that many days ago, and leaves it and Muster running. */
export async function openOffice(folder: string, carers: number, dist: string, daysAgo = 1) {
  const clock = new VirtualClock();
  clock.setTime(new Date(Date.now() - daysAgo * DAY_MS));
  const oneTouch = await startPracticeOneTouch({ database: join(folder, 'onetouch.sqlite'), clock });
  const muster = await startMuster(folder, dist, clock);
  const { call } = muster;
  const close = async () => {
    await muster.close();
    await oneTouch.close();
  };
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
    return { call, close, clock, runId: id, port: Number(new URL(oneTouch.baseUrl).port) };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Returns the port on which the practice OneTouch ran. */
export async function firstImport(folder: string, carers: number, dist: string): Promise<number> {
  const { close, port } = await openOffice(folder, carers, dist);
  await close();
  return port;
}
