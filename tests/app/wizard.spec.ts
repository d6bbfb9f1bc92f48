import { expect } from '@playwright/test';
import {
  cell,
  line,
  nextTo,
  nextToGrid,
  openCsv,
  openToColumns,
  pick,
  press,
  reviewSample,
  section,
  sendChanges,
  showAs,
  totals,
} from './actions.ts';
import { test } from './fixtures.ts';

test('markup in a cell is shown as text', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)><b>Una</b>';
  const planted = page.locator('img[src="x"], b');
  await openToColumns(page, [
    'Staff ID,First name,Surname,Location',
    `S1,${markup},Testa,Northfield`,
    `S2,Tom,Demo,${markup}`,
  ]);
  await expect(page.getByRole('row', { name: /First name/ })).toContainText(markup);
  await nextTo(page, /Match your wording/);
  await expect(page.getByText(markup)).toBeVisible();
  await nextTo(page, '1 row ready, 1 to fix');
  await expect(cell(page, 0, 'firstname')).toHaveText(markup);
  await cell(page, 1, 'location').hover();
  await expect(page.locator('.ag-tooltip')).toContainText(markup);
  await expect(planted).toHaveCount(0);
  await showAs(page, 'List');
  await expect(section(page, 'New')).toContainText(markup);
  await press(page, sendChanges(1));
  await expect(totals(page)).toHaveText(['1 added', '1 failed']);
  await page.getByText('Every row').click();
  await expect(page.getByRole('cell', { name: `${markup} Testa` })).toBeVisible();
  await expect(planted).toHaveCount(0);
});

test('Columns says why it cannot go on until the mapping and the dates are settled', async ({ page }) => {
  await openToColumns(page, ['Code word,First name,Surname,Date of birth', 'S1,Una,Testa,03-04-90']);
  const footer = page.locator('footer');
  await expect(footer).toContainText('Staff ID');
  await expect(footer.getByRole('button', { name: 'Next' })).toBeDisabled();
  await pick(page, 'Column for Staff ID', 'Code word');
  await page.getByLabel('4 March (month first)').check();
  await pick(page, 'Column for Location', 'The same value for everyone…');
  await page.getByLabel('Location for everyone').fill('Riverside');
  await nextToGrid(page, '1 row ready');
  await expect(cell(page, 0, 'location')).toHaveText('Riverside');
  await cell(page, 0, 'dob').click();
  await expect(page.getByText('Date of birth is read as 4 March 1990.')).toBeVisible();
});

