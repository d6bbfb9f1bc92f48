import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { decode } from '@msgpack/msgpack';
import { expect, type Page } from '@playwright/test';
import type { Job } from '../../core/contract/jobs.ts';
import { type Result, unwrap } from '../../core/contract/result.ts';
import {
  addLogin,
  cell,
  chooseAccount,
  nextTo,
  openCsv,
  openToColumns,
  pick,
  press,
  section,
  sendChanges,
  visit,
} from './actions.ts';
import { checkLightAndDark } from './axe.ts';
import { jobCard, listAt, onToSend, saveJob, test } from './jobs-actions.ts';
import { staff } from './runs.ts';
import { box, downloaded, fromMenu } from './sources-actions.ts';

const COMMAND = fileURLToPath(new URL('../../dist/muster.js', import.meta.url));

function write(folder: string, lines: string[]): string {
  const path = join(folder, 'staff.csv');
  writeFileSync(path, lines.join('\n'));
  return path;
}

async function startFileJob(page: Page, folder: string, lines: string[]): Promise<void> {
  await openToColumns(page, lines);
  await onToSend(page);
  await press(page, 'Save as a job…');
  await page.getByLabel('The same file each time').check();
  await box(page, 'File').fill(write(folder, lines));
}

test('a job waits when a column has gone, and runs once it is mapped again', async ({ page, folder }) => {
  const [headings = '', ...rows] = staff(3);
  await startFileJob(page, folder, [headings, ...rows]);
  await expect(page.getByText('This job will also update carers')).toBeVisible();
  await expect(page.getByLabel('Send changed bank details without asking')).not.toBeChecked();
  await checkLightAndDark(page, 'saving a job');
  const card = await saveJob(page, 'Weekly list');
  write(folder, [headings.replace('Surname', 'Kin'), ...rows, 'S9,,Testa,,,Northfield']);
  await press(card, 'Run now');
  await expect(card).toContainText('no longer has the column “Surname”');
  await expect(section(page, 'Jobs that need you')).toContainText('Weekly list');
  await expect(page.getByText('no longer has the column “Surname”')).toHaveCount(1);
  // The other is the import that the job was saved from, which was never sent.
  await expect(page.getByRole('button', { name: 'Home', exact: true })).toHaveAccessibleDescription(
    '2 things to do',
  );

  await checkLightAndDark(page, 'a column gone');
  await press(card, 'See its rows');
  await pick(page, 'Column for Surname', /^Kin/);
  await onToSend(page);
  await press(page, 'Save to the job…');
  await expect(page.getByRole('combobox', { name: 'Save as' })).toHaveValue('Replace Weekly list');
  await press(page, 'Advanced');
  await page.getByRole('cell', { name: 'Kin' }).scrollIntoViewIfNeeded();
  await checkLightAndDark(page, 'replacing the columns');
  await press(page, 'Save the job');
  await press(card, 'Run now');
  await expect(card).toContainText('3 added and 1 to fix.');
  await press(card, 'Open the run');
  await expect(cell(page, 0, 'external_id')).toContainText('S9');
});

test('a live job that would change too many sends nothing until it is told to go ahead', async ({
  page,
  muster,
  folder,
}) => {
  const login = await muster.servePractice();
  await addLogin(page, 'Sunrise Care', login);
  await visit(page, 'Home');
  await openCsv(page, 'staff.csv', staff(4));
  await chooseAccount(page, 'LIVE: Sunrise Care');
  await nextTo(page, 'Check the columns');
  await onToSend(page);
  await press(page, 'Save as a job…');
  write(folder, staff(4));
  await page.getByLabel('The newest file in a folder').check();
  await box(page, 'Folder').fill(folder);
  await box(page, 'Most carers it may change').fill('3');

  const tick = page.getByLabel('Yes, change real carers’ records in Sunrise Care');
  await pick(page, 'Run it', 'Weekdays at 07:00');
  await expect(page.getByText('Tick the box to confirm the account.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Save the job' })).toBeDisabled();
  await tick.check();
  await press(page, 'Save the job');
  await expect(page.getByRole('alert')).toContainText('to be saved in the keychain');
  await checkLightAndDark(page, 'a live schedule');
  await pick(page, 'Run it', 'Only when I press Run now');
  const card = await saveJob(page, 'From payroll');

  await press(card, 'Run now');
  await tick.check();
  await press(page, 'Run the job');
  await expect(card).toContainText('The job would add or change 4 carers, and its limit is 3.');
  expect(await listAt(login)).not.toContain('Testa');
  await checkLightAndDark(page, 'too many changes');
  await press(card, 'Go ahead');
  await expect(page.getByRole('button', { name: 'Run the job' })).toBeDisabled();
  await tick.check();
  await checkLightAndDark(page, 'going ahead');
  await press(page, 'Run the job');
  await expect(card).toContainText('4 added.');
  expect(await listAt(login)).toContain('Kofi');
});

