import { createHash } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { inspect } from 'node:util';
import type { Endpoint } from '../../contract/connector.ts';
import { Refusal, refuse } from '../../contract/result.ts';
import { findRecords } from '../connector/proposal.ts';
import type { FirstPage } from './find-paging.ts';
import { hasCursor, identityOf, isPaged, nextRequest, type PageRequest } from './page-request.ts';
import { checkPage, type Page, pastEndStatus, recordsOf } from './read-page.ts';
import { type nextPageCheck, refusePaging, Tally } from './wholeness.ts';

export const MAX_PAGES = 100_000;
const MAX_EMPTY_PAGES_FOLLOWED = 5;
/** The HTTP client takes this many turns of the event loop to write a request to a connection that it is reusing. */
const TURNS_TO_LEAVE = 3;

interface Walk extends Pick<FirstPage, 'endpoint' | 'requestFor' | 'fetch'> {
  /** Stores a page's records, and returns how many of them this pass had not had already. */
  store(records: unknown[]): number;
  /** Is told the API's count of its records, after each page. */
  onTotal(total: number | null): void;
  note(text: string): void;
  /** No records would empty a table, so only a list can say that there are none. */
  needsList: boolean;
  /** For a dependent endpoint: the record that this pass is for, in words. */
  parent?: string;
  checkNextPage: ReturnType<typeof nextPageCheck>;
}

interface Asked {
  request: PageRequest;
  number: number;
  reply: Promise<Page>;
}

const WHOLE = { depth: 64, maxArrayLength: null, maxStringLength: null, breakLength: Infinity };

const digestOf = (text: string) => createHash('sha1').update(text).digest('base64');

/** Whether a dependent endpoint's 404 only means that the parent has no records. Its other 404s are refused. */
function isEmptyParent({ status }: Page, { endpoint, parent }: Walk): boolean {
  if (!parent || status !== 404) return false;
  if (endpoint.notFoundIsEmpty || endpoint.afterLastPage === 404) return true;
  const message = `The API answered “404 Not found” for ${parent}. If that only means that it has no records, Muster can treat it as empty.`;
  throw new Refusal({ code: 'source', cause: 'sourceRecord', message, mend: { notFoundIsEmpty: true } });
}

/** Fetches one pass over an endpoint, from its first request to its end. */
export async function walkPages(walk: Walk): Promise<void> {
  const { endpoint, fetch, note } = walk;
  const tally = new Tally(endpoint);
  const [asked, seen] = [new Set<string>(), new Set<string>()];
  let [emptyPagesRunning, hasHadList] = [0, false];

  /** Ends the pass at a page that is past the last, or refuses if there may be records behind it. */
  function endAt(number: number, answer: NonNullable<Endpoint['afterLastPage']>): null {
    if (tally.isEnd(answer)) return null;
    if (answer === 'repeat' && number === 2)
      refusePaging(
        'The API sent the same page twice, so it may be ignoring the paging parameter. Check its name, or add a terminator.',
      );
    const what = answer === 'repeat' ? 'repeats an earlier page' : `was answered with status ${answer}`;
    if (tally.promisesMore)
      refusePaging(
        `Page ${number} ${what}, although the API says that it has more records. Check the paging.`,
      );
    return refusePaging(
      `Page ${number} ${what}. If that is how the API ends its pages, Muster can take it as the end.`,
      { afterLastPage: answer },
    );
  }

  /** Sends the request for a page, unless the pass must end before it. */
  function ask(request: PageRequest | null, number: number): Asked | null {
    if (!request) return null;
    if (asked.add(digestOf(identityOf(request))).size < number) {
      // An empty page is an end, unless its cursor is new.
      if (emptyPagesRunning > 0) return null;
      refusePaging(`Its pages go round in a loop: page ${number} would repeat an earlier request.`);
    }
    if (emptyPagesRunning > MAX_EMPTY_PAGES_FOLLOWED) {
      note('It was ended after six empty pages running, although the API still offered another.');
      return null;
    }
    if (number > MAX_PAGES) refusePaging('It has more than 100,000 pages, which is Muster’s limit.');
    const reply = fetch(request);
    // If storing the page before it fails, nothing awaits this reply.
    reply.catch(() => {});
    return { request, number, reply };
  }

  // A function of its own, so that no page is held while the next is awaited, which would make V8 grow its heap.
  async function takePage({ request, number, reply }: Asked): Promise<Asked | null> {
    const page = await reply;
    const pastEnd = pastEndStatus(page);
    if (number > 1 && pastEnd) return endAt(number, pastEnd);
    if (isEmptyParent(page, walk)) return null;
    const { records, isList } = recordsOf(checkPage(page, endpoint), endpoint);
    if (records.length > 0 && hasHadList && !isList)
      refuse('source', `Page ${number} is not a list of records, as the earlier pages were.`);
    if (number === 1 && walk.needsList && !isList && records.length === 0)
      refuse(
        'source',
        'It had records before, and the reply has no list of them at all, not even an empty one.',
      );
    // A cursor may well point at a record that has come already, but not at a whole page of them.
    if (isPaged(endpoint) && records.length > (hasCursor(endpoint) ? 1 : 0)) {
      const digest = digestOf(`${records.length} ${inspect([records[0], records.at(-1)], WHOLE)}`);
      // Records with no key may be alike on two pages, so only a repeat of the first or the latest counts.
      if (seen.has(digest)) return endAt(number, 'repeat');
      for (const older of [...seen].slice(1)) seen.delete(older);
      seen.add(digest);
    }
    hasHadList ||= isList;
    emptyPagesRunning = records.length > 0 ? 0 : emptyPagesRunning + 1;
    // The API prepares the next page while this one is stored.
    const next = ask(nextRequest(endpoint, request, page, records.length), number + 1);
    for (let turn = 0; next && turn < TURNS_TO_LEAVE; turn++) await letOthersRun();
    const fresh = walk.store(records);
    // A reply that is stored as one row may still be a page, whose records are a list inside the row.
    const inner = isList || endpoint.records ? undefined : findRecords(page.json);
    const listing = inner ? { ...endpoint, records: inner } : endpoint;
    const size = inner ? recordsOf(page, listing).records.length : records.length;
    tally.add(page, listing, size, inner ? size : fresh, isList || Boolean(inner));
    walk.onTotal(tally.total);
    if ((isList || inner) && !isPaged(endpoint))
      await walk.checkNextPage({ ...walk, endpoint: listing, page }, size, tally.mayHaveMore);
    return next;
  }

  for (let next = ask(walk.requestFor(endpoint), 1); next; ) next = await takePage(next);
  const unchecked = tally.close();
  if (unchecked) note(unchecked);
}
