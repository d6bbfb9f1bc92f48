import { readFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { expect, type Page } from '@playwright/test';
import { FIELDS } from '../../core/contract/fields.ts';
import { writeWorkbook } from '../../core/input/sheets/write-workbook.ts';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import { reportLines, reportRows } from '../support/report-rows.ts';
import {
  COUNT_ACTIONS,
  cell,
  chooseAccount,
  line,
  nextTo,
  openCsv,
  pick,
  press,
  section,
  sendChanges,
  showAs,
  totals,
  visit,
} from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, OFFICE, type OfficeOneTouch, reviewForOffice } from './office-onetouch.ts';

async function readCarers(page: Page): Promise<void> {
  await visit(page, 'Carers');
  await press(page, 'Read the carers');
  await expect(cell(page, 0, 'lastname')).toHaveText('Handtyped');
}

async function saved(page: Page, button: string): Promise<Buffer> {
  const download = page.waitForEvent('download');
  await press(page, button);
  return readFile(await (await download).path());
}

async function asUpdate(page: Page): Promise<void> {
  await chooseAccount(page, `LIVE: ${OFFICE}`);
  await page.getByRole('radiogroup', { name: 'What to do' }).getByText('Update existing').click();
  await nextTo(page, 'Check the columns');
}

/** Starts the server's own record: each value that is different from one look to the next. */
function watch({ carers }: OfficeOneTouch): () => string[] {
  let before = carers.list();
  const shown = (field, value = '') => PRACTICE_LISTS[field]?.find(({ id }) => id === value)?.name ?? value;
  return () => {
    const [earlier, now] = [before, carers.list()];
    before = now;
    return now.flatMap(({ values }, index) =>
      Object.entries(values).flatMap(([field, value]) => {
        const old = earlier[index].values[field];
        return old === value
          ? []
          : [values.external_id, FIELDS[field].label, shown(field, old), shown(field, value)].join('|');
      }),
    );
  };
}

test('a download with two cells edited changes exactly two values', async ({ page, oneTouch }) => {
  await readCarers(page);
  await checkAccessibility(page, 'Carers');
  await press(page, 'Download…');
  await checkAccessibility(page, 'Download');
  const rows = reportRows(await saved(page, 'Save'));
  await expect(page.getByRole('dialog')).toContainText(/has made the file.*did not give the full record/);
  await page.keyboard.press('Escape');
  expect(rows.map((row) => row['Staff ID'])).toEqual(['', '', 'P001', 'P002', 'P003']);
  Object.assign(rows[2], { Mobile: '07700 900555' });
  Object.assign(rows[4], { Position: 'Senior Carer' });

  const changes = watch(oneTouch);
  const edited = writeWorkbook([
    { name: 'Carers', rows: [Object.keys(rows[0]), ...rows.map(Object.values)] },
  ]);
  await visit(page, 'Home');
  await page
    .getByLabel('Spreadsheet file')
    .setInputFiles({ name: 'Carers.xlsx', mimeType: 'application/zip', buffer: Buffer.from(edited) });
  await expect(page.getByRole('heading', { name: /^2 rows ready, 3 unchanged$/ })).toBeVisible();
  await confirmAndPress(page, sendChanges(2));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(changes()).toEqual([
    'P001|Mobile|07700 900901|07700 900555',
    'P003|Position|Care Assistant|Senior Carer',
  ]);
});

