import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import { pagingSigns } from '../connector/paging-signs.ts';
import { isPlain, select } from '../connector/selectors.ts';
import type { PageRequest } from './page-request.ts';
import { hasCursor, identityOf, isPaged, isTerminated, nextRequest } from './paging.ts';
import { type Page, recordsOf } from './read-page.ts';

export const MAX_PAGES = 100_000;
const MAX_EMPTY_PAGES_FOLLOWED = 5;

interface Walk {
  /** A 404 is a failure, unless the page `mayBeMissing`. */
  fetch(request: PageRequest, mayBeMissing: boolean): Promise<Page>;
  /** Stores a page's records, and returns how many of them this pass had not had already. */
  store(records: unknown[], total: number | null): number;
  note(text: string): void;
  /** No records would empty a table, so only a list can say that there are none. */
  needsList: boolean;
}

const WHOLE = { depth: 64, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };
const digestOf = (text: string) => createHash('sha1').update(text).digest('base64');

function totalOf(page: Page, endpoint: Endpoint): number | null {
  const said = endpoint.total && select(page, endpoint.total);
  return isPlain(said) && /^\d+$/.test(String(said)) ? Number(said) : null;
}

/** Of the page at which the paging has ended. Where that found its cursor and chose to stop, another is no sign. */
function saysMore(page: Page, number: number, endpoint: Endpoint): boolean {
  const { flag, offersNext, hasLaterPage } = pagingSigns(page, number);
  const hasLostCursor = endpoint.transformers.some(
    (one) => one.type === 'translating' && select(page, one.selector) === undefined,
  );
  return flag?.saysMore ?? (hasLaterPage || (offersNext && (hasLostCursor || !isPaged(endpoint))));
}

function looksFull(page: Page, records: number): boolean {
  const { flag, total, lastPage, pageSize } = pagingSigns(page);
  return !flag && !total && !lastPage && records > 0 && Number(pageSize?.value) === records;
}

/** Fetches one pass over an endpoint, from its first request to its end. */
export async function walkPages(
  endpoint: Endpoint,
  first: PageRequest,
  { fetch, store, note, needsList }: Walk,
): Promise<void> {
  const asked = new Set<string>();
  let [received, emptyPagesRunning, hasHadList] = [0, 0, false];
  let total = null as number | null;
  let lastDigest: string | null = null;
  let [firstSize, lastSize] = [0, 0];

  // Apart from the loop, so that no page is held while the next is awaited. V8 answers that by growing its heap.
  async function takePage(request: PageRequest, number: number): Promise<PageRequest | null> {
    // Asked for a page past their last, some APIs answer 404, and some repeat the last.
    const mayBePastEnd =
      number > 1 && (total === null ? !hasCursor(endpoint) && lastSize < firstSize : received >= total);
    const page = await fetch(request, mayBePastEnd);
    if (page.status === 404 && mayBePastEnd) return null;
    if (page.status === 404 && number > 1) refuse('source', `Page ${number} was not found.`);
    const { records, isList } = recordsOf(page, endpoint);
    if (records.length > 0 && hasHadList && !isList)
      refuse('source', `Page ${number} is not a list of records, as the earlier pages were.`);
    if (number === 1 && needsList && !isList && records.length === 0)
      refuse(
        'source',
        'It had records before, and the reply has no list of them at all, not even an empty one.',
      );
    // A cursor may well point at a record that has come already, but not at a whole page of them.
    const digest =
      records.length > (hasCursor(endpoint) ? 1 : 0)
        ? digestOf(`${records.length} ${inspect([records[0], records.at(-1)], WHOLE)}`)
        : null;
    if (digest && digest === lastDigest) {
      if (mayBePastEnd) return null;
      refuse(
        'source',
        'The API sent the same page twice, so it may be ignoring the paging parameter. Check its name, or add a terminator.',
      );
    }
    lastDigest = digest;
    [firstSize, lastSize] = [firstSize || records.length, records.length];
    hasHadList ||= isList;
    emptyPagesRunning = records.length > 0 ? 0 : emptyPagesRunning + 1;

    if (records.length > 0 || total === null) total = totalOf(page, endpoint) ?? total;
    received += store(records, total);
    const next = nextRequest(endpoint, request, page, records.length);
    const isLast = !next && (hasHadList || records.length === 0);
    if (
      isLast &&
      (total === null || received >= total) &&
      !isTerminated(endpoint, page) &&
      saysMore(page, number, endpoint)
    )
      refuse(
        'source',
        `Page ${number} says that there are more records, but the paging does not lead to them. Check the paging.`,
      );
    if (!isPaged(endpoint) && total === null && looksFull(page, records.length))
      note(
        'Its one page is full, so there may be more records. Test it in the builder, which looks for its paging.',
      );
    return next;
  }

  for (let request: PageRequest | null = first, number = 1; request; number++) {
    if (asked.add(digestOf(identityOf(request))).size < number) {
      // An empty page is an end, unless its cursor is new.
      if (emptyPagesRunning > 0) break;
      refuse('source', `Its pages go round in a loop: page ${number} would repeat an earlier request.`);
    }
    if (emptyPagesRunning > MAX_EMPTY_PAGES_FOLLOWED) {
      note('It was ended after six empty pages running, although the API still offered another.');
      break;
    }
    if (number > MAX_PAGES) refuse('source', 'It has more than 100,000 pages, which is Muster’s limit.');
    request = await takePage(request, number);
  }
  if (endpoint.total && total === null && received > 0)
    note(`There was no count at “${endpoint.total}”, so the number of records could not be checked.`);
  if (total !== null && received < total) {
    refuse(
      'source',
      `The API says that it has ${total} records, but only ${received} arrived. Check the paging.`,
    );
  }
}
