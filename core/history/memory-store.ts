import type { CarerWrites, Memory } from '../carers/plan/knowledge.ts';
import { type CarerValues, fieldEntries } from '../contract/fields.ts';
import type { Decision } from '../contract/plan.ts';
import type { Sqlite } from '../system/sqlite.ts';

interface Write {
  external_id: string;
  onetouch_id: string | null;
  carer: string;
  sequence: number;
  is_sure: number;
}

/** What a plan needs from the past: what Muster wrote to an account, and what was decided about its held rows. */
export class MemoryStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  of(address: string): Memory {
    return { writes: this.#writes(address), decisions: this.decisions(address) };
  }

  /** The place of the latest write in the order of all writes. */
  latestSequence(): number {
    const sql = 'SELECT coalesce(max(sequence), 0) FROM run_rows WHERE sequence IS NOT NULL';
    return this.#database.prepare(sql).pluck().get() as number;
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

  #writes(address: string): Memory['writes'] {
    const all = this.#database.prepare<[string], Write>(
      `SELECT external_id, onetouch_id, carer, sequence, intent IS NULL AND NOT followed_by_erased AS is_sure
       FROM run_rows INDEXED BY run_rows_by_sequence JOIN runs ON runs.id = run_id
       WHERE sequence IS NOT NULL AND address = ? AND (outcome IN ('created', 'updated') OR intent IS NOT NULL)
       ORDER BY sequence`,
    );
    const writes = new Map<string, CarerWrites>();
    for (const { external_id, onetouch_id, carer, sequence, is_sure } of all.iterate(address)) {
      const earlier = writes.get(external_id);
      const isSameRecord =
        earlier && (!earlier.oneTouchId || !onetouch_id || earlier.oneTouchId === onetouch_id);
      const fields = isSameRecord ? earlier.fields : {};
      writes.set(external_id, { oneTouchId: onetouch_id ?? earlier?.oneTouchId ?? null, fields });
      for (const [field, value] of fieldEntries(JSON.parse(carer) as CarerValues)) {
        const values = fields[field]?.values.filter((old) => old !== value) ?? [];
        fields[field] = { values: [...values, value], isSure: is_sure === 1, sequence };
      }
    }
    return writes;
  }
}
