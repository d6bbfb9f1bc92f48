import type { Endpoint, Transformer } from '../../contract/connector.ts';
import { selectorOf } from '../../contract/selector-steps.ts';
import type { Proposal } from '../../contract/sources.ts';
import { type Place, pagingSigns, wordsOf } from './paging-signs.ts';
import { isObject, isPlain, type Reply, recordsPathOf } from './selectors.ts';

const CURSORS = [
  'cursor',
  'after',
  'page_token',
  'pageToken',
  'starting_after',
  'next',
  'page[after]',
  'page',
  'offset',
];
const AFTER_AN_ID = ['starting_after', 'after', 'since_id', 'after_id'];

/** The parameters that may take a cursor, beginning with those that its own name suggests. */
function parametersFor(next: Place): string[] {
  const name = next.steps.at(-1) ?? '';
  const bare = name.replace(/^next_?(.)/i, (_, first: string) => first.toLowerCase());
  return [...new Set([...(/^(next|endcursor)$/i.test(name) ? [] : [bare]), ...CURSORS, name])];
}

/** The ways in which an endpoint may be paged, the likeliest first. None is to be trusted until it has been tried. */
export function pagingGuesses(endpoint: Endpoint, reply: Reply, records: unknown[]): Proposal[] {
  const { flag, next, nextHeader, token, page, lastPage, offset, hasLink } = pagingSigns(reply, endpoint);
  const ending: Proposal =
    flag && !endpoint.terminator
      ? { terminator: { selector: selectorOf(flag.steps), value: flag.atEnd } }
      : {};
  const using = (transformer: Transformer): Proposal => ({
    transformers: [transformer, ...endpoint.transformers],
    ...ending,
  });
  const sending = (selector: string, parameters: string[]) =>
    parameters.map((parameter) => using({ type: 'translating', selector, parameter }));
  const counting = (parameter: string, from: unknown, step: 1 | 'records'): Proposal => ({
    ...using({ type: 'incrementing', parameter, step }),
    parameters: {
      ...(!Object.hasOwn(endpoint.body ?? {}, parameter) && { [parameter]: String(from) }),
      ...endpoint.parameters,
    },
  });

  const guesses: Proposal[] = hasLink ? [using({ type: 'translating', selector: 'link:next' })] : [];
  if (next) {
    const selector = selectorOf(next.steps);
    const isUrl = /^(https?:\/\/|\/|\?)/.test(String(next.value)) || /(url|link|href)$/.test(wordsOf(next));
    guesses.push(
      ...(isUrl ? [using({ type: 'translating', selector })] : sending(selector, parametersFor(next))),
    );
  }
  if (nextHeader) guesses.push(...sending(`header:${nextHeader}`, CURSORS));
  if (token) guesses.push(...sending(selectorOf(token.steps), parametersFor(token)));
  const namesFor = ({ steps }: Place, usual: string) => [...new Set([usual, steps.at(-1) ?? usual])];
  if (offset)
    guesses.push(...namesFor(offset, 'offset').map((name) => counting(name, offset.value, 'records')));
  // A count of pages is the number of the last only where they are numbered from 1.
  const last = page &&
    lastPage &&
    Number(page.value) === 1 && {
      terminator: { selector: selectorOf(page.steps), equalsSelector: lastPage.selector },
    };
  if (page)
    guesses.push(...namesFor(page, 'page').map((name) => ({ ...counting(name, page.value, 1), ...last })));
  const final = records.at(-1);
  if (isObject(final) && isPlain(final.id))
    guesses.push(...sending(`${recordsPathOf(endpoint)}[-1].id`, AFTER_AN_ID));
  if (!page) guesses.push(counting('page', 1, 1), counting('page', 0, 1), counting('page[number]', 1, 1));
  if (!offset) guesses.push(...['offset', 'skip', '$skip'].map((name) => counting(name, 0, 'records')));
  return guesses;
}
