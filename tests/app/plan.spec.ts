import { expect, type Page } from '@playwright/test';
import { cell, nextTo, openToColumns, pick, press, totals, views, visit } from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';

const HEADINGS = 'Staff ID,First name,Surname,Date of birth,Mobile,Location';
// Carers whom the practice account starts with.
const PRUDENCE = 'P001,Prudence,Practice,09/05/1971,07700 900901,Northfield';
const RORY = 'P002,Rory,Rehearsal,23/11/1984,07700 900902,Riverside';
const TRIONA = 'P003,Tríona,Trialrun,17/02/1993,,Hillcrest';
const HATTIE = 'S7,Hattie,Handtyped,30/08/1966,07700 900777,Riverside';

const UNA = 'S1,Una,Testa,25/04/1990,07700 900111,Northfield';

async function send(page: Page, button: string, expected: string[]): Promise<void> {
  await press(page, button);
  await expect(totals(page)).toContainText(expected);
}

test('the plan shows what is new, changed and unchanged, and only that is sent', async ({ page }) => {
  const lines = [
    HEADINGS,
    UNA,
    PRUDENCE.replace('900901', '900555'),
    RORY,
    TRIONA.replace(',,', ',07700 900333,'),
  ];
  await openToColumns(page, lines, 'Both');
  await nextTo(page, '3 rows ready, 1 unchanged');
  await expect(page.locator('[role="gridcell"][col-id="plan"]')).toHaveText([
    'New',
    'Changed',
    'Unchanged',
    'Changed',
  ]);
  await checkAccessibility(page, 'Plan');
  await press(views(page), 'Changed 2');
  await expect(cell(page, 0, 'phone_mobile').getByRole('deletion')).toHaveText('07700 900901');
  await expect(cell(page, 0, 'phone_mobile')).toContainText('07700 900555');
  await expect(page.getByText('Mobile will change from 07700 900901 to 07700 900555.')).toBeVisible();

  await nextTo(page, 'Ready to send');
  await expect(page.getByText('Add 1, change 2, leave 1 as they are: a few seconds')).toBeVisible();
  await expect(page.getByText('Muster cannot remove the new carer')).toContainText(
    '1 change may not be possible to put back',
  );
  await send(page, 'Send 3 rows', ['1 added', '2 updated', '1 unchanged']);

  await visit(page, 'Import');
  await openToColumns(page, lines, 'Both');
  await nextTo(page, 'Nothing to change in 4 rows');
  await nextTo(page, 'Nothing to send');
  await checkAccessibility(page, 'Nothing to send');
  await press(page, 'Advanced');
  await page.getByLabel('Send unchanged rows too').check();
  await expect(page.getByRole('button', { name: 'Send 4 rows' })).toBeEnabled();
  await page.getByLabel('Send unchanged rows too').uncheck();
  await press(page, 'Discard this import');
  await press(page.getByRole('dialog'), 'Discard');
  await expect(page.getByText('None. If you leave an import part-way')).toBeVisible();
});

test('a fixed value goes to existing carers only when asked, and the plan follows the operation', async ({
  page,
}) => {
  await openToColumns(page, [HEADINGS, UNA, PRUDENCE]);
  await nextTo(page, '1 row ready, 1 to fix');
  await page.getByRole('navigation', { name: 'Steps' }).getByText('File').click();
  await page.getByRole('radiogroup', { name: 'What to do' }).getByText('Both').click();
  await checkAccessibility(page, 'File');
  await nextTo(page, 'Check the columns');
  await pick(page, 'Add a value for everyone', 'Position');
  await page.getByLabel('Position for everyone').fill('Care Assistant');
  await nextTo(page, '1 row ready, 1 unchanged');
  await expect(cell(page, 1, 'plan')).toHaveText('Unchanged');

  await press(page, 'Back');
  await page.getByLabel('Give it to existing carers too').check();
  await checkAccessibility(page, 'Columns');
  await nextTo(page, '2 rows ready');
  await press(page, 'Compare 1 carer now');
  await press(views(page), 'Position 1');
  await expect(cell(page, 0, 'position')).toHaveText(/Team Leader.*Care Assistant/);
});

