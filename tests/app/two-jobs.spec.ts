import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import {
  COUNT_ACTIONS,
  line,
  nextTo,
  openCsv,
  pick,
  press,
  section,
  sendChanges,
  totals,
  visit,
} from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { InProcessInstallation } from './in-process-installation.ts';
import { addFilter, jobCard, test } from './jobs-actions.ts';
import { confirmAndPress, OFFICE, type OfficeOneTouch } from './office-onetouch.ts';
import { box } from './sources-actions.ts';

function employee(number: number, name: string, Department: string) {
  const [Forename, Surname] = name.split(' ');
  return {
    'Emp Ref': String(100 + number),
    Forename,
    Surname,
    DOB: `${12 + number}/03/19${70 + number}`,
    'Mobile No': `07700 900${100 + number}`,
    Department,
    'Emp Status': 'Active',
    'Leaving Date': '',
    'Sort Code': '20-00-00',
    'Account No': String(11_223_300 + number),
  };
}
type Employee = ReturnType<typeof employee>;

/** Last week's payroll with changes to some people, by their first name, and with new people at the end. */
function weekAfter(last: Employee[], changes: Record<string, Partial<Employee>>, ...added: Employee[]) {
  return [...last.map((one) => ({ ...one, ...changes[one.Forename] })), ...added];
}

const WEEK_1 = [
  employee(1, 'Una Testa', 'Northfield'),
  employee(2, 'Tom Demo', 'Northfield'),
  employee(3, 'Eve Sample', 'Riverside'),
  employee(4, 'Kofi Madeup', 'Riverside'),
  employee(5, 'Orla Fictional', 'Hillcrest'),
  employee(6, 'Ivan Invented', 'Hillcrest'),
  employee(7, 'Mei Mockup', 'Hillcrest'),
];
const WEEK_2 = weekAfter(
  WEEK_1,
  {
    Una: { Department: 'Riverside' },
    Tom: { 'Emp Status': 'Left', 'Leaving Date': '26/02/2027' },
    // She is working her notice.
    Eve: { 'Emp Status': 'Left', 'Leaving Date': '17/03/2027' },
    // Payroll never changes his status.
    Kofi: { 'Leaving Date': '13/03/2027' },
    Mei: { 'Mobile No': '' },
  },
  employee(8, 'Nina Newcomer', 'Northfield'),
);
const WEEK_3 = weekAfter(WEEK_2, {
  // He has come back, with a new number.
  Tom: { 'Emp Ref': '109', 'Emp Status': 'Active', 'Leaving Date': '' },
  Orla: { 'Emp Status': 'Maternity' },
  // This is Una's account, so it raises two questions.
  Ivan: { 'Account No': '11223301' },
});
const WEEK_4 = weekAfter(
  WEEK_3,
  {},
  employee(10, 'Rita Recruit', 'Northfield'),
  employee(11, 'Owen Onboard', 'Hillcrest'),
);
const TRACKER = [
  'Candidate No,Candidate Name,D.O.B,Mob,Location,Stage',
  'REC-1,Rita Recruit,22/03/1980,07700 900110,Northfield,Cleared',
  'REC-2,Owen Onboard,23/03/1981,07700 900111,Riverside,Cleared',
  'REC-3,Wanda Withdrawn,24/03/1982,07700 900112,Riverside,Withdrawn',
];

function dropPayroll(page: Page, week: number, employees: Employee[]): Promise<void> {
  const rows = [Object.keys(employees[0]), ...employees.map(Object.values)];
  return openCsv(
    page,
    `payroll-wk${week}.csv`,
    rows.map((cells) => cells.join()),
  );
}

async function send(page: Page, changes: number): Promise<void> {
  await confirmAndPress(page, sendChanges(changes));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
}

async function sendFirstPayroll(page: Page): Promise<void> {
  await visit(page, 'Home');
  await dropPayroll(page, 1, WEEK_1);
  await nextTo(page, '7 rows ready');
  await expect(page.getByLabel('Remember this as:')).toBeChecked();
  await send(page, 7);
}

