import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { afterApplying, drop } from '../../tests/support/test-onetouch.ts';
import { reverse } from '../plan/undo.ts';

const upsert = { operation: 'upsert' } as const;

test('leaves the account as it was, after a preview that writes nothing, and only once', async () => {
  const { oneTouch, call, importRows, undo } = await startTestEngine();
  const carers = madeUpCarers(3).map((carer) => ({ ...carer, town: 'Oldtown', position: 41, status: 51 }));
  oneTouch.has(carers);
  const before = oneTouch.carers.list();
  const changes = {
    town: 'Newtown',
    location: 'Riverside',
    position: 42,
    status: 'On Leave',
    lastname: 'Wrong',
  };
  const rows = carers.map((carer) => ({ ...withNewMobile(carer), ...changes }));
  const run = await importRows(rows, upsert);
  oneTouch.takeWrites();

  const preview = await call('runs.previewUndo', { id: run.id });
  expect(preview.counts).toEqual({ carers: 3, restores: 18, left: 0, created: 0 });
  expect(preview.rows[0].restores).toContainEqual({ field: 'location', from: 'Riverside', to: 'Northfield' });
  expect(oneTouch.takeWrites()).toEqual([]);

  expect(await undo(run)).toMatchObject({ operation: 'undo', undoes: run.id, counts: { updated: 3 } });
  expect(oneTouch.carers.list()).toEqual(before);
  expect((await call('runs.previewUndo', { id: run.id })).rows).toEqual([]);
  expect((await undo(run)).counts).toMatchObject({ updated: 0, unchanged: 3 });
  expect(oneTouch.takeWrites()).toHaveLength(3);
  expect((await importRows(rows, upsert)).counts.updated).toBe(3);
});

test('leaves alone, and lists, what was edited since, empty before or never shown', async () => {
  const { oneTouch, call, importRows, undo, rowsOf } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { town: 'Oldtown', postcode: 'ZZ1 1ZZ', bank_sort_code: '000001' })]);
  const changes = { town: 'Newtown', postcode: 'ZZ2 2ZZ', county: 'Madeupshire', bank_sort_code: '000002' };
  const run = await importRows([withNewMobile(madeUpCarer(1, changes))], upsert);
  oneTouch.edit('T001', { town: 'Righttown' });

  const [{ left }] = (await call('runs.previewUndo', { id: run.id })).rows;
  expect(Object.fromEntries(left.map(({ field, reason }) => [field, reason]))).toEqual({
    town: 'editedSince',
    county: 'wasEmpty',
    bank_sort_code: 'neverShown',
  });
  // An edit after the preview counts too.
  oneTouch.edit('T001', { postcode: 'ZZ3 3ZZ' });
  const [{ message }] = await rowsOf(await undo(run));
  expect(message.match(/left alone/g)).toHaveLength(4);
  expect(oneTouch.valuesOf('T001')).toMatchObject(
    madeUpCarer(1, { ...changes, town: 'Righttown', postcode: 'ZZ3 3ZZ' }),
  );
});

test('archives the carers that the run created only when asked, and only once', async () => {
  const { oneTouch, importRows, undo } = await startTestEngine();
  oneTouch.has(madeUpCarers(1));
  const run = await importRows(madeUpCarers(3), upsert);
  oneTouch.takeWrites();
  expect(await undo(run)).toMatchObject({ status: 'finished', counts: { updated: 0 } });
  await expect(undo(run, 51)).rejects.toThrow('archived');
  expect((await undo(run, 54)).counts.updated).toBe(2);
  expect((await undo(run, 54)).counts.unchanged).toBe(2);
  expect(oneTouch.takeWrites()).toEqual(['T002', 'T003']);
  expect(['T001', 'T002', 'T003'].map((id) => oneTouch.valuesOf(id).status)).toEqual([51, 54, 54]);
});

