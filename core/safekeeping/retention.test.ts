import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { restoreReleasedFolder } from '../../tests/support/released-folder.ts';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { archivedStatuses } from '../contract/fields.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';
import { PRACTICE_LISTS } from '../practice/onetouch/contents.ts';
import { toVersion5 } from '../store/migrations/version-5.ts';
import { MIGRATIONS } from '../store/migrations.ts';
import { openDatabase } from '../system/sqlite.ts';

const DAY_MS = 86_400_000;
const ARCHIVED = archivedStatuses(PRACTICE_LISTS)[0].id;
const UPSERT = { operation: 'upsert', maxErrors: -1, allow: ['bank-changes'] } as const;
const ni = (n: number) => `JG10300${n}C`;
const account = (n: number) => `7300100${n}`;
const paid = (n: number, changes = {}) =>
  madeUpCarer(n, {
    ni_number: ni(n),
    bank_account_number: account(n),
    bank_account_name: `Payee ${n}`,
    ...changes,
  });

async function startAgeing(ways = []) {
  const office = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
  return {
    ...office,
    async after(days: number) {
      // Muster believes a long jump only on the third day that it is opened.
      for (const step of days > 31 ? [days - 2, 1, 1] : [days]) {
        office.clock.setTime(new Date(office.clock.now().getTime() + step * DAY_MS));
        await office.restart();
        await office.engine().open();
      }
    },
    kept: (...values: string[]) => values.filter((value) => filesHolding(office.home, [value]).length > 0),
  };
}

test('an old value is gone after 90 days and not before, while its change, and the present value, stay', async () => {
  const { importRows, after, kept, rowsOf, call, undo, oneTouch } = await startAgeing();
  await importRows([paid(1)]);
  const run = await importRows([paid(1, { bank_account_number: account(2), town: 'Ely' })], UPSERT);
  await after(89);
  expect(kept(account(1))).toHaveLength(1);
  await after(2);
  expect(kept(account(1), account(2), ni(1))).toEqual([account(2), ni(1)]);

  const [{ changes }] = await rowsOf(run);
  expect(changes).toEqual(
    expect.arrayContaining([{ field: 'bank_account_number', from: '(removed)', to: '(removed)' }]),
  );
  expect(changes).toHaveLength(2);
  const shown = [
    await call('runs.exchange', { id: run.id, row: 2 }),
    Buffer.from((await call('runs.resultFile', { id: run.id, kind: 'written' })).bytes).toString(),
  ];
  expect(shown).toMatchObject([
    { request: expect.stringContaining('"bank_account_number":"(removed)"') },
    expect.not.stringMatching(/removed|7300|\p{Cc}[ab]/u),
  ]);

  expect((await call('runs.previewUndo', { id: run.id })).rows[0].left).toContainEqual({
    field: 'bank_account_number',
    reason: 'removed',
  });
  await undo(run);
  expect(oneTouch.valuesOf('T001').bank_account_number).toBe(account(2));
});

test('rows that are to fix, held, unsent or in doubt keep theirs, until they have been dealt with', async () => {
  const { importRows, after, kept, oneTouch, fix, resume } = await startAgeing();
  await importRows([paid(1)]);
  const twin = paid(1, { external_id: 'T900', bank_account_number: account(3) });
  const run = await importRows([paid(2, { lastname: '' }), twin], UPSERT);
  expect(run.counts).toMatchObject({ failed: 1, held: 1 });
  oneTouch.on('create', reply(503));
  const stopped = await importRows([paid(4), paid(5)], UPSERT);
  oneTouch.mend();
  await after(200);
  expect(kept(account(3))).toHaveLength(1);
  await fix(run, [{ row: 2, field: 'lastname', text: 'Mended' }]);
  await resume(stopped);
  expect([2, 4, 5].map((n) => oneTouch.valuesOf(`T00${n}`).bank_account_number)).toEqual(
    [2, 4, 5].map(account),
  );
});

