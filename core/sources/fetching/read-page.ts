import { stringify } from 'lossless-json';
import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { isBusy } from '../../system/http/retry.ts';
import { follower, isObject, isPlain, parseJson, type Reply, recordsPathOf } from '../connector/selectors.ts';
import { pivoted } from '../tables/flattener.ts';
import { pivotsOf } from '../tables/pruner.ts';
import type { Answered, Api } from './api-client.ts';

export interface Page extends Reply {
  /** After any redirects. */
  url: URL;
  status: number;
  text: string;
  isGarbled?: true;
  /** Hides secrets in text from the reply, and only then cuts it short, so that no part of a secret is left. */
  quote(said: string): string;
}

const MAX_QUOTED_CHARS = 300;

const ADVICE: Record<number, string> = {
  401: ' Check the source’s sign-in.',
  403: ' Check what its sign-in is allowed to read.',
  404: ' Check the base URL and the path.',
};

export function pageOf({ request, reply }: Answered, api: Api): Page {
  const headers = Object.entries(reply.headers).map(([name, value]) => [name, [value].flat().join(', ')]);
  const text = api.hideInData(reply.text);
  return {
    url: request.url,
    status: reply.status,
    headers: Object.fromEntries(headers),
    text,
    isGarbled: reply.isGarbled,
    json: parseJson(text),
    quote: (said) => api.hide(said).slice(0, MAX_QUOTED_CHARS),
  };
}

/** The status of a reply, if it is one with which some APIs answer a request for a page past their last. */
export function pastEndStatus({ status }: Page): 404 | 400 | undefined {
  return status === 404 || status === 400 ? status : undefined;
}

/** Refuses a page that is an error, or is not data. */
export function checkPage(page: Page, { notFoundIsEmpty, dependsOn }: Endpoint): Page {
  const { status, json, text } = page;
  if (status === 204 || (status === 404 && notFoundIsEmpty && dependsOn)) return page;
  if (status >= 300) {
    const said = json === undefined ? '' : ` It said: ${page.quote(text)}`;
    const cause = isBusy(status)
      ? 'sourceDown'
      : status === 401 || status === 403
        ? 'sourceSignIn'
        : 'source';
    refuse('source', `The API answered with status ${status}.${ADVICE[status] ?? ''}${said}`, cause);
  }
  if (json === undefined && /^\s*</.test(text))
    refuse(
      'source',
      'The reply is not JSON, but a web page. A sign-in page or a proxy may be in the way.',
      'sourceDown',
    );
  if (json === undefined) refuse('source', 'The reply is not JSON.');
  if (page.isGarbled)
    refuse(
      'source',
      'The reply is not in UTF-8 and does not name its encoding, so its accented letters cannot be read.',
    );
  return page;
}

function isEmpty(value: unknown): boolean {
  return value === null || ((isObject(value) || Array.isArray(value)) && Object.keys(value).length === 0);
}

/** What an object says has gone wrong, if anything. */
function errorIn(json: unknown): unknown {
  if (!isObject(json)) return undefined;
  const saysNo =
    json.success === false || json.ok === false || /^(error|fail(ed|ure)?)$/i.test(textOf(json.status));
  const isBareMessage = Object.keys(json).length === 1 && (json.message || json.detail);
  const error = [json.error, json.errors].find((one) => one && !isEmpty(one));
  return error || isBareMessage || (saysNo && (json.message || json));
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** An object with a key or an ID is a record, even one that tells of some error of its own. */
function isRecord(json: object, { keys }: Endpoint): boolean {
  return [...keys, 'id'].some((key) => isPlain(follower(key)(json)));
}

/** A page's rows. A reply that should have rows and has none to show is a failure, never an end. */
export function recordsOf(page: Page, endpoint: Endpoint): { records: unknown[]; isList: boolean } {
  const { json, status } = page;
  if (status === 204 || status === 404) return { records: [], isList: false };
  const path = recordsPathOf(endpoint);
  const found = endpoint.records?.endsWith('?') && Array.isArray(json) ? json : follower(path)(json);

  const isDoubtful = isObject(found) && !isRecord(found, endpoint);
  const error = (isDoubtful && errorIn(found)) || ((!found || isEmpty(found) || isDoubtful) && errorIn(json));
  if (error) {
    const said = page.quote(textOf(error) || (stringify(error) ?? ''));
    refuse('source', `The API reported an error in place of records: ${said}`);
  }
  if (found === undefined) refuse('source', `The reply has no “${path}”, where its records should be.`);
  if (isPlain(found)) refuse('source', `${path ? `“${path}”` : 'The reply'} is a single value, not records.`);
  if (Array.isArray(found)) return { records: found, isList: true };
  if (!isObject(found) || isEmpty(found)) return { records: [], isList: false };

  const { pivotPaths } = endpoint;
  const isPivoted =
    pivotsOf(pivotPaths).some((steps) => steps.length === 0) ||
    (pivotPaths.includes(path) && follower(path)(found) === undefined);
  return {
    records: isPivoted ? Object.entries(found).map(pivoted) : [found],
    isList: isPivoted && path !== '',
  };
}
