import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { muster } from '../support/command.ts';
import { LOGIN, startRealTimeOneTouch } from '../support/real-time-onetouch.ts';
import { atLeast, atMost, type Figure, figure, inScratchFolder, median, runTimed } from './figure.ts';
import { CHANGED, firstImport, saveExport } from './weekly-office.ts';

const CHECKOUT = join(import.meta.dirname, '../..');
const DIST = join(CHECKOUT, 'dist');
/** Version 0.2.0, which planning is compared with. */
const BASELINE = '1c79415';
const DAYS = 11;
const TIMINGS = 9;

/** Of processor time, for the first plan that a newly started Muster makes and for its second. */
type PlanTimes = Record<'firstSeconds' | 'secondSeconds', number>;

function bytesIn(folder: string): number {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  return entries.reduce((total, { parentPath, name }) => total + statSync(join(parentPath, name)).size, 0);
}

async function startOffice(parent: string, name: string, carers: number, dist = DIST) {
  const folder = join(parent, name);
  mkdirSync(folder);
  const oneTouch = await startRealTimeOneTouch(folder, 0, [], await firstImport(folder, carers, dist));
  const home = join(folder, 'home');
  return {
    close: oneTouch.close,
    timePlans: (day: number) =>
      runTimed<PlanTimes>('plan.js', [dist, home, saveExport(folder, carers, day), MASTER_USER.password]),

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

/** Builds an earlier commit with this checkout's libraries. */
function buildBaseline(parent: string): string {
  const folder = join(parent, BASELINE);
  mkdirSync(folder);
  const archive = execFileSync('git', ['archive', BASELINE], { cwd: CHECKOUT, maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x'], { cwd: folder, input: archive });
  symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
  execFileSync(join(CHECKOUT, 'node_modules/.bin/rolldown'), ['-c'], { cwd: folder });
  return join(folder, 'dist');
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const office = await startOffice(folder, 'office', 2000);
    const days = [];
    for (let day = 1; day <= DAYS; day++) days.push(await office.send(day));
    const baseline = await startOffice(folder, 'baseline', 2000, buildBaseline(folder));
    // In turn, so that any other load on the machine falls on both alike.
    const [now, before]: [PlanTimes[], PlanTimes[]] = [[], []];
    for (let timing = 0; timing < TIMINGS; timing++) {
      now.push(await office.timePlans(DAYS + 1));
      before.push(await baseline.timePlans(1));
    }
    const large = await startOffice(folder, 'large', 20_000);
    const largeDays = [await large.send(1), await large.send(2)];
    await Promise.all([office, baseline, large].map(({ close }) => close()));

    const most = (some: typeof days, name: keyof (typeof days)[number]) =>
      Math.max(...some.map((day) => day[name]));
    const ms = (times: PlanTimes[], which: keyof PlanTimes) => median(times.map((one) => one[which])) * 1000;
    const share = (which: keyof PlanTimes) => ms(now, which) / ms(before, which);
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
      figure('Processor time to plan 2,000 carers', ms(now, 'secondSeconds'), 'ms'),
      atMost(0.5, `Against commit ${BASELINE}`, share('secondSeconds'), 'times'),
      figure(
        'The first plan after starting, which also loads the HTTP client',
        ms(now, 'firstSeconds'),
        'ms',
      ),
      figure(`Against commit ${BASELINE}`, share('firstSeconds'), 'times'),
    ];
  });
}
