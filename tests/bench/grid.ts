import { chromium, type Page } from '@playwright/test';
import { cell, pick, press } from '../app/actions.ts';
import { reviewBigFile } from '../app/big-file.ts';
import { Installation } from '../app/installation.ts';
import { chromiumLaunchOptions, VIEWPORT } from '../support/chromium.ts';
import { atMost, type Figure, figure } from './figure.ts';

const BIG_ROWS = 100_000;

export const LONGEST_TASK_MS = 200;
const WHEEL_TURNS = 40;
const SMALL_TURN_PX = 300;
const BIG_TURN_PX = 60_000;

/** Chromium reports only tasks of over 50 ms, so that is the least that this can show. */
export const WATCH_TASKS = `
  window.longestTask = 50;
  new PerformanceObserver((tasks) => {
    for (const { duration } of tasks.getEntries()) window.longestTask = Math.max(window.longestTask, duration);
  }).observe({ type: 'longtask' });
`;

/** Looks every frame, which is finer than Playwright's own waiting. */
const FILTERED_ROWS_SHOWN = `new Promise(function look(done) {
  if (document.querySelector('[row-index="0"] [col-id="external_id"]')?.textContent === 'S0000005') done();
  else requestAnimationFrame(() => look(done));
})`;

async function scrollToEnd(page: Page): Promise<void> {
  await cell(page, 0, 'firstname').click();
  for (const distance of [SMALL_TURN_PX, BIG_TURN_PX]) {
    for (let turn = 0; turn < WHEEL_TURNS; turn++) await page.mouse.wheel(0, distance);
  }
  await page.mouse.wheel(0, BIG_TURN_PX * WHEEL_TURNS);
  await cell(page, BIG_ROWS - 1, 'external_id')
    .getByText('S0100000')
    .waitFor();
}

async function msToFilter(page: Page): Promise<number> {
  await press(page, 'Filter');
  await pick(page, 'Column', 'Position');
  await page.getByRole('checkbox', { name: 'Team Leader' }).check();
  const started = performance.now();
  await page.keyboard.press('Enter');
  await page.evaluate(FILTERED_ROWS_SHOWN);
  return performance.now() - started;
}

export async function measure(): Promise<Figure[]> {
  const muster = new Installation();
  const browser = await chromium.launch(chromiumLaunchOptions);
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-GB' });
    await page.goto(await muster.serve());
    await reviewBigFile(page, BIG_ROWS);
    await page.evaluate(WATCH_TASKS);
    await scrollToEnd(page);
    const filterMs = await msToFilter(page);
    const longest = await page.evaluate<number>('window.longestTask');
    return [
      atMost(
        LONGEST_TASK_MS,
        'Longest task in the window, scrolling and filtering 100,000 rows',
        longest,
        'ms',
      ),
      figure('From applying a filter to seeing its rows', filterMs, 'ms'),
    ];
  } finally {
    await browser.close();
    await muster.remove();
  }
}
