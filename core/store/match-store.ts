import type { Field, ListEntry } from '../contract/fields.ts';
import type { SavedMatch } from '../input/checks/list-values.ts';
import type { Sqlite } from '../system/sqlite.ts';

/** The value matches that a person has made, for each account. */
export class MatchStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  of(accountId: number): SavedMatch[] {
    const sql = `SELECT field, value_key AS valueKey, entry_id AS entryId, entry_name AS entryName
      FROM value_matches WHERE account_id = ?`;
    return this.#database.prepare<[number], SavedMatch>(sql).all(accountId);
  }

  save(accountId: number, field: Field, valueKey: string, to: ListEntry | 'empty'): void {
    const entry = to === 'empty' ? { id: null, name: null } : to;
    this.#database
      .prepare('INSERT OR REPLACE INTO value_matches VALUES (?, ?, ?, ?, ?)')
      .run(accountId, field, valueKey, entry.id, entry.name);
  }

  forget(accountId: number, field: Field, valueKey: string): void {
    this.#database
      .prepare('DELETE FROM value_matches WHERE account_id = ? AND field = ? AND value_key = ?')
      .run(accountId, field, valueKey);
  }
}
