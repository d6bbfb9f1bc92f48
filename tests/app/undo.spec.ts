import { expect } from '@playwright/test';
import { addLogin, cell, nextTo, openCsv, openToColumns, pick, press, totals, visit } from './actions.ts';
import { test } from './fixtures.ts';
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
  await pick(page, 'Column for Mobile', 'Emergency Contact Phone');
  await nextTo(page, /3 rows ready/);
  await expect(page.getByRole('gridcell', { name: /07700 ?900101.*07700 ?900501/ })).toBeVisible();
  await nextTo(page, 'Ready to send');
  await press(page, /^Send (all )?3/);
  await expect(page.getByRole('row', { name: /S1/ })).toContainText(/Mobile: 07700 ?900101.*07700 ?900501/);
  expect(await server.read('S1')).toMatch(/07700 ?900501/);

  await press(page, 'Undo…');
  await expect(page.getByRole('heading', { name: 'Put back 3 values for 3 carers' })).toBeVisible();
  await expect(page.getByRole('row', { name: /S1/ })).toContainText(/Mobile: 07700 ?900501.*07700 ?900101/);
  await press(page, 'Undo for 3 carers');
  await expect(page.getByText('This is an undo of')).toBeVisible();
  await expect(totals(page)).toHaveText(['3 updated', '0 failed']);
  expect(await account()).toEqual(before);

  await press(page, 'Open the original run');
  await expect(page.getByText('This run was undone')).toBeVisible();
  await visit(page, 'Runs');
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
  await press(page, 'Undo…');
  await expect(page.getByRole('row', { name: /S2/ })).toContainText('Mobile: someone has changed it since');
  await expect(page.getByRole('button', { name: 'Undo for 1 carer' })).toBeVisible();
  await page.getByLabel('Archive the 1 carer that this run added').check();
  await pick(page, 'Status to give them', 'Retired');
  await press(page, 'Undo for 2 carers');
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();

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
  await visit(page, 'Import');
  await openCsv(page, 'starters.csv', [...staff(1), 'S2,Tom,,,,Northfield']);
  await pick(page, 'Account', 'LIVE: Oak Care');
  await nextTo(page, 'Check the columns');
  await nextTo(page, /1 row ready/);
  await nextTo(page, 'Ready to send');
  await page.getByLabel('Yes, change real carers’ records in Oak Care').check();
  await press(page, /^Send the/);
  await expect(cell(page, 0, 'external_id')).toHaveText('S2');

  const calls: string[] = [];
  page.on('request', (request) => calls.push(request.url()));
  await openRun(page, 'starters.csv');
  await expect(page.getByRole('row', { name: /S2/ })).toContainText(
    /Kept back.*Muster did not send this row/,
  );
  expect(calls.filter((url) => url.includes('/imports.'))).toEqual([]);
  await choose(page, 'Rows to fix (1)');
  await expect(page.getByRole('grid')).toBeVisible();

  await press(page, 'Undo…');
  await page.getByLabel('Archive the 1 carer that this run added').check();
  await expect(page.getByRole('button', { name: 'Undo for 1 carer' })).toBeDisabled();
  await page.getByLabel('Yes, change real carers’ records in Oak Care').check();
  await press(page, 'Undo for 1 carer');
  await expect(totals(page)).toHaveText(['1 updated', '0 failed']);
});

test('a carer archived without being in the sheet is listed as such, and brought back', async ({ page }) => {
  await openToColumns(page, staff(1), 'Both');
  await nextTo(page, /1 row ready/);
  await page.getByLabel('This is the complete staff list').check();
  await press(page, /may have left…$/);
  await page.getByRole('dialog').getByLabel('Prudence Practice').check();
  await pick(page, 'Status to give them', 'Retired');
  await press(page, 'Archive 1 carer when I send');
  await nextTo(page, 'Ready to send');
  await press(page, 'Send 1 row, archive 1');
  const prudence = page.getByRole('row', { name: /P001/ });
  await expect(prudence).toHaveText(/^–.*Active.*Retired.*was not in the sheet/);

  await press(page, 'Undo…');
  await press(page, 'Undo for 1 carer');
  await expect(prudence).toHaveText(/Updated.*Retired.*Active/);
});
