import { describe, expect, test } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { findCarers } from '../../tests/support/find-carers.ts';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { afterApplying, drop, reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { stillFailed } from '../contract/runs.ts';

// The rules are tested as plain data in people/ and plan/. These journeys show that they hold from a file to OneTouch.

const upsert = { operation: 'upsert', maxErrors: -1 } as const;
const [ACTIVE, LEFT] = [51, 54];
const bram = madeUpCarer(1, { dob: '1980-03-04', primary_email: 'bram@example.org' });

test.each([
  ['in Review', true],
  ['on the run’s page', false],
])(
  'a leaver who returns under a new staff ID is brought back %s, and his old row is passed over',
  async (_, isInReview) => {
    const { oneTouch, call, preview, plansOf, send, resume, importRows, rowsOf, undo } =
      await startTestEngine();
    await importRows([{ ...bram, status: LEFT }], { sendHeld: true });
    const sheet = [
      { ...bram, status: 'Left' },
      { ...withNewMobile(bram), external_id: 'N9', status: 'Active' },
    ];
    const id = await preview(sheet);
    const { candidate } = (await plansOf(id))[1].holds[0];
    const answer = {
      rows: [3],
      decision: 'link',
      link: { carer: candidate.carer, hasComeBack: true },
    } as const;
    if (isInReview) await call('imports.decide', { id, ...answer });
    let run = await send(id);
    if (!isInReview) {
      await call('runs.decide', { id: run.id, ...answer });
      expect((await rowsOf(run))[1].held.holds).toMatchObject([{ decision: 'link' }]);
      run = await resume(run);
    }
    expect(run.counts).toMatchObject({ created: 0, updated: 1, unchanged: 1, held: 0 });
    expect(oneTouch.valuesOf('T001')).toMatchObject({ status: ACTIVE, phone_mobile: NEW_MOBILE });
    expect((await call('carers.details', { carer: candidate.carer })).links).toEqual(['N9']);
    const history = await call('history.exportCarer', { carer: candidate.carer });
    expect(new TextDecoder().decode(history.bytes)).toMatch(/N9.*Answered|Answered.*N9/);

    oneTouch.takeWrites();
    const next = await preview(sheet);
    expect(await call('imports.review', { id: next })).toMatchObject({
      groups: [],
      plan: { counts: { unchanged: 2 } },
    });
    await send(next);
    expect(oneTouch.takeWrites()).toEqual([]);
    await undo(run);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ status: LEFT, phone_mobile: bram.phone_mobile });
  },
);

test('a linked carer can be given the new staff ID, and is still found by the old one', async () => {
  const oneTouch = await startTestOneTouch({ ways: ['own-id-lookup', 'own-id-update'] });
  const { call, preview, plansOf, send, importRows, undo } = await startTestEngine({ oneTouch });
  const [ownId] = oneTouch.has([bram]);
  const id = await preview([{ ...bram, external_id: 'N9' }]);
  const [{ candidate }] = (await plansOf(id))[0].holds;
  expect(candidate.mayGiveStaffId).toBe(true);
  await call('imports.decide', {
    id,
    rows: [2],
    decision: 'link',
    link: { carer: candidate.carer, givesStaffId: true },
  });
  const run = await send(id);
  expect(oneTouch.carers.withId(ownId).values.external_id).toBe('N9');
  expect((await importRows([withNewMobile(bram)], upsert)).counts.updated).toBe(1);
  expect(oneTouch.valuesOf('N9').phone_mobile).toBe(NEW_MOBILE);
  await undo(run);
  expect(oneTouch.carers.withId(ownId).values.external_id).toBe('T001');
});

