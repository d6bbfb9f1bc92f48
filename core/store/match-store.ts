import type { Matches } from '../carers/checks/list-values.ts';
import type { AccountLists, Field, ListEntry } from '../contract/fields.ts';
import type { Sqlite } from '../system/sqlite.ts';
import type { NamedMatch } from './job-store.ts';

interface Columns {
  field: Field;
  value_key: string;
  entry_id: number | null;
  entry_name: string | null;
}

/** The value matches that a person has made, for each connection. */
export class MatchStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** A match lapses once its ID has another name, since it may then mean something else. */
  current(connectionId: string, lists: AccountLists): Matches {
    const matches: Matches = {};
    const saved = this.#database.prepare<[string], Columns>(
      'SELECT * FROM value_matches WHERE connection_id = ?',
    );
    for (const { field, value_key, entry_id, entry_name } of saved.all(connectionId)) {
      if (entry_id !== null && !lists[field]?.some(({ id, name }) => id === entry_id && name === entry_name))
        continue;
      matches[field] ??= new Map();
      matches[field].set(value_key, entry_id ?? 'empty');
    }
    return matches;
  }

  named(connectionId: string): NamedMatch[] {
    const sql =
      'SELECT field, value_key AS valueKey, entry_name AS entryName FROM value_matches WHERE connection_id = ?';
    return this.#database.prepare<[string], NamedMatch>(sql).all(connectionId);
  }

  save(connectionId: string, field: Field, valueKey: string, to: ListEntry | 'empty'): void {
    const entry = to === 'empty' ? { id: null, name: null } : to;
    this.#database
      .prepare('INSERT OR REPLACE INTO value_matches VALUES (?, ?, ?, ?, ?)')
      .run(connectionId, field, valueKey, entry.id, entry.name);
  }

  forget(connectionId: string, field: Field, valueKey: string): void {
    this.#database
      .prepare('DELETE FROM value_matches WHERE connection_id = ? AND field = ? AND value_key = ?')
      .run(connectionId, field, valueKey);
  }
}
