import type { PlannedRow } from '../carers/plan/planner.ts';
import type { Overwrite } from '../carers/plan/undo.ts';
import type { ShownValue } from '../carers/shown-carer.ts';
import type { ByField, CarerValues, Field } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Hold } from '../contract/plan.ts';
import { type Counts, type Exchange, noCounts, type Outcome } from '../contract/runs.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { fromJson, toJson } from './json-columns.ts';

export type Intent = 'create' | 'update';
/** The two ways of finding out whether a carer is in OneTouch. */
export type SearchMethod = 'list' | 'lookup';

/** What a row's plan depends on, besides its values. */
interface RowFacts extends Omit<PlannedRow, 'values'> {
  /** It is no row of a sheet: it only changes these fields of this carer, and is never held. */
  oneTouchId?: string;
  /** The update that it puts back. */
  undoes?: Overwrite;
}

export interface NewRow {
  number: number;
  values: CarerValues;
  /** Cells that `values` does not spell out: those that could not be read, and the names behind matched IDs. */
  texts: ByField<string>;
  facts?: RowFacts;
  outcome: Outcome;
  message?: string | null;
  /** Errors that checking the row again would not find, such as OneTouch's. */
  issues?: RowIssue[] | null;
}

export interface StoredRow extends Required<NewRow> {
  externalId: string;
  name: string;
  holds: Hold[];
  /** Set from before a request leaves until its effect is known. A row that has one is "in doubt". */
  intent: Intent | null;
  /** What showed, before a create was first sent, that its carer was not there. Null if nothing could. */
  absentFrom: SearchMethod | null;
  /** What OneTouch showed before an update. */
  replaced: ByField<ShownValue> | null;
  oneTouchId: string | null;
  exchange: Exchange | null;
}

/** What became of a row. */
export interface Settlement extends Pick<NewRow, 'outcome' | 'message' | 'issues'> {
  holds?: Hold[];
  oneTouchId?: string | null;
  exchange?: Exchange;
  /** It failed only because OneTouch was down, so a resume tries it again. */
  retryable?: boolean;
  /** A request for it may have been applied, and looking could not tell. */
  inDoubt?: boolean;
}

/** A write, as it is about to be sent. */
export type Intention =
  | { intent: 'create'; absentFrom: SearchMethod | null }
  | { intent: 'update'; id: string; values: CarerValues; replaced: ByField<ShownValue> };

/** A cell as result files and the grid of rejected rows show it. */
export function textOf(row: NewRow, field: Field): string {
  return row.texts[field] ?? String(row.values[field] ?? '');
}

interface Columns {
  number: number;
  external_id: string;
  name: string;
  carer: string;
  texts: string;
  facts: string | null;
  holds: string | null;
  outcome: Outcome;
  message: string | null;
  issues: string | null;
  intent: Intent | null;
  absent_from: SearchMethod | null;
  replaced: string | null;
  onetouch_id: string | null;
  exchange: string | null;
}

function rowOf(columns: Columns): StoredRow {
  return {
    number: columns.number,
    externalId: columns.external_id,
    name: columns.name,
    facts: fromJson(columns.facts) ?? {},
    holds: fromJson(columns.holds) ?? [],
    values: JSON.parse(columns.carer),
    texts: JSON.parse(columns.texts),
    outcome: columns.outcome,
    message: columns.message,
    issues: fromJson(columns.issues),
    intent: columns.intent,
    absentFrom: columns.absent_from,
    replaced: fromJson(columns.replaced),
    oneTouchId: columns.onetouch_id,
    exchange: fromJson(columns.exchange),
  };
}

