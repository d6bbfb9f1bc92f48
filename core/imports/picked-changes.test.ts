import { userInfo } from 'node:os';
import { expect, test } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { reportRows } from '../../tests/support/report-rows.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { fullName } from '../register/people/carer.ts';

const [OLD, NEW] = ['07700 900801', '07700 900802'];
const PAYROLL = [madeUpCarer(1, { phone_mobile: OLD, town: 'Oldtown' })];

/** Payroll, which is a job, has added one carer. */
async function start() {
  const muster = await startOffice();
  const { call, connectionId, drop, send } = muster;
  const { id } = await drop('Payroll.csv', PAYROLL, { newJob: { name: 'Payroll', isWanted: true } });
  await send(id);
  const [carer] = await call('carers.keys', { account: connectionId, filter: { search: 'T001' } });
  return {
    ...muster,
    origins: async () => (await call('carers.details', { carer })).origins,
    /** As the dialog does it: the account is read first, and then the values are typed. */
    async edit(typed) {
      const { id } = await call('carers.change', { connectionId, carer, typed: {} });
      await call('imports.readAccount', { id });
      const { account } = await call('carers.change', { connectionId, carer, typed, importId: id });
      if (!account) await call('imports.readAccount', { id });
      return id;
    },
  };
}

test('an edit sends only what was typed, outlasts an unchanged payroll file, and can be undone', async () => {
  const { oneTouch, edit, send, drop, call, todo, undo } = await start();
  oneTouch.edit('T001', { town: 'Newtown' });
  const run = await send(await edit({ phone_mobile: NEW, dob: '3/2/1990', area: 'West' }));
  const edited = { phone_mobile: NEW, dob: '1990-02-03', area: 34, town: 'Newtown' };
  expect(oneTouch.valuesOf('T001')).toMatchObject(edited);

  for (const week of [2, 3]) {
    const { id, job } = await drop(`Payroll ${week}.csv`, PAYROLL);
    expect(job.name).toBe('Payroll');
    const { plan } = await call('imports.review', { id });
    expect(plan).toMatchObject({ sections: { toDecide: 0, changed: 0 }, questions: [] });
    expect((await send(id)).counts).toMatchObject({ updated: 0, held: 0 });
  }
  expect(oneTouch.valuesOf('T001')).toMatchObject(edited);
  // The only thing to do is to tell payroll that it is out of date.
  expect((await todo()).filter((item) => item.includes('T001'))).toEqual(['kept T001']);
  await undo(run);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe(OLD);
});

test.each([
  ['is down', 503, 'unsent Edited by hand'],
  ['rejects it', 422, 'toFix T001'],
])(
  'an edit that fails because OneTouch %s is still to do after payroll repeats the old value',
  async (_, status, item) => {
    const { oneTouch, edit, send, drop, todo } = await start();
    oneTouch.on('update', reply(status, { message: 'Not now.' }));
    await send(await edit({ phone_mobile: NEW }));
    oneTouch.mend();
    for (const town of ['Oldtown', 'Newtown']) {
      await send((await drop('Payroll.csv', [{ ...PAYROLL[0], town }])).id);
      expect(await todo()).toEqual([item]);
    }
    await send((await drop('Payroll.csv', [{ ...PAYROLL[0], phone_mobile: NEW }])).id);
    expect(await todo()).toEqual([]);
  },
);

test('an edit that met an outage is carried on with no question, after payroll has repeated the old value', async () => {
  const { oneTouch, edit, send, drop, resume } = await start();
  oneTouch.on('update', reply(503));
  const run = await send(await edit({ phone_mobile: NEW }));
  oneTouch.mend();
  await send((await drop('Payroll.csv', PAYROLL)).id);
  expect((await resume(run)).counts).toMatchObject({ updated: 1, held: 0 });
});

test('a rejected fix from a comparison is not read as emptying the fields that were ticked for other carers', async () => {
  const { oneTouch, call, connectionId, send } = await start();
  oneTouch.on('update', reply(422, { message: 'Not now.' }));
  const fixes = [
    { external_id: 'T001', phone_mobile: NEW },
    { external_id: 'P001', town: 'Newtown' },
  ];
  await call('carers.refresh', { connectionId });
  const run = await send((await call('carers.change', { connectionId, fixes })).id, { maxErrors: -1 });
  oneTouch.mend();
  const { id } = await call('imports.openRejected', { runId: run.id });
  await call('imports.readAccount', { id });
  await call('imports.accept', { id, rows: [1, 2], field: null });
  const { rows } = await call('imports.rows', { id, filter: {}, offset: 0, limit: 2 });
  expect(rows.map(({ plan }) => plan)).toMatchObject([1, 2].map(() => ({ kind: 'changed', notes: [] })));
});

