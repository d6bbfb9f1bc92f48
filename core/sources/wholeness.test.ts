import { describe, expect, test } from 'vitest';
import { output, startSource, withStatus } from '../../tests/support/test-api.ts';

const people = (count: number) => Array.from({ length: count }, (_, index) => ({ id: index + 1 }));
const pageOf = (records, page = 1, size = 10) => records.slice((page - 1) * size, page * size);
const BY_PAGE = { parameters: { page: '1' }, transformers: [{ type: 'incrementing', parameter: 'page' }] };
const tryOut = ({ call, id, connector }, endpoint = 'people') =>
  call('sources.test', { id, connector, endpoint });

describe('a count above what was read fails the run, without being configured', () => {
  /** The API has its own name for the page, so no guess finds the rest. */
  const runWith = async (around, headers = {}, endpoint = {}) =>
    (await startSource(() => withStatus(200, { data: people(7), ...around }, headers), { endpoint })).run();

  test.each([
    [{ count: 23 }],
    [{ total: 23 }],
    [{ totalCount: '23' }],
    [{ '@odata.count': 23 }],
    [{ meta: { pagination: { total_entries: 23 } } }],
    [{ total_pages: 4 }],
    [{ meta: { page: 1, pageCount: 2 } }],
    [{}, { 'x-total-count': '23' }],
    [{}, { 'x-wp-totalpages': '3' }],
  ])('%j %j', async (around, headers = {}) => {
    expect(await runWith(around, headers)).toMatchObject({ status: 'failed', cause: 'sourcePaging' });
    expect((await runWith(around, headers, { total: false })).status).toBe('finished');
  });

  test.each([
    ['agrees', { count: 7, total_pages: 1 }],
    ['is of hours', { summary: { hours: { total: 260 } } }],
    ['belongs to the record that holds the list', { id: 5, total: 260 }],
    ['is the size of page that was asked for', { paging: { start: 0, count: 100 } }],
    ['is a rate limit', {}, { 'x-ratelimit-total': '500' }],
  ])('but not a number that %s', async (_, around, headers = {}) => {
    expect(await runWith(around, headers)).toMatchObject({ status: 'finished', notes: [] });
  });
});

test.each([
  ['stored as one row', { count: 23, data: people(7) }, { records: undefined }],
  ['keyed by ID', { count: 23, data: { 1: { name: 'A' }, 2: { name: 'B' } } }, { pivotPaths: ['data'] }],
])('a reply that is %s is held to its count too', async (_, json, endpoint) => {
  expect(await (await startSource(() => json, { endpoint })).run()).toMatchObject({ cause: 'sourcePaging' });
});

test('a count that only the first page gives still holds, and a record that one page lists twice counts twice', async () => {
  const source = await startSource(
    ({ query: { page } }) => ({ total: page === '1' ? 23 : 0, data: pageOf(people(20), page) }),
    { endpoint: BY_PAGE },
  );
  expect(await source.run()).toMatchObject({ cause: 'sourcePaging' });
  source.api.answer = ({ query: { page } }) => ({ total: 4, data: pageOf([...people(3), { id: 3 }], page) });
  expect((await source.run()).status).toBe('finished');
});

describe('an endpoint with no paging', () => {
  test.each([
    ['a count', (all, { page }) => ({ count: all.length, data: pageOf(all, page, 20) }), 'count up page'],
    ['pages', (all, { page }) => ({ data: pageOf(all, page, 20) }), 'count up page'],
    [
      'offsets',
      (all, { offset = 0 }) => ({ data: all.slice(offset, Number(offset) + 20) }),
      'count up offset',
    ],
    [
      'a stated limit above its real one',
      (all, { page }) => ({ limit: 100, data: pageOf(all, page, 20) }),
      'count up page',
    ],
    [
      'a total of each page',
      (all, { page }) => ({ total: pageOf(all, page, 20).length, data: pageOf(all, page, 20) }),
      'count up page',
    ],
    ['OData', (all, { $skip = 0 }) => ({ data: all.slice($skip, Number($skip) + 20) }), 'count up $skip'],
    ['JSON:API', (all, query) => ({ data: pageOf(all, query['page[number]'], 20) }), 'count up page[number]'],
  ])('fails once it outgrows its page, and names the setting: %s', async (_, api, setting) => {
    let all = people(18);
    const source = await startSource(({ query }) => api(all, query));
    await source.run();
    expect(source.api.asked).toHaveLength(1);
    all = people(20);
    expect((await source.run()).status).toBe('finished');
    all = people(23);
    const { message, mend } = await source.run();
    expect([message, await source.counts()]).toEqual([expect.stringContaining(setting), { people: 20 }]);
    await source.change({ endpoint: mend });
    await source.run();
    expect(await source.counts()).toEqual({ people: 23 });
  });

  test.each([
    [
      'ignores what it does not know',
      () => ({ data: people(20).map((one) => ({ ...one, asOf: Math.random() })) }),
    ],
    [
      'refuses what it does not know',
      ({ target }) => (target.includes('?') ? withStatus(400) : { data: people(20) }),
    ],
    [
      'pages only when it is asked to',
      ({ query: { page } }) => ({ data: page ? pageOf(people(20), page) : people(20) }),
    ],
  ])('finishes with a round number of records if the API %s', async (_, api) => {
    const source = await startSource(api);
    expect([await source.run(), await source.counts()]).toMatchObject([
      { status: 'finished', notes: [] },
      { people: 20 },
    ]);
  });
});

