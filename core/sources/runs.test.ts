import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  CURSOR,
  inTurn,
  output,
  SINCE,
  startSource,
  withIds,
  withStatus,
} from '../../tests/support/test-api.ts';

const HOUR_MS = 3_600_000;
const CHANGES_ONLY = { keys: ['id'], parameters: { since: '{since}' } };
const incremental = { endpoint: CHANGES_ONLY, connector: { variables: [SINCE] } };
const pages = (...lists) => inTurn(...lists.map((data) => ({ data })));
const modes = ({ endpoints }) => endpoints.map(({ mode }) => mode);
const changes = ({ endpoints }) => endpoints.map(({ changes }) => Object.values(changes).join(' '));

const TRAINING = {
  name: 'training',
  dependsOn: 'people',
  path: '/people/{person}',
  records: 'data',
  transformers: [output('course')],
};
const MARKS = { name: 'marks', dependsOn: 'training', path: '/people/{person}/{course}', records: 'data' };
const family = (others, endpoint = {}) => ({
  ...incremental,
  endpoint: { ...CHANGES_ONLY, transformers: [output('person')], ...endpoint },
  others,
});
const byPath =
  (lists) =>
  ({ path }) =>
    lists[path] ? { data: lists[path] } : withStatus(404);
const texts = async (source, table) =>
  (await source.rows(table)).map((row) => Object.values(row).join(' ')).sort();

test.each([
  [undefined, '2026-03-02T08:55:00.000Z'],
  [0, '2026-03-02T09:00:00.000Z'],
  ['2h', '2026-03-02T07:00:00.000Z'],
  [{ hours: 1, minutes: 30 }, '2026-03-02T07:30:00.000Z'],
])('Processed To is the last good run’s start, less a lookback of %j', async (lookback, since) => {
  const source = await startSource(async () => source.clock.park(20).then(() => ({ data: [] })), {
    ...incremental,
    connector: { variables: [SINCE], lookback },
  });
  const asked = async (mode?) => source.run(mode).then(() => source.api.asked[0].query);
  expect(await asked()).toEqual({});
  expect(await source.processedTo()).toBe('2026-03-02T09:00:00.000Z');
  expect(await asked()).toEqual({ since });
  expect(await asked('full')).toEqual({});
});

test('Processed To can be moved back or cleared, but not into the future', async () => {
  const { call, id, run, api } = await startSource(() => ({ data: [] }), incremental);
  await run();
  await call('sources.setProcessedTo', { id, processedTo: '2026-01-01T00:05:00Z' });
  await run();
  expect(api.asked[0].query).toEqual({ since: '2026-01-01T00:00:00.000Z' });
  await call('sources.setProcessedTo', { id, processedTo: null });
  expect(modes(await run())).toEqual(['full']);
  await expect(call('sources.setProcessedTo', { id, processedTo: '2027-01-01T00:00:00Z' })).rejects.toThrow(
    'future',
  );
});

test('a merge replaces a row’s children, to any depth, and leaves other rows alone', async () => {
  const one = (roles) => [{ id: 1, roles, jobs: roles.map((role) => ({ tags: [role] })) }];
  const source = await startSource(
    pages([...one(['a', 'b']), { id: 2 }], one(['a', 'b']), one([])),
    incremental,
  );
  for (const [children, changed] of [
    [2, '2 0 0'],
    [2, '0 0 0'],
    [0, '0 1 0'],
  ]) {
    expect(changes(await source.run())).toEqual([changed]);
    expect(await source.counts()).toEqual({
      people: 2,
      people_roles: children,
      people_jobs: children,
      people_jobs_tags: children,
    });
  }
});

test('a merge uses every part of a key', async () => {
  const source = await startSource(
    pages(
      [
        { a: 'x,y', b: 'z', c: null },
        { a: 'x', b: 'y,z', c: null },
      ],
      [{ a: 'x', b: 'y,z', c: 1 }],
    ),
    { ...incremental, endpoint: { ...CHANGES_ONLY, keys: ['a', 'b'] } },
  );
  await source.run();
  await source.run();
  expect(await source.rows()).toEqual([
    { a: 'x,y', b: 'z', c: null },
    { a: 'x', b: 'y,z', c: 1 },
  ]);
});

test('records with no key are reported, and neither merged nor doubled', async () => {
  const source = await startSource(
    pages([{ name: 'A' }, { id: null, name: 'B' }], [{ name: 'A' }, { id: '', name: 'C' }]),
    incremental,
  );
  for (const _ of [1, 2])
    expect((await source.run()).notes).toEqual([expect.stringContaining('2 records had no key')]);
  expect((await source.column('name')).sort()).toEqual(['A', 'B', 'C']);
});

