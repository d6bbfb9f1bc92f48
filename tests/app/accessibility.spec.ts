import { expect } from '@playwright/test';
import {
  cell,
  nextTo,
  nextToGrid,
  openToColumns,
  press,
  reviewNextFile,
  section,
  sendChanges,
  showAs,
  visit,
} from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { choose, openRun, staff } from './runs.ts';

test('axe finds nothing serious on the main screens', async ({ page }) => {
  await expect(page.getByText('Welcome to Muster')).toBeVisible();
  await checkLightAndDark(page, 'First start');
  await press(page, 'Try the sample');
  await expect(page.getByRole('cell', { name: 'E1001' })).toBeVisible();
  await checkLightAndDark(page, 'File');
  await nextTo(page, 'Check the columns');
  await checkLightAndDark(page, 'Columns');
  await nextTo(page, /Match your wording/);
  await expect(page.getByText('Snr Carer')).toBeVisible();
  await checkLightAndDark(page, 'Values');
  await nextTo(page, '57 rows ready, 3 to fix');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1001');
  await checkLightAndDark(page, 'Review');
  await showAs(page, 'List');
  await expect(section(page, 'New')).toContainText('E1001');
  await expect(section(page, 'To fix')).toContainText('Surname is missing');
  await press(page, 'Advanced');
  await checkLightAndDark(page, 'Send');
  await page.getByLabel('Pace').fill('1');
  await press(page, sendChanges(57));
  await expect(page.getByRole('progressbar').first()).toBeVisible();
  await checkLightAndDark(page, 'Progress');
  await press(page, 'Stop');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
  await checkLightAndDark(page, 'Result');
  await visit(page, 'Runs');
  await expect(page.getByRole('button', { name: 'carers.xlsx' })).toBeVisible();
  await checkLightAndDark(page, 'Runs');
  await visit(page, 'Connections');
  await press(page, 'Test');
  await expect(page.getByText('This login works')).toBeVisible();
  await checkLightAndDark(page, 'Connections');
  await press(page, 'Add a OneTouch login');
  await press(page, 'Advanced');
  await checkLightAndDark(page, 'Login form');
});

test('axe finds nothing serious after a run', async ({ page, muster }) => {
  await muster.import('starters.csv', staff(4), '--practice');
  const week = [...staff(12, { mobile: '07700 9002' }), 'X1,Rory,Rehearsal,07700 900902,,Northfield'];
  await muster.import('week.csv', week, '--practice', '--operation', 'upsert', '--limit', '5');
  await page.reload();
  await expect(section(page, 'Held for your decision')).toContainText('Rory Rehearsal');
  await checkLightAndDark(page, 'Home, with things to do');
  await press(section(page, 'Runs to carry on'), 'Open the run');
  await expect(page.getByRole('cell', { name: 'S1', exact: true })).toBeVisible();
  await checkLightAndDark(page, 'Trial');
  await choose(page, 'Held rows (1)');
  await press(page, 'Do not send this row');
  await expect(page.getByText('1 decided')).toBeVisible();
  await checkLightAndDark(page, 'Held rows');
  await press(page, 'Undo this run…');
  await page.getByLabel(/^Archive the/).check();
  await checkLightAndDark(page, 'Undo');
  await press(page, /^Undo for/);
  await expect(page.getByRole('button', { name: 'Open the original run' })).toBeVisible();
  await checkLightAndDark(page, 'Undone');
  await visit(page, 'Runs');
  await page.getByLabel('From').fill('1/2/20');
  await page.getByLabel('To', { exact: true }).fill('soon');
  await page.getByLabel('From').focus();
  await checkLightAndDark(page, 'Filtered runs');
  await visit(page, 'Carers');
  await page.getByLabel('Search the carers').fill('S1');
  await expect(cell(page, 0, 'firstname')).toHaveText('Una');
  await checkLightAndDark(page, 'Carers found');
  await cell(page, 0, 'firstname').click();
  await expect(page.getByRole('cell', { name: 'Undone' })).toBeVisible();
  await checkLightAndDark(page, 'History');
  await openRun(page, 'starters.csv');
  await press(page, 'Erase…');
  await checkLightAndDark(page, 'Erase');
  await press(page, 'Erase for good');
  await expect(page.getByText('OneTouch is untouched')).toBeVisible();
  await checkLightAndDark(page, 'Erased');
});

test('axe finds nothing serious where corrections are shown', async ({ page }) => {
  const sheet = staff(3, { mobile: 'O77009001' });
  await openToColumns(page, sheet, 'Add and update');
  await nextToGrid(page, '3 rows ready');
  await page.getByLabel('Include row 4', { exact: true }).click();
  await press(page, 'Correct 2 rows');
  await press(page, sendChanges(2));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();

  await visit(page, 'Home');
  await expect(section(page, 'Staff')).toContainText('2 added');
  await checkLightAndDark(page, 'Home, with a job');
  await reviewNextFile(page, sheet, '0 rows ready, 2 unchanged');
  await showAs(page, 'Grid');
  await cell(page, 0, 'phone_mobile').click();
  await expect(page.getByRole('button', { name: 'Drop the correction to Mobile' })).toBeVisible();
  await checkLightAndDark(page, 'Corrected rows');
  await visit(page, 'Runs');
  await choose(page, 'Corrections');
  await expect(page.getByRole('button', { name: 'Una Testa', exact: true })).toBeVisible();
  await checkLightAndDark(page, 'Corrections');
  await press(page, 'Una Testa');
  await expect(page.getByRole('heading', { name: 'Corrections kept for next time' })).toBeVisible();
  await checkLightAndDark(page, 'A carer’s corrections');
  await press(page, /^Drop the correction/);
  await checkLightAndDark(page, 'Drop a correction');
});
