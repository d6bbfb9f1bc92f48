import type { Layout } from '../input/mapping/layouts.ts';
import type { Sqlite } from '../system/sqlite.ts';

const MAX_LAYOUTS = 100;

/** The layouts that have been mapped before. */
export class LayoutStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** The most recently used first. */
  all(): Layout[] {
    const saved = this.#database.prepare<[], string>('SELECT layout FROM layouts ORDER BY rowid DESC');
    return saved
      .pluck()
      .all()
      .map((json) => JSON.parse(json));
  }

  save(layout: Layout): void {
    this.#database
      .prepare('INSERT OR REPLACE INTO layouts VALUES (?, ?)')
      .run(JSON.stringify(layout.columns.toSorted()), JSON.stringify(layout));
    this.#database
      .prepare(
        'DELETE FROM layouts WHERE rowid NOT IN (SELECT rowid FROM layouts ORDER BY rowid DESC LIMIT ?)',
      )
      .run(MAX_LAYOUTS);
  }
}
