import { join } from 'node:path';
import Papa from 'papaparse';
import { staffList } from '../support/staff-list.ts';
import { atMost, type Figure, figure, inScratchFolder, median } from './figure.ts';
import { DAY_MS, openOffice, startMuster } from './weekly-office.ts';

const DIST = join(import.meta.dirname, '../../dist');
const CARERS = 2000;
const DAYS = 365;
const TIMINGS = 9;

/** Five carers a day move house. Every day, the same twenty rows lack a surname. */
function exportOn(day: number): Uint8Array {
  const [headings = [], ...rows] = staffList(CARERS);
  const [address, surname] = ['Address 1', 'Surname'].map((one) => headings.indexOf(one));
  rows.forEach((row, n) => {
    row.push(String(10_000_000 + n));
    if (n < day * 5) row[address] = `${n} Newer Road`;
    if (n % 100 === 1) row[surname] = '';
  });
  return Buffer.from(Papa.unparse([[...headings, 'Account Number'], ...rows]));
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const { call, close, clock, runId } = await openOffice(folder, CARERS, DIST, DAYS);
    const from = { runId };
    const { id } = await call('jobs.save', { ...(await call('jobs.suggest', { from })), from });
    for (let day = 1; day <= DAYS; day++) {
      clock.setTime(new Date(clock.now().getTime() + DAY_MS));
      const ended = await call('jobs.run', {
        id,
        file: { fileName: `day ${day}.csv`, bytes: exportOn(day) },
      });
      if (ended.status !== 'attention') throw new Error(ended.summary);
    }
    await close();

    const muster = await startMuster(folder, DIST, clock);
    await muster.call('app.status', {});
    const times: number[] = [];
    let items = [];
    for (let timing = 0; timing < TIMINGS; timing++) {
      const start = performance.now();
      [items] = await Promise.all(
        ['todo.list', 'jobs.list', 'app.status'].map((name) => muster.call(name, {})),
      );
      times.push(performance.now() - start);
    }
    await muster.close();
    return [
      figure('Items to do', items.length, ''),
      atMost(
        200,
        'Home’s answers for 2,000 carers and a year of daily runs, the first time',
        times[0] ?? 0,
        'ms',
      ),
      figure('The same later', median(times), 'ms'),
    ];
  });
}
