import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Sqlite } from '../../system/sqlite.ts';

// The rows that leave a table are remembered in the temporary table `_gone`, to be compared with the rows that arrive.
// A row with no key is known by its hash. Each `table` here is a quoted name.

const ROWS_AT_ONCE = 20_000;

/** Forgets the rows that left the previous endpoint's table. */
export function startCounting(database: Sqlite): void {
  database.exec(`DROP TABLE IF EXISTS temp._gone;
    CREATE TEMP TABLE _gone (identity, hash, copies DEFAULT 1, PRIMARY KEY (identity, hash)) WITHOUT ROWID`);
}

/** The statement that remembers the rows that match. */
export function rememberSql(table: string, where: string): string {
  return `INSERT INTO _gone (identity, hash) SELECT coalesce(_key, _hash), _hash FROM ${table} WHERE ${where}
    ON CONFLICT DO UPDATE SET copies = copies + 1`;
}

export async function rememberAll(database: Sqlite, table: string): Promise<void> {
  const remember = database.prepare(rememberSql(table, '_row_id BETWEEN ? AND ?'));
  for await (const span of spans(database, table, 1)) remember.run(span);
}

/** The rows from `firstRowId` on are those that arrived. */
export async function countChanges(database: Sqlite, table: string, firstRowId: number) {
  const gone = database.prepare('SELECT total(copies) FROM _gone').pluck().get() as number;
  const comparing =
    gone > 0
      ? `SELECT count(*), count(old.hash), total(old.hash = new._hash) FROM ${table} AS new
           LEFT JOIN _gone AS old ON old.identity = coalesce(new._key, new._hash)`
      : `SELECT count(*) FROM ${table} AS new`;
  const compare = database.prepare(`${comparing} WHERE new._row_id BETWEEN ? AND ?`).raw();
  let [arrived, known, same] = [0, 0, 0];
  for await (const span of spans(database, table, firstRowId)) {
    const [rows = 0, knownRows = 0, sameRows = 0] = compare.get(span) as number[];
    arrived += rows;
    known += knownRows;
    same += sameRows;
  }
  const kept = Math.min(known, gone);
  return { added: arrived - kept, changed: known - same, removed: gone - kept };
}

/** SQLite works on the main thread, so a big table is gone through a little at a time. */
async function* spans(database: Sqlite, table: string, firstRowId: number): AsyncGenerator<number[]> {
  const lastRowId = database.prepare(`SELECT max(_row_id) FROM ${table}`).pluck().get();
  for (let from = firstRowId; from <= Number(lastRowId); from += ROWS_AT_ONCE) {
    yield [from, from + ROWS_AT_ONCE - 1];
    await letOthersRun();
  }
}
