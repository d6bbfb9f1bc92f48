import { expect } from '@playwright/test';
import iconv from 'iconv-lite';
import { acquiredCarer, acquiredWorkbook } from './acquired-agency.ts';
import {
  addLogin,
  cell,
  copyElsewhere,
  nextTo,
  nextToGrid,
  openCsv,
  pick,
  press,
  sendChanges,
  totals,
  visit,
} from './actions.ts';
import { checkAccessibility } from './axe.ts';
import { test } from './fixtures.ts';
import { practiceCarers } from './practice-account.ts';

test('an acquired agency’s workbook goes in within 25 actions, and next month’s with no more choices', async ({
  page,
  muster,
  clock,
}, { annotations }) => {
  clock.hurry();
  let actions = 0;
  /** One click, one pick, or one value typed. Nothing else here changes the page. */
  const act = (action: Promise<unknown>) => {
    actions++;
    return action;
  };
  const open = (file) => page.getByLabel('Spreadsheet file').setInputFiles(file);
  const carers = Array.from({ length: 48 }, (_, index) => acquiredCarer(index + 1));
  const sent = () => practiceCarers(muster).filter(({ external_id }) => /^H/.test(external_id));
  const inOrder = (list) => list.toSorted((a, b) => a.external_id.localeCompare(b.external_id));

  await act(open(acquiredWorkbook('January.xlsx', carers)));
  await act(pick(page, 'Account', 'Practice account'));
  await checkAccessibility(page, 'Other tabs');
  await act(press(page, 'Import them too'));
  await expect(page.getByText('Passed over as not carers: 4 rows of totals')).toBeVisible();
  await act(press(page, 'Add its columns'));
  await expect(page.getByRole('button', { name: 'With 4 more sheets…' })).toBeVisible();
  await act(nextTo(page, 'Check the columns'));
  await checkAccessibility(page, 'Offers');
  // While the engine is slow to answer, its offers are for the mapping as it was, and must not undo the new choice.
  const answer = Promise.withResolvers<void>();
  await page.route(/imports\.choose/, (route) => answer.promise.then(() => route.continue()), { times: 1 });
  await act(pick(page, 'Column for Location', 'Tab name'));
  await expect(page.getByRole('button', { name: 'Use proper case' })).toBeDisabled();
  answer.resolve();
  await act(press(page, 'Use proper case'));
  await act(press(page, 'Put the second in Home phone'));
  await act(press(page, 'Tidy Staff ID'));
  await act(page.getByLabel('Prefix').fill('H'));
  await act(press(page, 'Add this step'));
  await expect(page.getByRole('row', { name: '4 H4', exact: true })).toBeVisible();
  await checkAccessibility(page, 'Tidying');
  await act(nextTo(page, /Match your wording/));
  await act(press(page, 'Accept these 2'));
  await act(press(page, 'Use Riverside'));
  await expect(page.getByText('Matched', { exact: true })).toHaveCount(3);
  await act(nextTo(page, /^48 rows ready$/));
  await act(press(page, sendChanges(48)));
  await expect(totals(page)).toHaveText(['48 added', '0 failed'], { timeout: 60_000 });
  annotations.push({ type: 'actions', description: String(actions) });
  expect(actions).toBeLessThanOrEqual(25);
  expect(inOrder(sent())).toEqual(inOrder(carers).map((carer) => ({ ...carer, status: 51 })));

  const nextMonth = [
    { ...carers[0], town: 'Newtown' },
    ...carers.slice(1),
    { ...acquiredCarer(49), lastname: 'Starter' },
  ];
  await visit(page, 'Home');
  await open(acquiredWorkbook('February.xlsx', nextMonth));
  await expect(page.getByRole('heading', { name: '2 rows ready, 47 unchanged' })).toBeVisible();
  await press(page, sendChanges(2));
  await expect(totals(page)).toHaveText(['1 added', '1 changed', '47 unchanged', '0 failed']);
  expect(inOrder(sent())).toEqual(inOrder(nextMonth).map((carer) => ({ ...carer, status: 51 })));
});

