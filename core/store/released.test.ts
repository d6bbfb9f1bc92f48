import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { findCarers } from '../../tests/support/find-carers.ts';
import { restoreReleasedFolder } from '../../tests/support/released-folder.ts';
import { filesHolding, scratchFolder } from '../../tests/support/scratch-folder.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';
import { openDatabase } from '../system/sqlite.ts';
import { MIGRATIONS } from './migrations.ts';
import { SourceStore } from './source-store.ts';

const ALL = { offset: 0, limit: 1000 };
/** The first runs that have retries, and those retries. */
const FIXES = { rejected: ['fix', 'fixOfFix'], noStaffId: ['noStaffIdFix'], mistyped: ['mistypedFix'] };

/** A data folder from version 0.1.0, opened by this version. */
async function upgraded(encrypts = true) {
  const { engineOptions, expected, oneTouch, home } = await restoreReleasedFolder(encrypts);
  const engine = createEngine(engineOptions);
  onTestFinished(() => engine.close());
  const call = async (name, input) => unwrap(await engine.call(name, input));
  const { runs, connections } = expected.ids;
  const ended = async (starting) => call('runs.wait', { id: (await starting).id });

  async function sendAgain(sheet, connectionId = connections.master) {
    const { id } = await call('imports.open', { fileName: 'again.csv', bytes: csvOf(sheet), keep: false });
    await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
    return ended(call('imports.send', { id, options: { maxErrors: -1 } }));
  }
  return { ...expected, runs, engine, oneTouch, home, call, ended, sendAgain };
}

test('what was saved opens as it was, after a backup', async () => {
  const { engine, call, answers, home } = await upgraded();
  expect(await engine.open()).toEqual([
    expect.stringContaining('after 90 days'),
    expect.stringContaining('muster key'),
  ]);
  expect(filesHolding(home, ['Madeup', '10000001']).filter((name) => !name.startsWith('sources'))).toEqual(
    [],
  );
  expect(readdirSync(join(home, 'backups'))).toEqual(['history-version-1.sqlite']);
  for (const name of ['destinations.list', 'sources.list'])
    expect(await call(name, {}), name).toEqual(answers[name]);
  expect((await call('jobs.list', {})).slice(0, 1)).toMatchObject(answers['jobs.list']);
  expect(await call('connections.list', {})).toEqual(
    answers['connections.list'].map(({ updateRouteProved: _, ...connection }) => connection),
  );
});

test('an update route that was proved stays proved', async () => {
  const { call, ids } = await upgraded();
  expect((await call('connections.test', { id: ids.connections.master })).findings).toContain(
    'Updates have been seen to reach the right carer, by their staff ID.',
  );
});

test('each run keeps its rows, requests and result files', async () => {
  const { call, answers, runs } = await upgraded();
  const withFixes = Object.keys(FIXES);
  for (const name of Object.keys(answers['runs.rows']).filter((one) => !withFixes.includes(one))) {
    const id = runs[name];
    const {
      failedSentAgain: _,
      fixes,
      notes,
      connection,
      ...run
    } = answers['runs.list'].rows.find((one) => one.id === id);
    expect(await call('runs.get', { id }), name).toMatchObject(run);

    // What Muster had written to a field that is never shown is now known to be what was replaced.
    const told = ({ changes, carer, failure, ...row }) => ({
      ...row,
      to: changes.filter(({ from }) => from !== null).map(({ to }) => to),
    });
    const { rows } = await call('runs.rows', { id, ...ALL });
    expect(rows.map(told), name).toMatchObject(
      JSON.parse(JSON.stringify(answers['runs.rows'][name]).replaceAll('"stale"', '"conflict"'))
        .map(told)
        .map((row) => ({ ...row, to: expect.arrayContaining(row.to) })),
    );
    for (const [row, exchange] of Object.entries(answers['runs.exchange'][name]))
      expect(await call('runs.exchange', { id, row: Number(row) }), name).toEqual(exchange);
    const written = await call('runs.resultFile', { id, kind: 'written' });
    expect(Buffer.from(written.bytes).toString(), name).toBe(answers['runs.resultFile'][name].written);
  }
  const failed = await call('runs.resultFile', { id: runs.job, kind: 'failed' });
  const lastTwoColumns = /(,[^,\r\n]*){2}(?=\r\n)/g;
  expect(Buffer.from(failed.bytes).toString().replace(lastTwoColumns, '')).toBe(
    answers['runs.resultFile'].job.failed,
  );
});

test('a run and its fixes are shown as one', async () => {
  const { call, answers, runs } = await upgraded();
  const { total, rows } = await call('runs.list', ALL);
  expect(total).toBe(answers['runs.list'].total - Object.values(FIXES).flat().length);
  for (const [first, later] of Object.entries(FIXES))
    expect(rows.find(({ id }) => id === runs[first]).fixedBy.map(({ id }) => id)).toEqual(
      later.map((name) => runs[name]),
    );
  expect(await call('runs.get', { id: runs.rejected })).toMatchObject({
    counts: { updated: 3, failed: 3 },
    failures: { toFix: 3 },
  });
  expect((await call('runs.get', { id: runs.undone })).undoing).toMatchObject({
    state: 'partly',
    leftAlone: 2,
  });
});

