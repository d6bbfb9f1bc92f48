import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import { nextTo, pick, press } from './actions.ts';
import { test as base } from './fixtures.ts';
import type { PracticeLogin } from './installation.ts';
import { signIn } from './practice-account.ts';
import { box } from './sources-actions.ts';

/** `folder` is an empty one, for a job's files. */
export const test = base.extend<{ folder: string }>({
  folder: async ({ muster: _ }, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'muster-job-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
});

export function jobCard(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

/** The server's own list of carers. Just after a run, its rate limit may turn the first try away. */
export async function listAt(login: PracticeLogin): Promise<string> {
  let list = '';
  await expect(async () => {
    list = await (await signIn(login)).list();
  }).toPass({ intervals: [1000], timeout: 20_000 });
  return list;
}

/** From Columns, for rows whose wording all matches the account's. */
export async function onToSend(page: Page): Promise<void> {
  await nextTo(page, /rows? ready/);
}

export async function addFilter(page: Page, column: string, value: string): Promise<void> {
  await press(page, 'Add a filter');
  await pick(page, 'Column', column);
  await pick(page, 'Values', value);
  await press(page, 'Use this filter');
}

export async function saveJob(page: Page, name: string): Promise<Locator> {
  await box(page, 'Name').fill(name);
  await press(page, 'Save the job');
  await expect(jobCard(page, name)).toBeVisible();
  return jobCard(page, name);
}
