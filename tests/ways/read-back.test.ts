import { describe, expect, test } from 'vitest';
import type { CarerValues } from '../../core/contract/fields.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { madeUpCarer, madeUpCarers } from '../support/made-up-carers.ts';
import { reportLines } from '../support/report-rows.ts';
import { startTestEngine, startTestWriter } from '../support/test-engine.ts';
import { afterApplying, drop, reply, startTestOneTouch } from '../support/test-onetouch.ts';

// What Muster does when OneTouch says "success", and stores or shows something other than it was sent.

const upsert = { operation: 'upsert', maxErrors: -1 } as const;
const [ACTIVE, ON_LEAVE, LEFT] = [51, 52, 54];
const LONG_ADDRESS = 'Flat 2, Harbour View Mansions, 14 Quay Street';
const CUT_ADDRESS = LONG_ADDRESS.slice(0, 30);

const carer = (n: number, changes: CarerValues = {}) =>
  madeUpCarer(n, { town: 'Oldtown', primary_email: `carer${n}@example.org`, ...changes });
const moved = (n: number, changes: CarerValues = {}) => carer(n, { town: 'Newtown', ...changes });
const newEmail = (n: number) => ({ primary_email: `new${n}@example.org` });

/** An engine whose OneTouch has these ways, and these carers already. */
async function officeWith(ways: Way[], carers: CarerValues[] = []) {
  const office = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
  office.oneTouch.has(carers);
  return {
    ...office,
    send: (rows: CarerValues[] | Uint8Array) => office.importRows(rows, upsert),
    /** The report of changes. */
    changes: async () =>
      reportLines(
        (await office.call('history.changes', { format: 'csv' })).bytes,
        'Staff ID',
        'Action',
        'Field',
      ),
  };
}

describe('which writes are read back', () => {
  test('the first 50, the first of each field, one in twenty, and the last few', async () => {
    const { oneTouch, write } = await startTestWriter();
    const rows = madeUpCarers(85).map((row, index) => (index === 66 ? { ...row, town: 'Newtown' } : row));
    const run = await write(rows);
    const read = oneTouch.received('carer').map(({ key }) => Number(key.slice(1)));
    expect(read.filter((n) => n <= 50)).toHaveLength(50);
    expect(read.filter((n) => n > 50 && n < 78)).toEqual([60, 67]);
    expect(read).toContain(85);
    expect(run).toMatchObject({ counts: { created: 85 }, confirmed: read.length });
  });

  test('habits that first show after the 50th write are all found', async () => {
    const ways: Way[] = ['resets-status', 'ignores-email', 'cuts-text'];
    const { oneTouch, write } = await startTestWriter({
      oneTouch: await startTestOneTouch({ ways, latencyMs: 300 }),
    });
    const numbers = Array.from({ length: 75 }, (_, index) => index + 1);
    const away = [53, 54, 55, 56, 57, 58, 59, 61];
    const [withEmail, withLongAddress] = [[52, 63, 66], 64];
    oneTouch.has(
      numbers.map((n) =>
        carer(n, { address: `${n} Old Road`, status: away.includes(n) ? ON_LEAVE : ACTIVE }),
      ),
    );
    await write([carer(1, { address: '1 New Road' })], upsert);
    const rows = numbers.map((n) =>
      carer(n, {
        area: 32,
        ...(withEmail.includes(n) && newEmail(n)),
        ...(n === 2 && { address: '2 New Road' }),
        ...(n === withLongAddress && { address: LONG_ADDRESS }),
      }),
    );
    expect(await write(rows, upsert)).toMatchObject({ stop: null, counts: { updated: 75 }, notAccepted: 3 });
    expect(
      numbers.filter((n) => oneTouch.valuesOf(String(carer(n).external_id)).status === ON_LEAVE),
    ).toEqual(away);

    oneTouch.takeWrites();
    expect((await write([rows[withLongAddress - 1]], upsert)).counts.unchanged).toBe(1);
    expect(oneTouch.takeWrites()).toEqual([]);
  });
});

test('masked numbers hold no row, and are never downloaded or sent', async () => {
  const numbers = { bank_sort_code: '000084', bank_account_number: '73519100', ni_number: 'AB123456C' };
  const { oneTouch, send, call, connectionId, undo } = await officeWith(
    ['masks-numbers'],
    [carer(2, { bank_sort_code: '000099' })],
  );
  await send([carer(1, numbers)]);
  const run = await send([moved(1, numbers)]);
  expect(run).toMatchObject({ counts: { updated: 1 }, noted: 0 });
  await undo(run);

  await call('carers.refresh', { connectionId, inFull: {} });
  const { bytes } = await call('carers.download', {
    account: connectionId,
    filter: {},
    format: 'csv',
    showsSensitive: true,
  });
  const text = Buffer.from(bytes).toString();
  expect(text).not.toMatch(/\*\*|XXXX/);
  expect((await send(Buffer.from(text.replaceAll('Oldtown', 'Farville')))).counts).toMatchObject({
    updated: 2,
    held: 0,
  });
  expect(oneTouch.valuesOf('T001')).toMatchObject({ ...numbers, town: 'Farville' });
  expect(oneTouch.valuesOf('T002').bank_sort_code).toBe('000099');
});

