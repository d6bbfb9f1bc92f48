import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { afterApplying, drop, reply } from '../../tests/support/test-onetouch.ts';

const upsert = { operation: 'upsert', maxErrors: -1 } as const;
const UNFINISHED = { unfinished: true, offset: 0, limit: 10 };
const NEW_MOBILES = [0, 1, 2, 3].map((n) => `07700 90099${n}`);
const email = (row: number) => ({ row, field: 'primary_email', text: `carer${row}@example.org` });
const linesOf = (bytes: Uint8Array) => Buffer.from(bytes).toString().trim().split('\r\n').length - 1;

/** Four carers are given a new mobile. OneTouch rejects the last three for their emails. */
async function threeRejected(options = {}) {
  const office = await startTestEngine();
  office.oneTouch.has(madeUpCarers(4));
  const sheet = madeUpCarers(4).map((carer, n) => ({
    ...carer,
    phone_mobile: NEW_MOBILES[n],
    primary_email: n > 0 ? 'bad' : '',
  }));
  const run = await office.importRows(sheet, { ...upsert, ...options });
  const fileOf = async (kind) => linesOf((await office.call('runs.resultFile', { id: run.id, kind })).bytes);
  const mobiles = () => sheet.map(({ external_id }) => office.oneTouch.valuesOf(external_id).phone_mobile);
  return { ...office, run, sheet, fileOf, mobiles };
}

describe('counts stay true', () => {
  test('when one of three rows is fixed', async () => {
    const { run, fix, withRetries, call, fileOf, rowsOf } = await threeRejected({ failedFile: 'folder' });
    expect((await fix(run, [email(4)])).counts).toMatchObject({ updated: 1, failed: 0 });
    expect(await withRetries(run)).toMatchObject({
      counts: { updated: 2, failed: 2 },
      failures: { toFix: 2 },
    });
    expect((await rowsOf(run)).map(({ outcome }) => outcome)).toEqual([
      'updated',
      'failed',
      'updated',
      'failed',
    ]);
    expect((await call('runs.list', { offset: 0, limit: 10 })).total).toBe(1);
    expect([await fileOf('written'), await fileOf('failed')]).toEqual([2, 2]);
    expect(linesOf(readFileSync(run.files.failed))).toBe(2);
  });

  test('when the failed file is corrected and imported, a little more each time', async () => {
    const { run, importRows, correctFailedFile, withRetries, call, rowsOf } = await threeRejected();
    const [first, second] = [{ primary_email: 'a@example.org' }, { primary_email: 'b@example.org' }];
    const files = [await correctFailedFile(run, [first]), await correctFailedFile(run, [first, second])];
    const part = await importRows(files[0], upsert);
    expect(part).toMatchObject({ fixes: run.id, counts: { updated: 1, failed: 2 } });
    expect((await rowsOf(part)).map(({ row }) => row)).toEqual([2, 3, 4]);
    expect(await withRetries(run)).toMatchObject({
      counts: { updated: 2, failed: 2 },
      failures: { toFix: 2 },
    });

    await importRows(files[1], upsert);
    expect(await withRetries(run)).toMatchObject({
      counts: { updated: 3, failed: 1 },
      failures: { toFix: 1 },
    });
    expect((await call('runs.list', { offset: 0, limit: 10 })).total).toBe(1);
  });

  test('when a row is left out, and brought back', async () => {
    const { run, call, withRetries, restart, fileOf } = await threeRejected();
    const { id } = await call('imports.openRejected', { runId: run.id });
    await call('imports.leaveOut', { id, rows: [3, 4, 5], leftOut: true });
    expect((await withRetries(run)).failures).toMatchObject({ toFix: 0, leftOut: 3 });
    expect([await call('imports.list', {}), await fileOf('failed')]).toEqual([[], 0]);
    await restart();
    await call('imports.leaveOut', { id, rows: [3], leftOut: false });
    expect((await withRetries(run)).failures).toMatchObject({ toFix: 1, leftOut: 2 });
  });

  test('when next week’s file puts the rows right', async () => {
    const { run, sheet, importRows, withRetries } = await threeRejected();
    await importRows(
      sheet.slice(0, 3).map((carer) => ({ ...carer, primary_email: '' })),
      upsert,
    );
    expect((await withRetries(run)).failures).toMatchObject({ toFix: 1, putRight: 2 });
  });
});

