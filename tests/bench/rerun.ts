import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CarerValues } from '../../core/contract/fields.ts';
import type { ImportChoices } from '../../core/contract/imports.ts';
import type { CallInput, CallName } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/result.ts';
import type { Outcome } from '../../core/contract/runs.ts';
import { createEngine } from '../../core/engine.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { saveCsv } from '../support/csv-file.ts';
import { madeUpCarers } from '../support/made-up-carers.ts';
import { VirtualClock } from '../support/virtual-clock.ts';
import { atMost, type Figure, figure, inScratchFolder } from './figure.ts';

const CARERS = 2000;
const CHANGED = 20;
export const NO_KEYCHAIN = { get: async () => null, set: async () => {}, delete: async () => {} };

/** The list shows none of the fields added here. */
export const STAFF = madeUpCarers(CARERS).map(
  (carer, index): CarerValues => ({
    ...carer,
    town: 'Oldtown',
    position: 'Care Assistant',
    bank_account_number: String(10_000_000 + index),
  }),
);

/** Half of the changes are to a field that the list shows, and half to one that it does not. */
function withChanges(carers: CarerValues[]): CarerValues[] {
  const every = CARERS / CHANGED;
  return carers.map((carer, index) => {
    if (index % every !== 0) return carer;
    return index < CARERS / 2
      ? { ...carer, primary_email: `new${index}@example.org` }
      : { ...carer, town: 'Newtown' };
  });
}

export async function measure(): Promise<Figure[]> {
  const large = await countRequests([]);
  const small = await countRequests(['ignores-page-size']);
  return [
    atMost(75, `${CARERS} carers with ${CHANGED} changed, with a preview`, large.previewed, 'requests'),
    atMost(90, 'The same, where large pages are not allowed', small.previewed, 'requests'),
    figure('Resending them all, each looked up first so that it can be undone', large.resent, 'requests'),
    figure('The same sheet on a new computer, where each carer is looked up', large.compared, 'requests'),
  ];
}

function countRequests(ways: Way[]) {
  return inScratchFolder(async (folder) => {
    const clock = new VirtualClock();
    let requests = 0;
    const oneTouch = await startPracticeOneTouch({
      database: join(folder, 'onetouch.sqlite'),
      clock,
      ways,
      middleware(_context, next) {
        requests++;
        return next();
      },
    });
    let home = join(folder, 'home');
    let connectionId: string | undefined;

    /** Counts the requests of one import by a newly started Muster, from its sign-in on. */
    async function count(
      carers: CarerValues[],
      choices: Partial<ImportChoices>,
      [outcome, rows]: [Outcome, number],
      withPreview = false,
    ): Promise<number> {
      const engine = createEngine({
        home,
        clock,
        secrets: NO_KEYCHAIN,
        dataKey: process.env.MUSTER_DATA_KEY,
        resultsFolder: folder,
        proxyFor: async () => null,
      });
      const call = async <Name extends CallName>(name: Name, input: CallInput<Name>) =>
        unwrap(await engine.call(name, input));
      try {
        const connection = await call('connections.save', {
          id: connectionId,
          name: 'Office',
          baseUrl: oneTouch.baseUrl,
          signIn: 'password',
          username: MASTER_USER.username,
          key: 'master',
          routes: {},
          secret: MASTER_USER.password,
          remember: false,
        });
        connectionId = connection.id;
        await clock.sleep(1000);
        requests = 0;
        const bytes = readFileSync(saveCsv(folder, 'carers.csv', carers));
        const { id } = await call('imports.open', { fileName: 'carers.csv', bytes, keep: false });
        await call('imports.choose', { id, choices: { connectionId, operation: 'upsert', ...choices } });
        await call('imports.readAccount', { id, isPreview: withPreview });
        await call('imports.send', { id, options: {} });
        const run = await call('runs.wait', { id });
        if (run.stop || run.counts[outcome] !== rows) throw new Error(JSON.stringify(run));
        return requests;
      } finally {
        await engine.close();
      }
    }

    try {
      await count(STAFF, { operation: 'create' }, ['created', CARERS]);
      const nextWeek = withChanges(STAFF);
      const previewed = await count(nextWeek, {}, ['updated', CHANGED], true);
      const resent = await count(nextWeek, { resendAll: true }, ['updated', CARERS]);
      [home, connectionId] = [join(folder, 'new computer'), undefined];
      const shown = nextWeek.map(({ bank_account_number: _, ...carer }) => carer);
      const compared = await count(shown, {}, ['unchanged', CARERS]);
      return { previewed, resent, compared };
    } finally {
      await oneTouch.close();
    }
  });
}