test.each([
  ['T001', ['own-id-lookup'], 'updated'],
  ['T001', [], 'updated'],
  [undefined, ['own-id-lookup'], 'updated'],
  [undefined, [], 'held'],
])(
  'a write that was to replace the staff ID %s never arrives, and the list then lacks the carer (%s)',
  async (external_id, ways, outcome) => {
    const oneTouch = await startTestOneTouch({ ways: [...ways, 'own-id-update', 'hides-archived'] });
    const { call, preview, plansOf, send, resume, importRows, rowsOf } = await startTestEngine({ oneTouch });
    const [ownId] = oneTouch.has([{ ...bram, external_id }, madeUpCarer(2, { town: 'Oldtown' })]);
    await importRows([withNewMobile(madeUpCarer(2))], upsert);
    const id = await preview([{ ...bram, external_id: 'N9' }]);
    const link = { carer: (await plansOf(id))[0].holds[0].candidate.carer, givesStaffId: true };
    await call('imports.decide', { id, rows: [2], decision: 'link', link });
    oneTouch.on('update', drop);
    const run = await send(id);
    oneTouch.mend();
    oneTouch.carers.change(ownId, { status: LEFT });
    expect(await rowsOf(await resume(run))).toMatchObject([{ outcome }]);
  },
);

test('a carer whom the list lacks, and who is found by a new staff ID, is not taken to have gone', async () => {
  const oneTouch = await startTestOneTouch({ ways: ['hides-archived'] });
  const { importRows, preview, plansOf } = await startTestEngine({ oneTouch });
  await importRows([bram, ...madeUpCarers(6).slice(1)]);
  oneTouch.edit('T001', { external_id: 'N9', status: LEFT });
  oneTouch.edit('T002', { status: LEFT });
  const id = await preview([{ ...withNewMobile(bram), external_id: 'N9' }, madeUpCarer(2)]);
  expect((await plansOf(id))[0]).toMatchObject({ kind: 'changed', holds: [] });
});

test('a link that is made on a carer’s page sends rows to him until it is removed', async () => {
  const { oneTouch, call, importRows } = await startTestEngine();
  await importRows([bram, madeUpCarer(2)]);
  const [{ carer }] = await findCarers(call, 'T001');
  await expect(call('carers.link', { carer, staffId: 'T002' })).rejects.toThrow(
    'already leads to Cleo Madeup',
  );
  await call('carers.link', { carer, staffId: 'REC-7' });
  const update = (town) => importRows([{ external_id: 'REC-7', town }], { operation: 'update' });
  expect((await update('Newtown')).counts.updated).toBe(1);
  await call('carers.unlink', { carer, staffId: 'REC-7' });
  expect((await update('Othertown')).counts.failed).toBe(1);
  expect(oneTouch.valuesOf('T001').town).toBe('Newtown');
});

test.each([
  ['at once', 0],
  ['an hour later', 3_600_000],
])(
  'an update by email reaches nobody else if its carer’s staff ID is passed on, and it is sent %s',
  async (_, waitMs) => {
    const { oneTouch, call, open, send } = await startTestEngine();
    const [bramId, cleoId] = oneTouch.has([bram, madeUpCarer(2)]);
    const mapping = [
      { field: 'primary_email', origin: { kind: 'column', column: 0 }, finds: true },
      { field: 'bank_account_number', origin: { kind: 'column', column: 1 } },
    ];
    const sheet = [{ primary_email: 'bram@example.org', bank_account_number: '10000001' }];
    const { id } = await open(sheet, { operation: 'update', mapping });
    await call('imports.readAccount', { id });
    oneTouch.carers.change(bramId, { external_id: 'B7' });
    oneTouch.carers.change(cleoId, { external_id: 'T001' });
    await oneTouch.clock.sleep(waitMs);
    const { counts } = await send(id);
    expect(oneTouch.carers.withId(cleoId).values).toEqual({
      ...madeUpCarer(2),
      external_id: 'T001',
      status: ACTIVE,
    });
    expect(oneTouch.carers.withId(bramId).values.bank_account_number).toBe(
      counts.updated ? '10000001' : undefined,
    );
    expect(counts.updated + counts.failed).toBe(1);
  },
);

test('a row stays with the carer whom Review showed, though other work reads OneTouch before it is sent', async () => {
  const { oneTouch, call, connectionId, preview, plansOf, send } = await startTestEngine();
  const [bramId, cleoId] = oneTouch.has([bram, madeUpCarer(2)]);
  const id = await preview([{ external_id: 'T001', town: 'Newtown' }], { operation: 'update' });
  await plansOf(id);
  oneTouch.carers.change(bramId, { external_id: 'B7' });
  oneTouch.carers.change(cleoId, { external_id: 'T001' });
  await call('carers.refresh', { connectionId });
  expect((await send(id)).counts.failed).toBe(1);
  expect(oneTouch.takeWrites()).toEqual([]);
});

