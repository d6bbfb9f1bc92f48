import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  CURSOR,
  connectorFor,
  output,
  SINCE,
  startSource,
  withIds,
  withStatus,
} from '../../tests/support/test-api.ts';
import { checkConnector } from './connector/connector-problems.ts';

async function tried(answer, setup = {}, endpoint = 'people') {
  const source = await startSource(answer, setup);
  return {
    ...source,
    shown: await source.call('sources.test', { id: source.id, connector: source.connector, endpoint }),
  };
}

test('a test shows one request, its reply and its tables, masks the secret and stores nothing', async () => {
  const { shown, api, home, call } = await tried(
    () => withStatus(200, { data: [{ id: 1, roles: ['a'] }], next: 'b' }, { 'set-cookie': 'session=1' }),
    {
      endpoint: { transformers: [CURSOR] },
      connector: { auth: { type: 'header', header: 'X-Key' } },
      secrets: { token: 'made-up' },
    },
  );
  expect(shown).toMatchObject({
    request: { method: 'GET', url: `${api.origin}/people`, headers: { 'x-key': '[hidden]' } },
    reply: { status: 200, headers: { 'set-cookie': '[hidden]' }, json: { next: 'b' } },
    tables: [
      { name: 'people', sample: [[1, 1]] },
      { name: 'people_roles', parent: 'people', sample: [[1, 1, 0, 'a']] },
    ],
    nextUrl: `${api.origin}/people?cursor=b`,
    problem: null,
  });
  expect([api.asked.length, readdirSync(join(home, 'sources'))]).toEqual([2, []]);
  expect(await call('sources.list', {})).toMatchObject([{ processedTo: null, lastExtraction: null }]);
});

test('a dependent is tested with the first parent that has its output', async () => {
  const others = [{ name: 'training', dependsOn: 'people', path: '/people/{person}', records: 'rows' }];
  const { shown, api } = await tried(
    () => ({ data: withIds(null, 4, 5) }),
    { endpoint: { transformers: [output('person')] }, others },
    'training',
  );
  expect(api.targets()).toEqual(['/people', '/people/4']);
  expect(shown).toMatchObject({ problem: expect.stringContaining('no “rows”'), reply: { status: 200 } });
});

const counting = (parameter, step) => [{ type: 'incrementing', parameter, step }];

test.each([
  [
    { data: withIds(1, 2), meta: { next_cursor: null, has_more: false, total: 2 } },
    {
      records: 'data',
      keys: ['id'],
      total: 'meta.total',
      transformers: [{ ...CURSOR, selector: 'meta.next_cursor' }],
      terminator: { selector: 'meta.has_more', value: false },
    },
  ],
  [
    ({ query }) =>
      query.skip ? { value: withIds(3) } : { value: withIds(1, 2), '@odata.nextLink': '/people?skip=2' },
    {
      records: 'value',
      keys: ['id'],
      transformers: [{ type: 'translating', selector: '["@odata.nextLink"]' }],
    },
  ],
  [() => withStatus(200, withIds(1, 2), { total: '2' }), { keys: ['id'], total: 'header:total' }],
  [
    { staff: [...'ABCDE'].map((staffNo) => ({ siteId: 1, staffNo, days: { '2026-01-05': 1 } })) },
    { records: 'staff', keys: ['staffNo'], pivotPaths: ['days'] },
  ],
])('settings are proposed from a first reply: %#', async (reply, proposal) => {
  const { shown } = await tried(typeof reply === 'function' ? reply : () => reply, {
    endpoint: { records: undefined },
  });
  expect(shown.proposal).toEqual(proposal);
});

const variable = (one) => ({ connector: { variables: [{ name: 'v', ...one }] } });
const dependent = (name, dependsOn) => ({ name, dependsOn, path: '/', transformers: [output(`${name}Id`)] });

