import type { Statement } from 'better-sqlite3';
import { refuse } from '../../contract/result.ts';
import { isLongNumber, isObject, isSame, type JsonObject } from '../connector/selectors.ts';
import { pivotsOf } from './pruner.ts';
import { HIDDEN_COLUMNS, quoted, type SourceDatabase } from './source-database.ts';

const MAX_DEPTH = 64;
/** A statement costs about as much to run as a small row does to store, so rows go in together. */
const ROWS_AT_ONCE = 20;
export const TOO_DEEP = `A record is nested more than ${MAX_DEPTH} levels deep, which is Muster’s limit.`;

/** A place in the records. What it becomes is worked out once, when a value is first seen there. */
interface Place {
  /** `path` starts at a row of the place's table, and `fullPath` at the endpoint's record. */
  path: string[];
  fullPath: string[];
  inner: Map<string, Place>;
  isPivot: boolean;
  column?: { index: number; name: string; kind: string | null };
  child?: Table;
}

interface Table {
  name: string;
  root: Place;
  columns: string[];
  /** The INSERT statements, by how many rows each inserts. They are prepared again whenever a column is added. */
  inserts: Map<number, Statement>;
  /** The values of rows that are waiting to be inserted, end to end. */
  waiting: unknown[];
  nextRowId: number;
}

/** A list met in a row, to be written once that row has its ID. */
type Pending = [table: Table, items: unknown[]];

/** A JSON value as SQLite should hold it. A whole number would otherwise be stored as 123.0. */
export function stored(value: unknown): string | number | bigint | null {
  if (typeof value === 'string' || value === null) return value;
  if (typeof value === 'number') return Number.isSafeInteger(value) ? BigInt(value) : value;
  return typeof value === 'boolean' ? BigInt(value) : String(value);
}

/** Writes an endpoint's records: nested objects as columns, and lists as child tables. */
export class Flattener {
  readonly #sourceDatabase: SourceDatabase;
  readonly #endpoint: string;
  readonly #pivots: Set<string>;
  readonly #root: Table;
  readonly #tables: Table[] = [];

  constructor(sourceDatabase: SourceDatabase, endpoint: string, pivotPaths: string[]) {
    this.#sourceDatabase = sourceDatabase;
    this.#endpoint = endpoint;
    this.#pivots = new Set(pivotsOf(pivotPaths).map((path) => JSON.stringify(path)));
    this.#root = this.#openTable(endpoint, [], HIDDEN_COLUMNS);
  }

  /** Rows from this ID on are this run's. */
  get nextRowId(): number {
    return this.#root.nextRowId;
  }

  /** The columns of the endpoint's own table that this run's records have had, and Muster's hidden columns. */
  get columnsSeen(): string[] {
    return this.#root.columns;
  }

  /** `bookkeeping` fills the hidden columns. With `mayBeTaken`, a key that is in use returns false and writes nothing. */
  write(record: JsonObject, bookkeeping: unknown[], mayBeTaken = false): boolean {
    const table = this.#root;
    const values = [table.nextRowId, ...bookkeeping];
    const pending = this.#fill(table, record, values);
    if (mayBeTaken) {
      this.#flush(table);
      if (this.#insert(table, 1).run(...values).changes === 0) return false;
    } else this.#queue(table, values);
    this.#writeChildren(table.nextRowId++, pending);
    return true;
  }

  /** Must be called before the tables are read or deleted from. */
  flush(): void {
    for (const table of this.#tables) this.#flush(table);
  }

  #queue(table: Table, values: unknown[]): void {
    if (table.waiting.push(...values) === ROWS_AT_ONCE * values.length)
      this.#insert(table, ROWS_AT_ONCE).run(...table.waiting.splice(0));
  }

  #flush(table: Table): void {
    while (table.waiting.length > 0)
      this.#insert(table, 1).run(table.waiting.splice(0, table.columns.length));
  }

