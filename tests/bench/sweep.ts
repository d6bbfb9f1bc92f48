// Times each everyday feature, on the screens and by the command, for offices of three sizes.
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium, expect, type Locator, type Page } from '@playwright/test';
import Papa from 'papaparse';
import { serveApp } from '../../cli/loopback-host.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import { cell, press, visit } from '../app/actions.ts';
import { chromiumLaunchOptions, VIEWPORT } from '../support/chromium.ts';
import { PeopleGenerator } from '../support/generated-people.ts';
import { VirtualClock } from '../support/virtual-clock.ts';
import { type Figure, inScratchFolder, median } from './figure.ts';
import { startMuster } from './weekly-office.ts';

const DIST = join(import.meta.dirname, '../../dist');
const SIZES = (process.env.SWEEP_SIZES ?? '200,2000,20000').split(',').map(Number);
const MOST_MS_FOR_2000 = 1000;
const MOST_TIMES_FOR_TENFOLD = 12;
/** A command does the same work each time that it is run. A task on the screens may not, so it is timed once. */
const COMMAND_TRIES = 3;
const LOOK_EVERY_MS = 30;
/** One carer in this many has a new mobile in the second week. */
const CHANGING = 50;
const LISTED = ['external_id', 'firstname', 'lastname', 'dob', 'primary_email', 'phone_mobile', 'location'];

type Time = (what: string, work: () => Promise<unknown>, tries?: number) => Promise<void>;

/** How long the practice OneTouch has had a request in hand. That is waiting for OneTouch, which no time includes. */
const server = { busyMs: 0, inHand: 0, sinceMs: 0 };

async function timeRequest(_context: unknown, next: () => Promise<void>): Promise<void> {
  if (server.inHand++ === 0) server.sinceMs = performance.now();
  await next();
  if (--server.inHand === 0) server.busyMs += performance.now() - server.sinceMs;
}

function saveWeeks(folder: string, carers: number): string[] {
  const people = new PeopleGenerator(carers + 1).people(carers);
  return [1, 2].map((week) => {
    const rows = people.map((person, index) => ({
      ...person,
      // The generator's numbers are a digit longer than real ones.
      phone_mobile: person.phone_mobile?.replace(' 0', ' '),
      phone_home: person.phone_home?.replace(' 0', ' '),
      location: index % 3 === 0 ? 'Riverside' : 'Hillcrest',
      ...(week === 2 && index % CHANGING === 0 && { phone_mobile: `07001 ${100_000 + index}` }),
    }));
    const path = join(folder, `payroll week ${week}.csv`);
    writeFileSync(path, Papa.unparse(rows, { columns: [...new Set(rows.flatMap(Object.keys))] }));
    return path;
  });
}

/** `waitFor` soon looks only twice a second, which would add up to half a second to a time. */
function shown(locator: Locator): Promise<void> {
  return expect.poll(() => locator.isVisible(), { intervals: [LOOK_EVERY_MS], timeout: 60_000 }).toBe(true);
}

async function useScreens(page: Page, url: string, file: string, time: Time) {
  const heading = (name: RegExp) => shown(page.getByRole('heading', { name }).first());
  const saving = (button: string) => Promise.all([page.waitForEvent('download'), press(page, button)]);
  const toCarers = () => visit(page, 'Carers').then(() => shown(cell(page, 0, 'external_id').getByText(/./)));

  await time('Opening Muster on Home', () => page.goto(url).then(() => heading(/^Payroll/)));
  await time('From dropping next week’s file to Review', async () => {
    await page.getByLabel('Spreadsheet file').setInputFiles(file);
    await heading(/rows ready/);
  });
  await page.getByLabel(/^Yes, change real/).check();
  await press(page, /^Send \d+ changes/);
  await page.getByText(/^Finished, with/).waitFor();
  await time('Previewing its undo', () => press(page, 'Undo this run…').then(() => heading(/^Put back/)));
  await time('Home', () => visit(page, 'Home').then(() => heading(/^Payroll/)));
  await time('Carers', toCarers);
  await press(page, 'Download…');
  await page.getByLabel(/^Read their full records first/).uncheck();
  await time('Downloading the carers', () => saving('Save'));

  // With only the columns that OneTouch's list shows, no full record has to be waited for.
  const listed = Papa.unparse(Papa.parse(readFileSync(file, 'utf8'), { header: true }).data, {
    columns: LISTED,
  });
  await page
    .getByLabel('File to compare')
    .setInputFiles({ name: 'list.csv', mimeType: 'text/csv', buffer: Buffer.from(listed) });
  await heading(/^Check the columns/);
  await time('Comparing', () => press(page, 'Next').then(() => shown(page.getByText(/rows agree/))));
  await toCarers();
  await time('A carer’s page', async () => {
    await cell(page, 0, 'lastname').click();
    await shown(page.getByRole('region', { name: 'Details' }));
  });
  await time('Opening Edit', () => press(page, 'Edit').then(() => shown(page.getByText(/^Change a value/))));
  await press(page, 'Cancel');
  await press(page, 'Erase…');
  // The notice shows before or after the list has been read again, as it happens, so both are waited for.
  await time('Erasing a carer', async () => {
    await press(page, 'Erase for good');
    await shown(page.getByText(/^Erased/));
    await shown(cell(page, 0, 'external_id').getByText(/./));
  });
  await visit(page, 'Runs');
  await press(page, 'Report of changes…');
  await time('The report of changes', () => saving('Save'));
}