/** Everybody but the carers whom the server starts with. */
function staffIn({ carers }: OfficeOneTouch): string[] {
  const nameIn = (field, id) => PRACTICE_LISTS[field].find((entry) => entry.id === id).name;
  return carers
    .list()
    .map(({ values }) => values)
    .filter(({ external_id = 'P' }) => !String(external_id).startsWith('P'))
    .map((one) => `${one.firstname}: ${nameIn('location', one.location)}, ${nameIn('status', one.status)}`)
    .sort();
}

test('a month of payroll and recruitment takes three actions a week, and one for each decision', async ({
  page,
  oneTouch,
  clock,
}) => {
  clock.hurry();
  await page.addInitScript(COUNT_ACTIONS);
  const actions = () => page.evaluate('actions');
  async function openMusterOn(dayOfMarch: number) {
    clock.skipTo(new Date(2027, 2, dayOfMarch, 12));
    await page.reload();
  }

  await test.step('the first payroll file makes a job', async () => {
    clock.skipTo(new Date(2027, 2, 1, 12));
    await sendFirstPayroll(page);
    oneTouch.takeWrites();
  });

  await test.step('a transfer, a starter and a leaver need no decision', async () => {
    await openMusterOn(8);
    await dropPayroll(page, 2, WEEK_2);
    await expect(page.getByText('Read as the job “Payroll”')).toBeVisible();
    await expect(line(page, 'Eve Sample')).toContainText('Their last day is 17 Mar 2027');
    await send(page, 3);
    expect(await actions()).toBe(3);
    expect(oneTouch.takeWrites()).toEqual(['101', '102', '108']);
  });

  await test.step('a new status, a bank change, a rehire and a leaver are four decisions', async () => {
    await openMusterOn(15);
    await dropPayroll(page, 3, WEEK_3);
    await press(page, 'Use On Leave');
    await press(line(page, 'Ivan Invented'), 'Don’t change');
    await expect(page.getByRole('heading', { name: 'Needs your decision (1)' })).toBeVisible();
    await press(page, 'Same person, who has come back');
    await expect(section(page, 'Needs your decision')).toBeHidden();
    await press(line(page, 'Kofi Madeup'), 'Archive as “Left”');
    await send(page, 3);
    expect(await actions()).toBe(3 + 4);
  });

  await test.step('the recruitment tracker makes a second job', async () => {
    await visit(page, 'Home');
    await openCsv(page, 'recruitment.csv', TRACKER);
    await press(page, 'Back');
    await addFilter(page, 'Stage', 'Cleared');
    await nextTo(page, 'Check the columns');
    await nextTo(page, '2 rows ready');
    await send(page, 2);
  });

  await test.step('a leaver whose last day has passed is archived from Home, and an item is dismissed', async () => {
    await openMusterOn(18);
    await press(line(section(page, 'Leavers to archive'), 'Eve Sample'), 'Archive as “Left”…');
    await send(page, 1);
    await visit(page, 'Home');
    await press(line(section(page, 'To clear in OneTouch'), 'Mei Mockup'), 'Dismiss');
    await expect(page.getByRole('heading', { name: 'Dismissed (1)' })).toBeVisible();
    await expect(page.getByText('Nothing needs you.')).toBeVisible();
  });

  await test.step('two recruits reach payroll, which puts one somewhere else: three decisions', async () => {
    await openMusterOn(22);
    await dropPayroll(page, 4, WEEK_4);
    await press(line(page, 'Rita Recruit'), 'Same person');
    await expect(page.getByRole('heading', { name: 'Needs your decision (1)' })).toBeVisible();
    await press(line(page, 'Owen Onboard'), 'Same person');
    await expect(page.getByRole('button', { name: 'Use the one from Payroll' })).toBeVisible();
    await press(page, 'Payroll always decides Location');
    await expect(page.getByRole('alert')).toContainText('To change that, edit the job');
    await expect(section(page, 'Needs your decision')).toBeHidden();
    await confirmAndPress(page, /^Send \d changes? to/);
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    expect(await actions()).toBe(3 + 3);
  });

  await test.step('either file again writes nothing, and nothing is left to do', async () => {
    oneTouch.takeWrites();
    for (const drop of [
      () => openCsv(page, 'recruitment.csv', TRACKER),
      () => dropPayroll(page, 4, WEEK_4),
    ]) {
      await visit(page, 'Home');
      await drop();
      await press(page, 'Finish, sending nothing');
      await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    }
    expect(oneTouch.takeWrites()).toEqual([]);
    await visit(page, 'Home');
    await expect(page.getByText('Nothing needs you.')).toBeVisible();
  });

  expect(oneTouch.valuesOf('106')?.bank_account_number).toBe('11223306');
  expect(staffIn(oneTouch)).toEqual([
    'Eve: Riverside, Left',
    'Ivan: Hillcrest, Active',
    'Kofi: Riverside, Left',
    'Mei: Hillcrest, Active',
    'Nina: Northfield, Active',
    'Orla: Hillcrest, On Leave',
    'Owen: Hillcrest, Active',
    'Rita: Northfield, Active',
    'Tom: Northfield, Active',
    'Una: Riverside, Active',
  ]);
});

