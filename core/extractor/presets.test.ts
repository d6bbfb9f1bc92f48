import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startSource, withStatus } from '../../tests/support/test-api.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { PRACTICE_HR_TOKEN } from '../contract/connector.ts';
import { checkConnector } from './connector/connector-problems.ts';

const PAY = 'SECRET-PAY';
const basic = (login) => `Basic ${Buffer.from(login).toString('base64')}`;
const textOf = (file) =>
  readFileSync(new URL(`../../resources/connectors/${file}.json`, import.meta.url), 'utf8');

/** Runs a preset with nothing changed but its host, which becomes a loopback server's. */
async function runPreset(file, secrets, answer) {
  const source = await startSource(answer, (origin) => ({
    connector: JSON.parse(textOf(file).replace(/https:\/\/[^/"]+/g, origin)),
    secrets,
  }));
  expect(await source.run()).toMatchObject({ status: 'finished', message: null, notes: [] });
  const { database } = await source.call('sources.tables', { id: source.id });
  expect(readFileSync(database).includes(PAY)).toBe(false);
  return source;
}

test.each([
  ['breathe', 1],
  ['bamboohr', 5],
  ['hibob', 50 / 60],
  ['personio', 5],
  ['workable', 1],
  ['onetouch', 8],
])('%s is sound once filled in, says that it is unproved, and keeps to its limit', (file, limit) => {
  const { connector, problems } = checkConnector(
    JSON.parse(textOf(file).replace('"value": ""', '"value": "acme"')),
  );
  expect(problems).toEqual([]);
  expect(connector.description).toContain('not been run against the live service');
  expect(connector.requestsPerSecond).toSatisfy((rate) => rate > 0 && rate <= limit);
});

test('Breathe', async () => {
  const { rows, api } = await runPreset('breathe', { token: 'key' }, ({ query: { page = '1' } }) =>
    withStatus(
      200,
      { employees: [{ id: Number(page), first_name: 'Ann', salary: { amount: PAY }, account_number: PAY }] },
      { total: '2', ...(page === '1' && { link: '</v1/employees?page=2&per_page=100>; rel="next"' }) },
    ),
  );
  expect(await rows('employees')).toEqual([1, 2].map((id) => ({ id, first_name: 'Ann' })));
  expect(api.asked[0]).toMatchObject({
    target: '/v1/employees?per_page=100',
    headers: { 'x-api-key': 'key' },
  });
});

test('BambooHR', async () => {
  const { rows, api } = await runPreset('bamboohr', { username: 'made-up-key' }, ({ query }) => ({
    data: [{ employeeId: query['page[after]'] ?? '1', firstName: 'Ann', payRate: PAY }],
    meta: { total: 2, page: { nextCursor: query['page[after]'] ? null : '2' } },
  }));
  expect(await rows('employees')).toEqual(['1', '2'].map((employeeId) => ({ employeeId, firstName: 'Ann' })));
  expect(api.asked[1]).toMatchObject({
    path: '/api/v1/employees',
    query: { fields: expect.stringContaining('lastName') },
    headers: { authorization: basic('made-up-key:x') },
  });
});

test('HiBob', async () => {
  const { rows, api } = await runPreset('hibob', { username: 'SERVICE-1', password: 'token' }, () => ({
    employees: [
      {
        id: '3332883884017713238',
        surname: 'Madeup',
        work: { title: 'Carer' },
        payroll: { salary: PAY },
        '/payroll/salary': { value: PAY },
      },
    ],
  }));
  expect(await rows('employees')).toEqual([
    { id: '3332883884017713238', surname: 'Madeup', work_title: 'Carer' },
  ]);
  expect(api.asked).toMatchObject([
    {
      method: 'POST',
      target: '/v1/people/search',
      body: expect.stringContaining('"root.id"'),
      headers: { authorization: basic('SERVICE-1:token') },
    },
  ]);
});

test('Personio, even if it ignores the offset when asked for changes', async () => {
  const person = (id) => ({
    type: 'Employee',
    attributes: {
      id: { label: 'ID', value: id },
      fix_salary: { value: PAY },
      dynamic_1: { label: 'IBAN', value: PAY },
    },
  });
  const { rows, api, run } = await runPreset('personio', { clientSecret: 'secret' }, ({ path, query }) => {
    if (path === '/v1/auth') return { success: true, data: { token: 'papi-1' } };
    const ids = query.updated_since ? [4] : [1, 2, 3].slice(Number(query.offset)).slice(0, 2);
    return {
      success: true,
      metadata: { total_elements: query.updated_since ? 1 : 3 },
      data: ids.map(person),
    };
  });
  expect(JSON.parse(api.asked[0].body)).toMatchObject({
    client_id: 'YOUR_CLIENT_ID',
    client_secret: 'secret',
  });
  expect(api.asked[2]).toMatchObject({
    target: '/v1/company/employees?limit=100&offset=2',
    headers: { authorization: 'Bearer papi-1' },
  });
  await run();
  expect(api.asked[1].query.updated_since).toBe('2026-03-02T08:55:00');
  expect(await rows('employees')).toEqual([1, 2, 3, 4].map((id) => ({ attributes_id_value: id })));
});

test('Workable', async () => {
  const { rows, api, run } = await runPreset('workable', { token: 'token' }, ({ query, headers }) => ({
    candidates: [{ id: query.since_id ?? 'a1', job: { title: 'Carer' }, answers: [{ salary: PAY }] }],
    ...(!query.since_id && { paging: { next: `http://${headers.host}/spi/v3/candidates?since_id=b2` } }),
  }));
  await run();
  expect(api.asked[0]).toMatchObject({
    path: '/spi/v3/candidates',
    query: { updated_after: '2026-03-02T08:55:00.000Z' },
    headers: { authorization: 'Bearer token' },
  });
  expect(await rows('candidates')).toEqual(['a1', 'b2'].map((id) => ({ id, job_title: 'Carer' })));
});

async function runOn({ call }, connector, id?, secrets?) {
  const source = await call('sources.save', { id, connector, secrets });
  const run = await call('extractions.wait', {
    id: (await call('extractions.start', { sourceId: source.id, mode: 'incremental' })).id,
  });
  expect(run).toMatchObject({ status: 'finished', message: null, notes: [] });
  const { tables } = await call('sources.tables', { id: source.id });
  return { id: source.id, run, counts: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])) };
}

