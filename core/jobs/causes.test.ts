import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { connectorFor, startApi, withStatus } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { CAUSES } from '../contract/causes.ts';
import { describeAttempt, isHeldUp } from '../contract/jobs.ts';
import { causesInWords } from './causes.ts';
import { messageOf, whatNext } from './messages/message.ts';

const DAILY = { days: [1, 2, 3, 4, 5, 6, 7], times: ['07:00'] };
const MINUTE_MS = 60_000;
const SUBJECTS = { source: '“Acme HR”', login: '“Head office”', input: '/exports/payroll' };
/** Which of the job's things each kind of cause is about. */
const AT_FAULT = { source: SUBJECTS.source, login: SUBJECTS.login };

test.each(Object.entries(CAUSES))(
  'the message for %s is enough to act on',
  (code, { place, what, isPassing }) => {
    const attempt = {
      jobName: 'Payroll',
      causes: [code],
      summary: 'Row 2, Ada Testa, was refused.',
      fileName: 'Testa.csv',
      tally: [],
      startedAt: '2026-03-02T07:00:00Z',
    };
    const { subject, lines } = messageOf(
      { ...attempt, ...causesInWords(attempt, SUBJECTS) },
      whatNext(new Date(2026, 2, 3, 7), false),
    );
    const [cause, remedy] = lines;
    expect(subject).toBe(`Muster: “Payroll” ${isPassing ? 'is held up' : 'needs a person'}`);
    expect(cause).toMatch(
      AT_FAULT[place] ?? (what.includes('{input}') ? SUBJECTS.input : /job|Muster|OneTouch/),
    );
    expect(
      remedy.replace(/^This usually clears up.* tomorrow, (\w)/, (_, first) => first.toUpperCase()),
    ).toMatch(
      /^(Archive|Ask|Press|Check|Close|Edit|Enter|Export|Finish|Fix|Free|Get|Keep|Key|Look|Open|Put|Reconnect|Run|Tell|Test) /,
    );
    expect(remedy.includes('so wait')).toBe(isPassing === true);
    expect(lines.at(-1)).toContain('again on Tuesday, 3 March 2026 at 07:00');
    expect(lines.join()).not.toMatch(/Testa|[{}]/);
  },
);

test('in a message, each piece of advice follows its own problem', () => {
  const attempt = { causes: ['rows', 'leavers'], tally: [], startedAt: '2026-03-02T07:00:00Z' };
  const { rows, leavers } = CAUSES;
  expect(messageOf({ ...attempt, ...causesInWords(attempt, SUBJECTS) }, '').lines.slice(0, 4)).toEqual([
    rows.what,
    rows.remedy,
    leavers.what,
    leavers.remedy,
  ]);
});

test('a job that is named after its table does not say the name again', () => {
  const [jobName, summary] = ['Acme HR: employees', '1 added.'];
  expect(describeAttempt({ jobName, fileName: jobName, summary, status: 'finished', untold: [] })).toBe(
    summary,
  );
});

async function startTelling(kind: 'table' | 'folder', settings = {}) {
  const office = await startOffice();
  const { call, source, openTable, open, saveJob, chosen, saveFile, folder } = office;
  const webhook = await startApi(() => 'ok');
  const { id } = await call('channels.save', {
    name: 'Slack',
    way: { kind: 'slack' },
    secret: `${webhook.origin}/hook`,
  });
  const people = madeUpCarers(12);
  saveFile('staff.csv', people);
  const hr = kind === 'table' ? await source(people) : null;
  const opened = await (hr ? openTable(hr.sourceId) : open(people));
  const input = hr ? {} : { input: await chosen('folder', folder) };
  const job = await saveJob(opened.id, { name: 'Sync', channelIds: [id], ...input, ...settings });
  const told = () => webhook.asked.splice(0).map(({ body }) => JSON.parse(body).text);
  /** Muster is closed between attempts, so nothing depends on its staying open. */
  async function attemptAt(time: string | Date) {
    office.clock.setTime(new Date(time));
    const ended = office.reported(({ endedAt }) => endedAt !== null);
    office.engine().keepSchedules();
    await ended.then(office.restart);
    return ended;
  }
  return { ...office, ...hr, people, job, told, attemptAt };
}

