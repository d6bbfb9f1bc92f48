import type { Page } from '../contract/call.ts';
import type { Connector } from '../contract/connector.ts';
import type { CallInput } from '../contract/index.ts';
import type { Extraction, LoggedRequest } from '../contract/sources.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { Table } from './table.ts';

export interface StoredSource {
  id: string;
  connector: Connector;
  inKeychain: boolean;
}

export type ExtractionFilter = CallInput<'extractions.list'>;

type ExtractionRow = { id: string; details: Extraction; requests: LoggedRequest[] };

/** Sources and their runs. A source's tables are in a database of its own. */
export class SourceStore extends Table<StoredSource> {
  readonly #extractions = new Table<ExtractionRow>(this.database, 'extractions', {
    json: ['details', 'requests'],
  });

  constructor(database: Sqlite) {
    super(database, 'sources', { json: ['connector'], boolean: ['inKeychain'] });
  }

  saveExtraction(details: Extraction, requests: LoggedRequest[]): void {
    this.#extractions.save({ ...details, details, requests });
  }

  /** Clears the addresses and messages of the runs that began by this time, since they may quote a record. */
  forgetQuotes(until: string): void {
    this.sql(
      `UPDATE extractions SET requests = '[]', details = json_replace(details, '$.message',
         iif(details ->> 'message' IS NULL, NULL, 'The run’s message has been removed, since it may have quoted a record.'))
         WHERE started_at <= ? AND requests <> '[]'`,
    ).run(until);
  }

  extraction(id: string): { extraction: Extraction; requests: LoggedRequest[] } | undefined {
    const [found] = this.#extractions.all({ id });
    return found && { extraction: found.details, requests: found.requests };
  }

  extractions(filter: ExtractionFilter): Page<Extraction> {
    const matching = `extractions WHERE (@sourceId IS NULL OR source_id = @sourceId) AND (@status IS NULL OR status = @status)
      AND (@from IS NULL OR started_at >= @from) AND (@to IS NULL OR started_at <= @to)`;
    const { sourceId = null, status = null, from = null, to = null, offset, limit } = filter;
    const parameters = { sourceId, status, from, to, offset, limit };
    return this.pageOfDetails(matching, parameters);
  }
}
