import { userInfo } from 'node:os';
import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { reportRows } from '../../tests/support/report-rows.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { afterApplying, reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { dueForReading } from '../imports/draft/last-checked.ts';

// The rules that need a history: what was sent, answered, downloaded or read in an earlier week.

const DAY_MS = 24 * 3_600_000;
const [NEW, EDITED] = ['07700 900801', '07700 900802'];
const BANK = { bank_sort_code: '99-99-01', bank_account_number: '70003587' };
const BRAM = madeUpCarer(1, { town: 'Oldtown', postcode: 'zz14ad', phone_home: '01632 960001', ...BANK });

async function start(ways = []) {
  const muster = await startOffice({ oneTouch: await startTestOneTouch({ ways }) });
  const { oneTouch, call, connectionId, preview, plansOf } = muster;
  return {
    ...muster,
    upsert: (rows) => muster.importRows(rows, { operation: 'upsert' }),
    planOf: async (row) => (await plansOf(await preview([row])))[0],
    /** The bodies of the updates that have arrived since this was last called. */
    takeUpdates: () =>
      oneTouch.requests.splice(0).flatMap(({ kind, body }) => (kind === 'update' ? body : [])),
    async download() {
      await call('carers.refresh', { connectionId, inFull: {} });
      const filter = { search: 'T001' };
      return reportRows(
        (await call('carers.download', { account: connectionId, filter, showsSensitive: true })).bytes,
      );
    },
  };
}

test.each([
  ['a masked account number', { bank_sort_code: '99-99-02', bank_account_number: '****2398' }],
  ['a placeholder for the account number', { bank_sort_code: '99-99-02', bank_account_number: 'TBC' }],
  ['a blank sort code', { bank_sort_code: '', bank_account_number: '80002398' }],
])('half of a new bank account is not sent beside %s, and the rest of the row is', async (_, half) => {
  const { upsert, planOf, takeUpdates } = await start();
  await upsert([BRAM]);
  const row = { ...BRAM, ...half, town: 'Newtown' };
  const { holds, notes } = await planOf(row);
  expect(holds.at(-1).kind).toBe('halfAccount');
  expect(holds.at(-1).message).toContain('so OneTouch keeps their old account');
  expect(notes).toHaveLength(half.bank_sort_code ? 0 : 1);
  await upsert([row]);
  expect(Object.keys(takeUpdates()[0]).filter((name) => /bank|town/.test(name))).toEqual(['town']);
});

describe('after a carer’s details are changed in OneTouch', () => {
  test.each(['payroll', 'a download'])(
    '%s that changes only the mobile sends only the mobile',
    async (input) => {
      const { oneTouch, upsert, download, takeUpdates } = await start();
      await upsert([BRAM]);
      const [downloaded] = await download();
      oneTouch.edit('T001', { bank_account_number: '80002398', town: 'Newtown' });
      await upsert([input === 'payroll' ? { ...BRAM, phone_mobile: NEW } : { ...downloaded, Mobile: NEW }]);
      expect(takeUpdates()).toEqual([
        { external_id: 'T001', firstname: 'Bram', lastname: 'Madeup', location: 11, phone_mobile: NEW },
      ]);
      expect(oneTouch.valuesOf('T001')).toMatchObject({ bank_account_number: '80002398', town: 'Newtown' });
    },
  );

  test('a value that a person types is sent, though the sheet had it last week', async () => {
    const { oneTouch, upsert, preview, call, send } = await start();
    await upsert([BRAM]);
    oneTouch.edit('T001', { phone_mobile: EDITED });
    const id = await preview([{ ...BRAM, phone_mobile: NEW }]);
    await call('imports.edit', { id, cells: [{ row: 2, field: 'phone_mobile', text: BRAM.phone_mobile }] });
    await send(id);
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(BRAM.phone_mobile);
  });
});

