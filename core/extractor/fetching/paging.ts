import { LosslessNumber, stringify } from 'lossless-json';
import type { Endpoint, Transformer } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { follower, isObject, isPlain, type Reply, select } from '../connector/selectors.ts';
import { type PageRequest, parameterOf, withParameter } from './page-request.ts';

export const MAX_PAGES = 100_000;
const MAX_EMPTY_PAGES_FOLLOWED = 5;
const ERROR_WORDS =
  /^(errors?|error_?(description|message|code)|message|detail|code|status|success|ok|request_?id)$/i;

export interface Page extends Reply {
  /** After any redirects. */
  url: URL;
  status: number;
  text: string;
}

/** How far one pass over an endpoint has got. */
export interface Trail {
  pages: number;
  emptyPagesRunning: number;
  lastText: string | null;
}

export const NO_TRAIL: Trail = { pages: 0, emptyPagesRunning: 0, lastText: null };

export function identityOf({ url, body }: PageRequest): string {
  return `${url.href} ${stringify(body)}`;
}

function errorIn(json: unknown): string | null {
  const error = isObject(json) && (json.error || (Object.keys(json.errors ?? {}).length > 0 && json.errors));
  return error ? (typeof error === 'string' ? error : (stringify(error) ?? '')).slice(0, 300) : null;
}

/** A page's rows. A reply that should have rows and has none to show is a failure, never an end. */
export function recordsOf({ json, status }: Page, { records: path }: Endpoint): unknown[] {
  if (status === 204 || status === 404) return [];
  const found = path ? follower(path)(json) : json;
  const isBareError = !path && isObject(json) && Object.keys(json).every((name) => ERROR_WORDS.test(name));
  const isEmpty = found === null || (typeof found === 'object' && Object.keys(found).length === 0);
  const error = (found === undefined || isEmpty || isBareError) && errorIn(json);

  if (error) refuse('source', `The API reported an error in place of records: ${error}`);
  if (found === undefined) refuse('source', `The reply has no “${path}”, where its records should be.`);
  if (isPlain(found)) refuse('source', `${path ? `“${path}”` : 'The reply'} is a single value, not records.`);
  return isEmpty ? [] : Array.isArray(found) ? found : [found];
}

/** The request for the page after this one, or null at the end. */
export function nextRequest(
  endpoint: Endpoint,
  request: PageRequest,
  page: Page,
  records: number,
  trail: Trail,
): PageRequest | null {
  const steps = endpoint.transformers.filter((transformer) => transformer.type !== 'output');
  if (steps.length === 0 || isTerminated(endpoint, page)) return null;
  // An empty page ends it, unless it brings a new cursor, behind which there may still be rows.
  const mayGoOn =
    records > 0 ||
    (steps.some(({ type }) => type === 'translating') && trail.emptyPagesRunning < MAX_EMPTY_PAGES_FOLLOWED);
  if (!mayGoOn) return null;

  let next: PageRequest | null = request;
  for (const step of steps)
    next &&= step.type === 'translating' ? translate(next, step, page) : increment(next, step, page, records);
  return next && identityOf(next) !== identityOf(request) ? next : null;
}

export function extend(trail: Trail, page: Page, records: number): Trail {
  if (records > 0 && page.text === trail.lastText) {
    refuse(
      'source',
      'The API sent the same page twice, so it may be ignoring the paging parameter. Check its name, or add a terminator.',
    );
  }
  return {
    pages: trail.pages + 1,
    emptyPagesRunning: records > 0 ? 0 : trail.emptyPagesRunning + 1,
    lastText: page.text,
  };
}

function isTerminated({ terminator }: Endpoint, page: Page): boolean {
  if (!terminator) return false;
  const found = select(page, terminator.selector);
  const wanted = terminator.equalsSelector ? select(page, terminator.equalsSelector) : terminator.value;
  // Headers hold only text, so values are compared as text. A selector that finds nothing ends nothing.
  return found === null
    ? wanted === null
    : found !== undefined && wanted !== null && String(found) === String(wanted);
}

function translate(
  request: PageRequest,
  { selector, parameter }: Extract<Transformer, { type: 'translating' }>,
  page: Page,
): PageRequest | null {
  const value = select(page, selector);
  if (value === undefined || value === null || value === '' || value === false) return null;
  if (!isPlain(value))
    refuse('source', `“${selector}” is not a single value, so it cannot lead to the next page.`);
  if (parameter) return withParameter(request, parameter, value);
  if (!URL.canParse(String(value), page.url.href))
    refuse('source', `“${selector}” is not a URL. If it is a cursor, name the parameter that takes it.`);
  return { ...request, url: new URL(String(value), page.url) };
}

function increment(
  request: PageRequest,
  { selector, parameter, step }: Extract<Transformer, { type: 'incrementing' }>,
  page: Page,
  records: number,
): PageRequest | null {
  const from = selector ? select(page, selector) : parameterOf(request, parameter);
  if (selector && (from === null || (from === undefined && records === 0))) return null;
  if (!/^-?\d+$/.test(String(from)))
    refuse(
      'source',
      `“${selector ?? parameter}” is not a whole number, so the next page cannot be worked out.`,
    );
  const next = String(BigInt(String(from)) + BigInt(step === 'records' ? records : step));
  return withParameter(
    request,
    parameter,
    typeof request.body?.[parameter] === 'string' ? next : new LosslessNumber(next),
  );
}