test('unfinished imports keep their edits, their matches and their plans', async () => {
  const { call, answers, ids, runs } = await upgraded();
  const { unfinishedFile: id, unfinishedFix } = ids.imports;
  await call('imports.readAccount', { id });
  const told = ({ row, cells, values, edited, leftOut, plan }) => [
    row,
    cells,
    values,
    edited,
    leftOut,
    plan?.kind,
  ];
  const before = answers['imports.rows after imports.readAccount'].unfinishedFile.map(told);
  // The write that followed T010's was erased, so he is looked up before he is called changed.
  before[3][5] = 'uncompared';
  expect((await call('imports.rows', { id, filter: {}, ...ALL })).rows.map(told)).toEqual(before);

  expect((await call('imports.openRejected', { runId: runs.rejected })).id).toBe(unfinishedFix);
  const { rows } = await call('imports.rows', { id: unfinishedFix, filter: {}, ...ALL });
  expect(rows.find(({ row }) => row === 5)).toMatchObject({ texts: { transport_type: 'Car' }, errors: [] });
});

test.each([
  ['inDoubt', ['T003'], { created: 1, updated: 2 }],
  ['limited', ['T016', 'T017'], { created: 3 }],
  ['held', ['T109'], { created: 1, held: 3, unchanged: 2 }],
])('the %s run carries on, and sends nothing twice', async (name, writes, counts) => {
  const { call, ended, runs, oneTouch } = await upgraded();
  expect(await ended(call('runs.resume', { id: runs[name] }))).toMatchObject({ status: 'finished', counts });
  expect(oneTouch.takeWrites().sort()).toEqual(writes);
});

test('what was sent and decided is remembered, whichever login sent it', async () => {
  const { oneTouch, sheets, sendAgain, call, ids } = await upgraded();
  for (const name of ['token', 'removedLogin', 'bankChanged']) await sendAgain(sheets[name]);
  // T005's corrected mobile, and T107's being the same person, were decided.
  expect((await sendAgain([sheets.held[0], sheets.held[2]])).counts).toMatchObject({ unchanged: 2, held: 0 });
  expect((await sendAgain([sheets.riverside[2]])).counts.unchanged).toBe(1);
  await call('jobs.run', { id: ids.jobs.weekly });
  // T022 was never added, because their birth date is "unknown". That now counts as empty.
  expect(oneTouch.takeWrites()).toEqual(['T022']);
});

test('an old run’s undo puts back a bank number that Muster had written', async () => {
  const { call, ended, runs, oneTouch } = await upgraded();
  await ended(call('runs.undo', { id: runs.bankChanged }));
  expect(oneTouch.valuesOf('T001')).toMatchObject({
    bank_account_number: '10000001',
    phone_mobile: '07700 900001',
  });
});

test('old rows belong to the right people, who can be erased', async () => {
  const { call, home, runs } = await upgraded(false);
  const names = async (text) => (await findCarers(call, text)).map(({ name }) => name);
  expect(await names('T002')).toEqual(['Cleo Madeup']);
  expect(await names('T001')).toEqual(['Bram Madeup', 'Percy Playacting']);

  // She had no staff ID at first, and he is in the unfinished import of rejected rows.
  for (const text of ['Joss Pretend', 'Gwen Madeup']) {
    const [carer, another] = await findCarers(call, text);
    expect(another).toBeUndefined();
    await call('history.eraseCarer', carer);
  }
  expect(filesHolding(home, ['07700 900019', '1980-01-19', 'T006', '10000006'])).toEqual([]);
  expect((await call('runs.get', { id: runs.noStaffId })).counts).toMatchObject({ created: 1, failed: 0 });
});

test('sources that were saved from a preset get its corrections', () => {
  const path = join(scratchFolder(), 'history.sqlite');
  const endpoint = { parameters: {}, include: [], transformers: [] };
  const saved = [
    [
      'https://{subdomain}.bamboohr.com/api/v1',
      { path: '/employees', parameters: { fields: 'city,address1' }, include: ['address1'] },
    ],
    [
      'https://{subdomain}.workable.com/spi/v3',
      { path: '/candidates', transformers: [{ selector: 'paging.next' }] },
    ],
  ];
  const old = openDatabase(path, MIGRATIONS.slice(0, 3));
  for (const [baseUrl, own] of saved)
    old
      .prepare('INSERT INTO sources VALUES (?, ?, 0)')
      .run(baseUrl, JSON.stringify({ baseUrl, endpoints: [{ ...endpoint, ...own }] }));
  old.close();
  const database = openDatabase(path, MIGRATIONS);
  expect(new SourceStore(database).all().map(({ connector }) => connector.endpoints[0])).toMatchObject([
    { parameters: { fields: 'city,addressLine1' }, include: ['addressLine1'] },
    { transformers: [{ parameter: 'since_id' }] },
  ]);
  database.close();
});
