import { fileURLToPath } from 'node:url';
import { expect, type Locator, type Page } from '@playwright/test';
import { chromiumLaunchOptions } from '../support/chromium.ts';
import { test } from './fixtures.ts';

// Chromium may open a dropped file in a new tab, which crashes if it has to share the app's process.
test.use({ launchOptions: chromiumLaunchOptions });

const SAMPLES = fileURLToPath(new URL('../../resources/samples', import.meta.url));
const SHEET = `${SAMPLES}/new-carers.csv`;

const zone = (page: Page) => page.getByRole('button', { name: /Drop a spreadsheet here/ });

/** Through Chromium's own input, so that the page is given real files, as from a file manager. */
async function drop(target: Locator, files: string[]): Promise<void> {
  const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
  const input = await target.page().context().newCDPSession(target.page());
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await input.send('Input.dispatchDragEvent', { type, x: x + 10, y: y + 10, data });
}

test('a dropped spreadsheet opens, though file system handles are refused', async ({ page }) => {
  await drop(zone(page), [SHEET]);
  await expect(page.getByRole('heading', { name: 'new-carers.csv' })).toBeVisible();
});

test('two files or a folder are refused, and a file that misses the zone still opens', async ({ page }) => {
  await drop(zone(page), [SHEET, SHEET]);
  await expect(page.getByRole('alert')).toContainText('Drop one spreadsheet');
  await drop(zone(page), [SAMPLES]);
  await expect(page.getByRole('alert')).toContainText('If it is a folder');
  await drop(page.getByRole('heading', { name: 'Home', exact: true }), [SHEET]);
  await expect(page.getByRole('heading', { name: 'new-carers.csv' })).toBeVisible();
});

test('a file can be chosen from the keyboard', async ({ page }) => {
  const chooser = page.waitForEvent('filechooser');
  await zone(page).press('Enter');
  await (await chooser).setFiles(SHEET);
  await expect(page.getByRole('heading', { name: 'new-carers.csv' })).toBeVisible();
});
