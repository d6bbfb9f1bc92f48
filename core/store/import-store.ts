import type { ImportSummary } from '../contract/imports.ts';
import type { Sqlite } from '../system/sqlite.ts';

/** The index of unfinished imports. */
export class ImportStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** Newest first. */
  all(): ImportSummary[] {
    return this.#database
      .prepare<[], ImportSummary>(
        'SELECT id, file_name AS fileName, opened_at AS openedAt, fixes FROM imports ORDER BY rowid DESC',
      )
      .all();
  }

  add(summary: ImportSummary): void {
    this.#database.prepare('INSERT INTO imports VALUES (@id, @fileName, @openedAt, @fixes)').run(summary);
  }

  remove(id: string): void {
    this.#database.prepare('DELETE FROM imports WHERE id = ?').run(id);
  }
}