test('a job can be stopped before it has sent anything', async ({ page, muster, folder }) => {
  await startFileJob(page, folder, staff(2));
  await press(page, 'Advanced');
  await box(page, 'Pace').fill('0.1');
  const card = await saveJob(page, 'Slow list');
  await press(card, 'Run now');
  await press(card, 'Stop');
  await expect(card).toContainText('Nothing was sent');
  await expect(card.getByRole('button', { name: 'Run now' })).toBeEnabled();
  expect(await listAt(await muster.servePractice())).not.toContain('Testa');
});

test('an exported job arrives unscheduled, and says what it lacks', async ({ page, folder }) => {
  await startFileJob(page, folder, staff(2));
  await pick(page, 'Run it', 'Mondays at 09:30');
  const original = await saveJob(page, 'Weekly list');
  const { name, text } = await downloaded(page, 'More for Weekly list', 'Export as a job file');
  expect(text).not.toContain(folder);
  await fromMenu(page, 'More for Weekly list', 'Remove…');
  await press(page, 'Remove');
  await expect(original).toBeHidden();

  const file = { name, mimeType: 'application/json', buffer: Buffer.from(text) };
  await page.getByLabel('Job file').setInputFiles(file);
  const card = jobCard(page, 'Weekly list');
  await expect(card).toContainText('Not scheduled');
  await expect(card).toContainText('Choose the job’s file. Choose the job’s OneTouch account.');
  await expect(card.getByRole('button', { name: 'Run now' })).toBeDisabled();
  await checkLightAndDark(page, 'an imported job');
  await press(card, 'Finish setting it up');
  await box(page, 'File').fill(join(folder, 'staff.csv'));
  await pick(page, 'Account', 'Practice account');
  await visit(page, 'Home');
  await press(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel');
  await press(page, 'Save the job');
  await press(card, 'Run now');
  await expect(card).toContainText('2 added.');
});

test('a run from the command line shows, and the desktop’s notification opens it', async ({
  page,
  muster,
  folder,
}) => {
  await startFileJob(page, folder, staff(2));
  const card = await saveJob(page, 'Weekly list');
  const env = {
    ...process.env,
    MUSTER_HOME: muster.home,
    HOME: folder,
    USERPROFILE: folder,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  };
  await promisify(execFile)(process.execPath, [COMMAND, 'job', 'run', 'Weekly list'], { env });
  await expect(card).toContainText('2 added.');

  // Only the desktop shell sends `show`, so here it takes the place of the engine's events.
  const listed = await page.waitForResponse(/jobs\.list/);
  const [job] = unwrap(decode(await listed.body()) as Result<Job[]>);
  const show = { type: 'show', jobId: job?.id, runId: job?.lastRun?.runId };
  const clicked = Promise.withResolvers<void>();
  await page.route(
    '**/events?*',
    async (route) => {
      await clicked.promise;
      await route.fulfill({ contentType: 'text/event-stream', body: `data: ${JSON.stringify(show)}\n\n` });
    },
    { times: 1 },
  );
  await page.reload();
  await expect(page.getByLabel('Spreadsheet file')).toBeAttached();
  clicked.resolve();
  await expect(page.getByText('Finished, with no failed rows')).toBeVisible();
});

test('a result file that did not arrive is tried again, and its run is saved as a job', async ({
  page,
  folder,
}) => {
  const drive = join(folder, 'drive');
  mkdirSync(drive);
  await visit(page, 'Connections');
  await press(page, 'Add a destination');
  await box(page, 'Name').fill('Shared drive');
  await pick(page, 'Kind', 'Folder');
  await box(page, 'Folder').fill(drive);
  await expect(box(page, 'Folder')).not.toHaveAttribute('aria-invalid', 'true');
  await press(page, 'Save');
  await expect(page.getByRole('dialog')).toBeHidden();
  rmSync(drive, { recursive: true });

  await visit(page, 'Home');
  await openToColumns(page, staff(2));
  await onToSend(page);
  await press(page, 'Advanced');
  await pick(page, 'Where to save the rows that went in', 'Shared drive');
  await box(page, 'Path').fill('went-in.csv');
  await checkLightAndDark(page, 'sending to a destination');
  await page.getByLabel('Remember this as:').uncheck();
  await press(page, sendChanges(2));
  await expect(page.getByText('A result file did not arrive')).toBeVisible();
  await expect(page.getByText('Trying again does not touch OneTouch')).toBeVisible();
  await checkLightAndDark(page, 'a failed delivery');

  mkdirSync(drive);
  await press(page, 'Try again');
  await expect(page.getByText('was sent to Shared drive, as went-in.csv')).toBeVisible();
  expect(readdirSync(drive)).toEqual(['went-in.csv']);
  expect(readFileSync(join(drive, 'went-in.csv'), 'utf8')).toContain('Una');

  await press(page, 'Save as a job…');
  await expect(box(page, 'Path')).toHaveValue('went-in.csv');
});