test('a finding about half of a bank account is put right with the other half', async () => {
  const { call, open, drop, send } = await start();
  const banking = (bank_sort_code, bank_account_number) => [
    { ...PAYROLL[0], bank_sort_code, bank_account_number },
  ];
  await send((await drop('Bank.csv', banking('99-99-01', '70000001'), { firstBankDetails: 'send' })).id);
  async function fixesFor(sheet) {
    const { findings } = await call('imports.comparison', await open(sheet, { operation: 'update' }));
    return findings.filter(({ kind }) => kind === 'different').map(({ fix }) => fix);
  }
  const whole = { external_id: 'T001', bank_sort_code: '99-99-02', bank_account_number: '70000002' };
  expect(await fixesFor(banking('99-99-02', '70000002'))).toEqual([whole, whole]);
  for (const unusable of ['', '7000'])
    expect((await fixesFor(banking('99-99-02', unusable))).filter(Boolean)).toEqual([]);
});

test('a value that payroll once gave can be typed back in', async () => {
  const { oneTouch, edit, send } = await start();
  for (const phone_mobile of [NEW, OLD]) {
    await send(await edit({ phone_mobile }));
    expect(oneTouch.valuesOf('T001').phone_mobile).toBe(phone_mobile);
  }
});

test('a bad value is a problem of its own field, and a field cannot be emptied', async () => {
  const { edit, call } = await start();
  const id = await edit({ dob: '31/02/1990', town: 'Newtown' });
  const { rows } = await call('imports.rows', { id, filter: {}, offset: 0, limit: 1 });
  expect(rows[0].errors).toMatchObject([{ field: 'dob' }]);
  await expect(edit({ town: ' ' })).rejects.toThrow('Town can be emptied only in OneTouch itself.');
});

test('each value says which job or person gave it, and when it was last checked', async () => {
  const { oneTouch, edit, send, origins, call, connectionId } = await start();
  await send(await edit({ phone_mobile: NEW }));
  expect(await origins()).toMatchObject({
    town: { givenBy: ['the job “Payroll”'] },
    phone_mobile: { givenBy: [userInfo().username] },
  });
  oneTouch.edit('T001', { town: 'Newtown' });
  await call('carers.refresh', { connectionId, inFull: {} });
  expect(await origins()).toMatchObject({
    town: { givenBy: [] },
    phone_mobile: { givenBy: [userInfo().username], checkedAt: expect.any(String) },
  });
});

test('ticked findings add, update and archive their carers in one run, and the others stay as they are', async () => {
  const { call, connectionId, open, send, oneTouch } = await start();
  const sheet = [
    madeUpCarer(1, { phone_mobile: NEW, town: 'Unticked' }),
    madeUpCarer(2, { town: 'Newtown' }),
  ];
  const { findings } = await call('imports.comparison', await open(sheet, { operation: 'update' }));
  const ticked = findings.filter(({ field, externalId }) => field !== 'town' && /^(T|P001)/.test(externalId));
  const { id } = await call('carers.change', { connectionId, fixes: ticked.map(({ fix }) => fix) });
  oneTouch.takeWrites();
  await send(id);
  expect(oneTouch.takeWrites().sort()).toEqual(['P001', 'T001', 'T002']);
  expect(['T001', 'T002', 'P001'].map(oneTouch.valuesOf)).toMatchObject([
    { phone_mobile: NEW, town: 'Oldtown' },
    { town: 'Newtown' },
    { status: 54 },
  ]);
});

test('the result file of carers who were picked names them and their new area', async () => {
  const { call, connectionId, send } = await start();
  await call('carers.refresh', { connectionId });
  const carers = await call('carers.keys', { account: connectionId, filter: { search: 'T001' } });
  const run = await send((await call('carers.change', { connectionId, carers, field: 'area', to: 34 })).id);
  const { bytes } = await call('runs.resultFile', { id: run.id, kind: 'written' });
  expect(reportRows(bytes)).toMatchObject([{ area: 'West', Name: 'Bram Madeup' }]);
});

test('a paste is named for its first people, until one of them is erased', async () => {
  const { call, connectionId, send, erase } = await start();
  const bytes = csvOf([2, 3, 4, 5].map((number) => madeUpCarer(number)));
  const { id, fileName } = await call('imports.open', { fileName: 'Pasted rows', bytes, isPasted: true });
  const [first, second] = [2, 3].map((number) => fullName(madeUpCarer(number)));
  expect(fileName).toBe(`Pasted: ${first}, ${second} and 2 others`);
  await call('imports.choose', { id, choices: { connectionId } });
  const run = await send(id);
  await erase('T002');
  expect((await call('runs.get', run)).fileName).toBe(`Pasted: an erased carer, ${second} and 2 others`);
});

test('a comparison does not offer to archive a carer who may be in the sheet under a new staff ID', async () => {
  const { call, open } = await start();
  const sheet = [{ ...PAYROLL[0], external_id: 'N9' }];
  const { findings } = await call('imports.comparison', await open(sheet, { operation: 'update' }));
  expect(findings.filter(({ externalId, fix }) => externalId === 'T001' && fix)).toEqual([]);
  expect(findings).toContainEqual(expect.objectContaining({ externalId: 'T001', kind: 'missingFromSheet' }));
});