  #writeChildren(parentRowId: number, pending: Pending[]): void {
    for (const [table, items] of pending) {
      for (let position = 0; position < items.length; position++) {
        const item = items[position];
        const values = [table.nextRowId, parentRowId, position];
        const inner = this.#fill(table, asRecord(item), values);
        this.#queue(table, values);
        this.#writeChildren(table.nextRowId++, inner);
      }
    }
  }

  #insert({ name, columns, inserts }: Table, rows: number): Statement {
    let insert = inserts.get(rows);
    if (!insert) {
      const row = `(${columns.map(() => '?')})`;
      // Only a key can be taken, and only an endpoint's own table has one.
      insert = this.#sourceDatabase.database.prepare(
        `INSERT OR IGNORE INTO ${quoted(name)} (${columns.map(quoted)}) VALUES ${Array(rows).fill(row)}`,
      );
      inserts.set(rows, insert);
    }
    return insert;
  }

  #fill(table: Table, record: JsonObject, values: unknown[]): Pending[] {
    const pending: Pending[] = [];
    while (values.length < table.columns.length) values.push(null);
    this.#gather(table, table.root, record, values, pending);
    return pending;
  }

  #gather(table: Table, outer: Place, object: JsonObject, values: unknown[], pending: Pending[]): void {
    for (const name of Object.keys(object)) {
      const value = object[name];
      const place = outer.inner.get(name) ?? this.#discover(outer, name);
      if (typeof value !== 'object' || value === null || isLongNumber(value)) {
        values[this.#columnAt(table, place, value)] = stored(value);
      } else if (Array.isArray(value)) {
        pending.push([this.#childAt(table, place), value]);
      } else if (place.isPivot) {
        pending.push([this.#childAt(table, place), Object.entries(value).map(pivoted)]);
      } else {
        this.#gather(table, place, value as JsonObject, values, pending);
      }
    }
  }

  #discover(outer: Place, name: string): Place {
    const fullPath = [...outer.fullPath, name];
    if (fullPath.length > MAX_DEPTH) refuse('source', TOO_DEEP);
    const place = {
      path: [...outer.path, name],
      fullPath,
      inner: new Map(),
      isPivot: this.#pivots.has(JSON.stringify(fullPath)),
    };
    outer.inner.set(name, place);
    return place;
  }

  #columnAt(table: Table, place: Place, value: unknown): number {
    if (!place.column) {
      this.#flush(table);
      const column = this.#sourceDatabase.ensureColumn(table.name, place.path);
      place.column = { ...column, index: table.columns.push(column.name) - 1 };
      table.inserts.clear();
    }
    const { column } = place;
    const kind = typeof value === 'boolean' ? 'boolean' : typeof value === 'number' ? 'any' : column.kind;
    if (kind && column.kind !== 'any' && column.kind !== kind) {
      column.kind = kind;
      this.#sourceDatabase.setKind(table.name, column.name, kind);
    }
    return column.index;
  }

  #childAt(table: Table, place: Place): Table {
    if (!place.child) {
      const name = this.#sourceDatabase.ensureChildTable(
        this.#endpoint,
        [table.name, ...place.path],
        table.name,
        place.path.join('_'),
      );
      place.child = this.#openTable(name, place.fullPath, ['_parent_row_id', '_position']);
    }
    return place.child;
  }

  #openTable(name: string, fullPath: string[], leading: string[]): Table {
    const lastRowId =
      this.#sourceDatabase.value<number | null>(`SELECT max(_row_id) FROM ${quoted(name)}`) ?? 0;
    const root = { path: [], fullPath, inner: new Map(), isPivot: false };
    const table = {
      name,
      root,
      columns: ['_row_id', ...leading],
      inserts: new Map(),
      waiting: [],
      nextRowId: lastRowId + 1,
    };
    this.#tables.push(table);
    return table;
  }
}

/** An item of a list that is not an object becomes a row with the one column `value`. */
export const asRecord = (item: unknown): JsonObject => (isObject(item) ? item : { value: item });

export function pivoted([key, item]: [string, unknown]): JsonObject {
  return withOwnColumns(asRecord(item), { om_pivot_key: key });
}

/** Adds columns of Muster's own to a record. If the record has another value under such a name, that goes to `name_2`. */
export function withOwnColumns(record: JsonObject, own: JsonObject): JsonObject {
  const joined = { ...own, ...record };
  for (const [name, value] of Object.entries(own)) {
    if (isSame(joined[name], value)) continue;
    let aside = `${name}_2`;
    while (Object.hasOwn(joined, aside)) aside += '_2';
    joined[aside] = joined[name];
    joined[name] = value;
  }
  return joined;
}
