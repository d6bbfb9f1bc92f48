import type { Decision, Hold, YesOrNo } from '../contract/plan.ts';
import type { Decisions } from '../plan/decisions.ts';
import { Queries, Table } from './table.ts';

/** An answer as the report of changes gives it. It holds none of the carer's details. */
export interface LoggedAnswer extends Pick<Hold, 'kind' | 'fields'> {
  accountId: number;
  staffId: string;
  decision: Decision | null;
  computerUser: string;
  at: string;
}

/** What people chose for each account's held rows. */
export class DecisionStore extends Queries {
  readonly #log = new Table<LoggedAnswer>(this.database, 'answers', { json: ['fields'] });

  log(answer: LoggedAnswer): void {
    this.#log.insert(answer);
  }

  /** For one account or all, from a time and up to another. */
  loggedBetween(accountId: number | null, from: string, until: string): LoggedAnswer[] {
    const where = 'account_id = coalesce(?, account_id) AND at >= ? AND at < ? ORDER BY rowid';
    return this.#log.select(where, accountId, from, until);
  }

  of(accountId: number): Decisions {
    const decisions: Decisions = new Map();
    const saved = this.sql<[number], [string, string, YesOrNo]>(
      'SELECT external_id, key, decision FROM decisions WHERE account_id = ?',
    );
    for (const [staffId, key, decision] of saved.raw().all(accountId))
      decisions.set(staffId, (decisions.get(staffId) ?? new Map()).set(key, decision));
    return decisions;
  }

  /** Answers these holds of the row that has this staff ID. A null decision takes an earlier one back. */
  save(accountId: number, staffId: string, holds: Pick<Hold, 'key'>[], decision: YesOrNo | null): void {
    const forget = this.sql('DELETE FROM decisions WHERE account_id = ? AND external_id = ? AND key = ?');
    const save = this.sql('INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, ?)');
    for (const { key } of holds) {
      if (decision) save.run(accountId, staffId, key, decision);
      else forget.run(accountId, staffId, key);
    }
  }

  forget(accountId: number, staffId: string): void {
    this.sql('DELETE FROM decisions WHERE account_id = ? AND external_id = ?').run(accountId, staffId);
    this.#log.delete({ accountId, staffId });
  }
}
