import { expect, type Page } from '@playwright/test';
import {
  cell,
  line,
  nextTo,
  nextToGrid,
  openToColumns,
  pick,
  press,
  reviewNextFile,
  section,
  sendChanges,
  showAs,
  totals,
  views,
  visit,
} from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';

const HEADINGS = 'Staff ID,First name,Surname,Date of birth,Mobile,Location';
// Carers whom the practice account starts with.
const PRUDENCE = 'P001,Prudence,Practice,09/05/1971,07700 900901,Northfield';
const RORY = 'P002,Rory,Rehearsal,23/11/1984,07700 900902,Riverside';
const TRIONA = 'P003,Tríona,Trialrun,17/02/1993,,Hillcrest';
const HATTIE = 'S7,Hattie,Handtyped,30/08/1966,07700 900777,Riverside';

const UNA = 'S1,Una,Testa,25/04/1990,07700 900111,Northfield';

async function send(page: Page, button: RegExp, expected: string[]): Promise<void> {
  await press(page, button);
  await expect(totals(page)).toContainText(expected);
}

async function answerSeveral(page: Page, name: string): Promise<void> {
  await press(page, 'Answer several…');
  await page.getByRole('menuitem', { name }).click();
}

test('the plan shows what is new, changed and unchanged, and only that is sent', async ({ page }) => {
  const lines = [
    HEADINGS,
    UNA,
    PRUDENCE.replace('900901', '900555'),
    RORY,
    TRIONA.replace(',,', ',07700 900333,'),
  ];
  await openToColumns(page, lines, 'Add and update');
  await nextTo(page, '3 rows ready, 1 unchanged');
  await expect(line(section(page, 'Changed'), 'Prudence Practice')).toContainText(/Mobile.*900901.*900555/);
  await showAs(page, 'Grid');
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

  await expect(page.getByText('Once added, 1 new carer')).toContainText('put back 1 field');
  await send(page, sendChanges(3), ['1 added', '2 changed', '1 unchanged']);

  await reviewNextFile(page, lines, 'Nothing to change in 4 rows');
  await checkAccessibility(page, 'Nothing to send');
  await press(page, 'Advanced');
  await page.getByLabel('Send unchanged rows too').check();
  await expect(page.getByRole('button', { name: sendChanges(4) })).toBeEnabled();
  await page.getByLabel('Send unchanged rows too').uncheck();
  await press(page, 'Discard this import');
  await press(page.getByRole('dialog'), 'Discard');
  await expect(page.getByText('Nothing needs you.')).toBeVisible();
});

test('a fixed value goes to existing carers only when asked, and the plan follows the operation', async ({
  page,
}) => {
  await openToColumns(page, [HEADINGS, UNA, PRUDENCE]);
  await nextTo(page, '1 row ready, 1 to fix');
  await page.getByRole('navigation', { name: 'Steps' }).getByText('File').click();
  await page.getByRole('radiogroup', { name: 'What to do' }).getByText('Add and update').click();
  await checkAccessibility(page, 'File');
  await nextTo(page, 'Check the columns');
  await pick(page, 'Add a value for everyone', 'Position');
  await page.getByLabel('Position for everyone').fill('Care Assistant');
  await nextToGrid(page, '1 row ready, 1 unchanged');
  await expect(cell(page, 1, 'plan')).toHaveText('Unchanged');

  await press(page, 'Back');
  await page.getByLabel('Give it to existing carers too').check();
  await checkAccessibility(page, 'Columns');
  await nextTo(page, '2 rows ready');
  await press(page, 'Compare 1 carer now');
  await expect(line(page, 'Prudence Practice')).toContainText(/Team Leader.*Care Assistant/);
});

