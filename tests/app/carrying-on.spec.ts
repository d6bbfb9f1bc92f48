import { expect, type Page } from '@playwright/test';
import {
  chooseAccount,
  keepOutOfKeychain,
  line,
  nextTo,
  openCsv,
  press,
  section,
  sendChanges,
  totals,
  visit,
} from './actions.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';
import { signIn } from './practice-account.ts';
import { choose, openRun, staff } from './runs.ts';

/** Replies once some of the twelve carers are in, and the rest are still to go. */
async function sendSlowly(page: Page, login?: string): Promise<void> {
  await openCsv(page, 'staff.csv', staff(12));
  await chooseAccount(page, login ? `LIVE: ${login}` : 'Practice account');
  await nextTo(page, 'Check the columns');
  await nextTo(page, /12 rows ready/);
  await press(page, 'Advanced');
  await page.getByLabel('Pace').fill('2');
  if (login) await page.getByLabel(/^Yes, change real/).check();
  await press(page, sendChanges(12));
  await expect(totals(page).first()).toHaveText(/^[1-9] added/);
}

async function expectAllAdded(page: Page): Promise<void> {
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible({ timeout: 60_000 });
  await expect(totals(page)).toHaveText(['12 added', '0 failed']);
}

test('a run is paused, dismissed from the to-do list, and carried on from its page', async ({
  page,
  clock,
}) => {
  await sendSlowly(page);
  await press(page, 'Pause');
  await expect(page.getByText('Paused', { exact: true })).toBeVisible();
  await expect(totals(page).last()).toContainText('not sent');

  await visit(page, 'Home');
  await press(section(page, 'Runs to carry on'), 'Dismiss');
  await expect(page.getByText('Nothing needs you.')).toBeVisible();
  await page.reload();
  await expect(page.getByText('Nothing needs you.')).toBeVisible();
  await openRun(page, 'staff.csv');
  clock.hurry();
  await press(page, 'Carry on');
  await expectAllAdded(page);
});

test.describe('in a process of its own', () => {
  test.use({ ownProcess: true });

  test('a run whose host was killed is offered at the next start, and adds each carer once', async ({
    page,
    muster,
  }) => {
    await sendSlowly(page);
    await muster.stop('SIGKILL');
    await page.goto(await muster.serve());
    const offer = section(page, 'Runs to carry on');
    await expect(offer).toContainText('still to send');
    await expect(section(page, 'Staff')).toContainText('Muster closed before this run had finished');
    await press(offer, 'Open the run');
    await press(page, 'Carry on');
    await expectAllAdded(page);

    const server = await signIn(await muster.servePractice());
    expect((await server.list()).match(/"S\d+"/g)).toHaveLength(12);
  });
});

test('a run that the command line is sending is followed to its end', async ({ page, muster }) => {
  await visit(page, 'Runs');
  const command = muster.import('staff.csv', staff(12), '--practice', '--rate', '2');
  await press(page, 'staff.csv');
  await expect(page.getByText('Another copy of Muster')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Pause' })).toBeHidden();
  await command;
  await expectAllAdded(page);
});

test('held rows are decided, all at once or singly, and then acted on', async ({ page, muster }) => {
  const lookalikes = ['X1,Rory,Rehearsal,07700 900902,,Northfield', 'X2,Hattie,Handtyped,,,Northfield'];
  await muster.import('staff.csv', [...staff(1), ...lookalikes], '--practice');
  await openRun(page, 'staff.csv');
  const rory = line(page, 'Rory Rehearsal');
  await expect(rory.getByRole('row', { name: /^Staff ID/ })).toHaveText(/X1.*P002 differs/);
  await expect(page.getByRole('button', { name: 'Act on my choices' })).toBeDisabled();

  await press(page, 'Answer several…');
  await page.getByRole('menuitem', { name: 'Do not add them' }).click();
  await expect(page.getByText('2 decided')).toBeVisible();
  await press(rory, 'Change my answer');
  await press(rory, 'Different people: add them');
  await expect(rory).toContainText(/Different people: add them\s*Change my answer/);
  await press(page, 'Act on my choices');
  await expect(totals(page)).toHaveText(['2 added', '1 unchanged', '0 failed']);
  await choose(page, 'Added');
  await expect(page.locator('tbody tr')).toContainText(['S1', 'X1']);
});

test('a run whose token is revoked asks for a new one, and carries on', async ({ page, muster }) => {
  const login = await muster.servePractice();
  await visit(page, 'Connections');
  await press(page, 'Add a OneTouch login');
  const dialog = page.getByRole('dialog');
  const token = dialog.locator('input[type="password"]');
  await dialog.getByLabel('Name', { exact: true }).fill('Oak Care');
  await dialog
    .getByRole('radiogroup')
    .getByText(/API token/)
    .click();
  await token.fill((await signIn(login)).token);
  await keepOutOfKeychain(dialog);
  await press(dialog, 'Advanced');
  await dialog.getByLabel('Base URL').fill(login.baseUrl);
  await press(dialog, 'Save');
  await visit(page, 'Home');
  await sendSlowly(page, 'Oak Care');

  const newer = await signIn(login);
  await press(page, 'Carry on');
  await expect(dialog).toContainText(/token/);
  await token.fill(newer.token);
  await keepOutOfKeychain(dialog);
  await press(dialog, 'Sign in');
  await expectAllAdded(page);
});

test('a run that stopped at a refused password asks nothing once the login works again', async ({
  page,
  oneTouch,
}) => {
  await reviewForOffice(page, staff(2), '2 rows ready');
  oneTouch.spoil(() => Response.json({ message: 'Unauthenticated.' }, { status: 401 }));
  oneTouch.refuse('/auth');
  await confirmAndPress(page, sendChanges(2));
  await press(page, 'Carry on');
  await press(page.getByRole('dialog', { name: /^Sign in/ }), 'Cancel');
  oneTouch.spoil(null);
  oneTouch.refuse(undefined);
  await press(page, 'Carry on');
  await expect(totals(page)).toContainText(['2 added']);
});