test('a record that comes twice is kept once, and another with its key is kept and reported', async () => {
  const source = await startSource(
    pages([
      { id: 1, v: 1, roles: ['a'] },
      { id: 1, v: 1, roles: ['a'] },
      { id: 1, v: 2, roles: ['b'] },
    ]),
    incremental,
  );
  expect((await source.run()).notes).toEqual([expect.stringContaining('All were kept')]);
  expect([await source.column('v'), await source.column('value', 'people_roles')]).toEqual([
    [1, 2],
    ['a', 'b'],
  ]);
});

test.each([
  [{ keys: ['id'] }, 'No parameter asks for only what has changed', '1 1 2'],
  [{ parameters: { since: '{since}' } }, 'no key', '2 0 3'],
])('%j runs in full, says why, and counts what changed', async (endpoint, reason, changed) => {
  const source = await startSource(pages(withIds(1, 2, 3, 4), [{ id: 1 }, { id: 2, v: 1 }, { id: 5 }]), {
    ...incremental,
    endpoint,
  });
  await source.run();
  const run = await source.run();
  expect(run.endpoints).toMatchObject([
    { mode: 'full', reason: expect.stringContaining(reason), records: 3, requests: 1 },
  ]);
  expect(changes(run)).toEqual([changed]);
  expect(source.api.targets()).toEqual(['/people']);
  expect(await source.column()).toEqual([1, 2, 5]);
});

test('changes are counted across a table too big to go through at once', async () => {
  const many = (from) =>
    Array.from({ length: 20_010 }, (_, index) => ({
      id: from + index,
      v: index + from === 20_001 ? from : 0,
    }));
  const source = await startSource(pages(many(1), many(4)), { endpoint: { keys: ['id'] } });
  await source.run();
  expect(changes(await source.run())).toEqual(['3 1 3']);
});

test('dependents, two deep, replace only the rows of the parents that were fetched', async () => {
  const source = await startSource(
    byPath({
      '/people': withIds(1, 2),
      '/people/1': withIds('a', 'b'),
      '/people/2': withIds('a'),
      '/people/1/a': withIds(10),
      '/people/1/b': withIds(11),
      '/people/2/a': withIds(20),
    }),
    family([MARKS, TRAINING]),
  );
  await source.run();
  expect(await texts(source, 'marks')).toEqual(['1 a 10', '1 b 11', '2 a 20']);
  source.api.answer = byPath({
    '/people': withIds(1),
    '/people/1': withIds('a'),
    '/people/1/a': withIds(12),
  });
  const run = await source.run();
  expect([modes(run), changes(run)]).toEqual([
    ['merge', 'byParent', 'byParent'],
    ['0 0 0', '0 0 1', '1 0 2'],
  ]);
  expect(await texts(source, 'training')).toEqual(['1 a', '2 a']);
  expect(await texts(source, 'marks')).toEqual(['1 a 12', '2 a 20']);
});

test('a dependent that uses Processed To merges, reads a new parent in full, and follows a parent out', async () => {
  const source = await startSource(
    byPath({ '/people': withIds(1, 2), '/people/1': withIds('a'), '/people/2': withIds('a') }),
    family([{ ...TRAINING, ...CHANGES_ONLY }], { parameters: {} }),
  );
  await source.run();
  source.api.answer = byPath({
    '/people': withIds(1, 3),
    '/people/1': withIds('b'),
    '/people/3': withIds('a'),
  });
  expect(modes(await source.run())).toEqual(['full', 'merge']);
  expect(source.api.targets().sort()).toEqual([
    '/people',
    expect.stringContaining('/people/1?since='),
    '/people/3',
  ]);
  expect(await texts(source, 'training')).toEqual(['1 a', '1 b', '3 a']);
});

test('a new or changed endpoint runs in full with its parents, and one switched off loses its tables', async () => {
  const sites = { name: 'sites', path: '/sites', records: 'data', ...CHANGES_ONLY };
  const source = await startSource(() => ({ data: withIds(1) }), family([sites]));
  const modesWith = async (...others) =>
    source.change({ others }).then(async () => modes(await source.run()));
  await source.run();
  expect(await modesWith(sites, TRAINING)).toEqual(['full', 'merge', 'full']);
  expect(await modesWith({ ...sites, description: 'Ours' }, TRAINING)).toEqual([
    'merge',
    'merge',
    'byParent',
  ]);
  expect(await modesWith({ ...sites, exclude: ['pay'] }, { ...TRAINING, enabled: false })).toEqual([
    'merge',
    'full',
  ]);
  expect(await source.counts()).toEqual({ people: 1, sites: 1 });
});

