import { expect } from '@playwright/test';
import { cell, press, section, showAs, totals, views } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';

// The list of carers does not show positions. Only Tríona's differs.
const SHEET = [
  'Staff ID,First name,Surname,Position',
  'P001,Prudence,Practice,Team Leader',
  'P002,Rory,Rehearsal,Senior Carer',
  'P003,Tríona,Trialrun,Senior Carer',
];

test('carers who are not yet compared are looked up by the run, and written only if they differ', async ({
  page,
  oneTouch,
}) => {
  await reviewForOffice(page, SHEET, '3 rows ready');
  await expect(page.getByRole('button', { name: 'Compare 3 carers now' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/unchanged/i);
  await showAs(page, 'Grid');
  await press(views(page), 'Not compared 3');
  await expect(cell(page, 0, 'plan')).toHaveText('Not compared');
  await expect(cell(page, 0, 'position')).toHaveText('Team Leader');
  await expect(views(page)).not.toContainText(/changed/i);
  await checkLightAndDark(page, 'Not compared');

  await expect(page.getByText('3 carers will be looked up, and changed only if they differ.')).toBeVisible();
  await confirmAndPress(page, 'Send up to 3 changes to Oak Care');
  await expect(totals(page)).toHaveText(['0 added', '1 changed', '2 unchanged', '0 failed']);
  expect(oneTouch.takeWrites()).toEqual(['P003']);
});

test('comparing makes the plan exact, and keeps what it saw when it is cancelled', async ({
  page,
  oneTouch,
}) => {
  await reviewForOffice(page, SHEET, '3 rows ready');
  const slow = Promise.withResolvers<Response>();
  oneTouch.spoil(({ staffId }) => (staffId === 'P003' ? slow.promise : undefined));
  await press(page, 'Compare 3 carers now');
  const dialog = page.getByRole('dialog', { name: 'Comparing with OneTouch' });
  await expect(dialog.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^6\d/);
  await checkLightAndDark(page, 'Comparing');
  await press(dialog, 'Cancel');
  await expect(dialog.getByRole('button', { name: 'Cancel' })).toBeDisabled();
  slow.resolve(new Response('Bad Gateway', { status: 502 }));
  await showAs(page, 'Grid');
  await expect(page.locator('[role="gridcell"][col-id="plan"]')).toHaveText([
    'Unchanged',
    'Unchanged',
    'Not compared',
  ]);
  await expect(page.getByRole('alert')).toBeHidden();

  oneTouch.spoil(null);
  await showAs(page, 'List');
  await press(page, 'Compare 1 carer now');
  await expect(section(page, 'Changed')).toContainText(/Tríona.*Care Assistant.*Senior Carer/);
  await expect(page.getByRole('button', { name: /^Compare/ })).toBeHidden();
  expect(oneTouch.takeWrites()).toEqual([]);
});
