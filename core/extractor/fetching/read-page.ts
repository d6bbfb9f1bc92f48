import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import type { Answered, Api } from './api-client.ts';
import { parseJson } from './json.ts';
import type { Page } from './paging.ts';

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
    json: parseJson(text),
  };
}

/** Refuses a page that is an error, or is not data. */
export function checkPage(page: Page, { notFoundIsEmpty, dependsOn }: Endpoint, api: Api): Page {
  const { status, json, text } = page;
  if (status === 204 || (status === 404 && notFoundIsEmpty && dependsOn)) return page;
  if (status >= 300) {
    const said = json === undefined ? '' : ` It said: ${api.hide(text).slice(0, 300)}`;
    refuse('source', `The API answered with status ${status}.${ADVICE[status] ?? ''}${said}`);
  }
  if (json === undefined)
    refuse(
      'source',
      `The reply is not JSON${/^\s*</.test(text) ? ', but a web page. A sign-in page or a proxy may be in the way' : ''}.`,
    );
  return page;
}
