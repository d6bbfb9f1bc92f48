import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import { afterApplying, drop, reply } from '../../tests/support/test-onetouch.ts';
import { runHandlers } from './run-handlers.ts';

const upsert = { operation: 'upsert' } as const;
const CORRECTED = '07700 900888';
const known = madeUpCarer(1, { external_id: '0042', dob: '1980-01-02', primary_email: 'bram@example.org' });
const namesake = { firstname: 'BRAM', lastname: 'Made-up' };

describe('a new row', () => {
  test.each([
    ['NI number', { ni_number: 'QQ123456C' }, { ni_number: 'qq 12 34 56 c' }],
    ['PPS number', { pps: '1234567T' }, { pps: '1234567t' }],
    ['Same name and date of birth', {}, { ...namesake, dob: known.dob }],
    ['Same name and email', {}, { ...namesake, primary_email: 'Bram@example.org' }],
    ['Same name and mobile', {}, { ...namesake, phone_mobile: '+447700900001' }],
    ['Same name.', {}, { firstname: 'Hattie', lastname: 'Handtyped' }],
    ['Nearly the same staff ID', {}, { external_id: '42' }],
  ])('is held with the reason “%s”, which is no error', async (reason, theirs, ours) => {
    const { oneTouch, write, rowsOf } = await startTestWriter();
    await write([{ ...known, ...theirs }]);
    const run = await write([madeUpCarer(2, ours), madeUpCarer(3)]);
    expect(run).toMatchObject({ status: 'finished', counts: { held: 1, created: 1 } });
    expect(rowsOf(run)[0].holds).toMatchObject([
      { kind: 'duplicate', message: expect.stringContaining(reason) },
    ]);
    expect(oneTouch.takeWrites()).toEqual(['0042', 'T003']);
  });

  test('is held when its staff ID differs from a carer’s only in capitals', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has(madeUpCarers(1));
    expect((await write([madeUpCarer(2, { external_id: 't001' })], upsert)).counts.held).toBe(1);
  });

  test('is held when only a namesake’s full record shows their NI number', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has([madeUpCarer(1, { ni_number: 'QQ123456C' })]);
    expect((await write([madeUpCarer(2, { ...namesake, ni_number: 'QQ123456C' })])).counts.held).toBe(1);
  });

  test('is not held for a name alone, or for a shared phone', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has([known]);
    const rows = [madeUpCarer(2, namesake), madeUpCarer(3, { phone_mobile: known.phone_mobile })];
    expect((await write(rows)).counts.created).toBe(2);
  });

  test('that was held does not slip through while the list is down, in its own run or a later one', async () => {
    const { oneTouch, writer, store, clock, write, resume } = await startTestWriter();
    oneTouch.has(madeUpCarers(1));
    const rows = [madeUpCarer(1, { external_id: 'X1' })];
    const run = await write(rows);
    oneTouch.on('carers', reply(503));
    expect((await resume(run)).stop?.code).toBe('unavailable');
    oneTouch.mend();
    expect((await resume(run)).counts.held).toBe(1);

    await runHandlers({ writer, store, clock })['runs.decide']({ id: run.id, rows: [2], decision: 'skip' });
    oneTouch.on('carers', reply(503));
    expect((await write(rows, upsert)).stop?.code).toBe('unavailable');
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  test('that was in doubt is held if the office typed the carer in meanwhile', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    oneTouch.on('create', drop);
    const run = await write(madeUpCarers(1));
    oneTouch.mend();
    oneTouch.takeWrites();
    oneTouch.has([madeUpCarer(1, { external_id: undefined })]);
    expect((await resume(run)).counts.held).toBe(1);
    expect(oneTouch.takeWrites()).toEqual([]);
  });
});

test.each([
  ['held', { firstname: 'Zed', lastname: 'Other' }],
  ['held', { lastname: 'Other', dob: '1990-03-04' }],
  // The list does not show NI or PPS numbers, so these come to light only in the full record.
  ['held', { firstname: 'Zed', ni_number: 'QQ654321C' }],
  ['held', { dob: '1990-03-04', pps: '7654321T' }],
  ['updated', { lastname: 'Married' }],
  ['unchanged', namesake],
])('an update is %s when it sets %o', async (outcome, changes) => {
  const { oneTouch, write, rowsOf } = await startTestWriter();
  const carer = { ...known, external_id: 'T001' };
  oneTouch.has([{ ...carer, ni_number: 'QQ123456C', pps: '1234567T' }]);
  const run = await write([{ ...carer, ...changes }], upsert);
  expect(run.counts[outcome]).toBe(1);
  expect(rowsOf(run).flatMap(({ holds }) => holds)).toMatchObject(
    outcome === 'held' ? [{ kind: 'identity' }] : [],
  );
  expect(oneTouch.takeWrites()).toHaveLength(outcome === 'updated' ? 1 : 0);
});

