import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAIL_PASSWORD, startMailServer } from '../../../tests/support/listeners.ts';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { filesHolding } from '../../../tests/support/scratch-folder.ts';
import { startApi, withStatus } from '../../../tests/support/test-api.ts';
import type { Setup } from '../../../tests/support/test-engine.ts';
import { startOffice } from '../../../tests/support/test-jobs.ts';
import { reply, startTestOneTouch } from '../../../tests/support/test-onetouch.ts';

const HOOK = '/hooks/made-up-secret';

async function startTelling(setup?: Setup) {
  const office = await startOffice(setup);
  const [server, webhook] = [await startMailServer(), await startApi(() => 'ok')];
  onTestFinished(server.close);
  const add = async (name, way, secret) => (await office.call('channels.save', { name, way, secret })).id;
  const email = await add('Cover', server.way, MAIL_PASSWORD);
  const slack = await add('Slack', { kind: 'slack' }, webhook.origin + HOOK);
  const posts = () => webhook.asked.splice(0).map(({ body }) => JSON.parse(body));
  return { ...office, ...server, webhook, add, email, slack, posts };
}

test('a scheduled job whose column has gone tells each channel once, and once more when it is mended', async () => {
  const { fileJob, saveFile, email, slack, mails, posts, engine, restart, reported, clock, home } =
    await startTelling();
  const schedule = { days: [1, 2, 3, 4, 5, 6, 7], times: ['07:00'] };
  await fileJob(madeUpCarers(1), { name: 'Starters', schedule, channelIds: [email, slack] });
  async function nextDay() {
    clock.setTime(new Date(clock.now().getTime() + 86_400_000));
    const ended = reported();
    engine().keepSchedules();
    const { status } = await ended;
    await restart();
    return status;
  }
  expect([await nextDay(), mails, posts()]).toEqual(['finished', [], []]);

  const { phone_mobile: _, ...rest } = madeUpCarer(1);
  saveFile('staff.csv', [rest]);
  expect([await nextDay(), await nextDay()]).toEqual(['waiting', 'waiting']);
  const trouble = expect.stringMatching(
    /“Starters” needs a person.*no longer have the column “phone.mobile”/s,
  );
  expect([mails.splice(0), posts()]).toMatchObject([
    [{ to: ['cover@example.org'], text: trouble }],
    [{ text: trouble }],
  ]);

  saveFile('staff.csv', madeUpCarers(2));
  expect([await nextDay(), await nextDay()]).toEqual(['finished', 'finished']);
  const mended = expect.stringMatching(/is working again.*1 added/s);
  expect([mails, posts()]).toMatchObject([[{ text: mended }], [{ text: mended }]]);
  expect(filesHolding(home, [MAIL_PASSWORD, HOOK])).toEqual([]);
});

test('a message has counts and no details, keeps a name as text, and comes again when more rows fail', async () => {
  const { fileJob, saveFile, run, add, slack, webhook, posts, call } = await startTelling();
  const teams = await add('Teams', { kind: 'teams' }, webhook.origin + HOOK);
  const bad = (number: number) => madeUpCarer(number, { dob: 'never' });
  const job = await fileJob([madeUpCarer(1), bad(2)], {
    name: '<!channel> *all*',
    channelIds: [slack, teams],
  });
  await run(job);
  const [card, plain] = posts().sort((one) => (one.attachments ? -1 : 1));
  expect(plain).toEqual({
    mrkdwn: false,
    text: expect.stringMatching(/&lt;!channel&gt; \*all\*.*1 added and 1 to fix/s),
  });
  expect(card.attachments[0].content.body[0].inlines).toMatchObject([
    { type: 'TextRun', text: 'Muster: “<!channel> *all*” needs a person' },
  ]);
  expect(JSON.stringify([card, plain])).not.toMatch(/T002|never|Madeup|staff\.csv/);

  await run(job);
  expect(posts()).toEqual([]);
  saveFile('staff.csv', [madeUpCarer(1), bad(2), bad(3)]);
  await run(job);
  expect(posts()).toHaveLength(2);
  await call('jobs.save', { ...job, tellsEveryRun: true });
  await run(job);
  expect(posts()).toHaveLength(2);
});

