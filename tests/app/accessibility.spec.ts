import { expect } from '@playwright/test';
import { cell, nextTo, press, visit } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { choose, openRun, staff } from './runs.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme, contextOptions: { reducedMotion: 'reduce' } });

    test('axe finds nothing serious on the main screens', async ({ page }) => {
      await expect(page.getByText('Welcome to Muster')).toBeVisible();
      await checkAccessibility(page, 'First start');
      await press(page, 'Try the sample');
      await expect(page.getByRole('cell', { name: 'E1001' })).toBeVisible();
      await checkAccessibility(page, 'File');
      await nextTo(page, 'Check the columns');
      await checkAccessibility(page, 'Columns');
      await nextTo(page, /Match your wording/);
      await expect(page.getByText('Snr Carer')).toBeVisible();
      await checkAccessibility(page, 'Values');
      await nextTo(page, '57 rows ready, 3 to fix');
      await expect(cell(page, 0, 'external_id')).toHaveText('E1001');
      await checkAccessibility(page, 'Review');
      await nextTo(page, 'Ready to send');
      await press(page, 'Advanced');
      await checkAccessibility(page, 'Send');
      await press(page, /^Send the 57/);
      await expect(page.getByRole('progressbar').first()).toBeVisible();
      await checkAccessibility(page, 'Progress');
      await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
      await checkAccessibility(page, 'Result');
      await visit(page, 'Runs');
      await expect(page.getByRole('button', { name: 'carers.xlsx' })).toBeVisible();
      await checkAccessibility(page, 'Runs');
      await visit(page, 'Connections');
      await press(page, 'Test');
      await expect(page.getByText('This connection works')).toBeVisible();
      await checkAccessibility(page, 'Connections');
      await press(page, 'Add a OneTouch login');
      await press(page, 'Advanced');
      await checkAccessibility(page, 'Login form');
    });

    test('axe finds nothing serious after a run', async ({ page, muster }) => {
      await muster.import('starters.csv', staff(4), '--practice');
      const week = [...staff(12, { mobile: '07700 9002' }), 'X1,Rory,Rehearsal,07700 900902,,Northfield'];
      await muster.import('week.csv', week, '--practice', '--operation', 'upsert', '--limit', '5');
      await page.reload();
      await expect(page.getByRole('dialog', { name: 'A run has not finished' })).toBeVisible();
      await checkAccessibility(page, 'Unfinished runs');
      await press(page, 'Look at it');
      await expect(page.getByRole('cell', { name: 'S1', exact: true })).toBeVisible();
      await checkAccessibility(page, 'Trial');
      await choose(page, 'Held rows (1)');
      await press(page, 'Same person: do not add');
      await expect(page.getByText('1 decided')).toBeVisible();
      await checkAccessibility(page, 'Held rows');
      await press(page, 'Undo…');
      await page.getByLabel(/^Archive the/).check();
      await checkAccessibility(page, 'Undo');
      await press(page, /^Undo for/);
      await expect(page.getByRole('button', { name: 'Open the original run' })).toBeVisible();
      await checkAccessibility(page, 'Undone');
      await visit(page, 'Runs');
      await page.getByLabel('From').fill('1/2/20');
      await page.getByLabel('To', { exact: true }).fill('soon');
      await page.getByLabel('From').focus();
      await checkAccessibility(page, 'Filtered runs');
      await choose(page, 'Find a carer');
      await page.getByLabel('Name or staff ID').fill('S1');
      await expect(page.getByRole('button', { name: 'Una Testa' })).toBeVisible();
      await checkAccessibility(page, 'Find a carer');
      await press(page, 'Una Testa');
      await expect(page.getByRole('cell', { name: 'Undone' })).toBeVisible();
      await checkAccessibility(page, 'History');
      await openRun(page, 'starters.csv');
      await press(page, 'Erase…');
      await checkAccessibility(page, 'Erase');
      await press(page, 'Erase for good');
      await expect(page.getByText('OneTouch is untouched')).toBeVisible();
      await checkAccessibility(page, 'Erased');
    });
  });
}
