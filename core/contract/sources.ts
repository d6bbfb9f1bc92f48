import { z } from 'zod';
import { byId, bytesSchema, call, type Page, type SavedFile } from './call.ts';
import type { CauseCode } from './causes.ts';
import { type Connector, type Endpoint, sourceSecretsSchema } from './connector.ts';
import { pageSchema } from './runs.ts';

export interface Source {
  id: string;
  connector: Connector;
  /** Where its key or token is kept. `none` is for a source that needs no secret. */
  secrets: 'none' | 'keychain' | 'untilClose' | 'missing';
  /** The start of its last good run, unless someone has changed it. */
  processedTo: string | null;
  lastExtraction: Extraction | null;
}

/** A mistake in a connector. `path` leads to its field, as in `['endpoints', 0, 'parameters', 'since']`. */
export interface ConnectorProblem {
  path: (string | number)[];
  message: string;
}

/** `byParent` replaces only the rows of the parents that were fetched. */
export type EndpointMode = 'full' | 'merge' | 'byParent';

export interface EndpointPlan {
  name: string;
  mode: EndpointMode;
  /** Why the endpoint runs in this mode, as a sentence. */
  reason: string;
}

export interface ConnectorCheck {
  problems: ConnectorProblem[];
  /** How each endpoint that is switched on would run incrementally. Empty while there are problems. */
  endpoints: EndpointPlan[];
  /** What saving the connector would do to the jobs that read the source. */
  warnings: string[];
}

export type TableValue = string | number | boolean | null;

export interface SourceTable {
  name: string;
  /** The table whose `_row_id` its `_parent_row_id` refers to. */
  parent: string | null;
  columns: string[];
  rows: number;
}

/** Settings worked out from a first reply. Nothing is proposed for what is already set. */
export type Proposal = Partial<
  Pick<Endpoint, 'records' | 'keys' | 'pivotPaths' | 'transformers' | 'terminator' | 'total' | 'parameters'> &
    Pick<Endpoint, 'afterLastPage' | 'notFoundIsEmpty'>
>;

/** Something that records hold, which can be left out by its `path`. */
export interface RecordPart {
  path: string;
  /** Pay or bank details, going by its name. */
  looksLikePay: boolean;
  leftOutBy: string | null;
}

/** One request and what came of it, with secrets masked. */
export interface SourceTest {
  request: { method: string; url: string; headers: Record<string, string>; body: string | null } | null;
  /** `json` has long arrays cut to their first few items, and is null if the reply was not JSON. */
  reply: { status: number; headers: Record<string, string>; json: unknown; text: string } | null;
  tables: (SourceTable & { sample: TableValue[][] })[];
  parts: RecordPart[];
  /** The URL that would be asked for next, or null if this page would be the last. */
  nextUrl: string | null;
  proposal: Proposal;
  /** Why a run would fail here. */
  problem: string | null;
  notes: string[];
}

export interface EndpointProgress extends EndpointPlan {
  state: 'waiting' | 'fetching' | 'done';
  requests: number;
  records: number;
  /** How far it has got, from 0 to 1, where that can be told. */
  fraction: number | null;
  /** Null until the endpoint is done. The changes take effect only if the whole run finishes. */
  changes: { added: number; changed: number; removed: number } | null;
}

const extractionModeSchema = z.enum(['full', 'incremental']);

/** A run of a source. Unless it finishes, the tables and Processed To stay as they were. */
export interface Extraction {
  id: string;
  sourceId: string;
  sourceName: string;
  mode: z.infer<typeof extractionModeSchema>;
  status: 'running' | 'finished' | 'failed' | 'cancelled';
  /** Why it failed. */
  message: string | null;
  cause?: CauseCode;
  /** The settings that would put the failure right, for the endpoint that was being fetched. */
  mend?: Proposal;
  startedAt: string;
  endedAt: string | null;
  endpoints: EndpointProgress[];
  notes: string[];
}

