import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CarerStore } from '../../core/practice/onetouch/carer-store.ts';
import { muster } from '../support/command.ts';
import { madeUpCarer, madeUpCarers } from '../support/made-up-carers.ts';
import { LOGIN } from '../support/real-time-onetouch.ts';
import { sample, startOffice } from './office.ts';

const NONE = { created: 0, updated: 0, unchanged: 0, held: 0, failed: 0, notSent: 0 };

it('runs the README’s one-line import', async () => {
  const { home } = await startOffice();
  const { status, stdout } = await muster(home, ['import', sample('new-carers.csv'), '--practice']);
  expect(stdout).toMatch(/^Run \w+ finished: 12 created\.\n$/);
  expect(status).toBe(0);
});

it('imports the sample, then its corrected failed rows, then an update, and remembers each run', async () => {
  const { muster, folder, home } = await startOffice();
  const failed = join(folder, 'failed.csv');

  const first = await muster([
    'import',
    sample('carers.xlsx'),
    '--practice',
    '--max-errors',
    '-1',
    '--failed-csv',
    failed,
  ]);
  expect(first.json).toMatchObject({ status: 'finished', counts: { ...NONE, created: 56, failed: 4 } });
  expect(first.status).toBe(1);

  const corrected = readFileSync(failed, 'utf8')
    .replace(',E1007,Zoë,,', ',E1007,Zoë,Mended,')
    .replace(',31/02/1990,', ',28/02/1990,')
    .replace(',Snr Carer,', ',Senior Carer,')
    .replace(',niamh.sample.example.com,', ',niamh.sample@example.com,');
  writeFileSync(failed, corrected);
  const second = await muster(['import', failed, '--practice']);
  expect([second.status, second.json.counts]).toEqual([0, { ...NONE, created: 4 }]);

  const third = await muster(['import', sample('changes.csv'), '--practice', '--operation', 'update']);
  expect([third.status, third.json.counts]).toEqual([0, { ...NONE, updated: 5 }]);

  const carers = new CarerStore(join(home, 'practice.sqlite'));
  expect(carers.count()).toBe(65);
  expect(carers.find('E1007')?.values.lastname).toBe('Mended');
  expect(carers.find('E1019')?.values.dob).toBe('1990-02-28');
  expect(readFileSync(sample('changes.csv'), 'utf8')).toContain(carers.find('E1001')?.values.phone_mobile);
  carers.close();

  const { runs } = (await muster(['runs'])).json;
  expect(runs.map(({ run }) => run)).toEqual([third.json.run, second.json.run, first.json.run]);
});

it('sends nothing when the rows with known problems are already too many', async () => {
  const { muster, into, oneTouch } = await startOffice();
  const { status, json } = await muster(['import', sample('carers.xlsx'), ...into]);
  expect(json).toMatchObject({ status: 'stopped', counts: { ...NONE, failed: 3, notSent: 57 } });
  expect(json.reason).toContain('--max-errors');
  expect([status, oneTouch.arrivalsAt('carer/create')]).toEqual([1, []]);
});

it('says plainly that a file is missing', async () => {
  const { status, json } = await (await startOffice()).muster(['import', 'no-such.csv', '--practice']);
  expect([status, json]).toEqual([
    2,
    { error: expect.stringContaining('no-such.csv cannot be read: there is no such file') },
  ]);
});

it('tries a wrong password once, says so, and keeps it out of every file and message', async () => {
  const { muster, into, oneTouch, home } = await startOffice();
  const wrong = { ...LOGIN, MUSTER_PASSWORD: 'not-the-password' };
  const { status, json, stderr } = await muster(['import', sample('new-carers.csv'), ...into], wrong);
  expect([status, json.error]).toEqual([2, expect.stringContaining('refused the username or password')]);
  expect(oneTouch.arrivals.map(({ path }) => path)).toEqual(['auth']);
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'));
  expect([stderr, ...stored].join()).not.toContain('not-the-password');
});

it('says plainly that the server cannot be reached', async () => {
  const { muster, into, oneTouch } = await startOffice();
  await oneTouch.close();
  const { status, json } = await muster(['import', sample('new-carers.csv'), ...into]);
  expect([status, json.error]).toEqual([
    2,
    expect.stringContaining('could not be reached: nothing is answering'),
  ]);
});

it('stops cleanly at Ctrl-C, and resumes with the rest', async () => {
  const { start, muster, into, oneTouch, csv } = await startOffice(200);
  const { child, ended } = start(['import', csv(madeUpCarers(40)), ...into]);
  await oneTouch.untilHandled('carer/create', 3);
  child.kill('SIGINT');

  const { status, json } = await ended;
  expect([status, json.status]).toEqual([1, 'stopped']);
  expect(json.counts.created).toBe(oneTouch.carers.count() - 5);
  expect((await muster(['resume'])).json).toMatchObject({
    run: json.run,
    status: 'finished',
    counts: { ...NONE, created: 40 },
  });
  expect(oneTouch.arrivalsAt('carer/create')).toHaveLength(40);
});

it('matches a value that the account spells otherwise', async () => {
  const { muster, into, oneTouch, csv } = await startOffice();
  const file = csv([madeUpCarer(1, { position: 'Snr Carer' })]);
  expect((await muster(['import', file, ...into, '--match', 'position:snr carer=Senior Carer'])).status).toBe(
    0,
  );
  expect(oneTouch.carers.find('T001')?.values.position).toBe(42);
});

it('will not write a result file over the spreadsheet', async () => {
  const { muster, csv } = await startOffice();
  const file = csv(madeUpCarers(1));
  const before = readFileSync(file);
  expect((await muster(['import', file, '--practice', '--failed-csv', file])).status).toBe(2);
  expect(readFileSync(file)).toEqual(before);
});

it.each([
  [['--rate', '9'], 'from 0.1 to 8'],
  [[], '--practice, --connection NAME or --base-url URL'],
  [['--connection', 'Nowhere'], 'no connection “Nowhere”'],
  [['--base-url', 'http://onetouch.invalid/v1'], 'must start with https://'],
  [['--practice', '--map', 'Location='], 'Use --map'],
])('refuses %j with status 2', async (args, message) => {
  const { status, json } = await (await startOffice()).muster(['import', sample('new-carers.csv'), ...args]);
  expect([status, json.error]).toEqual([2, expect.stringContaining(message)]);
});
