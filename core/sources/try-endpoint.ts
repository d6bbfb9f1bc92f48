import type { Connector, Endpoint } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import type { SourceTest } from '../contract/sources.ts';
import { problemOf } from '../system/problems.ts';
import { ancestorsOf } from './connector/endpoint-plans.ts';
import { pagingSigns } from './connector/paging-signs.ts';
import { propose } from './connector/proposal.ts';
import { partsOf } from './connector/record-parts.ts';
import { isObject, isPlain, parseJson } from './connector/selectors.ts';
import { passes, variablesUsed } from './connector/variables.ts';
import type { Answered, Api } from './fetching/api-client.ts';
import { type FirstPage, provePaging } from './fetching/find-paging.ts';
import { firstRequest, nextRequest, type PageRequest } from './fetching/page-request.ts';
import { checkPage, pageOf, recordsOf } from './fetching/read-page.ts';
import { EndpointTable, isUsable, type Scope } from './tables/endpoint-table.ts';
import { SourceDatabase } from './tables/source-database.ts';
import { describeTables, TableReader } from './tables/table-reader.ts';

const SHOWN = { items: 5, rows: 10, chars: 20_000 };

/** A dependent endpoint is tried for this many of its parent's records, since only a full one shows its paging. */
const MOST_PARENTS = 20;
/** Several parents' paging is tried, since the one with the most records may have exactly one page. */
const MOST_PAGINGS_TRIED = 3;

/** Fetches an endpoint's first page, after its parents', into tables that are thrown away, and proves its paging. */
export async function tryEndpoint(
  connector: Connector,
  name: string,
  api: Api,
  now: Date,
  signal: AbortSignal,
): Promise<SourceTest> {
  const wanted =
    connector.endpoints.find((endpoint) => endpoint.name === name) ??
    refuse('notFound', `There is no endpoint “${name}”.`);
  const sourceDatabase = new SourceDatabase(':memory:');
  const test: SourceTest = {
    request: null,
    reply: null,
    tables: [],
    parts: [],
    nextUrl: null,
    proposal: {},
    problem: null,
    notes: [],
  };

  const fetch = async (request: PageRequest) => pageOf(await api.send(request, signal), api);

  /** The test shows the latest request and reply, so a parent that fails is the one that is shown. */
  async function firstPage(given: Endpoint, scope: Scope | null) {
    const [bindings] = passes(variablesUsed(connector, given), connector, { now, processedTo: null });
    const requestFor = (one: Endpoint) =>
      firstRequest(api.baseUrl, one, { ...bindings, ...scope?.values }, connector.startDate);
    const answered = await api.send(requestFor(given), signal);
    const page = pageOf(answered, api);
    const exchange = shown(answered, page.headers, api);
    Object.assign(test, exchange);
    checkPage(page, { ...given, notFoundIsEmpty: true });
    const safe = { ...page, json: parseJson(api.hide(page.text)) ?? page.json };
    const proposal = given === wanted ? propose(given, safe) : {};
    const endpoint = { ...given, records: proposal.records ?? given.records };
    const first: FirstPage = { endpoint, page, requestFor, fetch };
    return { ...first, ...recordsOf(safe, endpoint), scope, exchange, safe, proposal };
  }

  /** The scopes that the first pages of a parent, and of its own parents, offer. */
  async function scopesFor(child: Endpoint): Promise<(Scope | null)[]> {
    const [parent] = ancestorsOf(connector, child);
    if (!parent) return [null];
    const scopes: Scope[] = [];
    for (const scope of await scopesFor(parent)) {
      const table = await tableOf(parent, (await firstPage(parent, scope)).records, scope);
      if (scopes.push(...[...table.scopes().each].filter((one) => isUsable(one, child))) >= MOST_PARENTS)
        break;
    }
    if (scopes.length === 0)
      refuse('source', `The first page of “${parent.name}” has no record with its outputs.`);
    return scopes.slice(0, MOST_PARENTS);
  }

  /** The wanted endpoint's first pages, the fullest first. */
  async function firstPages() {
    const pages = [];
    for (const scope of await scopesFor(wanted)) {
      const first = await firstPage(wanted, scope);
      pages.push(first);
      if (first.isList ? pagingSigns(first.page, first.endpoint).saysMore : first.records.length > 0) break;
    }
    const isMissing = ({ page }: FirstPage) => Number(page.status === 404);
    return pages.sort((a, b) => b.records.length - a.records.length || isMissing(a) - isMissing(b));
  }

  async function tableOf(endpoint: Endpoint, records: unknown[], scope: Scope | null) {
    sourceDatabase.claimName(endpoint.name);
    const table = await EndpointTable.open(sourceDatabase, endpoint, 'full');
    table.write(records, scope, table.firstRowId);
    return table;
  }

  try {
    const pages = await firstPages();
    const fullest = pages[0] ?? refuse('internal', 'No page was asked for.');
    const { endpoint: meant, page, requestFor, scope, safe } = fullest;
    Object.assign(test, fullest.exchange);
    checkPage(page, wanted);
    let paging = await provePaging(fullest);
    for (const other of pages.slice(1, MOST_PAGINGS_TRIED))
      if (paging.notes.length > 0 && other.records.length === fullest.records.length)
        paging = await provePaging(other);
    const hasEmptyParent = !wanted.notFoundIsEmpty && pages.some((one) => one.page.status === 404);
    test.proposal = {
      ...fullest.proposal,
      ...paging.proposal,
      ...(hasEmptyParent && { notFoundIsEmpty: true }),
    };

    const { records } = recordsOf(safe, wanted);
    test.parts = partsOf(fullest.records.filter(isObject), meant);
    const table = await tableOf(wanted, records, scope);
    const next = nextRequest(wanted, requestFor(wanted), page, records.length);
    // Until the endpoint says where its records are, no rule about their parts can match.
    test.notes = [...paging.notes, ...(meant.records === wanted.records ? table.idleRuleNotes([false]) : [])];
    test.nextUrl = next && api.hide(next.url.href);
    test.tables = describeTables(sourceDatabase, name).map((table) => ({
      ...table,
      sample: [...new TableReader(sourceDatabase, table.name).rows('', 0, SHOWN.rows)],
    }));
  } catch (error) {
    test.problem = api.hide(problemOf(error).message);
  } finally {
    sourceDatabase.database.close();
  }
  return test;
}

function shown(
  { request, reply }: Answered,
  replyHeaders: Record<string, string>,
  api: Api,
): Pick<SourceTest, 'request' | 'reply'> {
  const hidden = (headers: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [
        name,
        /^(set-cookie|authorization)$/.test(name) ? '[hidden]' : api.hide(value),
      ]),
    );
  const text = api.hide(reply.text);
  return {
    request: {
      method: request.method,
      url: api.hide(request.url.href),
      headers: hidden(request.headers),
      body: request.body ? api.hide(request.body) : null,
    },
    reply: {
      status: reply.status,
      headers: hidden(replyHeaders),
      json: shortened(parseJson(text) ?? null, 0),
      text: text.slice(0, SHOWN.chars),
    },
  };
}

function shortened(value: unknown, depth: number): unknown {
  if (depth > 20) return '…';
  if (Array.isArray(value)) return value.slice(0, SHOWN.items).map((item) => shortened(item, depth + 1));
  if (isObject(value)) {
    const entries = Object.entries(value)
      .filter(([name]) => name !== '__proto__')
      .slice(0, 200);
    return Object.fromEntries(entries.map(([name, inner]) => [name, shortened(inner, depth + 1)]));
  }
  return typeof value === 'object' && isPlain(value) ? String(value) : value;
}
