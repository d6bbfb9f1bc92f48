import type { Field } from '../contract/fields.ts';
import { type Counts, type Failures, noCounts, type Outcome } from '../contract/runs.ts';
import { fullName } from '../register/people/carer.ts';
import { type Sqlite, statementsOf } from '../system/sqlite.ts';
import { fromJson, toJson } from './json-columns.ts';
import { type Intention, type NewRow, type Settlement, type StoredRow, textOf } from './stored-row.ts';

/** One run's own rows or, for a story, each row as it last stood in any of its runs. */
export interface Scope {
  id: string;
  withRetries: boolean;
}

export type RowPlace = Pick<StoredRow, 'runId' | 'number'>;
/** Why a row that was not written no longer needs anything. A `resent` one has given its place in the story to another. */
export type Closure = 'resent' | 'putRight' | 'leftOut';

const JSON_COLUMNS = [
  'values',
  'texts',
  'input',
  'facts',
  'holds',
  'issues',
  'replaced',
  'body',
  'exchange',
] as const;
type JsonColumn = (typeof JSON_COLUMNS)[number];
type Columns = Omit<StoredRow, JsonColumn> & Record<JsonColumn, string | null>;

const FAILURE = `CASE WHEN outcome <> 'failed' THEN NULL WHEN closed_by = 'leftOut' THEN 'leftOut'
  WHEN closed_by IS NOT NULL THEN 'putRight' WHEN retryable OR intent IS NOT NULL THEN 'toRetry'
  WHEN facts ->> 'oneTouchId' IS NULL THEN 'toFix' END`;
const COLUMNS = `run_id AS runId, number, first_run_id AS firstRunId, first_run_number AS firstRunNumber, carer_key AS carerKey,
  external_id AS externalId, name, row_values AS "values", texts, input, facts, outcome, ${FAILURE} AS failure, holds,
  message, issues, intent, sequence, absent_from AS absentFrom, replaced, body, onetouch_id AS oneTouchId, exchange,
  left_alone AS leftAlone, settled_at AS settledAt`;
const AT = 'run_id = @runId AND number = @number';

/** It is in doubt, or could still be fixed, decided or sent. */
const IS_OPEN = `(intent IS NOT NULL OR closed_by IS NULL AND NOT (SELECT is_ended FROM runs WHERE id = run_id)
  AND (outcome IN ('held', 'notSent') OR outcome = 'failed' AND (retryable OR facts ->> 'oneTouchId' IS NULL)))`;

function within({ withRetries }: Scope): string {
  return withRetries ? `first_run_id = @id AND closed_by IS NOT 'resent'` : 'run_id = @id';
}

function numberIn({ withRetries }: Scope): string {
  return withRetries ? 'first_run_number' : 'number';
}

function rowOf(columns: Columns): StoredRow {
  const empty = { texts: {}, input: {}, facts: {}, holds: [] } as Partial<StoredRow>;
  const parsed = JSON_COLUMNS.map((name) => [name, fromJson(columns[name]) ?? empty[name] ?? null]);
  return { ...columns, ...Object.fromEntries(parsed) };
}

/** The run log: each row of each run, what was meant and what became of it. No plan depends on it. */
export class RowStore {
  readonly #sql: Sqlite['prepare'];

  constructor(database: Sqlite) {
    this.#sql = statementsOf(database);
  }

