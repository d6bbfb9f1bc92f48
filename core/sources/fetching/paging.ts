import { LosslessNumber, stringify } from 'lossless-json';
import type { Endpoint, Transformer } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { isPlain, isSame, select } from '../connector/selectors.ts';
import { type PageRequest, parameterOf, withParameter } from './page-request.ts';
import type { Page } from './read-page.ts';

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
  // An empty page ends it, unless it brings a new cursor, behind which there may still be rows.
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