/** Each row of each run: what was meant, and what became of it. */
export class RowStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  add(runId: string, rows: NewRow[]): void {
    const insert = this.#database.prepare(
      `INSERT INTO run_rows (run_id, number, external_id, name, carer, texts, facts, outcome, message, issues)
       VALUES (@runId, @number, @externalId, @name, @values, @texts, @facts, @outcome, @message, @issues)`,
    );
    const insertAll = this.#database.transaction(() => {
      for (const row of rows) {
        insert.run({
          runId,
          number: row.number,
          externalId: textOf(row, 'external_id'),
          name: `${textOf(row, 'firstname')} ${textOf(row, 'lastname')}`.trim(),
          values: toJson(row.values),
          texts: toJson(row.texts),
          facts: toJson(row.facts),
          outcome: row.outcome,
          message: row.message ?? null,
          issues: toJson(row.issues),
        });
      }
    });
    insertAll.immediate();
  }

  /** Must commit before the row's request leaves. */
  intend(runId: string, number: number, intention: Intention): void {
    const update = intention.intent === 'update' ? intention : undefined;
    const save = this.#database.prepare(
      `UPDATE run_rows SET intent = @intent, absent_from = @absentFrom, onetouch_id = @id, replaced = @replaced,
         carer = coalesce(@values, carer), sequence = (SELECT latest FROM write_order)
       WHERE run_id = @runId AND number = @number`,
    );
    const numberAndSave = this.#database.transaction(() => {
      this.#database.exec('UPDATE write_order SET latest = latest + 1');
      save.run({
        runId,
        number,
        intent: intention.intent,
        absentFrom: intention.intent === 'create' ? intention.absentFrom : null,
        id: update?.id ?? null,
        replaced: toJson(update?.replaced),
        values: toJson(update?.values),
      });
    });
    numberAndSave.immediate();
  }

  settle(runId: string, number: number, settlement: Settlement, at: Date): void {
    this.#database
      .prepare(
        `UPDATE run_rows SET outcome = @outcome, message = @message, issues = @issues, holds = @holds,
           retryable = @retryable,
           intent = iif(@inDoubt, intent, NULL), onetouch_id = coalesce(@oneTouchId, onetouch_id),
           exchange = coalesce(@exchange, exchange), settled_at = @at
         WHERE run_id = @runId AND number = @number`,
      )
      .run({
        runId,
        number,
        outcome: settlement.outcome,
        message: settlement.message ?? null,
        issues: toJson(settlement.issues),
        holds: toJson(settlement.holds),
        retryable: Number(settlement.retryable ?? false),
        inDoubt: Number(settlement.inDoubt ?? false),
        oneTouchId: settlement.oneTouchId ?? null,
        exchange: toJson(settlement.exchange),
        at: at.toISOString(),
      });
  }

  /** Puts the held rows, and those that failed only because OneTouch was down, back among those to send. */
  requeue(runId: string): void {
    this.#database
      .prepare(
        `UPDATE run_rows SET outcome = 'notSent', message = NULL, holds = NULL, retryable = 0
         WHERE run_id = ? AND (outcome = 'held' OR outcome = 'failed' AND retryable AND sent_again_in IS NULL)`,
      )
      .run(runId);
  }

  /** The staff IDs of the carers that a run has added, or may have. */
  creations(runId: string): Set<string> {
    const sql = `SELECT external_id FROM run_rows WHERE run_id = ? AND (outcome = 'created' OR intent = 'create')`;
    return new Set(this.#database.prepare<[string], string>(sql).pluck().all(runId));
  }

  /** Notes, on the rows of `runId` that `fixId` has taken over, that they were sent again. */
  markSentAgain(runId: string, fixId: string): void {
    this.#database
      .prepare(
        `UPDATE run_rows SET sent_again_in = @fixId
         WHERE run_id = @runId AND number IN (SELECT number FROM run_rows WHERE run_id = @fixId)`,
      )
      .run({ runId, fixId });
  }

  counts(runId: string): Counts {
    const found = this.#database
      .prepare<[string], [Outcome, number]>(
        'SELECT outcome, count(*) FROM run_rows WHERE run_id = ? GROUP BY outcome',
      )
      .raw()
      .all(runId);
    return { ...noCounts(), ...Object.fromEntries(found) };
  }

  /** The rows that OneTouch has written or refused, which are those that count towards a run's limit. */
  countAnswered(runId: string): number {
    const sql = `SELECT count(*) FROM run_rows WHERE run_id = ?
      AND (outcome IN ('created', 'updated') OR outcome = 'failed' AND exchange IS NOT NULL)`;
    return this.#database.prepare(sql).pluck().get(runId) as number;
  }

  countSentAgain(runId: string): number {
    const sql = `SELECT count(sent_again_in) FROM run_rows WHERE run_id = ? AND outcome = 'failed'`;
    return this.#database.prepare(sql).pluck().get(runId) as number;
  }

  find(runId: string, number: number): StoredRow | undefined {
    return this.#select('run_id = ? AND number = ?', runId, number)[0];
  }

  /** In the sheet's order. */
  withOutcome(runId: string, outcomes: readonly Outcome[], page = { offset: 0, limit: -1 }): StoredRow[] {
    return this.#select(
      'run_id = ? AND outcome IN (SELECT value FROM json_each(?)) ORDER BY number LIMIT ? OFFSET ?',
      runId,
      toJson(outcomes),
      page.limit,
      page.offset,
    );
  }

  /** The failed rows that are left to fix. One in doubt is not among them: only its own run can settle it. */
  rejected(runId: string): StoredRow[] {
    const where = `run_id = ? AND outcome = 'failed' AND intent IS NULL AND sent_again_in IS NULL
      AND number > 0 ORDER BY number`;
    return this.#select(where, runId);
  }

  /** Whether some run already reports this carer as its own creation. */
  isReportedCreated(address: string, oneTouchId: string): boolean {
    const sql = `SELECT 1 FROM run_rows JOIN runs ON runs.id = run_id
      WHERE onetouch_id = ? AND outcome = 'created' AND address = ?`;
    return this.#database.prepare(sql).get(oneTouchId, address) !== undefined;
  }

  #select(where: string, ...parameters: unknown[]): StoredRow[] {
    return this.#database
      .prepare<unknown[], Columns>(`SELECT * FROM run_rows WHERE ${where}`)
      .all(...parameters)
      .map(rowOf);
  }
}