test('an undo puts back what was last given, so the same file makes its change again', async () => {
  const { upsert, undo, planOf } = await start();
  await upsert([BRAM]);
  await undo(await upsert([{ ...BRAM, phone_mobile: NEW }]));
  expect(await planOf(BRAM)).toMatchObject({ kind: 'unchanged', holds: [] });
  expect(await planOf({ ...BRAM, phone_mobile: NEW })).toMatchObject({ kind: 'changed', holds: [] });
  expect(await planOf({ ...BRAM, phone_mobile: EDITED })).toMatchObject({ kind: 'changed', holds: [] });
});

test('a carer who was downloaded can be moved to another area and back with Change selected', async () => {
  const { oneTouch, upsert, download, call, connectionId, send } = await start();
  await upsert([{ ...BRAM, area: 31 }]);
  await download();
  const carers = await call('carers.keys', { account: connectionId, filter: { search: 'T001' } });
  for (const to of [32, 31]) {
    await send((await call('carers.change', { connectionId, carers, field: 'area', to })).id);
    expect(oneTouch.valuesOf('T001').area).toBe(to);
  }
});

test('two carers can be moved and moved back together with Change selected', async () => {
  const { upsert, call, connectionId, send } = await start();
  await upsert(madeUpCarers(2));
  const carers = await call('carers.keys', { account: connectionId, filter: { search: 'T00' } });
  for (const to of [12, 11]) {
    const run = await send((await call('carers.change', { connectionId, carers, field: 'location', to })).id);
    expect(run.counts).toMatchObject({ updated: 2, held: 0 });
  }
});

test('a blank is mentioned once, and again only after the cell has been filled', async () => {
  const { upsert, planOf } = await start();
  const blank = { ...BRAM, phone_home: '' };
  for (const phone_home of [BRAM.phone_home, '01632 960002']) {
    await upsert([{ ...BRAM, phone_home }]);
    expect((await planOf(blank)).notes).toEqual([expect.stringContaining('no longer has their home phone')]);
    await upsert([blank]);
    expect((await planOf(blank)).notes).toEqual([]);
  }
});

test('a change of form is sent once, even to a OneTouch that stores it in another form', async () => {
  const { upsert, preview, call, send, takeUpdates } = await start(['tidies-values']);
  await upsert([BRAM]);
  const id = await preview([BRAM]);
  await call('imports.edit', { id, cells: [{ row: 2, field: 'postcode', text: 'ZZ1 4AD' }] });
  await send(id);
  expect(takeUpdates()).toMatchObject([{ postcode: 'ZZ1 4AD' }]);
  await upsert([BRAM]);
  await upsert([{ ...BRAM, phone_mobile: NEW }]);
  await upsert([{ ...BRAM, phone_mobile: NEW }]);
  expect(takeUpdates().map(({ postcode }) => postcode)).toEqual([undefined]);
});

test.each([
  ['send', 1],
  ['assume', 0],
])(
  'the first bank details are asked about once, and after “%s” a change to them is held',
  async (firstBankDetails, updates) => {
    const { oneTouch, preview, call, send, takeUpdates, planOf, upsert } = await start();
    const askedFor = async (id) => (await call('imports.review', { id })).plan.firstBankDetails;
    oneTouch.has([BRAM]);
    const id = await preview([BRAM], { firstBankDetails });
    expect(await askedFor(id)).toBe(1);
    await send(id);
    expect(await askedFor(await preview([BRAM]))).toBe(0);
    await upsert([BRAM]);
    expect(takeUpdates()).toHaveLength(updates);
    expect((await planOf({ ...BRAM, bank_account_number: '80002398' })).holds).toMatchObject([
      { kind: 'bank' },
    ]);
  },
);

test('an answer lasts until the facts change, and is in the report of changes', async () => {
  const { oneTouch, upsert, preview, call, send, restart } = await start();
  await upsert([BRAM]);
  const changed = { ...BRAM, bank_account_number: '80002398' };
  const id = await preview([changed]);
  await call('imports.decide', { id, rows: [2], decision: 'skip' });
  await send(id);
  await restart();
  expect((await upsert([{ ...changed, town: 'Newtown' }])).counts).toMatchObject({ updated: 1, held: 0 });
  expect((await upsert([{ ...changed, bank_account_number: '80002399' }])).counts.held).toBe(1);
  expect(oneTouch.valuesOf('T001')).toMatchObject({ ...BANK, town: 'Newtown' });
  const lines = reportRows((await call('history.changes', {})).bytes);
  expect(lines.filter(({ Action }) => Action === 'Answered')).toMatchObject([
    {
      Name: 'Bram Madeup',
      Answer: 'New bank details: do not send',
      'Computer user': userInfo().username,
      When: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:/),
    },
  ]);
});

