import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { afterApplying, drop, hang, reply } from '../../tests/support/test-onetouch.ts';
import { MASTER_USER } from '../practice/onetouch/contents.ts';

const UNFINISHED = { unfinished: true, offset: 0, limit: 10 };
const idsOf = (carers) => carers.map(({ external_id }) => external_id);

test('five first are five that need sending, and the rest follow in the same run', async () => {
  const { oneTouch, writer, write, resume } = await startTestWriter();
  oneTouch.has(madeUpCarers(3));
  const run = await write(madeUpCarers(12), { operation: 'upsert', limit: 5 });
  expect(run).toMatchObject({ stop: { code: 'limit' }, counts: { unchanged: 3, created: 5, notSent: 4 } });
  expect(oneTouch.takeWrites()).toEqual(idsOf(madeUpCarers(5, 4)));
  expect(await resume(run)).toMatchObject({ status: 'finished', counts: { unchanged: 3, created: 9 } });
  expect(oneTouch.takeWrites()).toEqual(idsOf(madeUpCarers(4, 9)));
  expect(writer.list({ offset: 0, limit: 0 }).total).toBe(1);
});

test('a run that stops before its first five have gone still waits after the fifth', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.on('create', drop, { skip: 2 });
  const run = await write(madeUpCarers(12), { limit: 5 });
  expect(run).toMatchObject({ stop: { code: 'unreachable' }, counts: { created: 2 } });
  oneTouch.mend();
  expect(await resume(run)).toMatchObject({ stop: { code: 'limit' }, counts: { created: 5 } });
  expect((await resume(run)).counts.created).toBe(12);
});

test('a paused run is offered as unfinished, a stopped one is not, and both can carry on', async () => {
  const { oneTouch, clock, writer, start, resume } = await startTestWriter();
  const { id } = await start(madeUpCarers(20));
  await clock.sleep(1000);
  const paused = await writer.stop(id, true);
  expect(paused.counts).toMatchObject({ created: oneTouch.received('create').length, failed: 0 });
  expect(writer.list(UNFINISHED).rows).toMatchObject([{ id, stop: { code: 'paused' } }]);
  await writer.stop(id, false);
  expect(writer.list(UNFINISHED).rows).toEqual([]);
  expect((await resume(paused)).counts.created).toBe(20);
  expect(oneTouch.takeWrites()).toEqual(idsOf(madeUpCarers(20)));
});

test.each([
  ['an outage', reply(503), 'unavailable'],
  ['an outage that loses replies', afterApplying(reply(502)), 'unavailable'],
  ['a lost network', drop, 'unreachable'],
  ['a network that loses replies', afterApplying(drop), 'unreachable'],
])('carries on after %s', async (_, fault, code) => {
  const { oneTouch, write, resume, rowsOf } = await startTestWriter();
  oneTouch.has(madeUpCarers(4));
  const rows = madeUpCarers(8).map(withNewMobile);
  oneTouch.on('any', fault, { skip: 9 });
  const run = await write(rows, { operation: 'upsert', maxErrors: -1 });
  expect(run.stop?.code).toBe(code);
  oneTouch.mend();
  expect(await resume(run)).toMatchObject({ status: 'finished', counts: { updated: 4, created: 4 } });
  expect(idsOf(rows).map(oneTouch.valuesOf)).toMatchObject(rows);
  expect(rowsOf(run).flatMap(({ replaced }) => replaced?.phone_mobile.text ?? [])).toEqual(
    madeUpCarers(4).map(({ phone_mobile }) => phone_mobile),
  );
});

test('carries on with a new API token after the old one has expired', async () => {
  const { oneTouch, connectionId, call, importRows, resume } = await startTestEngine({
    connection: { signIn: 'token' },
  });
  const enterNewToken = async () => {
    const { access_token } = await (await oneTouch.send('auth', undefined, MASTER_USER)).json();
    await call('connections.unlock', { id: connectionId, secret: access_token, remember: true });
  };
  await enterNewToken();
  oneTouch.on('create', (turn) => turn.revokeToken().then(() => turn.apply()), { key: 'T003', times: 1 });
  const run = await importRows(madeUpCarers(5), { requestsPerSecond: 4 });
  expect(run).toMatchObject({ stop: { code: 'signIn' }, counts: { created: 2, notSent: 3 } });
  await enterNewToken();
  expect((await resume(run)).counts.created).toBe(5);
});

test('a create whose reply was lost is not failed by a stop that cuts its lookup short', async () => {
  const { oneTouch, clock, writer, start, resume } = await startTestWriter();
  oneTouch.on('create', afterApplying(drop));
  oneTouch.on('carer', hang);
  const { id } = await start(madeUpCarers(1));
  await clock.sleep(2000);
  const run = await writer.stop(id, true);
  expect(run.counts).toMatchObject({ failed: 0, notSent: 1 });
  oneTouch.mend();
  expect((await resume(run)).counts.created).toBe(1);
  expect(oneTouch.takeWrites()).toEqual(['T001']);
});

test('nor by an outage that keeps it from being looked up', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.on('create', afterApplying(drop), { times: 1 });
  oneTouch.on('any', reply(503), { skip: 2 });
  const run = await write(madeUpCarers(1));
  oneTouch.mend();
  expect((await resume(run)).counts.created).toBe(1);
});

test('one row that went unchecked does not keep another from being claimed', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.on('carers', reply(404));
  oneTouch.on('carer', reply(403), { key: 'T001' });
  oneTouch.on('carer', drop, { key: 'T002', skip: 1 });
  oneTouch.on('create', afterApplying(drop), { key: 'T002' });
  const run = await write(madeUpCarers(2));
  expect(run.counts).toMatchObject({ created: 1, notSent: 1 });
  oneTouch.mend();
  expect((await resume(run)).counts.created).toBe(2);
});

test('a full disk stops the run before its next request, and it carries on once there is room', async () => {
  const { oneTouch, store, writer, start, resume } = await startTestWriter();
  const rows = madeUpCarers(30).map((carer) => ({ ...carer, comment: 'Made-up.'.repeat(600) }));
  const unrecorded = [];
  oneTouch.on('create', (turn) => {
    if (!store.rows.creations(id).has(turn.request.key)) unrecorded.push(turn.request.key);
    if (turn.request.key === 'T003') store.database.pragma('max_page_count = 1');
    return turn.apply();
  });
  const { id } = await start(rows);
  const run = await writer.wait(id);
  expect(run).toMatchObject({ status: 'stopped', stop: { code: 'storage' }, counts: { failed: 0 } });
  // The last to arrive is the one whose outcome found no room.
  expect(oneTouch.received('create')).toHaveLength(run.counts.created + 1);
  expect(unrecorded).toEqual([]);

  store.database.pragma('max_page_count = 1000000');
  expect(await resume(run)).toMatchObject({ status: 'finished', counts: { created: 30 } });
  expect(oneTouch.takeWrites()).toEqual(idsOf(rows));
});

test('a run whose stop could not be saved is still shown, and is offered once it can be', async () => {
  const { oneTouch, store, writer, write, resume } = await startTestWriter();
  oneTouch.on('create', (turn) => {
    store.database.pragma('query_only = ON');
    return turn.apply();
  });
  const run = await write([madeUpCarer(1)]);
  expect(run.stop?.code).toBe('storage');
  store.database.pragma('query_only = OFF');
  expect(writer.list(UNFINISHED).rows).toMatchObject([{ id: run.id, stop: { code: 'storage' } }]);
  expect((await resume(run)).counts.created).toBe(1);
});
