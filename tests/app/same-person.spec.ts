import { expect } from '@playwright/test';
import { cell, line, press, reviewNextFile, sendChanges, totals, visit } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';

const [NORTHFIELD, ACTIVE, LEFT] = [11, 51, 54];
const MARY = { firstname: 'Mary', lastname: 'Madeup', dob: '1980-03-04', location: NORTHFIELD };
const DORA = { firstname: 'Dora', lastname: 'Demo', dob: '1997-03-22', location: NORTHFIELD };
const SHEET = [
  'Staff ID,First name,Surname,Date of birth,Mobile',
  'S1,Mary,Madeup,04/03/1980,07700 900111',
  'S2,Dora,Demo,22/03/1997,07700 900222',
];

test('a row is linked to the second of two carers, and a leaver comes back under a new staff ID', async ({
  page,
  oneTouch,
}) => {
  oneTouch.carers.add({ ...MARY, external_id: 'M1', phone_mobile: '07700 900111' });
  oneTouch.carers.add({ ...MARY, external_id: 'M2', phone_mobile: '07700 900999' });
  oneTouch.carers.add({ ...DORA, external_id: 'D1', status: LEFT });
  await reviewForOffice(page, SHEET, '0 rows ready, 2 held');
  const mary = line(page, 'Mary Madeup');
  await expect(mary.getByRole('row', { name: /^Staff ID/ })).toHaveText(/S1.*M1.*M2/);
  await checkAccessibility(page, 'Two candidates');
  await mary.getByRole('button', { name: 'Same person' }).nth(1).click();
  await press(page, 'Same person, who has come back');
  await confirmAndPress(page, sendChanges(2));
  await expect(totals(page)).toContainText(['0 added', '2 changed']);
  expect(oneTouch.valuesOf('M2')?.phone_mobile).toBe('07700 900111');
  expect(oneTouch.valuesOf('D1')?.status).toBe(ACTIVE);

  await reviewNextFile(page, SHEET, /^Nothing to change in 2 rows$/);
  await visit(page, 'Carers');
  await cell(page, 0, 'lastname').getByText('Demo').click();
  await expect(page.getByRole('region', { name: 'Other staff IDs' })).toContainText('S2');
});
