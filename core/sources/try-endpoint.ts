import type { Connector, Endpoint } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import type { SourceTest } from '../contract/sources.ts';
import { problemOf } from '../system/problems.ts';
import { ancestorsOf } from './connector/endpoint-plans.ts';
import { propose } from './connector/proposal.ts';
import { partsOf } from './connector/record-parts.ts';
import { isObject, isPlain } from './connector/selectors.ts';
import { passes, variablesUsed } from './connector/variables.ts';
import type { Answered, Api } from './fetching/api-client.ts';
import { parseJson } from './fetching/json.ts';
import { firstRequest, type PageRequest } from './fetching/page-request.ts';
import { isPaged, nextRequest } from './fetching/paging.ts';
import { checkPage, pageOf, recordsOf } from './fetching/read-page.ts';
import { provePaging } from './prove-paging.ts';
import { EndpointTable, isUsable, type Scope } from './tables/endpoint-table.ts';
import { SourceDatabase } from './tables/source-database.ts';
import { describeTables, TableReader } from './tables/table-reader.ts';

const SHOWN = { items: 5, rows: 10, chars: 20_000 };

/** Fetches an endpoint's first page, after the first of each parent's, into tables that are thrown away. With no paging set, it tries for a second. */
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

  async function firstPage(endpoint: Endpoint, scope: Scope | null): Promise<EndpointTable> {
    const [bindings] = passes(variablesUsed(connector, endpoint), connector, { now, processedTo: null });
    const requestFor = (one: Endpoint) =>
      firstRequest(api.baseUrl, one, { ...bindings, ...scope?.values }, connector.startDate);
    const request = requestFor(endpoint);
    const answered = await api.send(request, signal, () => {});
    const page = pageOf(answered, api);
    Object.assign(test, shown(answered, page.headers, api));
    checkPage(page, endpoint);
    const safe = { ...page, json: parseJson(api.hide(page.text)) ?? page.json };
    if (endpoint === wanted) test.proposal = propose(endpoint, safe);
    if (endpoint === wanted && !isPaged(endpoint)) {
      const fetch = async (next: PageRequest) =>
        checkPage(pageOf(await api.send(next, signal, () => {}), api), endpoint);
      const { records = endpoint.records } = test.proposal;
      const { proposal, notes } = await provePaging({ ...endpoint, records }, page, {
        firstRequest: requestFor,
        fetch,
      });
      Object.assign(test, { proposal: { ...test.proposal, ...proposal }, notes });
    }

    const { records } = recordsOf(safe, endpoint);
    if (endpoint === wanted) {
      const meant = { ...endpoint, records: test.proposal.records ?? endpoint.records };
      test.parts = partsOf(recordsOf(safe, meant).records.filter(isObject), meant);
    }
    sourceDatabase.claimName(endpoint.name);
    const table = await EndpointTable.open(sourceDatabase, endpoint, 'full');
    table.write(records, scope, table.firstRowId);
    const next = endpoint === wanted && nextRequest(endpoint, request, page, records.length);
    if (endpoint === wanted) test.notes.push(...table.idleRuleNotes([false]));
    test.nextUrl = next ? api.hide(next.url.href) : null;
    return table;
  }

  try {
    let scope: Scope | null = null;
    for (const parent of ancestorsOf(connector, wanted).reverse()) {
      const table: EndpointTable = await firstPage(parent, scope);
      scope =
        [...table.scopes().each].find((one) => isUsable(one, wanted)) ??
        refuse('source', `The first page of “${parent.name}” has no record with its outputs.`);
    }
    await firstPage(wanted, scope);
    const own = sourceDatabase.tables().filter(({ endpoint }) => endpoint === name);
    test.tables = describeTables(sourceDatabase)
      .filter((table) => own.some((one) => one.name === table.name))
      .map((table) => ({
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