test('a deputy takes over a job, and is asked about a file that has other people in it', async ({
  page,
  oneTouch,
  clock,
  folder,
}) => {
  clock.hurry();
  await sendFirstPayroll(page);
  await visit(page, 'Settings');
  await press(page, 'Hand over…');
  await box(page, 'Folder to save it in').fill(folder);
  await press(page, 'Hand over');
  const code = await page.getByRole('dialog').getByRole('code').innerText();
  await press(page, 'Done');
  await visit(page, 'Home');
  await expect(page.getByText('This computer was handed over')).toBeVisible();
  await expect(jobCard(page, 'Payroll')).toContainText('Paused');

  const deputy = new InProcessInstallation(clock);
  try {
    await page.goto(await deputy.serve());
    await press(page, 'Take over…');
    await box(page, 'Hand-over file').fill(join(folder, readdirSync(folder)[0]));
    await box(page, 'Code').fill(code);
    await press(page, 'Take over');
    await expect(page.getByText('Set these up again')).toBeVisible();
    await box(page, 'Password').fill('not the password');
    await press(page, 'Sign in');
    await expect(page.getByText('Muster could not sign in with that password')).toBeVisible();
    await box(page, 'Password').fill(oneTouch.login.password);
    await press(page, 'Sign in');
    await expect(page.getByText('Set these up again')).toBeHidden();
    await press(page, 'Done');
    await expect(jobCard(page, 'Payroll')).toContainText('7 added');
    await expect(jobCard(page, 'Payroll')).not.toContainText('Paused');
    await dropPayroll(page, 2, WEEK_1);
    await press(page, 'Finish, sending nothing');
    await expect(totals(page)).toContainText(['7 unchanged']);

    await visit(page, 'Home');
    await dropPayroll(page, 2, [employee(1, 'Sam Stranger', 'Riverside')]);
    await expect(page.getByRole('button', { name: 'It is for Payroll' })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
    await checkAccessibility(page, 'Which job');
    await press(page, 'It is for a new job');
    await pick(page, 'Account', `LIVE: ${OFFICE}`);
    await nextTo(page, 'Check the columns');
  } finally {
    await deputy.remove();
  }
});

test('the first five carers take four actions, of the twelve allowed, and then the rest are sent', async ({
  page,
  oneTouch,
}) => {
  await visit(page, 'Home');
  await page.evaluate(COUNT_ACTIONS);
  await dropPayroll(page, 1, WEEK_1);
  await nextTo(page, '7 rows ready');
  await confirmAndPress(page, 'Send five first');
  await expect(page.getByText('5 carers sent as a trial')).toBeVisible();
  expect([await page.evaluate('actions'), oneTouch.takeWrites().length]).toEqual([4, 5]);
  await expect(page.locator('tbody tr')).toHaveCount(5);
  await press(page, 'Undo these…');
  await expect(page.getByText('only archive them')).toBeVisible();
  await visit(page, 'Home');
  await expect(page.getByText('2 rows are still to send.', { exact: true })).toBeVisible();
  await expect(page.getByText('Stopped after 5 rows')).toHaveCount(1);
  await expect(page.getByText('Run paused')).toBeVisible();
  await press(section(page, 'Runs to carry on'), 'Open the run');
  await press(page, 'Send the rest');
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.takeWrites()).toEqual(['106', '107']);
});
