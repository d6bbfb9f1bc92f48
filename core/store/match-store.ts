import type { Field, ListEntry } from '../contract/fields.ts';
import type { SavedMatch } from '../input/checks/list-values.ts';
import { Queries, Table } from './table.ts';

/** The value matches that a person has made, for each account. */
export class MatchStore extends Queries {
  readonly #matches = new Table<SavedMatch, { accountId: number }>(this.database, 'value_matches', {
    unread: ['accountId'],
  });

  of(accountId: number): SavedMatch[] {
    return this.#matches.all({ accountId });
  }

  save(accountId: number, field: Field, valueKey: string, to: ListEntry | 'empty'): void {
    const entry = to === 'empty' ? { id: null, name: null } : to;
    this.#matches.save({ accountId, field, valueKey, entryId: entry.id, entryName: entry.name });
  }

  forget(accountId: number, field: Field, valueKey: string): void {
    this.#matches.delete({ accountId, field, valueKey });
  }
}
