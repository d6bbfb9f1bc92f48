import { expect, type Page } from '@playwright/test';
import { cell, nextTo, openToColumns, press, sendChanges, showAs, visit } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { saveJob } from './jobs-actions.ts';
import { expectOutcome, newSource, showView, visitSources } from './sources-actions.ts';

// The smallest window, 1024×700, at 200%.
test.use({
  viewport: { width: 512, height: 350 },
  deviceScaleFactor: 2,
});

/** Whatever scrolls sideways or has its choices cut off, apart from grids and the frames of tables. */
function tooWide(page: Page): Promise<string[]> {
  const parts = 'html, main, main :is(div, section), [role="dialog"]';
  return page.locator(parts).evaluateAll((elements) =>
    elements
      .filter((part) => part.scrollWidth > part.clientWidth + 1)
      .filter((part) => !part.closest('.ag-root-wrapper') && !part.querySelector(':scope > table'))
      .filter(
        (part) =>
          part.matches('html, main, [role="radiogroup"]') ||
          part.ownerDocument.defaultView?.getComputedStyle(part).overflowX === 'auto',
      )
      .map((part) => `${part.tagName}: ${part.textContent?.slice(0, 40)}`),
  );
}

const WITHOUT_ACCOUNT = [
  'First start',
  'Runs',
  'A source',
  'Sources',
  'Builder',
  'A job’s form',
  'Jobs',
  'Connections',
  'A login',
];

async function check(page: Page, screen: string, action: string | RegExp): Promise<void> {
  const button = page.getByRole('button', { name: action, exact: true });
  await button.scrollIntoViewIfNeeded();
  await expect(button, screen).toBeInViewport({ ratio: 0.95 });
  const badge = page.locator('main header .mantine-Badge-root');
  if (WITHOUT_ACCOUNT.includes(screen)) await expect(badge, screen).toHaveCount(0);
  else await expect(badge, screen).toBeInViewport({ ratio: 1 });
  expect.soft(await tooWide(page), screen).toEqual([]);
  await checkAccessibility(page, screen);
}

test('an import and its run can be used at 200%', async ({ page }) => {
  await check(page, 'First start', 'Try the sample');
  await press(page, 'Try the sample');
  await check(page, 'File', 'Next');
  await nextTo(page, 'Check the columns');
  await check(page, 'Columns', 'Next');
  await nextTo(page, /Match your wording/);
  await check(page, 'Values', 'Use Senior Carer');
  await nextTo(page, '57 rows ready, 3 to fix');
  await press(page, 'Find and replace');
  await expect(page.getByRole('dialog')).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press('Escape');
  await cell(page, 6, 'lastname').click();
  expect((await page.locator('.ag-root-wrapper').boundingBox())?.height).toBeGreaterThanOrEqual(200);
  await check(page, 'Grid', sendChanges(57));
  await showAs(page, 'List');
  await check(page, 'List', 'Show 47 more');
  await press(page, 'Advanced');
  await page.getByLabel('Pace').fill('1');
  await check(page, 'Send', sendChanges(57));
  await press(page, sendChanges(57));
  await check(page, 'Progress', 'Stop');
  await press(page, 'Stop');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
  await check(page, 'Result', 'Send fixed rows…');
  await visit(page, 'Runs');
  await check(page, 'Runs', 'carers.xlsx');
});

test('a question in Review’s list can be answered at 200%', async ({ page }) => {
  await openToColumns(page, ['Staff ID,First name,Surname,Location', 'S7,Hattie,Handtyped,Northfield']);
  await nextTo(page, '0 rows ready, 1 held');
  await check(page, 'A question', 'Different people: add them');
});

test('sources, jobs and connections can be used at 200%', async ({ page }) => {
  await newSource(page, 'Try the practice HR API');
  await press(page, 'Run');
  await expectOutcome(page, 'Finished');
  await showView(page, 'Tables');
  await check(page, 'A source', 'Import these rows');
  await visitSources(page);
  await check(page, 'Sources', 'Edit');
  await press(page, 'Edit');
  await check(page, 'Builder', 'Test');
  // The test pane lies under the whole form, and does not squeeze it into a strip.
  expect(await page.getByRole('tabpanel').evaluate((form) => form.scrollHeight - form.clientHeight)).toBe(0);
  await visit(page, 'Home');
  await press(page, 'Schedule a source');
  await check(page, 'A job’s form', 'Save the job');
  await saveJob(page, 'Nightly');
  await check(page, 'Jobs', 'Run now');
  await visit(page, 'Connections');
  await check(page, 'Connections', 'Add a OneTouch login');
  await press(page, 'Add a OneTouch login');
  await press(page, 'Advanced');
  await check(page, 'A login', 'Save');
});