test('held rows are decided singly or together, and a choice can be taken back', async ({ page }) => {
  const stranger = 'P002,Sam,Stranger,23/11/1984,07700 900902,Riverside';
  await openToColumns(
    page,
    [`${HEADINGS},Gone`, `${HATTIE},`, `${stranger},`, `${UNA},31/01/2020`, 'S2,Tom,Demo,,,Hillcrest,'],
    'Add and update',
  );
  await pick(page, 'Field for Gone', /^Leaving date/);
  await nextTo(page, '1 row ready, 3 held');
  await expect(page.getByText('3 held rows will not be sent')).toBeVisible();
  const hattie = line(page, 'Hattie Handtyped');
  await expect(hattie.getByRole('row', { name: /differs/ })).toHaveText([/Location.*Riverside.*Northfield/]);
  await checkAccessibility(page, 'Held');
  await press(hattie, 'Do not add them');
  await answerSeveral(page, 'Same person: update them');
  await answerSeveral(page, 'Add them anyway');
  await expect(section(page, 'Needs your decision')).toBeHidden();
  await expect(line(section(page, 'New'), 'Una Testa')).toContainText('Add them anyway');
  await press(page, 'Show my answers');
  await expect(section(page, 'Answered')).toContainText(/Hattie.*Do not add them/);

  await answerSeveral(page, 'Take back my answers');
  await expect(page.getByRole('heading', { name: '1 row ready, 3 held' })).toBeVisible();
  await press(hattie, 'Different people: add them');
  await send(page, sendChanges(2), ['2 added']);
});

test('rows that agree in every detail with a carer are linked together, and not asked about again', async ({
  page,
}) => {
  const renumbered = [PRUDENCE, RORY, TRIONA.replace('Tríona', 'Catríona')].map((row) => `HR-${row}`);
  await openToColumns(page, [HEADINGS, ...renumbered], 'Add and update');
  await nextTo(page, '3 held');
  await answerSeveral(page, 'Same person, for the 2 rows in which every detail agrees');
  await expect(page.getByRole('heading', { name: /2 unchanged.*1 held|1 held.*2 unchanged/ })).toBeVisible();
  await expect(section(page, 'Needs your decision')).toContainText('Catríona');

  await press(page, 'Discard this import');
  await press(page.getByRole('dialog'), 'Discard');
  await openToColumns(page, [HEADINGS, ...renumbered.slice(0, 2)], 'Add and update');
  await nextTo(page, 'Nothing to change in 2 rows');
});

test('a complete staff list shows who has dropped out of it, and archives only those who are ticked', async ({
  page,
}) => {
  const headings = `${HEADINGS},Leaving date`;
  await openToColumns(page, [headings, ...[UNA, PRUDENCE, RORY].map((row) => `${row},`)], 'Add and update');
  await nextTo(page, '1 row ready, 2 unchanged');
  await page.getByLabel('This is the complete staff list').check();
  await expect(page.getByText('Muster will say who has dropped out')).toBeVisible();
  await send(page, sendChanges(1), ['1 added']);

  // Tríona and the others in OneTouch were never in this list, so they have not dropped out of it.
  const lines = [headings, `${UNA},`, `${RORY},31/01/2020`];
  await reviewNextFile(page, lines, 'Nothing to change in 2 rows');
  await expect(section(page, 'Leaving')).toContainText('Leaving (2)');
  await expect(line(page, 'Rory Rehearsal')).toContainText('Their last day was 31 Jan 2020');
  await press(page, 'Choose who to archive…');

  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('row', { name: /Rory/ })).toContainText('Left on 31 Jan 2020');
  await expect(dialog.getByRole('checkbox', { checked: true })).toHaveCount(0);
  await dialog.getByLabel('Prudence Practice').check();
  await pick(page, 'Status to give them', 'Retired');
  await checkAccessibility(page, 'Leavers');
  await press(dialog, 'Archive 1 carer when I send');
  await expect(line(page, 'Prudence Practice')).toContainText('Will be archived as “Retired”');
  await expect(page.getByText('1 carer who may have left will not be archived')).toBeVisible();
  await send(page, sendChanges(1), ['1 changed']);
  const prudence = page.getByRole('row', { name: /P001/ });
  await expect(prudence).toHaveText(/^–.*Active.*Retired.*was ticked as a leaver/);

  await reviewNextFile(page, lines, 'Nothing to change in 2 rows');
  await expect(section(page, 'Leaving')).toContainText(/Leaving \(1\).*Rory/);

  await visit(page, 'Runs');
  await page.getByRole('row', { name: /1\schanged/ }).click();
  await press(page, 'Undo this run…');
  await press(page, 'Undo for 1 carer');
  await expect(prudence).toHaveText(/Changed.*Retired.*Active/);
});
