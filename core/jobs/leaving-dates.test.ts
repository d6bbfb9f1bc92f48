import { expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

// The clock starts on 2 March 2026.
const [ACTIVE, LEFT] = [51, 54];

const row = (n: number, Status = 'Active', leaves = '', Team = 'Care') => ({
  ...madeUpCarer(n),
  Status,
  'Leaving date': leaves,
  Team,
});
const staff = (first = row(1)) => [first, row(2), row(3), row(4)];

async function startWithJob(settings = {}, rows = staff(), choices = {}) {
  const office = await startOffice();
  const job = await office.fileJob(rows, settings, { operation: 'upsert', ...choices });
  await office.run(job);
  return {
    ...office,
    job,
    runWith(next) {
      office.saveFile('staff.csv', next);
      return office.run(job);
    },
    goTo: (day: string) => office.clock.setTime(new Date(`${day}T12:00:00Z`)),
    statusOf: (n: number) => office.oneTouch.valuesOf(`T00${n}`)?.status,
  };
}

test('the status Left waits until the last day has passed', async () => {
  const { runWith, goTo, statusOf, todo } = await startWithJob();
  const rows = staff(row(1, 'Left', '30/03/2026'));
  for (const day of ['2026-03-03', '2026-03-30']) {
    goTo(day);
    expect([(await runWith(rows)).status, statusOf(1), await todo()]).toEqual(['finished', ACTIVE, []]);
  }
  goTo('2026-03-31');
  expect(await todo()).toEqual(['leaver T001']);
  expect([(await runWith(rows)).status, statusOf(1), await todo()]).toEqual(['finished', LEFT, []]);
});

test.each([
  ['no leaving date', 'Left', '', LEFT],
  ['a leaving date that has passed', 'Left', '27/02/2026', LEFT],
  ['another kind of status', 'On Leave', '30/03/2026', 52],
])('a status with %s goes at once', async (_, status, leaves, sent) => {
  const { runWith, statusOf, todo } = await startWithJob();
  await runWith(staff(row(1, status, leaves)));
  expect([statusOf(1), await todo()]).toEqual([sent, []]);
});

test.each(['end of March', '31/02/2026'])(
  'the status Left is asked about if the date is “%s”',
  async (leaves) => {
    const { runWith, statusOf, todo } = await startWithJob();
    await runWith(staff(row(1, 'Left', leaves)));
    expect([statusOf(1), await todo()]).toEqual([ACTIVE, ['held T001']]);
    await runWith(staff(row(1, 'Left', '27/02/2026')));
    expect([statusOf(1), await todo()]).toEqual([LEFT, []]);
  },
);

test.each([
  ['months later is a rehire', '02/02/2026', []],
  ['days later is a recruit who withdrew', '07/07/2025', ['leaver T001']],
])('a leaving date with a start date %s', async (_, starts, items) => {
  const starting = (rows, date_start) => rows.map((one) => ({ ...one, date_start }));
  const { runWith, todo } = await startWithJob({}, starting(staff(), starts));
  await runWith(starting(staff(row(1, 'Active', '30/06/2025')), starts));
  expect(await todo()).toEqual(items);
});

test.each([
  ['as it was', [], '20/02/2026', []],
  ['saved again', [row(6)], '20/02/2026', []],
  ['with a later date', [], '27/02/2026', ['leaver T001']],
])('after a leaving date is withdrawn, an old file %s', async (_, added, date, leavers) => {
  const { runWith, todo } = await startWithJob();
  const week = (leaves: string, lastname: string) =>
    staff(row(1, 'Active', leaves)).map((one, index) => (index > 1 ? { ...one, lastname } : one));
  await runWith(week('20/02/2026', 'Oldname'));
  await runWith(week('', 'Newname'));
  expect((await runWith([...week(date, 'Oldname'), ...added])).status).toBe('attention');
  expect((await todo()).filter((item) => item.startsWith('leaver'))).toEqual(leavers);
});

test('a leaver who is still active is in the run’s notes, the job’s cause and the to-do list, until archived', async () => {
  const { runWith, call, todo, oneTouch, statusOf } = await startWithJob();
  const rows = staff(row(1, 'Active', '20/02/2026'));
  const ended = await runWith(rows);
  expect([ended.status, ended.causes, statusOf(1)]).toEqual(['attention', ['leavers'], ACTIVE]);
  expect((await call('runs.get', { id: ended.runId })).notes.join()).toContain('Bram Madeup');
  await runWith(rows);
  expect(await todo()).toEqual(['leaver T001']);

  oneTouch.edit('T001', { status: LEFT });
  expect([(await runWith(rows)).status, statusOf(1), await todo()]).toEqual(['finished', LEFT, []]);
});

test('a job can archive leavers, within its limit', async () => {
  const { runWith, job, call, statusOf, todo } = await startWithJob({ archivesLeaversAs: LEFT });
  await call('jobs.save', { ...job, maxChanges: 1 });
  const left = (n: number) => row(n, 'Active', '20/02/2026');
  expect(await runWith([left(1), left(2), row(3), row(4)])).toMatchObject({ hasTooManyChanges: true });
  expect([statusOf(1), statusOf(2)]).toEqual([ACTIVE, ACTIVE]);

  for (const summary of ['1 archived.', 'Nothing had changed.'])
    expect([await runWith(staff(left(1))), statusOf(1), await todo()]).toMatchObject([
      { status: 'finished', summary },
      LEFT,
      [],
    ]);
});

test('a leaving date that passes between two files is on the to-do list the next day, unless it was withdrawn', async () => {
  const { runWith, goTo, todo } = await startWithJob();
  await runWith([row(1, 'Active', '05/03/2026'), row(2, 'Active', '05/03/2026'), row(3), row(4)]);
  await runWith(staff(row(1, 'Active', '05/03/2026')));
  goTo('2026-03-05');
  expect(await todo()).toEqual([]);
  goTo('2026-03-06');
  expect(await todo()).toEqual(['leaver T001']);
});

test('a job takes back a date that it shared with a one-off import, but not one that it never had', async () => {
  const { importRows, runWith, goTo, todo } = await startWithJob();
  const leaving = (n: number) => row(n, 'Active', '05/03/2026');
  await importRows([leaving(1), leaving(2)], { operation: 'upsert' });
  await runWith(staff(leaving(1)));
  await runWith(staff());
  goTo('2026-03-06');
  expect(await todo()).toEqual(['leaver T002']);
});

test.each([
  ['an archived status', row(5, 'Retired'), 1],
  ['a leaving date that has passed', row(5, 'Active', '20/02/2026'), 1],
  ['a leaving date to come', row(5, 'Active', '20/04/2026'), 0],
  ['a pending status', row(5, 'Onboarding'), 0],
])('a new row with %s', async (_, starter, held) => {
  const { runWith, call } = await startWithJob();
  const { runId } = await runWith([...staff(), starter]);
  expect((await call('runs.get', { id: runId })).counts).toMatchObject({ held, created: 1 - held });
});

test.each([
  ['Leaving date', 'waiting'],
  ['Termination Date', 'waiting'],
  ['Last appraisal', 'finished'],
])('a job that first meets a column “%s” ends as %s', async (heading, status) => {
  const carers = [1, 2, 3].map((n) => madeUpCarer(n));
  const { runWith, oneTouch } = await startWithJob({}, carers);
  const ended = await runWith([...carers, madeUpCarer(5, { [heading]: '20/02/2026' })]);
  expect([ended.status, oneTouch.valuesOf('T005') === undefined]).toEqual([status, status === 'waiting']);
  if (status === 'waiting') expect(ended.summary).toContain(heading);
});

test.each([
  [
    'filter',
    { conditions: [{ heading: 'Team', test: 'is', texts: ['Care'] }] },
    staff(row(1, 'Active', '', 'Office')),
  ],
  ['complete list', { isCompleteList: true }, staff().slice(1)],
])(
  'a carer who drops out of a job’s %s may have left, until they are back in it',
  async (_, settings, without) => {
    const { runWith, todo, statusOf } = await startWithJob({ ...settings, archivesLeaversAs: LEFT });
    await runWith(without);
    expect([await todo(), statusOf(1)]).toEqual([['possibleLeaver T001'], ACTIVE]);
    await runWith(staff());
    expect(await todo()).toEqual([]);
  },
);

test.each([
  ['with no filter', {}],
  ['that filters on the column', { conditions: [{ heading: 'Active', test: 'is', texts: ['Yes'] }] }],
])('a carer who gets No under “Active” may have left, in a job %s', async (_, settings) => {
  const flagged = (first) =>
    [1, 2, 3, 4].map((n) => ({ ...madeUpCarer(n), Active: n === 1 ? first : 'Yes' }));
  const { runWith, todo } = await startWithJob(settings, flagged('Yes'));
  await runWith(flagged('No'));
  expect(await todo()).toEqual(['possibleLeaver T001']);
  await runWith(flagged('Yes'));
  expect(await todo()).toEqual([]);
});

test('a record that a source calls inactive is not added as a current carer', async () => {
  const { source, openTable, send, oneTouch } = await startOffice();
  const { sourceId } = await source([1, 2].map((n) => ({ ...madeUpCarer(n), is_active: n === 1 })));
  await send((await openTable(sourceId)).id);
  expect(oneTouch.takeWrites()).toEqual(['T001']);
});

test('a carer who is merely absent from a list that is not complete is no leaver', async () => {
  const { runWith, todo } = await startWithJob();
  expect([(await runWith(staff().slice(1))).status, await todo()]).toEqual(['finished', []]);
});

test('an import under no job names only the leavers in its own file', async () => {
  const { importRows } = await startOffice();
  await importRows(staff());
  const upsert = { operation: 'upsert' };
  expect((await importRows([row(1, 'Active', '20/02/2026')], upsert)).leavers).toHaveLength(1);
  expect((await importRows([madeUpCarer(2)], upsert)).leavers).toEqual([]);
});

test('a leaver who was archived by hand is no leaver once a job has brought them back', async () => {
  const { runWith, importRows, oneTouch, todo, statusOf, call, resume } = await startWithJob();
  await importRows([row(1, 'Active', '20/02/2026')], { operation: 'upsert' });
  oneTouch.edit('T001', { status: LEFT });
  await runWith(staff(row(1, 'Left')));
  const { runId: id } = await runWith(staff());
  await call('runs.decide', { id, rows: [2], decision: 'send' });
  await resume({ id });
  expect([statusOf(1), await todo()]).toEqual([ACTIVE, []]);
});

test('a rehire whom payroll called active all along is asked about, once', async () => {
  const { runWith, call, oneTouch, statusOf, resume } = await startWithJob({ archivesLeaversAs: LEFT });
  await runWith(staff(row(1, 'Active', '20/02/2026')));
  expect(statusOf(1)).toBe(LEFT);
  await runWith(staff());
  const { runId: id } = await runWith(staff());
  const [{ held }] = (await call('runs.rows', { id, outcome: 'held', offset: 0, limit: 5 })).rows;
  expect([statusOf(1), held.holds[0].message]).toEqual([LEFT, expect.stringContaining('come back')]);
  await call('runs.decide', { id, rows: [2], decision: 'send' });
  await resume({ id });
  oneTouch.takeWrites();
  expect([statusOf(1), (await runWith(staff())).status, oneTouch.takeWrites()]).toEqual([
    ACTIVE,
    'finished',
    [],
  ]);
});

test('the leaving date in a row about somebody else never reaches the carer who has its staff ID', async () => {
  const { runWith, call, todo, statusOf } = await startWithJob({ archivesLeaversAs: LEFT });
  const stranger = { ...row(7, 'Active', '20/02/2026'), external_id: 'T001' };
  const { runId: id } = await runWith(staff(stranger));
  await call('runs.decide', { id, rows: [2], decision: 'skip' });
  await runWith(staff(stranger));
  expect([statusOf(1), await todo()]).toEqual([ACTIVE, []]);
});

test('an unreadable leaving date beside a working status is on the to-do list, until it is corrected', async () => {
  const { runWith, call, todo, statusOf } = await startWithJob({ archivesLeaversAs: LEFT });
  for (const _ of [1, 2]) await runWith(staff(row(1, 'Active', 'end of Feb')));
  expect([await call('todo.list', {}), statusOf(1)]).toMatchObject([
    [{ kind: 'possibleLeaver', externalId: 'T001', message: expect.stringContaining('cannot be read') }],
    ACTIVE,
  ]);
  await runWith(staff(row(1, 'Active', '30/04/2026')));
  expect(await todo()).toEqual([]);
});

const unranked = (n: number, more = {}) => ({
  ...madeUpCarer(n),
  date_start: '01/06/2020',
  'Leaving date': '',
  ...more,
});
const LEAVES = { 'Leaving date': '20/02/2026' };

test.each([
  ['her leaving date is removed', {}, ['held T001']],
  [
    'she has a new start date beside her old leaving date',
    { ...LEAVES, date_start: '02/03/2026' },
    ['held T001'],
  ],
  ['her row stays as it was', LEAVES, []],
  ['her row gets a forwarding address', { ...LEAVES, town: 'Newtown' }, []],
  ['her old start date is corrected', { ...LEAVES, date_start: '08/06/2020' }, []],
])(
  'with no statuses in the file, an archived leaver is asked about or not when %s',
  async (_, now, items) => {
    const week = (first = {}) => [unranked(1, first), unranked(2), unranked(3), unranked(4)];
    const { runWith, todo, statusOf } = await startWithJob({ archivesLeaversAs: LEFT }, week());
    await runWith(week(LEAVES));
    for (const _ of [1, 2]) {
      await runWith(week(now));
      expect([await todo(), statusOf(1)]).toEqual([items, LEFT]);
    }
  },
);

test('a carer who was archived by hand is asked about when she has a new start date, and a yes brings her back', async () => {
  const { runWith, oneTouch, call, statusOf, todo } = await startWithJob(
    {},
    [1, 2, 3].map((n) => unranked(n)),
  );
  oneTouch.edit('T001', { status: LEFT });
  const rows = [unranked(1, { date_start: '02/03/2026' }), unranked(2), unranked(3)];
  const { runId: id } = await runWith(rows);
  expect((await call('todo.list', {}))[0].message).toContain('the sheet lists them as working again');
  await call('runs.decide', { id, rows: [2], decision: 'send' });
  await call('runs.wait', { id: (await call('runs.resume', { id })).id });
  expect([(await runWith(rows)).status, statusOf(1), await todo()]).toEqual(['finished', ACTIVE, []]);
});

test('a leaver who is called active again beside her old leaving date is held by a job, and noted by an import', async () => {
  const { runWith, importRows, rowsOf, statusOf, todo } = await startWithJob();
  await runWith(staff(row(1, 'Left', '20/02/2026')));
  const rows = staff(row(1, 'Active', '20/02/2026')).with(1, row(2, 'On Leave'));
  const [{ notes }] = await rowsOf(await importRows(rows, { operation: 'upsert' }));
  expect(notes).toEqual([expect.stringContaining('so they stay archived')]);
  await runWith(rows);
  expect([statusOf(1), await todo()]).toEqual([LEFT, ['held T001']]);
});

test('a no to one rehire does not hide the next, and a start date that moves by days is no rehire', async () => {
  const week = (date_start) => [unranked(1, { date_start }), unranked(2), unranked(3)];
  const { runWith, oneTouch, call, todo } = await startWithJob({}, week('01/06/2020'));
  oneTouch.edit('T001', { status: LEFT });
  expect((await runWith(week('02/06/2020'))).status).toBe('finished');
  const { runId: id } = await runWith(week('02/02/2026'));
  await call('runs.decide', { id, rows: [2], decision: 'skip' });
  expect((await runWith(week('02/02/2026'))).status).toBe('finished');
  await runWith(week('02/09/2026'));
  expect(await todo()).toContain('held T001');
});

test('an import with no job asks about a leaver whom a job archived, once her leaving date has gone', async () => {
  const { runWith, importRows } = await startWithJob({ archivesLeaversAs: LEFT });
  await runWith(staff(row(1, 'Active', '20/02/2026')));
  const heldIn = async (rows) => (await importRows(rows, { operation: 'upsert' })).counts.held;
  expect([await heldIn([madeUpCarer(1, { status: 'Active' })]), await heldIn(staff())]).toEqual([0, 1]);
});