test('an archived carer’s values go too, and no plan changes', async () => {
  const { importRows, after, kept, preview, plansOf, oneTouch, call, connectionId } = await startAgeing();
  const born = { dob: '1980-01-01' };
  const leaver = (changes = {}) => paid(1, { ...born, status: ARCHIVED, ...changes });
  await importRows([paid(1, born), paid(2)]);
  await importRows([paid(2, { ni_number: ni(3) })], UPSERT);
  oneTouch.edit('T002', { ni_number: ni(4) });
  await importRows([paid(2, { ni_number: ni(3), town: 'Ely' })], UPSERT);
  await importRows([leaver()], UPSERT);
  const sheets = [
    leaver(),
    leaver({ bank_account_number: account(9) }),
    leaver({ bank_account_name: 'PAYEE 1' }),
    leaver({ ni_number: 'jg 10 30 01 c' }),
    leaver({ firstname: 'Somebody', ni_number: ni(8) }),
    leaver({ firstname: 'Respelt' }),
    madeUpCarer(7, { ni_number: ni(1) }),
    paid(2),
  ];
  async function plans() {
    const found = [];
    for (const row of sheets) {
      const id = await preview([row]);
      const [{ kind, changes, holds }] = await plansOf(id);
      found.push([kind, changes.map(({ field }) => field), holds.map((hold) => hold.kind)]);
      await call('imports.discard', { id });
    }
    return found;
  }
  const before = await plans();
  expect(before.map(([kind]) => kind)).toEqual([
    'unchanged',
    'held',
    'unchanged',
    'unchanged',
    'held',
    'changed',
    'held',
    'held',
  ]);
  await after(91);
  expect(kept(account(1), ni(1), 'Payee 1', ni(2), account(2))).toEqual([account(2)]);
  expect(await plans()).toEqual(before);

  const filter = { show: 'all' };
  const { bytes } = await call('carers.download', {
    account: connectionId,
    filter,
    format: 'csv',
    showsSensitive: true,
  });
  expect(Buffer.from(bytes).toString()).not.toMatch(/removed|(?![\r\n])\p{Cc}/u);
  await importRows([paid(1, { ...born, town: 'Back again' })], UPSERT);
  expect(oneTouch.valuesOf('T001')).toMatchObject(paid(1));
});

test('a held or unsent row that a later run has dealt with loses its values, and is no longer there to send', async () => {
  const { importRows, after, kept, withRetries } = await startAgeing();
  await importRows([paid(1)]);
  const twin = paid(1, { external_id: 'T900', bank_account_number: account(3) });
  const held = await importRows([twin], UPSERT);
  const trial = await importRows([paid(4), paid(5), paid(6)], { ...UPSERT, limit: 1 });
  const newer = { bank_account_number: account(9) };
  await importRows([{ ...twin, ...newer }, paid(5, newer)], { ...UPSERT, sendHeld: true });
  await importRows([madeUpCarer(6)], UPSERT);
  await after(91);
  expect(kept(account(3), account(5), account(6))).toEqual([account(6)]);
  expect([await withRetries(held), await withRetries(trial)]).toMatchObject([
    { canCarryOn: false },
    { canCarryOn: true, counts: { notSent: 1 } },
  ]);
});

test('where an update empties what it leaves out, a value that is no longer kept is never lost', async () => {
  const { importRows, after, oneTouch, rowsOf } = await startAgeing(['blanks-omitted']);
  const WHOLE = { ...UPSERT, wholeRecords: true };
  await importRows([paid(1, { status: ARCHIVED, town: 'Ely' })], { sendHeld: true });
  await after(1);
  await after(91);
  const moved = madeUpCarer(1, { postcode: 'CB7 4AA' });
  for (const options of [UPSERT, WHOLE])
    expect(await rowsOf(await importRows([moved], options))).toMatchObject([
      {
        outcome: 'failed',
        message: expect.stringContaining('bank account number in OneTouch, and Muster no longer has'),
      },
    ]);

  expect((await importRows([paid(1)], WHOLE)).counts.unchanged).toBe(1);
  expect((await importRows([moved], WHOLE)).counts.updated).toBe(1);
  expect(oneTouch.valuesOf('T001')).toMatchObject(paid(1, moved));
});