test('a run whose last row is rejected is finished, with one to fix', async () => {
  const { call, importRows } = await startTestEngine();
  const run = await importRows([madeUpCarer(1), madeUpCarer(2, { primary_email: 'bad' })]);
  expect(run).toMatchObject({ status: 'finished', stop: null, canCarryOn: false, failures: { toFix: 1 } });
  expect((await call('runs.list', UNFINISHED)).total).toBe(0);
});

test.each([0, -1])(
  'a 502 in mid-run is nothing to fix, and carries on (maximum errors %i)',
  async (maxErrors) => {
    const { oneTouch, call, importRows, resume } = await startTestEngine();
    oneTouch.on('create', reply(502), { key: 'T002' });
    const run = await importRows(madeUpCarers(3), { maxErrors });
    expect(run).toMatchObject({ canCarryOn: true, failures: { toFix: 0, toRetry: 1 } });
    expect(run.stop?.code).toBe(maxErrors === 0 ? 'unavailable' : undefined);
    expect((await call('imports.openRejected', { runId: run.id })).rowCount).toBe(0);
    oneTouch.mend();
    expect(await resume(run)).toMatchObject({ status: 'finished', counts: { created: 3 } });
  },
);

test('a row that met an outage waits to go again, though another sheet writes to its carer', async () => {
  const { oneTouch, importRows, resume } = await startTestEngine();
  await importRows(madeUpCarers(1));
  oneTouch.on('update', reply(429));
  const run = await importRows([madeUpCarer(1, { bank_account_number: '11111111' })], upsert);
  oneTouch.mend();
  await importRows([madeUpCarer(1, { town: 'Newtown' })], upsert);
  await resume(run);
  expect(oneTouch.valuesOf('T001').bank_account_number).toBe('11111111');
});

test('carrying a run on sends what is left of each of its parts', async () => {
  const { oneTouch, call, importRows, fix, withRetries, resume } = await startTestEngine();
  const run = await importRows([madeUpCarer(1, { lastname: '' }), madeUpCarer(2)]);
  oneTouch.on('create', drop);
  await fix(run, [{ row: 2, field: 'lastname', text: 'Mended' }]);
  oneTouch.mend();
  expect(await withRetries(run)).toMatchObject({ status: 'stopped', counts: { notSent: 2, failed: 0 } });
  expect((await call('runs.list', UNFINISHED)).rows).toMatchObject([{ id: run.id }]);
  expect(await resume(run)).toMatchObject({ status: 'finished', counts: { created: 2 } });
});

describe('a create in doubt', () => {
  test('is reported as created though next week’s file has changed the carer since', async () => {
    const { oneTouch, importRows, resume } = await startTestEngine();
    oneTouch.on('create', async (turn) => {
      oneTouch.on('any', drop);
      return afterApplying(drop)(turn);
    });
    const run = await importRows(madeUpCarers(1));
    oneTouch.mend();
    await importRows([withNewMobile(madeUpCarer(1))], upsert);
    expect((await resume(run)).counts).toMatchObject({ created: 1, failed: 0 });
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(NEW_MOBILE);
  });

  test('keeps what is corrected in the failed file, and is then nothing to fix', async () => {
    const { oneTouch, importRows, correctFailedFile, resume } = await startTestEngine();
    const sheet = [madeUpCarer(1, { primary_email: 'bad' })];
    oneTouch.on('create', (turn) => {
      oneTouch.on('any', reply(502));
      return reply(502)(turn);
    });
    const run = await importRows(sheet);
    oneTouch.mend();
    await importRows(await correctFailedFile(run, [{ primary_email: 'b@example.org' }]));
    expect(await resume(run)).toMatchObject({ counts: { created: 1 }, failures: { toFix: 0, putRight: 1 } });
    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(1);
  });
});

