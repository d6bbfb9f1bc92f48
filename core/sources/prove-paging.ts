import { stringify } from 'lossless-json';
import type { Endpoint } from '../contract/connector.ts';
import { Refusal } from '../contract/result.ts';
import type { Proposal } from '../contract/sources.ts';
import { pagingGuesses } from './connector/paging-guesses.ts';
import { pagingSigns } from './connector/paging-signs.ts';
import type { Api } from './fetching/api-client.ts';
import type { PageRequest } from './fetching/page-request.ts';
import { nextRequest } from './fetching/paging.ts';
import { checkPage, type Page, pageOf, recordsOf } from './fetching/read-page.ts';

/** Pages hold a round number of records. */
const PAGE_SIZES_DIVIDE_BY = 5;
const NOT_WORKED_OUT =
  'The API says that it has more records, and Muster could not work out how to ask for them. Set the paging from the API’s own documentation: until then, a run will fail.';
const MAY_HAVE_MORE =
  'This looks like a full page, and Muster could not work out how to ask for another. If the API has more records, set the paging from its own documentation: until then, a run will get only these.';

/** Proposes the paging that really gives a second page, or says that none did. */
export async function provePaging(
  endpoint: Endpoint,
  first: Page,
  firstRequestOf: (endpoint: Endpoint) => PageRequest,
  api: Api,
  signal: AbortSignal,
): Promise<{ proposal: Proposal; notes: string[] }> {
  const { records, isList } = recordsOf(first, endpoint);
  if (!isList || records.length === 0) return { proposal: {}, notes: [] };
  const textsOf = (page: Page) => recordsOf(page, endpoint).records.map((record) => stringify(record));
  const fetchTexts = async (request: PageRequest) =>
    textsOf(checkPage(pageOf(await api.send(request, signal), api), endpoint));
  const had = new Set(textsOf(first));
  const { flag, next, token, total, offersNext, hasLaterPage } = pagingSigns(first);
  const saysMore = (flag?.saysMore ?? (offersNext || hasLaterPage)) || Number(total?.value) > records.length;

  async function works(guess: Proposal): Promise<boolean> {
    const paged = { ...endpoint, ...guess };
    const request = firstRequestOf(paged);
    const next = nextRequest(paged, request, first, records.length);
    if (!next) return false;
    const second = await fetchTexts(next);
    const again = second.filter((text) => had.has(text)).length;
    // An empty page shows as well as a new one that the parameter is heeded, and the records may yet outgrow one.
    // The last record may come again, as the one that the cursor points at.
    if (second.length === 0 ? saysMore : again === second.length || again > 1) return false;
    // Pages that are numbered from 0 would otherwise be read from their second.
    return !guess.parameters || (await fetchTexts(request)).every((text) => had.has(text));
  }

  const guesses = pagingGuesses(endpoint, first, records);
  for (const guess of guesses) {
    const isProved = await works(guess).catch((error) =>
      error instanceof Refusal && error.problem.code === 'source' ? false : Promise.reject(error),
    );
    if (isProved) return { proposal: guess, notes: [] };
  }
  if (saysMore) return { proposal: {}, notes: [NOT_WORKED_OUT] };
  // With one page there is nothing to try. If the guess is wrong, the first run to meet a second page fails.
  if (next) return { proposal: guesses[0] ?? {}, notes: [] };
  const mayHaveMore = !flag && !total && (token || records.length % PAGE_SIZES_DIVIDE_BY === 0);
  return { proposal: {}, notes: mayHaveMore ? [MAY_HAVE_MORE] : [] };
}