test.each([
  [
    'the HR token has expired',
    'table',
    ({ api }) => (api.answer = () => withStatus(401, { error: 'Bram Madeup' })),
    /needs a person.*“hr” refused Muster’s sign-in/s,
  ],
  [
    'the HR system is down',
    'table',
    ({ api }) => (api.answer = () => withStatus(503)),
    /is held up.*“hr” is down.*wait/s,
  ],
  ['the HR system lists nobody', 'table', ({ people }) => people.splice(0), /“hr” gave less than half/],
  [
    'OneTouch refuses the password',
    'folder',
    ({ oneTouch }) => oneTouch.on('signIn', reply(401)),
    /needs a person.*refused the password or token of the login “Test office/s,
  ],
  [
    'OneTouch is down',
    'folder',
    ({ oneTouch }) => oneTouch.on('any', reply(503)),
    /is held up.*OneTouch.*“Test office.*wait/s,
  ],
  [
    'the folder has gone',
    'folder',
    ({ folder }) => rmSync(folder, { recursive: true }),
    /needs a person.*nothing for the job to read at \//s,
  ],
])('when %s, the message says so', async (_, kind, breakIt, message) => {
  const office = await startTelling(kind);
  breakIt(office);
  await office.run(office.job);
  const [text, another] = office.told();
  expect([text, another]).toEqual([expect.stringMatching(message), undefined]);
  expect(text).not.toContain('Madeup');
  expect(await office.todo()).toEqual(['job Sync']);
});

test('a change from waiting to acting is a new message, whether the cause changes or only lasts', async () => {
  const { api, run, job, told, clock } = await startTelling('table');
  const subjectsAfter = async (status: number, hours: number) => {
    api.answer = () => withStatus(status);
    clock.setTime(new Date(clock.now().getTime() + hours * 60 * MINUTE_MS));
    await run(job);
    return told().map((text) => text.split('\n')[0].replace('Muster: “Sync” ', ''));
  };
  const steps = [
    [503, 0],
    [502, 2],
    [401, 2],
    [503, 2],
    [503, 24],
    [503, 24],
  ];
  const subjects = [];
  for (const [status, hours] of steps) subjects.push(...(await subjectsAfter(status, hours)));
  expect(subjects).toEqual(['is held up', 'needs a person', 'is held up', 'needs a person']);
});

describe('a scheduled job that meets a passing failure', () => {
  async function startFailing(status: number) {
    const office = await startTelling('table', { schedule: DAILY });
    const { api, attemptAt } = office;
    const { answer } = api;
    api.answer = () => withStatus(status);
    const first = await attemptAt(new Date(2026, 2, 3, 7));
    return { ...office, first, mend: () => (api.answer = answer) };
  }

  test('tries again and tells nobody, so that the day’s sync is not lost', async () => {
    const { first, attemptAt, mend, told, todo, call, oneTouch } = await startFailing(503);
    expect([(await call('jobs.list', {}))[0].nextRunAt, await todo()]).toEqual([first.retryAt, []]);
    mend();
    expect((await attemptAt(first.retryAt)).status).toBe('finished');
    expect([told(), oneTouch.takeWrites().length]).toEqual([[], 12]);
  });

  test('waits longer each time, and tells its people after an hour', async () => {
    const { first, attemptAt, told, todo } = await startFailing(503);
    const waits = [];
    let last = first;
    for (; last.retryAt; last = await attemptAt(last.retryAt)) {
      waits.push(Date.parse(last.retryAt) - Date.parse(last.endedAt));
      expect(told()).toEqual([]);
    }
    expect(waits.slice(0, -1)).toEqual(waits.slice(0, -1).toSorted((a, b) => a - b));
    expect(Math.round((Date.parse(last.startedAt) - Date.parse(first.startedAt)) / MINUTE_MS)).toBe(60);
    expect([told(), await todo()]).toEqual([
      [expect.stringMatching(/is held up.*again on Wednesday, 4 March/s)],
      ['job Sync'],
    ]);
  });

  test('tells its people once it has failed for a day, however few tries the computer was on for', async () => {
    const { attemptAt, told, todo } = await startFailing(503);
    const { retryAt } = await attemptAt(new Date(2026, 2, 4, 7));
    expect([Boolean(retryAt), told().length, await todo()]).toEqual([true, 1, ['job Sync']]);
  });

  test('no longer promises another try once it is paused', async () => {
    const { job, call, todo } = await startFailing(503);
    await call('jobs.setPaused', { id: job.id, isPaused: true });
    expect([(await call('jobs.list', {}))[0].lastRun.retryAt, await todo()]).toEqual([
      undefined,
      ['job Sync'],
    ]);
  });

  test('does not try again what only a person can mend', async () => {
    const { first, told } = await startFailing(401);
    expect([first.retryAt, told().length]).toEqual([undefined, 1]);
  });
});

