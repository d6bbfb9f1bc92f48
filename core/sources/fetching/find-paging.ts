import { stringify } from 'lossless-json';
import type { Endpoint } from '../../contract/connector.ts';
import type { Proposal } from '../../contract/sources.ts';
import { counted } from '../../contract/words.ts';
import { pagingGuesses } from '../connector/paging-guesses.ts';
import { pagingSigns } from '../connector/paging-signs.ts';
import { follower, isPlain } from '../connector/selectors.ts';
import { isPaged, nextRequest, type PageRequest } from './page-request.ts';
import { checkPage, type Page, pastEndStatus, recordsOf } from './read-page.ts';

/** Each look is twice as far on as the last, where pages can be skipped. */
const MOST_LOOKS_FOR_END = 14;
const NOT_WORKED_OUT =
  'The API says that it has more records, and Muster could not work out how to ask for them. Set the paging from the API’s own documentation: until then, a run will fail.';
const NO_END =
  'Muster could not check how the API ends its pages. A run fails if it cannot be sure of having every record.';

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

/** A wrong guess at the paging may not fit the reply at all, or may make the API answer with an error. */
function nullIfRefused<T>(work: () => T): T | null {
  try {
    return work();
  } catch {
    return null;
  }
}

/** Whether the API says that it has more records than are on its first page. */
function saysItHasMore({ page, endpoint }: FirstPage): boolean {
  const { saysMore, total } = pagingSigns(page, endpoint);
  return saysMore || Number(total?.value) > recordsOf(page, endpoint).records.length;
}

/** Tries the usual ways of paging, or only a `known` one, and returns the first that the API heeds. */
export async function findPaging(
  first: FirstPage,
  known?: Proposal,
): Promise<{ paging: Proposal; hasMore: boolean } | undefined> {
  const { endpoint, page, requestFor, fetch } = first;
  const { records } = recordsOf(page, endpoint);
  const had = new Set(identitiesIn(page, endpoint));
  const identitiesIfAny = (reply: Page) =>
    nullIfRefused(() => identitiesIn(reply, { ...endpoint, notFoundIsEmpty: false }));
  for (const paging of known ? [known] : pagingGuesses(endpoint, page, records)) {
    const paged = { ...endpoint, ...paging };
    const request = requestFor(paged);
    const next = nullIfRefused(() => nextRequest(paged, request, page, records.length));
    if (!next) continue;
    const reply = await fetch(next);
    const second = paging.parameters && pastEndStatus(reply) ? [] : identitiesIfAny(reply);
    if (!second) continue;
    // An empty page shows as well as a new one that the parameter is heeded. The last record may come again, as the
    // one that a cursor points at.
    const again = second.filter((one) => had.has(one)).length;
    if (second.length === 0 ? saysItHasMore(first) : again === second.length || again > 1) continue;
    // Pages that are numbered from 0 would otherwise be read from their second.
    const start = paging.parameters && !known ? identitiesIfAny(await fetch(request)) : [...had];
    if (start?.length && start.every((one) => had.has(one))) return { paging, hasMore: second.length > 0 };
  }
  return undefined;
}

/**
 * Goes past a paged endpoint's last page, and returns the setting for what the API does there, if it needs one.
 * Undefined means that the end was not reached, or that the API gave no page but its first.
 */
async function findEnding(first: FirstPage, endpoint: Endpoint): Promise<Proposal | undefined> {
  let [request, page] = [first.requestFor(endpoint), first.page];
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
    page = await first.fetch(request);
    const afterLastPage = pastEndStatus(page);
    if (afterLastPage) return { afterLastPage };
  }
  return undefined;
}

function notChecked(records: number): string {
  const why =
    records > 0
      ? `it found no page after the first, which has ${counted(records, 'record')}`
      : 'there are no records';
  return `Muster could not check the paging, because ${why}. If the API’s documentation mentions pages, set the paging from that.`;
}

/** For the builder: proposes the paging that the API really heeds, and how it ends. The notes say what is unproved. */
export async function provePaging(first: FirstPage): Promise<{ proposal: Proposal; notes: string[] }> {
  const { endpoint, page } = first;
  const { records, isList } = recordsOf(page, endpoint);
  if (!isList) return { proposal: {}, notes: [] };
  if (records.length === 0) return { proposal: {}, notes: [notChecked(0)] };

  const paging = isPaged(endpoint) ? {} : (await findPaging(first))?.paging;
  if (paging) {
    const ending = await findEnding(first, { ...endpoint, ...paging });
    const isNews = ending?.afterLastPage !== endpoint.afterLastPage;
    return {
      proposal: { ...paging, ...(isNews && ending) },
      notes: ending || endpoint.afterLastPage ? [] : [NO_END],
    };
  }
  if (saysItHasMore(first)) return { proposal: {}, notes: [NOT_WORKED_OUT] };
  // An empty cursor shows where the next one will be. If the guess is wrong, the first run to meet a second page fails.
  const proposal = pagingSigns(page, endpoint).next ? pagingGuesses(endpoint, page, records)[0] : undefined;
  return { proposal: proposal ?? {}, notes: [notChecked(records.length)] };
}