test.each([
  ['skip', [1, 2]],
  ['send', [2, 1]],
])('a question about many rows is answered once, with “%s”', async (decision, owners) => {
  const { oneTouch, upsert, preview, call, send } = await start();
  const [bram, cleo] = madeUpCarers(2);
  await upsert([bram, cleo]);
  const id = await preview([
    { ...bram, phone_mobile: cleo.phone_mobile, town: 'Newtown' },
    { ...cleo, phone_mobile: bram.phone_mobile },
  ]);
  expect((await call('imports.review', { id })).plan.questions).toMatchObject([
    { kind: 'shuffled', rows: 2 },
  ]);
  await call('imports.decide', { id, rows: { holdKind: 'shuffled' }, only: 'shuffled', decision });
  expect((await send(id)).counts.held).toBe(0);
  expect([oneTouch.valuesOf('T001'), oneTouch.valuesOf('T002')]).toMatchObject([
    { phone_mobile: madeUpCarer(owners[0]).phone_mobile, town: 'Newtown' },
    { phone_mobile: madeUpCarer(owners[1]).phone_mobile },
  ]);
});

test('a no to a question about many rows stands when only one of them is still wrong', async () => {
  const { oneTouch, upsert, preview, call, send } = await start();
  const [bram, cleo] = madeUpCarers(2);
  await upsert([bram, cleo]);
  const misplaced = { ...bram, phone_mobile: cleo.phone_mobile };
  const id = await preview([misplaced, { ...cleo, phone_mobile: bram.phone_mobile }]);
  await call('imports.decide', { id, rows: { holdKind: 'shuffled' }, only: 'shuffled', decision: 'skip' });
  await send(id);
  expect((await upsert([misplaced, cleo])).counts).toMatchObject({ updated: 0, held: 0 });
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe(bram.phone_mobile);
});

test('twins who were told apart are not asked about again when a rejected row is corrected', async () => {
  const { upsert, preview, call, send } = await start();
  const bram = madeUpCarer(1, {
    dob: '1970-01-01',
    address: '1 Madeup Lane',
    primary_email: 'bram@example.org',
  });
  await upsert([bram]);
  const first = await preview([bram, { ...bram, external_id: 'N9', firstname: 'Kit', primary_email: 'kit' }]);
  await call('imports.decide', { id: first, rows: [3], decision: 'send' });
  const { id } = await call('imports.openRejected', { runId: (await send(first)).id });
  await call('imports.readAccount', { id });
  await call('imports.edit', { id, cells: [{ row: 3, field: 'primary_email', text: 'kit@example.org' }] });
  expect((await send(id)).counts).toMatchObject({ held: 0, created: 1 });
});

test('a cell that cannot be read is not the gap that a slipped column leaves', async () => {
  const { upsert, preview, call } = await start();
  const [bram, cleo, starter] = madeUpCarers(3);
  await upsert([bram, cleo]);
  const id = await preview([bram, { ...cleo, location: 'Nowhere' }, starter]);
  expect((await call('imports.review', { id })).plan.questions).toEqual([]);
});

test('a row that gave a carer its staff ID is what next week’s row is compared with', async () => {
  const { upsert, preview, call, send, planOf } = await start(['own-id-lookup', 'own-id-update']);
  const bram = madeUpCarer(1, { town: 'Oldtown' });
  await upsert([bram]);
  const renumbered = { ...bram, external_id: 'N9', town: 'Newtown' };
  const link = { carer: (await planOf(renumbered)).holds[0].candidate.carer, givesStaffId: true };
  const id = await preview([renumbered]);
  await call('imports.decide', { id, rows: [2], decision: 'link', link });
  await send(id);
  expect(await planOf({ ...renumbered, town: 'Othertown' })).toMatchObject({ kind: 'changed', holds: [] });
});