test('a missing output holds up only the endpoints that use it', async () => {
  const managers = { name: 'managers', dependsOn: 'people', path: '/people/{manager}', records: 'data' };
  const source = await startSource(
    byPath({ '/people': [{ id: 1, boss: null }], '/people/1': withIds('a') }),
    family([TRAINING, managers], { transformers: [output('person'), output('manager', 'boss')] }),
  );
  expect((await source.run()).notes).toEqual([expect.stringContaining('“managers” was not fetched')]);
  expect(await source.rows('training')).toEqual([{ person: 1, manager: null, id: 'a' }]);
});

test('an output is encoded, and does not overwrite a field of its name', async () => {
  const source = await startSource(
    pages(withIds('a/b ?#é'), [{ person: 'own' }]),
    family([{ ...TRAINING, parameters: { who: '{person}' } }]),
  );
  await source.run();
  expect(source.api.targets()[1]).toBe('/people/a%2Fb%20%3F%23%C3%A9?who=a%2Fb%20%3F%23%C3%A9');
  expect(await source.rows('training')).toEqual([{ person: 'a/b ?#é', person_2: 'own' }]);
  source.api.answer = pages(withIds('..'));
  expect((await source.run()).message).toContain('cannot be put in a URL');
});

test('a dependent’s 404 fails the whole run, unless it is said to mean none', async () => {
  const source = await startSource(
    byPath({ '/people': withIds(1, 2), '/people/1': withIds('a') }),
    family([TRAINING]),
  );
  expect((await source.run()).message).toMatch(/^“training”.*404/);
  expect([await source.counts(), await source.processedTo()]).toEqual([{}, null]);
  await source.change({ others: [{ ...TRAINING, notFoundIsEmpty: true }] });
  await source.run();
  expect(await source.counts()).toEqual({ people: 2, training: 1 });
});

test('dependent requests overlap, at five a second by default', async () => {
  const arrivalsMs = [];
  const source = await startSource(
    async ({ path }) => {
      arrivalsMs.push(source.clock.monotonicMs());
      await source.clock.park(900);
      return { data: path === '/people' ? withIds(...Array(12).keys()) : [] };
    },
    { ...family([TRAINING]), connector: { variables: [SINCE], requestsPerSecond: undefined } },
  );
  await source.run();
  expect(arrivalsMs).toHaveLength(13);
  expect(
    Math.min(...arrivalsMs.slice(5).map((atMs, index) => atMs - arrivalsMs[index])),
  ).toBeGreaterThanOrEqual(1000);
  expect(arrivalsMs[12] - arrivalsMs[1]).toBeLessThan(3000);
});

test('a busy API is tried five times, honouring Retry-After, and each try is logged', async () => {
  const source = await startSource(
    inTurn(withStatus(429, {}, { 'retry-after': '20' }), withStatus(503), { data: withIds(1) }),
  );
  const { id, status } = await source.run();
  expect(status).toBe('finished');
  expect(source.clock.monotonicMs()).toBeGreaterThanOrEqual(21_000);
  expect((await source.call('extractions.requests', { id })).map(({ status }) => status)).toEqual([
    429, 503, 200,
  ]);
  source.api.answer = () => withStatus(500);
  expect((await source.run()).message).toContain('status 500');
  expect(source.api.asked).toHaveLength(5);
});

test('while a run waits, the old rows can be read and no other can start; cancelling changes nothing', async () => {
  const source = await startSource(pages(withIds(1)), { endpoint: { transformers: [CURSOR] } });
  const { startedAt } = await source.run();
  await source.clock.sleep(HOUR_MS);
  const { id } = await new Promise((resolve) => {
    const started = source.start('full');
    source.api.answer = ({ query }) =>
      query.cursor ? new Promise(() => resolve(started)) : { data: withIds(2), next: 'a' };
  });
  expect(await source.column()).toEqual([1]);
  await expect(source.start()).rejects.toThrow('is running');
  await expect(source.call('sources.remove', { id: source.id })).rejects.toThrow('is running');
  expect(await source.call('extractions.cancel', { id })).toMatchObject({
    status: 'cancelled',
    endpoints: [{ records: 1 }],
  });
  expect([await source.column(), await source.processedTo()]).toEqual([[1], startedAt]);
});

test('removing a source removes its tables, runs and secrets', async () => {
  const { call, id, run, keychain } = await startSource(pages(withIds(1)), {
    connector: { auth: { type: 'bearer' } },
    secrets: { token: 'made-up' },
  });
  await run();
  const { database } = await call('sources.tables', { id });
  await call('sources.remove', { id });
  expect([existsSync(database), keychain.held.size]).toEqual([false, 0]);
  expect((await call('extractions.list', { offset: 0, limit: 5 })).total).toBe(0);
});
