import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { newKey } from '../../core/system/data-key.ts';
import { addLogin, pick, press, section, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './jobs-actions.ts';
import { box } from './sources-actions.ts';

// The key reaches Muster in its environment.
test.use({ ownProcess: true });

test('a folder is encrypted, its key saved, and it is backed up, unlocked, begun afresh and restored', async ({
  page,
  muster,
  folder,
}) => {
  const [stick, drive] = ['stick', 'drive'].map(
    (name) => mkdirSync(join(folder, name), { recursive: true }) ?? '',
  );
  const restart = async (key?: string) => {
    await muster.stop();
    await page.goto(await muster.serve(key));
  };
  await visit(page, 'Settings');
  await expect(page.getByText('Not encrypted: this computer has no keychain')).toBeVisible();

  await restart(newKey());
  await addLogin(page, 'Sunrise Care', {
    baseUrl: 'http://127.0.0.1:1',
    username: 'office',
    password: 'made-up',
  });
  await box(page, 'Folder to save it in').fill(stick);
  await checkLightAndDark(page, 'saving the recovery key');
  await press(page, 'Save the key');
  await expect(page.getByRole('dialog')).toContainText('Keep it away from this computer');
  const [key] = /(\w{8}-){7}\w{8}/.exec(readFileSync(join(stick, readdirSync(stick)[0]), 'utf8'));
  expect(await page.content()).not.toContain(key);
  await page.keyboard.press('Escape');
  const sheet = ['Staff ID,First name,Surname,Location', 'S1,Una,Testa,Riverside', 'S2,Tom,Demo,Riverside'];
  await muster.import('staff.csv', sheet, '--practice', '--limit', '1');

  await visit(page, 'Settings');
  await box(page, 'Days to keep them').fill('30');
  await press(page, 'Change');
  await press(page, 'Remove older values');
  await expect(page.getByText('30 days after a run')).toBeVisible();
  await box(page, 'Folder for backups').fill(drive);
  await page.getByRole('switch', { name: /Back up each day/ }).click();
  await expect(page.getByText('Last backed up on')).toBeVisible();
  await checkLightAndDark(page, 'settings');

  await restart();
  await box(page, 'Recovery key').fill(newKey());
  await press(page, 'Unlock');
  await expect(page.getByText('That is not the recovery key of this data folder')).toBeVisible();
  await checkLightAndDark(page, 'locked');
  await box(page, 'Recovery key').fill(key);
  await press(page, 'Unlock');
  await expect(section(page, 'Runs to carry on')).toContainText('staff.csv');
  await visit(page, 'Connections');
  await expect(page.getByRole('region', { name: 'Sunrise Care' })).toBeVisible();

  await restart();
  await press(page, 'Start afresh…');
  await press(page, 'Start afresh');
  await visit(page, 'Settings');
  await expect(page.getByText('Older data that was set aside')).toBeVisible();
  await press(page, 'Restore a backup…');
  await box(page, 'Backup file').fill(join(drive, readdirSync(drive)[0]));
  await box(page, 'Recovery key').fill(key);
  await press(page, 'Restore');
  await expect(page.getByText('The password of the OneTouch login “Sunrise Care”.')).toBeVisible();
  await expect(page.getByText('Import the latest version of staff.csv to send')).toBeVisible();
  await checkLightAndDark(page, 'restored');
  await press(page, 'Done');
  await visit(page, 'Settings');
  await expect(page.getByText('30 days after a run')).toBeVisible();
  await expect(page.getByText('Last backed up on')).toBeVisible();
  await visit(page, 'Carers');
  await pick(page, 'Account', /Practice/);
  await page.getByRole('gridcell', { name: 'Una', exact: true }).click();
  await expect(page.getByText('Muster has no up-to-date copy of their full record.')).toBeVisible();
  await expect(section(page, 'Details')).not.toContainText(/checked \d/);
});
