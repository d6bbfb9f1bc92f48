import { expect, type Page } from '@playwright/test';
import { pick, press, reviewNextFile, section, sendChanges, totals } from './actions.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';

const RETIRED = 55;

async function tickLeaver(page: Page, name: RegExp): Promise<void> {
  await press(page, 'Choose who to archive…');
  await page.getByRole('dialog').getByLabel(name).check();
  await pick(page, 'Status to give them', 'Retired');
  await press(page, 'Archive 1 carer when I send');
}

test('a ticked leaver is archived although her own row is held', async ({ page, oneTouch }) => {
  const headings = 'Staff ID,First name,Surname,Location,Sort code,Account number,Leaving date';
  await reviewForOffice(page, [headings, 'S1,Una,Testa,Riverside,20-00-00,11223301,'], '1 row ready');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();

  const withNewAccount = 'S1,Una,Testa,Riverside,20-00-00,55512398,31/01/2020';
  await reviewNextFile(page, [headings, withNewAccount], '0 rows ready, 1 held');
  await tickLeaver(page, /Una/);
  await expect(section(page, 'Leaving')).toContainText('Will be archived as “Retired”');
  await confirmAndPress(page, sendChanges(1));
  await expect(totals(page)).toHaveText(['0 added', '1 updated', '1 held', '0 failed']);
  expect(oneTouch.valuesOf('S1')).toMatchObject({ bank_account_number: '11223301', status: RETIRED });
});
