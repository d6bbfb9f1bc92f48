import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { cell, nextTo, pick, press, reviewSample, sendChanges, totals, typeInto, visit } from './actions.ts';
import { test } from './fixtures.ts';
import { signIn } from './practice-account.ts';

const CHANGES = fileURLToPath(new URL('../../resources/samples/changes.csv', import.meta.url));

// These go through the command and its threads just as they ship.
test.use({ ownProcess: true });

test('the sample is imported, fixed and updated, and the runs outlast a restart', async ({
  page,
  muster,
}) => {
  await test.step('send the good rows', async () => {
    await reviewSample(page);
    await expect(page.getByText('3 rows with problems will be kept to fix later')).toBeVisible();
    await expect(page.getByText('Sensitive details will be sent: NI number')).toBeVisible();
    await press(page, 'Send 57 changes to the practice account');
    await expect(page.getByText('This run stopped before the end')).toBeVisible();
  });

  await test.step('a fix typed before carrying on is kept', async () => {
    await typeInto(cell(page, 0, 'lastname'), 'Mended');
    await expect(page.getByRole('button', { name: 'Send 1 fixed row…' })).toBeEnabled();
    await press(page, 'Carry on');
    await expect(totals(page)).toHaveText(['56 added', '4 failed']);
    await expect(page.getByRole('button', { name: 'Send 1 fixed row…' })).toBeEnabled();
  });

  await test.step('save the rejected rows', async () => {
    await press(page, 'Save as CSV');
    const download = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'Failed rows' }).click();
    expect(await readFile(await (await download).path(), 'utf8')).toContain('niamh.sample.example.com');
  });

  await test.step('fix the other rows and send only those', async () => {
    const causes = page.getByRole('region', { name: 'Rows to show' });
    await press(causes, /1 row:.*date/i);
    await expect(cell(page, 0, 'external_id')).toHaveText('E1019');
    await typeInto(cell(page, 0, 'dob'), '28/02/1990');
    await expect(page.getByRole('button', { name: 'Send 2 fixed rows…' })).toBeEnabled();
    await expect(page.getByRole('button', { name: /^What was sent/ })).toBeHidden();

    await press(causes, /1 row:.*Snr Carer/);
    await expect(cell(page, 0, 'external_id')).toHaveText('E1033');
    await cell(page, 0, 'position').dblclick();
    await page.getByRole('option', { name: 'Senior Carer' }).click();
    await expect(page.getByRole('button', { name: 'Send 3 fixed rows…' })).toBeEnabled();

    await press(causes, 'To fix 1');
    await expect(cell(page, 0, 'external_id')).toHaveText('E1048');
    await press(page, 'What was sent for row 51');
    await expect(page.getByRole('dialog')).toContainText('niamh.sample.example.com');
    await expect(page.getByRole('dialog')).not.toContainText(/AB ?12/);
    await page.getByRole('dialog').getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
    await expect(page.getByRole('dialog')).toContainText(/AB ?12/);
    await page.keyboard.press('Escape');
    await typeInto(cell(page, 0, 'primary_email'), 'niamh.sample@example.com');

    await press(page, 'Send 4 fixed rows…');
    await press(page, sendChanges(4));
    await expect(page.getByText('Finished, with nothing left to fix')).toBeVisible();
    await expect(totals(page)).toHaveText(['60 added', '0 failed']);
  });

  await test.step('update five mobiles', async () => {
    await visit(page, 'Home');
    await page.getByLabel('Spreadsheet file').setInputFiles(CHANGES);
    await pick(page, 'Account', 'Practice account');
    await page.getByRole('radiogroup', { name: 'What to do' }).getByText('Update existing').click();
    await nextTo(page, 'Check the columns');
    await nextTo(page, '5 rows ready');
    await press(page, sendChanges(5));
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    await expect(totals(page)).toHaveText(['5 changed', '0 failed']);
  });

  await test.step('restart', async () => {
    await muster.stop();
    await page.goto(await muster.serve());
    await visit(page, 'Runs');
    const runs = page.locator('tbody tr');
    await expect(runs).toContainText(['5 changed', '60 added']);
    await pick(page, 'Kind', 'Update existing');
    await expect(runs).toHaveCount(1);
    await press(page, 'changes.csv');
    await expect(page.getByRole('cell', { name: 'E1005' })).toBeVisible();
  });

  await test.step('the server holds what was sent', async () => {
    await muster.stop();
    const { read } = await signIn(await muster.servePractice());
    expect(await read('E1001')).toMatch(/07700 ?900091/);
    expect(await read('E1006')).toMatch(/07700 ?900006/);
    expect(await read('E1007')).toContain('Mended');
    expect(await read('E1019')).toContain('1990-02-28');
    expect(await read('E1033')).toContain('Senior Carer');
    expect(await read('E1048')).toContain('niamh.sample@example.com');
  });
});
