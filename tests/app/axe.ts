import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** Fails the test, without ending it, if axe finds anything serious on the page as it stands. */
export async function checkAccessibility(page: Page, screen: string, rules?: string[]): Promise<void> {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect.soft(serious, screen).toEqual([]);
}

async function useScheme(page: Page, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
}

/** Only colours differ in the dark, so only they are checked twice. */
export async function checkLightAndDark(page: Page, screen: string): Promise<void> {
  // A colour caught half-way between the two schemes would fail.
  await page.evaluate(`{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('* { transition: none !important }');
    document.adoptedStyleSheets = [sheet];
  }`);
  await useScheme(page, 'dark');
  await checkAccessibility(page, `${screen}, dark`, COLOUR_RULES);
  await useScheme(page, 'light');
  await checkAccessibility(page, `${screen}, light`);
}
