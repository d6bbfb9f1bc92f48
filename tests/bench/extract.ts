import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { atMost, costOf, type Figure, figure, median } from './figure.ts';

export async function measure(): Promise<Figure[]> {
  const api = spawn(process.execPath, [join(import.meta.dirname, 'timed', 'extract-api.js')]);
  try {
    const baseUrl = String(await once(api.stdout, 'data')).trim();
    const extract = (extractor: string, count: number, runs?: number) =>
      costOf('extract.js', [extractor, baseUrl, String(count)], runs);

    const [byHand, first] = [await extract('hand', 200_000), await extract('muster', 200_000)];
    const again = await extract('again', 200_000);
    const tenTimes = [];
    for (let run = 0; run < 3; run++) tenTimes.push(await extract('muster', 2_000_000, 1));
    return [
      figure('200,000 records extracted', first.seconds, 's'),
      figure('A hand-written fetch, JSON.parse and insert', byHand.seconds, 's'),
      atMost(1.3, 'Muster against it', first.seconds / byHand.seconds, 'times'),
      atMost(300, 'Peak memory', first.peakMb, 'MB'),
      figure('A second full run, which also counts what changed', again.seconds, 's'),
      figure('2,000,000 records', median(tenTimes.map(({ seconds }) => seconds)), 's'),
      atMost(
        300,
        'Peak memory, the highest of three runs',
        Math.max(...tenTimes.map(({ peakMb }) => peakMb)),
        'MB',
      ),
    ];
  } finally {
    api.stdin.end();
  }
}
