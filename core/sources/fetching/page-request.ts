import { LosslessNumber, stringify } from 'lossless-json';
import type { Endpoint, Transformer } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { isObject, isPlain, isSame, type JsonObject, select } from '../connector/selectors.ts';
import { type Bindings, PLACEHOLDER, placeholdersIn } from '../connector/variables.ts';
import type { Page } from './read-page.ts';

export interface PageRequest {
  method: 'GET' | 'POST';
  url: URL;
  headers: Record<string, string>;
  body?: JsonObject;
}

/** An endpoint's first request. Whatever uses a variable that is being left out is left out with it. */
export function firstRequest(
  baseUrl: string,
  endpoint: Endpoint,
  bindings: Bindings,
  startDate = '',
): PageRequest {
  const isLeftOut = (template: unknown) => placeholdersIn(template).some((name) => bindings[name] === null);
  const fill = (text: string, encode = (value: string) => value) =>
    text.replace(PLACEHOLDER, (_, name) => encode(String(bindings[name] ?? startDate)));
  const filled = (pairs: [string, string][]) =>
    pairs
      .filter(([, value]) => !isLeftOut(value))
      .map(([name, value]): [string, string] => [name, fill(value)]);
  const fillJson = (template: unknown): unknown => {
    const isKept = (inner: unknown) =>
      !isLeftOut(inner) ||
      (isObject(inner) && Object.keys(fillJson(inner) as object).length > 0) ||
      Array.isArray(inner);
    if (Array.isArray(template)) return template.filter((item) => !isLeftOut(item)).map(fillJson);
    if (isObject(template))
      return Object.fromEntries(
        Object.entries(template).flatMap(([name, inner]) => (isKept(inner) ? [[name, fillJson(inner)]] : [])),
      );
    if (typeof template !== 'string') return template;
    // Alone in its text, a value keeps its own type.
    return bindings[/^\{([^{}]+)\}$/.exec(template)?.[1] ?? ''] ?? fill(template);
  };

  const [path = '', query = ''] = endpoint.path.split(/\?(.*)/s);
  const url = new URL(baseUrl);
  // Only the path is set, so that no value can lead to another host.
  if (path)
    url.pathname = `${url.pathname.replace(/\/+$/, '')}/${fill(path.replace(/^\/+/, ''), pathSegment)}`;
  const request: PageRequest = {
    method: endpoint.method,
    url,
    headers: Object.fromEntries(
      filled(Object.entries(endpoint.headers)).map(([name, value]) => [name.toLowerCase(), value]),
    ),
    body: endpoint.method === 'POST' ? (fillJson(endpoint.body ?? {}) as JsonObject) : undefined,
  };
  setQuery(url, [
    ...url.searchParams,
    ...filled([...new URLSearchParams(query), ...Object.entries(endpoint.parameters)]),
  ]);
  return request;
}

function pathSegment(value: string): string {
  // However they are encoded, these would lead to another path.
  if (/^\.{0,2}$/.test(value)) refuse('source', `“${value}” cannot be put in a URL’s path.`);
  return encodeURIComponent(value);
}

/** `URLSearchParams` would write a space as +, which not every API reads as one. */
function setQuery(url: URL, pairs: [string, string][]): void {
  url.search = pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');
}

function parameterOf({ url, body }: PageRequest, name: string): unknown {
  return body && Object.hasOwn(body, name) ? body[name] : url.searchParams.get(name);
}

/** Sets a parameter in the body, if the body already has one of that name, and otherwise in the URL. */
function withParameter(request: PageRequest, name: string, value: unknown): PageRequest {
  if (request.body && Object.hasOwn(request.body, name))
    return { ...request, body: { ...request.body, [name]: value } };
  const url = new URL(request.url);
  url.searchParams.set(name, String(value));
  setQuery(url, [...url.searchParams]);
  return { ...request, url };
}

export function identityOf({ url, body }: PageRequest): string {
  return `${url.href} ${stringify(body)}`;
}

export function isPaged({ transformers }: Endpoint): boolean {
  return transformers.some(({ type }) => type !== 'output');
}

export function hasCursor({ transformers }: Endpoint): boolean {
  return transformers.some(({ type }) => type === 'translating');
}

/** The request for the page after this one, or null at the end. */
export function nextRequest(
  endpoint: Endpoint,
  request: PageRequest,
  page: Page,
  records: number,
): PageRequest | null {
  const steps = endpoint.transformers.filter((transformer) => transformer.type !== 'output');
  if (steps.length === 0 || isTerminated(endpoint, page)) return null;
  // An empty page is the end, unless it brings a new cursor, behind which there may still be rows.
  if (records === 0 && !hasCursor(endpoint)) return null;

  let next: PageRequest | null = request;
  for (const step of steps)
    next &&= step.type === 'translating' ? translate(next, step, page) : increment(next, step, page, records);
  return next && identityOf(next) !== identityOf(request) ? next : null;
}

export function isTerminated({ terminator }: Endpoint, page: Page): boolean {
  if (!terminator) return false;
  const found = select(page, terminator.selector);
  const wanted = terminator.equalsSelector ? select(page, terminator.equalsSelector) : terminator.value;
  return isSame(found, wanted);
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
  // Of a link, only the cursor is taken: it may name another host, where the credentials would not follow.
  if (parameter)
    return withParameter(request, parameter, URL.parse(String(value))?.searchParams.get(parameter) ?? value);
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
  if (!isPlain(from) || !/^-?\d+$/.test(String(from)))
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