async function useCommand(folder: string, file: string, time: Time) {
  const env = { ...process.env, MUSTER_HOME: join(folder, 'home'), DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  const backup = join(folder, 'copy.muster-backup');
  for (const args of [
    ['check', file],
    ['todo'],
    ['runs'],
    ['changes', '--out', join(folder, 'changes.xlsx')],
    ['backup', backup],
    ['restore', backup],
  ])
    await time(
      `muster ${args[0]}`,
      () =>
        promisify(execFile)(process.execPath, [join(DIST, 'muster.js'), ...args], {
          env,
          maxBuffer: Infinity,
        }).catch(
          // Status 1 only says that something needs a person.
          (error) => error.code === 1 || Promise.reject(error),
        ),
      COMMAND_TRIES,
    );
}

/** The clock is virtual, so no time goes on keeping to OneTouch's pace. */
async function sweep(folder: string, carers: number, page: Page, time: Time): Promise<void> {
  const clock = new VirtualClock();
  clock.setTime(new Date());
  const [firstWeek, secondWeek] = saveWeeks(folder, carers);
  const oneTouch = await startPracticeOneTouch({
    database: join(folder, 'onetouch.sqlite'),
    clock,
    middleware: timeRequest,
  });
  const { call, engine, close } = await startMuster(folder, DIST, clock);
  // As the app does when it starts.
  (await import(join(DIST, 'engine.js'))).prepareImportThread({ always: true });
  const served = await serveApp(engine);
  try {
    const { username, password: secret } = MASTER_USER;
    const login = {
      name: 'Office',
      baseUrl: oneTouch.baseUrl,
      signIn: 'password',
      key: 'master',
      routes: {},
    };
    const connection = await call('connections.save', { ...login, username, secret, remember: false });
    const { id } = await call('imports.open', {
      fileName: 'Payroll.csv',
      bytes: readFileSync(firstWeek),
      findsJob: true,
    });
    // Among so many made-up people, a few look alike.
    await call('imports.choose', { id, choices: { connectionId: connection.id, sendHeld: true } });
    await call('imports.send', { id, options: { maxErrors: -1, setAsideProblems: true } });
    await call('runs.wait', { id });
    await useScreens(page, served.url, secondWeek, time);
  } finally {
    // A page whose server has gone keeps trying to reach it, which would slow the commands.
    await page.goto('about:blank');
    await served.close();
    await close();
    await oneTouch.close();
  }
  await useCommand(folder, secondWeek, time);
}

export async function measure(): Promise<Figure[]> {
  const times = new Map<string, number[]>();
  const time: Time = async (what, work, tries = 1) => {
    const ownMs = () => performance.now() - server.busyMs;
    const taken: number[] = [];
    while (taken.length < tries) {
      const started = ownMs();
      await work();
      taken.push(ownMs() - started);
    }
    times.set(what, [...(times.get(what) ?? []), Math.round(median(taken))]);
  };
  const browser = await chromium.launch(chromiumLaunchOptions);
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-GB', reducedMotion: 'reduce' });
    page.setDefaultTimeout(Math.max(15_000, ...SIZES.map((carers) => carers * 20)));
    for (const carers of SIZES) await inScratchFolder((folder) => sweep(folder, carers, page, time));
  } finally {
    await browser.close();
  }
  return [...times].map(([what, each]) => ({
    what,
    value: each.map((ms, size) => `${ms} ms for ${SIZES[size]}`).join(', '),
    target: {
      text: `${MOST_MS_FOR_2000} ms for 2000, and ${MOST_TIMES_FOR_TENFOLD} times for ten times as many`,
      met: each.every(
        (ms, size) =>
          (SIZES[size] !== 2000 || ms <= MOST_MS_FOR_2000) && !(ms > each[size - 1] * MOST_TIMES_FOR_TENFOLD),
      ),
    },
  }));
}
