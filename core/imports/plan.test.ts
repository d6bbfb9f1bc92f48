import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { drop, reply } from '../../tests/support/test-onetouch.ts';

const upsert = { operation: 'upsert' } as const;

test('the preview says what each row needs, writes nothing, and is what the run then does', async () => {
  const { oneTouch, call, preview, plansOf, send, rowsOf } = await startTestEngine();
  oneTouch.has(madeUpCarers(3));
  const id = await preview([
    madeUpCarer(1),
    madeUpCarer(2, { phone_mobile: NEW_MOBILE, location: 12, primary_email: 'cleo@example.org' }),
    madeUpCarer(4),
    madeUpCarer(3, { external_id: 'X3' }),
    madeUpCarer(5, { lastname: '' }),
    madeUpCarer(6, { location: '' }),
  ]);
  const plans = await plansOf(id);
  expect(plans.map((plan) => plan?.kind)).toEqual([
    'unchanged',
    'changed',
    'new',
    'held',
    undefined,
    undefined,
  ]);
  expect(plans[1].changes.toSorted((a, b) => a.field.localeCompare(b.field))).toEqual([
    { field: 'location', from: 'Northfield', to: 'Riverside' },
    { field: 'phone_mobile', from: '07700 900002', to: NEW_MOBILE },
    { field: 'primary_email', from: '', to: 'cleo@example.org' },
  ]);
  expect(await call('imports.review', { id })).toMatchObject({
    counts: { ready: 4, problems: 2 },
    plan: { counts: { new: 1, changed: 1, unchanged: 1, held: 1 }, lastingChanges: 1 },
  });
  expect(oneTouch.takeWrites()).toEqual([]);

  const rows = await rowsOf(await send(id, { setAsideProblems: true }));
  expect(rows.map(({ outcome }) => outcome)).toEqual([
    'unchanged',
    'updated',
    'created',
    'held',
    'failed',
    'failed',
  ]);
  expect(rows[1].changes).toEqual(plans[1].changes);
  expect(oneTouch.takeWrites()).toEqual(['T002', 'T004']);
});

test.each([
  [undefined, 11],
  [true, 12],
])(
  'in an upsert a fixed value goes to new carers only, unless told (forExisting: %s)',
  async (forExisting, location) => {
    const { oneTouch, call, open, send } = await startTestEngine();
    oneTouch.has(madeUpCarers(1));
    const { id, mapping } = await open(
      madeUpCarers(2).map(({ location: _, ...carer }) => withNewMobile(carer)),
      upsert,
    );
    const fixed = { field: 'location', origin: { kind: 'fixed', text: 'Riverside' }, forExisting };
    await call('imports.choose', { id, choices: { mapping: [...mapping, fixed] } });
    expect((await send(id)).counts).toMatchObject({ created: 1, updated: 1 });
    expect(oneTouch.valuesOf('T001')).toMatchObject({ location, phone_mobile: NEW_MOBILE });
    expect(oneTouch.valuesOf('T002').location).toBe(12);
  },
);