test('a two-column change of area, an archiving and its undo are reported as the server saw them', async ({
  page,
  oneTouch,
}) => {
  const changes = watch(oneTouch);
  await visit(page, 'Home');
  await openCsv(page, 'areas.csv', ['Staff ID,Area', 'P001,West', 'P003,East']);
  await asUpdate(page);
  await nextTo(page, '2 rows ready');
  await expect(line(page, 'Prudence Practice')).toContainText(/Area.*West/);
  await showAs(page, 'Grid');
  await expect(page.locator('[role="gridcell"][col-id="found"]')).toHaveText([
    'Prudence Practice',
    'Tríona Trialrun',
  ]);
  await checkAccessibility(page, 'No names');
  await expect(page.getByText('no names to check each staff ID against')).toBeVisible();
  await confirmAndPress(page, sendChanges(2));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  const record = changes();
  expect(record).toEqual(['P001|Area|North|West', 'P003|Area||East']);

  await visit(page, 'Carers');
  await page.getByLabel('Select Rory Rehearsal').check();
  await cell(page, 0, 'lastname').click();
  await press(page, 'Back');
  await expect(page.getByLabel('Select Rory Rehearsal')).toBeChecked();
  await press(page, 'Change selected…');
  await pick(page, 'What to change', 'Archive them');
  await pick(page, 'Status to give them', 'Retired');
  await checkAccessibility(page, 'Change selected');
  await press(page, 'Review the changes');
  await expect(line(section(page, 'Leaving'), 'Rory Rehearsal')).toContainText(/Active.*Retired/);
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  record.push(...changes());
  await press(page, 'Undo this run…');
  await confirmAndPress(page, 'Undo for 1 carer');
  await expect(page.getByRole('button', { name: 'Open the original run' })).toBeVisible();
  await expect(totals(page)).toHaveText(['1 changed', '0 failed']);
  record.push(...changes());

  await visit(page, 'Runs');
  await expect(page.getByRole('row', { name: /areas\.csv/ })).toContainText(`by ${userInfo().username}`);
  await press(page, 'Report of changes…');
  await page.getByLabel('First day').fill('1/1/20');
  await checkAccessibility(page, 'Report of changes');
  const report = await saved(page, 'Save');
  expect(reportLines(report, 'Staff ID', 'Field', 'From', 'To').sort()).toEqual(record.sort());
  expect(reportLines(report, 'Action', 'File').slice(1, 3)).toEqual([
    'Changed|areas.csv',
    'Archived|Archive as Retired',
  ]);
});

test('a carer’s mobile is changed from the list in four actions, and they are archived and brought back', async ({
  page,
  oneTouch,
}) => {
  const changes = watch(oneTouch);
  async function openPrudence() {
    await visit(page, 'Carers');
    await cell(page, 2, 'lastname').click();
  }
  await readCarers(page);
  await expect(cell(page, 0, 'edit')).toBeEmpty();
  await page.evaluate(COUNT_ACTIONS);
  await cell(page, 2, 'edit').click();
  await page.getByLabel('Mobile').fill('07700 900555');
  await confirmAndPress(page, sendChanges(1));
  expect(await page.evaluate('actions')).toBe(4);
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(changes()).toEqual(['P001|Mobile|07700 900901|07700 900555']);
  await expect(page.getByRole('button', { name: 'Save as a job…' })).toBeHidden();

  await openPrudence();
  await expect(section(page, 'Details')).toContainText(`07700 900555From ${userInfo().username}`);
  await press(page, 'Edit');
  await page.getByLabel('Mobile').clear();
  await page.getByLabel('Date of birth').fill('31/02/1990');
  await expect(page.getByLabel('Mobile')).toHaveAccessibleDescription(/cannot empty a field/);
  await expect(page.getByLabel('Date of birth')).toHaveAccessibleDescription(/31\/02\/1990/);
  await expect(page.getByLabel('Sort code')).toHaveAttribute('type', 'password');
  await expect(page.getByRole('button', { name: /^(Send|Finish)/ })).toBeDisabled();
  await expect(page.getByText('marked above: Date of birth and Mobile.')).toBeVisible();
  await checkAccessibility(page, 'Edit');
  await page.getByLabel('Mobile').fill('07700 900556');
  await page.getByLabel('Date of birth').fill('28/02/1990');
  await page.getByLabel('NI number').fill('AB123456C');
  const edit = page.getByRole('dialog');
  await expect(section(edit, 'Changed')).toContainText('••••••');
  await edit.getByRole('switch').check();
  await expect(section(edit, 'Changed')).toContainText(/AB ?12/);
  await page.getByLabel('Sort code').fill('20-00-00');
  await expect(page.getByLabel('Bank account number')).toHaveAccessibleDescription('Type this too.');
  await expect(edit).toContainText('Type both the sort code and the account number');
  await expect(page.getByRole('button', { name: /^(Send|Finish)/ })).toBeDisabled();
  await page.getByLabel('Bank account number').fill('11223344');
  await expect(edit).toContainText(/20-?00-?00.*11223344/);
  await press(page, 'Cancel');

  for (const button of ['Archive', 'Bring back']) {
    await openPrudence();
    await press(page, button);
    await confirmAndPress(page, sendChanges(1));
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    expect(changes()).toEqual([expect.stringMatching(/^P001\|Status/)]);
  }
});

