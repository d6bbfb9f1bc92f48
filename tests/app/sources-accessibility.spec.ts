import { expect } from '@playwright/test';
import { pick, press } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { box, expectOutcome, newSource, openTab, showView, test, visitSources } from './sources-actions.ts';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

test('axe finds nothing serious in the builder', async ({ page }) => {
  await newSource(page);
  await expect(page.getByText('have not been run against the live service')).toBeVisible();
  await expect(page.getByRole('button', { name: /^Set up/ }).first()).toBeVisible();
  await checkLightAndDark(page, 'New source');
  await press(page, 'Start from blank');
  await pick(page, 'Sign-in', 'OAuth: refresh token');
  await press(page, 'More OAuth settings');
  await expect(box(page, 'Client ID')).toHaveAccessibleDescription('Fill this in.');
  await checkLightAndDark(page, 'Sign-in');
  await press(page, 'Use the practice HR API’s address and token');
  await openTab(page, 'employees');
  await box(page, 'Path').fill('/employees');
  await press(page, 'Test');
  await expect(page.getByText('Muster suggests')).toBeVisible();
  await checkLightAndDark(page, 'Proposal');
  await press(page, 'Use these settings');
  await press(page, /^Paging/);
  await press(page, 'id 1');
  await checkLightAndDark(page, 'Reply menu');
  await page.keyboard.press('Escape');
  await showView(page, 'Tables');
  await openTab(page, 'Variables');
  await press(page, 'Add a variable');
  await pick(page, 'Type', 'Range of dates');
  await expect(page.getByRole('tab', { name: 'Variables' })).toContainText('to fix');
  await checkLightAndDark(page, 'Variables');
});

test('axe finds nothing serious on a source’s page', async ({ page }) => {
  await newSource(page, 'Try the practice HR API');
  await press(page, 'Run');
  await expectOutcome(page, 'Finished');
  await expect(page.getByRole('button', { name: 'Run in full' })).toBeEnabled();
  await checkLightAndDark(page, 'Latest run');
  await press(page, 'Show the requests');
  await expect(page.getByRole('region', { name: 'Requests' })).toBeVisible();
  await checkLightAndDark(page, 'Requests');
  await showView(page, 'Tables');
  await expect(page.getByRole('cell', { name: 'H101' })).toBeVisible();
  await checkLightAndDark(page, 'Tables');
  await showView(page, 'Earlier runs');
  await press(page, 'Change Processed To');
  await checkLightAndDark(page, 'Processed To');
  await press(page, 'Cancel');
  await visitSources(page);
  await expect(page.getByText('72 added')).toBeVisible();
  await checkLightAndDark(page, 'Sources');
});
