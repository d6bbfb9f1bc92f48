import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { sheetJs } from '../../core/input/sheets/sheetjs.ts';
import { staffList } from '../support/staff-list.ts';
import {
  cell,
  copyElsewhere,
  filterBy,
  nextTo,
  nextToGrid,
  openCsv,
  openToColumns,
  pick,
  press,
} from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';

const STAFF = [
  'Staff ID,First name,Surname,Town,Location,Cost centre,Bank ref',
  'S1,Una,Testa,Sampleton,Northfield,Care,55501',
  'S2,Tom,Demo,Sampleton,Northfield,Kitchen,55502',
  'S3,Eve,Madeup,Old Sampleton,Riverside,Care,',
  'S4,Ian,Pretend,Mockford,Riverside,Kitchen,55504',
];

async function review(page: Page): Promise<void> {
  await openToColumns(page, STAFF);
  await nextToGrid(page, '4 rows ready');
  await expect(cell(page, 0, 'external_id')).toHaveText('S1');
}

/** The sheets of the workbook that an action saves, each as CSV. */
async function savedBy(page: Page, action: () => Promise<void>): Promise<string[]> {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  expect(download.suggestedFilename()).toMatch(/\.xlsx$/);
  const { read, utils } = sheetJs();
  return Object.values(read(await readFile(await download.path())).Sheets).map((sheet) =>
    utils.sheet_to_csv(sheet),
  );
}

/** 500 carers under a title, with three misspelt positions over 80 rows, 40 short mobiles and two bad dates. */
function messyExport(): string[] {
  const [headings = [], ...rows] = staffList(500);
  const misspelt = ['Care Asistant', 'Snr Carer', 'Team Leeder'];
  const spoil = (
    heading: string,
    first: number,
    count: number,
    change: (text: string, n: number) => string,
  ) => {
    const column = headings.indexOf(heading);
    for (const [n, row] of rows.slice(first, first + count).entries())
      row[column] = change(row[column] ?? '', n);
  };
  spoil('Job Title', 20, 80, (_, n) => misspelt[n % misspelt.length] ?? '');
  spoil('Mobile', 200, 40, (mobile) => mobile.replace(/^0| /g, ''));
  spoil('Date of Birth', 310, 1, () => '31/02/1985');
  spoil('Date of Birth', 470, 1, () => '31/04/1979');
  return ['Staff list for December', ...[headings, ...rows].map((cells) => cells.join())];
}

test('a messy export of 500 rows is clean in at most 12 actions', async ({ page }, { annotations }) => {
  let actions = 0;
  /** One click, one pick, or one value typed and entered. Nothing else here changes the page. */
  const act = (action: Promise<unknown>) => {
    actions++;
    return action;
  };
  const enter = (text: string) => page.keyboard.type(`${text}\n`);
  const causes = page.getByRole('region', { name: 'Rows to show' });

  await act(openCsv(page, 'export.csv', messyExport()));
  await act(pick(page, 'Account', 'Practice account'));
  await act(nextTo(page, 'Check the columns'));
  await act(nextTo(page, /Match your wording/));
  await expect(page.getByText('Snr Carer', { exact: true })).toBeVisible();
  await checkAccessibility(page, 'Values');
  await act(press(page, 'Accept these 3'));
  await expect(page.getByText('Matched', { exact: true })).toHaveCount(3);
  await act(nextTo(page, '498 rows ready, 2 to fix'));
  await expect(cell(page, 0, 'external_id')).toHaveText('S0000311');
  await checkAccessibility(page, 'Causes');
  await act(press(causes, /^Problem 2 rows:/));
  await expect(cell(page, 0, 'dob')).toHaveText('31/02/1985');
  await expect(cell(page, 0, 'dob')).toBeFocused();
  await act(enter('28/02/1985'));
  await expect(cell(page, 0, 'dob')).toHaveText('28 Feb 1985');
  await act(page.keyboard.press('ArrowDown'));
  await act(enter('30/04/1979'));

  await expect(page.getByRole('heading', { name: '500 rows ready', exact: true })).toBeVisible();
  await expect(causes).toContainText('No problems found');
  annotations.push({ type: 'actions', description: String(actions) });
  expect(actions).toBeLessThanOrEqual(12);
});

test('cells are pasted from Excel and copied, and each step can be undone and redone', async ({ page }) => {
  await review(page);
  await copyElsewhere(page, 'Thomas\tDemo-Jones\r\nEvie\tMadeup\r\n');
  await cell(page, 1, 'firstname').click();
  await page.keyboard.press('Control+V');
  await expect(cell(page, 1, 'lastname')).toHaveText('Demo-Jones');
  await expect(cell(page, 2, 'firstname')).toHaveText('Evie');

  await page.keyboard.press('Control+Z');
  await expect(cell(page, 1, 'firstname')).toHaveText('Tom');
  await page.keyboard.press('Control+Y');
  await expect(cell(page, 1, 'firstname')).toHaveText('Thomas');
  await press(page, 'Take back: change 3 cells');
  await expect(cell(page, 2, 'firstname')).toHaveText('Eve');
  await press(page, 'Redo: change 3 cells');
  await expect(cell(page, 2, 'firstname')).toHaveText('Evie');

  await page.getByLabel('Include row 2').click();
  await expect(page.getByLabel('Include row 2')).not.toBeChecked();
  await page.keyboard.press('Control+Z');
  await expect(page.getByLabel('Include row 2')).toBeChecked();

  await cell(page, 3, 'firstname').click();
  await page.keyboard.press('Control+V');
  await expect(page.getByText('You copied 2 rows, but there is room for only 1')).toBeVisible();
  await page.keyboard.press('Control+C');
  await cell(page, 0, 'firstname').click();
  await page.keyboard.press('Control+V');
  await expect(cell(page, 0, 'firstname')).toHaveText('Ian');
});

