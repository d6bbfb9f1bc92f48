import type { ConnectionSettings } from '../contract/connections.ts';
import type { Sqlite } from '../system/sqlite.ts';

export interface StoredConnection {
  id: string;
  settings: ConnectionSettings;
  inKeychain: boolean;
  updateRouteProved: boolean;
}

interface Columns {
  id: string;
  settings: string;
  in_keychain: number;
  update_route_proved: number;
}

export class ConnectionStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** Oldest first. */
  all(): StoredConnection[] {
    return this.#database
      .prepare<[], Columns>('SELECT * FROM connections ORDER BY rowid')
      .all()
      .map((columns) => ({
        id: columns.id,
        settings: JSON.parse(columns.settings),
        inKeychain: columns.in_keychain === 1,
        updateRouteProved: columns.update_route_proved === 1,
      }));
  }

  save({ id, settings, inKeychain, updateRouteProved }: StoredConnection): void {
    this.#database
      .prepare(
        `INSERT INTO connections VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings,
           in_keychain = excluded.in_keychain, update_route_proved = excluded.update_route_proved`,
      )
      .run(id, JSON.stringify(settings), Number(inKeychain), Number(updateRouteProved));
  }

  remove(id: string): void {
    this.#database.prepare('DELETE FROM connections WHERE id = ?').run(id);
  }
}
