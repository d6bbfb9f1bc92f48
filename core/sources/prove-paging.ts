import type { Proposal } from '../contract/sources.ts';
import { counted } from '../contract/words.ts';
import { pagingGuesses } from './connector/paging-guesses.ts';
import { pagingSigns } from './connector/paging-signs.ts';
import { type FirstPage, findEnding, findPaging } from './fetching/find-paging.ts';
import { isPaged } from './fetching/paging.ts';
import { recordsOf } from './fetching/read-page.ts';

const NOT_WORKED_OUT =
  'The API says that it has more records, and Muster could not work out how to ask for them. Set the paging from the API’s own documentation: until then, a run will fail.';
const NO_END =
  'Muster could not check how the API ends its pages. A run fails if it cannot be sure of having every record.';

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
    const ending = await findEnding({ ...first, endpoint: { ...endpoint, ...paging } });
    const isNews = ending?.afterLastPage !== endpoint.afterLastPage;
    return {
      proposal: { ...paging, ...(isNews && ending) },
      notes: ending || endpoint.afterLastPage ? [] : [NO_END],
    };
  }
  const { saysMore, total, next } = pagingSigns(page, endpoint);
  if (saysMore || Number(total?.value) > records.length) return { proposal: {}, notes: [NOT_WORKED_OUT] };
  // An empty cursor shows where the next one will be. If the guess is wrong, the first run to meet a second page fails.
  const proposal = next ? pagingGuesses(endpoint, page, records)[0] : undefined;
  return { proposal: proposal ?? {}, notes: [notChecked(records.length)] };
}