export interface LoggedRequest {
  at: string;
  endpoint: string;
  method: string;
  url: string;
  /** Null when there was no answer. */
  status: number | null;
  durationMs: number;
}

export const exportFormatSchema = z.enum(['csv', 'xlsx', 'json']);

/** Any value is accepted as the connector, so that its mistakes can come back as problems beside their fields. */
const uncheckedConnector = z.object({ connector: z.unknown() });
const table = byId.extend({ table: z.string() });

export const sourceCalls = {
  'sources.list': call(z.object({})).returns<Source[]>(),
  /** Connectors to start from. None of the vendors' has been run against its live service. */
  'sources.presets': call(z.object({})).returns<Connector[]>(),
  'sources.check': call(uncheckedConnector.extend({ id: z.string().optional() })).returns<ConnectorCheck>(),
  /**
   * Adds a source or, with `id`, changes one. Leaving `secrets` out keeps the stored ones, unless the host, the
   * token URL or the kind of sign-in changed: then they are forgotten.
   */
  'sources.save': call(
    uncheckedConnector.extend({
      id: z.string().optional(),
      secrets: sourceSecretsSchema.optional(),
      remember: z.boolean().default(true),
    }),
  ).returns<Source>(),
  /** Removes the source, its secrets, its tables and its runs. */
  'sources.remove': call(byId).returns<null>(),
  'sources.readFile': call(z.object({ bytes: bytesSchema })).returns<Connector>(),
  'sources.exportFile': call(byId).returns<SavedFile>(),
  /** Asks for an endpoint's first page, and stores nothing. With `id`, the saved secrets are used if they go to the same host. */
  'sources.test': call(
    uncheckedConnector.extend({
      endpoint: z.string(),
      id: z.string().optional(),
      secrets: sourceSecretsSchema.optional(),
    }),
  ).returns<SourceTest>(),
  /** Null makes the next run a full one. */
  'sources.setProcessedTo': call(byId.extend({ processedTo: z.iso.datetime().nullable() })).returns<Source>(),
  /** `database` is the SQLite file that holds the tables. */
  'sources.tables': call(byId).returns<{ database: string; tables: SourceTable[] }>(),
  /** Values are in the order of the table's `columns`. `search` looks in every column. */
  'sources.rows': call(table.extend({ ...pageSchema.shape, search: z.string().default('') })).returns<
    Page<TableValue[]>
  >(),
  'sources.exportTable': call(table.extend({ format: exportFormatSchema })).returns<SavedFile>(),
  /** Exports a table by streaming it to a file from `Engine.grantFile`. Returns how many rows it wrote. */
  'sources.writeTable': call(
    table.extend({ format: exportFormatSchema, granted: z.string() }),
  ).returns<number>(),

  /** Replies once the run has started. `secrets` are used in place of the stored secrets, for this run only. */
  'extractions.start': call(
    z.object({
      sourceId: z.string(),
      mode: extractionModeSchema,
      secrets: sourceSecretsSchema.optional(),
      /** Tables may lose more than half of their rows, this once. */
      allowsFewer: z.boolean().optional(),
    }),
  ).returns<Extraction>(),
  'extractions.get': call(byId).returns<Extraction>(),
  'extractions.wait': call(byId).returns<Extraction>(),
  'extractions.cancel': call(byId).returns<Extraction>(),
  /** Newest first. `from` and `to` are times, both included. */
  'extractions.list': call(
    pageSchema.extend({
      sourceId: z.string().optional(),
      status: z.enum(['running', 'finished', 'failed', 'cancelled']).optional(),
      from: z.iso.datetime().optional(),
      to: z.iso.datetime().optional(),
    }),
  ).returns<Page<Extraction>>(),
  /** The last 500, oldest first. */
  'extractions.requests': call(byId).returns<LoggedRequest[]>(),

  /** Changes the practice HR API, so that there is something for the next run to find. Says what it did. */
  'practice.changeHr': call(z.object({ change: z.enum(['hire', 'phone', 'reset']) })).returns<string>(),
};
