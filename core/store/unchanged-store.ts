import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Sqlite } from '../system/sqlite.ts';
import { Queries } from './table.ts';

/** SQL for the unchanged rows of runs, one to a line: `run_id`, `number` and `carer_key`. */
export const UNCHANGED = `(SELECT run_id, first_number + item.key AS number, item.value AS carer_key
  FROM unchanged_rows, json_each(unpack_keys(carer_keys)) AS item)`;

/** Carers mostly come in the order of their keys, so the steps from each key to the next compress to very little. */
function packKeys(keys: number[]): Buffer {
  return deflateRawSync(keys.map((key, index) => key - (keys[index - 1] ?? 0)).join());
}

function unpackKeys(packed: Buffer): number[] {
  let key = 0;
  const steps = inflateRawSync(packed).toString().split(',');
  return steps.map((step) => {
    key += Number(step);
    return key;
  });
}

/** Who was unchanged in each first run. No values are kept, and a stretch of such rows takes one line. */
export class UnchangedStore extends Queries {
  constructor(database: Sqlite) {
    super(database);
    database.function('pack_keys', (json: string) => packKeys(JSON.parse(json)));
    database.function('unpack_keys', (packed: Buffer) => JSON.stringify(unpackKeys(packed)));
  }

  /** The rows are in the sheet's order. */
  add(runId: string, rows: { number: number; carerKey: number }[]): void {
    const stretches: { first: number; keys: number[] }[] = [];
    for (const { number, carerKey } of rows) {
      const last = stretches.at(-1);
      if (last && last.first + last.keys.length === number) last.keys.push(carerKey);
      else stretches.push({ first: number, keys: [carerKey] });
    }
    const insert = this.sql('INSERT INTO unchanged_rows VALUES (?, ?, ?, ?)');
    for (const { first, keys } of stretches) insert.run(runId, first, keys.length, packKeys(keys));
  }

  count(runId: string): number {
    return this.value('SELECT total(length) FROM unchanged_rows WHERE run_id = ?', runId);
  }

  /** The carers who are unchanged in one run or, with no `runId`, in any. */
  carerKeys(runId?: string): number[] {
    return this.column(
      `SELECT DISTINCT carer_key FROM ${UNCHANGED} WHERE run_id = coalesce(?, run_id)`,
      runId,
    );
  }

  /** Two records have turned out to be one person. */
  moveTo(key: number, successor: number): void {
    this.sql(
      `UPDATE unchanged_rows SET carer_keys = (
         SELECT pack_keys(json_group_array(iif(value = @key, @successor, value))) FROM json_each(unpack_keys(carer_keys)))
       WHERE EXISTS (SELECT 1 FROM json_each(unpack_keys(carer_keys)) WHERE value = @key)`,
    ).run({ key, successor });
  }
}
