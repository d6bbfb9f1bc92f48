import { refuse } from '../../contract/result.ts';
import { openDatabase, type Sqlite } from '../../system/sqlite.ts';

const MIGRATIONS = [
  `CREATE TABLE _muster_state (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
   -- A name is kept for its path even while the table or column is gone, so that it never changes hands.
   CREATE TABLE _muster_tables (
     name TEXT PRIMARY KEY COLLATE NOCASE, endpoint TEXT NOT NULL, path TEXT NOT NULL, parent TEXT,
     UNIQUE (endpoint, path)
   ) STRICT;
   CREATE TABLE _muster_columns (
     table_name TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, path TEXT NOT NULL,
     kind TEXT,                         -- 'boolean' while it has held those and no numbers, since SQLite stores 1 and 0
     PRIMARY KEY (table_name, name), UNIQUE (table_name, path)
   ) STRICT;`,
];

const MAX_COLUMNS = 1500;
/** Muster's bookkeeping in an endpoint's own table. */
export const HIDDEN_COLUMNS = ['_key', '_hash', '_scope', '_offers'];
export const LINK_COLUMNS = ['_row_id', '_parent_row_id', '_position'];
/** SQLite will not add a column that has one of its own names for a row's ID. */
const RESERVED_COLUMNS = [...HIDDEN_COLUMNS, ...LINK_COLUMNS, 'rowid', 'oid', '_rowid_'];

interface TableEntry {
  name: string;
  endpoint: string;
  parent: string | null;
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function firstFree(wanted: string, isTaken: (name: string) => boolean): string {
  const base = wanted.replace(/\p{Cc}|\p{Cs}/gu, '_') || '_';
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? base : `${base}_${copy}`;
    if (!isTaken(name)) return name;
  }
}

/** A source's database: its tables, what they are named for, and how far it has been read. */
export class SourceDatabase {
  readonly database: Sqlite;

  constructor(path: string) {
    this.database = openDatabase(path, MIGRATIONS);
    // In KiB. Rows are mostly appended, so a bigger cache would cost memory and save nothing.
    this.database.exec('PRAGMA cache_size = -4000; PRAGMA temp.cache_size = -2000');
  }

  /** The first column of a query's first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return this.database.prepare<unknown[], Value>(sql).pluck().get(parameters);
  }

  state(name: string): string | null {
    return this.value<string>('SELECT value FROM _muster_state WHERE name = ?', name) ?? null;
  }

  setState(name: string, value: string | null): void {
    this.#run('DELETE FROM _muster_state WHERE name = ?', name);
    if (value !== null) this.#run('INSERT INTO _muster_state VALUES (?, ?)', name, value);
  }

  /** The tables that exist, of one endpoint or of all, each before its children. */
  tables(endpoint?: string): TableEntry[] {
    const sql = `SELECT name, endpoint, parent FROM _muster_tables WHERE name IN (SELECT name FROM sqlite_schema) ORDER BY endpoint, rowid`;
    const all = this.database.prepare<[], TableEntry>(sql).all();
    return all.filter((table) => endpoint === undefined || table.endpoint === endpoint);
  }

  columns(table: string): string[] {
    const sql = 'SELECT name FROM pragma_table_info(?)';
    return this.database.prepare<[string], string>(sql).pluck().all(table);
  }

  booleanColumns(table: string): string[] {
    const sql = `SELECT name FROM _muster_columns WHERE table_name = ? AND kind = 'boolean'`;
    return this.database.prepare<[string], string>(sql).pluck().all(table);
  }

