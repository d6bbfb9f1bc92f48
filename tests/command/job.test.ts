import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { createEngine } from '../../core/engine.ts';
import { madeUpCarer, madeUpCarers } from '../support/made-up-carers.ts';
import { LOGIN } from '../support/real-time-onetouch.ts';
import { connectorFor, startApi } from '../support/test-api.ts';
import { memoryKeychain } from '../support/test-engine.ts';
import { startOffice } from './office.ts';

const RUN = ['job', 'run', 'starters'];
const WITH_TOKEN = { ...LOGIN, MUSTER_TOKEN: 'hr-token' };
const basic = (login: string) => `Basic ${Buffer.from(login).toString('base64')}`;

/** Saves jobs as the app would, with their secrets in a keychain that the command cannot reach, as under cron. */
async function startJobs({
  people = madeUpCarers(2),
  auth = 'bearer',
  signIn = 'password',
  maxChanges = 25,
  prepare = async (_call, _job) => {},
}) {
  const office = await startOffice();
  const api = await startApi(() => ({ data: people }));
  const { home, oneTouch } = office;
  mkdirSync(home, { recursive: true });
  const engine = createEngine({
    home,
    secrets: memoryKeychain(),
    resultsFolder: home,
    proxyFor: async () => null,
  });
  const call = async (name, input) => unwrap(await engine.call(name, input));

  const login = { signIn, username: LOGIN.MUSTER_USERNAME, secret: 'saved' };
  const connection = await call('connections.save', {
    name: 'Office',
    baseUrl: oneTouch.baseUrl,
    key: 'master',
    routes: {},
    ...login,
  });
  const connector = connectorFor(api.origin, { connector: { auth: { type: auth } } });
  const { id: sourceId } = await call('sources.save', {
    connector,
    secrets: { token: 'saved', username: 'saved' },
  });
  await call('extractions.wait', { id: (await call('extractions.start', { sourceId, mode: 'full' })).id });
  const from = { importId: (await call('imports.openTable', { sourceId, table: 'people' })).id };
  const input = { kind: 'table', sourceId, table: 'people' };
  const job = await call('jobs.save', {
    name: 'Starters',
    input,
    connectionId: connection.id,
    maxChanges,
    from,
  });
  await prepare(call, job);
  const schedule = { days: [1, 2, 3, 4, 5], times: ['07:00'] };
  await call('jobs.save', { name: 'Refresh', input: { kind: 'source', sourceId }, schedule });
  await engine.close();
  api.asked.length = 0;
  return { ...office, sentToSource: () => api.asked.splice(0).map(({ headers }) => headers.authorization) };
}

test('a job’s exit status says whether it waited, finished or left rows to fix', async () => {
  const people = madeUpCarers(2);
  const { oneTouch, muster, sentToSource } = await startJobs({ people, maxChanges: 1 });
  expect(await muster(['job', 'run', 'Leavers'])).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('Starters, Refresh') },
  });
  expect(await muster(RUN, WITH_TOKEN)).toMatchObject({
    status: 2,
    json: { status: 'stopped', run: null, error: expect.stringContaining('--allow-more-changes') },
  });
  expect(oneTouch.arrivalsAt('carer/create')).toHaveLength(0);

  expect(await muster([...RUN, '--allow-more-changes'], WITH_TOKEN)).toMatchObject({
    status: 0,
    json: { job: 'Starters', status: 'finished', counts: { created: 2 } },
  });
  people[0].lastname = '';
  expect(await muster(RUN, WITH_TOKEN)).toMatchObject({
    status: 1,
    json: { status: 'finished', counts: { failed: 1, unchanged: 1 } },
  });
  expect(await muster(['todo'])).toMatchObject({
    status: 0,
    json: {
      items: [{ kind: 'toFix', externalId: 'T001', message: expect.stringContaining('Surname is missing') }],
    },
  });
  expect(oneTouch.arrivalsAt('carer/create')).toHaveLength(2);
  expect(new Set(sentToSource())).toEqual(new Set(['Bearer hr-token']));

  expect((await muster(['job', 'list'])).json.jobs).toMatchObject([
    { name: 'Starters', schedule: null, lastRun: { status: 'attention' } },
    { name: 'Refresh', schedule: 'Weekdays at 07:00', lastRun: null },
  ]);
});