describe('when OneTouch is restored from a backup, and gives a known ID to a new carer,', () => {
  const newcomer = madeUpCarer(2, { external_id: 'T001', lastname: 'Pretend' });

  test('he inherits no bank details and no undo, and the carer who was lost is asked about', async () => {
    const { oneTouch, call, connectionId, importRows, rowsOf, undo } = await startTestEngine();
    await importRows([{ ...bram, bank_account_number: '10000001' }]);
    const run = await importRows([{ ...bram, bank_account_number: '10000002' }], {
      ...upsert,
      allow: ['bank-changes'],
    });
    oneTouch.carers.replace(oneTouch.carers.find('T001').id, newcomer);
    oneTouch.takeWrites();

    expect((await undo(run)).counts).toMatchObject({ updated: 0, failed: 1 });
    expect(oneTouch.takeWrites()).toEqual([]);
    const { bytes } = await call('carers.download', {
      account: connectionId,
      format: 'csv',
      showsSensitive: true,
    });
    expect(Buffer.from(bytes).toString()).not.toMatch(/1000000|Bram/);
    const [{ held }] = await rowsOf(await importRows([{ ...bram, external_id: 'T009' }], upsert));
    expect(held.holds).toMatchObject([{ kind: 'gone' }]);
  });
});

test('a carer who was removed from OneTouch is added again only when asked, with his bank details', async () => {
  const { oneTouch, call, importRows, resume } = await startTestEngine();
  const sheet = [{ ...bram, bank_account_number: '10000001' }];
  await importRows(sheet);
  for (const _time of [1, 2]) {
    oneTouch.carers.remove(oneTouch.carers.find('T001').id);
    const run = await importRows(sheet, upsert);
    expect(run.counts.held).toBe(1);
    await call('runs.decide', { id: run.id, rows: [2], decision: 'send' });
    expect((await resume(run)).counts.created).toBe(1);
  }
  expect(oneTouch.valuesOf('T001').bank_account_number).toBe('10000001');
  expect(await findCarers(call, 'T001')).toMatchObject([{ writes: 3 }]);
});

test('an empty list lets no held row through, until a person says that it is right', async () => {
  const { oneTouch, call, connectionId, importRows, resume } = await startTestEngine();
  oneTouch.has([bram]);
  const run = await importRows([{ ...bram, external_id: 'N9' }], upsert);
  oneTouch.on('carers', reply(200, { data: [], current_page: 1, last_page: 1 }));
  expect((await resume(run)).stop.code).toBe('fewerCarers');
  await expect(importRows(madeUpCarers(1, 5))).rejects.toThrow('no longer has 6 of the 6 carers');
  expect(oneTouch.takeWrites()).toEqual([]);

  await call('carers.refresh', { connectionId, acceptsFewer: true });
  expect((await importRows(madeUpCarers(1, 5))).counts.created).toBe(1);
  expect((await resume(run)).counts).toMatchObject({ held: 1, created: 0 });
});

test('a held row and a failed one are closed when later runs add their people', async () => {
  const { oneTouch, importRows, withRetries } = await startTestEngine();
  oneTouch.has([bram]);
  const [held, faulty] = [{ ...bram, external_id: 'N9' }, madeUpCarer(2, { dob: 'soon' })];
  const run = await importRows([held, faulty], upsert);
  expect(run.counts).toMatchObject({ held: 1, failed: 1 });
  await importRows([held, madeUpCarer(2, { dob: '1990-01-02' })], { ...upsert, sendHeld: true });
  const closed = await withRetries(run);
  expect([closed.counts.held, stillFailed(closed), closed.canCarryOn]).toEqual([0, 0, false]);
});

