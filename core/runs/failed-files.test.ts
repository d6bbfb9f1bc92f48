import { describe, expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { withFinder } from '../contract/mapping.ts';

const UPSERT = { operation: 'upsert', maxErrors: -1 } as const;
const [WRONG, RIGHT] = [{ dob: '33/02/1982' }, { dob: '23/02/1982' }];

test.each(['upsert', 'create'])(
  'a corrected file gives the fixed values (%s) to new carers only, however often it is sent',
  async (operation) => {
    const { oneTouch, call, open, send, correctFailedFile, importRows } = await startTestEngine();
    oneTouch.has([madeUpCarer(1, { area: 31 }), madeUpCarer(2, { area: 31 })]);
    const { id, mapping } = await open(
      [1, 2, 3].map((n) => madeUpCarer(n, WRONG)),
      { operation },
    );
    const area = { field: 'area', origin: { kind: 'fixed', text: 'West' } };
    await call('imports.choose', { id, choices: { mapping: [...mapping, area] } });
    const run = await send(id, { maxErrors: -1 });

    const file = await correctFailedFile(run, [RIGHT, { ...RIGHT, area: 'South' }, RIGHT]);
    expect((await importRows(file, UPSERT)).counts).toMatchObject({ updated: 2, created: 1 });
    expect((await importRows(file, UPSERT)).counts.unchanged).toBe(3);
    expect(['T001', 'T002', 'T003'].map((one) => oneTouch.valuesOf(one).area)).toEqual([31, 32, 34]);
  },
);

test('a corrected file neither adds a leaver nor brings one back', async () => {
  const { oneTouch, correctFailedFile, importRows } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { status: 54 })]);
  const left = { ...WRONG, status: 'Active', 'Leaving date': '21/03/2020' };
  const run = await importRows([madeUpCarer(1, left), madeUpCarer(2, left)], UPSERT);
  expect((await importRows(await correctFailedFile(run, [RIGHT, RIGHT]), UPSERT)).counts.held).toBe(2);
  expect(oneTouch.takeWrites()).toEqual([]);
});

test.each(['create', 'update'])(
  'a row in doubt (%s) does not overwrite the correction that was sent meanwhile',
  async (kind) => {
    const { oneTouch, correctFailedFile, importRows, resume, withRetries } = await startTestEngine();
    if (kind === 'update') oneTouch.has([madeUpCarer(1, { town: 'Oldton' })]);
    let [isUp, isDown] = [false, false];
    oneTouch.on('any', (turn) => {
      isDown ||= turn.request.kind === kind;
      return isDown && !isUp ? reply(503)(turn) : turn.apply();
    });
    const run = await importRows([madeUpCarer(1, { town: 'Wrongton' })], UPSERT);
    isUp = true;
    await importRows(await correctFailedFile(run, [{ town: 'Righton' }]), UPSERT);
    await resume(run);
    expect(oneTouch.valuesOf('T001').town).toBe('Righton');
    expect((await withRetries(run)).counts).toMatchObject({ held: 1, failed: 0 });
  },
);

test('a fixed value that Excel or the account writes another way is still not for existing carers, unless asked', async () => {
  const { oneTouch, call, open, send, correctFailedFile, importRows } = await startTestEngine();
  const own = { sex: 'Male', date_start: '2015-06-20' };
  oneTouch.has([madeUpCarer(1, own)]);
  const fixed = (field, text, forExisting) => ({ field, origin: { kind: 'fixed', text }, forExisting });
  const { id, mapping } = await open([madeUpCarer(1, WRONG)], { operation: 'upsert' });
  await call('imports.choose', {
    id,
    choices: { mapping: [...mapping, fixed('sex', 'F'), fixed('date_start', '15/12/2026')] },
  });
  const file = await correctFailedFile(await send(id, { maxErrors: -1 }), [
    { ...RIGHT, date_start: '15/12/2026' },
  ]);
  oneTouch.has([madeUpCarer(2, { sex: 'Female' })]);
  await call('carers.refresh', { connectionId: (await open(file)).connectionId, inFull: {} });
  for (const _time of [1, 2]) await importRows(file, UPSERT);
  expect(oneTouch.valuesOf('T001')).toMatchObject({ ...own, dob: '1982-02-23' });

  const asked = await open(file, { operation: 'upsert' });
  const others = asked.mapping.filter(({ field }) => field !== 'date_start');
  await call('imports.choose', {
    id: asked.id,
    choices: { mapping: [...others, fixed('date_start', '15/12/2026', true)] },
  });
  await send(asked.id);
  expect(oneTouch.valuesOf('T001').date_start).toBe('2026-12-15');
});