describe.each([
  ['the list shows', 'phone_mobile', CORRECTED, NEW_MOBILE],
  ['only the full record shows', 'town', 'Righttown', 'Newtown'],
  ['every write must have', 'lastname', 'Married', 'Remarried'],
])('an edit in OneTouch to a field that %s', (_, field, edited, newer) => {
  const week = (n: number, changes = {}) => [
    madeUpCarer(1, { town: 'Oldtown', comment: `Week ${n}`, ...changes }),
  ];

  async function afterEdit() {
    const office = await startTestWriter();
    await office.write(week(1));
    office.oneTouch.edit('T001', { [field]: edited });
    return office;
  }

  /** The sheet has a new value for the edited field too. */
  async function heldRun() {
    const office = await afterEdit();
    const run = await office.write(week(2, { [field]: newer }), upsert);
    expect(office.rowsOf(run)[0].holds).toMatchObject([{ kind: 'conflict', fields: [field] }]);
    expect(office.oneTouch.takeWrites()).toEqual(['T001']);
    const decide = (decision) => runHandlers(office)['runs.decide']({ id: run.id, rows: [2], decision });
    return { ...office, run, decide };
  }

  test('is kept and noted week after week, while the rest of the row is sent', async () => {
    const { oneTouch, write, rowsOf } = await afterEdit();
    const run = await write(week(2), upsert);
    expect(rowsOf(run)).toMatchObject([{ outcome: 'updated', notes: [expect.stringContaining(edited)] }]);
    expect((await write(week(2), upsert)).counts.unchanged).toBe(1);
    expect((await write(week(3), { ...upsert, resendAll: true })).counts.held).toBe(1);
    expect((await write(week(4), upsert)).counts.updated).toBe(1);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ [field]: edited, comment: 'Week 4' });
  });

  test('stays when a person has chosen it over the sheet’s new value', async () => {
    const { oneTouch, write, resume, run, decide } = await heldRun();
    await decide('skip');
    expect((await resume(run)).counts.updated).toBe(1);
    const forced = { ...upsert, resendAll: true, sendHeld: true };
    expect((await write(week(3, { [field]: newer }), forced)).counts.updated).toBe(1);
    expect((await write(week(4, { [field]: newer }), upsert)).counts.updated).toBe(1);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ [field]: edited, comment: 'Week 4' });
  });

  test('is overwritten only while that is the choice', async () => {
    const { oneTouch, resume, run, decide } = await heldRun();
    await decide('send');
    await decide(null);
    expect((await resume(run)).counts.held).toBe(1);
    await decide('send');
    expect((await resume(run)).counts.updated).toBe(1);
    expect(oneTouch.valuesOf('T001')).toMatchObject(week(2, { [field]: newer })[0]);
  });
});

describe('a resumed run', () => {
  test.each([
    ['phone_mobile', NEW_MOBILE, CORRECTED],
    ['bank_sort_code', '00-00-01', '00-00-02'],
  ])('does not overwrite a later run’s %s', async (field, older, newer) => {
    const { oneTouch, write, resume } = await startTestWriter();
    oneTouch.has(madeUpCarers(3));
    const old = await write(
      madeUpCarers(3).map((carer) => ({ ...carer, [field]: older })),
      { ...upsert, limit: 1 },
    );
    await write([madeUpCarer(2, { [field]: newer })], upsert);
    expect((await resume(old)).counts).toMatchObject({ updated: 2, held: 1 });
    expect(oneTouch.valuesOf('T002')[field]).toBe(newer);
  });

  test('is not held for a later run that failed to write the same value', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    const rows = madeUpCarers(2).map(withNewMobile);
    oneTouch.has(madeUpCarers(2));
    const old = await write(rows, { ...upsert, limit: 1 });
    oneTouch.on('update', drop);
    await write(rows, upsert);
    oneTouch.mend();
    expect((await resume(old)).counts).toMatchObject({ updated: 2, held: 0 });
  });

  test('does not take its own update in doubt for a later run’s', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    oneTouch.has(madeUpCarers(1));
    oneTouch.on('update', drop);
    const run = await write([withNewMobile(madeUpCarer(1))], upsert);
    oneTouch.mend();
    expect((await resume(run)).counts.updated).toBe(1);
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(NEW_MOBILE);
  });

  test('does not overwrite a correction to its own update in doubt, and nor does the next run', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    const rows = [withNewMobile(madeUpCarer(1))];
    oneTouch.has(madeUpCarers(1));
    oneTouch.on('update', afterApplying(drop));
    const run = await write(rows, upsert);
    oneTouch.mend();
    oneTouch.edit('T001', { phone_mobile: CORRECTED });
    expect((await resume(run)).counts.held).toBe(1);
    expect((await write(rows, upsert)).counts.held).toBe(1);
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(CORRECTED);
  });
});
