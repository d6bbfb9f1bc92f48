import { fileURLToPath } from 'node:url';
import { chromium, expect } from '@playwright/test';
import { cell, nextTo, openCsv, pick, press, section, sendChanges, visit } from '../app/actions.ts';
import { Installation } from '../app/installation.ts';
import { chromiumLaunchOptions } from './chromium.ts';

const CHANGES = fileURLToPath(new URL('../../resources/samples/changes.csv', import.meta.url));
const PAYROLL =
  'Staff ID,First name,Surname,Email,Mobile,Position,Location,Start date,Leaving date,Bank account name,Sort code,Account number';
const LAST_WEEK = [
  'W1,Janet,Madeup,janet@example.com,07700 900701,Care Assistant,Northfield,04/03/2024,,J MADEUP,20-00-00,11223587',
  'W2,Kirsty,Specimen,kirsty@example.com,07700 900702,Care Assistant,Riverside,10/06/2024,,K SPECIMEN,20-00-00,11224001',
  'W3,Danielle,Notreal,danielle@example.com,07700 900703,Senior Carer,Hillcrest,02/09/2024,,D NOTREAL,20-00-00,11224002',
  'W4,Carol,Invented,carol@example.com,07700 900704,Care Assistant,Riverside,13/01/2025,,C INVENTED,20-00-00,11224003',
  'W5,Owen,Fictional,owen@example.com,07700 900705,Care Assistant,Hillcrest,07/04/2025,,O FICTIONAL,20-00-00,11224004',
];
const THIS_WEEK = [
  'W1,Janet,Madeup,jm8841@example.net,07700 900701,Care Assistant,Northfield,04/03/2024,,MR K OTHER,04-00-04,55512398',
  'W2,Kirsty,Specimen,kirsty@example.com,07700 900712,Senior Carer,Riverside,10/06/2024,,K SPECIMEN,20-00-00,11224001',
  'W3,Danielle,Notreal,danielle@example.com,07700 900703,Senior Carer,Hillcrest,02/09/2024,18/12/2025,D NOTREAL,20-00-00,11224002',
  'W4,Carol,Invented,carol@example.com,,Care Assistant,Riverside,13/01/2025,,C INVENTED,20-00-00,11224003',
  ...LAST_WEEK.slice(4),
  'W6,Ruth,Newcomer,ruth@example.com,07700 900706,Care Assistant,Riverside,19/01/2026,,R NEWCOMER,20-00-00,11224005',
];
const muster = new Installation();
const browser = await chromium.launch(chromiumLaunchOptions);

try {
  const page = await browser.newPage({
    viewport: { width: 1200, height: 760 },
    deviceScaleFactor: 1.5,
    locale: 'en-GB',
  });

  async function take(name: string): Promise<void> {
    await page.mouse.move(0, 0);
    const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
    await page.screenshot({ path, animations: 'disabled' });
  }

  await page.goto(await muster.serve());
  await press(page, 'Try the sample');
  await nextTo(page, 'Check the columns');
  await take('columns');

  await nextTo(page, /Match your wording/);
  await nextTo(page, '57 rows ready, 3 to fix');
  await cell(page, 6, 'lastname').click();
  await take('grid');

  await press(page, 'Advanced');
  await page.getByLabel('Never stop for rejected rows').check();
  await press(page, sendChanges(57));
  await page.getByText(/^Finished, with/).waitFor({ timeout: 60_000 });
  await cell(page, 3, 'external_id').waitFor();
  await expect(page.getByRole('region', { name: 'About this row' })).toBeVisible();
  await take('result');

  await visit(page, 'Carers');
  await press(page, 'Read full records');
  await page.getByText('did not give the full record').waitFor();
  for (const index of [1, 2]) await page.locator(`[row-index="${index}"] input`).check();
  await take('carers');

  await cell(page, 3, 'lastname').click();
  await press(page, 'Edit');
  await page.getByLabel('Mobile').fill('07700 900555');
  await page.getByRole('button', { name: sendChanges(1) }).waitFor();
  await take('edit');
  await press(page, 'Cancel');
  await press(page, 'Back');

  await page.getByLabel('File to compare').setInputFiles(CHANGES);
  await press(page, 'Next');
  await page.getByRole('region', { name: 'Findings' }).getByRole('checkbox').first().check();
  await take('comparison');

  await visit(page, 'Home');
  await openCsv(page, 'payroll-wk1.csv', [PAYROLL, ...LAST_WEEK]);
  await pick(page, 'Account', 'Practice account');
  await nextTo(page, 'Check the columns');
  await nextTo(page, /rows ready/);
  await press(page, sendChanges(LAST_WEEK.length));
  await page.getByText(/^Finished, with/).waitFor();
  await visit(page, 'Home');
  await openCsv(page, 'payroll-wk2.csv', [PAYROLL, ...THIS_WEEK]);
  await page.getByRole('button', { name: 'I have checked with Janet' }).waitFor();
  await take('review');

  await press(page, /^Send \d+ changes/);
  await page.getByText('held for you to decide').waitFor();
  await visit(page, 'Home');
  // What the earlier pictures left behind would push the job out of sight.
  await press(section(page, 'Rows to fix'), 'Dismiss all');
  await section(page, 'Rows to fix').waitFor({ state: 'hidden' });
  await take('home');
} finally {
  await browser.close();
  await muster.remove();
}
