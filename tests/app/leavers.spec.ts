import { expect, type Page } from '@playwright/test';
import { pick, press, section, sendChanges, totals } from './actions.ts';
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
  const sheet = [
    'Staff ID,First name,Surname,Leaving date',
    'P001,Sam,Stranger,31/01/2020',
    'P002,Rory,Rehearsal,',
  ];
  await reviewForOffice(page, sheet, '0 rows ready, 1 unchanged, 1 held');
  await tickLeaver(page, /Pru/);
  await expect(section(page, 'Leaving')).toContainText('Will be archived as “Retired”');
  await confirmAndPress(page, sendChanges(1));
  await expect(totals(page)).toHaveText(['0 added', '1 updated', '1 unchanged', '1 held', '0 failed']);
  expect(oneTouch.valuesOf('P001')).toMatchObject({ firstname: 'Prudence', status: RETIRED });
});
