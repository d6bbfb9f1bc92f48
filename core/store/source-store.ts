import type { Page } from '../contract/call.ts';
import type { Connector } from '../contract/connector.ts';
import type { Extraction, LoggedRequest } from '../contract/sources.ts';
import type { Sqlite } from '../system/sqlite.ts';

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
export class SourceStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** Oldest first. */
  all(): StoredSource[] {
    return this.#database
      .prepare<[], { id: string; connector: string; in_keychain: number }>(
        'SELECT * FROM sources ORDER BY rowid',
      )
      .all()
      .map(({ id, connector, in_keychain }) => ({
        id,
        connector: JSON.parse(connector),
        inKeychain: in_keychain === 1,
      }));
  }

  save({ id, connector, inKeychain }: StoredSource): void {
    this.#database
      .prepare(
        `INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET connector = excluded.connector, in_keychain = excluded.in_keychain`,
      )
      .run(id, JSON.stringify(connector), Number(inKeychain));
  }

  remove(id: string): void {
    this.#database.prepare('DELETE FROM sources WHERE id = ?').run(id);
  }

  saveExtraction(extraction: Extraction, requests: LoggedRequest[]): void {
    const { id, sourceId, status, startedAt } = extraction;
    this.#database
      .prepare(`INSERT INTO extractions VALUES (?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET status = excluded.status, details = excluded.details, requests = excluded.requests`)
      .run(id, sourceId, status, startedAt, JSON.stringify(extraction), JSON.stringify(requests));
  }

  extraction(id: string): { extraction: Extraction; requests: LoggedRequest[] } | undefined {
    const found = this.#database
      .prepare<[string], { details: string; requests: string }>('SELECT * FROM extractions WHERE id = ?')
      .get(id);
    return found && { extraction: JSON.parse(found.details), requests: JSON.parse(found.requests) };
  }

  extractions(filter: ExtractionFilter): Page<Extraction> {
    const matching = `FROM extractions WHERE (@sourceId IS NULL OR source_id = @sourceId) AND (@status IS NULL OR status = @status)
      AND (@from IS NULL OR started_at >= @from) AND (@to IS NULL OR started_at <= @to)`;
    const { sourceId = null, status = null, from = null, to = null, offset, limit } = filter;
    const parameters = { sourceId, status, from, to, offset, limit };
    const page = `SELECT details ${matching} ORDER BY rowid DESC LIMIT @limit OFFSET @offset`;
    return {
      total: this.#database.prepare(`SELECT count(*) ${matching}`).pluck().get(parameters) as number,
      rows: this.#database
        .prepare<[object], string>(page)
        .pluck()
        .all(parameters)
        .map((json) => JSON.parse(json)),
    };
  }
}
