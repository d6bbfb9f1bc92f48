import { describe, expect, test } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { madeUpCarer, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { workbookOf } from '../../tests/support/test-draft.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { withStep } from '../contract/mapping.ts';

const [RIVERSIDE, HILLCREST] = [12, 13];

/** A row of payroll's export. `who` is the made-up carer, where that is not the same number. */
function paid(number: number, more = {}, who = number) {
  const { firstname, lastname, phone_mobile } = madeUpCarer(who);
  const row = { 'Staff ID': number, Forename: firstname, Surname: lastname, Mobile: phone_mobile };
  return { ...row, Location: 'Hillcrest', Department: 'Care', ...more };
}

const PAYROLL = [1, 2, 3, 4].map((number) => paid(number));
/** Another agency uses the same payroll program, and its works numbers start from 1 too. */
const OTHER_AGENCY = [1, 2, 3].map((number) => paid(number, {}, number + 44));
const ONLY_CARE = { conditions: [{ heading: 'Department', test: 'is', texts: ['Care'] }] };
const kindsOf = ({ questions }) => questions.map(({ kind }) => kind);

async function startWithPayroll(choices = {}, rows = PAYROLL) {
  const office = await startOffice();
  await office.sendDropped('payroll-wk1.csv', rows, choices);
  office.oneTouch.takeWrites();

  /** Answers that the other agency's file is something new, and gives its staff IDs the prefix W. */
  async function openOtherAgency(more = {}) {
    const { id } = await office.drop('Willow Care.csv', OTHER_AGENCY);
    const { mapping } = await office.call('imports.useJob', { id, jobId: null });
    const prefixed = withStep(mapping, 'external_id', { kind: 'prefix', text: 'W' });
    const choices = { connectionId: office.connectionId, operation: 'upsert', mapping: prefixed, ...more };
    await office.call('imports.choose', { id, choices });
    return office.call('imports.readAccount', { id });
  }
  const jobNames = async () => (await office.call('jobs.list', {})).map(({ name }) => name).sort();
  return { ...office, openOtherAgency, jobNames };
}

describe('a job remembers how its file is read', () => {
  test('the first send makes the job, unless that is unticked', async () => {
    const { sendDropped, jobNames } = await startWithPayroll();
    const once = [{ Ref: 'X1', 'First name': 'Ada', 'Last name': 'Once', Location: 'Riverside' }];
    await sendDropped('once.csv', once, { newJob: { name: 'Once', isWanted: false } });
    expect(await jobNames()).toEqual(['Payroll']);
  });

  test('last week’s filter holds', async () => {
    const office = [paid(8, { Department: 'Office' })];
    const { drop, send, oneTouch, restart } = await startWithPayroll(ONLY_CARE, [...PAYROLL, ...office]);
    await restart();
    const next = await drop('payroll-wk2.csv', [
      ...PAYROLL,
      paid(5),
      ...office,
      paid(9, { Department: 'Board' }),
    ]);
    expect(next).toMatchObject({ job: { name: 'Payroll', differences: [] }, questions: [], ...ONLY_CARE });
    await send(next.id);
    expect(oneTouch.takeWrites()).toEqual(['5']);
  });

  test('another agency’s file with the same headings is asked about once, and its prefix stays its own', async () => {
    const { drop, send, sendDropped, openOtherAgency, oneTouch, jobNames } = await startWithPayroll();
    expect(kindsOf(await drop('Willow Care.csv', OTHER_AGENCY))).toEqual(['job']);
    await send((await openOtherAgency()).id);
    expect(await jobNames()).toEqual(['Payroll', 'Willow Care']);

    await sendDropped('export.csv', [...PAYROLL, paid(13)]);
    await sendDropped('export.csv', [...OTHER_AGENCY, paid(20, {}, 66)]);
    expect(oneTouch.takeWrites().sort()).toEqual(['13', 'W1', 'W2', 'W20', 'W3']);
  });

  test('an import that is discarded changes nothing, and one that is sent says what it changes', async () => {
    const { drop, call, send } = await startWithPayroll();
    const toHomePhone = async () => {
      const { id, mapping } = await drop('payroll-wk2.csv', PAYROLL);
      const moved = mapping.map((one) =>
        one.field === 'phone_mobile' ? { ...one, field: 'phone_home' } : one,
      );
      return call('imports.choose', { id, choices: { mapping: moved } });
    };
    const phoneField = async () =>
      (await drop('payroll-wk2.csv', PAYROLL)).mapping.find(({ field }) => field.startsWith('phone')).field;

    await call('imports.discard', { id: (await toHomePhone()).id });
    expect(await phoneField()).toBe('phone_mobile');
    const changed = await toHomePhone();
    expect(changed.job.differences).toEqual(['how it reads Mobile', 'how it reads Home phone']);
    await send(changed.id);
    expect(await phoneField()).toBe('phone_home');
  });

  test('a row that was left out and a cell that was kept are not asked about again, until they change', async () => {
    const { drop, call, send } = await startOffice();
    const rows = (second = 'Riverside') => [
      ...PAYROLL,
      paid(2, { Location: second }),
      paid(5, { 'Account number': '1234567' }),
    ];
    const problemsIn = async ({ id }) => (await call('imports.review', { id })).counts.problems;
    const first = await drop('payroll-wk2.csv', rows());
    expect(await problemsIn(first)).toBe(3);
    await call('imports.leaveOut', { id: first.id, rows: [6], leftOut: true });
    await call('imports.accept', { id: first.id, rows: [7], field: 'bank_account_number' });
    expect((await send(first.id)).counts).toMatchObject({ created: 5, failed: 0 });

    expect(await problemsIn(await drop('payroll-wk3.csv', rows().toReversed()))).toBe(0);
    expect(await problemsIn(await drop('payroll-wk3.csv', rows('Northfield')))).toBe(2);
  });

  test('a complete list misses only carers whom its own job has given', async () => {
    const { drop, call, send, openOtherAgency } = await startWithPayroll();
    const leaversOf = async ({ id }) =>
      (await call('imports.leavers', { id })).map(({ externalId }) => externalId);
    const first = await openOtherAgency({ isCompleteList: true });
    expect(await leaversOf(first)).toEqual([]);
    await send(first.id);
    expect(await leaversOf(await drop('Willow Care.csv', OTHER_AGENCY.slice(1)))).toEqual(['W1']);
  });

  test('a complete list archives only the missing carers who are chosen, and a faulty row is not missing', async () => {
    const { drop, call, send, oneTouch } = await startWithPayroll({ isCompleteList: true });
    const archive = { statusId: 54, externalIds: ['3', '1', 'P001'] };
    const { id } = await drop('payroll-wk2.csv', [paid(1), paid(2, { Surname: '' })], { archive });
    expect((await call('imports.leavers', { id })).map(({ externalId }) => externalId)).toEqual(['3', '4']);
    expect((await call('imports.review', { id })).plan.archives).toBe(1);
    await send(id, { setAsideProblems: true });
    expect([oneTouch.takeWrites(), oneTouch.valuesOf('3').status]).toEqual([['3'], 54]);
  });

  test('a new tab of carers is asked about, and a new tab of something else is not', async () => {
    const tab = (...numbers) =>
      [Object.keys(paid(1)), ...numbers.map((number) => Object.values(paid(number)))].join('\n');
    const { drop, sendDropped, call, send } = await startOffice();
    const [North, South, East] = [tab(1, 2), tab(3, 4), tab(5)];
    await sendDropped('Branches.xlsx', workbookOf({ North, South }), {
      sheet: 'North',
      moreSheets: ['South'],
    });

    const Rates = 'Grade,Hourly rate\nA,12\nB,13';
    expect(kindsOf(await drop('Branches.xlsx', workbookOf({ North, South, Rates })))).toEqual([]);
    const { id, questions } = await drop('Branches.xlsx', workbookOf({ North, South, East }));
    expect(questions).toMatchObject([{ kind: 'newSheets', message: expect.stringContaining('East') }]);
    await call('imports.choose', { id, choices: { skipsNewSheets: true } });
    await send(id);
    expect(kindsOf(await drop('Branches.xlsx', workbookOf({ North, South, East })))).toEqual([]);
  });

  test('a job whose files are dropped runs unattended with a file that it is given', async () => {
    const { call } = await startWithPayroll(ONLY_CARE);
    const [{ id }] = await call('jobs.list', {});
    const runWith = (rows) => call('jobs.run', { id, file: { fileName: 'wk2.csv', bytes: csvOf(rows) } });
    expect(await runWith(OTHER_AGENCY)).toMatchObject({
      status: 'waiting',
      summary: expect.stringContaining('other people'),
    });
    const ended = await runWith([...PAYROLL, paid(5)]);
    expect(ended.status).toBe('finished');
    expect((await call('runs.get', { id: ended.runId })).counts).toMatchObject({ created: 1, unchanged: 4 });
  });
});

test('a new job keeps the pace that its first file was sent at', async () => {
  const { drop, send, call } = await startOffice();
  await send((await drop('payroll.csv', PAYROLL)).id, { requestsPerSecond: 2 });
  expect(await call('jobs.list', {})).toMatchObject([{ requestsPerSecond: 2 }]);
});

test.each([
  ['Riverside', ['Use it for Location']],
  ['Harbour Office', []],
])(
  'a column “Branch” that holds %s is offered as the location only if it is one',
  async (Branch, actions) => {
    const rows = PAYROLL.map(({ Location, Department, ...row }) => ({ ...row, Branch }));
    const { offers } = await (await startOffice()).drop('tracker.csv', rows);
    expect(offers.map(({ action }) => action)).toEqual(actions);
    for (const { mapping } of offers) expect(mapping.map(({ field }) => field)).not.toContain('branch');
  },
);

test('a file with Muster’s own headings is remembered, unless it is a download from Carers under any name', async () => {
  const { drop, call, connectionId } = await startWithPayroll();
  const { bytes } = await call('carers.download', { account: connectionId, filter: {}, format: 'csv' });
  const starters = [{ 'Staff ID': 'T1', 'First name': 'Ada', Surname: 'Testa' }];
  expect((await drop('Carers to add.csv', starters)).newJob).toEqual({
    name: 'Carers to add',
    isWanted: true,
  });
  expect((await drop('Mobiles put right.csv', bytes)).newJob.isWanted).toBe(false);
});

describe('next week’s file, which Excel has saved without its leading zeros', () => {
  const banked = (zeros: string, numbers = [1, 2, 3, 4]) =>
    numbers.map((n) =>
      paid(n, { 'Staff ID': `${zeros}${n}`, 'Sort code': '20-00-00', 'Account number': `${zeros}31234${n}` }),
    );

  test('is its job’s, and sends only what has changed', async () => {
    const { drop, send, oneTouch } = await startWithPayroll({}, banked('00'));
    const [first, ...rest] = banked('');
    const { id, job } = await drop('payroll-wk2.csv', [{ ...first, Mobile: '07700 900777' }, ...rest]);

    expect(job.name).toBe('Payroll');
    expect((await send(id)).counts).toMatchObject({
      created: 0,
      updated: 1,
      unchanged: 3,
      held: 0,
      failed: 0,
    });
    expect(oneTouch.valuesOf('001')).toMatchObject({
      phone_mobile: '07700 900777',
      bank_account_number: '00312341',
    });
  });

  test('keeps its corrections and the rows that were left out, and gives a starter the zeros too', async () => {
    const { call, drop, send, oneTouch } = await startWithPayroll({}, banked('00'));
    const clean = await drop('payroll-wk2.csv', banked('00', [1, 2, 3, 4, 5]));
    await call('imports.edit', {
      id: clean.id,
      cells: [{ row: 2, field: 'phone_mobile', text: '07700 900777' }],
    });
    await call('imports.leaveOut', { id: clean.id, rows: [6], leftOut: true });
    await send(clean.id);
    oneTouch.takeWrites();

    const starter = { ...banked('', [6])[0], 'Account number': '55667788' };
    const { id } = await drop('payroll-wk3.csv', [...banked('', [1, 2, 3, 4, 5]), starter]);

    expect((await send(id)).counts).toMatchObject({ created: 1, updated: 0, held: 0, failed: 0 });
    expect(oneTouch.takeWrites()).toEqual(['006']);
  });

  test('does not take another person for the carer who has the same number', async () => {
    const { drop, send } = await startWithPayroll({}, banked('00'));
    const stranger = {
      ...banked('', [4])[0],
      Forename: 'Zed',
      Surname: 'Otherman',
      'Account number': '55667788',
    };
    const { id } = await drop('payroll-wk2.csv', [...banked('', [1, 2, 3]), stranger]);

    expect((await send(id)).counts).toMatchObject({ updated: 0, unchanged: 3, held: 1 });
  });

  test('does not take other people for the carers who have the same numbers and first names', async () => {
    const { drop, send } = await startWithPayroll({}, banked('00'));
    const others = banked('').map((row) => ({ ...row, Surname: 'Otherman', 'Account number': '55667788' }));
    const { id } = await drop('payroll-wk2.csv', others);

    expect((await send(id)).counts).toMatchObject({ updated: 0, held: 4 });
  });

  test('gives a starter no zeros when some known numbers never had them', async () => {
    const plain = (numbers) => numbers.map((n) => ({ ...banked('00', [n])[0], 'Staff ID': `${n}` }));
    const { drop, send, oneTouch } = await startWithPayroll({}, [...banked('00'), ...plain([7, 8])]);
    oneTouch.takeWrites();

    await send((await drop('payroll-wk2.csv', plain([1, 2, 3, 4, 7, 8, 9]))).id);

    expect(oneTouch.takeWrites()).toEqual(['9']);
  });
});

test('the command borrows a job’s mapping for new people, but not its prefix', async () => {
  const { call, send, openAgain, openOtherAgency } = await startWithPayroll();
  await send((await openOtherAgency()).id);
  const lenderFor = async (rows) => call('imports.borrowMapping', { id: (await openAgain(rows)).id });
  expect([await lenderFor(OTHER_AGENCY), await lenderFor([paid(31)])]).toEqual(['Willow Care', 'Payroll']);
});

describe('two jobs that disagree', () => {
  const tracked = (...numbers) =>
    numbers.map((n) => madeUpCarer(n, { external_id: `${n}`, location: RIVERSIDE }));
  const asTracker = (rows) =>
    rows.map(({ external_id, firstname, lastname, phone_mobile, location }) => ({
      'Employee number': external_id,
      'First name': firstname,
      'Last name': lastname,
      'Mobile number': phone_mobile,
      'Work location': location === RIVERSIDE ? 'Riverside' : 'Northfield',
    }));

  async function startDisagreeing() {
    const office = await startWithPayroll();
    const sendTracker = (rows) => office.sendDropped('tracker.csv', asTracker(rows));
    await sendTracker(tracked(5));
    const { id } = await office.drop('payroll-wk2.csv', [...PAYROLL, paid(5)]);
    const holdsOf = async (importId) =>
      (await office.plansOf(importId)).flatMap(({ holds }) => holds.map(({ kind }) => kind));
    expect(await holdsOf(id)).toEqual(['disputed']);
    const answer = async (decision, isForAlways = false) => {
      await office.call('imports.decide', { id, rows: [6], decision, isForAlways });
      await office.send(id);
      office.oneTouch.takeWrites();
    };
    return { ...office, sendTracker, answer, holdsOf };
  }

  test('are no longer said to disagree once the other job has given the same value', async () => {
    const payroll = [1, 2, 3, 4, 5].map((number) => paid(number, { Town: 'Oldtown' }));
    const { sendDropped, call } = await startWithPayroll({}, payroll.slice(0, 4));
    await sendDropped('tracker.csv', asTracker(tracked(5)));
    await sendDropped('payroll-wk2.csv', payroll);
    await sendDropped('tracker.csv', [{ ...asTracker(tracked(5))[0], 'Work location': 'Hillcrest' }]);
    expect(await call('todo.list', {})).toMatchObject([{ message: expect.stringContaining('now has') }]);
  });

  test.each([
    ['send', HILLCREST],
    ['skip', RIVERSIDE],
  ])('ask once, and after “%s” neither undoes the other', async (decision, location) => {
    const { answer, sendTracker, sendDropped, oneTouch, todo } = await startDisagreeing();
    await answer(decision);
    for (const _ of [1, 2]) {
      expect((await sendTracker(tracked(5))).counts.held).toBe(0);
      expect((await sendDropped('payroll-wk3.csv', [...PAYROLL, paid(5)])).counts.held).toBe(0);
    }
    expect([oneTouch.takeWrites(), oneTouch.valuesOf('5').location, await todo()]).toEqual([
      [],
      location,
      [],
    ]);
  });

  test('ask no more once one always decides the field, and the other still gives its other fields', async () => {
    const { answer, sendTracker, sendDropped, oneTouch, call } = await startDisagreeing();
    await answer('send', true);
    expect(await call('jobs.list', {})).toContainEqual(
      expect.objectContaining({ name: 'Payroll', decides: ['location'] }),
    );
    await sendTracker(tracked(5, 6));
    expect(oneTouch.valuesOf('6').location).toBe(RIVERSIDE);
    expect((await sendDropped('payroll-wk3.csv', [...PAYROLL, paid(5), paid(6)])).counts.held).toBe(0);
    const [five, six] = tracked(5, 6);
    await sendTracker([five, withNewMobile({ ...six, location: 11 })]);
    expect(oneTouch.valuesOf('6')).toMatchObject({ location: HILLCREST, phone_mobile: '07700 900999' });
  });

  test('ask nothing when they agreed and one of them learns of a change first', async () => {
    const { sendDropped, oneTouch } = await startWithPayroll();
    const tracker = () => sendDropped('tracker.csv', asTracker(tracked(5)));
    await tracker();
    await sendDropped('payroll-wk2.csv', [...PAYROLL, paid(5, { Location: 'Riverside' })]);
    const runs = [await sendDropped('payroll-wk3.csv', [...PAYROLL, paid(5)]), await tracker()];
    expect([runs.map(({ counts }) => counts.held), oneTouch.valuesOf('5').location]).toEqual([
      [0, 0],
      HILLCREST,
    ]);
  });
});
