import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { EndpointProgress } from '../../contract/sources.ts';
import type { Sqlite } from '../../system/sqlite.ts';

const ROWS_AT_ONCE = 20_000;

/** Remembers the rows that leave a table, to compare them with those that arrive. A row with no key is its hash. */
export class ChangeCounter {
  readonly #database: Sqlite;
  readonly #table: string;

  constructor(database: Sqlite, table: string) {
    this.#database = database;
    this.#table = table;
    database.exec(`DROP TABLE IF EXISTS temp._gone;
      CREATE TEMP TABLE _gone (identity, hash, copies DEFAULT 1, PRIMARY KEY (identity, hash)) WITHOUT ROWID`);
  }

  /** The statement that remembers the rows that match. */
  rememberSql(where: string): string {
    return `INSERT INTO _gone (identity, hash) SELECT coalesce(_key, _hash), _hash FROM ${this.#table} WHERE ${where}
      ON CONFLICT DO UPDATE SET copies = copies + 1`;
  }

  async rememberAll(): Promise<void> {
    const remember = this.#database.prepare(this.rememberSql('_row_id BETWEEN ? AND ?'));
    for await (const span of this.#spans(1)) remember.run(span);
  }

  /** The rows from `firstRowId` on are those that arrived. */
  async count(firstRowId: number): Promise<EndpointProgress['changes']> {
    const gone = this.#database.prepare('SELECT total(copies) FROM _gone').pluck().get() as number;
    const [matches, join] =
      gone > 0
        ? [
            ', count(old.hash), total(old.hash = new._hash)',
            'LEFT JOIN _gone AS old ON old.identity = coalesce(new._key, new._hash)',
          ]
        : ['', ''];
    const compare = this.#database
      .prepare<[number[]], [number, number, number]>(
        `SELECT count(*)${matches} FROM ${this.#table} AS new ${join} WHERE new._row_id BETWEEN ? AND ?`,
      )
      .raw();
    let [arrived, known, same] = [0, 0, 0];
    for await (const span of this.#spans(firstRowId)) {
      const [rows = 0, knownRows = 0, sameRows = 0] = compare.get(span) ?? [];
      arrived += rows;
      known += knownRows;
      same += sameRows;
    }
    const kept = Math.min(known, gone);
    return { added: arrived - kept, changed: known - same, removed: gone - kept };
  }

  /** SQLite works on the main thread, so a big table is gone through a little at a time. */
  async *#spans(firstRowId: number): AsyncGenerator<number[]> {
    const lastRowId = this.#database.prepare(`SELECT max(_row_id) FROM ${this.#table}`).pluck().get();
    for (let from = firstRowId; from <= Number(lastRowId); from += ROWS_AT_ONCE) {
      yield [from, from + ROWS_AT_ONCE - 1];
      await letOthersRun();
    }
  }
}