test('a change that OneTouch does not accept needs a person, and no note reaches a message or the status file', async () => {
  const { fileJob, saveFile, run, slack, posts, oneTouch, call, chosen, folder } = await startTelling({
    oneTouch: await startTestOneTouch({ ways: ['ignores-email'] }),
  });
  const { path } = await chosen('folder', folder);
  const { id: destinationId } = await call('destinations.save', {
    name: 'Shared',
    place: { kind: 'folder', path },
  });
  const before = madeUpCarer(1, { primary_email: 'old@example.org', bank_account_number: '73001001' });
  const job = await fileJob([before], {
    channelIds: [slack],
    name: 'Payroll',
    trustsBankDetails: true,
    writtenFile: { destinationId, path: 'written.csv' },
  });
  await run(job);
  oneTouch.edit('T001', { phone_mobile: '07700 900777' });
  saveFile('staff.csv', [
    { ...before, firstname: 'Bramwell', primary_email: 'new@example.org', bank_account_number: '73001002' },
  ]);
  expect((await run(job)).status).toBe('attention');
  expect(oneTouch.valuesOf('T001').bank_account_number).toBe('73001002');

  const statusFile = join(folder, 'Muster status - Payroll.txt');
  for (const text of [posts()[0].text, readFileSync(statusFile, 'utf8')]) {
    expect(text).toContain('did not accept some of the job’s changes');
    expect(text).not.toMatch(/T001|Bram|900777|example\.org|7300/);
  }
});

test('a message that could not be sent shows, and is sent at the next attempt', async () => {
  const { fileJob, saveFile, run, slack, webhook, posts, call } = await startTelling();
  const job = await fileJob(madeUpCarers(1), { channelIds: [slack] });
  saveFile('staff.csv', new Uint8Array());
  await run(job);
  saveFile('staff.csv', madeUpCarers(1));
  webhook.answer = ({ path }) => withStatus(404, { path });
  await run(job);
  const { lastRun } = (await call('jobs.list', {}))[0];
  expect(lastRun).toMatchObject({
    status: 'attention',
    untold: [expect.stringMatching(/“Slack”.*status 404/)],
  });
  expect(JSON.stringify(lastRun)).not.toContain(HOOK);

  webhook.answer = () => 'ok';
  posts();
  expect([(await run(job)).status, posts()]).toMatchObject([
    'finished',
    [{ text: expect.stringContaining('is working again') }],
  ]);
});

test('a test says what is wrong, and a password goes nowhere new or unencrypted', async () => {
  const { add, way, email, call, mails } = await startTelling();
  const tested = async (id: string) => (await call('channels.test', { id })).message;
  expect([await tested(email), mails.length]).toEqual(['Check that the message arrived.', 1]);
  expect(await tested(await add('A', way, 'wrong one'))).toBe(
    'The mail server refused the username or password. Check both, then try again.',
  );
  expect(await tested(await add('B', { ...way, security: 'starttls' }, MAIL_PASSWORD))).toContain(
    'does not offer encryption',
  );
  expect(
    await tested(await add('C', { ...way, to: [...way.to, 'nobody@example.org'] }, MAIL_PASSWORD)),
  ).toContain('turned down nobody@example.org');

  await expect(call('channels.save', { id: email, name: 'Cover', way: { ...way, port: 1 } })).rejects.toThrow(
    'Give the password',
  );
  await expect(add('D', { ...way, host: 'mail.invalid' }, MAIL_PASSWORD)).rejects.toThrow('could be read');
  await expect(add('E', { kind: 'teams' }, 'http://hooks.invalid/a')).rejects.toThrow('https://');
});

test('somebody else’s failing is news, and the counts include a run that was finished first', async () => {
  const { fileJob, saveFile, run, slack, posts, oneTouch } = await startTelling();
  const job = await fileJob([madeUpCarer(1, { lastname: '' })], { channelIds: [slack] });
  await run(job);
  saveFile('staff.csv', [madeUpCarer(1), madeUpCarer(2, { lastname: '' })]);
  await run(job);
  expect(posts()).toHaveLength(2);

  saveFile('staff.csv', madeUpCarers(12));
  oneTouch.on('create', reply(503));
  await run(job);
  oneTouch.mend();
  await run(job);
  expect(posts().at(-1).text).toMatch(/is working again.*11 added, finishing the run that was cut short/s);
});

test.each([
  [535, '5.7.139 Authentication unsuccessful, basic authentication is disabled.', 'Teams'],
  [550, '5.7.30 Basic authentication is not supported for Client Submission.', 'Teams'],
  [534, '5.7.9 Application-specific password required.', 'app password'],
  [454, '4.7.0 Too many login attempts, please try again later.', 'try again later'],
  [421, '4.7.0 Try again later, closing connection.', 'try again later'],
  [535, '5.7.8 Username and Password not accepted.', 'refused the username or password'],
])('a mail server’s %i %s is explained', async (code, text, advice) => {
  const { add, way, call } = await startTelling();
  const { message } = await call('channels.test', { id: await add('Refused', way, `${code} ${text}`) });
  expect(message).toContain(advice);
});

test('Muster greets a mail server by the computer’s name', async () => {
  const { call, email, mails } = await startTelling();
  await call('channels.test', { id: email });
  expect(mails[0].greeting).toBe(hostname().toLowerCase());
});