test.each([1, 6])('a scheduled job tries again when its %i changes meet an outage', async (count) => {
  const office = await startTelling('folder', { schedule: DAILY });
  const { oneTouch, job, people, run, saveFile, attemptAt, told, todo } = office;
  await run(job);
  const moved = people.map((one, index) =>
    index < count ? { ...one, phone_mobile: `07700 90080${index}` } : one,
  );
  saveFile('staff.csv', moved);
  oneTouch.on('update', reply(503));
  const first = await attemptAt(new Date(2026, 2, 3, 7));
  expect(first).toMatchObject({ causes: ['unavailable'], isPassing: true, retryAt: expect.any(String) });
  expect([isHeldUp(first), told(), await todo()]).toEqual([true, [], []]);

  oneTouch.mend();
  oneTouch.takeWrites();
  expect(await attemptAt(first.retryAt)).toMatchObject({
    status: 'finished',
    summary: count > 1 ? '6 changed, finishing the run that was cut short.' : '1 changed.',
  });
  expect([told(), await todo(), oneTouch.takeWrites().length]).toEqual([[], [], count]);
});

test('a job whose result files were not saved says so once, and its to-do item starts with that', async () => {
  const { call, chosen, fileJob, run, saveFile } = await startOffice();
  const { path } = await chosen('folder', scratchFolder());
  const { id } = await call('destinations.save', { name: 'Results', place: { kind: 'folder', path } });
  const job = await fileJob([...madeUpCarers(1), madeUpCarer(2, { lastname: '' })], {
    writtenFile: { destinationId: id, path: 'written.csv' },
    failedFile: { destinationId: id, path: 'failed.csv' },
  });
  rmSync(path, { recursive: true });
  const problem = `The result files were not all saved. Muster could not send the file to “Results”. The folder ${path} is not there.`;
  const jobItem = async () => (await call('todo.list', {})).find(({ kind }) => kind === 'job').message;
  const said = describeAttempt(await run(job));
  expect([said.includes(problem), said.match(/not (all saved|written|there)/g)?.length]).toEqual([true, 2]);
  expect((await jobItem()).slice(0, problem.length)).toBe(problem);

  saveFile('staff.csv', madeUpCarers(3));
  await run(job);
  expect((await jobItem()).slice(0, problem.length)).toBe(problem);
});

test('a file with only headings waits until that is accepted, unless the job only adds starters', async () => {
  const { job, run, call, saveFile, people } = await startTelling('folder');
  await run(job);
  const headings = () => saveFile('staff.csv', Buffer.from(`${Object.keys(people[0])}\n`));
  headings();
  expect(await run(job)).toMatchObject({ status: 'waiting', causes: ['noRows'] });
  expect((await call('jobs.run', { id: job.id, allowsFewer: true })).status).toBe('finished');
  expect((await run(job)).status).toBe('finished');
  headings();
  expect((await run(job)).status).toBe('waiting');
  await call('jobs.save', { ...job, operation: 'create' });
  expect((await run(job)).status).toBe('finished');
});

test('a change to a source that would break its job is warned of, and then shows on the job', async () => {
  const { api, sourceId: id, call, todo } = await startTelling('table', { schedule: DAILY });
  const warningsFor = async (connector) => (await call('sources.check', { id, connector })).warnings;
  const renamed = connectorFor(api.origin, { endpoint: { name: 'staff' } });
  const moved = connectorFor('https://hr.invalid', { connector: { auth: { type: 'bearer' } } });
  expect(await warningsFor(connectorFor(api.origin, { endpoint: { path: '/v2/people' } }))).toEqual([]);
  for (const connector of [renamed, moved]) {
    expect(await warningsFor(connector)).toEqual([expect.stringContaining('“Sync”')]);
    await call('sources.save', { id, connector });
    expect(await todo()).toEqual(['job Sync']);
  }
});
