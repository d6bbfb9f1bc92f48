import { hash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { atEachDiskStep, diskError } from '../../tests/support/disk-steps.ts';
import { findCarers } from '../../tests/support/find-carers.ts';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { filesHolding, scratchFolder } from '../../tests/support/scratch-folder.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';

const [OLD, NEW] = ['73001001', '73002002'];
const paid = (bank_account_number: string) => [madeUpCarer(1, { bank_account_number }), madeUpCarer(2)];
const CHANGING = { operation: 'upsert', allow: ['bank-changes'] };

function copyOf(home: string): string {
  const copy = scratchFolder();
  cpSync(home, copy, { recursive: true, filter: (path) => !/-shm$|logs$/.test(path) });
  return copy;
}

function digestOf(folder: string): string {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => !/-shm$|^logs|lock/.test(name),
  );
  return hash(
    'sha1',
    names
      .map(
        (name) =>
          `${name} ${statSync(join(folder, name)).isFile() && hash('sha1', readFileSync(join(folder, name)))}`,
      )
      .join(),
  );
}

/** Each makes a data folder, and says how to begin the work and how to tell whether all of it has been done. */
const WORK = {
  async 'an erasure'() {
    const office = await startOffice();
    await office.importRows(paid(OLD));
    mkdirSync(join(office.home, 'backups'));
    writeFileSync(join(office.home, 'backups', 'history-version-1.sqlite'), OLD);
    const [carer] = await findCarers(office.call, 'T001');
    return {
      office,
      begin: (call) => call('history.eraseCarer', carer),
      seemsDone: async (call) => (await findCarers(call, 'T001')).length === 0,
      traces: [OLD],
      saysDone: /now finished it/,
      saysUnfinished: /not finished/,
    };
  },
  async 'a shorter time limit'() {
    const office = await startOffice();
    await office.importRows(paid(OLD));
    const { id } = await office.importRows(paid(NEW), CHANGING);
    office.clock.setTime(new Date(office.clock.now().getTime() + 20 * 86_400_000));
    await office.engine().open();
    return {
      office,
      begin: (call) => call('settings.save', { retentionDays: 10 }),
      async seemsDone(call) {
        const [{ changes }] = (await call('runs.rows', { id, offset: 0, limit: 1 })).rows;
        const isShorter = (await call('settings.get', {})).retentionDays === 10;
        expect(changes[0].from).toBe(isShorter ? '(removed)' : OLD);
        return isShorter;
      },
      traces: [OLD],
      saysDone: /now finished it/,
      saysUnfinished: /some older bank, NI and PPS values remain/,
    };
  },
  async 'a restore'() {
    const office = await startOffice({ encrypts: true });
    await office.importRows(paid(OLD));
    const typed = await office.call('settings.backUp', {
      granted: office.engine().grantFile(join(office.folder, 'b.muster-backup')),
    });
    await office.importRows([madeUpCarer(3)]);
    return {
      office,
      begin: async (call) =>
        call('folder.restore', { path: await call('places.choose', { kind: 'backup', typed }) }),
      seemsDone: async (call) => (await call('runs.list', { offset: 0, limit: 9 })).total === 1,
      traces: [],
      saysDone: /restore took Muster back/,
      saysUnfinished: /^$/,
    };
  },
};

async function withMuster(home: string, { clock, keychain }, use) {
  const engine = createEngine({
    home,
    clock,
    secrets: keychain,
    resultsFolder: home,
    proxyFor: async () => null,
  });
  try {
    return await use(async (name, input) => unwrap(await engine.call(name, input)));
  } finally {
    await engine.close();
  }
}

/** What the next start finds, and all that it says. Work that seems done must have left no trace. */
function nextStart(home: string, { office, seemsDone, traces }) {
  return withMuster(home, office, async (call) => {
    const said = [
      ...(await call('app.status', {})).notices,
      ...(await call('todo.list', {})).map(({ message }) => message),
    ];
    const isDone = await seemsDone(call);
    expect(filesHolding(home, traces).length > 0).toBe(traces.length > 0 && !isDone);
    return { isDone, said: said.join(' ') };
  });
}

describe.each(Object.entries(WORK))('%s', (_, prepare) => {
  test('that is killed at any step is whole or not begun at the next start, which says so', async () => {
    const work = await prepare();
    const { home, call } = work.office;
    const killed = new Map();
    await atEachDiskStep(
      () => killed.has(digestOf(home)) || killed.set(digestOf(home), copyOf(home)),
      () => work.begin(call),
    );
    const starts = [];
    for (const copy of killed.values()) starts.push(await nextStart(copy, work));
    const firstDone = starts.findIndex(({ isDone }) => isDone);
    expect(firstDone).toBeGreaterThan(0);
    for (const { isDone, said } of starts.slice(0, firstDone))
      expect([isDone, work.saysDone.test(said)]).toEqual([false, false]);
    for (const start of starts.slice(firstDone))
      expect(start).toEqual({ isDone: true, said: expect.stringMatching(work.saysDone) });
  });

  test('that meets a full disk at any step says what really happened', async () => {
    const work = await prepare();
    await work.office.engine().close();
    const outcomes = new Set();
    for (let room = 0, hasFilled = true; hasFilled; room += 1 + Math.floor(room / 8)) {
      const home = copyOf(work.office.home);
      let steps = 0;
      const problem = await withMuster(home, work.office, async (call) => {
        await call('app.status', {});
        const fill = (name: string) => {
          if (name !== 'rmSync' && steps++ >= room) throw diskError('ENOSPC');
        };
        return atEachDiskStep(fill, () => work.begin(call).then(() => null, String));
      });
      hasFilled = steps > room;
      const { isDone } = await nextStart(home, work);
      expect(isDone, `${problem}, with room for ${room} steps`).toBe(
        problem === null || work.saysUnfinished.test(problem),
      );
      outcomes.add(isDone);
    }
    expect(outcomes.size).toBe(2);
  });
});