test('a file that was sent before a later one is held, even with its rows in another order', async () => {
  const { upsert } = await start();
  const [bram, cleo] = madeUpCarers(2);
  await upsert([bram, cleo]);
  await upsert([{ ...bram, phone_mobile: NEW }, cleo]);
  for (const rows of [
    [bram, cleo],
    [cleo, bram],
  ])
    expect((await upsert(rows)).counts).toMatchObject({ held: 1, updated: 0 });
});

test('a rejected row of a file that was sent before a later one is held when it is fixed', async () => {
  const { upsert, importRows, call, plansOf } = await start();
  const old = [madeUpCarer(1, { external_id: '', town: 'Oldtown' })];
  await importRows(old, { operation: 'upsert', maxErrors: -1 });
  for (const town of ['Oldtown', 'Newtown']) await upsert([madeUpCarer(1, { town })]);
  const run = await importRows(old, { operation: 'upsert', maxErrors: -1 });
  const { id } = await call('imports.openRejected', { runId: run.id });
  await call('imports.readAccount', { id });
  await call('imports.edit', { id, cells: [{ row: 2, field: 'external_id', text: 'T001' }] });
  expect(await plansOf(id)).toMatchObject([{ kind: 'held', holds: [{ kind: 'outOfDate' }] }]);
});

test.each([
  ['a newer mobile', { phone_mobile: NEW }, 'held'],
  ['the same details', {}, 'unchanged'],
])(
  'a run that is carried on after another computer has added its second carer, with %s',
  async (_, changes, outcome) => {
    const { oneTouch, importRows, resume, rowsOf } = await start();
    const run = await importRows(madeUpCarers(2), { operation: 'upsert', limit: 1 });
    const cleo = madeUpCarer(2, { status: 51, ...changes });
    oneTouch.has([cleo]);
    expect((await rowsOf(await resume(run))).map((row) => row.outcome)).toEqual(['created', outcome]);
    expect(oneTouch.valuesOf('T002')).toMatchObject(cleo);
  },
);

describe('a record that has not been read for 28 days', () => {
  test('is read again, which finds that a correction has been overwritten', async () => {
    const { oneTouch, clock, upsert, preview, call, send, planOf } = await start();
    const id = await preview([BRAM]);
    await call('imports.edit', { id, cells: [{ row: 2, field: 'town', text: 'Righttown' }] });
    await send(id);
    const { checkedAt } = await planOf(BRAM);
    oneTouch.edit('T001', { town: 'Oldtown' });

    await clock.sleep(27 * DAY_MS);
    await upsert([BRAM]);
    expect(await planOf(BRAM)).toMatchObject({ kind: 'unchanged', holds: [], checkedAt });
    await clock.sleep(2 * DAY_MS);
    await upsert([BRAM]);
    const plan = await planOf(BRAM);
    expect(plan.holds).toMatchObject([{ kind: 'kept', fields: ['town'] }]);
    expect(Date.parse(plan.checkedAt) - Date.parse(checkedAt)).toBeGreaterThan(28 * DAY_MS);
  });

  test('waits for a later run if 200 others are older', () => {
    const atMs = Date.parse('2027-01-01');
    const lines = Array.from({ length: 300 }, (_, days) => {
      const lookedUpAt = new Date(atMs - days * DAY_MS).toISOString();
      const record = { lookedUpAt, fields: { town: { seen: { text: 'Oldtown' } } } };
      return { days, carer: { record }, checked: { values: { town: 'Oldtown' } } };
    });
    const dueAmong = (some) => {
      const state = { account: { reading: { carers: { atMs, fields: [] } } } };
      const rows = {
        lines: some,
        state,
        context: { mapping: [{ field: 'town' }] },
        actionOf: () => ({ kind: 'unchanged' }),
      };
      return [...dueForReading(rows)].map(({ days }) => days);
    };
    expect(dueAmong(lines.slice(0, 30))).toEqual([29, 28]);
    expect(dueAmong(lines)).toEqual(
      lines
        .slice(100)
        .map(({ days }) => days)
        .reverse(),
    );
  });
});

