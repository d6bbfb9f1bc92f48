import type { Page } from '../../contract/call.ts';
import { refuse } from '../../contract/result.ts';
import type { SourceTable, TableValue } from '../../contract/sources.ts';
import { inChunks } from '../../system/collections.ts';
import { HIDDEN_COLUMNS, LINK_COLUMNS, quoted, type SourceDatabase } from './source-database.ts';

/** SQLite limits how many a function can take. */
const ARGUMENTS_AT_ONCE = 100;

export function describeTables(sourceDatabase: SourceDatabase, endpoint?: string): SourceTable[] {
  return sourceDatabase.tables(endpoint).map(({ name, parent }) => {
    const reader = new TableReader(sourceDatabase, name);
    return { name, parent, columns: reader.columns, rows: reader.count() };
  });
}

/** Reads one extracted table, without Muster's bookkeeping. */
export class TableReader {
  readonly columns: string[];
  readonly #sourceDatabase: SourceDatabase;
  readonly #table: string;
  readonly #booleans: number[];

  constructor(sourceDatabase: SourceDatabase, name: string) {
    const names = sourceDatabase.tables().map((table) => table.name);
    if (!names.includes(name))
      refuse(
        'notFound',
        `The source has no table “${name}”. ${names.length > 0 ? `It has ${names.join(', ')}.` : 'Run it first.'}`,
      );
    this.#sourceDatabase = sourceDatabase;
    this.#table = quoted(name);
    this.columns = sourceDatabase.columns(name).filter((column) => !HIDDEN_COLUMNS.includes(column));
    this.#booleans = sourceDatabase.booleanColumns(name).map((column) => this.columns.indexOf(column));
  }

  count(search = ''): number {
    return this.#sourceDatabase.value<number>(`SELECT count(*) ${this.#from(search)}`) ?? 0;
  }

  page(search: string, offset: number, limit: number): Page<TableValue[]> {
    return { total: this.count(search), rows: [...this.rows(search, offset, limit)] };
  }

  *rows(search = '', offset = 0, limit = -1): Generator<TableValue[]> {
    const sql = `SELECT ${this.columns.map(quoted).join(', ')} ${this.#from(search)} ORDER BY _row_id LIMIT ? OFFSET ?`;
    const select = this.#sourceDatabase.database.prepare<[number, number], TableValue[]>(sql).raw();
    for (const row of select.iterate(limit, offset)) {
      for (const column of this.#booleans)
        if (typeof row[column] === 'number') row[column] = row[column] === 1;
      yield row;
    }
  }

  #from(search: string): string {
    const wanted = search.trim().toLowerCase();
    if (wanted === '') return `FROM ${this.#table}`;
    // SQLite's own LIKE ignores case only in plain letters.
    this.#sourceDatabase.database.function('is_wanted', { varargs: true }, (...values) =>
      Number(values.some((value) => value !== null && String(value).toLowerCase().includes(wanted))),
    );
    const searched = this.columns.filter((column) => !LINK_COLUMNS.includes(column)).map(quoted);
    const tests = [...inChunks(searched, ARGUMENTS_AT_ONCE)].map((group) => `is_wanted(${group.join(', ')})`);
    return `FROM ${this.#table} WHERE ${tests.join(' OR ') || 'false'}`;
  }
}