describe.each([
  [404, () => withStatus(404)],
  [400, () => withStatus(400)],
  ['repeat', (all) => ({ data: all.slice(-10) })],
])('an API that answers %s past its last page', (afterLastPage, pastEnd) => {
  const serving =
    (count, around = {}) =>
    ({ query: { page = 1 } }) =>
      page * 10 - 10 < count ? { data: pageOf(people(count), page), ...around } : pastEnd(people(count));

  test('ends there at a headcount of exactly 40, if the builder saw that or a count agrees', async () => {
    const source = await startSource(serving(34));
    await source.change({ endpoint: (await tryOut(source)).proposal });
    source.api.answer = serving(40);
    expect([(await source.run()).message, await source.counts()]).toEqual([null, { people: 40 }]);

    await source.change({ endpoint: BY_PAGE });
    expect(await source.run()).toMatchObject({ cause: 'sourcePaging', mend: { afterLastPage } });
    source.api.answer = serving(40, { total: 40 });
    expect((await source.run()).message).toBeNull();
  });

  test('does not end there while a count says that there is more', async () => {
    const source = await startSource(serving(40, { total: 45 }), { endpoint: { ...BY_PAGE, afterLastPage } });
    expect(await source.run()).toMatchObject({ status: 'failed', mend: undefined });
  });
});

describe('a dependent endpoint', () => {
  const startWithCourses = (coursesOf) =>
    startSource(
      ({ path, query: { page } }) => {
        const count = path === '/people' ? null : coursesOf[path.split('/')[2] - 1];
        if (count === null) return { data: people(coursesOf.length) };
        return count === 'missing' ? withStatus(404) : { data: pageOf(people(count), page) };
      },
      {
        endpoint: { transformers: [output('person')] },
        others: [{ name: 'courses', dependsOn: 'people', path: '/people/{person}/courses', records: 'data' }],
      },
    );
  const withSettings = (source, settings) =>
    source.change({ others: [{ ...source.connector.endpoints[1], ...settings }] });

  test('is tested with its fullest parent, and no run finishes with only some of its records', async () => {
    const source = await startWithCourses([0, 10, 25, 3]);
    expect(await source.run()).toMatchObject({ cause: 'sourcePaging' });
    await withSettings(source, (await tryOut(source, 'courses')).proposal);
    await source.run();
    expect(await source.counts()).toEqual({ people: 4, courses: 38 });
  });

  test('says when no parent could show its paging', async () => {
    const { notes } = await tryOut(await startWithCourses([0, 0]), 'courses');
    expect(notes).toEqual([expect.stringContaining('could not check the paging')]);
  });

  test('names the record that is not found, and offers the setting', async () => {
    const source = await startWithCourses([2, 3, 'missing']);
    const { message, mend } = await source.run();
    expect(message).toMatch(/record of “people” with person 3.*treat it as empty/);
    expect((await tryOut(source, 'courses')).proposal).toMatchObject(mend);
    await withSettings(source, mend);
    expect((await source.run()).status).toBe('finished');
  });
});

describe('a table that shrinks', () => {
  test.each([
    [24, 0, {}, 'failed'],
    [24, 11, {}, 'failed'],
    [24, 0, { records: undefined }, 'failed'],
    [24, 12, {}, 'finished'],
    [9, 0, {}, 'finished'],
    [24, 0, { mayShrink: true }, 'finished'],
  ])('from %i to %i with %j has %s', async (before, after, endpoint, status) => {
    const source = await startSource(() => ({ data: people(before) }), { endpoint });
    await source.run();
    const kept = await source.counts();
    source.api.answer = () => ({ data: people(after) });
    expect((await source.run('full')).status).toBe(status);
    expect(await source.counts()).toEqual(status === 'failed' ? kept : { people: after });
  });

  test('is not hidden by a long list inside its one remaining record', async () => {
    const source = await startSource(() => ({ data: people(24) }));
    await source.run();
    source.api.answer = () => ({ data: [{ id: 1, shifts: people(31) }] });
    expect(await source.run('full')).toMatchObject({ cause: 'sourceShrank' });
  });

  test('can be accepted, once', async () => {
    const source = await startSource(() => ({ data: people(99) }));
    await source.run();
    source.api.answer = () => ({ data: people(24) });
    const { id } = await source.call('extractions.start', {
      sourceId: source.id,
      mode: 'full',
      allowsFewer: true,
    });
    expect((await source.call('extractions.wait', { id })).status).toBe('finished');
    source.api.answer = () => ({ data: people(4) });
    expect(await source.run()).toMatchObject({ cause: 'sourceShrank' });
  });
});

test('a test does not say that no record has the part which it is leaving out', async () => {
  const data = people(3).map((one) => ({ ...one, salary: 1 }));
  const source = await startSource(() => ({ data }), {
    endpoint: { records: undefined, exclude: ['salary'] },
  });
  expect((await tryOut(source)).notes.join()).not.toContain('salary');
});