test('a new carer who is archived from the start, and whose reply is lost, is not reported as rejected', async () => {
  const oneTouch = await startTestOneTouch({ ways: ['own-id-lookup', 'hides-archived'] });
  const { importRows, resume, rowsOf, call } = await startTestEngine({ oneTouch });
  oneTouch.on('create', afterApplying(drop), { times: 1 });
  const run = await resume(await importRows([{ ...bram, status: 'Left' }], { sendHeld: true }));
  const [row] = await rowsOf(run);
  expect(row).toMatchObject({ failure: 'toRetry', message: expect.stringContaining('may have added') });
  expect(await call('history.carerChanges', row)).toMatchObject([{ action: 'Perhaps added' }]);
});

describe('erasing a carer', () => {
  const osric = madeUpCarer(1, { external_id: '00772', firstname: 'Osric' });

  test.each([
    ['without its zeros', { ...osric, external_id: '772' }],
    ['without its zeros or his name', { external_id: '772' }],
    ['with two digits swapped', { ...osric, external_id: '00727', phone_mobile: undefined }],
  ])('takes a row that failed under his staff ID %s', async (_, row) => {
    const { home, call, importRows, rowsOf } = await startTestEngine();
    const [added] = await rowsOf(await importRows([osric]));
    const stranger = { external_id: '773', firstname: 'Edie', lastname: 'Madeup' };
    const run = await importRows([{ ...row, bank_account_number: '10000772' }, stranger], {
      ...upsert,
      operation: 'update',
    });
    await call('history.eraseCarer', added);
    expect(await rowsOf(run)).toMatchObject([{ externalId: '773' }]);
    expect(filesHolding(home, ['10000772', 'Osric'])).toEqual([]);
  });

  test('offers to erase him from the practice account too, and from the practice OneTouch', async () => {
    const { home, call, open, send, importRows, rowsOf } = await startTestEngine();
    await send((await open(csvOf([osric]), { connectionId: PRACTICE_CONNECTION_ID })).id);
    const [added] = await rowsOf(await importRows([osric]));
    const { alsoIn } = await call('history.eraseCarer', added);
    expect(alsoIn).toMatchObject([{ name: 'Osric Madeup', isPractice: true }]);
    await call('history.eraseCarer', alsoIn[0]);
    expect(filesHolding(home, ['Osric'])).toEqual([]);
  });
});

describe('a carer who is known by two staff IDs', () => {
  const old = { ...bram, status: 'Left', bank_account_number: '11111111' };
  const present = { ...old, external_id: 'N9', status: 'Active', bank_account_number: '22222222' };

  /** Bram has left, and has come back as N9. */
  async function startWithLink(choice = {}, options = {}) {
    const office = await startTestEngine(options);
    const { call, importRows, preview, plansOf } = office;
    await importRows([old], { sendHeld: true });
    const id = await preview([present]);
    const { carer } = (await plansOf(id))[0].holds[0].candidate;
    const link = { carer, hasComeBack: true, ...choice };
    await call('imports.decide', { id, rows: [2], decision: 'link', link });
    await call('imports.decide', { id, rows: [2], decision: 'send', only: 'bank' });
    return { ...office, id, carer };
  }

  test('is not put back by his old row when that comes alone, but can leave again under his new ID', async () => {
    const { id, send, importRows, rowsOf, oneTouch } = await startWithLink();
    await send(id);
    const [row] = await rowsOf(await importRows([old], upsert));
    expect(row.notes).toEqual([expect.stringMatching(/status/i), expect.stringMatching(/bank account/i)]);
    expect(oneTouch.valuesOf('T001')).toMatchObject({ status: ACTIVE, bank_account_number: '22222222' });

    const leaving = await importRows([{ ...present, status: 'Left' }], upsert);
    expect(leaving.counts).toMatchObject({ updated: 1, held: 0 });
  });

  test('is asked about when a new row has his linked ID in other capitals', async () => {
    const { id, send, importRows } = await startWithLink();
    await send(id);
    const run = await importRows([madeUpCarer(2, { external_id: 'n9' })], upsert);
    expect(run.counts).toMatchObject({ held: 1, created: 0 });
  });

  test('has no link left once the answer is taken back', async () => {
    const oneTouch = await startTestOneTouch({ ways: ['own-id-lookup', 'own-id-update'] });
    const { id, carer, call } = await startWithLink({ givesStaffId: true }, { oneTouch });
    await call('imports.decide', { id, rows: [2], decision: null });
    expect((await call('carers.details', { carer })).links).toEqual([]);
    oneTouch.edit('T001', { external_id: 'X1' });
    await call('carers.refresh', { connectionId: (await call('imports.get', { id })).connectionId });
    expect((await call('carers.details', { carer })).links).toEqual([]);
  });

  test('keeps the link after an undo, which says so', async () => {
    const { id, send, undo } = await startWithLink();
    expect((await undo(await send(id))).notes).toEqual([expect.stringContaining('keeps those links')]);
  });

  test('is erased with the failed rows that had his former name or a slip in his linked ID', async () => {
    const { id, carer, send, importRows, call, home } = await startWithLink();
    await send(id);
    const { firstname, lastname } = bram;
    const update = { operation: 'update', maxErrors: -1, setAsideProblems: true };
    await importRows([{ external_id: 'T010', firstname, lastname, bank_account_number: '33333333' }], update);
    await importRows([{ external_id: 'n9', bank_account_number: '44444444' }], update);
    await importRows([{ ...present, lastname: 'Renamed' }], upsert);
    await call('history.eraseCarer', { carer });
    expect(filesHolding(home, ['33333333', '44444444'])).toEqual([]);
  });
});

