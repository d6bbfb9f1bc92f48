import { stringify } from 'lossless-json';
import type { Endpoint } from '../../contract/connector.ts';
import type { Proposal } from '../../contract/sources.ts';
import { pagingGuesses } from '../connector/paging-guesses.ts';
import { pagingSigns } from '../connector/paging-signs.ts';
import { follower, isPlain } from '../connector/selectors.ts';
import type { PageRequest } from './page-request.ts';
import { nextRequest } from './paging.ts';
import { checkPage, type Page, pastEndStatus, recordsOf } from './read-page.ts';

/** Each look is twice as far on as the last, where pages can be skipped. */
const MOST_LOOKS_FOR_END = 14;

/** An endpoint's first page, and the means to ask for others. */
export interface FirstPage {
  endpoint: Endpoint;
  page: Page;
  /** The first request, as it would be with other settings. */
  requestFor(endpoint: Endpoint): PageRequest;
  fetch(request: PageRequest): Promise<Page>;
}

/** What each record is known by: its key if it has one, since its other values may differ from reply to reply. */
function identitiesIn(page: Page, endpoint: Endpoint): string[] {
  const keys = (endpoint.keys.length > 0 ? endpoint.keys : ['id']).map(follower);
  return recordsOf(checkPage(page, endpoint), endpoint).records.map((record) => {
    const key = keys.map((follow) => follow(record));
    return stringify(key.every(isPlain) ? key : record) ?? '';
  });
}

/** Null for a reply that is an error, as an API may well give to a parameter that it does not know. */
function identitiesIfAny(page: Page, endpoint: Endpoint): string[] | null {
  try {
    return identitiesIn(page, { ...endpoint, notFoundIsEmpty: false });
  } catch {
    return null;
  }
}

/** Tries the usual ways of paging, or only a `known` one, and returns the first that the API heeds. */
export async function findPaging(
  { endpoint, page, requestFor, fetch }: FirstPage,
  known?: Proposal,
): Promise<{ paging: Proposal; hasMore: boolean } | undefined> {
  const { records } = recordsOf(page, endpoint);
  const had = new Set(identitiesIn(page, endpoint));
  const { saysMore, total } = pagingSigns(page, endpoint);
  const isShort = saysMore || Number(total?.value) > records.length;
  for (const paging of known ? [known] : pagingGuesses(endpoint, page, records)) {
    const paged = { ...endpoint, ...paging };
    const request = requestFor(paged);
    const next = nextRequestIfAny(paged, request, page, records.length);
    if (!next) continue;
    const reply = await fetch(next);
    const second = paging.parameters && pastEndStatus(reply) ? [] : identitiesIfAny(reply, endpoint);
    if (!second) continue;
    // An empty page shows as well as a new one that the parameter is heeded. The last record may come again, as the
    // one that a cursor points at.
    const again = second.filter((one) => had.has(one)).length;
    if (second.length === 0 ? isShort : again === second.length || again > 1) continue;
    // Pages that are numbered from 0 would otherwise be read from their second.
    const first = paging.parameters && !known ? identitiesIfAny(await fetch(request), endpoint) : [...had];
    if (first?.length && first.every((one) => had.has(one))) return { paging, hasMore: second.length > 0 };
  }
  return undefined;
}

/** A guess may not fit the reply at all, as when it takes a cursor for an address. */
function nextRequestIfAny(...given: Parameters<typeof nextRequest>): PageRequest | null {
  try {
    return nextRequest(...given);
  } catch {
    return null;
  }
}

/**
 * Goes past a paged endpoint's last page, and returns the setting for what the API does there, if it needs one.
 * Undefined means that the end was not reached, or that the API gave no page but its first.
 */
export async function findEnding({
  endpoint,
  page: first,
  requestFor,
  fetch,
}: FirstPage): Promise<Proposal | undefined> {
  let [request, page] = [requestFor(endpoint), first];
  const seen = new Set<string>();
  for (let look = 0; look < MOST_LOOKS_FOR_END; look++) {
    const identities = identitiesIn(page, endpoint);
    if (identities.length > 0 && seen.has(identities.join()))
      return seen.size > 1 ? { afterLastPage: 'repeat' } : undefined;
    seen.add(identities.join());
    let next = nextRequest(endpoint, request, page, identities.length);
    if (!next || identities.length === 0) return {};
    for (let skipped = 1; next && skipped <= 2 ** look; skipped++) {
      request = next;
      next = nextRequest(endpoint, request, page, identities.length);
    }
    page = await fetch(request);
    const afterLastPage = pastEndStatus(page);
    if (afterLastPage) return { afterLastPage };
  }
  return undefined;
}
