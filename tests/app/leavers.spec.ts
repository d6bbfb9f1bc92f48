import { expect, type Page } from '@playwright/test';
import { pick, press, section, sendChanges, totals } from './actions.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';

const ACTIVE = 51;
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

test('an archived leaver whose row still says Active is held, until it is said which is right', async ({
  page,
  oneTouch,
}) => {
  const sheet = (mobile: string) => [
    'Staff ID,First name,Surname,Mobile,Status,Leaving date',
    `P002,Rory,Rehearsal,${mobile},Active,31/01/2020`,
  ];
  await reviewForOffice(page, sheet('07700 900902'), 'Nothing to change in 1 row');
  await tickLeaver(page, /Rory/);
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();

  await reviewForOffice(page, sheet('07700 900333'), '0 rows ready, 1 held');
  await press(page, 'Keep them archived, send the rest');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.valuesOf('P002')).toMatchObject({ phone_mobile: '07700 900333', status: RETIRED });

  await reviewForOffice(page, sheet('07700 900333'), 'Nothing to change in 1 row');
  await press(page, 'Show my answers');
  await press(page, 'Take back');
  await press(page, 'Bring them back');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.valuesOf('P002')?.status).toBe(ACTIVE);
});
