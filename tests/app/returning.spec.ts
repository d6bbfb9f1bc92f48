import { expect } from '@playwright/test';
import {
  cell,
  line,
  nextTo,
  openCsv,
  openToColumns,
  pick,
  press,
  reviewSample,
  sendChanges,
  totals,
  typeInto,
  visit,
} from './actions.ts';
import { test } from './fixtures.ts';

test('an unfinished import keeps its edits through a restart', async ({ page, muster }) => {
  await reviewSample(page);
  await typeInto(cell(page, 6, 'lastname'), 'Mended');
  await page.getByLabel('Include row 4', { exact: true }).click();
  await expect(page.getByRole('heading', { name: '57 rows ready, 2 to fix' })).toBeVisible();

  await muster.stop();
  await page.goto(await muster.serve());
  await press(line(page, 'carers.xlsx'), 'Continue');
  await expect(page.getByRole('heading', { name: '57 rows ready, 2 to fix' })).toBeVisible();
  await press(page, 'Left out 1');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1001');
  await press(page, 'All rows 60');
  await page.getByLabel('Search the rows').fill('Mended');
  await expect(cell(page, 0, 'external_id')).toHaveText('E1007');
});

test('next week’s file comes back mapped and matched, with its columns in another order', async ({
  page,
}) => {
  await openToColumns(page, ['Code word,First name,Surname,Position', 'S1,Una,Testa,Snr Carer']);
  await pick(page, 'Column for Staff ID', 'Code word');
  await pick(page, 'Column for Location', 'The same value for everyone…');
  await page.getByLabel('Location for everyone').fill('Riverside');
  await nextTo(page, /Match your wording/);
  await press(page, 'Use Senior Carer');
  await nextTo(page, '1 row ready');
  await page.getByLabel('Name of the job').fill('Starters');
  await press(page, sendChanges(1));
  await expect(totals(page)).toContainText(['1 added']);

  await visit(page, 'Home');
  await openCsv(page, 'staff.csv', ['Position,Surname,Code word,First name', 'Snr Carer,Demo,S2,Tom']);
  await press(page, 'It is for Starters');
  await expect(page.getByText('Read as the job “Starters”')).toContainText('Location “Riverside”');
  await expect(line(page, 'Tom Demo S2')).toContainText('Senior Carer at Riverside');
});