test('a date that is corrected in the file of a month-first run is asked about', async () => {
  const { open, send, correctFailedFile } = await startTestEngine();
  const { id } = await open([madeUpCarer(1, { dob: '05/06/1980', date_start: '03/04/20x0' })], {
    dateOrder: 'mdy',
  });
  const file = await correctFailedFile(await send(id, { maxErrors: -1 }), [{ date_start: '03/04/2020' }]);
  expect((await open(file)).questions).toMatchObject([{ kind: 'dateOrder' }]);
});

test('a date that is retyped among Muster’s own is no sign that Excel has swapped days and months', async () => {
  const { open, importRows, correctFailedFile } = await startTestEngine();
  const rows = [madeUpCarer(1, WRONG), madeUpCarer(2, { dob: '1966-06-08', location: 'Nowhere' })];
  const file = await correctFailedFile(await importRows(rows, UPSERT), [RIGHT, { location: 'Riverside' }]);
  expect((await open(file)).questions).toEqual([]);
});

test('a file that was saved before its run was resumed still keeps fixed values for new carers', async () => {
  const { oneTouch, call, open, send, resume, correctFailedFile, importRows } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { area: 31 })]);
  const { id, mapping } = await open([madeUpCarer(1, { town: 'Newtown' })], { operation: 'upsert' });
  const area = { field: 'area', origin: { kind: 'fixed', text: 'West' } };
  await call('imports.choose', { id, choices: { mapping: [...mapping, area] } });
  oneTouch.on('update', reply(429));
  const run = await send(id, { maxErrors: -1 });
  const file = await correctFailedFile(run, [{ town: 'Righton' }]);
  oneTouch.mend();
  await resume(run);
  await importRows(file, UPSERT);
  expect(oneTouch.valuesOf('T001')).toMatchObject({ area: 31, town: 'Righton' });
});

test('a staff ID that was the row’s error can be corrected from 0042 to 42', async () => {
  const { oneTouch, correctFailedFile, importRows } = await startTestEngine();
  oneTouch.has([madeUpCarer(1, { external_id: '42' })]);
  const update = { ...UPSERT, operation: 'update' } as const;
  const run = await importRows([madeUpCarer(1, { external_id: '0042', town: 'Newtown' })], update);
  await importRows(await correctFailedFile(run, [{ external_id: '42' }]), update);
  expect(oneTouch.valuesOf('42').town).toBe('Newtown');
});

test('a file finds its carers as its run did', async () => {
  const { oneTouch, call, open, send, correctFailedFile, importRows } = await startTestEngine();
  const primary_email = 'ada@example.org';
  oneTouch.has([madeUpCarer(1, { primary_email })]);
  const { id, mapping } = await open([{ primary_email, ...WRONG }], { operation: 'update' });
  await call('imports.choose', { id, choices: { mapping: withFinder(mapping, 'primary_email') } });
  const file = await correctFailedFile(await send(id, { maxErrors: -1 }), [RIGHT]);
  expect((await importRows(file, { operation: 'update' })).counts.updated).toBe(1);
});

