import { readFile, writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { cell, press, visit } from './actions.ts';
import { test } from './fixtures.ts';
import { signIn } from './practice-account.ts';
import { openRun, staff } from './runs.ts';

async function find(page: Page, text: string): Promise<void> {
  await page.getByLabel('Search the carers').fill(text);
  await expect(page.getByText('1 carer', { exact: true })).toBeVisible();
}

test('a carer’s changes are shown, saved and erased, and the practice OneTouch loses the carer', async ({
  page,
  muster,
}) => {
  await muster.import('starters.csv', staff(2), '--practice');
  const changes = ['Staff ID,First name,Surname,Mobile,NI number', 'S1,Una,Testa,07700 900201,AB123456C'];
  await muster.import('week.csv', changes, '--practice', '--operation', 'update');
  await visit(page, 'Carers');
  await find(page, 'una');
  await cell(page, 0, 'firstname').click();

  const writes = page.locator('tbody tr');
  await expect(writes).toContainText([/900101.*900201.*week\.csv.*row 2/, /Added.*starters\.csv/]);
  await expect(writes.first()).toContainText(`by ${userInfo().username}`);
  await expect(writes.first()).not.toContainText(/AB ?12/);
  await page.getByRole('switch', { name: 'Show bank, NI and PPS details' }).check();
  await expect(writes.first()).toContainText(/AB ?12/);

  const download = page.waitForEvent('download');
  await press(page, 'Save as CSV');
  expect(await readFile(await (await download).path(), 'utf8')).toMatch(/Mobile.*900101.*900201.*week\.csv/);

  await press(page, 'Erase…');
  await expect(page.getByRole('dialog')).toContainText('removed from the practice OneTouch');
  await press(page, 'Erase for good');
  await expect(page.getByText('Erased Muster’s records of Una Testa')).toBeVisible();
  await find(page, 'Testa');
  await expect(cell(page, 0, 'firstname')).toHaveText('Tom');
  const server = await signIn(await muster.servePractice());
  await expect(server.read('S1')).rejects.toThrow('404');
});

test('erasing a run names its result file, and keeps its carers unless asked', async ({
  page,
  muster,
}, info) => {
  const written = info.outputPath('written.csv');
  await muster.import('una.csv', staff(1), '--practice', '--written-csv', written);
  await muster.import('tom.csv', staff(2).toSpliced(1, 1), '--practice');
  await openRun(page, 'una.csv');
  await press(page, 'Erase…');
  await expect(page.getByRole('dialog')).toContainText('Muster still remembers the carers in the run');
  await press(page, 'Erase for good');
  await expect(page.getByText(`${written} may still hold these details`)).toBeVisible();
  await press(page, 'tom.csv');
  await press(page, 'Erase…');
  await page.getByLabel('Also forget the carers who are in no other run').check();
  await press(page, 'Erase for good');
  await expect(page.getByText('Erased the run of tom.csv')).toBeVisible();
  await expect(page.getByText('No runs yet')).toBeVisible();
  await visit(page, 'Carers');
  await find(page, 'Testa');
  await expect(cell(page, 0, 'firstname')).toHaveText('Una');
});

test('resetting the practice account removes the carers added to it', async ({ page, muster }) => {
  await muster.import('staff.csv', staff(2), '--practice');
  const server = await signIn(await muster.servePractice());
  expect(await server.list()).toContain('Testa');

  await visit(page, 'Connections');
  await press(page, 'Reset');
  await press(page.getByRole('dialog'), 'Reset');
  await expect(page.getByText('back to its first few carers')).toBeVisible();
  expect(await server.list()).not.toContain('Testa');
  expect(await server.list()).toContain('Prudence');
});

test('a damaged history that was set aside is announced at the start', async ({ page, muster }) => {
  await muster.stop();
  await writeFile(join(muster.home, 'history.sqlite'), 'This is not a database. '.repeat(100));
  await page.goto(await muster.serve());
  const notice = page.getByRole('dialog', { name: 'Before you start' });
  await expect(notice).toContainText('damaged');
  await press(notice, 'OK');
  await expect(notice).toBeHidden();
});

test.describe('in an American browser', () => {
  test.use({ locale: 'en-US' });

  test('dates are read day first', async ({ page, muster }) => {
    await muster.import('staff.csv', staff(1), '--practice');
    await visit(page, 'Runs');
    const to = page.getByLabel('To', { exact: true });
    await to.fill('3/2/2001');
    await expect(page.getByText('3 February 2001')).toBeVisible();
    await expect(page.getByText('No runs match')).toBeVisible();
    await to.fill('31/02/2001');
    await to.blur();
    await expect(page.getByText('Type day/month/year')).toBeVisible();
    await expect(page.getByRole('button', { name: 'staff.csv' })).toBeVisible();
  });
});
