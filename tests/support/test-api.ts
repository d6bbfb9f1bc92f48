import { onTestFinished } from 'vitest';
import type { SourceSecrets } from '../../core/contract/connector.ts';
import type { CallInput, CallName } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/result.ts';
import type { Extraction, TableValue } from '../../core/contract/sources.ts';
import { createEngine } from '../../core/engine.ts';
import type { Keychain } from '../../core/system/keychain.ts';
import { listenOnLoopback } from '../../core/system/loopback.ts';
import { scratchFolder } from './scratch-folder.ts';
import { memoryKeychain } from './test-engine.ts';
import { VirtualClock } from './virtual-clock.ts';

interface Asked {
  method: string;
  /** The path and query, as they were sent. */
  target: string;
  path: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  body: string;
}

/** Gives a `Response`, text to be sent as it is, or anything else to be sent as JSON. */
export type Answer = (asked: Asked) => unknown;
export type Row = Record<string, TableValue>;

/** A loopback API that remembers what it was asked. It ends with the test. */
export async function startApi(answer: Answer) {
  const api = {
    origin: '',
    answer,
    asked: [] as Asked[],
    targets: () => api.asked.map(({ target }) => target),
  };
  const server = await listenOnLoopback({
    async fetch(request: Request) {
      const url = new URL(request.url);
      const asked = {
        method: request.method,
        target: url.pathname + url.search,
        path: url.pathname,
        query: Object.fromEntries(url.searchParams),
        headers: Object.fromEntries(request.headers),
        body: await request.text(),
      };
      api.asked.push(asked);
      const reply = await api.answer(asked);
      if (reply instanceof Response) return reply;
      return typeof reply === 'string' ? new Response(reply) : Response.json(reply);
    },
  });
  onTestFinished(server.close);
  api.origin = server.origin;
  return api;
}

/** Answers with each reply in turn, and then with a 404. */
export function inTurn(...replies: unknown[]): Answer {
  return () => (replies.length > 0 ? replies.shift() : withStatus(404));
}

export function withStatus(
  status: number,
  body: unknown = {},
  headers: Record<string, string> = {},
): Response {
  return Response.json(body, { status, headers });
}

export const CURSOR = { type: 'translating', selector: 'next', parameter: 'cursor' };
export const SINCE = { name: 'since', type: 'date', value: 'ProcessedTo' };
export const output = (name: string, selector = 'id') => ({ type: 'output', selector, name });
export const withIds = (...ids: unknown[]) => ids.map((id) => ({ id }));

interface SourceSetup {
  /** Laid over an endpoint `people` with its records at `data`. */
  endpoint?: object;
  /** More endpoints. */
  others?: object[];
  connector?: object;
  secrets?: SourceSecrets;
  keychain?: Keychain;
}

export function connectorFor(baseUrl: string, { endpoint, others = [], connector }: SourceSetup = {}) {
  const people = { name: 'people', path: '/people', records: 'data', ...endpoint };
  return { name: 'hr', baseUrl, requestsPerSecond: 0, endpoints: [people, ...others], ...connector };
}

/** A whole engine on a virtual clock, with one source that reads a loopback API. */
export async function startSource(
  answer: Answer,
  setup: SourceSetup | ((origin: string) => SourceSetup) = {},
) {
  const api = await startApi(answer);
  const first = typeof setup === 'function' ? setup(api.origin) : setup;
  const [home, clock, keychain] = [scratchFolder(), new VirtualClock(), memoryKeychain()];
  const secrets = first.keychain ?? keychain;
  const open = () => createEngine({ home, clock, secrets, resultsFolder: home, proxyFor: async () => null });
  let engine = open();
  onTestFinished(() => engine.close());
  const call = async <Name extends CallName>(name: Name, input: CallInput<Name>) =>
    unwrap(await engine.call(name, input));

  const connector = connectorFor(api.origin, first);
  const { id } = await call('sources.save', { connector, secrets: first.secrets });
  const start = (mode: Extraction['mode'] = 'incremental') =>
    call('extractions.start', { sourceId: id, mode });
  const tables = async () => (await call('sources.tables', { id })).tables;

  /** Whole rows, with the columns that link them. */
  async function linkedRows(table: string): Promise<Row[]> {
    const { columns = [] } = (await tables()).find(({ name }) => name === table) ?? {};
    const { rows } = await call('sources.rows', { id, table, offset: 0, limit: 1000 });
    return rows.map((row) =>
      Object.fromEntries(columns.map((column, index) => [column, row[index] ?? null])),
    );
  }

  return {
    api,
    home,
    clock,
    keychain,
    id,
    connector,
    call,
    start,
    tables,
    linkedRows,
    engine: () => engine,
    /** Runs it to its end. `api.asked` then holds this run's requests alone. */
    async run(mode?: Extraction['mode']) {
      api.asked.length = 0;
      return call('extractions.wait', { id: (await start(mode)).id });
    },
    change: (changes: SourceSetup) =>
      call('sources.save', {
        id,
        connector: connectorFor(api.origin, { ...first, ...changes }),
        secrets: changes.secrets,
      }),
    rows: async (table = 'people') =>
      (await linkedRows(table)).map(({ _row_id, _parent_row_id, _position, ...row }): Row => row),
    column: async (column = 'id', table = 'people') => (await linkedRows(table)).map((row) => row[column]),
    counts: async () => Object.fromEntries((await tables()).map(({ name, rows }) => [name, rows])),
    processedTo: async () => (await call('sources.list', {}))[0]?.processedTo,
    async restart() {
      await engine.close();
      engine = open();
    },
  };
}