describe('a corrected file', () => {
  const FIRST_PAGE = { offset: 0, limit: 10 };
  const noIds = ({ 'Muster Row ID': _id, 'Muster Error Codes': _codes, ...row }) => row;
  const otherIds = (row) => ({ ...row, 'Muster Row ID': 'run-0123456789-row-2' });
  const sortedApart = (row, index) => ({ ...row, ...madeUpCarer(2 - index, RIGHT) });

  test.each([
    ['joins its run', (row) => row, true],
    ['joins its run without its requests', (row) => ({ ...row, 'Request JSON': '' }), true],
    ['joins its run in the form that earlier versions wrote', noIds, true],
    ['is a sheet like any other if its IDs are from elsewhere', otherIds, false],
    ['corrects nobody if its cells were sorted apart from its IDs', sortedApart, false],
  ])('%s', async (_, change, joins) => {
    const { call, correctFailedFile, importRows } = await startTestEngine();
    const run = await importRows([madeUpCarer(1, WRONG), madeUpCarer(2, WRONG)], UPSERT);
    const retry = await importRows((await correctFailedFile(run, [RIGHT, RIGHT])).map(change), UPSERT);
    expect(retry).toMatchObject({ fixes: joins ? run.id : null, counts: { created: 2 } });
    expect((await call('corrections.list', FIRST_PAGE)).total).toBe(joins ? 2 : 0);
  });

  test('is as old as its run, so it does not undo a later one', async () => {
    const { oneTouch, correctFailedFile, importRows } = await startTestEngine();
    oneTouch.has([madeUpCarer(1, { town: 'Newtown' })]);
    const run = await importRows([madeUpCarer(1, { ...WRONG, town: 'Oldton' })], UPSERT);
    await importRows([madeUpCarer(1, { town: 'Newtown' })], UPSERT);
    expect((await importRows(await correctFailedFile(run, [RIGHT]), UPSERT)).counts.held).toBe(1);
  });
});

test('a file that comes back after a later import does not put the old details back', async () => {
  const { oneTouch, correctFailedFile, importRows } = await startTestEngine();
  await importRows([madeUpCarer(1, { town: 'Oldtown' })], UPSERT);
  const run = await importRows([madeUpCarer(1, { ...WRONG, town: 'Oldtown' })], UPSERT);
  const file = await correctFailedFile(run, [RIGHT]);
  await importRows([madeUpCarer(1, { ...RIGHT, town: 'Newtown' })], UPSERT);
  expect((await importRows(file, UPSERT)).counts.held).toBe(1);
  expect(oneTouch.valuesOf('T001').town).toBe('Newtown');
});

test.each([
  ['stays to fix if it has news', { phone_mobile: '07700 900777' }, 1],
  ['is closed if it says the same', {}, 0],
])('when an old run’s file is corrected, the next file’s failed row %s', async (_, news, toFix) => {
  const { call, correctFailedFile, importRows } = await startTestEngine();
  const first = await importRows([madeUpCarer(1, WRONG)], UPSERT);
  const file = await correctFailedFile(first, [RIGHT]);
  const next = await importRows([madeUpCarer(1, { ...WRONG, ...news })], UPSERT);

  expect((await importRows(file, UPSERT)).counts.created).toBe(1);

  expect((await call('runs.get', { id: next.id })).failures.toFix).toBe(toFix);
});

test('a file that has been sent can be corrected again', async () => {
  const { oneTouch, correctFailedFile, importRows } = await startTestEngine();
  const run = await importRows([madeUpCarer(1, WRONG)], UPSERT);
  const files = [
    await correctFailedFile(run, [{ dob: '22/02/1982' }]),
    await correctFailedFile(run, [RIGHT]),
  ];
  for (const file of files) await importRows(file, UPSERT);
  expect(oneTouch.valuesOf('T001').dob).toBe('1982-02-23');
});

test('a staff ID that is mistyped as another carer’s is not remembered as a correction', async () => {
  const { correctFailedFile, importRows } = await startTestEngine();
  const run = await importRows([madeUpCarer(1), madeUpCarer(2, WRONG)], UPSERT);
  const file = await correctFailedFile(run, [{ ...RIGHT, external_id: 'T001' }]);
  expect((await importRows(file, UPSERT)).counts.held).toBe(1);
  const next = await importRows([madeUpCarer(1), madeUpCarer(2, RIGHT)], UPSERT);
  expect(next.counts).toMatchObject({ unchanged: 1, created: 1, failed: 0 });
});

test.each([
  ['update', { updated: 1, created: 0, failed: 1 }],
  ['upsert', { updated: 1, created: 1, failed: 0 }],
])(
  'a corrected file of an %s is sent in the same way, unless a person says otherwise',
  async (operation, counts) => {
    const { oneTouch, correctFailedFile, importRows, open, send } = await startTestEngine();
    oneTouch.has([madeUpCarer(1)]);
    const run = await importRows(
      [1, 2].map((n) => madeUpCarer(n, WRONG)),
      { operation, maxErrors: -1 },
    );
    const { id } = await open(await correctFailedFile(run, [RIGHT, RIGHT]));
    expect((await send(id, { maxErrors: -1 })).counts).toMatchObject(counts);
  },
);