describe('comparing a file with OneTouch', () => {
  const findingsIn = async ({ open, call }, rows) => {
    const { id } = await open(rows, { operation: 'upsert' });
    return (await call('imports.comparison', { id })).findings.filter(({ kind }) => kind === 'different');
  };

  test('shows a mistake that was corrected in Muster, until the file is put right', async () => {
    const muster = await start();
    const id = await muster.preview([BRAM]);
    await muster.call('imports.edit', { id, cells: [{ row: 2, field: 'postcode', text: 'ZZ2 2ZZ' }] });
    await muster.send(id);
    expect(await findingsIn(muster, [BRAM])).toMatchObject([
      { inSheet: 'zz14ad', inOneTouch: 'ZZ2 2ZZ', note: expect.stringContaining('Corrected in Muster') },
    ]);
    expect(await findingsIn(muster, [{ ...BRAM, postcode: 'ZZ2 2ZZ' }])).toEqual([]);
  });

  test('shows a carer who is archived but still on payroll, and a row that appears twice', async () => {
    const muster = await start();
    const [bram, cleo, dara] = madeUpCarers(3);
    muster.oneTouch.has([{ ...bram, status: 54 }, cleo, dara]);
    expect(await findingsIn(muster, [bram, cleo, dara, cleo])).toMatchObject([
      { externalId: 'T001', field: 'status', inOneTouch: 'Left' },
      { externalId: 'T002', row: 5, note: expect.stringContaining('row 3') },
    ]);
  });
});

test('a value that an unanswered write may have replaced is read again before a run says that OneTouch keeps it', async () => {
  const { oneTouch, sendDropped, drop, call, send, upsert, rowsOf } = await start();
  const who = { 'Employee No': 'T001', Forename: BRAM.firstname, Surname: BRAM.lastname };
  const payroll = [{ ...who, Location: BRAM.location, Town: 'Oldtown' }];
  await sendDropped('payroll.csv', payroll);
  const { id } = await drop('tracker.csv', [
    { 'Staff number': 'T001', 'Given name': BRAM.firstname, 'Family name': BRAM.lastname, City: 'Newtown' },
  ]);
  await call('imports.decide', { id, rows: [2], decision: 'send', isForAlways: true });
  await send(id);
  const goesDown = (turn) => {
    oneTouch.on('any', reply(502));
    return reply(502)(turn);
  };
  oneTouch.on('update', afterApplying(goesDown), { times: 1 });
  await upsert([{ ...BRAM, town: 'Thirdtown' }]);
  oneTouch.mend();
  const [{ notes }] = await rowsOf(await sendDropped('payroll.csv', payroll));
  expect(notes).toEqual([expect.stringContaining('OneTouch keeps Thirdtown')]);
});

describe('a bank account', () => {
  const [SECOND, THIRD] = ['80002398', '80002389'];
  const trusting = { operation: 'upsert', allow: ['bank-changes'] };
  const moved = { ...BRAM, bank_sort_code: '99-99-02', bank_account_number: SECOND };

  test('is sent whole, since OneTouch may hide that somebody has typed in another', async () => {
    const { oneTouch, importRows, upsert } = await start();
    await upsert([BRAM]);
    oneTouch.edit('T001', { bank_sort_code: '99-99-03', bank_account_number: THIRD });
    await importRows([{ ...BRAM, bank_account_number: SECOND }], trusting);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ ...BANK, bank_account_number: SECOND });
  });

  test('is left whole by an undo, once a later import has corrected half of it', async () => {
    const { oneTouch, importRows, upsert, undo } = await start();
    await upsert([BRAM]);
    const run = await importRows([moved], trusting);
    await importRows([{ ...moved, bank_account_number: THIRD }], trusting);
    expect(await undo(run)).toMatchObject({ counts: { updated: 0 }, leftAlone: 2 });
    expect(oneTouch.valuesOf('T001')).toMatchObject({
      bank_sort_code: '99-99-02',
      bank_account_number: THIRD,
    });
  });

  test('that was held is not sent once the next file has corrected it, though that is held too', async () => {
    const { oneTouch, upsert, call, rowsOf } = await start();
    async function resume({ id }) {
      await call('runs.resume', { id, allow: trusting.allow });
      return call('runs.wait', { id });
    }
    await upsert([BRAM]);
    const [older, newer] = [await upsert([moved]), await upsert([{ ...moved, bank_account_number: THIRD }])];
    const [{ message }] = await rowsOf(await resume(older));
    expect(message).toContain('A later import had different details');
    expect(oneTouch.valuesOf('T001')).toMatchObject(BANK);
    expect((await resume(newer)).counts.updated).toBe(1);
    expect(oneTouch.valuesOf('T001').bank_account_number).toBe(THIRD);
  });
});

