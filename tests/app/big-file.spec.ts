import { expect, type Page } from '@playwright/test';
import { cell, filterBy, line, press, visit } from './actions.ts';
import { bigFile, openBigFile, untilReviewed } from './big-file.ts';
import { test } from './fixtures.ts';

/** A screenful, and the few either side that make scrolling smooth. */
const MOST_ROWS_DRAWN = 50;

const BIG_ROWS = 20_000;

test.slow();
// Cancelling ends the import's thread, so it must be a real one.
test.use({ ownProcess: true });

/** Watches from inside the page, since a quick machine could finish between two looks from outside. */
function cancelWhenOffered(page: Page) {
  return page.evaluate(`new Promise(function look(done) {
    const cancel = [...document.querySelectorAll('button:enabled')].find((each) => each.innerText === 'Cancel');
    if (cancel) done(cancel.click());
    else requestAnimationFrame(() => look(done));
  })`);
}

test('a file of 20,000 rows can be cancelled at each stage, and reviewed', async ({ page }) => {
  await test.step('cancelling the reading leaves nothing behind', async () => {
    await Promise.all([
      cancelWhenOffered(page),
      page.getByLabel('Spreadsheet file').setInputFiles(bigFile(BIG_ROWS)),
    ]);
    await expect(page.getByText('Drop a spreadsheet here')).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
    await visit(page, 'Runs');
    await visit(page, 'Home');
    await expect(page.getByText('Welcome to Muster')).toBeVisible();
  });

  await test.step('cancelling the checking keeps the import', async () => {
    await openBigFile(page, BIG_ROWS);
    await Promise.all([cancelWhenOffered(page), press(page, 'Next')]);
    await expect(line(page, 'big.csv')).toBeVisible();
    await expect(page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('its rows are scrolled to the end and filtered, a screenful at a time', async () => {
    const drawn = page.locator('[col-id="external_id"][role="gridcell"]');
    await press(line(page, 'big.csv'), 'Continue');
    await untilReviewed(page);
    await cell(page, 0, 'firstname').click();
    await page.keyboard.press('Control+ArrowDown');
    await expect(cell(page, BIG_ROWS - 1, 'external_id')).toHaveText('S0020000');
    expect(await drawn.count()).toBeLessThan(MOST_ROWS_DRAWN);

    await filterBy(page, 'Position', 'Team Leader');
    await expect(page.getByRole('region', { name: 'Rows showing' })).toContainText('4,000 rows');
    await expect(cell(page, 0, 'external_id')).toHaveText('S0000005');
    expect(await drawn.count()).toBeLessThan(MOST_ROWS_DRAWN);

    await page.getByLabel('Search the rows').fill('carer19999@');
    await expect(cell(page, 0, 'external_id')).toHaveText('S0020000');
    await expect(drawn).toHaveCount(1);
  });
});