test('rows are fixed and left out from the keyboard, and going back loses nothing', async ({ page }) => {
  await reviewSample(page);
  const details = page.getByRole('region', { name: 'About this row' });
  await cell(page, 5, 'lastname').click();
  await page.keyboard.press('ArrowDown');
  await expect(details).toContainText('Row 10: E1007');
  await page.keyboard.type('Mended');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: '58 rows ready, 2 to fix' })).toBeVisible();
  await expect(cell(page, 6, 'lastname')).toHaveText('Mended');
  await expect(cell(page, 6, 'row').getByRole('img')).toHaveCount(0);

  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Tab');
  await expect(details.getByRole('button', { name: 'Leave this row out' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Include row 9', { exact: true })).not.toBeChecked();

  await press(page, 'Back');
  await press(page, 'Use Senior Carer');
  await nextTo(page, '58 rows ready, 1 to fix');
  await press(page, 'Left out 1');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1006');
  await cell(page, 0, 'external_id').click();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Space');
  await expect(page.getByRole('heading', { name: '59 rows ready, 1 to fix' })).toBeVisible();
});

test('a row that is put right stays where it is, so that typing stays with that carer', async ({ page }) => {
  await reviewSample(page);
  await press(page, 'To fix 3');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
  await cell(page, 0, 'lastname').click();
  await page.keyboard.type('Mended');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.type('Ro');
  await expect(page.getByRole('heading', { name: '58 rows ready, 2 to fix' })).toBeVisible();
  await expect(cell(page, 0, 'lastname')).toHaveText('Mended');
  await page.keyboard.type('sa');
  await page.keyboard.press('Enter');
  await expect(cell(page, 0, 'firstname')).toHaveText('Rosa');
  await press(page, 'All rows 60');
  await expect(cell(page, 6, 'firstname')).toHaveText('Rosa');
});

test('NI numbers are masked on every step until asked for', async ({ page }) => {
  const main = page.getByRole('main');
  await openCsv(page, 'staff.csv', [
    'Staff ID,First name,Surname,NI number,Location',
    'S1,Una,Testa,QQ12,Northfield',
  ]);
  await pick(page, 'Account', 'Practice account');
  async function reveal() {
    await expect(main).toContainText('••••••');
    await expect(main).not.toContainText('QQ12');
    await page.getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
    await expect(main).toContainText('QQ12');
  }
  await reveal();
  await nextTo(page, 'Check the columns');
  await reveal();
  await nextTo(page, '1 row ready');
  await expect(line(page, 'Una Testa')).toBeVisible();
  await expect(main).not.toContainText('QQ12');
  await showAs(page, 'Grid');
  await reveal();
});

test('a sort code that Excel made a date is put right in one click, and a mobile’s zero unasked', async ({
  page,
}) => {
  await openToColumns(page, [
    'Staff ID,First name,Surname,Mobile,Sort code,Location',
    'S1,Una,Testa,7700900123,20/01/2012,Northfield',
  ]);
  await nextTo(page, '0 rows ready, 1 to fix');
  await press(page, 'Correct it');
  await expect(cell(page, 0, 'phone_mobile')).toHaveText(/^07700 ?900123$/);
  await expect(page.getByText('No problems found')).toBeVisible();
});

test('a row that OneTouch rejected can be sent again as it is, at the same pace', async ({ page }) => {
  await openToColumns(page, [
    'Staff ID,First name,Surname,Email,Location',
    'S1,Una,Testa,una.example.com,Northfield',
  ]);
  await nextTo(page, '1 row ready');
  await press(page, 'Advanced');
  await page.getByLabel('Pace').fill('5');
  await press(page, sendChanges(1));
  await expect(page.getByRole('region', { name: 'About this row' })).toContainText('OneTouch said');
  await expect(page.getByRole('main')).not.toContainText('does not look right');
  await expect(page.getByRole('button', { name: 'Send fixed rows…' })).toBeDisabled();
  await press(page, 'Keep as it is');
  await press(page, 'Send 1 fixed row…');
  await press(page, 'Advanced');
  await expect(page.getByLabel('Pace')).toHaveValue('5');
});

test('a list field is picked by typing, and Escape leaves it alone', async ({ page }) => {
  await reviewSample(page);
  await press(page, /1 row:.*Snr Carer/);
  const position = cell(page, 0, 'position');
  await expect(position).toHaveText('Snr Carer');
  await expect(position).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('option', { name: 'Team Leader' })).toBeVisible();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Escape');
  await expect(position).toBeFocused();
  await expect(position).toHaveText('Snr Carer');

  await page.keyboard.press('t');
  await expect(position.getByLabel('Position')).toBeFocused();
  await page.keyboard.type('eam');
  await expect(page.getByRole('option')).toHaveText(['Team Leader']);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('heading', { name: '58 rows ready, 2 to fix' })).toBeVisible();
});

test('a full name is split, and address columns are joined', async ({ page }) => {
  await openToColumns(page, [
    'Staff ID,Who,Bit A,Bit B,Location',
    'S1,"Testa, Una",Flat 2,9 Sample Road,Northfield',
  ]);
  await pick(page, 'Field for Who', 'Full name, to split');
  await pick(page, 'Field for Bit A', 'Address');
  await pick(page, 'Field for Bit B', 'Address');
  await nextToGrid(page, '1 row ready');
  await expect(cell(page, 0, 'firstname')).toHaveText('Una');
  await expect(cell(page, 0, 'lastname')).toHaveText('Testa');
  await expect(cell(page, 0, 'address')).toHaveText('Flat 2, 9 Sample Road');
});

test('dates that may be month first must be asked about', async ({ page }) => {
  await openToColumns(page, [
    'Staff ID,First name,Surname,Date of birth,Location',
    'S1,Una,Testa,01/04/1990,Northfield',
    'S2,Tom,Demo,04/25/1990,Northfield',
    'S3,Eve,Sample,03/04/1990,Northfield',
  ]);
  await expect(page.locator('footer')).toContainText('Say which way round the dates are.');
  await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
  await page.getByLabel('3 April (day first)').check();
  await nextTo(page, '2 rows ready, 1 to fix');
  await expect(cell(page, 2, 'dob')).toHaveText('3 Apr 1990');
});