test('rows are sorted, a block is copied as in Excel, and a click elsewhere loses no edit', async ({
  page,
}) => {
  await review(page);
  await page.getByRole('columnheader', { name: 'First name' }).click();
  await expect(cell(page, 0, 'firstname')).toHaveText('Eve');
  await cell(page, 0, 'firstname').click();
  await cell(page, 1, 'lastname').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Control+C');
  await cell(page, 2, 'firstname').click();
  await page.keyboard.press('Control+V');
  await expect(cell(page, 2, 'firstname')).toHaveText('Eve');
  await expect(cell(page, 3, 'lastname')).toHaveText('Pretend');
  await expect(cell(page, 3, 'external_id')).toHaveText('S1');

  await cell(page, 0, 'town').click();
  await page.keyboard.type('Quickton');
  await press(page, 'Back');
  await pick(page, 'Field for Cost centre', 'Town');
  await expect(page.locator('footer')).toContainText('Say whether to keep your changes.');
  await press(page, 'Keep my changes');
  await nextToGrid(page, '4 rows ready');
  await expect(cell(page, 2, 'town')).toHaveText('Quickton');
});

test('find and replace counts first, and keeps to the rows that are showing', async ({ page }) => {
  await review(page);
  await page.getByLabel('Search the rows').fill('northfield');
  await expect(page.getByRole('region', { name: 'Rows showing' })).toContainText('2 rows');
  await press(page, 'Find and replace');
  await page.getByLabel('Find', { exact: true }).fill('sampleton');
  await page.getByLabel('Replace with').fill('Newtown');
  await expect(page.getByText('2 cells will change.')).toBeVisible();
  await expect(page.getByRole('row', { name: 'Sampleton Newtown' })).toHaveCount(2);
  await checkAccessibility(page, 'Find and replace');
  await page.getByLabel('Match case').check();
  await expect(page.getByText('No cell would change.')).toBeVisible();
  await page.getByLabel('Match case').uncheck();
  await press(page, 'Replace all');
  await expect(cell(page, 1, 'town')).toHaveText('Newtown');

  await page.getByLabel('Search the rows').fill('nobody');
  await expect(page.getByText('No row matches.')).toBeVisible();
  await press(page, 'Show all rows');
  await expect(page.getByLabel('Search the rows')).toBeEmpty();
  await expect(cell(page, 2, 'town')).toHaveText('Old Sampleton');
});

test('rows are left out by a column that is not imported, and the corrected sheet is saved', async ({
  page,
}) => {
  await review(page);
  await filterBy(page, 'Cost centre', 'Kitchen');
  await expect(cell(page, 1, 'external_id')).toHaveText('S4');
  await expect(cell(page, 1, 'column-5')).toHaveText('Kitchen');
  await press(page, 'Leave these out');
  await expect(page.getByRole('heading', { name: '2 rows ready' })).toBeVisible();
  await checkAccessibility(page, 'A filter');

  const [kept, leftOut] = await savedBy(page, () => press(page, 'Save the corrected sheet'));
  expect(kept?.match(/^S\d/gm)).toEqual(['S1', 'S3']);
  expect(leftOut?.match(/^S\d/gm)).toEqual(['S2', 'S4']);

  await press(page, 'Bring these back');
  await expect(page.getByRole('heading', { name: '4 rows ready' })).toBeVisible();
  await press(page, 'Remove the filter Cost centre is Kitchen');
  await expect(cell(page, 0, 'external_id')).toHaveText('S1');
});

test('a bank column stays masked in a filter', async ({ page }) => {
  await review(page);
  await press(page, 'Filter');
  await pick(page, 'Column', 'Bank ref');
  await page.getByText('is not', { exact: true }).click();
  await page.getByLabel('(blank)').check();
  await expect(page.locator('body')).not.toContainText('5550');
  await checkAccessibility(page, 'Choosing a filter');
  await press(page, 'Show these rows');
  await expect(cell(page, 2, 'column-6')).toHaveText('••••••');
  await page.getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
  await expect(cell(page, 2, 'column-6')).toHaveText('55504');
});

test('a whole group is given one value, or left out', async ({ page }) => {
  await openToColumns(
    page,
    STAFF.map((line) => line.replace('Riverside', 'Zzz')),
  );
  await nextTo(page, /Match your wording/);
  await nextTo(page, '2 rows ready, 2 to fix');
  await press(page, /2 rows:.*Zzz/);
  await press(page, 'Leave these out');
  await press(page, 'Take back: leave out 2 rows');
  await press(page, 'Set all to…');
  await pick(page, 'Location for 2 rows', 'Hillcrest');
  await checkAccessibility(page, 'One value for a group');
  await press(page, 'Change 2 cells');
  await press(page, 'Show all rows');
  await expect(cell(page, 3, 'location')).toHaveText('Hillcrest');
});

test('the blank template comes with an account’s lists', async ({ page }) => {
  await press(page, 'Save a blank template');
  await checkAccessibility(page, 'Template');
  const [carers, lists] = await savedBy(page, () =>
    page.getByRole('menuitem', { name: 'With the lists of the practice account' }).click(),
  );
  expect(carers).toContain('Staff ID');
  expect(lists).toContain('Northfield');
});