describe('only what changed', () => {
  const unlisted = [madeUpCarer(1, { town: 'Oldtown', bank_sort_code: '00-00-01' })];

  test('skips a row that equals the list, unless all are to be resent', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has(madeUpCarers(2));
    expect((await write(madeUpCarers(2), upsert)).counts.unchanged).toBe(2);
    expect(oneTouch.requests.map(({ kind }) => kind)).toEqual(['signIn', 'carers']);
    expect((await write(madeUpCarers(2), { ...upsert, resendAll: true })).counts.updated).toBe(2);
    expect(oneTouch.takeWrites()).toEqual(['T001', 'T002']);
  });

  test('sends fields that the list does not show once, and again only when they change', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has(unlisted);
    const sent = async (changes) => {
      await write([{ ...unlisted[0], ...changes }], { ...upsert, allow: ['bank-changes'] });
      return oneTouch.takeWrites().length;
    };
    const [moved, banked] = [{ town: 'Newtown' }, { bank_sort_code: '00-00-02' }];
    const counts = [];
    for (const changes of [{}, {}, moved, moved, {}, banked, banked, {}]) counts.push(await sent(changes));
    expect(counts).toEqual([1, 0, 1, 0, 1, 1, 0, 1]);
  });

  test('does not count a write that was refused', async () => {
    const { oneTouch, write } = await startTestWriter();
    await write(unlisted);
    const moved = [{ ...unlisted[0], town: 'Newtown' }];
    oneTouch.on('update', reply(422), { times: 1 });
    expect((await write(moved, upsert)).counts.failed).toBe(1);
    expect((await write(moved, upsert)).counts.updated).toBe(1);
  });

  test.each(['00-00-01', '00-00-02'])('sends %s after a write that is in doubt', async (bank_sort_code) => {
    const { oneTouch, write } = await startTestWriter();
    await write(unlisted);
    oneTouch.on('update', drop);
    const trusting = { ...upsert, allow: ['bank-changes'] };
    await write([{ ...unlisted[0], bank_sort_code: '00-00-02' }], trusting);
    oneTouch.mend();
    expect((await write([{ ...unlisted[0], bank_sort_code }], trusting)).counts.updated).toBe(1);
  });

  test('takes nothing that was written to one record for another with its staff ID', async () => {
    const { oneTouch, write } = await startTestWriter();
    await write(unlisted);
    const first = oneTouch.carers.find('T001').id;
    oneTouch.carers.change(first, { external_id: 'GONE' });
    oneTouch.has(madeUpCarers(1));
    expect((await write(unlisted, upsert)).counts.updated).toBe(1);

    // Nor is the first record forgotten, as two accounts at one address take turns in just this way.
    oneTouch.edit('T001', { external_id: 'OTHER' });
    oneTouch.carers.change(first, { external_id: 'T001', phone_mobile: NEW_MOBILE });
    expect(await write(unlisted, upsert)).toMatchObject({ counts: { unchanged: 1 }, noted: 1 });
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(NEW_MOBILE);
  });

  test('looks each carer up when the list cannot be read', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.has(madeUpCarers(2));
    oneTouch.on('carers', reply(404));
    const run = await write([madeUpCarer(1), withNewMobile(madeUpCarer(2)), madeUpCarer(3)], upsert);
    expect(run.counts).toMatchObject({ unchanged: 1, updated: 1, created: 1 });
    expect(oneTouch.takeWrites()).toEqual(['T002', 'T003']);
  });
});

test('a column that changes for many carers is one question, and one that changes for a few is none', async () => {
  const { oneTouch, call, preview } = await startTestEngine();
  oneTouch.has(madeUpCarers(12));
  const id = await preview(
    madeUpCarers(12).map((carer, n) => ({ ...withNewMobile(carer), location: n < 2 ? 12 : 11 })),
  );
  expect((await call('imports.review', { id })).plan).toMatchObject({
    fields: [
      { field: 'phone_mobile', carers: 12 },
      { field: 'location', carers: 2 },
    ],
    questions: [{ kind: 'sweeping', rows: 12, message: expect.stringContaining('mobile') }],
    sections: { toDecide: 0 },
  });
});

test('a past leaving date holds a new row, and offers to archive a carer who is there', async () => {
  const { oneTouch, call, preview, plansOf, send } = await startTestEngine();
  oneTouch.has(madeUpCarers(2));
  const dates = ['2020-01-31', '', '2020-01-31', '1900-01-01', `${new Date().getFullYear() + 1}-01-31`];
  const id = await preview(
    madeUpCarers(5).map((carer, n) => ({ ...carer, 'Leaving date': dates[n] })),
    { archive: { statusId: 51, externalIds: ['T001'] } },
  );
  const plans = await plansOf(id);
  expect(plans.map(({ kind }) => kind)).toEqual(['unchanged', 'unchanged', 'held', 'new', 'new']);
  expect(plans[2].holds).toMatchObject([{ kind: 'leaver' }]);
  expect(await call('imports.leavers', { id })).toMatchObject([
    { externalId: 'T001', leftOn: expect.any(String) },
  ]);
  await expect(send(id)).rejects.toThrow('Choose the status');

  await call('imports.choose', { id, choices: { archive: { statusId: 55, externalIds: ['T001'] } } });
  expect((await send(id)).counts).toMatchObject({ updated: 1, unchanged: 2, held: 1, created: 2 });
  expect(oneTouch.takeWrites()).toEqual(['T001', 'T004', 'T005']);
  expect(oneTouch.valuesOf('T001').status).toBe(55);
});

