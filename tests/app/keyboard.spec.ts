import { decode } from '@msgpack/msgpack';
import { expect, type Locator, type Page, type Route } from '@playwright/test';
import { type Result, unwrap } from '../../core/contract/result.ts';
import type { Run } from '../../core/contract/runs.ts';
import { cell, sendChanges, totals } from './actions.ts';
import { test } from './fixtures.ts';

const MOST_PRESSES = 80;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole('heading', { name });

async function pressUntil(page: Page, key: string, target: Locator): Promise<void> {
  const focused = target.and(page.locator(':focus'));
  for (let presses = 0; presses < MOST_PRESSES && (await focused.count()) === 0; presses++) {
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
  await expect(target).toBeInViewport();
}

/** Tabs to a button, which must show that it has the focus, and presses Enter. */
async function activate(page: Page, name: string | RegExp, key = 'Tab'): Promise<void> {
  const target = button(page, name);
  await expect(target).toBeEnabled();
  await pressUntil(page, key, target);
  await expect(target).toHaveCSS('outline-style', 'solid');
  await page.keyboard.press('Enter');
}

/** Narrows the grid to one cause, and types over the cell that it concerns. */
async function fix(page: Page, cause: RegExp, target: Locator, text: string): Promise<void> {
  await activate(page, cause);
  await expect(page.locator('[row-index="1"]')).toHaveCount(0);
  await pressUntil(page, 'Tab', page.locator('[role="gridcell"]:focus'));
  await pressUntil(page, 'ArrowRight', target);
  await expect(target).not.toHaveCSS('border-top-color', 'rgba(0, 0, 0, 0)');
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** Answers a read of a run only once the run has ended, as happens by chance when the run is quick. */
async function answerWhenEnded(route: Route): Promise<void> {
  const response = await route.fetch();
  const { status } = unwrap(decode(await response.body()) as Result<Run>);
  await (status === 'running' ? answerWhenEnded(route) : route.fulfill({ response }));
}

// A dialog that fades in or out moves the focus later than one that does not.
test.use({ animates: true });

test('the sample is imported and fixed from the keyboard alone', async ({ page, clock }) => {
  clock.hurry();
  await activate(page, 'Try the sample');
  await expect(heading(page, 'Where should these carers go?')).toBeFocused();
  for (const step of ['Check the columns', /Match your wording/]) {
    await activate(page, 'Next');
    await expect(heading(page, step)).toBeFocused();
  }
  await activate(page, 'Use Senior Carer');
  await expect(button(page, 'Undo the match for Snr Carer')).toBeFocused();
  await activate(page, 'Next');
  await expect(heading(page, '58 rows ready, 2 to fix')).toBeFocused();

  await fix(page, /1 row: no surname/, cell(page, 0, 'lastname'), 'Mended');
  await expect(heading(page, '59 rows ready, 1 to fix')).toBeVisible();
  await pressUntil(page, 'Shift+Tab', page.getByRole('radio', { name: 'Grid' }));
  await page.keyboard.press('ArrowLeft');
  await activate(page, 'Show 49 more');

  await activate(page, sendChanges(59));
  await expect(page.getByText('This run stopped before the end')).toBeVisible();
  await expect(heading(page, 'carers.xlsx')).toBeFocused();
  await activate(page, 'Carry on');
  await expect(totals(page)).toHaveText(['58 added', '2 failed']);
  await expect(heading(page, 'carers.xlsx')).toBeFocused();

  await fix(page, /1 row:.*valid email/, cell(page, 0, 'primary_email'), 'niamh.sample@example.com');
  await activate(page, 'Send 1 fixed row…');
  await expect(page.getByRole('dialog').locator(':focus')).toBeVisible();
  await page.route(/runs\.get/, answerWhenEnded);
  await activate(page, sendChanges(1));
  await expect(totals(page).first()).toHaveText('59 added');
  await expect(page.getByRole('heading', { level: 1 })).toBeFocused();
  await page.unrouteAll({ behavior: 'wait' });

  const download = page.waitForEvent('download');
  await activate(page, 'Save diagnostics', 'Shift+Tab');
  expect((await download).suggestedFilename()).toMatch(/diagnostics/i);
});
