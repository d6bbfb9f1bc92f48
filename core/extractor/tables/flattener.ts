import type { Statement } from 'better-sqlite3';
import { refuse } from '../../contract/result.ts';
import { isLongNumber, isObject, type JsonObject, stepsOf } from '../connector/selectors.ts';
import { type Catalogue, HIDDEN_COLUMNS, quoted } from './catalogue.ts';

const MAX_DEPTH = 64;

/** A place in the records. What it becomes is worked out once, when a value is first seen there. */
interface Place {
  /** From its table's row, and from the endpoint's record. */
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
  /** Prepared again whenever a column is added. */
  insert: Statement | null;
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
  readonly #catalogue: Catalogue;
  readonly #endpoint: string;
  readonly #pivots: Set<string>;
  readonly #root: Table;

  constructor(catalogue: Catalogue, endpoint: string, pivotPaths: string[]) {
    this.#catalogue = catalogue;
    this.#endpoint = endpoint;
    this.#pivots = new Set(pivotPaths.map((path) => JSON.stringify(stepsOf(path).map(String))));
    this.#root = this.#openTable(endpoint, [], HIDDEN_COLUMNS);
  }

  /** Rows from this ID on are this run's. */
  get nextRowId(): number {
    return this.#root.nextRowId;
  }

  /** `bookkeeping` fills the hidden columns. Returns false, having written nothing, if the key is taken. */
  write(record: JsonObject, bookkeeping: unknown[]): boolean {
    return this.#writeRow(this.#root, record, [...bookkeeping]);
  }

  #writeRow(table: Table, record: JsonObject, values: unknown[]): boolean {
    const pending: Pending[] = [];
    while (values.length < table.columns.length) values.push(null);
    this.#gather(table, table.root, record, values, pending);

    table.insert ??= this.#catalogue.database.prepare(
      `INSERT OR IGNORE INTO ${quoted(table.name)} (_row_id, ${table.columns.map(quoted).join(', ')})
       VALUES (?${', ?'.repeat(table.columns.length)})`,
    );
    const rowId = table.nextRowId;
    if (table.insert.run(rowId, values).changes === 0) return false;
    table.nextRowId++;
    for (const [child, items] of pending) {
      items.forEach((item, position) => {
        this.#writeRow(child, isObject(item) ? item : { value: item }, [rowId, position]);
      });
    }
    return true;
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
    if (fullPath.length > MAX_DEPTH)
      refuse('source', `A record is nested more than ${MAX_DEPTH} levels deep, which is Muster’s limit.`);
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
      const column = this.#catalogue.ensureColumn(table.name, place.path);
      place.column = { ...column, index: table.columns.push(column.name) - 1 };
      table.insert = null;
    }
    const { column } = place;
    const kind = typeof value === 'boolean' ? 'boolean' : 'any';
    if (value !== null && column.kind !== 'any' && column.kind !== kind) {
      column.kind = kind;
      this.#catalogue.setKind(table.name, column.name, kind);
    }
    return column.index;
  }

  #childAt(table: Table, place: Place): Table {
    if (!place.child) {
      const name = this.#catalogue.ensureChildTable(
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
    const lastRowId = this.#catalogue.database
      .prepare(`SELECT coalesce(max(_row_id), 0) FROM ${quoted(name)}`)
      .pluck()
      .get() as number;
    const root = { path: [], fullPath, inner: new Map(), isPivot: false };
    return { name, root, columns: [...leading], insert: null, nextRowId: lastRowId + 1 };
  }
}

function pivoted([key, item]: [string, unknown]): JsonObject {
  return withOwnColumns(isObject(item) ? item : { value: item }, { om_pivot_key: key });
}

/** Adds columns of Muster's own to a record. A different value that the record has under one's name moves aside. */
export function withOwnColumns(record: JsonObject, own: JsonObject): JsonObject {
  const joined = { ...own, ...record };
  for (const [name, value] of Object.entries(own)) {
    if (String(joined[name]) === String(value)) continue;
    let aside = `${name}_2`;
    while (Object.hasOwn(joined, aside)) aside += '_2';
    joined[aside] = joined[name];
    joined[name] = value;
  }
  return joined;
}
