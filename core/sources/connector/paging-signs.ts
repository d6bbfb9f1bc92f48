import type { Endpoint } from '../../contract/connector.ts';
import { selectorOf, stepsOf } from '../../contract/selector-steps.ts';
import { follower, isObject, isPlain, type Reply, recordsPathOf, select } from './selectors.ts';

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

/** Whether an object's names are data, such as IDs or dates, which would each make a column. */
export function isKeyedById(value: object): boolean {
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

export const isWholeNumber = (value: unknown) => isPlain(value) && /^\d+$/.test(String(value));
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
  words: string;
  /** The number is called only `count` and equals the page's size, so it may count this page alone. */
  mayCountPage?: boolean;
}

/** The whole numbers that may count records or pages: in the reply's headers, or in a group that is about its pages. */
function countsIn({ headers, json }: Reply, around: Place[], { records = '' }: Endpoint): Count[] {
  // A reply with an ID is one record, and its numbers are that record's own.
  const isRecord = isObject(json) && 'id' in json;
  const isAboutPages = (step: string) =>
    stepsOf(records).includes(step) || ABOUT_PAGES.test(wordsOf({ steps: [step] }));
  return [
    ...around
      .filter(({ steps }) => !isRecord && steps.slice(0, -1).every(isAboutPages))
      .map(({ steps, value }) => ({ selector: selectorOf(steps), value, words: wordsOf({ steps }) })),
    ...Object.entries(headers).map(([header, value]) => ({
      selector: `header:${header}`,
      value,
      words: header.replace(/^(x-)?(wp-|pagination-)?|-/g, ''),
    })),
  ].filter(({ value }) => isWholeNumber(value));
}

/** What a reply says about other pages, outside its list of records. `pagesRead` includes this reply. */
export function pagingSigns(reply: Reply, endpoint: Endpoint, pagesRead = 1) {
  const places = placesIn(reply.json);
  const around = places.filter(({ value }) => !Array.isArray(value) && !isObject(value));
  const named = (name: RegExp, fits = (_value: unknown) => true) =>
    around.find((place) => name.test(wordsOf(place)) && fits(place.value));
  const counts = endpoint.total === false ? [] : countsIn(reply, around, endpoint);
  const countNamed = (name: RegExp) => counts.find(({ words }) => name.test(words));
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
  const page = named(/(^| )(current)?page(number|no|index)?$/, isWholeNumber);
  const lastPage = countNamed(PAGE_COUNT);
  const offset = named(/(^| )(offset|skip|start(at|index)?)$/, isWholeNumber);
  const pageSize = named(/(perpage|pagesize|(^| )limit)$/, isWholeNumber);
  // Beside an offset, or in answer to a parameter of that name, `count` is the size of page that was asked for.
  const isSize =
    (offset && !pageSize) ||
    'count' in { ...endpoint.parameters, ...endpoint.body } ||
    /[?&]count=/.test(endpoint.path);
  const count = isSize ? undefined : countNamed(/(^| )count$/);
  const list = follower(recordsPathOf(endpoint))(reply.json);
  const mayCountPage = !Array.isArray(list) || list.length === Number(count?.value);
  // Pages may be numbered from 0 or from 1.
  const hasLaterPage = Math.max(Number(page?.value ?? 0), pagesRead) < Number(lastPage?.value);
  const flag = more ?? done;
  const flagsMore = /^(true|1)$/.test(String(flag?.value)) === (flag === more);
  return {
    /** The API's own yes or no, which outranks the other signs: some APIs give a cursor even on their last page. */
    flag: flag && {
      ...flag,
      saysMore: flagsMore,
      atEnd: typeof flag.value === 'number' ? 0 : flag === done,
    },
    next,
    nextHeader,
    /** A cursor that may lead to the next page, or may only name this page. */
    token: named(
      /(^| )(after|cursor|pagetoken|continuation(token)?|offset|marker)$/,
      (value) => typeof value === 'string' && /\D/.test(value),
    ),
    page,
    lastPage,
    offset,
    pageSize,
    total: countNamed(TOTAL) ?? (count && { ...count, mayCountPage }),
    hasLink,
    offersNext,
    hasLaterPage,
    saysMore: flag ? flagsMore : offersNext || hasLaterPage,
  };
}
