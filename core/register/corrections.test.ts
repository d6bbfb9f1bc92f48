import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

const upsert = { operation: 'upsert', maxErrors: -1, setAsideProblems: true } as const;
const ALL = { offset: 0, limit: 100 };
const [GIVEN, RIGHT] = ['O7700900001', '07700 900001'];
const payroll = (changes = {}) => [madeUpCarer(1, { phone_mobile: GIVEN, ...changes }), madeUpCarer(2)];

/** An office that has sent a sheet with these edits, and has rows left out by hand. */
async function corrected(
  sheet = payroll(),
  cells = [{ row: 2, field: 'phone_mobile', text: RIGHT }],
  leftOut = [],
) {
  const office = await startOffice();
  const id = await office.preview(sheet);
  await office.call('imports.edit', { id, cells });
  await office.call('imports.leaveOut', { id, rows: leftOut, leftOut: true });
  const first = await office.send(id, upsert);
  office.oneTouch.takeWrites();
  const rowsOf = async (id) => (await office.call('imports.rows', { id, filter: {}, ...ALL })).rows;
  return {
    ...office,
    first,
    reviewRows: rowsOf,
    mobile: () => office.oneTouch.valuesOf('T001').phone_mobile,
  };
}

describe('a correction', () => {
  test('is made again, marked and counted in the app, the command and a job', async () => {
    const { oneTouch, call, preview, reviewRows, importRows, fileJob, run } = await corrected();
    const id = await preview(payroll());
    expect((await reviewRows(id))[0]).toMatchObject({
      texts: { phone_mobile: RIGHT },
      corrected: { phone_mobile: GIVEN },
      edited: [],
      plan: { kind: 'unchanged' },
    });
    expect((await call('imports.review', { id })).counts).toMatchObject({ correctedCells: 1, toRemember: 0 });
    const said = '1 cell was corrected as in an earlier import.';
    expect(await importRows(payroll(), upsert)).toMatchObject({ counts: { unchanged: 2 }, notes: [said] });
    expect((await run(await fileJob(payroll()))).summary).toBe(`Nothing had changed. ${said}`);
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  test('is made again when the mistaken text is part of what shows who the row is about', async () => {
    const details = { dob: '1980-02-13', primary_email: 'carer1@example.org' };
    const { importRows, mobile } = await corrected(payroll(details));
    const run = await importRows(payroll({ ...details, firstname: 'Renamed' }), upsert);
    expect([run.counts.updated, mobile()]).toEqual([1, RIGHT]);
  });

  test('ends once a new text has been sent, and comes back if that run is undone', async () => {
    const { call, importRows, undo, mobile } = await corrected();
    await undo(await importRows(payroll({ phone_mobile: '07700 900555' }), upsert));
    await importRows(payroll(), upsert);
    expect(mobile()).toBe(RIGHT);

    await importRows(payroll({ phone_mobile: '07700 900555' }), upsert);
    expect((await call('corrections.list', ALL)).total).toBe(0);
    await importRows(payroll(), upsert);
    expect(mobile()).toBe('07700 900555');
  });

  test('that follows another outlasts the undo of its run, as does the other', async () => {
    const { call, preview, send, importRows, undo, mobile } = await corrected();
    const nextWeek = payroll({ phone_mobile: 'O7700900555' });
    const id = await preview(nextWeek);
    await call('imports.edit', { id, cells: [{ row: 2, field: 'phone_mobile', text: '07700 900555' }] });
    await undo(await send(id));
    expect((await call('corrections.list', ALL)).total).toBe(2);
    await importRows(nextWeek, upsert);
    expect(mobile()).toBe('07700 900555');
    expect((await call('corrections.list', ALL)).total).toBe(1);
  });

  test.each([
    ['a blank', payroll({ phone_mobile: '' })],
    ['a row that fails', payroll({ phone_mobile: '07700 900555', lastname: '' })],
    ['another input that has the right value', payroll({ phone_mobile: RIGHT, comment: 'From HR' })],
  ])('outlasts %s', async (_, between) => {
    const { importRows, mobile } = await corrected();
    await importRows(between, upsert);
    await importRows(payroll(), upsert);
    expect(mobile()).toBe(RIGHT);
  });

  test('outlasts the corrected sheet under any name, and its run’s erasure', async () => {
    const { call, connectionId, preview, send, importRows, first, mobile } = await corrected();
    const { bytes } = await call('imports.correctedSheet', { id: await preview(payroll()) });
    const { id } = await call('imports.open', { fileName: 'Renamed.xlsx', bytes });
    await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
    await send(id);
    await call('history.eraseRun', first);
    await importRows(payroll(), upsert);
    expect(mobile()).toBe(RIGHT);
  });

  test('is dropped in the grid, for good once that is sent', async () => {
    const { call, preview, send, mobile } = await corrected();
    const id = await preview(payroll());
    const review = await call('imports.dropCorrections', { id, rows: [2] });
    expect(review).toMatchObject({
      counts: { correctedCells: 0, toRemember: 1 },
      plan: { sections: { toKnow: 1 } },
    });
    await call('imports.accept', { id, rows: [2], field: 'phone_mobile' });
    expect((await call('corrections.list', ALL)).total).toBe(1);
    await send(id);
    expect((await call('corrections.list', ALL)).total).toBe(0);
    expect(mobile()).toBe(GIVEN);
  });

  test('is dropped from the list, which an open import notices', async () => {
    const { call, preview, plansOf } = await corrected();
    const id = await preview(payroll());
    const { rows } = await call('corrections.list', ALL);
    expect(rows).toMatchObject([{ externalId: 'T001', field: 'phone_mobile', text: GIVEN, to: RIGHT }]);
    await call('corrections.drop', { corrections: rows });
    expect((await plansOf(id))[0].holds).toMatchObject([{ kind: 'malformed', fields: ['phone_mobile'] }]);
  });

  test('is not made to somebody else who is given the staff ID, nor in another account', async () => {
    const blank = payroll({ primary_email: '' });
    const { call, preview, reviewRows } = await corrected(blank, [
      { row: 2, field: 'primary_email', text: 'b@example.org' },
    ]);
    const relative = await preview([madeUpCarer(3, { external_id: 'T001', primary_email: '' })]);
    expect((await reviewRows(relative))[0].corrected).toEqual({});
    const id = await preview(blank);
    await call('imports.choose', { id, choices: { connectionId: 'practice' } });
    expect((await reviewRows(id))[0].corrected).toEqual({});
  });

  test('follows its carer through a change of name', async () => {
    const { importRows, mobile } = await corrected();
    expect((await importRows(payroll({ lastname: 'Newname' }), upsert)).counts.updated).toBe(1);
    expect(mobile()).toBe(RIGHT);
  });

  test.each(['', 'T002'])('to the staff ID “%s” finds its own carer each week', async (external_id) => {
    const sheet = [madeUpCarer(13, { external_id }), madeUpCarer(2)];
    const { oneTouch, importRows } = await corrected(sheet, [{ row: 2, field: 'external_id', text: 'T013' }]);
    sheet[0].town = 'Newtown';
    expect((await importRows(sheet, upsert)).counts).toMatchObject({ updated: 1, unchanged: 1 });
    expect(oneTouch.takeWrites()).toEqual(['T013']);
  });

  test.each([
    ['TBC', { firstname: 'Bram' }],
    ['', { ni_number: 'QQ654321C' }],
    ['', { ni_number: '' }],
  ])('to the staff ID “%s” is not made to a newcomer with %o', async (external_id, theirs) => {
    const ada = madeUpCarer(10, { external_id, ni_number: external_id ? '' : 'QQ123456C' });
    const { preview, reviewRows } = await corrected([ada], [{ row: 2, field: 'external_id', text: 'E200' }]);
    const id = await preview([{ ...ada, phone_mobile: '07700 900555', ...theirs }]);
    expect((await reviewRows(id))[0].texts.external_id).toBe(external_id);
  });

  test('of a blank is ended by a new text, whatever other sheets have come between', async () => {
    const banked = (bank_account_number) => payroll({ bank_account_number });
    const { oneTouch, importRows } = await corrected(banked(''), [
      { row: 2, field: 'bank_account_number', text: '11112222' },
    ]);
    for (const sheet of [payroll(), banked('33334444'), banked('')])
      await importRows(sheet, { ...upsert, allow: ['bank-changes'] });
    expect(oneTouch.valuesOf('T001').bank_account_number).toBe('33334444');
  });

  test('goes with its row when that turns out to be another person’s', async () => {
    const { oneTouch, call, importRows, preview, send, fix } = await startTestEngine();
    await importRows(madeUpCarers(1));
    const id = await preview([
      madeUpCarer(1, { lastname: 'Dummy', phone_mobile: '07700 900170', primary_email: 'bad', town: 'Twon' }),
    ]);
    await call('imports.edit', { id, cells: [{ row: 2, field: 'town', text: 'Town' }] });
    await fix(await send(id, upsert), [
      { row: 2, field: 'external_id', text: 'E170' },
      { row: 2, field: 'primary_email', text: '' },
    ]);
    expect(oneTouch.valuesOf('E170').town).toBe('Town');
    expect(new Set((await call('corrections.list', ALL)).rows.map(({ name }) => name))).toEqual(
      new Set(['Bram Dummy']),
    );
  });

  test('to a name’s split holds for that whole name only', async () => {
    const sheet = (name) => [{ 'Staff ID': 'T001', 'Employee Name': name, Location: 'Northfield' }];
    const { preview, reviewRows } = await corrected(sheet('Ana Pretend Sample'), [
      { row: 2, field: 'firstname', text: 'Ana' },
      { row: 2, field: 'lastname', text: 'Pretend Sample' },
    ]);
    const namesIn = async (name) => (await reviewRows(await preview(sheet(name))))[0].values;
    expect(await namesIn('Ana Pretend Sample')).toMatchObject({
      firstname: 'Ana',
      lastname: 'Pretend Sample',
    });
    expect(await namesIn('Ana Pretend Other')).toMatchObject({ firstname: 'Ana Pretend', lastname: 'Other' });
  });
});

describe.each([
  ['a cell that OneTouch rejects', 'primary_email', 'no-at-sign', 'b@example.org'],
  ['a date that cannot be read', 'dob', '31/02/1980', '1980-02-13'],
  ['a missing staff ID', 'external_id', '', 'T001'],
])('%s stays right when it is fixed', (_, field, wrong, right) => {
  const sheet = [madeUpCarer(1, { [field]: wrong }), madeUpCarer(2)];

  test('on the run’s page', async () => {
    const { importRows, fix } = await startTestEngine();
    await fix(await importRows(sheet, upsert), [{ row: 2, field, text: right }]);
    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(2);
  });

  test('in the failed-rows file', async () => {
    const { call, importRows, correctFailedFile } = await startTestEngine();
    await importRows(await correctFailedFile(await importRows(sheet, upsert), [{ [field]: right }]));
    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(2);
    expect((await call('corrections.list', ALL)).rows).toMatchObject([{ field, text: wrong, to: right }]);
  });
});

describe('a row that is left out by hand', () => {
  test('comes back left out if it is new, says so, and can be brought back for good', async () => {
    const sheet = madeUpCarers(2);
    const { oneTouch, call, preview, reviewRows, importRows, send } = await corrected(sheet, [], [3]);
    expect((await importRows(sheet, upsert)).notes).toEqual(['1 row was left out, as in an earlier import.']);
    const id = await preview(sheet);
    expect((await reviewRows(id))[1]).toMatchObject({ leftOut: true, leftOutBefore: true });
    expect(oneTouch.takeWrites()).toEqual([]);

    await call('imports.leaveOut', { id, rows: [3], leftOut: false });
    expect((await send(id)).counts.created).toBe(1);
    expect((await call('corrections.list', ALL)).total).toBe(0);
  });

  test('is not remembered for a carer who is there, or beside a row for the same person', async () => {
    const sheet = [
      madeUpCarer(1),
      madeUpCarer(1, { town: 'Wrongtown' }),
      { ...madeUpCarer(2), external_id: 'P001', firstname: 'Prudence', lastname: 'Practice' },
    ];
    const { call } = await corrected(sheet, [], [3, 4]);
    expect((await call('corrections.list', ALL)).rows).toEqual([]);
  });
});

test('a correction stays with its carer when a row is sent again after their staff ID has changed hands', async () => {
  const { oneTouch, call, preview, send, fix } = await startTestEngine();
  oneTouch.has([madeUpCarer(1)]);
  const id = await preview([madeUpCarer(1, { phone_mobile: GIVEN, town: 'Newtown' })]);
  await call('imports.edit', { id, cells: [{ row: 2, field: 'phone_mobile', text: RIGHT }] });
  oneTouch.edit('T001', { external_id: 'T009' });
  oneTouch.has([madeUpCarer(2, { external_id: 'T001' })]);
  await fix(await send(id, upsert), [{ row: 2, field: 'town', text: 'Latertown' }]);
  const { rows } = await call('corrections.list', ALL);
  expect(rows).toContainEqual(expect.objectContaining({ externalId: 'T009', to: RIGHT }));
});

test('a held row keeps its correction when it is linked to a carer who has corrections of their own', async () => {
  const { call, preview, send, reviewRows } = await corrected();
  const returning = [madeUpCarer(1, { external_id: 'T009', phone_mobile: GIVEN, town: 'Twon' })];
  const first = await preview(returning);
  await call('imports.edit', { id: first, cells: [{ row: 2, field: 'town', text: 'Town' }] });
  expect((await send(first, upsert)).counts.held).toBe(1);
  const id = await preview(returning);
  await call('imports.decide', { id, rows: [2], decision: 'link' });
  expect((await reviewRows(id))[0].texts).toMatchObject({ phone_mobile: RIGHT, town: 'Town' });
});
