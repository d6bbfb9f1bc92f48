import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, withNewMobile } from '../../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startOffice } from '../../../tests/support/test-jobs.ts';
import { afterApplying, hang, reply } from '../../../tests/support/test-onetouch.ts';

const STAFF = madeUpCarers(4);
const [FIRST, ...OTHERS] = STAFF;
const DAY_MS = 24 * 3_600_000;

async function startWithStaff(rows = STAFF) {
  const office = await startOffice();
  const sendWeek = (week) => office.sendDropped('staff.csv', week.map(asExported), {});
  await sendWeek(rows);
  return { ...office, sendWeek };
}

/** Muster's own headings would be taken for a download, which is not remembered as a job. */
const asExported = ({ external_id, firstname, ...rest }) => ({
  'Employee No': external_id,
  Forename: firstname,
  ...rest,
});

test('a carer has one item however many runs met the problem, and it goes when a later file puts it right', async () => {
  const { sendWeek, todo, call, drop, send } = await startWithStaff();
  expect(await todo()).toEqual([]);
  for (const starters of [[], [madeUpCarer(6)]]) {
    const { id } = await drop(
      'staff.csv',
      [...starters, ...STAFF, madeUpCarer(5, { location: 'Nowhere' })].map(asExported),
    );
    await send(id, { setAsideProblems: true });
  }
  expect(await todo()).toEqual(['toFix T005']);
  expect((await call('todo.list', {}))[0].message).toContain('Nowhere');
  await sendWeek([...STAFF, madeUpCarer(5)]);
  expect(await todo()).toEqual([]);
});

test('a row is over when the same list comes without it, but not after a trial or a file of other people', async () => {
  const { drop, send, todo, fileJob, run, saveFile } = await startOffice();
  const job = await fileJob([...STAFF, madeUpCarer(5, { location: 'Nowhere' })].map(asExported));
  const runWith = (rows) => saveFile('staff.csv', rows.map(asExported)) && run(job);
  await run(job);
  await runWith([FIRST, ...madeUpCarers(3, 6)]);
  await send((await drop('staff.csv', STAFF.map(asExported))).id, { limit: 1 });
  expect(await todo()).toEqual(['toFix T005']);
  await runWith(STAFF);
  expect(await todo()).toEqual([]);
});

test('rows held under wrong staff IDs are over when the list has the right ones', async () => {
  const { sendWeek, todo } = await startWithStaff();
  await sendWeek(STAFF.map((carer, index) => (index < 2 ? { ...carer, external_id: `X9${index}` } : carer)));
  expect(await todo()).toEqual(['held X90', 'held X91']);
  await sendWeek(STAFF);
  expect(await todo()).toEqual([]);
});

test('a held row is an item until it has been answered and sent', async () => {
  const banked = (number: string) =>
    STAFF.map((carer, index) => ({ ...carer, bank_account_number: index ? `7300100${index}` : number }));
  const { sendWeek, todo, call, resume } = await startWithStaff(banked('73001000'));
  await sendWeek(banked('61002000'));
  const run = await sendWeek(banked('61002000'));
  expect(await todo()).toEqual(['held T001']);
  expect(JSON.stringify(await call('todo.list', {}))).not.toMatch(/73001000|61002000/);

  await call('runs.decide', { id: run.id, rows: [2], decision: 'send' });
  expect(await todo()).toEqual(['held T001']);
  await resume(run);
  expect(await todo()).toEqual([]);
});

test('a value to clear, and a difference that was kept, go when OneTouch is put right by hand', async () => {
  const { sendWeek, todo, oneTouch } = await startWithStaff();
  const week = [{ ...FIRST, phone_mobile: '' }, ...OTHERS];
  oneTouch.edit('T002', { lastname: 'Edited' });
  await sendWeek(week);
  await sendWeek(week);
  expect(await todo()).toEqual(['toClear T001', 'kept T002']);

  oneTouch.edit('T001', { phone_mobile: '' });
  oneTouch.edit('T002', { lastname: OTHERS[0].lastname });
  await sendWeek(week);
  expect(await todo()).toEqual([]);
});

test('an item stays dismissed until its facts change', async () => {
  const { sendWeek, todo, call, oneTouch, restart } = await startWithStaff();
  oneTouch.edit('T002', { lastname: 'Edited' });
  await sendWeek(STAFF);
  const keys = (await call('todo.list', {})).map(({ key }) => key);
  await call('todo.dismiss', { keys, isDismissed: true });
  await restart();
  await sendWeek(STAFF);
  expect([keys.length, await todo()]).toEqual([1, []]);
  oneTouch.edit('T002', { lastname: 'Edited-Again' });
  await sendWeek(STAFF);
  expect(await todo()).toEqual(['kept T002']);
});

test('an unfinished run or import is an item until later work overtakes it', async () => {
  const { drop, send, sendWeek, todo, oneTouch } = await startWithStaff();
  const week = [withNewMobile(FIRST), ...OTHERS, ...madeUpCarers(3, 5)];
  await drop('draft.csv', week.map(asExported));
  expect(await todo()).toEqual(['unfinishedImport draft.csv']);
  oneTouch.on('create', reply(503));
  oneTouch.on('update', reply(503));
  await send((await drop('monday.csv', week.map(asExported))).id);
  expect(await todo()).toEqual(['unsent monday.csv']);
  oneTouch.mend();
  await sendWeek(week);
  expect(await todo()).toEqual([]);
});

