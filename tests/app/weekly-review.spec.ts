import { expect, type Page } from '@playwright/test';
import { line, press, reviewNextFile, section, sendChanges, totals, visit } from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { test } from './fixtures.ts';
import { confirmAndPress, reviewForOffice } from './office-onetouch.ts';

test.use({ viewport: { width: 1024, height: 700 } });

const NAMES = ['Una Testa', 'Tom Demo', 'Eve Sample', 'Kofi Madeup', 'Orla Fictional', 'Ivan Invented'];
const CARERS = NAMES.map((name, index) => ({
  'Staff ID': `S${index + 1}`,
  'First name': name.split(' ')[0],
  Surname: name.split(' ')[1],
  Mobile: `07700 90010${index + 1}`,
  Town: 'Testford',
  Location: 'Northfield',
  'Sort code': '20-00-00',
  'Account number': `1122330${index + 1}`,
}));
type Carer = (typeof CARERS)[number];

/** The payroll export, with changes to some carers by their staff ID. */
function payroll(changes: Record<string, Partial<Carer>> = {}): string[] {
  const rows = CARERS.map((carer) => Object.values({ ...carer, ...changes[carer['Staff ID']] }));
  return [Object.keys(CARERS[0] ?? {}), ...rows].map((cells) => cells.join());
}

async function send(page: Page, changes: number): Promise<void> {
  await confirmAndPress(page, sendChanges(changes));
  await expect(page.getByText(/^Finished|held for you to decide/)).toBeVisible();
}

test('each week asks only about what is risky, and sends the rest', async ({ page, oneTouch, clock }) => {
  clock.hurry();
  const toDecide = section(page, 'Needs your decision');
  await reviewForOffice(page, payroll(), '6 rows ready');
  await send(page, 6);
  await expect(page.getByText('read back and confirmed 6 of 6 carers')).toBeVisible();
  oneTouch.takeWrites();

  await test.step('a clean week asks nothing', async () => {
    await reviewNextFile(page, payroll(), 'Nothing to change in 6 rows');
    await expect(page.getByText(/^6 unchanged, checked against OneTouch today/)).toBeVisible();
    await expect(page.getByRole('main').getByRole('heading', { level: 3 })).toHaveCount(0);
    await expect(page.locator('footer').getByRole('status')).toHaveText('');
    await press(page, 'Finish, sending nothing');
    await expect(totals(page)).toContainText(['6 unchanged']);
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  await test.step('a sorted column is one question', async () => {
    const mobiles = {
      S1: { Mobile: '07700 900102' },
      S2: { Mobile: '07700 900103' },
      S3: { Mobile: '07700 900101' },
    };
    await reviewNextFile(page, payroll(mobiles), /3 held/);
    await expect(toDecide.getByRole('group')).toHaveCount(1);
    await press(toDecide, 'See the 3 rows');
    await expect(line(toDecide, 'Una Testa')).toContainText(/900101.*900102/);
    await checkLightAndDark(page, 'A question about the whole sheet');

    // Left unanswered, it is one line of the to-do list, and one question on the run's page.
    await press(page, 'Finish, sending nothing');
    await expect(page.getByText('3 rows held')).toBeVisible();
    await visit(page, 'Home');
    await press(line(page, 'Una Testa and 2 others'), 'Decide');
    await expect(section(page, 'Held rows').getByRole('group')).toHaveCount(1);
    await press(page, 'Don’t change these');
    await expect(page.getByText('3 decided')).toBeVisible();
    await press(page, 'Act on my choices');
    await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  await test.step('bank changes come first, and are agreed to one at a time', async () => {
    const changes = {
      S1: { Town: 'Newtown' },
      S5: { 'Account number': '55512398' },
      S6: { 'Account number': '55519999' },
    };
    await reviewNextFile(page, payroll(changes), /2 held/);
    const orla = page.getByRole('main').getByRole('group').first();
    await expect(orla).toContainText(/Orla Fictional.*3305 → ••••2398/);
    await expect(orla).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('main')).not.toContainText('55512398');
    await press(page, 'Answer several…');
    await expect(page.getByRole('menuitem')).toHaveText(['Don’t change', 'Take back my answers']);
    await page.keyboard.press('Escape');

    await orla.getByRole('button', { name: 'I have checked with Orla' }).hover();
    await page.mouse.down();
    await page.mouse.up();
    await expect(line(section(page, 'Changed'), 'Orla Fictional')).toContainText('I have checked with Orla');
    // Ivan's button is now where Orla's was, and this is the second half of a slow double click.
    await toDecide.getByRole('button', { name: 'I have checked with Ivan' }).hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await checkLightAndDark(page, 'The list');
    await line(toDecide, 'Ivan Invented').getByRole('button', { name: 'Don’t change' }).press('Enter');
    await send(page, 2);
    expect(oneTouch.takeWrites()).toEqual(['S1', 'S5']);
    expect(oneTouch.valuesOf('S5')?.bank_account_number).toBe('55512398');
  });
});

test('a value that was changed in OneTouch is kept, until the sheet’s is asked for', async ({
  page,
  oneTouch,
}) => {
  const sheet = payroll().slice(0, 2);
  await reviewForOffice(page, sheet, '1 row ready');
  await send(page, 1);
  oneTouch.carers.change(oneTouch.carers.find('S1')?.id ?? 0, { phone_mobile: '07700 900777' });

  await reviewNextFile(page, sheet, 'Nothing to change in 1 row');
  await press(page, 'Finish, sending nothing');
  await expect(page.getByRole('radio', { name: 'For you to know (1)' })).toBeChecked();
  await expect(page.getByRole('row', { name: /Una Testa/ })).toContainText('07700 900777');

  await reviewNextFile(page, sheet, 'Nothing to change in 1 row');
  await press(section(page, 'For you to know'), 'Use the sheet’s value');
  await expect(section(page, 'Changed')).toContainText(/Mobile: 07700 900777.*07700 900101/);
  await send(page, 1);
  expect(oneTouch.valuesOf('S1')?.phone_mobile).toBe('07700 900101');
});

test('the first bank details for carers who are already there are asked about once', async ({
  page,
  oneTouch,
}) => {
  const sheet = [
    'Staff ID,First name,Surname,Sort code,Account number',
    'P001,Prudence,Practice,20-00-00,11223344',
  ];
  await reviewForOffice(page, sheet, /row/);
  await expect(page.getByText('Answer the question about bank details')).toBeVisible();
  await expect(page.locator('footer').getByRole('button').last()).toBeDisabled();
  await press(section(page, 'Needs your decision'), 'Send them');
  await expect(page.getByText(/be sent: Sort code/)).toBeVisible();
  await press(page, 'Show my answers');
  await press(page, 'Change to “OneTouch already has them”');
  await press(page, 'Compare 1 carer now');
  await press(page, 'Finish, sending nothing');
  await expect(totals(page)).toContainText(['1 unchanged']);
  expect(oneTouch.takeWrites()).toEqual([]);

  await reviewNextFile(page, sheet, 'Nothing to change in 1 row');
  await expect(page.getByRole('button', { name: 'Finish, sending nothing' })).toBeEnabled();
});
