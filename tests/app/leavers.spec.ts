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
  // Both rows are held, because they give the same NI number.
  const sheet = [
    'Staff ID,First name,Surname,NI number,Leaving date',
    'P001,Prudence,Practice,AB123456C,31/01/2020',
    'P002,Rory,Rehearsal,AB123456C,',
  ];
  await reviewForOffice(page, sheet, '2 rows ready');
  await press(page, 'Compare 2 carers now');
  await expect(page.getByRole('heading', { name: '0 rows ready, 2 held' })).toBeVisible();
  await tickLeaver(page, /Pru/);
  await expect(section(page, 'Leaving')).toContainText('Will be archived as “Retired”');
  await confirmAndPress(page, sendChanges(1));
  await expect(totals(page)).toHaveText(['0 added', '1 updated', '2 held', '0 failed']);
  expect(oneTouch.valuesOf('P001')).toMatchObject({ status: RETIRED });
  expect(oneTouch.valuesOf('P001')?.ni_number).toBeUndefined();
});