test('carers with no file are pasted without headings, or typed in', async ({ page }) => {
  async function typeRow(...texts: string[]) {
    for (const text of texts) {
      await page.keyboard.type(text);
      await page.keyboard.press(text === texts.at(-1) ? 'Enter' : 'Tab');
    }
  }
  await expect(page.getByRole('button', { name: 'type them in' })).toBeVisible();
  await copyElsewhere(page, 'S1\tTesta, Una\tRiverside\r\nS2\tDemo, Tom\tRiverside\r\n');
  await page.keyboard.press('Control+V');
  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Check the columns');
  await pick(page, 'Column for Staff ID', 'Column A');
  await pick(page, 'Field for Column B', 'Full name, to split');
  await pick(page, 'Column for Location', 'Column C');
  await nextToGrid(page, '2 rows ready');
  // On a slow computer, the new rows take several frames to draw.
  const browser = await page.context().newCDPSession(page);
  await browser.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  await press(page, 'Add rows');
  await expect(cell(page, 2, 'external_id')).toBeFocused();
  await browser.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  await browser.detach();
  await typeRow('S3', 'Eve', 'Madeup', 'Hill');
  await expect(page.getByRole('heading', { name: '3 rows ready' })).toBeVisible();
  await expect(cell(page, 2, 'location')).toHaveText('Hillcrest');

  await visit(page, 'Home');
  await press(page, 'type them in');
  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Type the carers in');
  await cell(page, 0, 'external_id').click();
  await typeRow('S4', 'Ian', 'Pretend');
  await expect(page.getByRole('heading', { name: '0 rows ready, 1 to fix' })).toBeVisible();
  await expect(cell(page, 0, 'location')).toBeInViewport();
  await checkAccessibility(page, 'Typing');
});

test('with one login, pasted and typed carers skip the first step', async ({ page, oneTouch: _ }) => {
  await visit(page, 'Home');
  await expect(page.getByRole('button', { name: 'type them in' })).toBeVisible();
  await copyElsewhere(page, 'Staff ID\tFirst name\tSurname\r\nS1\tUna\tTesta\r\n');
  await page.keyboard.press('Control+V');
  await expect(page.getByRole('heading', { name: 'Check the columns' })).toBeVisible();
  await visit(page, 'Home');
  await press(page, 'type them in');
  await expect(page.getByRole('heading', { name: 'Type the carers in' })).toBeVisible();
});

test('an encoding is picked from the names, a row is brought back, and a second file is joined', async ({
  page,
}) => {
  const text = 'Staff ID,First name,Surname,Location\n1,Małgorzata,Testa,Riverside\nTotal,,,';
  const file = (name: string, buffer: Buffer) => ({ name, mimeType: 'text/csv', buffer });
  await page
    .getByLabel('Spreadsheet file')
    .setInputFiles(file('staff.csv', iconv.encode(text, 'windows-1250')));
  await pick(page, 'Account', 'Practice account');
  await pick(page, 'Some names are garbled. Which of these is right?', 'Małgorzata (Central European)');
  await press(page, 'See those rows…');
  await checkAccessibility(page, 'Not carers');
  await press(page, 'Bring back row 3');
  await page.keyboard.press('Escape');
  await press(page, 'Add a sheet or file…');
  await page
    .getByLabel('File with more columns')
    .setInputFiles(file('towns.csv', Buffer.from('Staff ID,Town\n1,Mockford')));
  await expect(page.getByRole('combobox', { name: 'Staff ID in “towns”' })).toHaveValue('Staff ID');
  await checkAccessibility(page, 'Joining');
  await press(page, 'Done');
  await nextTo(page, 'Check the columns');
  await nextTo(page, '1 row ready, 1 to fix');
  await expect(cell(page, 0, 'firstname')).toHaveText('Małgorzata');
  await expect(cell(page, 0, 'town')).toHaveText('Mockford');
});

test('staff IDs that are all other people’s are given a prefix in one click', async ({ page }) => {
  const rows = ['Una', 'Tom', 'Eve'].map((name, index) => `P00${index + 1},${name},Testa,Riverside`);
  await openCsv(page, 'hilltop.csv', ['Staff ID,First name,Surname,Location', ...rows]);
  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Check the columns');
  await nextTo(page, '0 rows ready, 3 to fix');
  await expect(page.getByRole('region', { name: 'About this row' })).toContainText(
    'belongs to Prudence Practice',
  );
  await press(page, 'Add this prefix');
  await expect(page.getByRole('heading', { name: '3 rows ready' })).toBeVisible();
  await expect(cell(page, 0, 'external_id')).toHaveText('HP001');

  // Done keeps a step that was typed, though its own button was not pressed.
  await press(page, 'Back');
  await press(page, /^Tidy Staff ID/);
  await page.getByRole('textbox', { name: 'Prefix' }).fill('X');
  await press(page, 'Done');
  await expect(page.getByText('XHP001')).toBeVisible();
});

test('Review says when new carers have no location, which a login of an unknown kind may need', async ({
  page,
  muster,
}) => {
  await addLogin(page, 'Agency', await muster.servePractice());
  await visit(page, 'Home');
  await openCsv(page, 'starters.csv', ['Staff ID,First name,Surname', 'S1,Una,Testa']);
  await nextTo(page, '1 row ready');
  await expect(page.getByText(/new carers? ha(s|ve) no location/)).toBeVisible();
});
