import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, type Page } from '@playwright/test';

const AXE_FILE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** Axe gives each rule one impact, so the rules that could find only something minor or moderate need not be run. */
const DISABLE_MILD_RULES = `axe.configure({
  rules: axe._audit.rules
    .filter(({ impact }) => impact === 'minor' || impact === 'moderate')
    .map(({ id }) => ({ id, enabled: false })),
})`;

/** Fails the test, without ending it, if axe finds anything serious on the page as it stands. */
export async function checkAccessibility(page: Page, screen: string, rules?: string[]): Promise<void> {
  // Loading axe takes as long as running it, so each page loads it once.
  if (!(await page.evaluate(`'axe' in window`)))
    await page.evaluate(`${readFileSync(AXE_FILE)};${DISABLE_MILD_RULES}`);
  const options = { resultTypes: ['violations'], runOnly: rules };
  const serious = await page.evaluate(`axe.run(${JSON.stringify(options)}).then(({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => id + ': ' + html + ' ' + failureSummary)),
  )`);
  expect.soft(serious, screen).toEqual([]);
}

async function useScheme(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
}

/** Only colours differ in the dark, so only they are checked twice. */
export async function checkLightAndDark(page: Page, screen: string): Promise<void> {
  await useScheme(page, 'dark');
  await checkAccessibility(page, `${screen}, dark`, COLOUR_RULES);
  await useScheme(page, 'light');
  await checkAccessibility(page, `${screen}, light`);
}
