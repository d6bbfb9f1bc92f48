import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { cell, nextTo, press, visit } from './actions.ts';
import { test } from './fixtures.ts';

async function check(page: Page, screen: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
  expect.soft(serious, screen).toEqual([]);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, contextOptions: { reducedMotion: 'reduce' } });

    test('axe finds nothing serious on the main screens', async ({ page }) => {
      await expect(page.getByText('Welcome to Muster')).toBeVisible();
      await check(page, 'First start');
      await press(page, 'Try the sample');
      await expect(page.getByRole('cell', { name: 'E1001' })).toBeVisible();
      await check(page, 'File');
      await nextTo(page, 'Check the columns');
      await check(page, 'Columns');
      await nextTo(page, /Match your wording/);
      await expect(page.getByText('Snr Carer')).toBeVisible();
      await check(page, 'Values');
      await nextTo(page, '57 rows ready, 3 to fix');
      await expect(cell(page, 0, 'external_id')).toHaveText('E1001');
      await check(page, 'Review');
      await nextTo(page, 'Ready to send');
      await press(page, 'Advanced');
      await check(page, 'Send');
      await press(page, /^Send the 57/);
      await expect(page.getByRole('progressbar').first()).toBeVisible();
      await check(page, 'Progress');
      await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
      await check(page, 'Result');
      await visit(page, 'Runs');
      await expect(page.getByRole('button', { name: 'carers.xlsx' })).toBeVisible();
      await check(page, 'Runs');
      await visit(page, 'Connections');
      await press(page, 'Test');
      await expect(page.getByText('This connection works')).toBeVisible();
      await check(page, 'Connections');
      await press(page, 'Add a OneTouch login');
      await press(page, 'Advanced');
      await check(page, 'Login form');
    });
  });
}
