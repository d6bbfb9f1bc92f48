import { isObject, isPlain, type JsonObject, type Reply, select } from './selectors.ts';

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
export function wordsOf({ steps }: Place): string {
  return steps
    .join(' ')
    .toLowerCase()
    .replace(/[^a-z ]/g, '');
}

const isGiven = (value: unknown) => isPlain(value) && value !== '' && value !== false;

/** What a reply that has a list of records says, around it, about other pages. It is the last of `pagesRead`. */
export function pagingSigns(reply: Reply, pagesRead = 1) {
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
  const [page, lastPage] = [
    counting(/(^| )(current)?page(number|no|index)?$/),
    counting(/(lastpage|totalpages|pagecount|(^| )pages)$/),
  ];
  const flag = more ?? done;
  const isYes = /^(true|1)$/.test(String(flag?.value));
  return {
    /** Its own yes or no, which comes first: some APIs give a cursor even on their last page. */
    flag: flag && {
      ...flag,
      saysMore: isYes === (flag === more),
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
    offset: counting(/(^| )(offset|skip|start(at|index)?)$/),
    pageSize: counting(/(perpage|pagesize|(^| )limit)$/),
    total: counting(/(^| )total(count|elements|items|results|records|size)?$/),
    hasLink,
    offersNext,
    /** However they are numbered. */
    hasLaterPage: Math.max(Number(page?.value), pagesRead) < Number(lastPage?.value),
  };
}
