import { expect, type Page } from '@playwright/test';
import { cell, filterBy, press, visit } from './actions.ts';
import { BIG_ROWS, bigFile, openBigFile, reviewBigFile } from './big-file.ts';
import { test } from './fixtures.ts';

/** A screenful, and the few either side that make scrolling smooth. */
const MOST_ROWS_DRAWN = 50;

test.slow();

/** Watches from inside the page, since a quick machine could finish between two looks from outside. */
function cancelWhenOffered(page: Page) {
  return page.evaluate(`new Promise(function look(done) {
    const cancel = [...document.querySelectorAll('button:enabled')].find((each) => each.innerText === 'Cancel');
    if (cancel) done(cancel.click());
    else requestAnimationFrame(() => look(done));
  })`);
}

test('reading a big file can be cancelled, and leaves nothing behind', async ({ page }) => {
  await Promise.all([cancelWhenOffered(page), page.getByLabel('Spreadsheet file').setInputFiles(bigFile())]);
  await expect(page.getByText('Drop a spreadsheet here')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await visit(page, 'Runs');
  await visit(page, 'Import');
  await expect(page.getByText('Welcome to Muster')).toBeVisible();
});

test('checking a big file can be cancelled, and the import is kept', async ({ page }) => {
  await openBigFile(page);
  await Promise.all([cancelWhenOffered(page), press(page, 'Next')]);
  await expect(page.getByRole('button', { name: 'Continue big.csv' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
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
