import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGED_APIS, PAGED_ITS_OWN_WAY, STAFF } from '../../tests/support/paged-api.ts';
import { filesHolding } from '../../tests/support/scratch-folder.ts';
import {
  CURSOR,
  connectorFor,
  inTurn,
  output,
  SINCE,
  startSource,
  withIds,
  withStatus,
} from '../../tests/support/test-api.ts';
import { sheetJs } from '../input/sheets/sheetjs.ts';
import { checkConnector } from './connector/connector-problems.ts';

const DAY_MS = 86_400_000;
const INCREMENTAL = {
  endpoint: { keys: ['id'], parameters: { since: '{since}' } },
  connector: { variables: [SINCE] },
};

const serving =
  (api) =>
  ({ query }) => {
    const { json, headers } = api(new URLSearchParams(query));
    return withStatus(200, json, headers);
  };
const tryOut = ({ call, id, connector }, endpoint = 'people') =>
  call('sources.test', { id, connector, endpoint });

const FROM_ZERO = (query) => ({ json: { data: STAFF.slice(Number(query.get('page')) * 10).slice(0, 10) } });

test.each(Object.entries({ ...PAGED_APIS, 'page, from 0': FROM_ZERO }))(
  'the suggestions alone fetch everyone from an API paged by %s',
  async (_how, api) => {
    const source = await startSource(serving(api), { endpoint: { records: undefined } });
    const { proposal, notes } = await tryOut(source);
    await source.change({ endpoint: { records: undefined, ...proposal } });
    expect([notes, await source.run()]).toMatchObject([[], { status: 'finished', notes: [] }]);
    expect(await source.rows()).toEqual(STAFF);
  },
);

test('paging that cannot be worked out is said to be so, and no run finishes without it', async () => {
  const source = await startSource(serving(PAGED_ITS_OWN_WAY));
  const { proposal, notes } = await tryOut(source);
  expect([proposal.transformers, notes]).toEqual([
    undefined,
    [expect.stringContaining('could not work out')],
  ]);
  expect((await source.run()).message).toContain('says that there are more records');
  await source.change({ endpoint: { transformers: [{ ...CURSOR, selector: 'next_cursor' }] } });
  expect((await source.run()).message).toContain('the same page twice');
});

test('an API that repeats an offset but ignores it fails the run', async () => {
  const endpoint = {
    parameters: { offset: '0' },
    transformers: [{ type: 'incrementing', parameter: 'offset', step: 'records' }],
  };
  const { run } = await startSource(({ query }) => ({ data: withIds(1, 2), offset: query.offset }), {
    endpoint,
  });
  expect((await run()).message).toContain('the same page twice');
});

test('one record suggests no key, and different records under one key are all kept', async () => {
  const courses = (person) =>
    [
      { courseId: 1, year: 2025 },
      { courseId: 1, year: 2026 },
    ].slice(0, person);
  const others = [{ name: 'courses', dependsOn: 'people', path: '/courses/{person}', records: 'data' }];
  const source = await startSource(
    ({ path }) => ({ data: path === '/people' ? withIds(1, 2) : courses(Number(path.at(-1))) }),
    { endpoint: { transformers: [output('person')] }, others },
  );
  expect((await tryOut(source, 'courses')).proposal).toEqual({});
  await source.change({ others: [{ ...others[0], keys: ['courseId'] }] });
  expect((await source.run()).notes).toEqual([expect.stringContaining('All were kept')]);
  expect((await source.counts()).courses).toBe(3);
});

const PERSON = {
  id: 1,
  ni_number: 'QQ123456C',
  bank: { account: '10000001' },
  payroll_number: 'P1',
  jobs: [{ hourlyRate: 13, title: 'Carer' }],
};

test('what is left out goes by its column’s name or in any case, and a rule that does nothing says so', async () => {
  const endpoint = { exclude: ['bank_account', 'NI_Number', 'salry'] };
  const source = await startSource(() => ({ data: [PERSON] }), { endpoint });
  const notes = ['“people”: No record has these parts to leave out: “salry”.'];
  expect([(await tryOut(source)).notes.slice(1), (await source.run()).notes]).toEqual([notes, notes]);
  expect(filesHolding(source.home, ['10000001', 'QQ123456C'])).toEqual([]);
});

test('a test lists each part of a record, and points out pay and bank details', async () => {
  const source = await startSource(() => ({ data: [PERSON] }), { endpoint: { exclude: ['**.*number'] } });
  expect((await tryOut(source)).parts.map(Object.values)).toEqual([
    ['id', false, null],
    ['ni_number', false, '**.*number'],
    ['bank', true, null],
    ['payroll_number', false, '**.*number'],
    ['jobs.hourlyRate', true, null],
    ['jobs.title', false, null],
  ]);
});

