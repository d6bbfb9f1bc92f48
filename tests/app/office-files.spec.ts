import { expect } from '@playwright/test';
import officeCrypto from 'officecrypto-tool';
import { workbookOf } from '../support/test-draft.ts';
import { nextTo, pick, press, sendChanges, totals } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { practiceCarers } from './practice-account.ts';

const REPORT = [
  'Emp Ref,Forename,Surname,DOB,Mobile,Department,Job Title,Effective From,Emp Status',
  '901.0,Una,Testa,1980-03-04,7700900901.0,Northfield,Carer,01/02/2020,Current',
  '901.0,Una,Testa,1980-03-04,TBC,Northfield,Snr Carer,15/03/2024,Current',
  '902.0,Tom,Demo,25/06/1981,nan,Riverside,Junior Carer,01/02/2021,Current',
].join('\n');

test('a protected report with a row for each post goes in, with one answer to each question', async ({
  page,
  muster,
  clock,
}) => {
  clock.hurry();
  const buffer = officeCrypto.encrypt(Buffer.from(workbookOf({ Staff: REPORT })), {
    password: 'made up',
    type: 'standard',
  });
  await page.getByLabel('Spreadsheet file').setInputFiles({ name: 'posts.xlsx', mimeType: '', buffer });
  const password = page.getByLabel('Password for posts.xlsx');
  await password.fill('wrong');
  await password.press('Enter');
  await expect(page.getByText('That is not this workbook’s password')).toBeVisible();
  await checkAccessibility(page, 'Password');
  await password.fill('made up');
  await password.press('Enter');

  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Check the columns');
  await expect(page.getByRole('combobox', { name: 'Field for Department' })).toHaveValue('Location');
  await pick(page, 'Which row counts', 'The one with the latest Effective From');
  await page.getByLabel('Yes, swap them back').check();
  await checkAccessibility(page, 'Rules for rows');
  await nextTo(page, /Match your wording/);
  await press(page, 'Accept these 2');
  await expect(page.getByText('1 value not matched')).toBeVisible();
  await pick(page, 'Position in OneTouch for Junior Carer', 'Care Assistant');
  await nextTo(page, /^2 rows ready/);
  await press(page, sendChanges(2));
  await expect(totals(page)).toContainText(['2 added']);
  expect(practiceCarers(muster).filter(({ external_id }) => /^90/.test(external_id))).toMatchObject([
    { external_id: '901', dob: '1980-04-03', phone_mobile: '07700900901', location: 11, position: 42 },
    { external_id: '902', dob: '1981-06-25', location: 12, position: 41 },
  ]);
});
