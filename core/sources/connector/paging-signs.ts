import type { Endpoint } from '../../contract/connector.ts';
import { selectorOf, stepsOf } from '../../contract/selector-steps.ts';
import {
  follower,
  isObject,
  isPlain,
  type JsonObject,
  type Reply,
  recordsPathOf,
  select,
} from './selectors.ts';

const MAX_DEPTH = 3;

export interface Place {
  steps: string[];
  value: unknown;
}

/** Every value that is reached through objects alone, the shallowest first. */
export function placesIn(start: unknown): Place[] {
  const places: Place[] = [{ steps: [], value: start }];
  for (const { steps, value } of places) {
    if (!isObject(value) || steps.length >= MAX_DEPTH || (steps.length > 0 && isKeyedById(value))) continue;
    for (const [name, inner] of Object.entries(value)) places.push({ steps: [...steps, name], value: inner });
  }
  return places;
}

/** Its names are data, such as IDs or dates, and would each make a column. */
export function isKeyedById(value: JsonObject): boolean {
  const names = Object.keys(value);
  return (
    names.length > 0 &&
    names.every((name) => /^(\d[\w:.-]*|[\da-f]{8}-[\da-f-]{27}|[A-Z]{1,3}-?\d{3,})$/.test(name))
  );
}

/** A place's path without capitals or punctuation, so that `next_cursor` and `nextCursor` read alike. */
export function wordsOf({ steps }: Pick<Place, 'steps'>): string {
  return steps
    .join(' ')
    .toLowerCase()
    .replace(/[^a-z ]/g, '');
}

const isGiven = (value: unknown) => isPlain(value) && value !== '' && value !== false;

/** The groups in which APIs put their counts. Anywhere else, a `total` may be of hours or pounds. */
const ABOUT_PAGES =
  /^(meta(data)?|pag(ination|ing|es?|er|einfo)|info|links|cursor|query|response|results?|data|d)$/;
const TOTAL =
  /(^| )(total(count|elements|entries|items|results?|records?|rows|size)?(count)?|(odata|records?|inline)count|numfound)$/;
const PAGE_COUNT = /(lastpage|totalpages|pagecount|numpages|(^| )pages)$/;

interface Count {
  selector: string;
  value: unknown;
  /** It is called only `count` and equals the page's size, so it may be no total. */
  mayCountPage?: boolean;
}

/** A whole number that has this name, among the reply's headers or in a group that is about its pages. */
function countIn(
  { headers, json }: Reply,
  around: Place[],
  { records = '', total }: Endpoint,
  name: RegExp,
): Count | undefined {
  // A reply with an ID is one record, and its numbers are that record's own.
  const isRecord = isObject(json) && 'id' in json;
  const isAboutPages = (step: string) =>
    stepsOf(records).includes(step) || ABOUT_PAGES.test(wordsOf({ steps: [step] }));
  const counts = [
    ...around
      .filter(({ steps }) => !isRecord && steps.slice(0, -1).every(isAboutPages))
      .map(({ steps, value }) => ({ selector: selectorOf(steps), value, words: wordsOf({ steps }) })),
    ...Object.entries(headers).map(([header, value]) => ({
      selector: `header:${header}`,
      value,
      words: header.replace(/^(x-)?(wp-|pagination-)?|-/g, ''),
    })),
  ];
  return counts.find(
    ({ words, value }) => total !== false && name.test(words) && /^\d+$/.test(String(value)),
  );
}

/** What a reply that has a list of records says, around it, about other pages. It is the last of `pagesRead`. */
export function pagingSigns(reply: Reply, endpoint: Endpoint, pagesRead = 1) {
  const places = placesIn(reply.json);
  const around = places.filter(({ value }) => !Array.isArray(value) && !isObject(value));
  const named = (name: RegExp, fits = (_value: unknown) => true) =>
    around.find((place) => name.test(wordsOf(place)) && fits(place.value));
  const counting = (name: RegExp) => named(name, (value) => /^\d+$/.test(String(value)));
  const isFlag = (value: unknown) => /^(true|false|1|0)$/.test(String(value));

  const more = named(/(hasmore|hasnext(page)?|(^| )more(records|results|items|available)?)$/, isFlag);
  const done = more ? undefined : named(/^(done|(is)?last(page)?)$/, (value) => typeof value === 'boolean');
  const next = around.find(
    (place) =>
      place !== more &&
      /next(page|records)?(url|link|cursor|token)?( href| after)?$|endcursor$/.test(wordsOf(place)),
  );
  const nextHeader = Object.keys(reply.headers).find((name) =>
    /next[-_]?(cursor|page|token)|continuation/.test(name),
  );
  const listsNext = places.some(
    ({ steps, value }) =>
      /links$/.test(steps.at(-1) ?? '') && Array.isArray(value) && value.some((link) => link?.rel === 'next'),
  );
  const hasLink = Boolean(select(reply, 'link:next'));
  const offersNext = hasLink || listsNext || isGiven(next?.value) || isGiven(reply.headers[nextHeader ?? '']);
  const page = counting(/(^| )(current)?page(number|no|index)?$/);
  const lastPage = countIn(reply, around, endpoint, PAGE_COUNT);
  const offset = counting(/(^| )(offset|skip|start(at|index)?)$/);
  const pageSize = counting(/(perpage|pagesize|(^| )limit)$/);
  // Beside an offset, or in answer to a parameter of that name, `count` is the size of page that was asked for.
  const isSize =
    (offset && !pageSize) ||
    'count' in { ...endpoint.parameters, ...endpoint.body } ||
    /[?&]count=/.test(endpoint.path);
  const count = isSize ? undefined : countIn(reply, around, endpoint, /(^| )count$/);
  const list = follower(recordsPathOf(endpoint))(reply.json);
  const mayCountPage = !Array.isArray(list) || list.length === Number(count?.value);
  // However they are numbered.
  const hasLaterPage = Math.max(Number(page?.value ?? 0), pagesRead) < Number(lastPage?.value);
  const flag = more ?? done;
  const flagsMore = /^(true|1)$/.test(String(flag?.value)) === (flag === more);
  return {
    /** Its own yes or no, which comes first: some APIs give a cursor even on their last page. */
    flag: flag && {
      ...flag,
      saysMore: flagsMore,
      atEnd: typeof flag.value === 'number' ? 0 : flag === done,
    },
    next,
    nextHeader,
    /** It may lead to the next page, or only name this one. */
    token: named(
      /(^| )(after|cursor|pagetoken|continuation(token)?|offset|marker)$/,
      (value) => typeof value === 'string' && /\D/.test(value),
    ),
    page,
    lastPage,
    offset,
    pageSize,
    total: countIn(reply, around, endpoint, TOTAL) ?? (count && { ...count, mayCountPage }),
    hasLink,
    offersNext,
    hasLaterPage,
    saysMore: flag ? flagsMore : offersNext || hasLaterPage,
  };
}
