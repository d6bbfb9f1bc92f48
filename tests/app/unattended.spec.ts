import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, mergeTests } from '@playwright/test';
import { MAIL_PASSWORD, startMailServer } from '../support/listeners.ts';
import { PAGED_APIS, PAGED_ITS_OWN_WAY } from '../support/paged-api.ts';
import { nextTo, openToColumns, pick, press, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { onToSend, saveJob, test as withFolder } from './jobs-actions.ts';
import { staff } from './runs.ts';
import {
  box,
  countsOf,
  expectOutcome,
  fromMenu,
  openConnector,
  openTab,
  showView,
  test as withApi,
} from './sources-actions.ts';

const test = mergeTests(withFolder, withApi);

test('the builder’s suggestions alone fetch every record, or it says that it could not', async ({
  page,
  serveApi,
}) => {
  const apis = { ...PAGED_APIS, own: PAGED_ITS_OWN_WAY };
  const baseUrl = await serveApi(({ url = '' }) => {
    const { pathname, searchParams } = new URL(url, 'http://api.invalid');
    return (
      apis[pathname.slice(1)]?.(searchParams) ?? {
        json: [{ id: 1, salary: 1, bank: { iban: 'x' }, notes: '' }],
      }
    );
  });
  const endpoints = [...Object.keys(apis), 'pay'].map((name) => ({ name, path: `/${name}` }));
  await openConnector(page, JSON.stringify({ name: 'HR', baseUrl, requestsPerSecond: 0, endpoints }));
  const tryOut = async (name: string) => {
    await page.getByRole('tab', { name, exact: true }).click();
    await press(page, 'Test');
  };
  for (const name of Object.keys(PAGED_APIS)) {
    await tryOut(name);
    await press(page, 'Use these settings');
    await expect(page.getByText('Status 200')).toBeVisible();
  }
  await tryOut('own');
  await expect(page.getByText('could not work out how to ask for them')).toBeVisible();
  await page.getByRole('switch', { name: 'Fetch' }).uncheck();

  await tryOut('pay');
  await expect(page.getByText('looks like pay or bank details: salary and bank.')).toBeVisible();
  await showView(page, 'Columns');
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await page.getByRole('checkbox', { name: 'notes' }).check();
  await checkLightAndDark(page, 'leaving columns out');
  await openTab(page, 'Variables');
  await press(page, 'Save');
  await press(page, 'Run in full');
  await expectOutcome(page, 'Finished');
  for (const name of Object.keys(PAGED_APIS)) await expect(countsOf(page, name).nth(1)).toHaveText('23');

  await visit(page, 'Home');
  await press(page, 'Schedule a source');
  await saveJob(page, 'Refresh HR');
  await visit(page, 'Sources');
  await fromMenu(page, 'More for HR', 'Remove…');
  await expect(page.getByRole('dialog')).toContainText('The job “Refresh HR” will not run without it.');
  await page.keyboard.press('Escape');

  const alone = { name: 'Pay', baseUrl, requestsPerSecond: 0, endpoints: [{ name: 'pay', path: '/pay' }] };
  await visit(page, 'Home');
  await openConnector(page, JSON.stringify(alone));
  await press(page, 'Save');
  await press(page, 'Run in full');
  await expectOutcome(page, 'Finished');
  await visit(page, 'Home');
  await press(page, 'Use a source’s table…');
  await pick(page, 'Source', 'Pay');
  await expect(page.getByRole('combobox', { name: 'Table', exact: true })).toHaveValue('pay (1 row)');
});

test('a job emails when it needs a person, asks which file to send, and is paused', async ({
  page,
  folder,
}) => {
  const { mails, way, close } = await startMailServer();
  await visit(page, 'Connections');
  await press(page, 'Add a channel');
  await pick(page, 'Encryption', 'None');
  const typed = {
    Name: 'Cover',
    To: way.to[0],
    From: way.from,
    'Mail server': way.host,
    Port: way.port,
    Username: way.username,
    Password: MAIL_PASSWORD,
  };
  for (const [label, text] of Object.entries(typed)) await box(page, label).fill(String(text));
  await checkLightAndDark(page, 'adding a channel');
  await press(page, 'Save');
  await press(page.getByRole('region', { name: 'Cover' }), 'Test');
  await expect(page.getByText('Check that the message arrived.')).toBeVisible();

  await visit(page, 'Home');
  await openToColumns(page, staff(2));
  await onToSend(page);
  await press(page, 'Save as a job…');
  writeFileSync(join(folder, 'week 1.csv'), staff(2).join('\n'));
  await page.getByLabel('The newest file in a folder').check();
  await box(page, 'Folder').fill(folder);
  await page.getByRole('checkbox', { name: 'Cover' }).check();
  const card = await saveJob(page, 'Weekly list');
  await press(card, 'Run now');
  await expect(card).toContainText('2 added. The job read week 1.csv.');

  writeFileSync(join(folder, 'week 2.csv'), staff(3).join('\n').replace('Surname', 'Family name'));
  utimesSync(join(folder, 'week 2.csv'), 1_600_000_000, 1_600_000_000);
  await press(card, 'Run now');
  await expect(card).toContainText('week 2.csv is older');
  await checkLightAndDark(page, 'asking which file');
  await press(card, 'Send week 2.csv');
  await expect(card).toContainText('no longer has the column “Surname”');
  await expect(card).toContainText('Press “See its rows”, and check how they are read.');
  await press(card, 'See its rows');
  await expect(
    page.getByText('The column “Surname” has gone. “Family name” may have taken its place.'),
  ).toBeVisible();
  await expect(page.getByRole('combobox', { name: 'Field for Family name' })).toHaveValue('Surname');
  await press(page, 'Back');
  await page.getByText('Update existing', { exact: true }).click();
  await nextTo(page, 'Check the columns');
  await onToSend(page);
  await press(page, 'Save to the job…');
  await expect(page.getByRole('radio', { name: 'Update existing' })).toBeChecked();
  await press(page, 'Save the job');
  await expect(card).toContainText('Not run again yet');
  await fromMenu(page, 'More for Weekly list', 'Pause');
  await expect(card).toContainText('Paused');
  await press(card, 'Resume');
  await expect(card).not.toContainText('Paused');

  await visit(page, 'Runs');
  await showView(page, 'Job attempts');
  await expect(page.getByRole('row')).toContainText([
    'Result',
    /week 2.*Waited/,
    /week 2.*Waited/,
    /week 1.*2 added/,
  ]);
  await checkLightAndDark(page, 'attempts of jobs');
  expect(mails.map(({ text }) => text.includes('“Weekly list” needs a person'))).toEqual([false, true, true]);
  await close();
});
