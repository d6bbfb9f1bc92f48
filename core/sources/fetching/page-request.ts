import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { isObject, type JsonObject } from '../connector/selectors.ts';
import { type Bindings, PLACEHOLDER, placeholdersIn } from '../connector/variables.ts';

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

export function parameterOf({ url, body }: PageRequest, name: string): unknown {
  return body && Object.hasOwn(body, name) ? body[name] : url.searchParams.get(name);
}

/** It goes in the body if that has it, and otherwise in the URL. */
export function withParameter(request: PageRequest, name: string, value: unknown): PageRequest {
  if (request.body && Object.hasOwn(request.body, name))
    return { ...request, body: { ...request.body, [name]: value } };
  const url = new URL(request.url);
  url.searchParams.set(name, String(value));
  setQuery(url, [...url.searchParams]);
  return { ...request, url };
}
