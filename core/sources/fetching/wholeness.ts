import { describePaging, type Endpoint } from '../../contract/connector.ts';
import { Refusal } from '../../contract/result.ts';
import type { Proposal } from '../../contract/sources.ts';
import { isWholeNumber, pagingSigns } from '../connector/paging-signs.ts';
import { select } from '../connector/selectors.ts';
import { type FirstPage, findPaging } from './find-paging.ts';
import { hasCursor, isPaged, isTerminated } from './page-request.ts';
import type { Page } from './read-page.ts';

// Every run must show that it has read the whole of each endpoint. All of that judgement is in this file.

/** Pages hold a round number of records. */
const PAGE_SIZES_DIVIDE_BY = 5;
const LARGEST_PAGE = 10_000;
/** After this many full-looking replies with no page behind them, the endpoint is taken to have no pages. */
const MOST_FRUITLESS_SEARCHES = 10;
/** A table with fewer rows may well lose half of them. */
const FEWEST_ROWS_TO_GUARD = 10;

/** `mend` has the endpoint's settings that would put its paging right. */
export function refusePaging(message: string, mend?: Proposal): never {
  throw new Refusal({ code: 'source', cause: 'sourcePaging', message, mend });
}

/** What one pass over an endpoint has read so far, against what the API has said that there is. */
export class Tally {
  /** The API's count of its records. */
  total: number | null = null;
  #received = 0;
  #pages = 0;
  #pageSize = 0;
  /** The size of page that the API says it has given. */
  #statedSize = 0;
  /** What the latest page said, and its size. */
  #last = { size: 0, saysMore: false, hasMore: false, isFinal: false, mayCountPage: false };
  readonly #endpoint: Endpoint;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  /** `fresh` is how many of the page's records this pass had not had already. */
  add(page: Page, endpoint: Endpoint, size: number, fresh: number, isList: boolean): void {
    const signs = pagingSigns(page, endpoint, ++this.#pages);
    this.#received += fresh;
    this.#statedSize ||= Number(signs.pageSize?.value ?? 0);
    this.#pageSize ||= Math.max(size, this.#statedSize);
    const said = endpoint.total ? select(page, endpoint.total) : isList && signs.total?.value;
    const count = isWholeNumber(said) ? Number(said) : null;
    // Under a usual name, a number that is below what has been read counts something else, such as the page.
    const isCount = (one: number | null) => one !== null && one >= this.#received;
    if (count !== null && (size > 0 || this.total === null))
      this.total = [count, this.total].find(isCount) ?? (endpoint.total ? count : null);

    // Where the paging has found its cursor and chosen to stop, another cursor is no sign of more.
    const hasLostCursor = endpoint.transformers.some(
      (one) => one.type === 'translating' && select(page, one.selector) === undefined,
    );
    const hasMore = signs.flag?.saysMore ?? signs.hasLaterPage;
    const isOffered = !signs.flag && signs.offersNext && (hasLostCursor || !isPaged(endpoint));
    const mayHaveMore = isList || this.#pages > 1 || size === 0;
    this.#last = {
      size,
      hasMore,
      saysMore: mayHaveMore && (hasMore || isOffered) && !isTerminated(endpoint, page),
      isFinal: !hasMore && ((signs.flag ?? signs.lastPage) !== undefined || signs.next?.value === null),
      mayCountPage: !endpoint.total && signs.total?.mayCountPage === true,
    };
  }

  /** The API has said that there is more than has been read. */
  get promisesMore(): boolean {
    return this.#last.hasMore || this.#isShort;
  }

  /** Whether a 404, a 400 or a repeated page, in answer to the next request, is only the API's way to end. */
  isEnd(answer: NonNullable<Endpoint['afterLastPage']>): boolean {
    const { size, isFinal, mayCountPage } = this.#last;
    if (this.promisesMore) return false;
    if (answer === this.#endpoint.afterLastPage || isFinal) return true;
    // An API that ignores the paging parameter repeats its first page, and a count of that page agrees.
    if (this.total !== null && !(answer === 'repeat' && mayCountPage)) return true;
    // A page that is asked for by its cursor may be short anywhere.
    return !hasCursor(this.#endpoint) && size < this.#pageSize && (this.#pages > 1 || answer !== 'repeat');
  }

  /** Whether an endpoint with no paging may have sent only its first page. */
  get mayHaveMore(): boolean {
    const { size, saysMore, isFinal } = this.#last;
    if (saysMore || this.#isShort) return true;
    // A count that nobody has vouched for may be of the page alone.
    if (isFinal || (this.#endpoint.total && this.total !== null)) return false;
    return size <= LARGEST_PAGE && (size % PAGE_SIZES_DIVIDE_BY === 0 || size === this.#statedSize);
  }

  /** Refuses a pass that has ended short of what the API says. Returns a note if something could not be checked. */
  close(): string | undefined {
    const { total: selector } = this.#endpoint;
    const orOff = selector
      ? ''
      : ' If that number is no count of these records, tell the endpoint to ignore the API’s counts (“total”: false).';
    if (this.#isShort)
      refusePaging(
        `The API says that it has ${this.total} records, but only ${this.#received} arrived. Test the endpoint, which looks for its paging.${orOff}`,
      );
    if (this.#last.saysMore)
      refusePaging(
        `Page ${this.#pages} says that there are more records, but the paging does not lead to them. Test the endpoint, and check its paging.`,
      );
    const isFull = this.#statedSize > 0 && this.#received === this.#statedSize;
    if (!isPaged(this.#endpoint) && isFull && this.total === null && this.mayHaveMore)
      return 'Its one page is full, and Muster found no other. If the API has more records, set its paging.';
    return selector && this.total === null && this.#received > 0
      ? `There was no count at “${selector}”, so the number of records could not be checked.`
      : undefined;
  }

  get #isShort(): boolean {
    return this.total !== null && this.#received < this.total;
  }
}

/** Makes the check, for all of a run's passes over an endpoint with no paging, that no page lies behind the first. */
export function nextPageCheck(): (first: FirstPage, size: number, mayHaveMore: boolean) => Promise<void> {
  let [largest, fruitless] = [0, 0];
  let heeded: Proposal | undefined;
  return async (first, size, mayHaveMore) => {
    if (size > largest) [largest, fruitless] = [size, 0];
    if (!mayHaveMore || size === 0 || size < largest || fruitless >= MOST_FRUITLESS_SEARCHES) return;
    const { paging, hasMore } = (await findPaging(first, heeded)) ?? {};
    heeded ??= paging;
    if (!heeded) fruitless++;
    const rule = paging?.transformers?.[0];
    if (hasMore && rule)
      refusePaging(
        `It has more records than the ${size} on its first page, and no paging. Its paging should be: ${describePaging(rule)}.`,
        { ...paging, records: first.endpoint.records },
      );
  };
}

/** Refuses a full run that would take a table below half its size. */
export function checkShrinking({ mayShrink }: Endpoint, before: number, after: number): void {
  if (mayShrink || before < FEWEST_ROWS_TO_GUARD || after * 2 >= before) return;
  const message = `The table had ${before} records, and the API now gives ${after}. If this table often shrinks, let it lose more than half of its rows, in the endpoint’s settings (“mayShrink”).`;
  throw new Refusal({ code: 'source', cause: 'sourceShrank', message });
}
