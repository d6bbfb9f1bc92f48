import type { Page } from '../contract/call.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { statementsOf } from '../system/sqlite.ts';
import { fromJson, toJson } from './json-columns.ts';

/** The queries about one subject. Each statement is prepared once. */
export class Queries {
  protected readonly database: Sqlite;
  protected readonly sql: Sqlite['prepare'];

  constructor(database: Sqlite) {
    this.database = database;
    this.sql = statementsOf(database);
  }
}

/** How each kind of value is written to its column, and read from it. */
const KINDS = {
  plain: { write: (value: unknown) => value, read: (cell: unknown) => cell },
  json: { write: toJson, read: (cell: unknown) => fromJson(cell as string | null) },
  boolean: { write: Number, read: Boolean },
};

type Kind = keyof typeof KINDS;

const columnOf = (property: string) => property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** A small table whose rows are read and saved as objects. The property `inKeychain` is the column `in_keychain`. */
export class Table<Row extends { id: string }> extends Queries {
  readonly #name: string;
  readonly #properties: [keyof Row & string, Kind][];

  constructor(database: Sqlite, name: string, kinds: Record<keyof Row, Kind>) {
    super(database);
    this.#name = name;
    this.#properties = Object.entries(kinds) as [keyof Row & string, Kind][];
  }

  /** Oldest first. */
  all(): Row[] {
    const select = this.sql<[], Record<string, unknown>>(`SELECT * FROM ${this.#name} ORDER BY rowid`);
    return select.all().map((cells) => {
      const values = this.#properties.map(([name, kind]) => [name, KINDS[kind].read(cells[columnOf(name)])]);
      return Object.fromEntries(values);
    });
  }

  /** Adds a row, or changes the row that has its ID. */
  save(row: Row): void {
    const columns = this.#properties.map(([name]) => columnOf(name));
    const changes = columns
      .filter((column) => column !== 'id')
      .map((column) => `${column} = excluded.${column}`);
    this.sql(`INSERT INTO ${this.#name} (${columns}) VALUES (${columns.map(() => '?')})
         ON CONFLICT DO UPDATE SET ${changes}`).run(
      this.#properties.map(([name, kind]) => KINDS[kind].write(row[name])),
    );
  }

  remove(id: string): void {
    this.sql(`DELETE FROM ${this.#name} WHERE id = ?`).run(id);
  }
}

/** A page of the JSON in a table's `details` column, newest first. `from` is the table and any WHERE clause. */
export function pageOfDetails<Details>(
  database: Sqlite,
  from: string,
  parameters: { offset: number; limit: number },
): Page<Details> {
  const count = database.prepare(`SELECT count(*) FROM ${from}`).pluck();
  const page = database
    .prepare(`SELECT details FROM ${from} ORDER BY rowid DESC LIMIT @limit OFFSET @offset`)
    .pluck();
  return {
    total: count.get(parameters) as number,
    rows: page.all(parameters).map((json) => JSON.parse(json as string)),
  };
}
