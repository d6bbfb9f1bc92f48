import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, type Page } from '@playwright/test';
import {
  addLogin,
  chooseAccount,
  keepOutOfKeychain,
  line,
  nextTo,
  openCsv,
  press,
  sendChanges,
  totals,
  visit,
} from './actions.ts';
import { test } from './fixtures.ts';

const JARGON = /ECONN|JSON|HTTP \d|\b401\b|fetch/;

async function importInto(page: Page, login: string): Promise<void> {
  await visit(page, 'Home');
  await openCsv(page, 'starters.csv', ['Staff ID,First name,Surname,Location', 'S1,Una,Testa,Northfield']);
  await chooseAccount(page, `LIVE: ${login}`);
  await nextTo(page, 'Check the columns');
  await press(page, 'Next');
}

async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

test('a wrong password is explained, and the import goes on once it is put right', async ({
  page,
  muster,
}) => {
  const login = await muster.servePractice();
  await addLogin(page, 'Oak Care', { ...login, password: 'not the password' });
  await importInto(page, 'Oak Care');
  const prompt = page.getByRole('dialog');
  await expect(prompt).toContainText(/refused.*password/i);
  await expect(prompt).not.toContainText(JARGON);
  await press(prompt, 'Cancel');

  await visit(page, 'Home');
  await press(line(page, 'starters.csv'), 'Continue');

  await prompt.getByLabel('Password', { exact: true }).fill(login.password);
  await keepOutOfKeychain(prompt);
  await press(prompt, 'Sign in');
  await expect(page.getByRole('heading', { name: '1 row ready' })).toBeVisible();

  await expect(page.getByRole('button', { name: sendChanges(1) })).toBeDisabled();
  await page.getByLabel('Yes, change real carers’ records in Oak Care').check();
  await press(page, sendChanges(1));
  await expect(totals(page)).toHaveText(['1 added', '0 failed']);
});

test('an unreachable server is explained, and the import outlasts a restart', async ({
  page,
  muster,
  clock,
}) => {
  clock.hurry();
  const baseUrl = `http://127.0.0.1:${await closedPort()}`;
  await addLogin(page, 'Elm Care', { baseUrl, username: 'office', password: 'secret' });
  await importInto(page, 'Elm Care');
  await expect(page.getByRole('alert')).toContainText(/reach|answer/i);
  await expect(page.getByRole('alert')).not.toContainText(JARGON);
  await expect(page.getByRole('button', { name: 'Retry' })).toBeVisible();

  await muster.stop();
  await page.goto(await muster.serve());
  await press(line(page, 'starters.csv'), 'Continue');
  await expect(page.getByRole('dialog', { name: 'Sign in to Elm Care' })).toBeVisible();
});

test('a login is tested and removed', async ({ page, muster }) => {
  await addLogin(page, 'Oak Care', await muster.servePractice());
  const card = page.getByRole('region', { name: 'Oak Care' });
  await press(card, 'Test');
  await expect(card).toContainText('This login works');
  await press(card, 'Remove');
  await press(page.getByRole('dialog'), 'Remove');
  await expect(card).toBeHidden();
});
