// The calls that the Runs screen waits for, on a history that has just been opened.
import { reportCost, withEngine } from './cost.js';

await withEngine(
  (call) =>
    reportCost(async () => {
      const { total, rows } = await call('runs.list', { offset: 0, limit: 25 });
      if (total !== 1000 || rows[0].counts.unchanged !== 980)
        throw new Error('The history was not read whole');
    }),
  process.argv[2],
);
