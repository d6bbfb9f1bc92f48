import { expect, test } from 'vitest';
import { findCarers } from '../../tests/support/find-carers.ts';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { reportLines } from '../../tests/support/report-rows.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { MASTER_USER, RESTRICTED_USER } from '../practice/onetouch/contents.ts';

const upsert = { operation: 'upsert' } as const;

/** One address that serves two agencies. The second is reached by the user `other`, or by its own tokens. */
async function twoAgencies() {
  const office = await startTestEngine();
  const second = await startTestOneTouch({ clock: office.clock });
  const tokens = new Set<string>();
  async function signIn() {
    const { access_token } = await (await second.send('auth', undefined, MASTER_USER)).json();
    tokens.add(access_token);
    return access_token as string;
  }
  office.oneTouch.on('any', async ({ request, apply }) => {
    if (request.body.username === 'other') return Response.json({ access_token: await signIn() });
    const { path, token = '', method, body } = request;
    return tokens.has(token) ? second.send(path, token, method === 'POST' ? body : undefined) : apply();
  });
  const add = async (name: string, login: object) =>
    (await office.call('connections.save', { ...office.settings, name, secret: 'password', ...login })).id;
  return { ...office, second, signIn, add };
}

test('two agencies at one address that each have an E101 have two people', async () => {
  const { call, open, send, importRows, add, erase, second } = await twoAgencies();
  const ours = await importRows([madeUpCarer(1, { external_id: 'E101' })]);
  const connectionId = await add('Other agency', { username: 'other' });
  const theirs = await send((await open([madeUpCarer(12, { external_id: 'E101' })], { connectionId })).id);
  expect(second.valuesOf('E101').firstname).toBe('Cleo');

  const found = await findCarers(call, 'E101');
  expect(found.map(({ name }) => name)).toEqual(['Bram Madeup', 'Cleo Pretend']);
  expect(found[1].accountName).toBe('Other agency');
  await erase('Cleo Pretend');
  expect((await call('runs.get', ours)).counts.created).toBe(1);
  expect((await call('runs.get', theirs)).counts.created).toBe(0);
});

test('a second login that sees the same carers shares their corrections, and what was sent', async () => {
  const { oneTouch, call, open, send, settings } = await startTestEngine();
  const sheet = [madeUpCarer(1, { location: 12, phone_mobile: 'O7700900001', bank_sort_code: '00-00-01' })];
  const { id } = await open(sheet);
  await call('imports.edit', { id, cells: [{ row: 2, field: 'phone_mobile', text: NEW_MOBILE }] });
  await send(id);
  oneTouch.takeWrites();

  const { username, password: secret } = RESTRICTED_USER;
  const riverside = await call('connections.save', {
    ...settings,
    name: 'Riverside',
    key: 'restricted',
    username,
    secret,
  });
  const again = await send((await open(sheet, { ...upsert, connectionId: riverside.id })).id);
  expect(again.counts.unchanged).toBe(1);
  expect(oneTouch.takeWrites()).toEqual([]);
  expect(await findCarers(call, 'T001')).toHaveLength(1);
});

test('an erasure stays in the report of changes when its login turns out to share an account', async () => {
  const { oneTouch, call, open, send, importRows, settings } = await startTestEngine();
  await importRows([madeUpCarer(1, { location: 12 })]);
  const { username, password: secret } = RESTRICTED_USER;
  const riverside = { ...settings, name: 'Riverside', key: 'restricted', username, secret };
  const { id: connectionId } = await call('connections.save', riverside);
  // While its list is empty, the second login counts as an account of its own.
  oneTouch.on('carers', () => Response.json([]));
  const run = await send((await open([madeUpCarer(2, { location: 12 })], { connectionId })).id);
  await call('history.eraseRun', { id: run.id });
  oneTouch.mend();
  await call('carers.refresh', { connectionId });

  const report = await call('history.changes', { account: connectionId });
  expect(reportLines(report.bytes, 'Action')).toEqual(expect.arrayContaining(['Added', 'Erased']));
});

test('a connection that is given another agency’s token carries nothing over, and finishes no run there', async () => {
  const { oneTouch, second, signIn, add, call, open, send, resume } = await twoAgencies();
  // The two have no carer in common.
  for (const { id } of second.carers.list())
    second.carers.change(id, { firstname: 'Zed', lastname: `Other${id}`, external_id: `Z${id}` });
  const ours = async () => (await (await oneTouch.send('auth', undefined, MASTER_USER)).json()).access_token;
  const id = await add('Token', { signIn: 'token', username: '', secret: await ours() });
  const trial = await send((await open(madeUpCarers(2), { connectionId: id })).id, { limit: 1 });

  await call('connections.unlock', { id, secret: await signIn() });
  expect((await resume(trial)).stop?.code).toBe('otherAccount');
  expect(second.valuesOf('T002')).toBeUndefined();

  await call('connections.unlock', { id, secret: await ours() });
  expect((await resume(trial)).counts.created).toBe(2);
});

test('erasing a practice run does not let an old sheet overwrite a correction in the live account', async () => {
  const { oneTouch, call, open, send, importRows } = await startTestEngine();
  const sheet = [madeUpCarer(1, { external_id: 'Z900' })];
  await importRows(sheet);
  const practice = await send((await open(sheet, { connectionId: 'practice' })).id);
  oneTouch.edit('Z900', { phone_mobile: NEW_MOBILE });
  await call('history.eraseRun', { id: practice.id, forgetCarers: true });
  expect(await importRows(sheet, upsert)).toMatchObject({ counts: { unchanged: 1 }, noted: 1 });
  expect(oneTouch.valuesOf('Z900').phone_mobile).toBe(NEW_MOBILE);
});

test.each([
  ['as it was', {}],
  ['as another user', { username: RESTRICTED_USER.username, key: 'restricted' }],
])('a paused run carries on when its login is removed and added again %s', async (_, changes) => {
  const { oneTouch, call, connectionId, settings, secret, importRows, resume } = await startTestEngine();
  const sheet = madeUpCarers(3).map((carer) => ({ ...carer, location: 12 }));
  const run = await importRows(sheet, { limit: 1 });
  await call('connections.remove', { id: connectionId });
  await expect(resume(run)).rejects.toThrow('Add its login again');

  // Each login keeps its own pace, so the server's limit could otherwise be met within this second.
  await oneTouch.clock.sleep(1000);
  const { id } = await call('connections.save', { ...settings, secret, name: 'Again', ...changes });
  expect(await resume(run)).toMatchObject({ counts: { created: 3 }, connection: { id, name: 'Again' } });
  expect(oneTouch.takeWrites()).toEqual(['T001', 'T002', 'T003']);
});

test('a login cannot be removed in mid-run', async () => {
  const { call, connectionId, open } = await startTestEngine();
  const { id } = await call('imports.send', {
    id: (await open(madeUpCarers(40).map(withNewMobile))).id,
    options: {},
  });
  await expect(call('connections.remove', { id: connectionId })).rejects.toThrow('A run is using this login');
  await call('runs.stop', { id, pause: true });
  await expect(call('connections.remove', { id: connectionId })).resolves.toBeNull();
});