test.each([
  [{ endpoint: { parameters: { since: '{sinse}' } } }, 'endpoints.0.parameters.since', '“sinse”'],
  [{ endpoint: { path: '/{person}' } }, 'endpoints.0.path', '“person”'],
  [{ endpoint: { path: 'https://hr.invalid/people' } }, 'endpoints.0.path', 'follows the base URL'],
  [{ endpoint: { headers: { Authorization: 'Bearer x' } } }, 'endpoints.0.headers.Authorization', 'A secret'],
  [{ endpoint: { body: {} } }, 'endpoints.0.body', 'Only a POST'],
  [{ endpoint: { exlude: ['pay'] } }, 'endpoints.0', 'exlude'],
  [{ endpoint: { name: 'sqlite_people' } }, 'endpoints.0.name', 'SQLite'],
  [{ endpoint: { enabled: false } }, 'endpoints', 'Switch on'],
  [{ endpoint: { terminator: { selector: 'more' } } }, 'endpoints.0.terminator', 'either'],
  [
    { endpoint: { transformers: counting('page', 1) } },
    'endpoints.0.transformers.0.parameter',
    'first value',
  ],
  [{ others: [{ name: 'PEOPLE', path: '/' }] }, 'endpoints.1.name', 'Another endpoint'],
  [{ others: [dependent('a', 'nobody')] }, 'endpoints.1.dependsOn', '“nobody”'],
  [{ others: [dependent('a', 'people')] }, 'endpoints.1.dependsOn', 'no output'],
  [{ others: [dependent('a', 'b'), dependent('b', 'a')] }, 'endpoints.1.dependsOn', 'a → b → a'],
  [{ connector: { baseUrl: 'http://hr.invalid', auth: { type: 'bearer' } } }, 'baseUrl', 'https://'],
  [{ connector: { baseUrl: 'https://{subdomain}.hr.invalid' } }, 'baseUrl', '“subdomain”'],
  [
    { connector: { auth: { type: 'oauthClientCredentials', tokenUrl: 'http://hr.invalid', clientId: 'a' } } },
    'auth.tokenUrl',
    'https://',
  ],
  [{ connector: { lookback: '-5m' } }, 'lookback', 'length of time'],
  [variable({ type: 'date', value: '31/01/2026' }), 'variables.0.value', 'Give a date'],
  [
    variable({ type: 'date', value: 'CurrentTime', offset: '3 sleeps' }),
    'variables.0.offset',
    'length of time',
  ],
  [variable({ type: 'date', value: 'CurrentTime', timeZone: 'Narnia' }), 'variables.0.timeZone', 'time zone'],
  [variable({ type: 'numberRange', from: 1, to: 5, step: 0 }), 'variables.0.step', '1 or more'],
  [
    variable({ type: 'dateRange', from: 'ProcessedTo', to: 'CurrentTime', step: '7d' }),
    'variables.0.from',
    'start date',
  ],
])('the mistake in %j is shown at %s', (setup, path, said) => {
  const [first] = checkConnector(connectorFor('https://hr.invalid', setup)).problems;
  expect([first?.path.join('.'), first?.message]).toEqual([path, expect.stringContaining(said)]);
});

test('a check says how each endpoint will run, and a connector survives export and import', async () => {
  const { call, id, connector } = await startSource(() => [], {
    endpoint: { keys: ['id'], parameters: { since: '{since}' }, transformers: [output('person')] },
    others: [dependent('a', 'people'), { name: 'sites', path: '/sites' }],
    connector: { variables: [SINCE], lookback: { hours: 1 } },
  });
  const { endpoints } = await call('sources.check', { connector });
  expect(endpoints.map(({ name, mode }) => `${name} ${mode}`)).toEqual([
    'people merge',
    'sites full',
    'a byParent',
  ]);
  const { bytes } = await call('sources.exportFile', { id });
  expect(await call('sources.readFile', { bytes })).toEqual((await call('sources.list', {}))[0]?.connector);
  await expect(call('sources.readFile', { bytes: Buffer.from('name,id') })).rejects.toThrow('not JSON');
  await expect(call('sources.save', { connector: { ...connector, name: 'HR' } })).rejects.toThrow(
    'already a source',
  );
});
