import type { CarerWrites, Memory } from '../carers/plan/memory.ts';
import type { ShownValue } from '../carers/shown-carer.ts';
import { type ByField, type CarerValues, type Field, fieldEntries } from '../contract/fields.ts';
import type { Decision } from '../contract/plan.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { fromJson } from './json-columns.ts';

interface Write {
  runId: string;
  external_id: string;
  onetouch_id: string | null;
  carer: string;
  sequence: number;
  is_sure: number;
  perhaps_still: string | null;
}

/** What a plan needs from the past: what Muster wrote to an account, and what was decided about its held rows. */
export class MemoryStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** `sinceSequence` is the place from which the rows to be planned date, unless they are new. */
  of(address: string, sinceSequence?: number): Memory {
    const confirmed = sinceSequence === undefined ? undefined : this.#confirmed(address, sinceSequence);
    return { writes: this.#writes(address), confirmed, decisions: this.decisions(address) };
  }

  /** Gives a run a place of its own in the order of writes, so that even runs which write nothing are in order. */
  nextSequence(): number {
    const sql = 'UPDATE write_order SET latest = latest + 1 RETURNING latest';
    return this.#database.prepare<[], number>(sql).pluck().all()[0] as number;
  }

  decisions(address: string): Memory['decisions'] {
    const decisions: Memory['decisions'] = new Map();
    const saved = this.#database.prepare<[string], [string, string, Decision]>(
      'SELECT external_id, key, decision FROM decisions WHERE address = ?',
    );
    for (const [externalId, key, decision] of saved.raw().all(address)) {
      decisions.set(externalId, (decisions.get(externalId) ?? new Map()).set(key, decision));
    }
    return decisions;
  }

  /** A null decision takes an earlier one back. */
  decide(address: string, holds: { externalId: string; key: string }[], decision: Decision | null): void {
    const forget = this.#database.prepare(
      'DELETE FROM decisions WHERE address = ? AND external_id = ? AND key = ?',
    );
    const save = this.#database.prepare('INSERT INTO decisions VALUES (?, ?, ?, ?)');
    this.#database
      .transaction(() => {
        for (const { externalId, key } of holds) {
          forget.run(address, externalId, key);
          if (decision) save.run(address, externalId, key, decision);
        }
      })
      .immediate();
  }

  #confirmed(address: string, sinceSequence: number): Map<string, CarerValues> {
    const rows = this.#database.prepare<[string, number], [string, string, string | null]>(
      `SELECT external_id, carer, facts ->> 'newOnly' FROM runs CROSS JOIN run_rows ON runs.id = run_id
       WHERE address = ? AND setup ->> 'sinceSequence' > ? AND operation <> 'undo' AND outcome = 'unchanged'
       ORDER BY setup ->> 'sinceSequence'`,
    );
    const confirmed = new Map<string, CarerValues>();
    for (const [externalId, carer, newOnly] of rows.raw().iterate(address, sinceSequence)) {
      const values: CarerValues = JSON.parse(carer);
      for (const field of fromJson<Field[]>(newOnly) ?? []) delete values[field];
      confirmed.set(externalId, { ...confirmed.get(externalId), ...values });
    }
    return confirmed;
  }

  #writes(address: string): Memory['writes'] {
    const all = this.#database.prepare<[string], Write>(
      `SELECT run_id AS runId, external_id, onetouch_id, carer, sequence,
         intent IS NULL AND NOT followed_by_erased AS is_sure,
         iif(intent IS NULL OR followed_by_erased, NULL, replaced) AS perhaps_still
       FROM run_rows INDEXED BY run_rows_by_sequence JOIN runs ON runs.id = run_id
       WHERE sequence IS NOT NULL AND address = ? AND (outcome IN ('created', 'updated') OR intent IS NOT NULL)
       ORDER BY sequence`,
    );
    const writes: Memory['writes'] = new Map();
    for (const write of all.iterate(address)) {
      const { runId, sequence } = write;
      const { fields } = recordOf(write, writes);
      const perhapsStill = fromJson<ByField<ShownValue>>(write.perhaps_still);
      for (const [field, value] of fieldEntries(JSON.parse(write.carer) as CarerValues)) {
        const values = [...(fields[field]?.values.filter((old) => old !== value) ?? []), value];
        fields[field] = {
          values,
          isSure: write.is_sure === 1,
          perhapsStill: perhapsStill?.[field],
          runId,
          sequence,
        };
      }
    }
    return writes;
  }
}

/** Finds, or begins, the record that a write went to. */
function recordOf({ external_id, onetouch_id }: Write, writes: Memory['writes']): CarerWrites {
  const records = writes.get(external_id) ?? [];
  writes.set(external_id, records);
  let record = records.findLast(
    ({ oneTouchId }) => !oneTouchId || !onetouch_id || oneTouchId === onetouch_id,
  );
  if (!record) {
    record = { oneTouchId: null, fields: {} };
    records.push(record);
  }
  record.oneTouchId ??= onetouch_id;
  return record;
}
