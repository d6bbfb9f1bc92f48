import type { YesOrNo } from '../contract/plan.ts';
import type { Decisions } from '../plan/decisions.ts';
import type { Sqlite } from '../system/sqlite.ts';

/** A hold, as raised for a row with this staff ID. It can be decided in a preview, before the row is anybody's. */
export interface RaisedHold {
  externalId: string;
  key: string;
}

/** What people chose for each account's held rows. */
export class DecisionStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  of(accountId: number): Decisions {
    const decisions: Decisions = new Map();
    const saved = this.#database.prepare<[number], [string, string, YesOrNo]>(
      'SELECT external_id, key, decision FROM decisions WHERE account_id = ?',
    );
    for (const [externalId, key, decision] of saved.raw().all(accountId)) {
      decisions.set(externalId, (decisions.get(externalId) ?? new Map()).set(key, decision));
    }
    return decisions;
  }

  /** A null decision takes an earlier one back. */
  save(accountId: number, holds: RaisedHold[], decision: YesOrNo | null): void {
    const forget = this.#database.prepare(
      'DELETE FROM decisions WHERE account_id = ? AND external_id = ? AND key = ?',
    );
    const save = this.#database.prepare('INSERT INTO decisions VALUES (?, ?, ?, ?)');
    this.#database
      .transaction(() => {
        for (const { externalId, key } of holds) {
          forget.run(accountId, externalId, key);

          if (decision) save.run(accountId, externalId, key, decision);
        }
      })
      .immediate();
  }

  forget(accountId: number, externalId: string): void {
    this.#database
      .prepare('DELETE FROM decisions WHERE account_id = ? AND external_id = ?')
      .run(accountId, externalId);
  }
}