test('a job holds a bank change until it is allowed, and notes an edit that it keeps', async () => {
  const people = [madeUpCarer(1, { bank_account_number: '73001001' })];
  const { oneTouch, muster } = await startJobs({ people, auth: 'none' });
  await muster(RUN);
  const { id } = oneTouch.carers.find('T001');
  oneTouch.carers.change(id, { phone_mobile: '07700 900777' });
  people[0].bank_account_number = '73001002';
  expect(await muster([...RUN, '--allow', 'many-changes'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('muster todo'),
    json: { counts: { held: 1 } },
  });

  const kept = expect.stringContaining('07700 900777');
  expect(await muster([...RUN, '--allow', 'bank-changes'])).toMatchObject({
    status: 0,
    stderr: kept,
    json: { counts: { updated: 1 }, notes: [kept] },
  });
  expect(oneTouch.carers.withId(id).values).toMatchObject({
    bank_account_number: '73001002',
    phone_mobile: '07700 900777',
  });
});

test('Ctrl-C stops a job cleanly, and does not keep it from running again', async () => {
  const { oneTouch, start, muster } = await startJobs({ people: madeUpCarers(12), auth: 'none' });
  const { child, ended } = start(RUN);
  await oneTouch.untilHandled('carer/create', 1);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 1, json: { status: 'stopped' } });
  expect((await muster(RUN)).status).toBe(0);
  expect(oneTouch.arrivalsAt('carer/create')).toHaveLength(12);
});

test('OneTouch’s login never goes to a source that takes one too', async () => {
  const { muster, sentToSource } = await startJobs({ auth: 'basic' });
  expect((await muster(RUN)).status).toBe(2);
  expect((await muster(['job', 'run', 'Refresh'])).status).toBe(1);
  expect(sentToSource()).toEqual([]);
  const env = { ...LOGIN, MUSTER_SOURCE_USERNAME: 'hr', MUSTER_SOURCE_PASSWORD: 'hr-password' };
  expect((await muster(RUN, env)).status).toBe(0);
  expect(sentToSource()).toEqual([basic('hr:hr-password')]);
});

test('a token goes to neither service when it could be for either', async () => {
  const { oneTouch, muster, sentToSource } = await startJobs({ signIn: 'token' });
  expect(await muster(RUN, { MUSTER_TOKEN: 'whose' })).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('MUSTER_SOURCE_TOKEN') },
  });
  expect([...sentToSource(), ...oneTouch.arrivals]).toEqual([]);
});

test('a source’s token never stands in for OneTouch’s password', async () => {
  const { oneTouch, muster } = await startJobs({});
  expect(await muster(RUN, { MUSTER_TOKEN: 'hr-token' })).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('“Office”') },
  });
  expect(oneTouch.arrivals).toEqual([]);
});

test('nor does OneTouch’s login go to a source that is extracted by itself', async () => {
  const { muster, sentToSource } = await startJobs({ auth: 'basic' });
  const extract = ['extract', 'hr'];
  expect((await muster(extract)).status).toBe(2);
  await muster(extract, { MUSTER_PASSWORD: LOGIN.MUSTER_PASSWORD, MUSTER_TOKEN: 'hr-key' });
  await muster(extract, { ...LOGIN, MUSTER_SOURCE_USERNAME: 'hr', MUSTER_SOURCE_PASSWORD: 'hr-password' });
  await muster(extract, { MUSTER_USERNAME: 'hr', MUSTER_PASSWORD: 'its-own' });
  expect(sentToSource()).toEqual(['hr-key:', 'hr:hr-password', 'hr:its-own'].map(basic));
});

test('a destination’s and a channel’s secrets come from the environment, and a paused job sends nothing', async () => {
  const server = await startApi(
    ({ method }) => new Response(null, { status: method === 'HEAD' ? 404 : 200 }),
  );
  const { muster } = await startJobs({
    auth: 'none',
    async prepare(call, job) {
      const place = {
        kind: 's3',
        bucket: 'results',
        region: 'eu-west-2',
        accessKeyId: 'KEY',
        endpoint: server.origin,
      };
      const destination = await call('destinations.save', { name: 'Head office', place, secret: 'saved' });
      const channel = await call('channels.save', {
        name: 'Cover',
        way: { kind: 'slack' },
        secret: `${server.origin}/saved`,
      });
      const writtenFile = { destinationId: destination.id, path: 'in/went.csv' };
      await call('jobs.save', { ...job, writtenFile, channelIds: [channel.id], tellsEveryRun: true });
    },
  });
  const env = {
    ...LOGIN,
    MUSTER_DESTINATION_HEAD_OFFICE: 'made-up',
    MUSTER_CHANNEL_COVER: `${server.origin}/hook`,
  };
  await muster(['job', 'pause', 'Starters']);
  expect(await muster(RUN, env)).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('paused') },
  });
  await muster(['job', 'resume', 'Starters']);
  expect(await muster(RUN, env)).toMatchObject({ status: 0, json: { file: 'hr: people', notes: [] } });
  expect(server.asked.filter(({ method }) => method !== 'HEAD').map(({ path }) => decodeURI(path))).toEqual([
    '/results/in/went.csv',
    '/results/in/Muster status - Starters.txt',
    '/hook',
  ]);
  expect((await muster(['job', 'log'])).json.attempts).toMatchObject([{ summary: '2 added.' }]);
});

test('a job whose files are dropped names the option that gives it one', async () => {
  const prepare = (call, job) => call('jobs.save', { ...job, input: { kind: 'dropped' } });
  const { muster } = await startJobs({ prepare });
  expect(await muster(RUN, LOGIN)).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('Add --file') },
  });
});