test('a decision about a value outlasts that value', async () => {
  const { importRows, after, kept, preview, plansOf, oneTouch, call, send, connectionId } =
    await startAgeing();
  const row = paid(1, { status: ARCHIVED });
  await importRows([row]);
  oneTouch.edit('T001', { ni_number: ni(4) });
  await call('carers.refresh', { connectionId, inFull: { show: 'all' } });
  const conflicting = { ...row, ni_number: ni(5) };
  const id = await preview([conflicting]);
  await call('imports.decide', { id, rows: [2], decision: 'skip' });
  await send(id, UPSERT);

  await after(91);
  expect(kept(ni(1), ni(4), ni(5))).toEqual([]);
  expect(await plansOf(await preview([conflicting]))).toMatchObject([
    { kind: 'declined', holds: [{ decision: 'skip' }] },
  ]);
});

test('the upgrade to format 5 gives a decision a key that needs neither value to be kept', () => {
  // The keys of the question whether carer 5006's JG103001C should replace JG103004C, as each format made them.
  const [keyFromValues, keyFromFingerprints] = ['5_8qZMGXS9qR1EcVXAWDXV', 's1I3wmrNTbcPe_TmJm0hjV'];
  const fields = { ni_number: { seen: { text: 'JG103004C' }, sent: [{ value: 'JG103001C' }] } };
  const history = openDatabase(':memory:', MIGRATIONS.slice(0, 4));
  onTestFinished(() => void history.close());
  history.exec(`INSERT INTO carers (account_id, onetouch_id, fields) VALUES (1, '5006', '${JSON.stringify(fields)}');
    INSERT INTO decisions VALUES (1, 'T001', '${keyFromValues}', 'skip')`);

  toVersion5(history);
  expect(history.prepare('SELECT key FROM decisions').pluck().all()).toEqual([keyFromFingerprints]);
});

test('a correction of a staff ID keeps no earlier NI number, and still finds its carer', async () => {
  const { importRows, after, kept, preview, call, send } = await startAgeing();
  const id = await preview([paid(2, { external_id: '' })]);
  await call('imports.edit', { id, cells: [{ row: 2, field: 'external_id', text: 'T002' }] });
  await send(id, UPSERT);
  await importRows([paid(2, { ni_number: ni(6), town: 'Ely' })], UPSERT);
  await after(91);
  expect(kept(ni(2))).toEqual([]);
  const again = await preview([paid(2, { external_id: '' })]);
  const { rows } = await call('imports.rows', { id: again, filter: {}, offset: 0, limit: 1 });
  expect(rows[0].texts.external_id).toBe('T002');
});

test('a shorter time takes effect at once', async () => {
  const { importRows, after, kept, call } = await startAgeing();
  await importRows([paid(1)]);
  await importRows([paid(1, { bank_account_number: account(2) })], UPSERT);
  await after(40);
  await call('settings.save', { retentionDays: 30 });
  expect(kept(account(1))).toEqual([]);
});

test('older runs count their days from the upgrade, which the app says until it has been heard', async () => {
  const { engineOptions, clock, home, expected } = await restoreReleasedFolder();
  async function openAfter(days: number) {
    clock.setTime(new Date(clock.now().getTime() + days * DAY_MS));
    const engine = createEngine(engineOptions);
    onTestFinished(() => engine.close());
    await engine.open();
    const call = async (name, input = {}) => unwrap(await engine.call(name, input));
    const { rows } = await call('runs.rows', { id: expected.ids.runs.bankChanged, offset: 0, limit: 1 });
    return { call, from: rows[0].changes.find(({ field }) => field === 'bank_account_number').from };
  }
  const { call, from } = await openAfter(400);
  expect([from, (await call('app.status')).notices]).toEqual([
    '10000001',
    [expect.stringContaining('Your earlier runs keep theirs until')],
  ]);
  await call('app.noticed');
  expect((await call('app.status')).notices).toEqual([]);
  for (const days of [30, 30, 29]) expect((await openAfter(days)).from).toBe('10000001');
  expect((await openAfter(2)).from).toBe('(removed)');
  expect(existsSync(join(home, 'backups', 'history-version-1.sqlite'))).toBe(false);
});
