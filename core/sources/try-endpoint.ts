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
import { firstRequest } from './fetching/page-request.ts';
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

  /** The test shows the latest request and reply, so a parent that fails is the one that is shown. */
  async function firstPage(endpoint: Endpoint, scope: Scope | null) {
    const [bindings] = passes(variablesUsed(connector, endpoint), connector, { now, processedTo: null });
    const requestFor = (one: Endpoint) =>
      firstRequest(api.baseUrl, one, { ...bindings, ...scope?.values }, connector.startDate);
    const answered = await api.send(requestFor(endpoint), signal);
    const page = pageOf(answered, api);
    Object.assign(test, shown(answered, page.headers, api));
    checkPage(page, endpoint);
    return { requestFor, page, safe: { ...page, json: parseJson(api.hide(page.text)) ?? page.json } };
  }

  async function tableOf(endpoint: Endpoint, records: unknown[], scope: Scope | null) {
    sourceDatabase.claimName(endpoint.name);
    const table = await EndpointTable.open(sourceDatabase, endpoint, 'full');
    table.write(records, scope, table.firstRowId);
    return table;
  }

  try {
    let scope: Scope | null = null;
    for (const parent of ancestorsOf(connector, wanted).reverse()) {
      const { safe } = await firstPage(parent, scope);
      const table = await tableOf(parent, recordsOf(safe, parent).records, scope);
      scope =
        [...table.scopes().each].find((one) => isUsable(one, wanted)) ??
        refuse('source', `The first page of “${parent.name}” has no record with its outputs.`);
    }

    const { requestFor, page, safe } = await firstPage(wanted, scope);
    test.proposal = propose(wanted, safe);
    const meant = { ...wanted, records: test.proposal.records ?? wanted.records };
    if (!isPaged(wanted)) {
      const { proposal, notes } = await provePaging(meant, page, requestFor, api, signal);
      Object.assign(test, { proposal: { ...test.proposal, ...proposal }, notes });
    }

    const { records } = recordsOf(safe, wanted);
    test.parts = partsOf(recordsOf(safe, meant).records.filter(isObject), meant);
    const table = await tableOf(wanted, records, scope);
    const next = nextRequest(wanted, requestFor(wanted), page, records.length);
    test.notes.push(...table.idleRuleNotes([false]));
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
