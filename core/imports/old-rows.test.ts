import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const upsert = { operation: 'upsert', maxErrors: -1 } as const;

test('a resumed run holds a value that a later run found no need to change', async () => {
  const { oneTouch, write, resume, rowsOf } = await startTestWriter();
  oneTouch.has(madeUpCarers(3));
  const old = await write(madeUpCarers(3).map(withNewMobile), { ...upsert, limit: 1 });
  expect((await write([madeUpCarer(2)], upsert)).counts.unchanged).toBe(1);
  await resume(old);
  expect(rowsOf(old).map(({ outcome }) => outcome)).toEqual(['updated', 'held', 'updated']);
  expect(oneTouch.takeWrites()).toEqual(['T001', 'T003']);
  // A new sheet is newer than both.
  expect((await write([withNewMobile(madeUpCarer(2))], upsert)).counts.updated).toBe(1);
});

test('an old run’s rejected rows are held, in the plan too, where a later run has had its say', async () => {
  const { oneTouch, call, importRows, plansOf, send } = await startTestEngine();
  oneTouch.has(madeUpCarers(3));
  const rows = madeUpCarers(3).map((carer) => ({ ...withNewMobile(carer), dob: 'Springtime' }));
  const old = await importRows(rows, upsert);
  await importRows([madeUpCarer(1, { phone_mobile: '07700 900777' }), madeUpCarer(2)], upsert);
  oneTouch.takeWrites();
  // The first was changed and the second found unchanged, but by a sheet with no birth dates.
  expect((await call('runs.get', { id: old.id })).failures).toMatchObject({ putRight: 0, toFix: 3 });

  const { id } = await call('imports.openRejected', { runId: old.id });
  await call('imports.edit', {
    id,
    cells: [2, 3, 4].map((row) => ({ row, field: 'dob', text: '1980-01-02' })),
  });
  await call('imports.readAccount', { id });
  // Opening them again keeps the plan.
  await call('imports.openRejected', { runId: old.id });
  expect((await plansOf(id)).map((plan) => plan?.kind)).toEqual(['held', 'held', 'changed']);
  expect((await send(id)).counts).toMatchObject({ held: 2, updated: 1 });
  expect(oneTouch.takeWrites()).toEqual(['T003']);
  expect(oneTouch.valuesOf('T003').phone_mobile).toBe(NEW_MOBILE);
});

test('rejected rows are sent in the way that was chosen for them', async () => {
  const { oneTouch, call, importRows, send } = await startTestEngine();
  oneTouch.on('create', reply(422), { times: 1 });
  const run = await importRows([withNewMobile(madeUpCarer(1))]);
  oneTouch.has(madeUpCarers(1));
  const { id } = await call('imports.openRejected', { runId: run.id });
  await call('imports.choose', { id, choices: { operation: 'upsert' } });
  await call('imports.edit', { id, cells: [{ row: 2, field: 'lastname', text: 'Mended' }] });
  expect((await send(id)).counts.updated).toBe(1);
});

test('a change whose old value is not known counts as one that may last', async () => {
  const { oneTouch, call, preview } = await startTestEngine();
  oneTouch.has(madeUpCarers(1));
  const id = await preview([{ ...withNewMobile(madeUpCarer(1)), town: 'Newtown' }]);
  expect((await call('imports.review', { id })).plan.lastingChanges).toBe(1);
});
