import { expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { withFinder } from '../contract/mapping.ts';
import { RESTRICTED_USER } from '../practice/onetouch/contents.ts';

const AT_RIVERSIDE = madeUpCarer(1, { location: 12, primary_email: 'family@example.org' });
const ELSEWHERE = madeUpCarer(2, { dob: '1983-02-24', primary_email: 'family@example.org' });

/** The first login has added both, and has not read the list since. The second sees only Riverside. */
async function start(ways = []) {
  const office = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
  const { call, settings, importRows, open, send } = office;
  const run = await importRows([AT_RIVERSIDE, ELSEWHERE]);
  const { username, password: secret } = RESTRICTED_USER;
  const { id: riverside } = await call('connections.save', {
    ...settings,
    name: 'Riverside',
    key: 'unsure',
    username,
    secret,
  });
  const openThere = (rows, operation = 'upsert') => open(rows, { operation, connectionId: riverside });
  const sendThere = async (rows) => send((await openThere(rows)).id, { maxErrors: -1 });
  return { ...office, run, riverside, openThere, sendThere };
}

test('a login for one location makes no duplicate of a carer at another, and says that it cannot reach them', async () => {
  const { sendThere, rowsOf, oneTouch } = await start();
  oneTouch.takeWrites();
  for (const _week of [1, 2]) {
    expect((await sendThere([{ ...ELSEWHERE, external_id: 'R9', location: 12 }])).counts.held).toBe(1);
    expect(await rowsOf(await sendThere([ELSEWHERE].map(({ location: _, ...row }) => row)))).toMatchObject([
      { outcome: 'failed', message: expect.stringContaining('this login cannot find them') },
    ]);
  }
  expect(oneTouch.takeWrites()).toEqual([]);
});

test('it does not call them missing, leave them out of Carers, or overlook an email that they share', async () => {
  const { call, openThere, riverside, send } = await start();
  const { id } = await openThere([AT_RIVERSIDE, ELSEWHERE], 'update');
  expect((await call('imports.comparison', { id })).counts).toMatchObject({
    missingFromOneTouch: 0,
    notCompared: 1,
  });
  const everyone = await call('carers.rows', {
    account: riverside,
    filter: { search: 'T00' },
    offset: 0,
    limit: 9,
  });
  expect(everyone.total).toBe(2);

  const byEmail = await openThere([{ primary_email: 'family@example.org', town: 'Ely' }], 'update');
  await call('imports.choose', {
    id: byEmail.id,
    choices: { mapping: withFinder(byEmail.mapping, 'primary_email') },
  });
  expect((await send(byEmail.id, { maxErrors: -1 })).counts).toMatchObject({ failed: 1, updated: 0 });
});

test.each([
  ['moved away in OneTouch', [], 'T001', { location: 11 }],
  ['archived elsewhere, and hidden', ['hides-archived'], 'T002', { status: 54 }],
])('nor does it duplicate a carer who has been %s', async (_, ways, staffId, edit) => {
  const { call, connectionId, riverside, oneTouch, sendThere } = await start(ways);
  await call('carers.refresh', { connectionId: riverside, inFull: [] });
  oneTouch.edit(staffId, edit);
  if (ways.length > 0) await call('carers.refresh', { connectionId, inFull: [] });
  const row = [AT_RIVERSIDE, ELSEWHERE].find(({ external_id }) => external_id === staffId);
  expect((await sendThere([{ ...row, external_id: 'R9', location: 12 }])).counts.held).toBe(1);
});

test('its undo says whom it may not reach', async () => {
  const { call, riverside, run } = await start();
  await call('carers.refresh', { connectionId: riverside, inFull: [] });
  const through = { id: run.id, connectionId: riverside };
  expect((await call('runs.previewUndo', through)).notes).toEqual([
    expect.stringContaining('cannot see 1 carer'),
  ]);
  const { id } = await call('runs.undo', { ...through, archiveStatusId: 54 });
  expect((await call('runs.wait', { id })).counts).toMatchObject({ updated: 1, failed: 1 });
  expect((await call('runs.rows', { id, offset: 0, limit: 9 })).rows[1].message).toContain(
    'this login cannot find them',
  );
});

test('a lone login that nobody has called restricted holds a row like a carer who has moved out of its sight', async () => {
  const { username, password: secret } = RESTRICTED_USER;
  const { importRows, oneTouch } = await startTestEngine({ connection: { username, key: 'unsure' }, secret });
  await importRows([AT_RIVERSIDE]);
  oneTouch.edit('T001', { location: 11 });
  for (const _week of [1, 2])
    expect((await importRows([{ ...AT_RIVERSIDE, external_id: 'R9' }])).counts).toMatchObject({
      held: 1,
      created: 0,
    });
});

test('a row can be linked to a look-alike who has moved out of the only login’s sight', async () => {
  const { username, password: secret } = RESTRICTED_USER;
  const office = await startTestEngine({ connection: { username, key: 'restricted' }, secret });
  const { importRows, oneTouch, preview, call, send, rowsOf } = office;
  const carer = { ...ELSEWHERE, location: 12 };
  await importRows([AT_RIVERSIDE, carer]);
  oneTouch.edit('T002', { location: ELSEWHERE.location });
  const id = await preview([{ ...carer, external_id: 'R9' }]);
  await call('imports.decide', { id, rows: [2], decision: 'link' });
  oneTouch.takeWrites();
  expect(await rowsOf(await send(id, { setAsideProblems: true }))).toMatchObject([
    { outcome: 'failed', message: expect.stringContaining('this login cannot find them') },
  ]);
  expect(oneTouch.takeWrites()).toEqual([]);
});
