// What the screens say when OneTouch does not behave as Muster first guessed.
import { expect, type Page } from '@playwright/test';
import { SPELL_MS } from '../../core/practice/onetouch/spells.ts';
import { line, press, section, sendChanges, showAs, totals, views, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, OFFICE, reviewForOffice } from './office-onetouch.ts';
import { staff } from './runs.ts';

async function testLogin(page: Page) {
  const card = page.getByRole('region', { name: OFFICE });
  await press(card, 'Test');
  return card;
}

async function send(page: Page, lines: string[]): Promise<void> {
  await reviewForOffice(page, lines, /rows? ready/);
  await confirmAndPress(page, /^Send (up to )?\d/);
}

test.describe('where carers are looked up by OneTouch’s own ID', () => {
  test.use({ ways: ['own-id-lookup'] });

  test('Test says what it found', async ({ page, oneTouch: _ }) => {
    const card = await testLogin(page);
    await expect(card).toContainText('This login works');
    await press(card, 'Details');
    await expect(card.getByRole('list', { name: /What Muster knows/ })).toContainText(/own ID/);
    await checkLightAndDark(page, 'Test’s findings');
  });
});

test.describe('while the list of carers is down', () => {
  test.use({ ways: ['wifi-page'] });

  test('Test and an import both say so, and the import tries again', async ({ page, oneTouch }) => {
    const card = await testLogin(page);
    await expect(card.getByRole('alert')).toContainText('cannot import yet', { timeout: 60_000 });
    await expect(card).not.toContainText(/You can still import|This login works/);

    await reviewForOffice(page, staff(2), 'staff.csv');
    await expect(page.getByRole('alert')).toContainText(/could not be checked.*carers/, { timeout: 60_000 });
    await expect(page.getByRole('button', { name: 'Next' })).toBeDisabled();

    oneTouch.skipTime(SPELL_MS);
    await press(page, 'Retry');
    await showAs(page, 'Grid');
    await expect(views(page)).toContainText('No problems found');
  });
});

test('Review says what a login may not check, and not that there are no problems', async ({
  page,
  oneTouch,
}) => {
  oneTouch.refuse('/carers/all');
  await reviewForOffice(page, staff(2), '2 rows ready');
  await showAs(page, 'Grid');
  await expect(views(page)).toContainText('Not everything was checked');
  await expect(views(page)).not.toContainText('No problems found');
});

test('a new carer who is in the sheet twice is held, and added once', async ({ page, oneTouch }) => {
  const twice = ['S1', 'S2'].map((staffId) => `${staffId},Una,Testa,04/03/1975,Northfield`);
  await reviewForOffice(
    page,
    ['Staff ID,First name,Surname,Date of birth,Location', ...twice],
    '1 row ready, 1 held',
  );
  const held = line(page, 'Una Testa S2');
  await expect(held).toContainText('Row 2 of your sheet');
  await press(held, 'Same person: do not add');
  await confirmAndPress(page, sendChanges(1));
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
  expect(oneTouch.takeWrites()).toEqual(['S1']);
});

test('a write that is refused for no fault of its row can be carried on', async ({ page, oneTouch }) => {
  oneTouch.refuse('/carer/create');
  await send(page, staff(2));
  await expect(page.getByText('OneTouch refused to make a change')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Check the login’s settings' })).toBeVisible();

  oneTouch.refuse(undefined);
  await press(page, 'Carry on');
  await expect(totals(page)).toHaveText(['2 added', '0 changed', '0 failed']);
});

test.describe('where an update empties the fields that it leaves out', () => {
  test.use({ ways: ['blanks-omitted'] });

  test('the run goes ahead only once the risk has been accepted', async ({ page, oneTouch }) => {
    const stopped = page.getByText('Updating carers here can lose their details');
    await send(page, staff(2));
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    await send(page, ['Staff ID,First name,Surname,Town', 'S1,Una,Testa,Leeds', 'S2,Tom,Testa,York']);
    await expect(stopped).toBeVisible();

    await visit(page, 'Home');
    await press(section(page, 'Runs to carry on'), 'Open the run');
    await press(page, 'Try again');
    await expect(page.getByText(/has not changed these carers/)).toBeVisible();

    await press(page, 'Go ahead anyway…');
    await expect(page.getByRole('dialog')).toContainText('Undo cannot bring those details back');
    await expect(page.getByRole('button', { name: 'Cancel' })).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(stopped).toBeVisible();
    expect(oneTouch.valuesOf('S2')).not.toMatchObject({ town: 'York' });

    await press(page, 'Go ahead anyway…');
    await press(page, 'Go ahead and risk it');
    await expect(totals(page)).toHaveText(['0 added', '2 changed', '0 failed']);
    await expect(page.getByText('Check the updated carers’ bank details')).toBeVisible();
    expect(oneTouch.valuesOf('S2')).toMatchObject({
      town: 'York',
      phone_mobile: expect.stringMatching(/900102$/),
    });
  });
});

test.describe('where an update ignores the email', () => {
  test.use({ ways: ['ignores-email'] });

  test('the run says what was not accepted, and does not look like a success', async ({
    page,
    clock,
    oneTouch: _,
  }) => {
    clock.hurry();
    await send(page, [
      'Staff ID,First name,Surname,Email,Town',
      'P001,Prudence,Practice,pru@example.com,Newtown',
    ]);
    await expect(page.getByText('Finished, with 1 row not accepted in full')).toBeVisible();
    await expect(page.getByRole('row', { name: /Prudence/ })).toContainText(/did not accept|not accepted/);
  });
});
