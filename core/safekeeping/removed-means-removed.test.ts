import { cpSync, readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { findCarers } from '../../tests/support/find-carers.ts';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { restoreVersion5Folder } from '../../tests/support/released-folder.ts';
import { reportRows } from '../../tests/support/report-rows.ts';
import { filesHolding, scratchFolder } from '../../tests/support/scratch-folder.ts';
import { withStatus } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';
import { placeOf } from '../store/places.ts';
import { readKey } from '../system/data-key.ts';
import { changeKey } from '../system/encryption.ts';

const DAY_MS = 86_400_000;
/** In a report of changes, for a carer whose number the fixture still has. */
const BANK_NUMBER = /"T008","Action":"Added","Field":"Bank account number","From":"","To":"\d{8}/;
/** All else that Muster puts in the data folder. None of it has anybody's details. */
const IMPERSONAL = /^((key-id|documents-folder)\.txt|history\.(lock|check)|locks|logs|desktop(-jobs)?)$/;
const ALL = { filter: {}, offset: 0, limit: 100 };
const ada = (bank_account_number: string, more = {}) =>
  madeUpCarer(1, { dob: '1980-02-03', bank_account_number, ...more });
const CHANGING = { operation: 'upsert', maxErrors: -1, allow: ['bank-changes'] };

async function start(encrypts = true) {
  const office = await startOffice({ encrypts });
  const { clock, restart, engine, home } = office;
  return {
    ...office,
    /** Opens Muster after each of these waits in turn. */
    async openAfter(...days: number[]) {
      for (const step of days) {
        clock.setTime(new Date(clock.now().getTime() + step * DAY_MS));
        await restart();
        await engine().open();
      }
    },
    /** The places in a decrypted copy of the data folder that hold this text, whether in use or as a trace. */
    async placesHolding(text: string) {
      const key = readKey(await engine().recoveryKey(), 'The key');
      await restart();
      const copy = scratchFolder();
      cpSync(home, copy, { recursive: true });
      for (const name of readdirSync(copy, { recursive: true, encoding: 'utf8' }))
        if (name.endsWith('.sqlite') && !name.includes('sources'))
          changeKey({ path: join(copy, name), key }, null);
      return [...new Set(filesHolding(copy, [text]).map((name) => name.split('/')[0]))].sort();
    },
  };
}

/** Plants numbers that begin 7391, each by another route, for a carer whose present number is another. */
async function plantEverywhere(office) {
  const { importRows, call, open, send, oneTouch, source, fix } = office;
  await importRows([ada('73910001')]);
  const undone = await importRows([ada('73910002')], CHANGING);
  await office.undo(undone);
  await importRows([ada('73910003')], { operation: 'upsert' });
  oneTouch.on('update', reply(422, { message: 'Account 73910004 is closed.' }), { times: 1 });
  const failed = await importRows([ada('73910004')], CHANGING);
  await fix(failed, [{ row: 2, field: 'bank_account_number', text: '73910005' }]);
  await call('carers.download', {
    account: office.connectionId,
    filter: {},
    format: 'csv',
    showsSensitive: true,
  });
  await importRows([ada('20000001')], { ...CHANGING, sendHeld: true });

  const { id } = await open(
    [{ ...ada('73910006'), 'Old acct': '7391 0007', Misc: 'Zoë was 73910008', Sort: '73.91.00' }],
    {},
    true,
  );
  await call('imports.edit', { id, cells: [{ row: 2, field: 'bank_account_number', text: '73910009' }] });
  const { api, sourceId } = await source([ada('73910010')]);
  api.answer = () => withStatus(422, { error: 'Account 73910000 is closed.' });
  await call('extractions.wait', await call('extractions.start', { sourceId, mode: 'full' }));
  await send((await open([ada('73910011')], { connectionId: 'practice' })).id);
  return { importId: id };
}

test('after an erasure, a planted number is only in the places that were named, and the report has a mark', async () => {
  const office = await start();
  const { call, placesHolding, home } = office;
  await plantEverywhere(office);
  expect(await placesHolding('7391')).toEqual(['history.sqlite', 'imports', 'practice.sqlite', 'sources']);
  expect(readdirSync(home).filter((name) => !placeOf(name) && !IMPERSONAL.test(name))).toEqual([]);

  const carer = (await findCarers(call, 'T001')).find(({ isPractice }) => !isPractice);
  const { elsewhere, alsoIn } = await call('history.eraseCarer', carer);
  for (const other of alsoIn) await call('history.eraseCarer', other);
  expect([await placesHolding('739100'), elsewhere]).toEqual([
    ['sources'],
    [expect.stringContaining('source “hr”')],
  ]);
  expect(
    reportRows((await call('history.changes', { account: office.connectionId, format: 'csv' })).bytes),
  ).toMatchObject([
    {
      Action: 'Erased',
      When: expect.stringContaining('2026-03-02'),
      'Computer user': expect.stringMatching(/./),
      Name: '',
    },
  ]);
});

test('after the time has passed, a planted number is only in the places that Settings names', async () => {
  const office = await start();
  const { call, placesHolding, openAfter } = office;
  const { importId: id } = await plantEverywhere(office);
  await openAfter(100, 1, 1);
  expect(await placesHolding('73910006')).toEqual(['imports']);
  expect(await call('todo.list', {})).toContainEqual(
    expect.objectContaining({ importId: id, message: expect.stringContaining('too old') }),
  );
  await openAfter(7);

  expect([await placesHolding('739100'), await placesHolding('7391 0007')]).toEqual([
    ['history.sqlite', 'practice.sqlite', 'sources'],
    [],
  ]);
  expect(await placesHolding('73.91.00')).toEqual([]);
  // The practice account's carer is current, so the history keeps their present number.
  for (let route = 0; route <= 9; route++)
    expect(await placesHolding(`7391000${route}`), `route ${route}`).toEqual([]);
  expect((await call('settings.get', {})).keepingValues.join()).toMatch(/source “hr”.*practice account/);
  const [{ values }] = (await call('imports.rows', { id, ...ALL })).rows;
  expect([values.phone_mobile, values.dob, values.bank_account_number]).toEqual([
    '07700 900001',
    '1980-02-03',
    undefined,
  ]);
  expect(await call('todo.list', {})).toContainEqual(
    expect.objectContaining({ importId: id, message: expect.stringContaining('have been removed') }),
  );
});

test.each([
  ['one start with the clock a year fast', [365, -364, 1], true],
  ['a week with the clock ten years slow', [-3650, 3, 4, 3645, 1, 1], true],
  ['a year in which Muster was closed', [365, 1, 1], false],
])('after %s, what an undo needs is kept: %s', async (_, days, isKept) => {
  const { importRows, openAfter, placesHolding } = await start();
  await importRows([ada('73910001')]);
  await openAfter(days[0]);
  await importRows([ada('20000001')], CHANGING);
  await openAfter(...days.slice(1), ...(isKept ? [] : [30, 30, 30]));
  expect((await placesHolding('73910001')).length > 0).toBe(isKept);
});

test('removal recovers from a first start with the clock a year fast', async () => {
  const { importRows, openAfter, placesHolding } = await start();
  await importRows([ada('73910001')]);
  await importRows([ada('20000001')], CHANGING);
  await openAfter(1, -365, 30, 30, 28);
  expect(await placesHolding('73910001')).toEqual(['history.sqlite']);
  await openAfter(2);
  expect(await placesHolding('73910001')).toEqual([]);
});

test('shortening the time on an upgraded folder removes its old values at once, with the copy from before the upgrade', async () => {
  const { engineOptions, clock, home } = await restoreVersion5Folder();
  clock.setTime(new Date(clock.now().getTime() + 45 * DAY_MS));
  const engine = createEngine(engineOptions);
  onTestFinished(() => engine.close());
  const call = async (name, input) => unwrap(await engine.call(name, input));
  const replaced = async () =>
    JSON.stringify(
      await call('history.changes', { format: 'csv', showsSensitive: true }).then(({ bytes }) =>
        reportRows(bytes),
      ),
    );
  expect(await replaced()).toMatch(BANK_NUMBER);
  await call('settings.save', { retentionDays: 30 });
  expect([BANK_NUMBER.test(await replaced()), readdirSync(join(home, 'backups'))]).toEqual([false, []]);
});

test('restoring an older backup keeps the shorter time, applies it at once, and says that an erasure was undone', async () => {
  const { importRows, openAfter, call, engine, folder, erase, rowsOf } = await start();
  await importRows([ada('73910001'), madeUpCarer(2)]);
  const run = await importRows([ada('20000001')], CHANGING);
  const typed = await call('settings.backUp', {
    granted: engine().grantFile(join(folder, 'old.muster-backup')),
  });
  await openAfter(20);
  await call('settings.save', { retentionDays: 10 });
  await erase('T002');
  const { notes } = await call('folder.restore', {
    path: await call('places.choose', { kind: 'backup', typed }),
  });
  expect([(await call('settings.get', {})).retentionDays, (await rowsOf(run))[0].changes[0].from]).toEqual([
    10,
    '(removed)',
  ]);
  expect(notes).toEqual([expect.stringContaining('undid 1 erasure')]);
  expect((await call('folder.restore', { path: typed })).notes).toEqual(notes);
});

test('an import that has lost its bank details does not teach its job to leave them out', async () => {
  const { openAfter, send, drop, sendDropped } = await start();
  await sendDropped('payroll.csv', [ada('73910001')]);
  const { id } = await drop('payroll.csv', [ada('73910001', { phone_mobile: '07700 900555' })]);
  await openAfter(100, 1, 1, 7);
  await send(id);
  const { job, mapping } = await drop('payroll.csv', [ada('73910001')]);
  expect([job.name, mapping.map(({ field }) => field)]).toEqual([
    'Payroll',
    expect.arrayContaining(['bank_account_number']),
  ]);
});

test('a row that was left out is no longer offered once its values have gone', async () => {
  const { importRows, call, openAfter, withRetries } = await start();
  const run = await importRows([ada('73910001', { lastname: '' }), madeUpCarer(2)], {
    setAsideProblems: true,
  });
  const { id } = await call('imports.openRejected', { runId: run.id });
  await call('imports.leaveOut', { id, rows: [2], leftOut: true });
  expect((await withRetries(run)).failures.leftOut).toBe(1);
  await openAfter(100, 1, 1);
  expect((await withRetries(run)).failures.leftOut).toBe(0);
});

test('the command is told when nothing is encrypted', async () => {
  expect(await (await start(false)).engine().open()).toEqual([
    expect.stringMatching(/not encrypted|without encryption/),
  ]);
});

test('a history that has become an empty file is set aside with its imports, and the person is told', async () => {
  const { call, engine, restart, home } = await start();
  await call('imports.open', { fileName: 'draft.csv', bytes: csvOf([ada('73910001')]) });
  await engine().close();
  truncateSync(join(home, 'history.sqlite'));
  await restart();
  expect((await call('app.status', {})).notices).toEqual([expect.stringContaining('set aside')]);
  const [aside] = (await call('settings.get', {})).setAside;
  const draft = readdirSync(join(aside, 'imports')).find((name) => name.endsWith('.sqlite'));
  expect(statSync(join(aside, 'imports', draft)).size).toBeGreaterThan(0);
});