describe('undo', () => {
  const before = madeUpCarers(4).map(({ phone_mobile }) => phone_mobile);

  test('takes back a run’s fixes with it, whether made on screen or in the failed file', async () => {
    const { run, fix, importRows, correctFailedFile, undo, withRetries, mobiles } = await threeRejected();
    await fix(run, [email(3)]);
    await importRows(await correctFailedFile(run, [{ primary_email: '' }, { primary_email: '' }]), upsert);
    expect(mobiles()).toEqual(NEW_MOBILES);
    await undo(run);
    expect(mobiles()).toEqual(before);
    // The email that was added cannot be emptied again.
    expect((await withRetries(run)).undoing).toMatchObject({ state: 'partly', restored: 4, leftAlone: 1 });
  });

  test('of a later part alone leaves the rest, and says so', async () => {
    const { run, fix, undo, withRetries, mobiles } = await threeRejected();
    await undo(await fix(run, [{ ...email(3), text: '' }]));
    expect(mobiles()).toEqual([NEW_MOBILES[0], ...before.slice(1)]);
    expect((await withRetries(run)).undoing).toMatchObject({ state: 'partly', restored: 1, outstanding: 1 });
  });

  test('that OneTouch refuses has undone nothing, and can be tried again', async () => {
    const { oneTouch, importRows, undo, withRetries } = await startTestEngine();
    oneTouch.has(madeUpCarers(2));
    const run = await importRows(madeUpCarers(2).map(withNewMobile), upsert);
    oneTouch.on('update', reply(422));
    await undo(run);
    expect((await withRetries(run)).undoing).toMatchObject({ state: 'notUndone', outstanding: 2 });
    oneTouch.mend();
    await undo(run);
    expect((await withRetries(run)).undoing).toMatchObject({ state: 'undone', restored: 2, outstanding: 0 });
  });

  test('puts back an edit that was made in OneTouch, which an old sheet then cannot overwrite', async () => {
    const { oneTouch, importRows, undo } = await startTestEngine();
    await importRows(madeUpCarers(1));
    oneTouch.edit('T001', { phone_mobile: '07700 900777' });
    const run = await importRows([withNewMobile(madeUpCarer(1))], { ...upsert, sendHeld: true });
    expect((await undo(run)).counts.updated).toBe(1);
    expect(await importRows(madeUpCarers(1), upsert)).toMatchObject({ counts: { unchanged: 1 }, noted: 1 });
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe('07700 900777');
  });

  test('that is itself undone has undone nothing', async () => {
    const { oneTouch, importRows, undo, withRetries } = await startTestEngine();
    oneTouch.has(madeUpCarers(1));
    const run = await importRows([withNewMobile(madeUpCarer(1))], upsert);
    await undo(await undo(run));
    expect((await withRetries(run)).undoing).toMatchObject({ state: 'notUndone', outstanding: 1 });
  });

  test('ends a trial, so that the rest of the mistake cannot be sent', async () => {
    const { oneTouch, call, importRows, undo, withRetries, resume } = await startTestEngine();
    oneTouch.has(madeUpCarers(8));
    const run = await importRows(madeUpCarers(8).map(withNewMobile), { ...upsert, limit: 5 });
    await call('history.eraseRun', await undo(run));
    expect(await withRetries(run)).toMatchObject({ canCarryOn: false, stop: { code: 'asked' } });
    expect((await call('runs.list', UNFINISHED)).total).toBe(0);
    await expect(resume(run)).rejects.toThrow('has been undone');
  });

  describe('of a bank number', () => {
    const banked = (bank_account_number: string) => [madeUpCarer(1, { bank_account_number })];
    const allowed = { ...upsert, allow: ['bank-changes' as const] };
    async function wrongNumber() {
      const office = await startTestEngine();
      await office.importRows(banked('11111111'));
      const run = await office.importRows(banked('22222222'), allowed);
      return { ...office, run, number: () => office.oneTouch.valuesOf('T001').bank_account_number };
    }

    test('puts back the one that Muster wrote before', async () => {
      const { run, call, undo, number } = await wrongNumber();
      expect((await call('runs.previewUndo', run)).rows[0].restores).toMatchObject([{ to: '11111111' }]);
      expect(await undo(run)).toMatchObject({ counts: { updated: 1 }, leftAlone: 0 });
      expect(number()).toBe('11111111');
    });

    test('leaves one that a later run wrote, and totals it', async () => {
      const { run, importRows, undo, number } = await wrongNumber();
      await importRows(banked('33333333'), allowed);
      expect(await undo(run)).toMatchObject({ counts: { updated: 0 }, leftAlone: 1 });
      expect(number()).toBe('33333333');
    });

    test.each([drop, afterApplying(drop)])('is sent again while it is in doubt', async (fault) => {
      const { oneTouch, run, undo, number, withRetries } = await wrongNumber();
      oneTouch.on('update', fault);
      await undo(run);
      oneTouch.mend();
      await undo(run);
      expect([number(), (await withRetries(run)).undoing.state]).toEqual(['11111111', 'undone']);
    });
  });
});

