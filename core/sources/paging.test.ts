import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { CURSOR, inTurn, startSource, withIds, withStatus } from '../../tests/support/test-api.ts';
import { endpointSchema } from '../contract/connector.ts';
import { walkPages } from './fetching/walk-pages.ts';

const page = (ids, next?, more?) => ({ data: withIds(...ids), next, ...more });
const byCursor = { transformers: [CURSOR] };
const byPage = { parameters: { page: 1 }, transformers: [{ type: 'incrementing', parameter: 'page' }] };
const counting = (transformer, parameters = {}) => ({
  parameters,
  transformers: [{ type: 'incrementing', ...transformer }],
});

test.each([
  [
    'pages of 3, 2, 3 and 0',
    byPage,
    [page([1, 2, 3]), page([4, 5]), page([6, 7, 8]), page([])],
    8,
    ['?page=1', '?page=2', '?page=3', '?page=4'],
  ],
  [
    'a capped page size',
    counting({ parameter: 'at', step: 'records' }, { at: 0, limit: 100 }),
    [page([1, 2]), page([3]), page([])],
    3,
    ['?at=0&limit=100', '?at=2&limit=100', '?at=3&limit=100'],
  ],
  [
    'a fixed step from a first value in the path',
    { path: '/people?at=0', ...counting({ parameter: 'at', step: '50' }) },
    [page([1]), page([])],
    1,
    ['?at=0', '?at=50'],
  ],
  [
    'a step on from the last ID',
    counting({ selector: 'data[-1].id', parameter: 'from' }),
    [page([1, 2]), page([])],
    2,
    ['', '?from=3'],
  ],
  ['an empty page with a new cursor', byCursor, [page([], 'b'), page([1])], 1, ['', '?cursor=b']],
  [
    'an empty page with an old cursor',
    byCursor,
    [page([1], 'a'), page([2], 'b'), page([], 'a')],
    2,
    ['', '?cursor=a', '?cursor=b'],
  ],
  ['a cursor of 0, then null data', byCursor, [page([1], 0), { data: null }], 1, ['', '?cursor=0']],
  ['a cursor that repeats at once', byCursor, [page([1], 'a'), page([2], 'a')], 2, ['', '?cursor=a']],
  [
    'a cursor that needs encoding',
    byCursor,
    [page([1], 'a b&c=+/é'), page([2], '')],
    2,
    ['', '?cursor=a%20b%26c%3D%2B%2F%C3%A9'],
  ],
  [
    'a next URL',
    { parameters: { limit: 5 }, transformers: [{ type: 'translating', selector: '["@odata.next"]' }] },
    [page([1], null, { '@odata.next': '/people?k=a+b,%2f' }), page([2])],
    2,
    ['?limit=5', '?k=a+b,%2f'],
  ],
  [
    'a Link header',
    { transformers: [{ type: 'translating', selector: 'link:next' }] },
    [withStatus(200, page([1]), { link: '</people?p=9>; rel="last", </people?p=2>; rel="next"' }), page([2])],
    2,
    ['', '?p=2'],
  ],
  [
    'a cursor in a header',
    { transformers: [{ ...CURSOR, selector: 'header:X-Next' }] },
    [withStatus(200, page([1]), { 'x-next': 'b' }), page([2])],
    2,
    ['', '?cursor=b'],
  ],
  [
    'a terminator of false',
    { ...byPage, terminator: { selector: 'more', value: false } },
    [page([1], null, { more: true }), page([2], null, { more: false })],
    2,
    ['?page=1', '?page=2'],
  ],
  [
    'a terminator of null',
    { ...byPage, terminator: { selector: 'next', value: null } },
    [page([1], 'null'), page([2], null)],
    2,
    ['?page=1', '?page=2'],
  ],
  [
    'a terminator of two selectors',
    { ...byPage, terminator: { selector: 'next', equalsSelector: 'header:Pages' } },
    [page([1], 1), withStatus(200, page([2], 2), { pages: '2' })],
    2,
    ['?page=1', '?page=2'],
  ],
  ['a 204', byPage, [page([1]), new Response(null, { status: 204 })], 1, ['?page=1', '?page=2']],
  [
    'a repeated page once the total has come',
    { ...byPage, total: 'next' },
    [page([1, 2], 2), page([1, 2], 2)],
    2,
    ['?page=1', '?page=2'],
  ],
  ['a bare list', { records: undefined }, [withIds(1, 2)], 2, ['']],
  ['one object, with an error of its own', { records: undefined }, [{ id: 1, error: 'Late' }], 1, ['']],
  ['JSONPath spelling', { records: '$.data[*]' }, [page([1])], 1, ['']],
  [
    'an empty error beside no records',
    byCursor,
    [page([1], 'a'), page([], null, { error: {}, errors: [] })],
    1,
    ['', '?cursor=a'],
  ],
  [
    'gzip',
    {},
    [new Response(gzipSync(JSON.stringify(page([1]))), { headers: { 'content-encoding': 'gzip' } })],
    1,
    [''],
  ],
])('every row arrives with %s', async (_, endpoint, replies, count, queries) => {
  const source = await startSource(inTurn(...replies), { endpoint });
  expect(await source.run()).toMatchObject({ status: 'finished', message: null, notes: [] });
  expect(await source.column()).toEqual(Array.from({ length: count }, (_, index) => index + 1));
  expect(source.api.targets()).toEqual(queries.map((query) => `/people${query}`));
});