test('erasing a carer takes the record that was merged into theirs', async () => {
  const { oneTouch, importRows, preview, plansOf, call, send, home } = await startTestEngine();
  const row = { ...bram, bank_account_number: '11111111' };
  await importRows([row]);
  oneTouch.has([{ ...bram, external_id: 'H1' }]);
  oneTouch.carers.remove(oneTouch.carers.find('T001').id);
  const id = await preview([row]);
  const { carer } = (await plansOf(id))[0].holds[0].candidate;
  await call('imports.decide', { id, rows: [2], decision: 'link', link: { carer } });
  await send(id);
  await call('history.eraseCarer', { carer });
  expect(filesHolding(home, ['11111111'])).toEqual([]);
});

test('an undo takes back the answer that a doubtful row was the carer with its staff ID', async () => {
  const { importRows, call, resume, undo } = await startTestEngine();
  await importRows([bram]);
  const stranger = madeUpCarer(2, { external_id: 'T001', dob: '1999-09-09' });
  const run = await importRows([stranger], upsert);
  await call('runs.decide', { id: run.id, rows: [2], decision: 'send' });
  await undo(await resume(run));
  expect((await importRows([stranger], upsert)).counts).toMatchObject({ held: 1, updated: 0 });
});

test('a failed row does not make Muster forget who has gone from OneTouch', async () => {
  const { oneTouch, importRows, preview, plansOf, call, send } = await startTestEngine();
  await importRows([bram]);
  const id = await preview([{ ...bram, external_id: 'REC-1' }]);
  const { carer } = (await plansOf(id))[0].holds[0].candidate;
  await call('imports.decide', { id, rows: [2], decision: 'link', link: { carer } });
  await send(id);
  oneTouch.edit('T001', madeUpCarer(2, { dob: '1999-09-09', primary_email: 'other@example.org' }));

  const { firstname, lastname } = bram;
  const update = { operation: 'update', maxErrors: -1, setAsideProblems: true };
  expect((await importRows([{ external_id: 'REC-1', firstname, lastname }], update)).counts.failed).toBe(1);
  expect((await importRows([{ ...bram, dob: undefined }], upsert)).counts).toMatchObject({
    held: 1,
    created: 0,
  });
});

test('erasing a carer leaves their twin’s held row, and says so', async () => {
  const { importRows, erase, withRetries } = await startTestEngine();
  await importRows([{ ...bram, firstname: 'Tina' }]);
  const run = await importRows([{ ...bram, external_id: 'N9', firstname: 'Gina' }], upsert);
  expect((await erase('T001')).elsewhere).toEqual([expect.stringContaining('Staff ID N9')]);
  expect((await withRetries(run)).counts.held).toBe(1);
});
