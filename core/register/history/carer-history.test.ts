import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findCarers } from '../../../tests/support/find-carers.ts';
import {
  madeUpCarer,
  madeUpCarers,
  NEW_MOBILE,
  withNewMobile,
} from '../../../tests/support/made-up-carers.ts';
import { filesHolding } from '../../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { openStore } from '../../store/store.ts';
import { makePrivateFolder } from '../../system/folders.ts';

const upsert = { operation: 'upsert' } as const;
const DETAILS = {
  external_id: 'ERASE77',
  firstname: 'Zebedee',
  lastname: 'Vanishing',
  dob: '1961-07-19',
  primary_email: 'zv@example.org',
  bank_account_number: '99887766',
};

test('a carer’s history has every change, with when, from where and by whom', async () => {
  const { call, importRows } = await startTestEngine();
  await importRows(madeUpCarers(2));
  const update = await importRows([withNewMobile(madeUpCarer(2))], upsert);
  await importRows([withNewMobile(madeUpCarer(2))], upsert);
  await call('runs.wait', { id: (await call('runs.undo', { id: update.id })).id });

  const [carer] = await findCarers(call, 'cleo');
  expect(carer).toMatchObject({ externalId: 'T002', writes: 3, isInOneTouch: true });
  const source = {
    fileName: 'carers.csv',
    computerUser: userInfo().username,
    at: expect.stringMatching(/^2026-03-02/),
  };
  expect(await call('history.carerChanges', carer)).toMatchObject([
    { ...source, action: 'Added', row: 3 },
    {
      ...source,
      runId: update.id,
      row: 2,
      changes: [{ field: 'phone_mobile', from: '07700 900002', to: NEW_MOBILE }],
    },
    {
      ...source,
      action: 'Undone',
      changes: [{ field: 'phone_mobile', from: NEW_MOBILE, to: '07700 900002' }],
    },
  ]);
  const lines = new TextDecoder()
    .decode((await call('history.exportCarer', carer)).bytes)
    .trim()
    .split('\r\n');
  expect(lines.map((line) => line.split(',')[2])).toEqual([
    'Action',
    ...Array(4).fill('Added'),
    'Changed',
    'Undone',
  ]);
  expect(lines[5]).toContain(`07700 900002,${NEW_MOBILE},carers.csv,2,${userInfo().username},${update.id}`);
});

test.each(['imports.send', 'imports.discard'])(
  'columns that were not mapped are gone after %s',
  async (name) => {
    const { home, call, open } = await startTestEngine();
    const { id } = await open([{ ...madeUpCarer(1), 'Tax code': 'UNMAPPED1257L' }], {}, true);
    expect(filesHolding(home, ['UNMAPPED1257L'])).not.toEqual([]);
    await call(name, { id, options: {} });
    expect(filesHolding(home, ['UNMAPPED1257L'])).toEqual([]);
  },
);

test('an erased carer is in no byte of the data folder, and nobody else is lost', async () => {
  const { home, call, open, importRows, rowsOf, erase } = await startTestEngine();
  const erased = madeUpCarer(9, { ...DETAILS, ni_number: 'QQ123456C' });
  const first = await importRows([madeUpCarer(1), erased]);
  const update = await importRows([{ ...erased, primary_email: 'zv@example.net' }], upsert);
  await call('runs.wait', { id: (await call('runs.undo', { id: update.id })).id });
  const held = await importRows([madeUpCarer(2, { ni_number: 'QQ123456C' })]);
  expect((await rowsOf(held))[0].held.holds[0].carer.texts.firstname).toBe('Zebedee');
  const draft = await open([erased, madeUpCarer(3)], upsert, true);
  await call('imports.edit', {
    id: draft.id,
    cells: [{ row: 2, field: 'lastname', text: 'Vanishing-Edited' }],
  });
  const other = openStore(home);
  other.database.prepare('VACUUM INTO ?').run(join(makePrivateFolder(join(home, 'backups')), 'old.sqlite'));
  other.close();
  const texts = [...Object.values(DETAILS), 'zv@example.net'];
  expect(filesHolding(home, texts).length).toBeGreaterThanOrEqual(3);

  const { elsewhere } = await erase('Zebedee');
  expect(filesHolding(home, texts)).toEqual([]);
  expect(elsewhere).toEqual([expect.stringContaining('T002')]);
  expect(await rowsOf(first)).toMatchObject([{ externalId: 'T001' }]);
  expect(await rowsOf(held)).toMatchObject([{ externalId: 'T002', outcome: 'held' }]);
  const { rows } = await call('imports.rows', { id: draft.id, filter: {}, offset: 0, limit: 10 });
  expect(rows).toMatchObject([{ row: 3, texts: { external_id: 'T003' } }]);
});

test('erasing a carer leaves whoever has their staff ID in another account’s draft', async () => {
  const { call, open, importRows, erase } = await startTestEngine();
  await importRows([madeUpCarer(1, DETAILS)]);
  const { id } = await open([madeUpCarer(2, { external_id: 'ERASE77' })], { connectionId: 'practice' }, true);
  await erase('ERASE77');
  expect((await call('imports.get', { id })).rowCount).toBe(1);
});

test('a run that is erased with its carers is in no byte of the data folder, and nor are its rejected rows', async () => {
  const { home, call, importRows } = await startTestEngine();
  const run = await importRows(
    [madeUpCarer(1, DETAILS), madeUpCarer(2, { firstname: '', lastname: 'Vanishing' })],
    {
      setAsideProblems: true,
    },
  );
  await call('imports.openRejected', { runId: run.id });
  await call('history.eraseRun', { id: run.id, forgetCarers: true });
  expect(filesHolding(home, Object.values(DETAILS))).toEqual([]);
  await expect(call('runs.get', { id: run.id })).rejects.toThrow('no run');
});

test('an erased run does not make a later plan skip a row that is needed', async () => {
  const { oneTouch, call, importRows } = await startTestEngine();
  const living = (town: string) => [madeUpCarer(1, { town })];
  await importRows(living('Oldtown'));
  await call('history.eraseRun', { id: (await importRows(living('Newtown'), upsert)).id });
  const movedBack = [...living('Oldtown'), madeUpCarer(2)];
  expect((await importRows(movedBack, upsert)).counts.updated).toBe(1);
  expect(oneTouch.valuesOf('T001').town).toBe('Oldtown');
});

test('an erased run does not make later writes seem older than a stopped run', async () => {
  const { oneTouch, call, importRows, resume } = await startTestEngine();
  const first = await importRows(madeUpCarers(5));
  const stopped = await importRows([withNewMobile(madeUpCarer(1)), madeUpCarer(2, { lastname: '' })], upsert);
  await call('history.eraseRun', { id: first.id });
  await importRows([madeUpCarer(1, { phone_mobile: '07700 900888' })], upsert);
  expect((await resume(stopped)).counts.held).toBe(1);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe('07700 900888');
});

test('nothing is erased from under a run', async () => {
  const { call, open, importRows } = await startTestEngine();
  const first = await importRows(madeUpCarers(1));
  await call('imports.send', { id: (await open(madeUpCarers(40, 2))).id, options: {} });
  await expect(call('history.eraseRun', { id: first.id })).rejects.toThrow('Wait for the run');
});
