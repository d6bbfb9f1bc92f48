import { join } from 'node:path';
import type { CallInput, CallName } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/result.ts';
import { createEngine } from '../../core/engine.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import { csvOf } from '../support/csv-file.ts';
import { VirtualClock } from '../support/virtual-clock.ts';
import { atMost, type Figure, figure, inScratchFolder, median } from './figure.ts';
import { NO_KEYCHAIN, STAFF } from './rerun.ts';

const [FEW_RUNS, MANY_RUNS] = [2, 250];
const CHANGED_DAILY = 5;
const TIMINGS = 9;

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const clock = new VirtualClock();
    const oneTouch = await startPracticeOneTouch({ database: join(folder, 'onetouch.sqlite'), clock });
    const staff = STAFF.map(({ bank_account_number: _, ...carer }) => carer);
    for (const carer of staff) oneTouch.carers.add({ ...carer, position: 41 });
    let connectionId: string | undefined;

    async function withMuster<T>(work: (muster: Awaited<ReturnType<typeof start>>) => Promise<T>) {
      const engine = createEngine({
        home: join(folder, 'home'),
        clock,
        secrets: NO_KEYCHAIN,
        dataKey: process.env.MUSTER_DATA_KEY,
        resultsFolder: folder,
        proxyFor: async () => null,
      });
      try {
        return await work(await start(engine));
      } finally {
        await engine.close();
      }
    }

    async function start(engine: ReturnType<typeof createEngine>) {
      const call = async <Name extends CallName>(name: Name, input: CallInput<Name>) =>
        unwrap(await engine.call(name, input));
      const { username, password: secret } = MASTER_USER;
      const login = {
        name: 'Office',
        baseUrl: oneTouch.baseUrl,
        signIn: 'password',
        key: 'master',
        routes: {},
      } as const;
      connectionId = (
        await call('connections.save', { ...login, id: connectionId, username, secret, remember: false })
      ).id;
      async function open() {
        const { id } = await call('imports.open', {
          fileName: 'carers.csv',
          bytes: csvOf(staff),
          keep: false,
        });
        await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
        return id;
      }
      return { call, open };
    }

    const runDays = (first: number, last: number) =>
      withMuster(async ({ call, open }) => {
        for (let day = first; day <= last; day++) {
          for (const carer of staff.slice(day * CHANGED_DAILY, (day + 1) * CHANGED_DAILY))
            carer.town = 'Newtown';
          const id = await open();
          await call('imports.send', { id, options: {} });
          const run = await call('runs.wait', { id });
          if (run.stop || run.counts.updated !== CHANGED_DAILY) throw new Error(JSON.stringify(run));
        }
      });

    /** From asking for the account to having every row's plan. The server's pace is on the virtual clock. */
    const planMs = () =>
      withMuster(async ({ call, open }) => {
        const id = await open();
        await clock.sleep(1000);
        const before = process.cpuUsage();
        await call('imports.readAccount', { id });
        await call('imports.review', { id });
        const { user, system } = process.cpuUsage(before);
        return (user + system) / 1000;
      });

    try {
      const [early, late]: number[][] = [[], []];
      await runDays(1, FEW_RUNS);
      while (early.length < TIMINGS) early.push(await planMs());
      await runDays(FEW_RUNS + 1, MANY_RUNS);
      while (late.length < TIMINGS) late.push(await planMs());
      return [
        figure(
          `Processor time to plan ${staff.length} carers after ${FEW_RUNS} daily runs`,
          median(early),
          'ms',
        ),
        figure(`After ${MANY_RUNS}`, median(late), 'ms'),
        atMost(1.5, 'The one against the other', median(late) / median(early), 'times'),
      ];
    } finally {
      await oneTouch.close();
    }
  });
}