test('OneTouch reads carers and lists, and the rest once switched on, with its connection’s token', async () => {
  const engine = await startTestEngine();
  const preset = (await engine.call('sources.presets', {})).find(({ name }) => name === 'OneTouch');
  const connector = { ...preset, auth: { type: 'oneTouch', connection: engine.settings.name } };
  const { id, counts } = await runOn(engine, connector);
  expect(counts).toEqual({
    carers: 5,
    locations: 3,
    areas: 5,
    positions: 5,
    statuses: 5,
    recruitment_sources: 4,
  });
  const endpoints = connector.endpoints.map((endpoint) => ({ ...endpoint, enabled: true }));
  expect((await runOn(engine, { ...connector, endpoints }, id)).counts).toEqual({
    ...counts,
    clients: 1,
    tags: 1,
    timesheets: 5,
  });
  expect(engine.oneTouch.received('signIn')).toHaveLength(1);
});

test('the practice HR API gives only its changes to a second run', async () => {
  const engine = await startTestEngine();
  const connector = JSON.parse(textOf('practice-hr'));
  const { id, counts } = await runOn(engine, connector, undefined, { token: PRACTICE_HR_TOKEN });
  expect(counts).toEqual({ employees: 24, employees_skills: 24, employees_absences: 6, training: 48 });
  for (const change of ['hire', 'phone']) await engine.call('practice.changeHr', { change });
  expect((await runOn(engine, connector, id)).run.endpoints).toMatchObject([
    { mode: 'merge', records: 2, changes: { added: 1, changed: 1, removed: 0 } },
    { mode: 'byParent', requests: 2, changes: { added: 2, changed: 0, removed: 0 } },
  ]);
});
