import type { Endpoint } from '../../contract/connector.ts';
import { selectorOf } from '../../contract/selector-steps.ts';
import type { Proposal } from '../../contract/sources.ts';
import { isKeyedById, type Place, pagingSigns, placesIn, wordsOf } from './paging-signs.ts';
import { follower, isObject, isPlain, type JsonObject, type Reply, recordsPathOf } from './selectors.ts';

/** With fewer records, a value that merely happens not to repeat would pass for a key. */
const FEWEST_FOR_KEY = { named: 2, other: 5 };
const RECORDS_SAMPLED = 100;

/** Works out from an endpoint's first reply the settings that it does not have yet, but for its paging. */
export function propose(endpoint: Endpoint, reply: Reply): Proposal {
  const recordsPath = recordsPathOf(endpoint) || findRecords(reply.json);
  const found = recordsPath ? follower(recordsPath)(reply.json) : reply.json;
  const records = (Array.isArray(found) ? found : [found]).slice(0, RECORDS_SAMPLED).filter(isObject);

  const proposal: Proposal = {};
  const key = findKey(records);
  const pivotPaths = findPivots(records).filter((path) => !endpoint.pivotPaths.includes(path));
  const total = Array.isArray(found) && pagingSigns(reply, { ...endpoint, records: recordsPath }).total;
  if (!endpoint.records && recordsPath) proposal.records = recordsPath;
  if (endpoint.keys.length === 0 && key) proposal.keys = [key];
  if (pivotPaths.length > 0) proposal.pivotPaths = [...endpoint.pivotPaths, ...pivotPaths];
  if (!endpoint.total && total && !total.mayCountPage) proposal.total = total.selector;
  return proposal;
}

/** A record with an ID of its own is the row, whatever lists it holds. */
export function findRecords(json: unknown): string | undefined {
  const places = placesIn(json);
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
    .filter(
      (place) => rank(place) >= 0 && records.length >= FEWEST_FOR_KEY[rank(place) === 0 ? 'named' : 'other'],
    )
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
