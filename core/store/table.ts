import type { Page } from '../contract/call.ts';
import { type Sqlite, statementsOf } from '../system/sqlite.ts';

/** The queries about one subject. Each statement is prepared once. */
export class Queries {
  protected readonly database: Sqlite;
  protected readonly sql: Sqlite['prepare'];

  constructor(database: Sqlite) {
    this.database = database;
    this.sql = statementsOf(database);
  }

  /** The first column of each row that a query gives. */
  protected column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    const statement = this.sql<unknown[], Value>(sql).pluck();
    return statement.all(...parameters);
  }

  /** For a query that always gives one value, such as a count. */
  protected value<Value = number>(sql: string, ...parameters: unknown[]): Value {
    return this.column<Value>(sql, ...parameters)[0] as Value;
  }

  /** A page of the JSON in a table's `details` column, newest first. `from` is the table and any WHERE clause. */
  protected pageOfDetails<Details>(from: string, page: { offset: number; limit: number }): Page<Details> {
    const sql = `SELECT details FROM ${from} ORDER BY rowid DESC LIMIT @limit OFFSET @offset`;
    const rows = this.column<string>(sql, page).map((json) => JSON.parse(json));
    return { total: this.value(`SELECT count(*) FROM ${from}`, page), rows };
  }
}

interface Layout<Property> {
  json?: Property[];
  boolean?: Property[];
  /** Left out when a row is read. `cell` reads one of these. */
  unread?: Property[];
  /** The SQL that a property is read with, or written with, if that is not just its column or `?`. */
  readAs?: Record<string, string>;
  writeAs?: Record<string, string>;
}

const ODD_NAMES: Record<string, string> = { onetouch_id: 'oneTouchId', row_values: 'values' };

function propertyOf(column: string): string {
  return ODD_NAMES[column] ?? column.replace(/_(.)/g, (_match, letter) => letter.toUpperCase());
}

/**
 * A table whose rows are read and written as objects: the column `in_keychain` is the property `inKeychain`.
 * A property that is undefined, or has no column, is not written. `at` picks the rows that have its values.
 */
export class Table<Row, Unread = unknown, Cells = Partial<Row & Unread>> extends Queries {
  readonly #name: string;
  readonly #layout: Layout<string>;
  /** By property. */
  readonly #columns: Map<string, string>;
  readonly #select: string;

  constructor(database: Sqlite, name: string, layout: Layout<keyof Cells & string> = {}) {
    super(database);
    this.#name = name;
    this.#layout = layout;
    const columns = this.column<string>('SELECT name FROM pragma_table_info(?)', name);
    this.#columns = new Map(columns.map((column) => [propertyOf(column), column]));
    const read = [...this.#columns].filter(([property]) => !this.#layout.unread?.includes(property));
    this.#select = `SELECT ${read.map(([name, column]) => `${layout.readAs?.[name] ?? column} AS "${name}"`)}`;
  }

  /** `where` is SQL, and may end with an order or a limit. */
  select(where: string, ...parameters: unknown[]): Row[] {
    const sql = `${this.#select} FROM ${this.#name} WHERE ${where}`;
    const rows = this.sql<unknown[], Record<string, unknown>>(sql).all(...parameters);
    for (const row of rows) {
      for (const name of this.#layout.json ?? []) if (row[name]) row[name] = JSON.parse(row[name] as string);
      for (const name of this.#layout.boolean ?? []) if (name in row) row[name] = row[name] === 1;
    }
    return rows as Row[];
  }

  /** Oldest first. */
  all(at?: Cells): Row[] {
    const { equal, cells } = this.#written(at);
    return this.select(`${equal.join(' AND ') || 'TRUE'} ORDER BY rowid`, cells);
  }

  /** One JSON column of one row. */
  cell<Name extends keyof Unread & string>(name: Name, id: string | number): Unread[Name] {
    return JSON.parse(
      this.value(`SELECT ${this.#columns.get(name)} FROM ${this.#name} WHERE id = ?`, id) ?? 'null',
    );
  }

  /** Returns the new row's number. `onConflict` is SQL. */
  insert(row: Cells, onConflict = ''): number {
    const { columns, marks, cells } = this.#written(row);
    const sql = `INSERT INTO ${this.#name} (${columns}) VALUES (${marks}) ${onConflict}`;
    return Number(this.sql(sql).run(cells).lastInsertRowid);
  }

  /** Adds a row, or changes the row that has its key. */
  save(row: Cells): void {
    const changes = this.#written(row).columns.map((column) => `${column} = excluded.${column}`);
    this.insert(row, `ON CONFLICT DO UPDATE SET ${changes}`);
  }

  update(at: Cells, changes: Cells): void {
    const [where, set] = [this.#written(at), this.#written(changes)];
    const sql = `UPDATE ${this.#name} SET ${set.equal} WHERE ${where.equal.join(' AND ')}`;
    this.sql(sql).run(set.cells, where.cells);
  }

  delete(at: Cells): void {
    const { equal, cells } = this.#written(at);
    this.sql(`DELETE FROM ${this.#name} WHERE ${equal.join(' AND ')}`).run(cells);
  }

  #written(row: Cells | undefined) {
    const [columns, marks, cells]: [string[], string[], unknown[]] = [[], [], []];
    for (const [name, value] of Object.entries(row ?? {})) {
      const column = this.#columns.get(name);
      if (!column || value === undefined) continue;
      columns.push(column);
      marks.push(this.#layout.writeAs?.[name] ?? '?');
      if (value !== null && this.#layout.json?.includes(name)) cells.push(JSON.stringify(value));
      else cells.push(typeof value === 'boolean' ? Number(value) : value);
    }
    return { columns, marks, cells, equal: columns.map((column, index) => `${column} = ${marks[index]}`) };
  }
}
