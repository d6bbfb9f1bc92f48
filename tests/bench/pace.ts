import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { muster } from '../support/command.ts';
import { saveCsv } from '../support/csv-file.ts';
import { madeUpCarers } from '../support/made-up-carers.ts';
import { type Arrival, LOGIN, startRealTimeOneTouch } from '../support/real-time-onetouch.ts';
import { atLeast, atMost, type Figure, figure, inScratchFolder } from './figure.ts';

const LATENCY_MS = 400;
const ROWS = 241;
const ROWS_ONE_AT_A_TIME = 25;

function perSecond(arrivals: Arrival[]): number {
  const timesMs = arrivals.map(({ atMs }) => atMs);
  return ((timesMs.length - 1) * 1000) / (Math.max(...timesMs) - Math.min(...timesMs));
}

function mostInOneSecond(arrivals: Arrival[]): number {
  const from = (startMs: number) => arrivals.filter(({ atMs }) => atMs >= startMs && atMs <= startMs + 1000);
  return Math.max(...arrivals.map(({ atMs }) => from(atMs).length));
}

async function sendOneAtATime(baseUrl: string): Promise<void> {
  const post = async (path: string, body: object, token = '') => {
    const headers = { authorization: `Bearer ${token}` };
    return (
      await fetch(`${baseUrl}/${path}`, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json();
  };
  const { access_token } = await post('auth', MASTER_USER);
  for (const carer of madeUpCarers(ROWS_ONE_AT_A_TIME, ROWS + 1))
    await post('carer/create', carer, access_token);
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const oneTouch = await startRealTimeOneTouch(folder, LATENCY_MS);
    const file = saveCsv(folder, 'carers.csv', madeUpCarers(ROWS));
    const { json, stderr } = await muster(
      folder,
      ['import', file, '--base-url', oneTouch.baseUrl, '--json'],
      { ...LOGIN, MUSTER_DATA_KEY: process.env.MUSTER_DATA_KEY ?? '' },
    );
    if (json.counts?.created !== ROWS) throw new Error(stderr);
    const rate = perSecond(
      oneTouch.arrivalsAt('carer/').filter(({ path }) => /^carer\/(create|get\/)/.test(path)),
    );
    const most = mostInOneSecond(oneTouch.arrivals.splice(0));

    await sendOneAtATime(oneTouch.baseUrl);
    await oneTouch.close();
    return [
      atLeast(7.6, `Muster, ${ROWS} new carers at ${LATENCY_MS} ms latency`, rate, 'requests a second'),
      atMost(8, 'Most requests in any one second', most, ''),
      figure(
        'A loop that sends one at a time',
        perSecond(oneTouch.arrivalsAt('carer/create')),
        'requests a second',
      ),
    ];
  });
}
