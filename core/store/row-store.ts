import { noCounts, type Outcome, type PageRange, type Run } from '../contract/runs.ts';
import { fullName } from '../register/people/carer.ts';
import type { StoredCarer } from './register-store.ts';
import {
  failureOf,
  type Intention,
  isOpen,
  isWritten,
  type NewRow,
  OPEN_STATES,
  type Settlement,
  type StoredRow,
  stateAfter,
  textOf,
} from './stored-row.ts';
import { Queries, Table } from './table.ts';
import { UNCHANGED, UnchangedStore } from './unchanged-store.ts';

/** One run's own rows or, `withRetries`, each row as it last stood in the run or any of its retries. */
export interface Scope {
  id: string;
  withRetries: boolean;
}

export type RowPlace = Pick<StoredRow, 'runId' | 'number'>;
/** An unchanged row of which only the carer is kept has no `runId`. */
type ListedPlace = { runId: string | null; number: number; carerKey: number };

const AT = 'run_id = @runId AND number = @number';

export const IS_OPEN = `state IN ('${OPEN_STATES.join(`', '`)}')`;
const IS_WRITTEN = `outcome IN ('created', 'updated')`;
const MAY_BE_WRITTEN = `(${IS_WRITTEN} OR intent IS NOT NULL)`;
/** A later run can still put such a row right: it is open, or it had failed when it was ended. */
const AWAITS_LATER_RUN = `outcome IN ('notSent', 'held', 'failed') AND (${IS_OPEN} OR state = 'ended' AND outcome = 'failed')`;

function within({ withRetries }: Scope): string {
  return withRetries ? `first_run_id = @id AND state <> 'resent'` : 'run_id = @id';
}

function numberIn({ withRetries }: Scope): string {
  return withRetries ? 'first_run_number' : 'number';
}