test('escaped text stays as it was through two updates and an undo', async () => {
  const names = { lastname: "O'Neill", address: 'Rose & Crown' };
  const { oneTouch, send, undo } = await officeWith(['escapes-text'], [carer(1, names)]);
  await send([moved(1, names)]);
  const run = await send([moved(1, { ...names, address: '"The Nook"' })]);
  expect(run).toMatchObject({ counts: { updated: 1 }, confirmed: 1, noted: 0 });
  await undo(run);
  expect(oneTouch.valuesOf('T001')).toMatchObject(names);
});

describe('where an update resets the status', () => {
  test('the first leaver is put back, and later updates and undos repeat the status', async () => {
    const leavers = [1, 2].map((n) => carer(n, { status: LEFT }));
    const { oneTouch, send, undo, rowsOf, restart } = await officeWith(['resets-status'], leavers);
    const first = await send([moved(1)]);
    expect(await rowsOf(first)).toMatchObject([
      { outcome: 'updated', notes: [expect.stringMatching(/status.*has undone that change/)] },
    ]);
    await restart();
    oneTouch.takeWrites();
    await undo(await send([moved(1), moved(2)]));
    await undo(first);
    expect(oneTouch.takeWrites()).toEqual(['T002', 'T002', 'T001']);
    expect(['T001', 'T002'].map(oneTouch.valuesOf)).toEqual(leavers);
  });

  test('the run stops if the status cannot be put back, and carrying on harms nobody else', async () => {
    const leavers = [1, 2].map((n) => carer(n, { status: LEFT }));
    const { oneTouch, send, resume } = await officeWith(['resets-status'], leavers);
    oneTouch.on('update', reply(422), { skip: 1, times: 1 });
    const run = await send([moved(1), moved(2)]);
    expect(run).toMatchObject({
      stop: { code: 'notAsSent' },
      counts: { updated: 1, notSent: 1 },
      notAccepted: 1,
    });
    expect((await resume(run)).counts.updated).toBe(2);
    expect(oneTouch.valuesOf('T002')).toEqual(moved(2, { status: LEFT }));
  });

  test('a leaver whose update lost its reply is pointed out when the run is carried on', async () => {
    const { oneTouch, send, resume, rowsOf } = await officeWith(
      ['resets-status'],
      [carer(1, { status: LEFT })],
    );
    oneTouch.on('update', afterApplying(drop));
    const run = await send([moved(1)]);
    oneTouch.mend();
    expect(await rowsOf(await resume(run))).toMatchObject([
      { outcome: 'updated', notes: [expect.stringContaining('status changed too')] },
    ]);
  });
});

describe('where an update ignores a field', () => {
  test('the field is not accepted, is in no report or undo, and is not blamed on an edit next week', async () => {
    const { oneTouch, send, rowsOf, changes, undo } = await officeWith(['ignores-email'], [carer(1)]);
    const notes = [expect.stringContaining('did not accept the new email')];
    const run = await send([moved(1, newEmail(1))]);
    expect(run).toMatchObject({ stop: null, counts: { updated: 1 }, notAccepted: 1 });
    expect(await rowsOf(run)).toMatchObject([{ notes, changes: [{ field: 'town' }] }]);
    expect(await changes()).toEqual(['T001|Changed|Town']);

    const nextWeek = await send([moved(1, newEmail(1))]);
    expect(nextWeek).toMatchObject({ stop: null, counts: { failed: 1, held: 0 } });
    expect(await rowsOf(nextWeek)).toMatchObject([{ notes }]);
    expect(await undo(run)).toMatchObject({ counts: { updated: 1 }, leftAlone: 0 });
    expect(oneTouch.valuesOf('T001')).toMatchObject(carer(1));
  });

  test('a row that changes only that field does not stop the others', async () => {
    const { importRows } = await officeWith(['ignores-email'], [carer(1), carer(2), carer(3)]);
    const run = await importRows([carer(1, newEmail(1)), moved(2), moved(3)], { operation: 'update' });
    expect(run).toMatchObject({ stop: null, counts: { updated: 2, failed: 1 } });
  });

  test('with no other update to go by, the run stops and the write stays in doubt', async () => {
    const { oneTouch, send, changes, undo } = await officeWith(['ignores-email'], [carer(1)]);
    const run = await send([carer(1, newEmail(1))]);
    expect(run).toMatchObject({ stop: { code: 'wrongRoute' }, counts: { updated: 0, notSent: 1 } });
    expect(await changes()).toEqual(['T001|Perhaps changed|Email']);

    // The write appears after all.
    oneTouch.edit('T001', newEmail(1));
    await undo(run);
    expect(await changes()).toContain('T001|Changed|Email');
  });

  test('an undo whose archiving is ignored has undone nothing, however often it is tried', async () => {
    const { send, undo, withRetries } = await officeWith(['ignores-status']);
    const run = await send([carer(1), carer(2)]);
    for (const _ of ['first', 'second']) {
      expect((await undo(run, LEFT)).counts.updated).toBe(0);
      expect((await withRetries(run)).undoing).toMatchObject({ state: 'notUndone', outstanding: 2 });
    }
  });
});

