import { expect, type Page } from '@playwright/test';
import { nextTo, pick, press, totals, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import type { PracticeLogin } from './installation.ts';
import { addFilter, jobCard, listAt, onToSend, saveJob, test } from './jobs-actions.ts';
import { box, expectOutcome, fromMenu, newSource, showView, visitSources } from './sources-actions.ts';

const HOUR_MS = 3_600_000;

async function runPracticeHr(page: Page): Promise<void> {
  await newSource(page, 'Try the practice HR API');
  await press(page, 'Run');
  await expectOutcome(page, 'Finished');
}

/** Each carer's record as the server gives it, by staff ID. */
async function carersAt(login: PracticeLogin): Promise<Map<string, string>> {
  const reply = JSON.parse(await listAt(login));
  const carers: { external_id: string }[] = reply.data ?? reply;
  return new Map(carers.map((carer) => [carer.external_id, JSON.stringify(carer)]));
}

test('a job from the HR API sends a new hire and a new number at its next scheduled time', async ({
  page,
  muster,
  clock,
}) => {
  test.slow();
  const login = await muster.servePractice();
  await runPracticeHr(page);
  await visit(page, 'Home');
  await press(page, 'Use a source’s table…');
  await pick(page, 'Table', 'employees (24 rows)');
  await checkLightAndDark(page, 'choosing a table');
  await press(page, 'Use this table');
  await pick(page, 'Account', 'Practice account');
  await addFilter(page, 'stage', 'Hired');
  await expect(page.getByText('20 of 24 rows pass')).toBeVisible();
  await checkLightAndDark(page, 'a filtered table');
  await nextTo(page, 'Check the columns');
  await onToSend(page);
  await press(page, 'Save as a job…');
  const card = await saveJob(page, 'New starters');
  await expect(card).toContainText('The employees table of Practice HR, where stage is Hired');
  await checkLightAndDark(page, 'a saved job');
  await press(card, 'Run now');
  await expect(card).toContainText('20 added.');
  const before = await carersAt(login);
  expect(before.has('H101')).toBe(true);
  expect(before.has('H106')).toBe(false);

  await visitSources(page);
  await press(page, 'Open');
  await press(page, 'Hire someone');
  await expect(page.getByText(/^Hired .* H125/)).toBeVisible();
  await press(page, 'Change a phone number');
  await expect(page.getByText('now has the mobile 07700 900602')).toBeVisible();

  await visit(page, 'Home');
  await press(card, 'Edit');
  await pick(page, 'Run it', 'Every day at 07:00');
  await checkLightAndDark(page, 'a schedule');
  const due = new Date(Date.now() + HOUR_MS);
  const time = due.toTimeString().slice(0, 5);
  await box(page, 'Time 1').fill(time);
  await press(page, 'Save the job');
  await expect(card).toContainText(`Every day at ${time}. Next run:`);

  clock.skipTo(due);
  const news = page.getByRole('alert').filter({ hasText: 'New starters (finished)' });
  await expect(news).toContainText('1 added and 1 changed.', { timeout: 60_000 });
  await expect(card).toContainText('on schedule');
  await news.hover();
  await checkLightAndDark(page, 'news of a job');
  await press(news, 'Open the run');
  await expect(totals(page)).toContainText([/1\s*Added/i, /1\s*Changed/i, /19\s*Unchanged/i]);

  const after = await carersAt(login);
  expect([...after.keys()].filter((id) => after.get(id) !== before.get(id)).sort()).toEqual(['H101', 'H125']);
  expect(after.size).toBe(before.size + 1);
  expect(after.get('H101')).toMatch(/900602/);
});

test('a table is imported from its source and filtered by date, and a source is scheduled alone', async ({
  page,
  clock,
}) => {
  await runPracticeHr(page);
  await press(page, 'Hire someone');
  await expect(page.getByText(/^Hired .* H125/)).toBeVisible();
  await visit(page, 'Home');
  await expect(page.getByText('None yet.')).toBeVisible();
  await checkLightAndDark(page, 'no jobs');
  await press(page, 'Schedule a source');
  await page.getByRole('group', { name: 'Days' }).getByText('Sat').click();
  await press(page, 'Add a time');
  await expect(page.getByRole('button', { name: 'Save the job' })).toBeDisabled();
  await box(page, 'Time 2').fill('1.30');
  await checkLightAndDark(page, 'scheduling a source');
  await press(page, 'Save the job');
  const card = jobCard(page, 'Refresh Practice HR');
  await expect(card).toContainText('Fridays and Saturdays at 01:30 and 07:00');
  // A job's news is out of date once the job runs again.
  clock.skipTo(new Date(Date.now() + 7 * 24 * HOUR_MS));
  const news = page.getByRole('alert').filter({ hasText: 'Refresh Practice HR (finished)' });
  await expect(news).toBeVisible();
  await press(card, 'Run now');
  await expect(news).toBeHidden({ timeout: 5000 });
  await expect(card).toContainText('on request');
  // It keeps clear of the top of the screen, and goes when the person moves on or the job changes.
  const moveOn = () => visit(page, 'Runs').then(() => visit(page, 'Home'));
  const pause = () => fromMenu(page, 'More for Refresh Practice HR', 'Pause');
  for (const [index, end] of [moveOn, pause].entries()) {
    clock.skipTo(new Date(Date.now() + (index + 2) * 7 * 24 * HOUR_MS));
    await expect(news).toBeVisible();
    expect((await news.boundingBox()).y).toBeGreaterThan(page.viewportSize().height / 2);
    await end();
    await expect(news).toBeHidden({ timeout: 5000 });
  }
  await expect(card).toContainText('Finished');
  await press(card, 'Open the run');

  await showView(page, 'Tables');
  await checkLightAndDark(page, 'a table');
  await press(page, 'Import these rows');
  await press(page, 'Add a filter');
  await pick(page, 'Column', 'start_date');
  await checkLightAndDark(page, 'a filter');
  await pick(page, 'Test', 'is a date in the last…');
  await press(page, 'Use this filter');
  await expect(page.getByText('1 of 25 rows passes')).toBeVisible();
  await press(page, 'Remove the filter start_date in the last 30 days');
  await expect(page.getByText('No filter')).toBeVisible();
});
