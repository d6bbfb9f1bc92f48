import { expect } from '@playwright/test';
import { cell, filterBy, press, visit } from './actions.ts';
import { BIG_ROWS, bigFile, reviewBigFile } from './big-file.ts';
import { test } from './fixtures.ts';

/** A screenful, and the few either side that make scrolling smooth. */
const MOST_ROWS_DRAWN = 50;

test.slow();

test('reading a big file can be cancelled, and leaves nothing behind', async ({ page }) => {
  // Watching starts first, so that the click does not wait for the upload to return.
  await Promise.all([press(page, 'Cancel'), page.getByLabel('Spreadsheet file').setInputFiles(bigFile())]);
  await expect(page.getByText('Drop a spreadsheet here')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await visit(page, 'Runs');
  await visit(page, 'Import');
  await expect(page.getByText('Welcome to Muster')).toBeVisible();
});

test('100,000 rows can be scrolled to the end and filtered, a screenful at a time', async ({ page }) => {
  const drawn = page.locator('[col-id="external_id"][role="gridcell"]');
  await reviewBigFile(page);
  await cell(page, 0, 'firstname').click();
  await page.keyboard.press('Control+ArrowDown');
  await expect(cell(page, BIG_ROWS - 1, 'external_id')).toHaveText('S0100000');
  expect(await drawn.count()).toBeLessThan(MOST_ROWS_DRAWN);

  await filterBy(page, 'Position', 'Team Leader');
  await expect(page.getByRole('region', { name: 'Rows showing' })).toContainText('20,000 rows');
  await expect(cell(page, 0, 'external_id')).toHaveText('S0000005');
  expect(await drawn.count()).toBeLessThan(MOST_ROWS_DRAWN);

  await page.getByLabel('Search the rows').fill('carer99999@');
  await expect(cell(page, 0, 'external_id')).toHaveText('S0100000');
  await expect(drawn).toHaveCount(1);
});