/** The run log: each row of each run, what was meant and what became of it. No plan depends on it. */
export class RowStore extends Queries {
  readonly #rows = new Table<StoredRow>(this.database, 'run_rows', {
    json: [
      'match',
      'values',
      'texts',
      'input',
      'facts',
      'holds',
      'issues',
      'replaced',
      'body',
      'exchange',
      'notes',
    ],
    readAs: {
      input: `coalesce(input, '{}')`,
      facts: `coalesce(facts, '{}')`,
      holds: `coalesce(holds, '[]')`,
    },
    writeAs: { holds: `nullif(?, '[]')`, notes: `nullif(?, '[]')` },
  });
  readonly #unchanged = new UnchangedStore(this.database);

  /** The row counts towards no first run until `joinFirstRun`. */
  add(runId: string, row: NewRow, carerKey: number, firstRunNumber = row.number): void {
    const { number, kind, match, values, texts, input, facts, outcome, message, issues, leftAlone } = row;
    const given = { number, kind, match, values, texts, input, facts, outcome, message, issues, leftAlone };
    const name = fullName({ firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') });
    const derived = { name, externalId: textOf(row, 'external_id'), state: stateAfter(kind, row) };
    this.#rows.insert({ runId, firstRunNumber, carerKey, ...given, ...derived });
  }

  /** A retry's rows take the places of the earlier tries that have the same numbers. */
  joinFirstRun(runId: string, firstRunId: string): void {
    this.sql(
      `UPDATE run_rows SET state = 'resent' WHERE first_run_id = ? AND intent IS NULL AND state <> 'done'
         AND first_run_number IN (SELECT first_run_number FROM run_rows WHERE run_id = ?)`,
    ).run(firstRunId, runId);
    this.sql('UPDATE run_rows SET first_run_id = ? WHERE run_id = ?').run(firstRunId, runId);
  }

  change({ runId, number }: RowPlace, changes: Partial<StoredRow>): void {
    this.#rows.update({ runId, number }, changes);
  }

  remove({ runId, number }: RowPlace): void {
    this.#rows.delete({ runId, number });
  }

  intend(place: RowPlace, intention: Intention, sequence: number): void {
    const blank = { absentFrom: null, replaced: null, body: null };
    const update = intention.intent === 'update' ? intention : undefined;
    const leftAlone = update?.leftAlone ?? 0;
    this.change(place, { ...blank, ...intention, oneTouchId: update?.id ?? null, leftAlone, sequence });
  }

  settle(row: StoredRow, settlement: Settlement, at: Date): void {
    const { outcome, message = null, issues = null, leftAlone, exchange } = settlement;
    const holds = (outcome === 'held' && settlement.holds) || [];
    const [state, settledAt] = [stateAfter(row.kind, settlement), at.toISOString()];
    // An undefined value leaves its column as it was.
    const [intent, oneTouchId] = [settlement.inDoubt ? undefined : null, settlement.oneTouchId ?? undefined];
    const { after, notes = [] } = settlement;
    const result = { outcome, message, issues, leftAlone, exchange, oneTouchId };
    const readBack = after?.notAccepted.length ? 'notAccepted' : after?.isConfirmed ? 'confirmed' : null;
    // A write's own notes were saved with its intent, and are true only once it has arrived.
    const allNotes = isWritten(settlement)
      ? [...(row.notes ?? []), ...notes]
      : settlement.inDoubt
        ? undefined
        : notes;
    this.change(row, { ...result, holds, state, intent, settledAt, readBack, notes: allNotes });
  }

  /** A later run has dealt with the row's person. A failed row keeps its error, and any other counts as unchanged. */
  putRight(row: StoredRow): void {
    this.change(row, { state: 'putRight' });
    if (row.outcome !== 'failed')
      this.change(row, { outcome: 'unchanged', holds: [], message: 'A later run dealt with this carer.' });
  }

  /** Puts the held rows, and those that failed only because OneTouch was down, back among those to send. */
  requeue(runId: string): void {
    this.sql(
      `UPDATE run_rows SET outcome = 'notSent', state = 'toSend', message = NULL, holds = NULL
       WHERE run_id = ? AND state IN ('toDecide', 'toRetry')`,
    ).run(runId);
  }

  /** Whether a later import than the row's own, with all of its columns, has dealt with the row's person. */
  isOvertaken({ runId, carerKey }: StoredRow): boolean {
    const sql = `SELECT 1 FROM runs AS own, runs AS later
      WHERE own.id = @runId AND own.status <> 'running' AND later.sequence > own.sequence AND NOT EXISTS (
          SELECT value FROM json_each(own.setup, '$.fields') EXCEPT SELECT value FROM json_each(later.setup, '$.fields')
        ) AND EXISTS (
          SELECT 1 FROM run_rows WHERE run_id = later.id AND carer_key = @carerKey AND state = 'done' AND kind = 'input'
          UNION ALL SELECT 1 FROM ${UNCHANGED} WHERE run_id = later.id AND carer_key = @carerKey)`;
    return this.sql(sql).get({ runId, carerKey }) !== undefined;
  }

  numbersIn(runId: string): number[] {
    return this.column('SELECT number FROM run_rows WHERE run_id = ?', runId);
  }

  /** The row, unless it was settled between `since` and `until`, or some try at it is still open or in doubt. */
  ifDoneWith(place: RowPlace, [since, until]: [string, string]): StoredRow | undefined {
    return this.#rows.select(
      `${AT} AND coalesce(settled_at, '') NOT BETWEEN @since AND @until AND NOT EXISTS (
         SELECT 1 FROM run_rows AS other
         WHERE other.first_run_id = run_rows.first_run_id AND other.first_run_number = run_rows.first_run_number 
           AND (${IS_OPEN} OR intent IS NOT NULL))`,
      { ...place, since, until },
    )[0];
  }

  /** Other people's held rows quote the carer whom they resemble. */
  eraseQuotes({ key, accountId, oneTouchId }: StoredCarer): void {
    this.sql(
      `UPDATE run_rows SET holds = NULL, message = 'This row resembled a carer who has since been erased.'
       WHERE holds IS NOT NULL AND run_id IN (SELECT id FROM runs WHERE account_id = ?) AND EXISTS (
         SELECT 1 FROM json_each(holds) WHERE value ->> '$.carer.key' = ? OR value ->> '$.carer.oneTouchId' = ?)`,
    ).run(accountId, key, oneTouchId);
  }

  /** How many rows had each outcome, and what has become of those that failed. */
  totals(scope: Scope) {
    const totals = {
      counts: noCounts(),
      failures: { toFix: 0, toRetry: 0, putRight: 0, leftOut: 0 },
      /** The rows that carrying on would look at: those that are unsent, held or to retry. */
      toCarryOn: 0,
    };
    const groups = this.sql<[object], Pick<StoredRow, 'outcome' | 'state'> & { rows: number }>(
      `SELECT outcome, state, count(*) AS rows FROM run_rows WHERE ${within(scope)} GROUP BY outcome, state`,
    );
    for (const group of groups.all({ id: scope.id })) {
      const failure = failureOf(group);
      totals.counts[group.outcome] += group.rows;
      if (failure) totals.failures[failure] += group.rows;
      if (isOpen(group) && group.state !== 'toFix') totals.toCarryOn += group.rows;
    }
    totals.counts.unchanged += this.#unchanged.count(scope.id);
    return totals;
  }

  /** How many of the rows were read back, and how many have notes. */
  remarks(scope: Scope): Pick<Run, 'confirmed' | 'notAccepted' | 'noted'> {
    const runs = scope.withRetries ? `IN (SELECT id FROM runs WHERE first_run_id = @id)` : '= @id';
    const sql = `SELECT total(read_back = 'confirmed') AS confirmed, total(read_back = 'notAccepted') AS notAccepted,
        total(notes IS NOT NULL AND intent IS NULL) AS noted
      FROM run_rows INDEXED BY run_rows_remarkable WHERE run_id ${runs} AND (notes IS NOT NULL OR read_back IS NOT NULL)
        AND state <> 'resent'`;
    return this.sql<[object], Run>(sql).get({ id: scope.id }) as Run;
  }

  /** A page of a run in the sheet's order. */
  placesIn(scope: Scope, outcomes: readonly Outcome[], isNoted: boolean, page: PageRange) {
    const sql = `SELECT run_id AS runId, number, carer_key AS carerKey, ${numberIn(scope)} AS place FROM run_rows
        WHERE ${within(scope)} AND outcome IN (SELECT value FROM json_each(@outcomes)) ${isNoted ? 'AND notes IS NOT NULL AND intent IS NULL' : ''}
      UNION ALL SELECT NULL, number, carer_key, number FROM ${UNCHANGED} WHERE run_id = @id AND @withUnchanged
      ORDER BY place LIMIT @limit OFFSET @offset`;
    const withUnchanged = Number(!isNoted && outcomes.includes('unchanged'));
    const parameters = { id: scope.id, outcomes: JSON.stringify(outcomes), withUnchanged, ...page };
    return this.sql<[object], ListedPlace>(sql).all(parameters);
  }

  /** The rows that OneTouch has written or refused, which are those that count towards a run's limit. */
  countAnswered(runId: string): number {
    const sql = `SELECT count(*) FROM run_rows WHERE run_id = ?
      AND (${IS_WRITTEN} OR outcome = 'failed' AND exchange IS NOT NULL)`;
    return this.value(sql, runId);
  }

  countArchived(scope: Scope): number {
    const sql = `SELECT count(*) FROM run_rows WHERE ${within(scope)} AND outcome = 'updated' AND kind = 'archive'`;
    return this.value(sql, { id: scope.id });
  }

  countLeftAlone(runId: string): number {
    return this.value('SELECT total(left_alone) FROM run_rows WHERE run_id = ?', runId);
  }

  countWritesTo(carerKey: number): number {
    return this.value(`SELECT count(*) FROM run_rows WHERE carer_key = ? AND ${IS_WRITTEN}`, carerKey);
  }

  lastNumberIn(firstRunId: string): number {
    const sql = `SELECT max(0, coalesce(max(number), 0)) FROM (
      SELECT first_run_number AS number FROM run_rows WHERE first_run_id = @firstRunId
      UNION ALL SELECT number FROM ${UNCHANGED} WHERE run_id = @firstRunId)`;
    return this.value(sql, { firstRunId });
  }

  /** The staff IDs of the carers that a run has added, or may have. */
  creations(runId: string): Set<string> {
    const sql = `SELECT external_id FROM run_rows WHERE run_id = ? AND (outcome = 'created' OR intent = 'create')`;
    return new Set(this.column<string>(sql, runId));
  }

  carerKeys(runId: string): number[] {
    const keys = this.column<number>('SELECT carer_key FROM run_rows WHERE run_id = ?', runId);
    return [...keys, ...this.#unchanged.carerKeys(runId)];
  }

  at({ runId, number }: RowPlace): StoredRow | undefined {
    return this.#rows.select(AT, { runId, number })[0];
  }

  numbered(scope: Scope, number: number): StoredRow | undefined {
    return this.#rows.select(`${within(scope)} AND ${numberIn(scope)} = @number`, { ...scope, number })[0];
  }

  /** The latest try at the row with an ID from `rowIdOf`. */
  withId(rowId: string): StoredRow | undefined {
    const [, id, number] = /^run-(\w+)-row-(\d+)$/.exec(rowId) ?? [];
    return id ? this.numbered({ id, withRetries: true }, Number(number)) : undefined;
  }

  /** In the sheet's order. */
  withOutcome(scope: Scope, outcomes: readonly Outcome[]): StoredRow[] {
    return this.#rows.select(
      `${within(scope)} AND outcome IN (SELECT value FROM json_each(@outcomes)) ORDER BY ${numberIn(scope)}`,
      { id: scope.id, outcomes: JSON.stringify(outcomes) },
    );
  }

  /** What a run has still to send, in the sheet's order. */
  unsent(runId: string): StoredRow[] {
    const where = `run_id = ? AND outcome = 'notSent' AND state = 'toSend' ORDER BY number`;
    return this.#rows.select(where, runId);
  }

  /** The rows that were written, or may have been, in the order of their writing. */
  writes(scope: Scope): StoredRow[] {
    return this.#rows.select(`${within(scope)} AND ${MAY_BE_WRITTEN} ORDER BY sequence`, scope);
  }

  /** As `writes`, for one account or all, from a time and up to another. */
  writesBetween(accountId: number | null, from: string, until: string): StoredRow[] {
    return this.#rows.select(
      `${MAY_BE_WRITTEN} AND EXISTS (
         SELECT 1 FROM runs WHERE id = run_id AND account_id = coalesce(@accountId, account_id)
           AND coalesce(settled_at, started_at) >= @from AND coalesce(settled_at, started_at) < @until
       ) ORDER BY sequence`,
      { accountId, from, until },
    );
  }

  /** All of a carer's rows. The written ones come in the order of their writing. */
  about(carerKey: number): StoredRow[] {
    return this.#rows.select('carer_key = @carerKey ORDER BY sequence', { carerKey });
  }

  latestOf(carerKey: number): StoredRow | undefined {
    return this.#rows.select('rowid = (SELECT max(rowid) FROM run_rows WHERE carer_key = ?)', carerKey)[0];
  }

  /** An account's failed rows that came from an input, in the order in which they were stored. */
  failedIn(accountId: number): StoredRow[] {
    return this.#rows.select(
      `outcome = 'failed' AND kind = 'input'
       AND first_run_id IN (SELECT id FROM runs WHERE account_id = @accountId) ORDER BY rowid`,
      { accountId },
    );
  }

  /** The people who have a row in an account's runs that may yet be sent. */
  withOpenRows(accountId: number, beforeSequence: number): Set<number> {
    const sql = `SELECT carer_key FROM runs JOIN run_rows ON run_id = runs.id
      WHERE account_id = ? AND runs.sequence < ? AND ${AWAITS_LATER_RUN}`;
    return new Set(this.column(sql, accountId, beforeSequence));
  }

  /** The latest row of each person in an account that was held or failed, if it still needs deciding or fixing. */
  keptBack(accountId: number): StoredRow[] {
    return this.#rows.select(
      `rowid IN (SELECT max(rowid) FROM run_rows INDEXED BY run_rows_kept_back
         WHERE outcome IN ('held', 'failed') AND (${IS_OPEN} OR state = 'leftOut') GROUP BY carer_key)
       AND state IN ('toDecide', 'toFix') AND (SELECT account_id FROM runs WHERE id = run_id AND status <> 'preparing') = ?
       ORDER BY rowid`,
      accountId,
    );
  }

  /** A person's input rows that nothing has dealt with, from runs before a place in the order of events. */
  awaiting(carerKey: number, beforeSequence: number): StoredRow[] {
    return this.#rows.select(
      `carer_key = @carerKey AND ${AWAITS_LATER_RUN} AND intent IS NULL AND kind = 'input' AND EXISTS (
         SELECT 1 FROM runs WHERE id = run_id AND runs.sequence < @beforeSequence AND (status <> 'running' OR state <> 'toSend'))`,
      { carerKey, beforeSequence },
    );
  }
}