describe('where text is cut short', () => {
  const long = { firstname: 'Łukasz', address: LONG_ADDRESS };

  test('it is written with a note, never sent again, and put back whole by an undo', async () => {
    const { oneTouch, send, rowsOf, undo } = await officeWith(['cuts-text']);
    const [{ outcome, notes }] = await rowsOf(await send([carer(1, long)]));
    expect([outcome, notes.join()]).toEqual(['created', expect.stringMatching(/\?ukasz.*Mansions/)]);
    expect(await send([carer(1, long)])).toMatchObject({ counts: { unchanged: 1 }, noted: 0 });

    const run = await send([carer(1, { ...long, address: `Another ${LONG_ADDRESS}` })]);
    expect(run).toMatchObject({ stop: null, counts: { updated: 1 }, notAccepted: 0 });
    expect(await undo(run)).toMatchObject({ counts: { updated: 1 }, leftAlone: 0 });
    expect(oneTouch.valuesOf('T001').address).toBe(CUT_ADDRESS);
  });

  test('an address that was cut before Muster knew the carer is sent once, and stops nothing', async () => {
    const { oneTouch, send } = await officeWith(['cuts-text'], [carer(1, { address: CUT_ADDRESS })]);
    const rows = [carer(1, { address: LONG_ADDRESS })];
    expect(await send(rows)).toMatchObject({ stop: null, counts: { updated: 1 }, noted: 1 });
    expect(await send(rows)).toMatchObject({ counts: { unchanged: 1 }, noted: 0 });
    expect(oneTouch.takeWrites()).toEqual(['T001']);
  });

  test('a create whose reply was lost is still recognised', async () => {
    const { oneTouch, send } = await officeWith(['cuts-text']);
    oneTouch.on('create', afterApplying(drop), { times: 1 });
    expect((await send([carer(1, long)])).counts.created).toBe(1);
    expect((await send([carer(1, long)])).counts.unchanged).toBe(1);
  });
});

describe('where reading lags four seconds behind writing', () => {
  test('a create whose reply was lost is created once', async () => {
    const { oneTouch, send } = await officeWith(['lagging-replica']);
    const before = oneTouch.carers.count();
    oneTouch.on('create', afterApplying(drop), { times: 1 });
    expect((await send([carer(1)])).counts).toMatchObject({ created: 1, failed: 0 });
    expect((await send([carer(1)])).counts.unchanged).toBe(1);
    expect(oneTouch.carers.count()).toBe(before + 1);
  });

  test.each([0, 1])(
    'an update is reported and can be undone at once, with %i replies lost',
    async (times) => {
      const { oneTouch, send, changes, undo } = await officeWith(['lagging-replica'], [carer(1)]);
      oneTouch.on('update', afterApplying(drop), { times });
      const run = await send([moved(1)]);
      expect(run).toMatchObject({ stop: null, counts: { updated: 1 }, confirmed: 1 });
      expect(await changes()).toEqual(['T001|Changed|Town']);
      expect((await undo(run)).counts.updated).toBe(1);
      expect(oneTouch.valuesOf('T001')).toMatchObject(carer(1));
    },
  );
});

