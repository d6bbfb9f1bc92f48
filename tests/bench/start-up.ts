import { spawnSync } from 'node:child_process';
import { runOptionsSchema } from '../../core/contract/runs.ts';
import { openStore } from '../../core/store/store.ts';
import { readKey } from '../../core/system/data-key.ts';
import { COMMAND } from '../support/command.ts';
import { madeUpCarers } from '../support/made-up-carers.ts';
import { atMost, costOf, type Figure, figure, inScratchFolder, median } from './figure.ts';

const RUNS = 1000;
const ROWS_PER_RUN = 1000;
const STARTS = 21;

function startMs(args: string[]): number {
  const beforeMs = performance.now();
  if (spawnSync(process.execPath, args).status !== 0) throw new Error(`node ${args.join(' ')} failed`);
  return performance.now() - beforeMs;
}

function fillHistory(home: string): void {
  const key = readKey(process.env.MUSTER_DATA_KEY ?? '', 'MUSTER_DATA_KEY');
  const store = openStore(home, key);
  const rows = madeUpCarers(ROWS_PER_RUN).map((values, index) => ({
    number: index + 2,
    kind: 'input' as const,
    match: null,
    values,
    texts: {},
    outcome: index % 50 === 0 ? ('failed' as const) : ('unchanged' as const),
  }));
  const setup = { ...runOptionsSchema.parse({}), fields: [], lists: {}, resultPaths: {}, sendAs: {} };
  store.together(() => {
    const accountId = store.accounts.of({
      address: 'practice',
      user: 'practice',
      isToken: false,
      name: 'Practice',
    });
    const keys = rows.map(() => store.register.add(accountId).key);
    for (let index = 0; index < RUNS; index++) {
      const id = String(index).padStart(10, '0');
      const startedAt = new Date(Date.UTC(2024, 0, index)).toISOString();
      store.runs.prepare({
        id,
        setup,
        startedAt,
        accountId,
        firstRunId: id,
        sequence: index,
        connectionId: 'practice',
        connectionName: 'Practice',
        operation: 'upsert',
        fileName: 'staff.csv',
        computerUser: 'office',
        undoes: null,
        notes: [],
      });
      for (const [place, row] of rows.entries()) store.rows.add(id, row, keys[place]);
      store.rows.joinFirstRun(id, id);
      store.runs.end(id, null, startedAt, {});
    }
  });
  store.close();
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (home) => {
    // In turn, so that any other load on the machine falls on both alike.
    const starts = Array.from({ length: STARTS }, () => [startMs(['-e', '0']), startMs([COMMAND, '--help'])]);
    const [bareMs, helpMs] = [median(starts.map(([bare]) => bare)), median(starts.map(([, help]) => help))];
    fillHistory(home);
    const { seconds } = await costOf('list-runs.js', [home]);
    return [
      figure('muster --help', helpMs, 'ms'),
      atMost(3, 'Against a bare node -e 0', helpMs / bareMs, 'times'),
      atMost(100, 'The first page of Runs, with 1,000 runs and 1,000,000 rows', seconds * 1000, 'ms'),
    ];
  });
}
