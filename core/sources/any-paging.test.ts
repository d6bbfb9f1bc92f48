import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { output, startSource, withStatus } from '../../tests/support/test-api.ts';

/** To try others: PAGING_APIS=2000 PAGING_SEED=7 npx vitest run any-paging */
const APIS = Number(process.env.PAGING_APIS ?? 60);
const SEED = Number(process.env.PAGING_SEED ?? 1);

/** Where a page starts for a query, and what the reply says about the one that starts at `next`, if there is one. */
const STYLES = {
  'pages from 1': { start: ({ page = 1 }, size) => (page - 1) * size },
  'pages from 0': { start: ({ page = 0 }, size) => page * size },
  offset: { start: ({ offset = 0 }) => Number(offset) },
  skip: { start: ({ skip = 0 }) => Number(skip) },
  'last ID': { start: ({ starting_after = 0 }) => Number(starting_after) },
  cursor: {
    start: ({ cursor = 'c0' }) => Number(cursor.slice(1)),
    says: (next) => ({ json: { next_cursor: next && `c${next}` } }),
  },
  'token, absent at the end': {
    start: ({ pageToken = 't0' }) => Number(pageToken.slice(1)),
    says: (next) => ({ json: next ? { nextPageToken: `t${next}` } : {} }),
  },
  address: {
    start: ({ from = 0 }) => Number(from),
    says: (next) => ({ json: { next: next && `?from=${next}` } }),
  },
  'link header': {
    start: ({ from = 0 }) => Number(from),
    says: (next) => ({ headers: next ? { link: `<?from=${next}>; rel="next"` } : {} }),
  },
  'a name that nobody would guess': { start: ({ leaf = 1 }, size) => (leaf - 1) * size, needsCount: true },
};

const COUNTS = {
  none: () => ({}),
  'of the page': (_all, _size, onPage) => ({ json: { count: onPage } }),
  count: (all) => ({ json: { count: all } }),
  total: (all) => ({ json: { meta: { total: all } } }),
  header: (all) => ({ headers: { 'x-total-count': String(all) } }),
  pages: (all, size) => ({ json: { total_pages: Math.ceil(all / size) } }),
  flag: (_all, _size, _onPage, hasMore) => ({ json: { has_more: hasMore } }),
};

const apis = fc
  .record({
    style: fc.constantFrom(...Object.keys(STYLES)),
    count: fc.constantFrom(...Object.keys(COUNTS)),
    ending: fc.constantFrom('empty', 404, 400, 'last page', 'first page'),
    size: fc.constantFrom(5, 10, 20, 25),
    isDependent: fc.boolean(),
    /** Each headcount is this many pages and this many more records. The first is the one that it is built at. */
    headcounts: fc.array(fc.tuple(fc.integer({ min: 0, max: 4 }), fc.constantFrom(0, 0, 1, 3)), {
      minLength: 4,
      maxLength: 4,
    }),
  })
  // With neither a sign nor a usual name, nothing could tell such a page from a whole list.
  .filter(({ style, count }) => !STYLES[style].needsCount || !['none', 'of the page'].includes(count));

function answer({ style, count, ending, size }, headcount: number, query) {
  let start = STYLES[style].start(query, size);
  if (start >= headcount && start > 0) {
    if (ending === 404 || ending === 400) return withStatus(ending);
    if (ending !== 'empty')
      start = ending === 'first page' ? 0 : Math.max(0, Math.ceil(headcount / size) - 1) * size;
  }
  const items = Array.from({ length: Math.max(0, Math.min(size, headcount - start)) }, (_, n) => ({
    id: start + n + 1,
  }));
  const hasMore = start + size < headcount;
  const said = [
    STYLES[style].says?.(hasMore ? start + size : null),
    COUNTS[count](headcount, size, items.length, hasMore),
  ];
  return withStatus(
    200,
    Object.assign({ items }, ...said.map((one) => one?.json)),
    Object.assign({}, ...said.map((one) => one?.headers)),
  );
}

test('a source that is built from the suggestions gets every record at any headcount, or fails and names the remedy', async () => {
  const source = await startSource(() => ({}));
  const met = { proved: 0, whole: 0, failed: 0 };
  await fc.assert(
    fc.asyncProperty(apis, async (api) => {
      const [builtAt, ...later] = api.headcounts.map(([pages, more]) => pages * api.size + more);
      let headcount = builtAt;
      // The first parent has no records.
      source.api.answer = ({ path, query }) =>
        path === '/people'
          ? { data: [{ id: 1 }, { id: 2 }] }
          : answer(api, path === '/list/1' ? 0 : headcount, query);
      const list = {
        name: 'list',
        mayShrink: true,
        ...(api.isDependent ? { dependsOn: 'people', path: '/list/{person}' } : { path: '/list' }),
      };
      const build = (settings) =>
        source.change({ endpoint: { transformers: [output('person')] }, others: [{ ...list, ...settings }] });

      const { proposal, notes, problem } = await source.call('sources.test', {
        connector: (await build({})).connector,
        endpoint: 'list',
      });
      await build(proposal);
      const isProved = notes.length === 0 && problem === null;
      met.proved += Number(isProved);
      for (headcount of later) {
        const { status, message, cause } = await source.run('full');
        if (status === 'finished') expect((await source.column('id', 'list')).length).toBe(headcount);
        else
          expect([isProved, cause, message]).toEqual([
            false,
            'sourcePaging',
            expect.stringMatching(/paging|afterLastPage/),
          ]);
        met[status === 'finished' ? 'whole' : 'failed']++;
      }
    }),
    { seed: SEED, numRuns: APIS, endOnFailure: true },
  );
  expect(Math.min(...Object.values(met))).toBeGreaterThan(0);
}, 600_000);
