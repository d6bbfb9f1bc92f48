import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { cell, line, pick, press, reviewNextFile, sendChanges, totals, typeInto, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';
import { choose, openRun, staff } from './runs.ts';

// OneTouch rejects an email with no @.
const SHEET = [
  'Staff ID,First name,Surname,Email,Location',
  'S1,Una,Testa,una@example.com,Northfield',
  'S2,Tom,Demo,tom.example.com,Northfield',
  'S3,Eve,Sample,eve.example.com,Northfield',
  'S4,Kofi,Madeup,kofi.example.com,Northfield',
];

async function sendWithoutStopping(page: Page, lines: string[]): Promise<void> {
  await reviewForOffice(page, lines, /rows? ready/);
  await press(page, 'Advanced');
  await page.getByLabel('Never stop for rejected rows').check();
  await confirmAndPress(page, /^Send \d+ change/);
}

test('a run and its fixes are shown as one, whose counts follow each row', async ({ page, oneTouch }) => {
  await sendWithoutStopping(page, SHEET);
  await expect(page.getByText('Finished, with 3 rows to fix')).toBeVisible();
  oneTouch.takeWrites();

  await typeInto(cell(page, 0, 'primary_email'), 'tom@example.com');
  await press(page, 'Send 1 fixed row…');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with 2 rows to fix')).toBeVisible();
  await expect(totals(page)).toHaveText(['2 added', '0 changed', '2 failed']);
  expect(oneTouch.takeWrites()).toEqual(['S2']);

  await page.getByLabel('Include row 4', { exact: true }).click();
  await expect(page.getByText('Finished, with 1 row to fix')).toBeVisible();
  await expect(totals(page)).toHaveText(['2 added', '0 changed', '1 failed', '1 left out']);
  await checkLightAndDark(page, 'A run with its retries');
  await page.getByLabel('Include row 5', { exact: true }).click();
  await expect(page.getByText('Finished, with nothing left to fix')).toBeVisible();
  await expect(page.getByRole('grid')).toBeVisible();

  await visit(page, 'Runs');
  await expect(page.locator('tbody tr')).toHaveText([/2\sadded, 2\sleft\sout$/]);
  await press(page, 'staff.csv');
  await choose(page, 'Left out (2)');
  await page.getByLabel('Include row 5', { exact: true }).click();
  await expect(page.getByText('Finished, with 1 row to fix')).toBeVisible();
  await visit(page, 'Runs');
  await expect(page.locator('tbody tr')).toHaveText([/1 still to fix/]);
});

test('Change selected reads the lists that the last import did not need', async ({ page, oneTouch: _ }) => {
  await sendWithoutStopping(page, SHEET.slice(0, 2));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  await visit(page, 'Carers');
  await page.getByLabel('Select Una Testa').check();
  await press(page, 'Change selected…');
  await pick(page, 'What to change', 'Area');
  await pick(page, 'Change it to', 'West');
  await press(page, 'Review the changes');
  await expect(line(page, 'Una Testa')).toContainText(/Area.*West/);
});

test('Fix opens on its own carer, and the corrected file of failed rows joins its first run', async ({
  page,
  oneTouch,
}) => {
  await sendWithoutStopping(page, SHEET);
  await expect(page.getByText('Finished, with 3 rows to fix')).toBeVisible();
  await visit(page, 'Home');
  await press(line(page, 'Kofi Madeup'), 'Fix');
  await expect(page.getByText('Row 5: S4 Kofi Madeup')).toBeVisible();
  await press(page, 'Save as CSV');
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Failed rows' }).click();
  const failed = await readFile(await (await download).path(), 'utf8');

  // Only the Email column is corrected, and not the record of the request beside it.
  const corrected = failed.replace(/(?<=,\w+)\.example/g, '@example');
  await reviewNextFile(page, [corrected], '3 rows ready');
  await confirmAndPress(page, sendChanges(3));
  await expect(page.getByText('Finished, with nothing left to fix')).toBeVisible();
  await expect(totals(page)).toHaveText(['4 added', '0 changed', '0 failed']);
  expect(oneTouch.valuesOf('S4')?.primary_email).toBe('kofi@example.com');
  await visit(page, 'Runs');
  await expect(page.locator('tbody tr')).toHaveCount(1);
});

test('a run whose last row is rejected has finished, and is not offered at the next start', async ({
  page,
  muster,
}) => {
  await muster.import('staff.csv', SHEET.slice(0, 3), '--practice');
  await page.reload();
  await openRun(page, 'staff.csv');
  await expect(page.getByText('Finished, with 1 row to fix')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Carry on' })).toBeHidden();

  await press(page, 'Tom Demo');
  await expect(page.getByText('This person is not in OneTouch')).toBeVisible();
  await press(page, 'Back');
  await expect(page.getByRole('button', { name: 'Fix 1 row' })).toBeVisible();
});

test('a row that met an outage is tried again, and is not one to fix', async ({ page, oneTouch, clock }) => {
  clock.hurry();
  oneTouch.spoil(({ kind, staffId }) =>
    kind === 'write' && staffId === 'S2' ? new Response('Bad Gateway', { status: 502 }) : undefined,
  );
  await sendWithoutStopping(page, staff(3));
  await expect(page.getByText('OneTouch was down', { exact: true })).toBeVisible({ timeout: 90_000 });
  await expect(page.getByRole('row', { name: /S2/ })).toContainText('To try again');
  await expect(page.getByText(/No problems found|to fix|^Finished/)).toBeHidden();
  await checkLightAndDark(page, 'OneTouch was down');

  oneTouch.spoil(null);
  await press(page, 'Carry on');
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.takeWrites()).toEqual(['S1', 'S2', 'S3']);
});

test('a login cannot be removed while a run is using it', async ({ page, oneTouch }) => {
  const slow = Promise.withResolvers<undefined>();
  oneTouch.spoil(({ staffId }) => (staffId === 'S2' ? slow.promise : undefined));
  await sendWithoutStopping(page, staff(2));
  await visit(page, 'Connections');
  await press(page, 'Remove');
  await press(page.getByRole('dialog'), 'Remove');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/run/);
  slow.resolve(undefined);
});

test('a fixed row that is held is answered in the dialog that sends it', async ({ page, oneTouch }) => {
  await sendWithoutStopping(page, [...SHEET.slice(0, 2), 'S7,Hattie,,,Northfield']);
  await typeInto(cell(page, 0, 'lastname'), 'Handtyped');
  await press(page, 'Send 1 fixed row…');
  await press(page.getByRole('dialog'), 'Different people: add them');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with nothing left to fix')).toBeVisible();
  expect(oneTouch.takeWrites()).toEqual(['S1', 'S7']);
});
