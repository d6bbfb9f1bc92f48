import type { Endpoint, Transformer } from '../../contract/connector.ts';
import { selectorOf } from '../../contract/selector-steps.ts';
import type { Proposal } from '../../contract/sources.ts';
import { follower, isObject, isPlain, type JsonObject, type Reply, select } from './selectors.ts';

const MAX_DEPTH = 3;
const RECORDS_SAMPLED = 100;

interface Place {
  steps: string[];
  value: unknown;
}

/** Every value that is reached through objects alone, the shallowest first. */
function placesIn(start: unknown): Place[] {
  const places: Place[] = [{ steps: [], value: start }];
  for (const { steps, value } of places) {
    if (!isObject(value) || steps.length >= MAX_DEPTH || (steps.length > 0 && isKeyedById(value))) continue;
    for (const [name, inner] of Object.entries(value)) places.push({ steps: [...steps, name], value: inner });
  }
  return places;
}

/** Its names are data, such as IDs or dates, and would each make a column. */
function isKeyedById(value: JsonObject): boolean {
  const names = Object.keys(value);
  return (
    names.length > 0 &&
    names.every((name) => /^(\d[\w:.-]*|[\da-f]{8}-[\da-f-]{27}|[A-Z]{1,3}-?\d{3,})$/.test(name))
  );
}

/** A place's path without capitals or punctuation, so that `next_cursor` and `nextCursor` read alike. */
function wordsOf({ steps }: Place): string {
  return steps
    .join(' ')
    .toLowerCase()
    .replace(/[^a-z ]/g, '');
}

/** Works out from an endpoint's first reply the settings that it does not have yet. */
export function propose(endpoint: Endpoint, reply: Reply): Proposal {
  const places = placesIn(reply.json);
  const recordsPath = endpoint.records?.replace(/\?$/, '') || findRecords(places);
  const found = recordsPath ? follower(recordsPath)(reply.json) : reply.json;
  const records = (Array.isArray(found) ? found : [found]).slice(0, RECORDS_SAMPLED).filter(isObject);
  const around = Array.isArray(found)
    ? places.filter(({ value }) => !Array.isArray(value) && !isObject(value))
    : [];

  const proposal: Proposal = {};
  const key = findKey(records);
  const pivotPaths = findPivots(records).filter((path) => !endpoint.pivotPaths.includes(path));
  const total = around.find(
    (place) =>
      /(^| )total(count|elements|items|results|records)?$/.test(wordsOf(place)) &&
      /^\d+$/.test(String(place.value)),
  );
  const totalHeader = ['total', 'x-total-count'].find((name) => name in reply.headers);
  if (!endpoint.records && recordsPath) proposal.records = recordsPath;
  if (endpoint.keys.length === 0 && key) proposal.keys = [key];
  if (pivotPaths.length > 0) proposal.pivotPaths = [...endpoint.pivotPaths, ...pivotPaths];
  if (!endpoint.total && (total || totalHeader))
    proposal.total = total ? selectorOf(total.steps) : `header:${totalHeader}`;
  return endpoint.transformers.every(({ type }) => type === 'output')
    ? { ...proposal, ...findPaging(endpoint, around, reply) }
    : proposal;
}

/** A record with an ID of its own is the row, whatever lists it holds. */
function findRecords(places: Place[]): string | undefined {
  if (places.some(({ steps }) => steps.length === 1 && steps[0] === 'id')) return undefined;
  const rank = (place: Place) => {
    if (
      !Array.isArray(place.value) ||
      !place.value.every(isObject) ||
      /(links|errors|warnings|included)$/.test(wordsOf(place))
    )
      return 0;
    return place.value.length + (/(^| )(data|items|results|records|value)$/.test(wordsOf(place)) ? 1e9 : 0);
  };
  const [best] = places.filter(rank).sort((a, b) => rank(b) - rank(a));
  return best && selectorOf(best.steps);
}

function findKey(records: JsonObject[]): string | undefined {
  const rank = (place: Place) =>
    [/^(id|uuid|guid)$/, /^(attributes id value|\w*(id|ref|reference|number|no))$/].findIndex((name) =>
      name.test(wordsOf(place)),
    );
  const paths = placesIn(records[0])
    .filter((place) => rank(place) >= 0)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ steps }) => selectorOf(steps));
  return paths.find((path) => {
    const values = records.map(follower(path));
    return values.every(isPlain) && new Set(values.map(String)).size === records.length;
  });
}

function findPivots(records: JsonObject[]): string[] {
  const keyed = records
    .flatMap(placesIn)
    .filter(({ steps, value }) => steps.length > 0 && isObject(value) && isKeyedById(value));
  return [...new Set(keyed.map(({ steps }) => selectorOf(steps)))];
}

function findPaging(endpoint: Endpoint, around: Place[], reply: Reply): Proposal {
  const named = (name: RegExp) => around.find((place) => name.test(wordsOf(place)));
  const using = (transformer: Transformer): Proposal => ({
    transformers: [transformer, ...endpoint.transformers],
  });
  const counting = (parameter: string, { value }: Place, step: 1 | 'records'): Proposal => ({
    ...using({ type: 'incrementing', parameter, step }),
    parameters: { [parameter]: String(value), ...endpoint.parameters },
  });

  const more = named(/(hasmore|hasnext(page)?)$/);
  const next = named(/next(page)?(url|link|cursor|token)?( href)?$|endcursor$/);
  const [page, lastPage, offset] = [
    named(/(^| )(current)?page(number)?$/),
    named(/(lastpage|totalpages|pagecount)$/),
    named(/(^| )offset$/),
  ];
  const ending: Proposal =
    more && !endpoint.terminator ? { terminator: { selector: selectorOf(more.steps), value: false } } : {};

  if (select(reply, 'link:next')) return using({ type: 'translating', selector: 'link:next' });
  if (next && next !== more) {
    const words = wordsOf(next);
    const isUrl = /^(https?:\/\/|\/|\?)/.test(String(next.value)) || /(url|link|href)$/.test(words);
    const parameter = /token$/.test(words) ? 'pageToken' : /page$/.test(words) ? 'page' : 'cursor';
    return {
      ...using({ type: 'translating', selector: selectorOf(next.steps), ...(!isUrl && { parameter }) }),
      ...ending,
    };
  }
  if (page && lastPage)
    return {
      ...counting('page', page, 1),
      terminator: { selector: selectorOf(page.steps), equalsSelector: selectorOf(lastPage.steps) },
    };
  if (offset) return { ...counting('offset', offset, 'records'), ...ending };
  return page ? { ...counting('page', page, 1), ...ending } : {};
}