describe('a question about many rows that nobody has answered', () => {
  const inTown = (town) => madeUpCarers(3).map((carer, index) => ({ ...carer, town: `${town} ${index}` }));

  test('still holds the one old value that is left in the next file, unless a person types it', async () => {
    const { upsert, planOf, preview, plansOf, call } = await start();
    const [old, current] = [inTown('Oldtown'), inTown('Newtown')];
    await upsert(old);
    await upsert(current);
    expect((await upsert([old[0], old[1], current[2]])).counts).toMatchObject({ held: 2, updated: 0 });
    expect((await upsert([old[0], current[1], current[2]])).counts).toMatchObject({ held: 1, updated: 0 });
    expect(await planOf(old[2])).toMatchObject({ kind: 'changed', holds: [] });

    const id = await preview([current[0]]);
    await call('imports.edit', { id, cells: [{ row: 2, field: 'town', text: old[0].town }] });
    expect(await plansOf(id)).toMatchObject([{ kind: 'changed', holds: [] }]);
  });

  test('does not hold a real change once the column that was sorted alone has been put right', async () => {
    const { upsert } = await start();
    const [ada, bram, cleo] = madeUpCarers(3).map((carer, n) => ({
      ...carer,
      phone_mobile: `07700 90010${n}`,
    }));
    await upsert([ada, bram, cleo]);
    const moved = { ...cleo, phone_mobile: NEW };
    const swapped = [
      { ...ada, phone_mobile: bram.phone_mobile },
      { ...bram, phone_mobile: ada.phone_mobile },
    ];
    expect((await upsert([...swapped, moved])).counts).toMatchObject({ held: 3 });
    expect((await upsert([ada, bram, moved])).counts).toMatchObject({ held: 0, updated: 1 });
  });
});

test.each([
  ['a mobile', (carer) => ({ carer, typed: { phone_mobile: EDITED } }), { phone_mobile: EDITED }],
  ['an archiving', (carer) => ({ carers: [carer], field: 'status', to: 54 }), { status: 54 }],
])(
  '%s that was chosen on a screen is kept when an import with no job repeats the old value',
  async (_, change, kept) => {
    const { upsert, call, send, connectionId, oneTouch, rowsOf } = await start();
    const row = { ...BRAM, status: 'Active' };
    const [{ carer }] = await rowsOf(await upsert([row]));
    await send((await call('carers.change', { connectionId, ...change(carer) })).id);
    for (const _ of [1, 2]) expect(await upsert([row])).toMatchObject({ counts: { unchanged: 1 }, noted: 1 });
    expect(oneTouch.valuesOf('T001')).toMatchObject(kept);
  },
);

test.each([
  ['upsert', { held: 1, created: 0 }, ['held T000']],
  ['update', { held: 0, created: 1 }, []],
])(
  'a run is carried on after a later %s of the same list, which lacks its starter',
  async (operation, counts, items) => {
    const { upsert, importRows, resume, todo } = await start();
    const staff = [1, 2, 3, 4].map((n) => madeUpCarer(n));
    await upsert(staff);
    const changed = staff.with(0, { ...staff[0], phone_mobile: NEW });
    const stopped = await importRows([...changed, madeUpCarer(0)], { operation: 'upsert', limit: 1 });
    await importRows(changed, { operation });
    expect(await todo()).toEqual(['unsent carers.csv']);
    expect([(await resume(stopped)).counts, await todo()]).toMatchObject([counts, items]);
  },
);