  /** The row is in no story until `joinFirstRun`. */
  add(runId: string, row: NewRow, carerKey: number, firstRunNumber = row.number): void {
    this.#sql(
      `INSERT INTO run_rows (run_id, number, first_run_number, carer_key, external_id, name, row_values, texts, input,
         facts, outcome, message, issues, left_alone) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      runId,
      row.number,
      firstRunNumber,
      carerKey,
      textOf(row, 'external_id'),
      fullName({ firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') }),
      ...[row.values, row.texts, row.input, row.facts].map(toJson),
      row.outcome,
      row.message ?? null,
      toJson(row.issues),
      row.leftAlone ?? 0,
    );
  }

  /** A run's rows take the places of those in the story that have their numbers. */
  joinFirstRun(runId: string, firstRunId: string): void {
    this.#sql(
      `UPDATE run_rows SET closed_by = 'resent' WHERE first_run_id = ? AND intent IS NULL
         AND outcome IN ('failed', 'notSent', 'held')
         AND first_run_number IN (SELECT first_run_number FROM run_rows WHERE run_id = ?)`,
    ).run(firstRunId, runId);
    this.#sql('UPDATE run_rows SET first_run_id = ? WHERE run_id = ?').run(firstRunId, runId);
  }

  intend({ runId, number }: RowPlace, intention: Intention, sequence: number): void {
    const update = intention.intent === 'update' ? intention : undefined;
    this.#sql(
      `UPDATE run_rows SET intent = @intent, absent_from = @absentFrom, onetouch_id = @id, replaced = @replaced,
         body = @body, left_alone = @leftAlone, sequence = @sequence WHERE ${AT}`,
    ).run({
      runId,
      number,
      sequence,
      intent: intention.intent,
      absentFrom: intention.intent === 'create' ? intention.absentFrom : null,
      id: update?.id ?? null,
      replaced: toJson(update?.replaced),
      body: toJson(update?.body),
      leftAlone: update?.leftAlone ?? 0,
    });
  }

  settle({ runId, number }: RowPlace, settlement: Settlement, at: Date): void {
    this.#sql(
      `UPDATE run_rows SET outcome = @outcome, message = @message, issues = @issues, holds = @holds,
         retryable = @retryable, intent = iif(@inDoubt, intent, NULL), left_alone = coalesce(@leftAlone, left_alone),
         onetouch_id = coalesce(@oneTouchId, onetouch_id), exchange = coalesce(@exchange, exchange), settled_at = @at
       WHERE ${AT}`,
    ).run({
      runId,
      number,
      outcome: settlement.outcome,
      message: settlement.message ?? null,
      issues: toJson(settlement.issues),
      holds: toJson(settlement.holds),
      retryable: Number(settlement.retryable ?? false),
      inDoubt: Number(settlement.inDoubt ?? false),
      leftAlone: settlement.leftAlone ?? null,
      oneTouchId: settlement.oneTouchId ?? null,
      exchange: toJson(settlement.exchange),
      at: at.toISOString(),
    });
  }

  giveTo({ runId, number }: RowPlace, carerKey: number): void {
    this.#sql(`UPDATE run_rows SET carer_key = @carerKey WHERE ${AT}`).run({ runId, number, carerKey });
  }

  close({ runId, number }: RowPlace, closure: Closure | null): void {
    this.#sql(`UPDATE run_rows SET closed_by = @closure WHERE ${AT}`).run({ runId, number, closure });
  }

  /** Puts the held rows, and those that failed only because OneTouch was down, back among those to send. */
  requeue(runId: string): void {
    this.#sql(
      `UPDATE run_rows SET outcome = 'notSent', message = NULL, holds = NULL, retryable = 0
       WHERE run_id = ? AND closed_by IS NULL AND (outcome = 'held' OR outcome = 'failed' AND retryable)`,
    ).run(runId);
  }

  /** Ends the wait of a run's held and unsent rows where a later run, with all its fields, has dealt with the person. */
  settleOvertaken(runId: string): void {
    this.#sql(
      `UPDATE run_rows SET outcome = 'unchanged', holds = NULL, message = 'A later run dealt with this carer.'
       FROM runs AS own WHERE own.id = ? AND own.status <> 'running' AND own.undoes IS NULL AND NOT own.is_ended
         AND run_id = own.id AND outcome IN ('held', 'notSent') AND intent IS NULL AND closed_by IS NULL AND EXISTS (
           SELECT 1 FROM run_rows AS other JOIN runs AS later ON later.id = other.run_id
           WHERE other.carer_key = run_rows.carer_key AND other.outcome IN ('created', 'updated', 'unchanged')
             AND later.sequence > own.sequence AND later.undoes IS NULL AND NOT EXISTS (
               SELECT value FROM json_each(own.setup, '$.fields')
               EXCEPT SELECT value FROM json_each(later.setup, '$.fields')))`,
    ).run(runId);
  }

  /** Saves a row whose values have been taken out. */
  rewrite(row: StoredRow): void {
    const json = JSON_COLUMNS.map((name) => [
      name,
      toJson(name === 'holds' && row.holds.length === 0 ? null : row[name]),
    ]);
    this.#sql(
      `UPDATE run_rows SET row_values = @values, texts = @texts, input = @input, facts = @facts, holds = @holds,
         issues = @issues, replaced = @replaced, body = @body, exchange = @exchange, message = @message WHERE ${AT}`,
    ).run({ ...row, ...Object.fromEntries(json) });
  }

  numbersIn(runId: string): number[] {
    return this.#sql<[string], number>('SELECT number FROM run_rows WHERE run_id = ?').pluck().all(runId);
  }

  /** A row that was settled by then, if no try at it is still open. A failed-rows file is known by its earlier tries. */
  ifDoneWith(place: RowPlace, settledBy: string): StoredRow | undefined {
    return this.#select(
      `${AT} AND coalesce(settled_at, '') <= @settledBy AND NOT EXISTS (
         SELECT 1 FROM run_rows AS other
         WHERE other.first_run_id = run_rows.first_run_id AND other.first_run_number = run_rows.first_run_number AND ${IS_OPEN})`,
      { ...place, settledBy },
    )[0];
  }

  /** Other people's held rows quote the carer whom they resemble. Returns the rows that did. */
  eraseQuotes(accountId: number, oneTouchId: string): StoredRow[] {
    const where = `holds IS NOT NULL AND run_id IN (SELECT id FROM runs WHERE account_id = @accountId)
      AND EXISTS (SELECT 1 FROM json_each(holds) WHERE value ->> '$.carer.oneTouchId' = @oneTouchId)`;
    const rows = this.#select(where, { accountId, oneTouchId });
    this.#sql(
      `UPDATE run_rows SET holds = NULL, message = 'It resembled a carer who has since been erased.' WHERE ${where}`,
    ).run({ accountId, oneTouchId });
    return rows;
  }

  counts(scope: Scope): Counts {
    const sql = `SELECT outcome, count(*) FROM run_rows WHERE ${within(scope)} GROUP BY outcome`;
    return { ...noCounts(), ...this.#tally(sql, scope) };
  }

  failures(scope: Scope): Failures {
    const sql = `SELECT ${FAILURE} AS failure, count(*) FROM run_rows WHERE ${within(scope)} AND outcome = 'failed'
      GROUP BY failure HAVING failure IS NOT NULL`;
    return { toFix: 0, toRetry: 0, putRight: 0, leftOut: 0, ...this.#tally(sql, scope) };
  }

  /** The rows that OneTouch has written or refused, which are those that count towards a run's limit. */
  countAnswered(runId: string): number {
    const sql = `SELECT count(*) FROM run_rows WHERE run_id = ?
      AND (outcome IN ('created', 'updated') OR outcome = 'failed' AND exchange IS NOT NULL)`;
    return this.#sql(sql).pluck().get(runId) as number;
  }

  countLeftAlone(runId: string): number {
    return this.#sql('SELECT total(left_alone) FROM run_rows WHERE run_id = ?').pluck().get(runId) as number;
  }

  countWritesTo(carerKey: number): number {
    const sql = `SELECT count(*) FROM run_rows WHERE carer_key = ? AND outcome IN ('created', 'updated')`;
    return this.#sql(sql).pluck().get(carerKey) as number;
  }

  lastNumberIn(firstRunId: string): number {
    const sql = 'SELECT max(0, coalesce(max(first_run_number), 0)) FROM run_rows WHERE first_run_id = ?';
    return this.#sql(sql).pluck().get(firstRunId) as number;
  }

  /** The staff IDs of the carers that a run has added, or may have. */
  creations(runId: string): Set<string> {
    const sql = `SELECT external_id FROM run_rows WHERE run_id = ? AND (outcome = 'created' OR intent = 'create')`;
    return new Set(this.#sql<[string], string>(sql).pluck().all(runId));
  }

  carerKeys(runId: string): number[] {
    return this.#sql<[string], number>('SELECT carer_key FROM run_rows WHERE run_id = ?').pluck().all(runId);
  }

  at({ runId, number }: RowPlace): StoredRow | undefined {
    return this.#select(AT, { runId, number })[0];
  }

  numbered(scope: Scope, number: number): StoredRow | undefined {
    return this.#select(`${within(scope)} AND ${numberIn(scope)} = @number`, { id: scope.id, number })[0];
  }

  /** The latest try at the row with an ID from `rowIdOf`. */
  withId(rowId: string): StoredRow | undefined {
    const [, id, number] = /^run-(\w+)-row-(\d+)$/.exec(rowId) ?? [];
    return id ? this.numbered({ id, withRetries: true }, Number(number)) : undefined;
  }

  /** In the sheet's order. */
  withOutcome(scope: Scope, outcomes: readonly Outcome[], page = { offset: 0, limit: -1 }): StoredRow[] {
    return this.#select(
      `${within(scope)} AND outcome IN (SELECT value FROM json_each(@outcomes))
       ORDER BY ${numberIn(scope)} LIMIT @limit OFFSET @offset`,
      { id: scope.id, outcomes: toJson(outcomes), ...page },
    );
  }

  /** What a run has still to send, in the sheet's order. */
  unsent(runId: string): StoredRow[] {
    return this.#select(`run_id = @runId AND outcome = 'notSent' AND closed_by IS NULL ORDER BY number`, {
      runId,
    });
  }

  /** The rows that were written, or may have been, in the order of their writing. */
  writes(scope: Scope): StoredRow[] {
    const where = `${within(scope)} AND (outcome IN ('created', 'updated') OR intent IS NOT NULL) ORDER BY sequence`;
    return this.#select(where, { id: scope.id });
  }

  /** The same, for one account or all, from a time and up to another. */
  writesBetween(accountId: number | null, from: string, until: string): StoredRow[] {
    return this.#select(
      `(outcome IN ('created', 'updated') OR intent IS NOT NULL) AND EXISTS (
         SELECT 1 FROM runs WHERE id = run_id AND account_id = coalesce(@accountId, account_id)
           AND coalesce(settled_at, started_at) >= @from AND coalesce(settled_at, started_at) < @until
       ) ORDER BY sequence`,
      { accountId, from, until },
    );
  }

  /** The keys of the carers who have been written to since a time. */
  writtenToSince(accountId: number, time: string): Set<number> {
    const sql = `SELECT carer_key FROM runs JOIN run_rows ON run_id = id
      WHERE account_id = @accountId AND coalesce(ended_at, @time) >= @time
        AND outcome IN ('created', 'updated') AND settled_at >= @time`;
    return new Set(this.#sql<[object], number>(sql).pluck().all({ accountId, time }));
  }

  /** Those that were written come in the order of their writing. */
  about(carerKey: number): StoredRow[] {
    return this.#select('carer_key = @carerKey ORDER BY sequence', { carerKey });
  }

  /** An account's failed rows that came from an input, in the order in which they were stored. */
  failedIn(accountId: number): StoredRow[] {
    return this.#select(
      `outcome = 'failed' AND facts ->> 'oneTouchId' IS NULL
       AND first_run_id IN (SELECT id FROM runs WHERE account_id = @accountId) ORDER BY rowid`,
      { accountId },
    );
  }

  /** A person's failed rows from before a place in the order of events, each with the fields of its run. */
  failuresOf(
    carerKey: number,
    beforeSequence: number,
  ): (RowPlace & { fields: Field[]; retryable: number })[] {
    return this.#sql<[number, number], RowPlace & { fields: string; retryable: number }>(
      `SELECT run_id AS runId, number, retryable, setup -> 'fields' AS fields FROM run_rows JOIN runs ON id = run_id
       WHERE carer_key = ? AND outcome = 'failed' AND closed_by IS NULL AND intent IS NULL
         AND facts ->> 'oneTouchId' IS NULL AND runs.sequence < ?`,
    )
      .all(carerKey, beforeSequence)
      .map((row) => ({ ...row, fields: JSON.parse(row.fields) }));
  }

  #tally(sql: string, { id }: Scope): Record<string, number> {
    return Object.fromEntries(this.#sql<[object], [string, number]>(sql).raw().all({ id }));
  }

  #select(where: string, parameters: object): StoredRow[] {
    return this.#sql<[object], Columns>(`SELECT ${COLUMNS} FROM run_rows WHERE ${where}`)
      .all(parameters)
      .map(rowOf);
  }
}