describe('a leaver who is ticked', () => {
  const archive = { statusId: 54, externalIds: ['T001'] };
  const leaver = (changes) => [{ ...madeUpCarer(1, changes), 'Leaving date': '2020-01-31' }];

  test('stays archived when the same file, which still says Active, is sent again', async () => {
    const { oneTouch, preview, send, importRows } = await startTestEngine();
    const sheet = leaver({ status: 'Active', town: 'Newtown' });
    oneTouch.has(madeUpCarers(1));
    await send(await preview(sheet, { archive }));
    expect(oneTouch.valuesOf('T001')).toMatchObject({ status: 54, town: 'Newtown' });
    oneTouch.takeWrites();

    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(1);
    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(1);
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  test('stays archived the second time, though a person once chose to bring her back', async () => {
    const { oneTouch, call, preview, send, importRows } = await startTestEngine();
    const sheet = leaver({ status: 'Active' });
    oneTouch.has([madeUpCarer(1, { status: 54 })]);
    const id = await preview(sheet);
    await call('imports.decide', { id, rows: [2], decision: 'send' });
    expect((await send(id)).counts.updated).toBe(1);
    await send(await preview(sheet, { archive }));
    expect((await importRows(sheet, upsert)).counts.unchanged).toBe(1);
    expect(oneTouch.valuesOf('T001').status).toBe(54);
  });

  test('is archived, as Send says, though her own row is held', async () => {
    const { oneTouch, call, preview, send, importRows } = await startTestEngine();
    await importRows([madeUpCarer(1, { bank_account_number: '11111111' })]);
    const id = await preview(leaver({ bank_account_number: '22222222' }), { archive });
    expect((await call('imports.review', { id })).plan).toMatchObject({ counts: { held: 1 }, archives: 1 });
    expect((await send(id)).counts).toMatchObject({ held: 1, updated: 1 });
    expect(oneTouch.valuesOf('T001')).toEqual(
      madeUpCarer(1, { status: 54, bank_account_number: '11111111' }),
    );
  });

  test('is not archived on the word of a row that may be about somebody else', async () => {
    const { oneTouch, call, preview } = await startTestEngine();
    oneTouch.has(madeUpCarers(1));
    const id = await preview(leaver({ firstname: 'Pru', lastname: 'Other' }), { archive });
    expect((await call('imports.review', { id })).plan).toMatchObject({ counts: { held: 1 }, archives: 0 });
  });

  test('has both of her rows undone', async () => {
    const { oneTouch, preview, send, undo } = await startTestEngine();
    oneTouch.has(madeUpCarers(1));
    await undo(await send(await preview(leaver({ phone_mobile: NEW_MOBILE }), { archive })));
    expect(oneTouch.valuesOf('T001')).toEqual(madeUpCarer(1, { status: 51 }));
  });
});
