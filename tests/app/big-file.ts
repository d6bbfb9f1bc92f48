import { expect, type Page } from '@playwright/test';
import { writeCsv } from '../../core/input/sheets/write-csv.ts';
import { staffList } from '../support/staff-list.ts';
import { cell, pick, press, showAs } from './actions.ts';

/** Generous, because a busy machine may be running other tests too. */
const PATIENCE = { timeout: 120_000 };

export function bigFile(rows: number) {
  return { name: 'big.csv', mimeType: 'text/csv', buffer: Buffer.from(writeCsv(staffList(rows))) };
}

/** Goes as far as Columns. */
export async function openBigFile(page: Page, rows: number): Promise<void> {
  await page.getByLabel('Spreadsheet file').setInputFiles(bigFile(rows), PATIENCE);
  await page.getByRole('heading', { name: 'big.csv' }).waitFor(PATIENCE);
  await pick(page, 'Account', 'Practice account');
  await press(page, 'Next');
  await page.getByRole('heading', { name: 'Check the columns' }).waitFor(PATIENCE);
}

export async function reviewBigFile(page: Page, rows: number): Promise<void> {
  await openBigFile(page, rows);
  await press(page, 'Next');
  await untilReviewed(page);
}

export async function untilReviewed(page: Page): Promise<void> {
  await page.getByRole('heading', { name: /rows ready/ }).waitFor(PATIENCE);
  await showAs(page, 'Grid');
  await page.getByRole('button', { name: /^All rows [\d,]+$/ }).waitFor(PATIENCE);
  await expect(cell(page, 0, 'external_id')).toHaveText('S0000001', PATIENCE);
}
