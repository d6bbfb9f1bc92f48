import { expect } from '@playwright/test';
import {
  addLogin,
  cell,
  chooseAccount,
  line,
  nextTo,
  openCsv,
  openToColumns,
  pick,
  press,
  sendChanges,
  totals,
  visit,
} from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';
import { signIn } from './practice-account.ts';
import { choose, openRun, staff } from './runs.ts';

test('an update with the wrong phone column is previewed, sent and undone, leaving the account as it was', async ({
  page,
  muster,
}) => {
  await muster.import('starters.csv', staff(3), '--practice');
  const server = await signIn(await muster.servePractice());
  const account = () => Promise.all([server.list(), ...['S1', 'S2', 'S3'].map(server.read)]);
  const before = await account();

  await openToColumns(page, staff(3), 'Update existing');
  await pick(page, 'Field for Emergency Contact Phone', 'Mobile');
  await nextTo(page, /3 rows ready/);
  await expect(line(page, 'Una Testa')).toContainText(/07700 ?900101.*07700 ?900501/);
  await press(page, sendChanges(3));
  await expect(page.getByRole('row', { name: /S1/ })).toContainText(/Mobile: 07700 ?900101.*07700 ?900501/);
  expect(await server.read('S1')).toMatch(/07700 ?900501/);

  await press(page, 'Undo this run…');
  await expect(page.getByRole('heading', { name: 'Put back 3 values for 3 carers' })).toBeVisible();
  await expect(page.getByRole('row', { name: /S1/ })).toContainText(/Mobile: 07700 ?900501.*07700 ?900101/);
  await press(page, 'Undo for 3 carers');
  await expect(page.getByText('This is an undo of')).toBeVisible();
  await expect(totals(page)).toHaveText(['3 changed', '0 failed']);
  expect(await account()).toEqual(before);

  await press(page, 'Open the original run');
  await expect(page.getByText('This run was undone')).toBeVisible();
  await visit(page, 'Runs');
  await expect(page.getByRole('row', { name: /Update existing/ })).toContainText('Undone');
  await pick(page, 'Kind', 'Undo');
  await expect(page.locator('tbody tr')).toHaveCount(1);
});

test('undo leaves a later edit alone, and archives new carers only when asked', async ({ page, muster }) => {
  await muster.import('starters.csv', staff(2), '--practice');
  await muster.import('week.csv', staff(3, { mobile: '07700 9002' }), '--practice', '--operation', 'upsert');
  const server = await signIn(await muster.servePractice());
  await server.change('S2', {
    external_id: 'S2',
    firstname: 'Tom',
    lastname: 'Testa',
    location: 11,
    phone_mobile: '07700 900777',
  });

  await openRun(page, 'week.csv');
  await press(page, 'Undo this run…');
  await expect(page.getByRole('row', { name: /S2/ })).toContainText('Mobile: someone has changed it since');
  await expect(page.getByRole('button', { name: 'Undo for 1 carer' })).toBeVisible();
  await page.getByLabel('Archive the 1 carer that this run added').check();
  await pick(page, 'Status to give them', 'Retired');
  await press(page, 'Undo for 2 carers');
  await expect(page.getByText('Finished, with 1 value left alone')).toBeVisible();
  await expect(totals(page).last()).toHaveText('1 value left alone');

  expect(await server.read('S1')).toMatch(/07700 ?900101/);
  expect(await server.read('S2')).toMatch(/07700 ?900777/);
  expect(await server.read('S3')).toContain('Retired');
});

