import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { muster } from '../support/command.ts';
import { LOGIN, startRealTimeOneTouch } from '../support/real-time-onetouch.ts';
import { atLeast, atMost, type Figure, figure, inScratchFolder, median, runTimed } from './figure.ts';
import { CHANGED, firstImport, saveExport } from './weekly-office.ts';

const DIST = join(import.meta.dirname, '../../dist');
const DAYS = 11;
const TIMINGS = 9;

/** Of processor time, for the first plan that a newly started Muster makes and for its second. */
type PlanTimes = Record<'firstSeconds' | 'secondSeconds', number>;

function bytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  return entries.reduce((total, { parentPath, name }) => total + statSync(join(parentPath, name)).size, 0);
}

async function startOffice(parent: string, name: string, carers: number) {
  const folder = join(parent, name);
  mkdirSync(folder);
  const oneTouch = await startRealTimeOneTouch(folder, 0, [], await firstImport(folder, carers, DIST));
  const home = join(folder, 'home');
  return {
    close: oneTouch.close,
    timePlans: (day: number) =>
      runTimed<PlanTimes>('plan.js', [DIST, home, saveExport(folder, carers, day), MASTER_USER.password]),

    /** One day's import by the command. */
    async send(day: number) {
      const bytesBefore = bytesIn(home);
      oneTouch.arrivals.splice(0);
      const args = [
        'import',
        saveExport(folder, carers, day),
        '--connection',
        'Office',
        '--operation',
        'upsert',
        '--json',
      ];
      const { json, stderr } = await muster(home, args, {
        ...LOGIN,
        MUSTER_DATA_KEY: process.env.MUSTER_DATA_KEY ?? '',
        NODE_OPTIONS: `--import ${new URL('timed/peak.js', import.meta.url)}`,
      });
      if (json.counts?.updated !== CHANGED || json.counts.unchanged !== carers - CHANGED)
        throw new Error(stderr);
      return {
        requests: oneTouch.arrivals.length,
        confirmed: json.confirmed,
        grownKb: (bytesIn(home) - bytesBefore) / 1000,
        peakMb: Math.max(...[...stderr.matchAll(/Peak ([\d.]+) MB/g)].map(([, peak]) => Number(peak))),
      };
    },
  };
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const office = await startOffice(folder, 'office', 2000);
    const days = [];
    for (let day = 1; day <= DAYS; day++) days.push(await office.send(day));
    const plans: PlanTimes[] = [];
    while (plans.length < TIMINGS) plans.push(await office.timePlans(DAYS + 1));
    const large = await startOffice(folder, 'large', 20_000);
    const largeDays = [await large.send(1), await large.send(2)];
    await Promise.all([office, large].map(({ close }) => close()));

    const most = (some: typeof days, name: keyof (typeof days)[number]) =>
      Math.max(...some.map((day) => day[name]));
    const ms = (which: keyof PlanTimes) => median(plans.map((one) => one[which])) * 1000;
    const [firstKb = 0, ...laterKb] = days.map(({ grownKb }) => grownKb);
    return [
      atMost(75, `2,000 carers with ${CHANGED} changed`, most(days, 'requests'), 'requests'),
      atLeast(CHANGED, 'Writes confirmed by reading back', Math.min(...days.map((day) => day.confirmed)), ''),
      atMost(
        50,
        'The data folder’s mean growth in a run',
        laterKb.reduce((a, b) => a + b) / laterKb.length,
        'kB',
      ),
      figure('The same in the run that first sees the carers in OneTouch’s list', firstKb, 'kB'),
      atMost(250, 'The command’s peak memory', most(days, 'peakMb'), 'MB'),
      atMost(500, 'The same for 20,000 carers', most(largeDays, 'peakMb'), 'MB'),
      atMost(1000, 'Processor time to plan 2,000 carers', ms('secondSeconds'), 'ms'),
      figure('The first plan after starting, which also loads the HTTP client', ms('firstSeconds'), 'ms'),
    ];
  });
}