test('a month-end comparison sends only the findings that are ticked, and Review saves the same report', async ({
  page,
  oneTouch,
}) => {
  const payroll = [
    'Staff ID,First name,Surname,Position,Location',
    'P001,Prudence,Practice,Team Leader,Northfield',
    'P002,Rory,Rehearsal,Care Assistant,Riverside',
    'S1,Una,Testa,Care Assistant,Riverside',
  ];
  async function compare() {
    await page
      .getByLabel('File to compare')
      .setInputFiles({ name: 'payroll.csv', mimeType: 'text/csv', buffer: Buffer.from(payroll.join('\n')) });
    await nextTo(page, 'How this sheet differs from OneTouch');
  }
  await readCarers(page);
  await compare();
  await expect(page.getByText('1 row agrees')).toBeVisible();
  await checkAccessibility(page, 'Comparison');
  const report = await saved(page, 'Save the report');
  expect(reportLines(report, 'Finding', 'Name', 'In the sheet', 'In OneTouch')).toEqual([
    'Missing from OneTouch|Una Testa||',
    'Missing from the sheet|Tríona Trialrun||',
    'Missing from the sheet|Hattie Handtyped||',
    'Missing from the sheet|Noel Nonumber||',
    'Different|Rory Rehearsal|Care Assistant|Senior Carer',
  ]);

  await reviewForOffice(page, payroll, '2 rows ready, 1 unchanged');
  await showAs(page, 'Grid');
  await press(page, 'Report the differences…');
  await expect(page.getByText('1 row agrees')).toBeVisible();
  await checkAccessibility(page, 'Comparison in Review');
  expect(reportRows(await saved(page, 'Save the report'))).toEqual(reportRows(report));
  expect(oneTouch.takeWrites()).toEqual([]);

  await press(page, 'Close');
  await visit(page, 'Carers');
  await compare();
  for (const finding of ['OneTouch: Una', 'sheet: Tríona', 'Rory Rehearsal: Position'])
    await page.getByRole('checkbox', { name: finding }).check();
  await press(page, 'Review: add 1 carer, update 1 carer and archive 1 carer…');
  await confirmAndPress(page, sendChanges(3));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.takeWrites()).toEqual(['P002', 'P003', 'S1']);
});

test('a linked hand-typed carer waits on a list to key in, and is shown in Carers with no connection', async ({
  page,
  oneTouch,
}) => {
  await reviewForOffice(
    page,
    ['Staff ID,First name,Surname,Location', 'S7,Hattie,Handtyped,Northfield'],
    '0 rows ready, 1 held',
  );
  await press(page, 'Same person');
  await expect(page.getByRole('heading', { name: '0 rows ready, 1 to key in' })).toBeVisible();
  await checkAccessibility(page, 'To key in');
  expect(reportLines(await saved(page, 'Save the list to key in'), 'Name', 'Staff ID to give them')).toEqual([
    'Hattie Handtyped|S7',
  ]);

  oneTouch.refuse('carers/all');
  await visit(page, 'Carers');
  await press(page, 'Refresh');
  await expect(page.getByRole('alert')).toContainText('OneTouch could not be read');
  await press(page, 'Staff ID to key in 1');
  await expect(page.getByRole('gridcell', { name: /Key staff ID S7/ })).toBeVisible();
  await checkAccessibility(page, 'Needs a look');
  await cell(page, 0, 'lastname').click();
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('30 Aug 1966');
  await press(page, 'Back');
  await expect(page.getByRole('button', { name: 'Staff ID to key in 1' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
});
