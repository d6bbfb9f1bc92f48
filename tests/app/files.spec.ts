import { mkdir, truncate, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { MAX_FILE_BYTES } from '../../core/contract/imports.ts';
import { sheetJs } from '../../core/input/sheets/sheetjs.ts';
import { cell, line, nextTo, nextToGrid, openCsv, pick, press, typeInto, visit } from './actions.ts';
import { test } from './fixtures.ts';

const HEADINGS = ['Staff ID', 'First name', 'Surname', 'Location'];

test('an empty or oversized file is refused, and another can be chosen', async ({ page }, { outputDir }) => {
  await openCsv(page, 'empty.csv', []);
  await expect(page.getByRole('alert')).toContainText(/empty|no rows/i);

  const huge = `${outputDir}/huge.csv`;
  await mkdir(outputDir, { recursive: true });
  await writeFile(huge, '');
  await truncate(huge, MAX_FILE_BYTES + 1);
  await page.getByLabel('Spreadsheet file').setInputFiles(huge);
  await expect(page.getByRole('alert')).toContainText('huge.csv is larger than 100 MB');

  await openCsv(page, 'staff.csv', [HEADINGS.join(), 'S1,Una,Testa,Northfield']);
  await expect(page.getByRole('heading', { name: 'staff.csv' })).toBeVisible();
});

test('another sheet can be chosen, and its hidden rows must be asked about', async ({ page }) => {
  const { utils, write } = sheetJs();
  const carers = (ids: string[]) =>
    utils.aoa_to_sheet([HEADINGS, ...ids.map((id) => [id, id, 'Testa', 'Northfield'])]);
  const book = utils.book_new();
  utils.book_append_sheet(book, carers(['A1', 'A2', 'A3']), 'Staff');
  utils.book_append_sheet(book, { ...carers(['B1', 'B2']), '!rows': [{}, { hidden: true }] }, 'Bank');
  const buffer = Buffer.from(write(book, { type: 'buffer', bookType: 'xlsx' }));
  await page
    .getByLabel('Spreadsheet file')
    .setInputFiles({ name: 'staff.xlsx', mimeType: 'application/zip', buffer });

  await pick(page, 'Account', 'Practice account');
  await pick(page, 'Sheet', /^Bank/);
  await expect(page.locator('footer')).toContainText('Say what to do with the hidden rows.');
  await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();
  await page.getByLabel('Leave hidden rows out').check();
  await nextTo(page, 'Check the columns');
  await nextToGrid(page, '1 row ready');
  await expect(cell(page, 0, 'external_id')).toHaveText('B2');
});

test('the last row of a long file can be reached and fixed, and the import discarded', async ({ page }) => {
  const rows = Array.from({ length: 1999 }, (_, index) => `S${index},Una,Testa${index},Northfield`);
  await openCsv(page, 'long.csv', [HEADINGS.join(), ...rows, 'LAST,Tom,,Northfield']);
  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Check the columns');
  await nextTo(page, '1,999 rows ready, 1 to fix');
  await expect(cell(page, 0, 'external_id'), 'It opens on the row to fix').toHaveText('LAST');
  await press(page, /^All rows/);
  await expect(cell(page, 0, 'external_id')).toHaveText('S0');
  await cell(page, 0, 'firstname').click();
  await page.keyboard.press('Control+ArrowDown');
  await expect(page.getByRole('region', { name: 'About this row' })).toContainText('Row 2001: LAST');
  await typeInto(cell(page, 1999, 'lastname'), 'Demo');
  await expect(page.getByRole('heading', { name: '2,000 rows ready' })).toBeVisible();
  await expect(cell(page, 1999, 'lastname')).toHaveText('Demo');

  await visit(page, 'Home');
  await press(line(page, 'long.csv'), 'Discard');
  await press(page.getByRole('dialog'), 'Discard');
  await expect(line(page, 'long.csv')).toBeHidden();
});