describe('where a new carer is merged into one with the same email', () => {
  const sharing = (n: number) => carer(n, { primary_email: 'office@example.org' });

  test('the run stops with nobody created, and no later row or run is merged', async () => {
    const { oneTouch, importRows, send, resume } = await officeWith(['merges-by-email'], [sharing(1)]);
    const rows = [sharing(2), sharing(3), carer(4)];
    const run = await importRows(rows, { ...upsert, limit: 1 });
    expect(run).toMatchObject({ stop: { code: 'notAsSent' }, counts: { created: 0, failed: 1 } });
    expect((await resume(run)).counts).toMatchObject({ created: 1, failed: 2 });
    expect((await send(rows)).counts.created).toBe(0);

    const twins = [5, 6].map((n) => carer(n, { primary_email: 'home@example.org' }));
    expect(await send(twins)).toMatchObject({ stop: null, counts: { created: 1, failed: 1 } });
    expect(oneTouch.takeWrites()).toEqual(['T002', 'T004', 'T005']);
  });

  test('the next file offers to put back the bank account of the carer who was there', async () => {
    const banking = (n: number) => ({
      ...sharing(n),
      bank_sort_code: '999901',
      bank_account_number: `7000000${n}`,
    });
    const { oneTouch, send, importRows } = await officeWith(['merges-by-email']);
    await send([banking(1)]);
    await send([banking(2)]);
    oneTouch.edit('T001', sharing(1));
    expect(oneTouch.valuesOf('T001').bank_account_number).toBe('70000002');
    const nextWeek = [banking(1), carer(3)];
    expect((await send(nextWeek)).counts.held).toBe(1);
    await importRows(nextWeek, { ...upsert, allow: ['bank-changes'] });
    expect(oneTouch.valuesOf('T001').bank_account_number).toBe('70000001');
    expect((await send(nextWeek)).counts.unchanged).toBe(2);
  });

  test('three new carers who share an email are not counted as three', async () => {
    const { send } = await officeWith(['merges-by-email']);
    const run = await send([1, 2, 3].map(sharing));
    expect(run.stop?.code).toBe('notAsSent');
    expect(run.counts.created).toBeLessThanOrEqual(1);
  });
});

test('a staff ID that is stored as a number still finds its carer next week, and for an undo', async () => {
  const { oneTouch, send, undo } = await officeWith(['numeric-staff-ids']);
  const ids = [{ external_id: '007' }, { external_id: '008' }];
  const rows = [carer(1, ids[0]), carer(2, ids[1])];
  // The second carer is not read back, like most in a long run.
  oneTouch.on('carer', reply(403), { key: '008' });
  oneTouch.on('carers', reply(403), { skip: 1 });
  const first = await send(rows);
  oneTouch.mend();
  expect(first).toMatchObject({ counts: { created: 2 }, confirmed: 1 });
  expect((await send(rows)).counts.unchanged).toBe(2);
  const run = await send([moved(1, ids[0]), moved(2, ids[1])]);
  expect(run).toMatchObject({ stop: null, counts: { updated: 2 } });
  expect((await send([moved(1, ids[0]), moved(2, ids[1])])).counts.unchanged).toBe(2);
  expect((await undo(run)).counts.updated).toBe(2);
  expect((await undo(first, LEFT)).counts.updated).toBe(2);
  expect(oneTouch.valuesOf('007')).toEqual(carer(1, { external_id: 7, status: LEFT }));
});

test('a row that is answered with a redirect fails alone, week after week', async () => {
  const { send } = await officeWith(['redirects-rejections']);
  const rejected = carer(1, { transport_type: 'Hovercraft' });
  for (const n of [2, 3])
    expect(await send([rejected, carer(n)])).toMatchObject({ stop: null, counts: { created: 1, failed: 1 } });
});

test('an update that reads back as another carer stops the run', async () => {
  const { oneTouch, send } = await officeWith([], [carer(1)]);
  oneTouch.on('update', (turn) => {
    oneTouch.on('carer', (lookup) => lookup.apply('carer/get/P001'));
    return turn.apply();
  });
  expect(await send([moved(1)])).toMatchObject({ stop: { code: 'wrongRoute' }, counts: { updated: 0 } });
});

test('a create that reads back as another carer stops the run, with nobody created', async () => {
  const { oneTouch, importRows } = await officeWith([]);
  oneTouch.on('create', () => {
    const [id] = oneTouch.has([carer(12, { external_id: 'T001' })]);
    return Response.json({ success: true, id });
  });
  const run = await importRows([carer(1), carer(2)], { ...upsert, limit: 1 });
  expect(run).toMatchObject({ stop: { code: 'notAsSent' }, counts: { created: 0, failed: 1 } });
});

test('a create that OneTouch confirms but does not have stops the run, and is sent when it is carried on', async () => {
  const { oneTouch, send, resume } = await officeWith([]);
  oneTouch.on('create', reply(200, { success: true }), { times: 1 });
  const run = await send([carer(1)]);
  expect(run).toMatchObject({ stop: { code: 'notAsSent' }, counts: { created: 0, notSent: 1 } });
  expect((await resume(run)).counts.created).toBe(1);
});