test('looking at an old run does not sign in, and undoing a live one needs a tick', async ({
  page,
  muster,
}) => {
  const login = await muster.servePractice();
  await addLogin(page, 'Oak Care', login);
  await visit(page, 'Home');
  await openCsv(page, 'starters.csv', [...staff(1), 'S2,Tom,,,,Northfield']);
  await chooseAccount(page, 'LIVE: Oak Care');
  await nextTo(page, 'Check the columns');
  await nextTo(page, /1 row ready/);
  await page.getByLabel('Yes, change real carers’ records in Oak Care').check();
  await press(page, sendChanges(1));
  await expect(cell(page, 0, 'external_id')).toHaveText('S2');

  const calls: string[] = [];
  page.on('request', (request) => calls.push(request.url()));
  await openRun(page, 'starters.csv');
  await expect(page.getByRole('row', { name: /S2/ })).toContainText(/Kept back/);
  expect(calls.filter((url) => url.includes('/imports.'))).toEqual([]);
  await choose(page, 'Rows to fix (1)');
  await expect(page.getByRole('grid')).toBeVisible();

  await press(page, 'Undo this run…');
  await page.getByLabel('Archive the 1 carer that this run added').check();
  await expect(page.getByRole('button', { name: 'Undo for 1 carer' })).toBeDisabled();
  await page.getByLabel('Yes, change real carers’ records in Oak Care').check();
  await press(page, 'Undo for 1 carer');
  await expect(totals(page)).toHaveText(['1 changed', '0 failed']);
});

test('an undo that OneTouch refuses says so, and can be tried again', async ({ page, oneTouch }) => {
  const sheet = ['Staff ID,First name,Surname,Mobile', 'P001,Prudence,Practice,07700 900555'];
  await reviewForOffice(page, sheet, '1 row ready');
  await confirmAndPress(page, sendChanges(1));
  await press(page, 'Undo this run…');
  oneTouch.spoil(({ kind }) =>
    kind === 'write' ? Response.json({ message: 'This carer is locked.' }, { status: 422 }) : undefined,
  );
  await confirmAndPress(page, 'Undo for 1 carer');
  await expect(page.getByText('The run was not undone')).toBeVisible();
  await expect(page.getByText(/^Finished/)).toBeHidden();
  await checkLightAndDark(page, 'Refused undo');
  await press(page, 'Open the original run');
  await expect(page.getByText('This run was not undone')).toBeVisible();
  await checkLightAndDark(page, 'Not undone');
  await visit(page, 'Runs');
  await expect(page.locator('tbody tr')).toContainText(['Failed', 'Not undone']);

  oneTouch.spoil(null);
  await page.getByRole('row', { name: /Not undone/ }).click();
  await press(page, 'Try the undo again…');
  await confirmAndPress(page, 'Undo for 1 carer');
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  await press(page, 'Open the original run');
  await expect(page.getByText('This run was undone')).toBeVisible();
  expect(oneTouch.valuesOf('P001')?.phone_mobile).toBe('07700 900901');
});

test('undoing a trial ends it, so that the rest of the mistake cannot be sent', async ({ page, muster }) => {
  await muster.import('starters.csv', staff(8), '--practice');
  const faulty = ['X1,Rory,Rehearsal,07700 900902,,Northfield', 'X2,Sam,,,,Northfield'];
  await openToColumns(page, [...staff(8, { mobile: '07700 9002' }), ...faulty], 'Add and update');
  await nextTo(page, '8 rows ready, 1 held, 1 to fix');
  await press(page, 'Send five first');
  await press(page, 'Undo these…');
  await expect(page.getByText(/Undoing ends the run/)).toBeVisible();
  await press(page, 'Undo for 5 carers');
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();

  await press(page, 'Open the original run');
  await expect(page.getByText('This run was undone')).toBeVisible();
  await expect(page.getByRole('button', { name: /Carry on|Send|Fix|Act on|^Undo/ })).toBeHidden();
  await expect(page.getByRole('radiogroup', { name: 'Rows to list' })).toBeHidden();
  await visit(page, 'Home');
  await expect(page.getByText('Nothing needs you.')).toBeVisible();
  await visit(page, 'Runs');
  await expect(page.getByRole('row', { name: /Add and update/ })).toContainText('Undone');
});
