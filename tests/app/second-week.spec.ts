import { expect, type Page } from '@playwright/test';
import {
  cell,
  chooseAccount,
  nextTo,
  pick,
  press,
  section,
  sendChanges,
  totals,
  typeInto,
  views,
  visit,
} from './actions.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, OFFICE } from './office-onetouch.ts';
import { payrollFile, WEEK_ONE, WEEK_TWO } from './payroll.ts';

async function runAgain(page: Page, file: ReturnType<typeof payrollFile>): Promise<void> {
  await press(page, 'Run again…');
  await page.getByLabel('Next file for Payroll').setInputFiles(file);
  await page.getByRole('heading', { name: /rows ready|Nothing to change/ }).waitFor();
}

test('next week’s payroll export, with the same mistakes, changes only what has really changed', async ({
  page,
  oneTouch,
}) => {
  const mobiles = () => WEEK_ONE.slice(1).map((each) => oneTouch.valuesOf(each['Works No.'])?.phone_mobile);

  await test.step('the first week is corrected by hand', async () => {
    await visit(page, 'Home');
    await page.getByLabel('Spreadsheet file').setInputFiles(payrollFile('payroll-wk1.xlsx', WEEK_ONE));
    await chooseAccount(page, `LIVE: ${OFFICE}`);
    await nextTo(page, 'Check the columns');
    await pick(page, 'Field for Post Held', 'Position');
    await nextTo(page, /Match your wording/);
    await nextTo(page, '11 rows ready, 1 to fix');

    await page.getByLabel('Include row 14', { exact: true }).click();
    await press(views(page), /email does not look right/);
    await expect(cell(page, 0, 'external_id')).toHaveText('00111');
    await typeInto(cell(page, 0, 'primary_email'), 'zoe.dummy@example.com');
    await press(views(page), /could be split another way/);
    await expect(cell(page, 0, 'external_id')).toHaveText('00103');
    await press(views(page), 'All rows 12');
    await typeInto(cell(page, 2, 'firstname'), 'Eve');
    await typeInto(cell(page, 2, 'lastname'), 'Madeup Namesake');

    await page.getByLabel('This is the complete staff list').check();
    await expect(page.getByText('Muster will remember what you did to 3 rows')).toBeVisible();
    await confirmAndPress(page, sendChanges(11));
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    expect(oneTouch.takeWrites()).toHaveLength(11);
    expect(oneTouch.valuesOf('00102')?.phone_mobile).toBe('07700900602');
  });
  const corrected = mobiles();

  await test.step('the second week is corrected as before', async () => {
    await runAgain(page, payrollFile('payroll-wk2.xlsx', WEEK_TWO));
    for (const name of ['Needs your decision (1)', 'New (2)', 'Changed (3)'])
      await expect(page.getByRole('heading', { name })).toBeVisible();
    await expect(page.getByText('3 cells corrected and 1 row left out, as before.')).toBeVisible();

    await expect(section(page, 'Leaving')).toContainText(/Leaving \(1\).*Hugh Hypothetical/);
  });

  await test.step('only the real changes are sent', async () => {
    await confirmAndPress(page, sendChanges(5));
    await expect(page.getByText('1 row held for you to decide')).toBeVisible();
    await expect(totals(page)).toHaveText(['2 added', '3 changed', '7 unchanged', '1 held', '0 failed']);

    expect(oneTouch.takeWrites()).toEqual(['00101', '00102', '00105', '00113', '00114']);
    expect(mobiles()).toEqual(corrected);
    expect(oneTouch.valuesOf('00101')?.phone_mobile).toBe('07700900701');
    expect(oneTouch.valuesOf('00103')).toMatchObject({ firstname: 'Eve', lastname: 'Madeup Namesake' });
    expect(oneTouch.valuesOf('00111')?.primary_email).toBe('zoe.dummy@example.com');
    expect(oneTouch.valuesOf('00110')).toBeUndefined();
  });

  await test.step('the same file again has nothing to send', async () => {
    await runAgain(page, payrollFile('payroll-wk2.xlsx', WEEK_TWO));
    await expect(page.getByRole('button', { name: 'Finish, sending nothing' })).toBeEnabled();
  });
});