test('a choice made in the preview is remembered, until it is taken back', async () => {
  const { oneTouch, call, preview, importRows, send, restart } = await startTestEngine();
  oneTouch.has(madeUpCarers(1));
  const rows = [madeUpCarer(1, { external_id: 'X1' })];
  const decide = async (id, decision) =>
    (await call('imports.decide', { id, rows: [2], decision })).plan.counts;
  expect(await decide(await preview(rows), 'skip')).toMatchObject({ unchanged: 0, declined: 1 });
  await restart();
  expect((await importRows(rows, { ...upsert, sendHeld: true })).counts.unchanged).toBe(1);

  const id = await preview(rows);
  expect(await decide(id, null)).toMatchObject({ held: 1 });
  expect(await decide(id, 'send')).toMatchObject({ new: 1 });
  expect(oneTouch.takeWrites()).toEqual([]);
  expect((await send(id)).counts.created).toBe(1);
});

test('a row that the preview held is not sent because the list has since gone down', async () => {
  const { oneTouch, preview, send } = await startTestEngine();
  oneTouch.has(madeUpCarers(1));
  const id = await preview([madeUpCarer(1, { external_id: 'X1' })]);
  oneTouch.on('carers', reply(503));
  expect((await send(id)).counts.held).toBe(1);
  expect(oneTouch.takeWrites()).toEqual([]);
});

describe('a run that follows its preview', () => {
  async function previewed(rows) {
    const office = await startTestEngine();
    office.oneTouch.has(madeUpCarers(2));
    const id = await office.preview(rows);
    office.oneTouch.takeWrites();
    return { ...office, id };
  }

  test('does not read the list again to change carers, unless the preview is old', async () => {
    const { oneTouch, clock, id, preview, send } = await previewed([withNewMobile(madeUpCarer(1))]);
    expect((await send(id)).counts.updated).toBe(1);
    expect(oneTouch.received('carers')).toHaveLength(0);

    const later = await preview([withNewMobile(madeUpCarer(2))]);
    clock.setTime(new Date(clock.now().getTime() + 11 * 60_000));
    await send(later);
    expect(oneTouch.received('carers')).toHaveLength(2);
  });

  test('reads it again before adding anyone, and holds whoever was typed in meanwhile', async () => {
    const { oneTouch, id, send } = await previewed([madeUpCarer(3)]);
    oneTouch.has([madeUpCarer(3, { external_id: undefined })]);
    expect((await send(id)).counts.held).toBe(1);
  });

  test('adds nobody if the list has since gone down', async () => {
    const { oneTouch, id, send } = await previewed([madeUpCarer(3)]);
    oneTouch.on('carers', reply(503));
    expect((await send(id)).stop?.code).toBe('unavailable');
    expect(oneTouch.takeWrites()).toEqual([]);
  });
});

test('the same person twice in one sheet is added once, and their second row is held', async () => {
  const { oneTouch, importRows } = await startTestEngine();
  const ada = madeUpCarer(1, { dob: '1980-01-02' });
  const run = await importRows([ada, { ...ada, external_id: 'X1' }]);
  expect(run.counts).toMatchObject({ created: 1, held: 1 });
  expect(oneTouch.takeWrites()).toEqual(['T001']);
});

test('two rows that look like one person are no longer warned about once one is declined', async () => {
  const { call, preview } = await startTestEngine();
  const id = await preview([madeUpCarer(1), madeUpCarer(1, { external_id: 'X1' })]);
  const warnings = async () => (await call('imports.review', { id })).counts.warnings;
  expect(await warnings()).toBe(2);
  await call('imports.decide', { id, rows: [3], decision: 'skip' });
  expect(await warnings()).toBe(0);
});