test('a column that changes for everyone is pointed out, and five can go first', async ({ page }) => {
  const names = ['Ada', 'Bram', 'Cleo', 'Dara', 'Edie', 'Finn'];
  const list = (code: string) => [
    HEADINGS,
    ...names.map((name, n) => `S${n},${name},Madeup,25/04/199${n},${code}${n},Northfield`),
  ];
  await openToColumns(page, list('07700 90010'));
  await nextTo(page, '6 rows ready');
  await nextTo(page, 'Ready to send');
  await send(page, 'Send 6 rows', ['6 added']);

  await visit(page, 'Import');
  await openToColumns(page, list('01632 96010'), 'Update existing');
  await nextTo(page, '6 rows ready');
  await press(page, 'See those rows');
  await expect(cell(page, 0, 'phone_mobile')).toBeFocused();
  await checkAccessibility(page, 'Sweeping');
  await press(page, 'Check the columns');
  await nextTo(page, '6 rows ready');
  await nextTo(page, 'Ready to send');
  await expect(page.getByText('Mobile changes for 6 carers')).toBeVisible();
  await checkAccessibility(page, 'Send');
  await send(page, 'Send five first', ['5 updated', '1 not sent']);
});

test('held rows are decided singly or together, and a choice can be taken back', async ({ page }) => {
  const stranger = 'P002,Sam,Stranger,23/11/1984,07700 900902,Riverside';
  await openToColumns(
    page,
    [`${HEADINGS},Gone`, `${HATTIE},`, `${stranger},`, `${UNA},31/01/2020`, 'S2,Tom,Demo,,,Hillcrest,'],
    'Both',
  );
  await pick(page, 'Field for Gone', /^Leaving date/);
  await nextTo(page, '1 row ready, 3 held');
  await nextTo(page, 'Ready to send');
  await expect(page.getByText('3 held rows will wait.')).toBeVisible();
  await press(page, 'Back');

  await press(views(page), 'Held 3');
  const hattie = page.getByRole('region', { name: 'Held row 2' });
  await expect(hattie.getByRole('row', { name: /differs/ })).toHaveText([/Location.*Riverside.*Northfield/]);
  await checkAccessibility(page, 'Held');
  await press(hattie, 'Do not send this row');
  await press(page, 'Send all anyway');
  await expect(page.getByText('All decided')).toBeVisible();
  await expect(page.getByRole('main').getByRole('button', { pressed: true })).toContainText([
    'Do not send this row',
    'Same person: update them',
    'Add them anyway',
  ]);

  await press(page, 'Clear my choices');
  await expect(page.getByRole('heading', { name: '1 row ready, 3 held' })).toBeVisible();
  await press(hattie, 'Different people: add them');
  await press(page, 'Say no to all');
  await expect(page.getByText('All decided')).toBeVisible();
  await nextTo(page, 'Ready to send');
  await send(page, 'Send 2 rows', ['2 added']);
});

test('a complete staff list shows who is missing, and archives only those who are ticked', async ({
  page,
}) => {
  const lines = [`${HEADINGS},Leaving date`, `${UNA},`, `${RORY},31/01/2020`];
  await openToColumns(page, lines, 'Both');
  await nextTo(page, '1 row ready, 1 unchanged');
  await expect(page.getByRole('button', { name: '1 may have left…' })).toBeVisible();
  await page.getByLabel('This is the complete staff list').check();
  await press(page, '4 may have left…');

  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('row', { name: /Rory/ })).toContainText('Left on 31 Jan 2020');
  await expect(dialog.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await expect(dialog.getByLabel('Hattie Handtyped')).toBeDisabled();
  await dialog.getByLabel('Prudence Practice').check();
  await expect(dialog.getByRole('button', { name: 'Archive 1 carer when I send' })).toBeDisabled();
  await pick(page, 'Status to give them', 'Retired');
  await checkAccessibility(page, 'Leavers');
  await press(dialog, 'Archive 1 carer when I send');
  await expect(page.getByRole('button', { name: '1 to archive…' })).toBeVisible();

  await nextTo(page, 'Ready to send');
  await expect(page.getByText('1 carer will be archived as “Retired”: Prudence Practice')).toBeVisible();
  await send(page, 'Send 1 row, archive 1', ['1 added', '1 updated']);

  await visit(page, 'Import');
  await openToColumns(page, lines, 'Both');
  await nextTo(page, 'Nothing to change in 2 rows');
  await page.getByLabel('This is the complete staff list').check();
  await press(page, '3 may have left…');
  await expect(dialog).toContainText('Rory');
  await expect(dialog).not.toContainText('Prudence');
});