test('a run that Muster closed on is overtaken even if a write was in doubt', async () => {
  const { oneTouch, call, open, restart, importRows, todo } = await startOffice();
  const sending = call('imports.send', { id: (await open(STAFF)).id, options: {} });
  await new Promise((restarted) => {
    const close = afterApplying((turn) => sending.then(() => restarted(restart())).then(() => hang(turn)));
    oneTouch.on('create', close, { key: 'T002' });
  });
  expect(await todo()).toEqual([expect.stringContaining('unsent')]);
  await importRows(STAFF, { operation: 'upsert' });
  expect(await todo()).toEqual([]);
});

test('a value that another import wrote is not blamed on OneTouch', async () => {
  const { sendWeek, importRows, call } = await startWithStaff();
  await importRows([withNewMobile(FIRST)], { operation: 'update' });
  const { id } = await sendWeek(STAFF);
  const { rows } = await call('runs.rows', { id, isNoted: true, offset: 0, limit: 5 });
  expect(rows[0].notes).toEqual([expect.stringContaining('through Muster')]);
});

test('a job that waits or is overdue is an item, until it has run', async () => {
  const { fileJob, run, todo, call, clock, sendWeek } = await startWithStaff();
  const job = await fileJob(madeUpCarers(2, 11), { name: 'Starters', maxChanges: 1 });
  await run(job);
  expect(await todo()).toEqual(['job Starters']);
  await run(job, true);

  const dropped = (await call('jobs.list', {})).find(({ name }) => name === 'Staff');
  await call('jobs.save', { ...dropped, schedule: { days: [1], times: ['09:00'] } });
  expect(await todo()).toEqual([]);
  clock.setTime(new Date(clock.now().getTime() + 8 * DAY_MS));
  expect(await todo()).toEqual(['overdue Staff']);
  await sendWeek(STAFF);
  expect(await todo()).toEqual([]);
});

test('the recovery key is an item until it has been saved', async () => {
  const { todo, call, chosen } = await startOffice({ encrypts: true });
  expect(await todo()).toEqual(['recoveryKey Recovery key']);
  await call('settings.saveKey', { folder: (await chosen('folder', scratchFolder())).path });
  expect(await todo()).toEqual([]);
});

test('a kept difference does not quote an old value of a sheet whose new one was refused', async () => {
  const { drop, oneTouch, call, send } = await startWithStaff();
  oneTouch.edit('T001', { phone_mobile: '07700900556' });
  const { id } = await drop('staff.csv', [withNewMobile(FIRST), ...OTHERS].map(asExported));
  await call('imports.decide', { id, rows: [2], decision: 'skip' });
  await send(id);
  expect(await call('todo.list', {})).toMatchObject([
    { message: expect.stringContaining('has a different one') },
  ]);
});

test('a row to fix stays an item when another input changes some other field', async () => {
  const { drop, send, todo, call, connectionId } = await startWithStaff();
  const faulty = await drop('staff.csv', [{ ...FIRST, dob: '31/02/1980' }, ...OTHERS].map(asExported));
  await send(faulty.id, { setAsideProblems: true });
  async function fix(values) {
    const { id } = await call('carers.change', { connectionId, fixes: [{ external_id: 'T001', ...values }] });
    await call('imports.readAccount', { id });
    await send(id);
  }
  await fix({ phone_mobile: '07700900555' });
  expect(await todo()).toEqual(['toFix T001']);
  await fix({ dob: '28/02/1980' });
  expect(await todo()).toEqual([]);
});

test('a leaving date that cannot be read is noted, though nothing else in its row is new', async () => {
  const dated = (leftOn: string) =>
    STAFF.map((carer, index) => ({ ...carer, 'Leaving date': index ? '' : leftOn }));
  const { sendWeek, call } = await startWithStaff(dated(''));
  const { id } = await sendWeek(dated('31/11/2026'));
  const { rows } = await call('runs.rows', { id, isNoted: true, offset: 0, limit: 10 });
  expect(rows).toMatchObject([
    { externalId: 'T001', notes: [expect.stringContaining('leaving date cannot be read')] },
  ]);
});

test('a bank account that was edited in Muster is an item until payroll has it too', async () => {
  const paidInto = (bank_account_number) =>
    STAFF.map((carer, index) => ({
      ...carer,
      bank_account_number: index ? `7100000${index}` : bank_account_number,
    }));
  const { sendWeek, send, todo, call, connectionId } = await startWithStaff(paidInto('70001111'));
  const fixes = [{ external_id: 'T001', bank_account_number: '70002222' }];
  const { id } = await call('carers.change', { connectionId, fixes });
  await call('imports.readAccount', { id });
  await call('imports.decide', { id, rows: [1], decision: 'send' });
  await send(id);
  await sendWeek(paidInto('70001111'));
  expect(await call('todo.list', {})).toMatchObject([
    { kind: 'kept', message: expect.stringContaining('••••2222 in OneTouch, but Staff has ••••1111') },
  ]);
  await sendWeek(paidInto('70002222'));
  expect(await todo()).toEqual([]);
});
