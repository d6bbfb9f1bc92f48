import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';

const refused = reply(422, { message: 'Refused.' });

test('by default stops at the first failure, leaving the rest not sent', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', refused, { key: 'T003' });
  expect(await write(madeUpCarers(12))).toMatchObject({
    stop: { code: 'maxErrors' },
    counts: { created: 2, failed: 1, notSent: 9 },
  });
  expect(oneTouch.received('create')).toHaveLength(3);
});

test('stops once failures exceed the maximum, and a resume counts afresh', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.on('create', refused);
  const run = await write(madeUpCarers(10), { maxErrors: 2 });
  expect(run.counts).toMatchObject({ failed: 3, notSent: 7 });
  expect((await resume(run)).counts).toMatchObject({ failed: 6, notSent: 4 });
  expect(oneTouch.received('create')).toHaveLength(6);
});

test('-1 is no limit', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', refused);
  expect(await write(madeUpCarers(10), { maxErrors: -1 })).toMatchObject({
    status: 'finished',
    counts: { failed: 10 },
  });
});

test('requests in flight at a stop finish and are recorded', async () => {
  const { oneTouch, write } = await startTestWriter({
    oneTouch: await startTestOneTouch({ latencyMs: 600 }),
  });
  oneTouch.on('create', refused, { times: 1 });
  const { counts } = await write(madeUpCarers(20));
  const landed = oneTouch.received('create').length - 1;
  expect(landed).toBeGreaterThan(1);
  expect(counts).toMatchObject({ created: landed, failed: 1, notSent: 19 - landed });
});

test('rows known to be bad count first, unless they are set aside or left out', async () => {
  const { oneTouch, importRows, open, call, send } = await startTestEngine();
  const withBadRow = (first: number) => [...madeUpCarers(2, first), madeUpCarer(first + 2, { lastname: '' })];
  expect(await importRows(withBadRow(1))).toMatchObject({
    stop: { code: 'maxErrors' },
    counts: { failed: 1, notSent: 2 },
  });
  expect(oneTouch.received('create')).toEqual([]);

  expect(await importRows(withBadRow(1), { setAsideProblems: true })).toMatchObject({
    status: 'finished',
    counts: { created: 2, failed: 1 },
  });

  const { id } = await open(withBadRow(11));
  await call('imports.leaveOut', { id, rows: [4], leftOut: true });
  expect(await send(id)).toMatchObject({ status: 'finished', counts: { created: 2, failed: 0 } });
});

test('a limit stops after that many rows, and a resume sends the rest', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  const run = await write(madeUpCarers(5), { limit: 2 });
  expect(run.stop?.code).toBe('limit');
  expect(oneTouch.received('create')).toHaveLength(2);
  expect((await resume(run)).counts.created).toBe(5);
});

test('a person’s stop does not wait out a back-off', async () => {
  const { oneTouch, clock, writer, start } = await startTestWriter();
  oneTouch.on('create', reply(429, {}, { 'retry-after': '60' }));
  const { id } = await start(madeUpCarers(3));
  await clock.sleep(3000);
  expect(await writer.stop(id)).toMatchObject({ stop: { code: 'asked' }, counts: { notSent: 3 } });
  expect(oneTouch.received('create')).toHaveLength(1);
});

test('a listener that throws does not harm the run', async () => {
  const { write } = await startTestWriter({
    announce() {
      throw new Error('The window has gone.');
    },
  });
  expect((await write(madeUpCarers(2))).status).toBe('finished');
});

test('a run that is still being stored when Muster closes sends nothing', async () => {
  const { oneTouch, writer, start } = await startTestWriter();
  const starting = start(madeUpCarers(2));
  await writer.close();
  await expect(starting).rejects.toThrow('closing');
  expect(oneTouch.requests).toEqual([]);
});
