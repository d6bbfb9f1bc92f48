import { expect } from '@playwright/test';
import { pick, press, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import {
  box,
  countsOf,
  downloaded,
  expectOutcome,
  fromMenu,
  newSource,
  openConnector,
  showView,
  test,
  visitSources,
} from './sources-actions.ts';

test('tables are searched and exported, and runs are listed until the source is removed', async ({
  page,
}) => {
  await newSource(page, 'Try the practice HR API');
  await press(page, 'Run');
  await expectOutcome(page, 'Finished');
  await expect(page.getByRole('button', { name: 'Run in full' })).toBeEnabled();
  await checkLightAndDark(page, 'Latest run');
  await press(page, 'Show the requests');
  await expect(page.getByRole('cell', { name: /employees\?cursor=20$/ })).toBeVisible();
  await checkLightAndDark(page, 'Requests');

  await showView(page, 'Tables');
  await box(page, 'Search the rows').fill('H107');
  await expect(page.getByText('1 row matches “H107”')).toBeVisible();
  await checkLightAndDark(page, 'Tables');
  const csv = await downloaded(page, 'Export table', 'CSV');
  expect(csv.name).toBe('employees.csv');
  expect(csv.text.trim().split('\n')).toHaveLength(25);
  expect((await downloaded(page, 'Export table', 'Excel')).text).toMatch(/^PK/);
  await pick(page, 'Table', 'training');
  expect(JSON.parse((await downloaded(page, 'Export table', 'JSON')).text)).toHaveLength(48);

  await showView(page, 'Earlier runs');
  await press(page, 'Change Processed To');
  await checkLightAndDark(page, 'Processed To');
  await box(page, 'Date').fill('1/7/23');
  await box(page, 'Time').fill('9:30');
  await press(page, 'Save');
  await expect(page.getByText('Processed To: 1 Jul 2023, 09:30')).toBeVisible();
  await press(page, 'Run');
  await expectOutcome(page, 'No changes');
  await expect(countsOf(page, 'employees')).toHaveText(['24', '0', '0', '0']);

  await visit(page, 'Runs');
  await showView(page, 'Extractions');
  await pick(page, 'Status', 'Failed');
  await expect(page.getByText('No runs match')).toBeVisible();
  await press(page, 'Clear filters');
  await page.getByRole('cell', { name: '72 added' }).click();
  await expectOutcome(page, '72 added');

  await fromMenu(page, 'More for Practice HR', 'Remove…');
  await press(page, 'Remove');
  await expect(page.getByText('No sources yet')).toBeVisible();
});

test('a run asks for its token, can be cancelled and retried, and masks bank details', async ({
  page,
  serveApi,
}) => {
  let isStuck = true;
  const people = Array.from({ length: 60 }, (_, id) => ({ id, bank: { sortCode: '12-34-56' } }));
  const baseUrl = await serveApi(({ headers }) => {
    if (headers.authorization !== 'Bearer right-token')
      return { status: 401, json: { error: 'Who are you?' } };
    return isStuck ? new Promise(() => {}) : { json: people };
  });
  const endpoints = [{ name: 'people', path: '/people' }];
  await openConnector(
    page,
    JSON.stringify({ name: 'Payroll', baseUrl, auth: { type: 'bearer' }, endpoints }),
  );
  await press(page, 'Save');
  await press(page, 'Run');
  await box(page, 'Token').fill('wrong-token');
  await press(page, 'Sign in and run');
  await expectOutcome(page, 'Failed');
  await press(page, 'Change the token');
  await box(page, 'Token').fill('right-token');
  await press(page, 'Sign in and run');
  await expect(page.getByRole('progressbar', { name: 'Progress of people' })).toBeVisible();
  await press(page, 'Cancel the run');
  await expectOutcome(page, 'Cancelled');
  isStuck = false;
  await press(page, 'Retry');
  await expectOutcome(page, '60 added');

  await showView(page, 'Tables');
  await press(page, 'next page');
  await expect(page.getByRole('cell', { name: '••••••' })).toHaveCount(10);
  await page.getByLabel('Show bank, NI and PPS details').check();
  await expect(page.getByRole('cell', { name: '12-34-56' })).toHaveCount(10);
  await visitSources(page);
  await expect(page.getByRole('region', { name: 'Payroll' })).toContainText('60 added');
  await checkLightAndDark(page, 'Sources');
});
