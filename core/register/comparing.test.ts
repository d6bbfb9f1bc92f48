import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const upsert = { operation: 'upsert' } as const;
/** The list does not show towns. */
const staff = (count: number) => madeUpCarers(count).map((carer) => ({ ...carer, town: 'Oldtown' }));

test('on a new computer each carer is looked up once, and written only for a difference or a field never shown', async () => {
  const { oneTouch, call, preview, send, importRows } = await startTestEngine();
  oneTouch.has(staff(4));
  const sheet = staff(4);
  sheet[1].town = 'Newtown';
  sheet[2].bank_sort_code = '00-00-01';
  const id = await preview(sheet);
  expect((await call('imports.review', { id })).plan).toMatchObject({
    counts: { uncompared: 4, changed: 0 },
    fields: [],
  });

  expect((await send(id)).counts).toMatchObject({ updated: 2, unchanged: 2 });
  expect(oneTouch.takeWrites().sort()).toEqual(['T002', 'T003']);
  expect((await importRows(sheet, upsert)).counts.unchanged).toBe(4);
  expect(oneTouch.requests.filter(({ kind }) => kind !== 'list').map(({ kind }) => kind)).toEqual(['carers']);
});

test('a matching sheet needs no proof of the update route, even with staff IDs that could be OneTouch’s', async () => {
  const { oneTouch, write } = await startTestWriter();
  const sheet = [madeUpCarer(1, { external_id: '5001', town: 'Oldtown' })];
  oneTouch.has(sheet);
  expect(await write(sheet, upsert)).toMatchObject({ status: 'finished', counts: { unchanged: 1 } });
});

test('the preview compares with progress, can be stopped without losing what it saw, and is then exact', async () => {
  const { oneTouch, engine, call, preview, plansOf } = await startTestEngine();
  oneTouch.has(staff(30));
  const id = await preview([madeUpCarer(1, { town: 'Newtown' }), ...staff(30).slice(1)]);
  const fractions: number[] = [];
  engine().subscribe((event) => {
    if (event.type === 'work' && fractions.push(event.work.fraction) === 10)
      void call('imports.cancel', { id });
  });
  await expect(call('imports.compare', { id })).rejects.toMatchObject({ problem: { code: 'cancelled' } });
  const { toCompare } = (await call('imports.review', { id })).plan;
  expect(toCompare).toBeGreaterThan(0);
  expect(toCompare).toBeLessThan(22);

  expect((await call('imports.compare', { id })).plan).toMatchObject({
    counts: { changed: 1, unchanged: 29 },
    toCompare: 0,
  });
  expect(fractions.at(-1)).toBe(1);
  expect((await plansOf(id))[0].changes).toEqual([{ field: 'town', from: 'Oldtown', to: 'Newtown' }]);
  expect(oneTouch.takeWrites()).toEqual([]);
});

test('carers who cannot be looked up are never called unchanged', async () => {
  const { oneTouch, call, preview } = await startTestEngine();
  oneTouch.has(staff(40));
  const id = await preview(staff(40));
  oneTouch.on('carer', reply(404));
  await expect(call('imports.compare', { id })).rejects.toThrow('40 carers could not be looked up');
  // It gives up early, having tried both kinds of ID.
  expect(oneTouch.received('carer').length).toBeLessThan(2 * 20);
});

test.each(['phone_mobile', 'town'])(
  'a %s that is corrected in OneTouch is kept, though Muster never wrote it',
  async (field) => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has(staff(1));
    await write(staff(1), upsert);
    oneTouch.edit('T001', { [field]: 'Corrected' });
    expect((await write([{ ...staff(1)[0], comment: 'New' }], upsert)).noted).toBe(1);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ [field]: 'Corrected', comment: 'New' });
  },
);

test('a hold that rests on a lookup clears once OneTouch is put back', async () => {
  const { oneTouch, write } = await startTestWriter();
  const sheet = [{ ...staff(1)[0], town: 'Newtown' }];
  await write(staff(1));
  oneTouch.edit('T001', { town: 'Wrongtown' });
  expect((await write(sheet, upsert)).counts.held).toBe(1);
  oneTouch.edit('T001', { town: 'Oldtown' });
  expect((await write(sheet, upsert)).counts.updated).toBe(1);
});

test('an open preview follows what another run writes', async () => {
  const { oneTouch, preview, plansOf, importRows } = await startTestEngine();
  const sheet = [madeUpCarer(1, { phone_mobile: NEW_MOBILE })];
  oneTouch.has(madeUpCarers(1));
  const id = await preview(sheet);
  await importRows(sheet, upsert);
  expect((await plansOf(id))[0].kind).toBe('unchanged');
});

test('a job’s limit counts only real changes, and it reads the list once', async () => {
  const { oneTouch, fileJob, run } = await startOffice();
  oneTouch.has(staff(30));
  const job = await fileJob([madeUpCarer(1, { town: 'Newtown' }), ...staff(31).slice(1)], { maxChanges: 2 });
  expect((await run(job)).summary).toBe('1 added and 1 changed.');
  expect(oneTouch.received('carers')).toHaveLength(1);
});

test('the writer holds a run to its cap, and a person can lift it', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.has(staff(4));
  const sheet = staff(4).map((carer, n) => (n < 3 ? { ...carer, phone_mobile: NEW_MOBILE } : carer));
  const run = await write(sheet, { ...upsert, maxChanges: 2 });
  expect(run.stop).toEqual({
    code: 'maxChanges',
    message: 'The job would add or change 3 carers, and its limit is 2.',
  });
  expect(oneTouch.takeWrites()).toEqual([]);
  expect((await resume(run)).counts).toMatchObject({ updated: 3, unchanged: 1 });
});