test('follows a carer to their new staff ID, and never writes to whoever has been given the old one', async () => {
  const { oneTouch, importRows, undo } = await startTestEngine();
  oneTouch.has(madeUpCarers(1));
  const run = await importRows([withNewMobile(madeUpCarer(1))], upsert);
  oneTouch.edit('T001', { external_id: 'GONE' });
  oneTouch.has([madeUpCarer(2, { external_id: 'T001', phone_mobile: NEW_MOBILE })]);
  oneTouch.takeWrites();
  expect((await undo(run)).counts.updated).toBe(1);
  expect(oneTouch.takeWrites()).toEqual(['GONE']);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe(NEW_MOBILE);
});

test('puts back an update in doubt that landed, and names a create in doubt', async () => {
  const { oneTouch, call, importRows, undo, resume, rowsOf } = await startTestEngine();
  // A town that the first run leaves as it was shows that updates keep other fields, so later ones go together.
  oneTouch.has(madeUpCarers(3).map((carer) => ({ ...carer, town: 'Oldtown' })));
  const rows = madeUpCarers(4).map((carer, n) => ({ ...carer, phone_mobile: `07700 90099${n}` }));
  await importRows([rows[2]], upsert);
  oneTouch.on('update', afterApplying(drop), { key: 'T001' });
  oneTouch.on('update', drop);
  oneTouch.on('create', drop);
  const run = await importRows(rows, upsert);
  expect(run.counts.notSent).toBe(3);
  oneTouch.mend();

  expect(await undo(run)).toMatchObject({
    counts: { updated: 1, unchanged: 1 },
    notes: [expect.stringContaining('T004')],
  });
  expect((await call('runs.list', { unfinished: true, offset: 0, limit: 1 })).total).toBe(0);
  await expect(resume(run)).rejects.toThrow('has been undone');
  expect(oneTouch.valuesOf('T001')).toMatchObject(madeUpCarer(1));
  // The undo saw that the first update had arrived, so that is no longer in doubt.
  expect((await rowsOf(run))[0]).toMatchObject({ outcome: 'updated', changes: [{ to: '07700 900990' }] });
});

test('puts a boolean back as a boolean', () => {
  const replacement = { wrote: { unique_email: true }, replaced: { unique_email: { text: 'false' } } };
  expect(reverse(replacement, null, {}).restore).toEqual({
    unique_email: false,
  });
});

test('leaves a value that a later run replaced, and that somebody then typed in again', async () => {
  const { oneTouch, importRows, undo } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { town: 'Oldtown' })]);
  const run = await importRows([madeUpCarer(1, { town: 'Newtown' })], upsert);
  await importRows([madeUpCarer(1, { town: 'Latertown' })], upsert);
  oneTouch.edit('T001', { town: 'Newtown' });
  expect(await undo(run)).toMatchObject({ counts: { updated: 0 }, leftAlone: 1 });
});

test('puts back a value that a later update, cut off by an outage, never replaced', async () => {
  const { oneTouch, importRows, undo } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { town: 'Oldtown' })]);
  const run = await importRows([madeUpCarer(1, { town: 'Newtown' })], upsert);
  oneTouch.on('update', (turn) => {
    oneTouch.on('any', drop);
    return turn.drop();
  });
  await importRows([madeUpCarer(1, { town: 'Othertown' })], upsert);
  oneTouch.mend();
  await undo(run);
  expect(oneTouch.valuesOf('T001').town).toBe('Oldtown');
});

test('leaves the town and postcode of an address whose street has been edited since', async () => {
  const { oneTouch, importRows, undo } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { address: '1 Old Road', town: 'Oldtown', postcode: 'ZZ1 1ZZ' })]);
  const home = { address: '2 New Road', town: 'Newtown', postcode: 'ZZ2 2ZZ' };
  const run = await importRows([withNewMobile(madeUpCarer(1, home))], upsert);
  oneTouch.edit('T001', { address: 'Flat 1, 2 New Road' });
  expect(await undo(run)).toMatchObject({ counts: { updated: 1 }, leftAlone: 3 });
  expect(oneTouch.valuesOf('T001')).toMatchObject(madeUpCarer(1, { ...home, address: 'Flat 1, 2 New Road' }));
});
