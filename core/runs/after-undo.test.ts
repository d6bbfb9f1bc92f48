import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

// The files that follow an undo must be treated as if the undone run had never been sent.

const STAFF = madeUpCarers(4);
const [FIRST, ...OTHERS] = STAFF;
const ARCHIVED = 54;

async function startWithStaff(rows = STAFF) {
  const office = await startOffice();
  const exported = (week) =>
    week.map(({ external_id, ...rest }) => ({ 'Employee No': external_id, ...rest }));
  const dropWeek = (week, choices?) => office.drop('staff.csv', exported(week), choices);
  const sendWeek = async (week, choices?) => office.send((await dropWeek(week, choices)).id);
  await sendWeek(rows);
  return { ...office, dropWeek, sendWeek };
}

test('a value that payroll has not caught up with is kept again once the run that overwrote it is undone', async () => {
  const { sendWeek, oneTouch, call, send, undo, connectionId } = await startWithStaff();
  async function setMobile(phone_mobile: string) {
    const { id } = await call('carers.change', {
      connectionId,
      fixes: [{ external_id: 'T001', phone_mobile }],
    });
    await call('imports.readAccount', { id });
    return send(id);
  }
  await setMobile('07700900555');
  await undo(await setMobile(FIRST.phone_mobile));
  await sendWeek(STAFF);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe('07700900555');
});

test.each([
  ['no status', {}],
  ['a status', { status: 'Active' }],
])('a file with %s asks whether to bring back a starter whom an undo archived', async (_, status) => {
  const withStatus = (carers) => carers.map((carer) => ({ ...carer, ...status }));
  const { sendWeek, undo, oneTouch, call, resume } = await startWithStaff(withStatus(STAFF));
  const week = withStatus([...STAFF, madeUpCarer(5)]);
  const run = await sendWeek(week);
  const active = oneTouch.valuesOf('T005').status;
  await undo(run, ARCHIVED);
  expect((await sendWeek(week.slice(0, -1))).counts).toMatchObject({ updated: 0, held: 0 });

  const asking = await sendWeek(week);
  expect(asking.counts).toMatchObject({ updated: 0, held: 1 });
  await call('runs.decide', { id: asking.id, rows: [6], decision: 'send' });
  await resume(asking);
  expect(oneTouch.valuesOf('T005').status).toEqual(active);

  await undo(asking);
  const again = await sendWeek(week);
  expect(again.counts).toMatchObject({ updated: 0, held: 1 });
  await call('runs.decide', { id: again.id, rows: [6], decision: 'skip' });
  expect((await sendWeek(week)).counts).toMatchObject({ updated: 0, held: 0 });
});

test('a file that only adds carers says that such a starter is still archived', async () => {
  const { sendWeek, undo, todo } = await startWithStaff();
  const week = [...STAFF, madeUpCarer(5)];
  await undo(await sendWeek(week), ARCHIVED);
  const run = await sendWeek(week, { operation: 'create', leavesExisting: true });
  expect(run.counts).toMatchObject({ unchanged: 4, failed: 1 });
  expect(await todo()).toEqual(['toFix T005']);
});

test('a comparison’s fix for such a starter changes only what was ticked', async () => {
  const { sendWeek, undo, oneTouch, call, send, connectionId } = await startWithStaff();
  await undo(await sendWeek([...STAFF, madeUpCarer(5)]), ARCHIVED);
  const fixes = [{ external_id: 'T005', phone_mobile: '07700900555' }];
  const { id } = await call('carers.change', { connectionId, fixes });
  await call('imports.readAccount', { id });
  expect((await send(id)).counts).toMatchObject({ updated: 1, held: 0 });
  expect(oneTouch.valuesOf('T005')).toMatchObject({ phone_mobile: '07700900555', status: ARCHIVED });
});

test('a leaver whose archiving is undone is on the to-do list again, until dismissed', async () => {
  const dated = (leftOn: string) => [{ ...FIRST, 'Leaving date': leftOn }, ...OTHERS];
  const { sendWeek, undo, todo, call } = await startWithStaff(dated(''));
  const run = await sendWeek(dated('10/01/2020'), { archive: { statusId: ARCHIVED, externalIds: ['T001'] } });
  expect(await todo()).toEqual([]);
  await undo(run);
  await sendWeek(dated('10/01/2020'));
  expect(await todo()).toEqual(['leaver T001']);

  await call('todo.dismiss', {
    keys: (await call('todo.list', {})).map(({ key }) => key),
    isDismissed: true,
  });
  await sendWeek(dated('10/01/2020'));
  expect(await todo()).toEqual([]);
});