test('a part to keep that never arrives is named, unless it may only be empty', async () => {
  const include = ['id', 'dob', 'team.name', 'site.name', 'jobs.title'];
  const { run } = await startSource(() => ({ data: [{ id: 1, team: null, site: { id: 4 }, jobs: [] }] }), {
    endpoint: { include },
  });
  expect((await run()).notes).toEqual([
    '“people”: The API never sent these parts to keep: “dob”, “site.name”.',
  ]);
});

test('an incremental source runs in full after a wrong clock, and once a week', async () => {
  const { run, clock } = await startSource(() => ({ data: withIds(1) }), INCREMENTAL);
  const modeAfter = async (days: number) => {
    clock.setTime(new Date(clock.now().getTime() + days * DAY_MS));
    return (await run()).endpoints[0].mode;
  };
  const modes = [];
  for (const days of [0, 1, -1, 6, 2, 1]) modes.push(await modeAfter(days));
  expect(modes).toEqual(['full', 'merge', 'full', 'merge', 'full', 'merge']);
});

test('only a true empty list empties a table, and the run says so', async () => {
  const { run, counts } = await startSource(inTurn({ data: withIds(1, 2) }, { data: null }, { data: [] }));
  await run();
  expect([(await run()).status, await counts()]).toEqual(['failed', { people: 2 }]);
  expect([(await run()).notes, await counts()]).toEqual([
    [expect.stringContaining('now lists none')],
    { people: 0 },
  ]);
});

test('a key in the query reaches every page, and is nowhere else', async () => {
  const token = 'made-up/key+1';
  const source = await startSource(
    ({ query, target }) => ({ data: withIds(query.p ?? '1'), next: query.p ? null : `${target}&p=2` }),
    {
      connector: { auth: { type: 'query', parameter: 'key' } },
      endpoint: { transformers: [{ type: 'translating', selector: 'next' }] },
      secrets: { token },
    },
  );
  const { id } = await source.run();
  expect(source.api.asked.map(({ query }) => query.key)).toEqual([token, token]);
  const shown = JSON.stringify([await tryOut(source), await source.call('extractions.requests', { id })]);
  expect([shown.includes('made-up'), filesHolding(source.home, ['made-up'])]).toEqual([false, []]);

  const asParameter = connectorFor('https://hr.invalid', { endpoint: { parameters: { key: token } } });
  expect(checkConnector(asParameter).problems).toMatchObject([
    { message: expect.stringContaining('A secret') },
  ]);
});

test.each([
  ['ratelimit-reset', () => '120'],
  ['x-ratelimit-reset', (now: Date) => String(now.getTime() / 1000 + 120)],
])('a 429 is waited out for as long as %s says', async (header, valueAt) => {
  const { run, api, clock } = await startSource(() => []);
  const [start, startMs] = [clock.now(), clock.monotonicMs()];
  api.answer = () =>
    clock.monotonicMs() - startMs < 120_000
      ? withStatus(429, {}, { [header]: valueAt(start) })
      : { data: withIds(1) };
  expect([(await run()).status, api.asked.length]).toEqual(['finished', 2]);
});

test('a reply is read in the encoding that it states, and otherwise only as UTF-8', async () => {
  const bytes = Buffer.from('{"data":[{"name":"Siobh\xe1n \xa4"}]}', 'latin1');
  const typed = (type: string) => new Response(bytes, { headers: { 'content-type': type } });
  const { run, column } = await startSource(
    inTurn(typed('application/json; charset=ISO-8859-15'), typed('application/json')),
  );
  await run();
  expect((await run()).message).toContain('not in UTF-8');
  expect(await column('name')).toEqual(['Siobhán €']);
});

test('a damaged database spoils no list, and a run makes it again', async () => {
  const { run, call, id, counts } = await startSource(() => ({ data: withIds(1, 2) }), INCREMENTAL);
  await run();
  const { database } = await call('sources.tables', { id });
  writeFileSync(database, 'This is no database, though it is long enough for one’s heading. '.repeat(20));
  expect(await call('sources.list', {})).toMatchObject([{ processedTo: null }]);
  await expect(counts()).rejects.toThrow('tables are damaged');
  expect(await run()).toMatchObject({ status: 'finished', notes: [expect.stringContaining('were damaged')] });
  expect([await counts(), readFileSync(`${database}.damaged`, 'utf8')]).toEqual([
    { people: 2 },
    expect.stringContaining('no database'),
  ]);
});

test('a workbook keeps numbers as numbers, and digits as text', async () => {
  const { run, call, id } = await startSource(() => ({ data: [{ hours: 37.5, phone: '07700900001' }] }));
  await run();
  const { read, utils } = sheetJs();
  const { Sheets } = read((await call('sources.exportTable', { id, table: 'people', format: 'xlsx' })).bytes);
  expect(utils.sheet_to_json(Sheets.people)).toMatchObject([{ hours: 37.5, phone: '07700900001' }]);
});

