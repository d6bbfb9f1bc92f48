import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import { reply, startTestOneTouch, type TestOneTouch } from '../../tests/support/test-onetouch.ts';

const update = { operation: 'update' } as const;
/** Their staff ID is the OneTouch ID of Prudence Practice, P001. */
const lookalike = madeUpCarer(9, { external_id: '5001' });

async function withCarers(carers = madeUpCarers(3), setup = {}) {
  const parts = await startTestWriter(setup);
  parts.oneTouch.has(carers);
  const changed = () =>
    parts.oneTouch.carers
      .list()
      .flatMap(({ values }) => (values.phone_mobile === NEW_MOBILE ? [values.external_id] : []));
  const isProved = () => parts.connections.use(parts.connectionId, async (api) => api.isUpdateProved);
  return { ...parts, rows: carers.map(withNewMobile), changed, isProved };
}

test('the first update goes alone and is read back, beginning with a staff ID that is nobody’s OneTouch ID', async () => {
  const { oneTouch, write, rows, changed } = await withCarers([lookalike, ...madeUpCarers(2)]);
  expect((await write(rows, update)).counts.updated).toBe(3);
  expect(oneTouch.requests.slice(2, 5).map(({ path }) => path)).toEqual([
    'carer/get/T001',
    'carer/update/T001',
    'carer/get/T001',
  ]);
  expect(changed()).toEqual(['5001', 'T001', 'T002']);
});

test('the proof is remembered until the routes change', async () => {
  const { write, rows, isProved, connections, connectionId, settings } = await withCarers([
    madeUpCarer(1),
    lookalike,
  ]);
  await write(rows.slice(0, 1), update);
  expect((await write(rows.slice(1), update)).counts.updated).toBe(1);
  await connections.save(connectionId, { ...settings, name: 'Renamed' }, { remember: true });
  expect(await isProved()).toBe(true);
  await connections.save(
    connectionId,
    { ...settings, routes: { update: 'carer/update/{id}' } },
    { remember: true },
  );
  expect(await isProved()).toBe(false);
});

test('the proof is withdrawn when the route stops working', async () => {
  const { oneTouch, write, rows, isProved } = await withCarers();
  await write(rows.slice(0, 1), update);
  oneTouch.on('update', reply(404));
  expect((await write(rows.slice(1, 2), update)).stop?.code).toBe('wrongRoute');
  expect(await isProved()).toBe(false);
});

test.each(['5001', '005001', '5001B'])('stops and asks when the only staff ID is %s', async (external_id) => {
  const { oneTouch, write, resume, rows, changed } = await withCarers([madeUpCarer(1, { external_id })]);
  const run = await write(rows, update);
  expect(run).toMatchObject({ stop: { code: 'unprovedRoute' }, counts: { notSent: 1 } });
  expect(oneTouch.received('update')).toEqual([]);
  expect((await resume(run, true)).counts.updated).toBe(1);
  expect(changed()).toEqual([external_id]);
});

test('with no list, any numeric staff ID is asked about', async () => {
  const { oneTouch, write, rows } = await withCarers([madeUpCarer(1, { external_id: '104' })]);
  oneTouch.on('carers', reply(403));
  expect((await write(rows, update)).stop?.code).toBe('unprovedRoute');
  expect(oneTouch.received('update')).toEqual([]);
});

test.each<[string, string, (oneTouch: TestOneTouch) => void]>([
  ['does nothing', 'Update a carer', (oneTouch) => oneTouch.on('update', reply(200, { success: true }))],
  ['is not there', 'Update a carer', (oneTouch) => oneTouch.on('update', reply(404))],
  [
    'names another carer',
    'Update a carer',
    (oneTouch) => oneTouch.on('update', reply(200, { success: true, id: 5002 })),
  ],
  [
    'gives another carer',
    'Look up a carer',
    (oneTouch) => oneTouch.on('carer', (turn) => turn.apply('carer/get/P001')),
  ],
])('a route that %s stops the run, naming “%s”, and changes nobody', async (_, setting, arrange) => {
  const { oneTouch, write, rows, changed, isProved } = await withCarers([lookalike, ...madeUpCarers(2)]);
  arrange(oneTouch);
  expect(await write(rows, update)).toMatchObject({
    stop: { code: 'wrongRoute', message: expect.stringContaining(setting) },
    counts: { notSent: 3 },
  });
  expect(oneTouch.received('update').filter(({ key }) => key !== 'T001')).toEqual([]);
  expect(changed()).toEqual([]);
  expect(await isProved()).toBe(false);
});

test('an update that changes nothing visible is no licence to risk another carer', async () => {
  const { oneTouch, write, rows, changed } = await withCarers([lookalike, madeUpCarer(1)]);
  oneTouch.on('update', reply(200, { success: true }));
  const run = await write([rows[0], madeUpCarer(1, { bank_account_name: 'Madeup' })], update);
  expect(run.stop?.code).toBe('unprovedRoute');
  expect(oneTouch.received('update').map(({ key }) => key)).toEqual(['T001']);
  expect(changed()).toEqual([]);
});

test('a route that takes OneTouch’s ID is found out, and reaches nobody else', async () => {
  const oneTouch = await startTestOneTouch({ ways: ['own-id-update'] });
  const { write, rows, changed } = await withCarers([lookalike, ...madeUpCarers(2)], { oneTouch });
  expect((await write(rows, update)).counts.updated).toBe(3);
  expect(changed()).toEqual(['5001', 'T001', 'T002']);
});

test('routes with {id} reach the right carers on a server that takes it', async () => {
  const routes = { carer: 'carer/get/{id}', update: 'carer/update/{id}' };
  const { write, rows, changed } = await withCarers([lookalike, madeUpCarer(1)], {
    oneTouch: await startTestOneTouch({ ways: ['own-id-lookup', 'own-id-update'] }),
    connection: { routes },
  });
  expect((await write(rows, update)).counts.updated).toBe(2);
  expect(changed()).toEqual(['5001', 'T001']);
});

test('a staff ID with URL characters in it stays within its route', async () => {
  const { write, rows, changed } = await withCarers([madeUpCarer(1, { external_id: 'A/../P001?x#é' })]);
  expect((await write(rows, update)).counts.updated).toBe(1);
  expect(changed()).toEqual(['A/../P001?x#é']);
});

test('an update for a carer who is not there fails with no request', async () => {
  const { oneTouch, write } = await withCarers();
  expect((await write([madeUpCarer(50)], update)).counts.failed).toBe(1);
  expect(oneTouch.received('update')).toEqual([]);
});

test('an update with no location sends the carer’s own, and moves nobody', async () => {
  const { oneTouch, write, rows } = await withCarers([madeUpCarer(1, { location: 13 })]);
  const { location: _, ...row } = rows[0];
  await write([row], update);
  expect(oneTouch.received('update').map(({ body }) => body)).toEqual([{ ...row, location: 13 }]);
});
