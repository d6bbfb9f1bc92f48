import { createHash } from 'node:crypto';
import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { select } from '../connector/selectors.ts';
import type { PageRequest } from './page-request.ts';
import { extend, identityOf, MAX_PAGES, NO_TRAIL, nextRequest, type Page, recordsOf } from './paging.ts';

export interface Walk {
  fetch(request: PageRequest): Promise<Page>;
  /** Stores a page's records, and returns how many of them this pass had not had already. */
  store(records: unknown[], total: number | null): number;
}

/** Fetches one pass over an endpoint, from its first request to its end. */
export async function walkPages(
  endpoint: Endpoint,
  first: PageRequest,
  { fetch, store }: Walk,
): Promise<void> {
  const asked = new Set<string>();
  let trail = NO_TRAIL;
  let received = 0;
  let total: number | null = null;
  let isList: boolean | undefined;

  for (let request: PageRequest | null = first; request; ) {
    if (trail.pages >= MAX_PAGES)
      refuse(
        'source',
        `It has more than ${MAX_PAGES.toLocaleString('en-GB')} pages, which is Muster’s limit.`,
      );
    const identity = createHash('sha1').update(identityOf(request)).digest('base64');
    if (asked.has(identity))
      refuse(
        'source',
        `Its pages go round in a loop: page ${trail.pages + 1} would repeat an earlier request.`,
      );
    asked.add(identity);

    const page = await fetch(request);
    if (page.status === 404 && trail.pages > 0) refuse('source', `Page ${trail.pages + 1} was not found.`);
    const records = recordsOf(page, endpoint);
    isList ??= Array.isArray(page.json);
    if (isList && records.length > 0 && !Array.isArray(page.json))
      refuse('source', `Page ${trail.pages + 1} is not a list of records, as the earlier pages were.`);

    const said = endpoint.total ? String(select(page, endpoint.total)) : '';
    if (/^\d+$/.test(said) && (records.length > 0 || total === null)) total = Number(said);
    request = nextRequest(endpoint, request, page, records.length, trail);
    trail = extend(trail, page, records.length);
    received += store(records, total);
  }
  if (total !== null && received < total) {
    refuse(
      'source',
      `The API says that it has ${total} records, but only ${received} arrived. Check the paging.`,
    );
  }
}