  /** An endpoint always has its own name, so a child table that holds it moves aside. */
  claimName(endpoint: string): void {
    const holder = this.database
      .prepare<[string], TableEntry & { path: string }>('SELECT * FROM _muster_tables WHERE name = ?')
      .get(endpoint);
    if (holder && (holder.endpoint !== endpoint || holder.path !== '[]')) {
      this.dropEndpoint(holder.endpoint);
      this.#run(
        `DELETE FROM _muster_tables WHERE endpoint = ? AND (path <> '[]' OR name = ?)`,
        holder.endpoint,
        endpoint,
      );
    }
    this.#run(`INSERT OR IGNORE INTO _muster_tables VALUES (?, ?, '[]', NULL)`, endpoint, endpoint);
  }

  dropEndpoint(endpoint: string): void {
    for (const { name } of this.tables(endpoint)) {
      this.database.exec(`DROP TABLE ${quoted(name)}`);
      this.#run('UPDATE _muster_columns SET kind = NULL WHERE table_name = ?', name);
    }
    this.setState(`fingerprint ${endpoint}`, null);
  }

  /** Values' columns have no type, so that SQLite keeps "00123" and 123 each as it came. */
  ensureRootTable(endpoint: string, isDependent: boolean, hasKeys: boolean): void {
    const table = quoted(endpoint);
    const index = (kind: string, column: string) =>
      `CREATE ${kind} IF NOT EXISTS ${quoted(`${column} of ${endpoint}`)} ON ${table} (${column});`;
    this.database.exec(`CREATE TABLE IF NOT EXISTS ${table} (_row_id INTEGER PRIMARY KEY, ${HIDDEN_COLUMNS.join(', ')});
      ${hasKeys ? index('UNIQUE INDEX', '_key') : ''} ${isDependent ? index('INDEX', '_scope') : ''}`);
  }

  /** Returns its name. `path` leads to it from the endpoint's records. */
  ensureChildTable(endpoint: string, path: string[], parent: string, suffix: string): string {
    const key = JSON.stringify(path);
    // No table's name starts with _, as every index's does.
    const isTaken = (name: string) => this.value('SELECT 1 FROM _muster_tables WHERE name = ?', name) === 1;
    const name =
      this.value<string>('SELECT name FROM _muster_tables WHERE endpoint = ? AND path = ?', endpoint, key) ??
      firstFree(`${parent}_${suffix}`, isTaken);
    this.#run('INSERT OR IGNORE INTO _muster_tables VALUES (?, ?, ?, ?)', name, endpoint, key, parent);
    this.database.exec(`
      CREATE TABLE IF NOT EXISTS ${quoted(name)} (_row_id INTEGER PRIMARY KEY, _parent_row_id INTEGER, _position INTEGER);
      CREATE INDEX IF NOT EXISTS ${quoted(`_parents of ${name}`)} ON ${quoted(name)} (_parent_row_id);
      CREATE TRIGGER IF NOT EXISTS ${quoted(`${name} follows`)} AFTER DELETE ON ${quoted(parent)}
        BEGIN DELETE FROM ${quoted(name)} WHERE _parent_row_id = old._row_id; END;`);
    return name;
  }

  /** `path` leads to it from the table's rows. */
  ensureColumn(table: string, path: string[]): { name: string; kind: string | null } {
    const key = JSON.stringify(path);
    const isTaken = (name: string) =>
      RESERVED_COLUMNS.includes(name.toLowerCase()) ||
      this.value('SELECT 1 FROM _muster_columns WHERE table_name = ? AND name = ?', table, name) === 1;
    const known = this.database.prepare<[string, string], { name: string; kind: string | null }>(
      'SELECT name, kind FROM _muster_columns WHERE table_name = ? AND path = ?',
    );
    const column = known.get(table, key) ?? { name: firstFree(path.join('_'), isTaken), kind: null };

    const existing = this.columns(table);
    if (existing.includes(column.name)) return column;
    if (existing.filter((name) => !RESERVED_COLUMNS.includes(name)).length >= MAX_COLUMNS) {
      const where = path.length > 1 ? `“${path[0]}”` : 'the records';
      refuse(
        'source',
        `“${table}” would have more than 1,500 columns. If the names in ${where} are IDs or dates, add a pivot path.`,
      );
    }
    this.#run('INSERT OR IGNORE INTO _muster_columns VALUES (?, ?, ?, NULL)', table, column.name, key);
    this.database.exec(`ALTER TABLE ${quoted(table)} ADD COLUMN ${quoted(column.name)}`);
    return column;
  }

  setKind(table: string, column: string, kind: string): void {
    this.#run('UPDATE _muster_columns SET kind = ? WHERE table_name = ? AND name = ?', kind, table, column);
  }

  #run(sql: string, ...parameters: unknown[]): void {
    this.database.prepare(sql).run(parameters);
  }
}
