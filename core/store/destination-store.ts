import type { DestinationPlace } from '../contract/destinations.ts';
import type { Sqlite } from '../system/sqlite.ts';

export interface StoredDestination {
  id: string;
  name: string;
  place: DestinationPlace;
  inKeychain: boolean;
  hostKey: string | null;
}

interface Columns {
  id: string;
  name: string;
  place: string;
  in_keychain: number;
  host_key: string | null;
}

export class DestinationStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** Oldest first. */
  all(): StoredDestination[] {
    return this.#database
      .prepare<[], Columns>('SELECT * FROM destinations ORDER BY rowid')
      .all()
      .map(({ id, name, place, in_keychain, host_key }) => ({
        id,
        name,
        place: JSON.parse(place),
        inKeychain: in_keychain === 1,
        hostKey: host_key,
      }));
  }

  save({ id, name, place, inKeychain, hostKey }: StoredDestination): void {
    this.#database
      .prepare(
        `INSERT INTO destinations VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name,
           place = excluded.place, in_keychain = excluded.in_keychain, host_key = excluded.host_key`,
      )
      .run(id, name, JSON.stringify(place), Number(inKeychain), hostKey);
  }

  remove(id: string): void {
    this.#database.prepare('DELETE FROM destinations WHERE id = ?').run(id);
  }
}
