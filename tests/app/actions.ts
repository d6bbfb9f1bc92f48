import { expect, type Locator, type Page } from '@playwright/test';
import type { Field } from '../../core/contract/fields.ts';
import type { PracticeLogin } from './installation.ts';

export function press(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole('button', { name, exact: true }).click();
}

export function visit(page: Page, section: 'Home' | 'Carers' | 'Runs' | 'Connections'): Promise<void> {
  return press(page.getByRole('complementary'), section);
}

/** Presses Next, and waits for the step with that heading. */
export async function nextTo(page: Page, heading: string | RegExp): Promise<void> {
  await press(page, 'Next');
  // `toBeVisible` would describe the whole page each time that it looked too early.
  await page.getByRole('heading', { name: heading }).waitFor();
}

/** Switches between Review's two views. */
export function showAs(page: Page, view: 'List' | 'Grid'): Promise<void> {
  return page.getByRole('radiogroup', { name: 'Show as' }).getByText(view).click();
}

/** For rows with no problems, whose Review opens on the list. */
export async function nextToGrid(page: Page, heading: string | RegExp): Promise<void> {
  await nextTo(page, heading);
  await showAs(page, 'Grid');
}

/** The name of the button that sends so many changes, to whichever account. */
export function sendChanges(count: number): RegExp {
  return new RegExp(`^Send ${count} changes? to `);
}

/** A group of Review's list, such as "Changed". */
export function section(within: Page | Locator, title: string): Locator {
  return within.getByRole('region', { name: title, exact: true });
}

/** A line of Review's list or of a run's held rows, by the name at its start. */
export function line(within: Page | Locator, name: string): Locator {
  return within.getByRole('group', { name: new RegExp(`^${name}`) });
}

export async function pick(page: Page, label: string, option: string | RegExp): Promise<void> {
  await page.getByRole('combobox', { name: label, exact: true }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export function openCsv(page: Page, name: string, lines: string[]): Promise<void> {
  const file = { name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) };
  return page.getByLabel('Spreadsheet file').setInputFiles(file);
}

/** With one live login, a plain file opens on Columns, so this goes back to the File step if it must. */
export async function chooseAccount(page: Page, name: string): Promise<void> {
  const steps = page.getByRole('navigation', { name: 'Steps' });
  if (!(await steps.locator('[aria-current]').innerText()).includes('File')) {
    await press(page, 'Back');
    await page.getByRole('radiogroup', { name: 'What to do' }).getByText('Add new').click();
  }
  await pick(page, 'Account', name);
}

/** Opens the next file of a job, which goes straight to Review. */
export async function reviewNextFile(page: Page, lines: string[], heading: string | RegExp): Promise<void> {
  await visit(page, 'Home');
  await openCsv(page, 'staff.csv', lines);
  await page.getByRole('heading', { name: heading }).waitFor();
}

export async function openToColumns(
  page: Page,
  lines: string[],
  operation?: 'Update existing' | 'Add and update',
): Promise<void> {
  await openCsv(page, 'staff.csv', lines);
  await chooseAccount(page, 'Practice account');
  if (operation) await page.getByRole('radiogroup', { name: 'What to do' }).getByText(operation).click();
  await nextTo(page, 'Check the columns');
}

/** Shows only the rows that have one value in a column. */
export async function filterBy(page: Page, column: string, value: string): Promise<void> {
  await press(page, 'Filter');
  await pick(page, 'Column', column);
  await page.getByRole('checkbox', { name: value, exact: true }).check();
  await press(page, 'Show these rows');
}

/** `index` counts the rows that the grid is showing, from 0. */
export function cell(
  page: Page,
  index: number,
  column: Field | 'row' | 'plan' | `column-${number}`,
): Locator {
  return page.locator(`[row-index="${index}"] [col-id="${column}"]`);
}

export async function typeInto(target: Locator, text: string): Promise<void> {
  await target.dblclick();
  await target.getByRole('textbox').fill(text);
  await target.getByRole('textbox').press('Enter');
}

/** Copies text as another program would, so that Muster's own page needs no permission. */
export async function copyElsewhere(page: Page, text: string): Promise<void> {
  const other = await page.context().newPage();
  await other.setContent('<textarea></textarea>');
  await other.getByRole('textbox').fill(text);
  await other.keyboard.press('ControlOrMeta+A');
  await other.keyboard.press('ControlOrMeta+C');
  await other.close();
}

export function views(page: Page): Locator {
  return page.getByRole('region', { name: 'Rows to show' });
}

export function totals(page: Page): Locator {
  return page.getByRole('list', { name: 'Totals' }).getByRole('listitem');
}

/** Takes the sample to Review, leaving "Snr Carer" unmatched. */
export async function reviewSample(page: Page): Promise<void> {
  await press(page, 'Try the sample');
  await nextTo(page, 'Check the columns');
  await nextTo(page, /Match your wording/);
  await nextTo(page, '57 rows ready, 3 to fix');
}

/** Always takes an address, so that no test can hold a login to the real OneTouch. */
export async function addLogin(page: Page, name: string, login: PracticeLogin): Promise<void> {
  await visit(page, 'Connections');
  await press(page, 'Add a OneTouch login');
  const form = page.getByRole('dialog', { name: 'Add a OneTouch login' });
  await form.getByLabel('Name', { exact: true }).fill(name);
  await form.getByLabel('Username', { exact: true }).fill(login.username);
  await form.getByLabel('Password', { exact: true }).fill(login.password);
  await keepOutOfKeychain(form);
  await press(form, 'Advanced');
  await form.getByLabel('Base URL').fill(login.baseUrl);
  await press(form, 'Save');
  await expect(form).toBeHidden();
}

export async function keepOutOfKeychain(form: Locator): Promise<void> {
  const remember = form.getByRole('checkbox', { name: /keychain/ });
  await expect(remember.or(form.getByText('lasts only until Muster closes'))).toBeVisible();
  if (await remember.isVisible()) await remember.uncheck();
}

/** The page counts each click, each file given and each box filled, from when Muster is opened. */
export const COUNT_ACTIONS = `{
  window.actions = 0;
  addEventListener('mousedown', () => actions++, true);
  addEventListener('change', ({ target }) => target.matches('[type=checkbox], [type=radio]') || actions++, true);
}`;
