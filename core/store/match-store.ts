import type { Field, ListEntry } from '../contract/fields.ts';
import type { SavedMatch } from '../input/checks/list-values.ts';
import { Queries } from './table.ts';

/** The value matches that a person has made, for each account. */
export class MatchStore extends Queries {
  of(accountId: number): SavedMatch[] {
    const sql = `SELECT field, value_key AS valueKey, entry_id AS entryId, entry_name AS entryName
      FROM value_matches WHERE account_id = ?`;
    return this.sql<[number], SavedMatch>(sql).all(accountId);
  }

  save(accountId: number, field: Field, valueKey: string, to: ListEntry | 'empty'): void {
    const entry = to === 'empty' ? { id: null, name: null } : to;
    this.sql('INSERT OR REPLACE INTO value_matches VALUES (?, ?, ?, ?, ?)').run(
      accountId,
      field,
      valueKey,
      entry.id,
      entry.name,
    );
  }

  forget(accountId: number, field: Field, valueKey: string): void {
    this.sql('DELETE FROM value_matches WHERE account_id = ? AND field = ? AND value_key = ?').run(
      accountId,
      field,
      valueKey,
    );
  }
}
