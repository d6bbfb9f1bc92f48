import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import { workbookOf } from '../../tests/support/test-draft.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { withStep } from '../contract/mapping.ts';

const upsert = { operation: 'upsert' } as const;
const ALL = { filter: {}, offset: 0, limit: 100 };

test('a leaving date that cannot be read holds its row, and a leaver who is filtered out is still offered', async () => {
  const { oneTouch, call, preview, plansOf } = await startTestEngine();
  oneTouch.has([madeUpCarer(5)]);
  const dates = ['Nov-25', '31/11/2025', 'N/A', '31/12/9999', '01/06/2020'];
  const rows = dates.map((date, index) => ({ ...madeUpCarer(index + 1), 'Leaving date': date }));
  const id = await preview(rows, {
    conditions: [{ heading: 'external_id', test: 'isNot', texts: ['T005'] }],
  });
  expect((await plansOf(id)).map(({ kind }) => kind)).toEqual(['held', 'held', 'new', 'new']);
  expect(await call('imports.leavers', { id })).toMatchObject([{ externalId: 'T005', leftOn: '2020-06-01' }]);
});

test('a sex or title goes in the form that the account uses, and any other can be matched for good', async () => {
  const { oneTouch, call, preview, send } = await startTestEngine();
  oneTouch.has([madeUpCarer(9, { sex: 'Female', title: 'Mrs' })]);
  const rows = [madeUpCarer(1, { sex: 'M', title: 'MR.' }), madeUpCarer(2, { sex: '2', title: 'Revd' })];
  const id = await preview(rows);
  const odd = (await call('imports.values', { id })).find(({ text }) => text === '2');
  expect(odd.state).toBe('unfamiliar');
  const to = odd.choices.find(({ name }) => name === 'Female').id;
  await call('imports.match', { id, matches: [{ field: 'sex', text: '2', to }] });
  await send(id);
  expect(oneTouch.valuesOf('T001')).toMatchObject({ sex: 'Male', title: 'Mr' });
  expect(oneTouch.valuesOf('T002')).toMatchObject({ sex: 'Female', title: 'Revd' });
  expect((await send(await preview(rows))).counts.unchanged).toBe(2);
});

test('an account number that was kept is not asked about next week', async () => {
  const { call, preview, send, importRows } = await startTestEngine();
  const rows = [madeUpCarer(1, { bank_account_number: '1234567' })];
  expect((await importRows(rows, upsert)).counts.failed).toBe(1);
  const id = await preview(rows);
  await call('imports.accept', { id, rows: [2], field: 'bank_account_number' });
  expect((await send(id)).counts.created).toBe(1);
  expect((await importRows(rows, upsert)).counts.unchanged).toBe(1);
});

test('IDs that are other people’s are named, and a prefix and its corrections last', async () => {
  const { oneTouch, call, preview, send, open, openAgain, rowsOf } = await startTestEngine();
  oneTouch.has(madeUpCarers(3));
  const rows = madeUpCarers(3).map((carer, index) => ({
    ...carer,
    firstname: `Zed${'abc'[index]}`,
    lastname: 'OTHER',
    phone_mobile: '',
  }));
  const refused = await preview(rows, { operation: 'create' });
  expect((await call('imports.review', { id: refused })).clashes).toBe(3);
  expect((await call('imports.rows', { id: refused, ...ALL })).rows[0].errors[0].message).toContain(
    'belongs to Bram Madeup',
  );
  expect(JSON.stringify(await rowsOf(await send(refused)))).not.toContain('belongs to Bram');

  const { id, mapping } = await open(rows, upsert);
  await call('imports.choose', {
    id,
    choices: { mapping: withStep(mapping, 'external_id', { kind: 'prefix', text: 'H' }) },
  });
  await call('imports.edit', { id, cells: [{ row: 2, field: 'lastname', text: 'Mended' }] });
  expect((await send(id)).counts.created).toBe(3);
  expect((await send((await openAgain(rows, upsert)).id)).counts.unchanged).toBe(3);
  expect(oneTouch.valuesOf('HT001').lastname).toBe('Mended');
});

test('a carer who is typed in is sent, and leaves nothing behind for the next empty grid', async () => {
  const { call, connectionId, send, oneTouch } = await startTestEngine();
  for (const carer of madeUpCarers(2)) {
    const { id } = await call('imports.openEmpty', {});
    await call('imports.choose', { id, choices: { connectionId } });
    expect((await call('imports.review', { id })).counts.rows).toBe(0);
    const cells = Object.entries(carer).map(([field, text]) => ({ row: 3, field, text: String(text) }));
    await call('imports.edit', { id, cells });
    expect((await send(id)).counts).toMatchObject({ created: 1, failed: 0 });
  }
  expect(oneTouch.takeWrites()).toEqual(['T001', 'T002']);
  expect((await call('corrections.list', { offset: 0, limit: 9 })).total).toBe(0);
});

test('erasing a carer takes their row of a joined sheet, and the bytes of a text file', async () => {
  const { call, open, importRows, erase, home } = await startTestEngine();
  await importRows([madeUpCarer(1)]);
  const staff = 'Staff ID,First name,Surname\nT001,Bram,Madeup\nT002,Zoë,Madeup';
  const { id } = await open(Buffer.from(staff), {}, true);
  const bytes = workbookOf({ Bank: 'Staff ID,Account number\nT001,73510001\nT002,73510002' });
  await call('imports.addFile', { id, fileName: 'bank.xlsx', bytes, as: 'columns' });
  await erase('T001');
  expect(filesHolding(home, ['73510001', 'Bram'])).toEqual([]);
  expect((await call('imports.rows', { id, ...ALL })).rows).toMatchObject([
    { values: { bank_account_number: '73510002' } },
  ]);
});