test('a POST pages in its body, where each body is another request', async () => {
  const source = await startSource(inTurn(page([1, 2]), page([])), {
    endpoint: {
      method: 'post',
      body: { at: 0, filter: { active: true } },
      ...counting({ parameter: 'at', step: 'records' }),
    },
  });
  await source.run();
  expect(source.api.asked).toMatchObject(
    [0, 2].map((at) => ({
      method: 'POST',
      target: '/people',
      headers: { 'content-type': 'application/json' },
      body: `{"at":${at},"filter":{"active":true}}`,
    })),
  );
});

test.each([
  [5, [1], []],
  [6, [], [expect.stringContaining('six empty pages')]],
])('%i empty pages running, each with a new cursor', async (count, ids, notes) => {
  const empties = Array.from({ length: count }, (_, index) => page([], `c${index}`));
  const source = await startSource(inTurn(...empties, page([1])), { endpoint: byCursor });
  expect(await source.run()).toMatchObject({ status: 'finished', notes });
  expect(await source.column()).toEqual(ids);
});

test('a total that is not in the reply is reported', async () => {
  const source = await startSource(() => page([1]), { endpoint: { total: 'meta.count' } });
  expect((await source.run()).notes).toEqual([expect.stringContaining('no count at “meta.count”')]);
});

test('a reply in Latin-1 keeps its accents', async () => {
  const headers = { 'content-type': 'application/json; charset=ISO-8859-1' };
  const source = await startSource(
    () => new Response(Buffer.from('{"data":[{"id":"Gráinne"}]}', 'latin1'), { headers }),
  );
  await source.run();
  expect(await source.column()).toEqual(['Gráinne']);
});

describe('a failed run says why, and leaves the old rows and Processed To', () => {
  const first = page([7], 'a');
  const bare = { records: undefined };
  test.each([
    ['an error on page 1', byCursor, [{ error: 'quota' }], 'quota'],
    ['an error on page 2', byCursor, [first, { error: 'quota' }], 'quota'],
    ['an error beside null data', byCursor, [first, { data: null, errors: [{ message: 'quota' }] }], 'quota'],
    [
      'no success beside an empty list',
      byCursor,
      [first, { data: [], success: false, message: 'quota' }],
      'quota',
    ],
    ['an error at the records path', {}, [{ data: { error: 'quota' } }], 'quota'],
    ['an error where the reply is the records', bare, [{ error: 'quota', retry_after: 30 }], 'quota'],
    ['a bare message', bare, [{ message: 'quota' }], 'quota'],
    ['an object after lists', byCursor, [first, { data: { busy: true } }], 'not a list'],
    ['a web page', byCursor, [first, '<html>Sign in</html>'], 'web page'],
    ['half a reply', byCursor, [first, '{"data":[{"id":'], 'not JSON'],
    ['no records path', byCursor, [first, { rows: [] }], 'no “data”'],
    ['text at the records path', {}, [{ data: 'none' }], 'single value'],
    ['a 404 on page 2', byCursor, [first], 'status 404'],
    ['cursors a, b, a', byCursor, [first, page([8], 'b'), page([9], 'a')], 'loop'],
    ['an ignored page number', byPage, [first, first], 'same page twice'],
    ['fewer rows than the total', { total: 'next' }, [page([7], 2)], 'has 2 records, but only 1'],
    [
      'a row twice in place of another',
      { ...byPage, keys: ['id'], total: 'next' },
      [page([7, 8], 3), page([8], 3), page([], 0)],
      'only 2',
    ],
    ['65 levels', {}, [`{"data":[${'{"a":'.repeat(65)}1${'}'.repeat(65)}]}`], '64 levels'],
    ['50,000 levels', {}, [`{"data":[${'['.repeat(50_000)}${']'.repeat(50_000)}]}`], '64 levels'],
    [
      '1,501 columns',
      {},
      [{ data: [{ days: { ...Array(1501).fill(1) } }] }],
      '“days” are IDs or dates, add a pivot path',
    ],
  ])('%s', async (_, endpoint, replies, said) => {
    const source = await startSource(() => page([1, 2]));
    const { startedAt } = await source.run();
    await source.clock.sleep(20);
    await source.change({ endpoint });
    source.api.answer = inTurn(...replies);
    expect(await source.run('full')).toMatchObject({
      status: 'failed',
      message: expect.stringContaining(said),
    });
    expect(await source.rows()).toEqual(withIds(1, 2));
    expect(await source.processedTo()).toBe(startedAt);
  });
});

test.each([
  ['as sent', (bytes) => new Response(bytes)],
  [
    'once unpacked',
    (bytes) => new Response(gzipSync(bytes, { level: 1 }), { headers: { 'content-encoding': 'gzip' } }),
  ],
])('a reply of over 100 MB %s fails, and is not asked for again', async (_, reply) => {
  const source = await startSource(() => reply(Buffer.alloc(100 * 1024 * 1024 + 1, ' ')));
  expect((await source.run()).message).toContain('100 MB');
  expect(source.api.asked).toHaveLength(1);
});

// Over HTTP, so many requests would take longer than all of the other tests together.
test('an endpoint fails after 100,000 pages', async () => {
  let pages = 0;
  const url = new URL('http://localhost/people');
  const walk = walkPages({
    endpoint: endpointSchema.parse({ name: 'people', records: 'data', ...byCursor }),
    requestFor: () => ({ method: 'GET', url, headers: {} }),
    onTotal() {},
    fetch: async () => ({
      url,
      status: 200,
      headers: {},
      text: '',
      json: page([1], ++pages),
      quote: String,
    }),
    store: () => 1,
    note() {},
  });
  await expect(walk).rejects.toThrow('100,000 pages');
  expect(pages).toBe(100_000);
});
