import { expect, type Page } from '@playwright/test';
import {
  cell,
  press,
  reviewNextFile,
  section,
  sendChanges,
  showAs,
  totals,
  typeInto,
  views,
  visit,
} from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';
import { choose } from './runs.ts';

const SHEET = [
  'Staff ID,First name,Surname,Mobile,NI number,Location',
  'S1,Una,Testa,O7700900101,AB123456C,Northfield',
  'S2,Tom,Demo,O7700900102,AB123457C,Northfield',
  'S3,Declan,Deskbound,07700900103,,Northfield',
];

/** Two mobiles and an NI number are corrected, and Declan is left out. */
async function correctAndSend(page: Page): Promise<void> {
  await reviewForOffice(page, SHEET, '3 rows ready');
  await showAs(page, 'Grid');
  await press(page, 'Correct 2 rows');
  await page.getByLabel('Include row 4', { exact: true }).click();
  await page.getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
  await typeInto(cell(page, 1, 'ni_number'), 'AB654321C');
  await confirmAndPress(page, sendChanges(2));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
}

test('corrections are marked in the grid and can be dropped, and a left-out row brought back', async ({
  page,
  oneTouch,
}) => {
  await correctAndSend(page);
  await reviewNextFile(page, SHEET, '0 rows ready, 2 unchanged');
  await showAs(page, 'Grid');
  const details = page.getByRole('region', { name: 'About this row' });
  await cell(page, 2, 'firstname').click();
  await expect(details).toContainText('left out, as it was in an earlier import');
  await page.getByLabel('Include row 4', { exact: true }).click();
  await expect(cell(page, 2, 'plan')).toHaveText('New');

  await press(views(page), 'Corrected 2');
  await cell(page, 1, 'phone_mobile').click();
  await expect(cell(page, 1, 'phone_mobile').getByRole('img', { name: 'Corrected as before' })).toBeVisible();
  await expect(details).toContainText('your file has “O7700900102”. Corrected to “07700900102”, as before.');
  await expect(details).not.toContainText(/AB ?\d/);
  await checkLightAndDark(page, 'Corrected rows');
  await press(details, 'Drop the correction to Mobile');
  await expect(page.getByText('2 cells corrected, as before.')).toBeVisible();
  await press(page, 'Drop these corrections');
  await expect(views(page).getByRole('button', { name: /^Corrected/ })).toHaveText('Corrected 0');
  await press(page, /^Take back/);

  await expect(page.getByText('2 cells corrected, as before.')).toBeVisible();
  // The file's own mobile is malformed, so it replaces a good one only when asked for.
  await showAs(page, 'List');
  await press(page, 'Send the sheet’s value anyway');
  await confirmAndPress(page, sendChanges(2));
  await expect(totals(page)).toHaveText(['1 added', '1 changed', '1 unchanged', '0 failed']);
  expect(oneTouch.valuesOf('S1')?.phone_mobile).toBe('07700900101');
  expect(oneTouch.valuesOf('S2')).toMatchObject({ phone_mobile: 'O7700900102', ni_number: 'AB654321C' });
});

test('kept corrections are listed, masked and dropped', async ({ page, oneTouch }) => {
  await correctAndSend(page);
  oneTouch.takeWrites();
  await visit(page, 'Home');
  await expect(section(page, 'Staff')).toContainText('2 added');
  await checkLightAndDark(page, 'Home, with a job');
  await visit(page, 'Runs');
  await choose(page, 'Corrections');
  const list = page.getByRole('region', { name: 'Corrections' });
  await expect(list.locator('tbody tr')).toHaveCount(4);
  await expect(list.getByRole('row', { name: /Declan/ })).toContainText('left out');
  await expect(list).not.toContainText(/AB ?\d/);
  await page.getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
  await expect(list).toContainText(/AB123457C.*AB654321C/);
  await checkLightAndDark(page, 'Corrections');
  await press(list, 'Drop the choice to leave out Declan Deskbound');
  await press(page.getByRole('dialog'), 'Drop');
  await expect(list.locator('tbody tr')).toHaveCount(3);

  await press(list, 'Una Testa');
  await expect(list.locator('tbody tr')).toHaveText([/Mobile.*770090010107700900101/]);
  await expect(page.getByRole('heading', { name: 'Corrections kept for next time' })).toBeVisible();
  await checkLightAndDark(page, 'A carer’s corrections');
  await press(list, 'Drop the correction to Mobile for Una Testa');
  await checkLightAndDark(page, 'Drop a correction');
  await press(page.getByRole('dialog'), 'Drop');
  await expect(list).toBeHidden();
  await press(page, 'Back');
  await expect(list.locator('tbody tr')).toHaveCount(2);
  expect(oneTouch.takeWrites()).toEqual([]);

  await reviewNextFile(page, SHEET, '1 row ready, 2 unchanged');
  await expect(section(page, 'For you to know')).toContainText(/Una Testa.*O7700900101/);
  await expect(section(page, 'New')).toContainText('Declan Deskbound');
});

test('a correction is kept even when OneTouch needs no change', async ({ page, oneTouch }) => {
  const sheet = ['Staff ID,First name,Surname,Mobile', 'P001,Prudence,Practice,O7700900901'];
  await reviewForOffice(page, sheet, 'Nothing to change in 1 row');
  await showAs(page, 'Grid');
  await typeInto(cell(page, 0, 'phone_mobile'), '07700 900901');
  await press(page, 'Finish, sending nothing');
  await expect(totals(page)).toContainText(['1 unchanged']);
  expect(oneTouch.takeWrites()).toEqual([]);

  await reviewNextFile(page, sheet, 'Nothing to change in 1 row');
  await expect(page.getByText('1 cell corrected, as before.')).toBeVisible();
  await expect(page.getByText('Muster will remember')).toBeHidden();
});
