import type { Page } from '../contract/call.ts';
import type { Connector } from '../contract/connector.ts';
import type { Extraction, LoggedRequest } from '../contract/sources.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { pageOfDetails, Table } from './table.ts';

export interface StoredSource {
  id: string;
  connector: Connector;
  inKeychain: boolean;
}

export interface ExtractionFilter {
  sourceId?: string;
  status?: Extraction['status'];
  from?: string;
  to?: string;
  offset: number;
  limit: number;
}

/** Sources and their runs. A source's tables are in a database of its own. */
export class SourceStore extends Table<StoredSource> {
  constructor(database: Sqlite) {
    super(database, 'sources', { id: 'plain', connector: 'json', inKeychain: 'boolean' });
  }

  saveExtraction(extraction: Extraction, requests: LoggedRequest[]): void {
    const { id, sourceId, status, startedAt } = extraction;
    this.sql(`INSERT INTO extractions VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET status = excluded.status, details = excluded.details, requests = excluded.requests`).run(
      id,
      sourceId,
      status,
      startedAt,
      JSON.stringify(extraction),
      JSON.stringify(requests),
    );
  }

  extraction(id: string): { extraction: Extraction; requests: LoggedRequest[] } | undefined {
    const found = this.sql<[string], { details: string; requests: string }>(
      'SELECT * FROM extractions WHERE id = ?',
    ).get(id);
    return found && { extraction: JSON.parse(found.details), requests: JSON.parse(found.requests) };
  }

  extractions(filter: ExtractionFilter): Page<Extraction> {
    const matching = `extractions WHERE (@sourceId IS NULL OR source_id = @sourceId) AND (@status IS NULL OR status = @status)
      AND (@from IS NULL OR started_at >= @from) AND (@to IS NULL OR started_at <= @to)`;
    const { sourceId = null, status = null, from = null, to = null, offset, limit } = filter;
    const parameters = { sourceId, status, from, to, offset, limit };
    return pageOfDetails(this.database, matching, parameters);
  }
}