const tenFrom = (start: number) => STAFF.slice(start, start + 10);
const startOf = (cursor = 'c0') => Number(cursor.slice(1));
const cursorAfter = (cursor?: string) => (startOf(cursor) < 20 ? `c${startOf(cursor) + 10}` : undefined);
const afterId = ({ starting_after }) => STAFF.findIndex(({ id }) => id === starting_after) + 1;

test.each<[string, (query) => unknown]>([
  [
    'a cursor with a plain name',
    ({ after }) => ({ data: tenFrom(startOf(after)), paging: { after: cursorAfter(after) } }),
  ],
  [
    'a token called offset',
    ({ offset }) => ({ records: tenFrom(startOf(offset)), offset: cursorAfter(offset) }),
  ],
  [
    'a header',
    ({ cursor }) =>
      withStatus(
        200,
        tenFrom(startOf(cursor)),
        cursorAfter(cursor) ? { 'x-next-cursor': cursorAfter(cursor) } : {},
      ),
  ],
  [
    '“done” and a link',
    ({ l }) => ({
      done: !cursorAfter(l),
      records: tenFrom(startOf(l)),
      nextRecordsUrl: `?l=${cursorAfter(l)}`,
    }),
  ],
  [
    'the last ID, with 1 for yes',
    (query) => ({ data: tenFrom(afterId(query)), has_more: Number(afterId(query) < 20) }),
  ],
  ['the last ID, with no word of more', (query) => ({ data: tenFrom(afterId(query)) })],
  ['“pageNumber”', ({ pageNumber = 1 }) => ({ data: tenFrom(pageNumber * 10 - 10), pageNumber, pages: 3 })],
  [
    'pages from 0, with their count',
    ({ page = 0 }) => ({ content: tenFrom(page * 10), page, totalPages: 3 }),
  ],
  ['bare pages of five', ({ page = 1 }) => STAFF.slice(page * 5 - 5, page * 5)],
  [
    'pages that end in a 404',
    ({ page = 1 }) => (page > 3 ? withStatus(404) : { data: tenFrom(page * 10 - 10) }),
  ],
  ['pages whose last repeats', ({ page = 1 }) => ({ data: tenFrom(Math.min(page, 3) * 10 - 10) })],
])('the suggestions also cope with %s', async (_how, api) => {
  const source = await startSource(({ query }) => api(query), { endpoint: { records: undefined } });
  await source.change({ endpoint: { records: undefined, ...(await tryOut(source)).proposal } });
  expect([(await source.run()).message, await source.rows()]).toEqual([null, STAFF]);
});

test('paging is found while one page is enough', async () => {
  let staff = STAFF.slice(0, 8);
  const source = await startSource(({ query: { page = 1 } }) => ({
    data: staff.slice(page * 10 - 10, page * 10),
    per_page: 10,
  }));
  const { proposal } = await tryOut(source);
  staff = STAFF;
  expect((await source.run()).status).toBe('failed');
  await source.change({ endpoint: proposal });
  await source.run();
  expect(await source.rows()).toEqual(STAFF);

  source.api.answer = () => ({ data: tenFrom(0) });
  expect((await tryOut(source)).notes).toEqual([expect.stringContaining('could not check the paging')]);
});

test.each([
  [
    { parameters: { page: '1' }, transformers: [{ type: 'incrementing', parameter: 'page' }] },
    [{ data: tenFrom(0) }, { data: null, has_more: true }],
  ],
  [{ transformers: [CURSOR] }, [{ data: tenFrom(0), meta: { next_cursor: 'moved' } }]],
  [{ transformers: [CURSOR] }, [{ data: tenFrom(0), next: null, page: 1, total_pages: 3 }]],
  [{}, [{ data: tenFrom(0), links: [{ rel: 'next', href: '?p=2' }] }]],
])('a last page that says that there is more fails the run: %#', async (endpoint, replies) => {
  const { run } = await startSource(inTurn(...replies), { endpoint });
  expect((await run()).message).toContain('says that there are more records');
});

test('a renamed field is noticed even if few have it, and its new name is not kept', async () => {
  const { run, api } = await startSource(() => ({ data: [{ id: 1, mobile: 'a' }, ...withIds(2, 3)] }), {
    ...INCREMENTAL,
    endpoint: { ...INCREMENTAL.endpoint, include: ['id', 'mobile'] },
  });
  await run();
  api.answer = () => ({ data: [{ id: 1, cell: 'b' }] });
  expect(await run()).toMatchObject({
    endpoints: [{ mode: 'full' }],
    notes: [expect.stringContaining('“mobile”')],
  });
});
