import type { Page } from '../contract/call.ts';
import type { DeliveryTarget } from '../contract/destinations.ts';
import type { AccountLists, ByField, Field } from '../contract/fields.ts';
import type { DateOrder } from '../contract/mapping.ts';
import type { Delivery, ResultKind, Run, RunOptions, Stop } from '../contract/runs.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import { fromJson, toJson } from './json-columns.ts';
import type { Scope } from './row-store.ts';
import { IS_OPEN } from './row-store.ts';
import { Queries } from './table.ts';

/** How a run was set up. It is fixed at the start, so that a resume goes on in the same way. */
export interface RunSetup extends Omit<RunOptions, 'failedFile' | 'writtenFile'> {
  fields: Field[];
  lists: AccountLists;
  /** Where to write the result files. */
  resultPaths: Run['files'];
  /** How the sheet was read, so that its rejected rows are read alike. */
  dateOrder: DateOrder;
  sendAs: ByField<'id' | 'name'>;
  /** Stands for its input's headings. A retry or an undo has its first run's. */
  layout: string;
  /** To run it again with a newer file. */
  recipe?: Recipe;
  /** The destinations of the result files. */
  targets?: Partial<Record<ResultKind, DeliveryTarget>>;
  /** Its result files are for the first run with all its retries, and not only for its own rows. */
  reportsFirstRun?: boolean;
  /** What found each row's carer, if not their staff ID. */
  finder?: Field;
  /** The job that made it. */
  jobName?: string;
  jobId?: string;
  /** A job's cap: with nobody watching, it writes nothing if it would write to more carers than this. */
  maxChanges?: number;
  resendAll: boolean;
  sendHeld: boolean;
  /** Its preview could read the carer list. */
  wasListRead?: boolean;
  /** The place in the order of events from which its rows date. Rejected rows are as old as the run that they came from. */
  sinceSequence: number;
}

export interface NewRun {
  id: string;
  operation: Run['operation'];
  fileName: string;
  connectionId: string;
  connectionName: string;
  /** What it writes to, whatever becomes of the connection. */
  accountId: number;
  computerUser: string;
  /** Its own ID, or that of the first run whose rows it resends. */
  firstRunId: string;
  /** Its place in the order of events. */
  sequence: number;
  undoes: string | null;
  setup: RunSetup;
  startedAt: string;
  notes: string[];
}

export interface StoredRun extends NewRun, Pick<Run, 'status' | 'stop' | 'endedAt' | 'files' | 'deliveries'> {
  /** What ended the run for good, so that nothing more of it is sent. */
  endedBy: 'undo' | 'restore' | null;
}

/** What a run's ID stands for: a first run with its retries, or a retry by itself. */
export function scopeOf({ id, firstRunId }: Pick<NewRun, 'id' | 'firstRunId'>): Scope {
  return { id, withRetries: id === firstRunId };
}

export interface RunFilter {
  status?: Run['status'];
  operation?: Run['operation'];
  unfinished?: boolean;
  eachPart?: boolean;
  from?: string;
  to?: string;
  offset: number;
  limit: number;
}

type JsonKey = 'setup' | 'notes' | 'files' | 'deliveries';
type Columns = Omit<StoredRun, JsonKey | 'stop'> & Record<JsonKey, string> & { stop: string | null };

/** A stop with no row left to send stopped nothing, unless it also cut the run's result files short. */
const STATUS = `iif(status = 'stopped' AND stop ->> 'code' NOT IN ('interrupted', 'storage') AND NOT EXISTS (
    SELECT 1 FROM run_rows WHERE run_id = id AND outcome = 'notSent' AND state <> 'resent'
    UNION ALL SELECT 1 FROM run_rows WHERE run_id = id AND outcome = 'failed' AND state = 'toRetry'
  ), 'finished', status)`;
const COLUMNS = `id, operation, file_name AS fileName, connection_id AS connectionId,
  connection_name AS connectionName, account_id AS accountId, computer_user AS computerUser, first_run_id AS firstRunId,
  sequence, undoes, setup, ${STATUS} AS status, stop, ended_by AS endedBy, started_at AS startedAt,
  ended_at AS endedAt, notes, files, deliveries`;

function runOf(columns: Columns): StoredRun {
  return {
    ...columns,
    setup: JSON.parse(columns.setup),
    stop: columns.status === 'stopped' ? fromJson(columns.stop) : null,
    notes: JSON.parse(columns.notes),
    files: JSON.parse(columns.files),
    deliveries: JSON.parse(columns.deliveries),
  };
}

function firstRunsWith(condition: string): string {
  return `id IN (SELECT first_run_id FROM runs WHERE ${condition})`;
}

const IS_RUNNING = firstRunsWith(`status = 'running'`);
const IS_STOPPED = firstRunsWith(`${STATUS} = 'stopped'`);
const WITH_STATUS: Record<Run['status'], string> = {
  running: IS_RUNNING,
  stopped: `${IS_STOPPED} AND NOT ${IS_RUNNING}`,
  finished: `NOT ${IS_STOPPED} AND NOT ${IS_RUNNING}`,
};
const IS_UNFINISHED = `NOT ${IS_RUNNING}
  AND ${firstRunsWith(`${STATUS} = 'stopped' AND stop ->> 'code' <> 'asked' AND ended_by IS NULL`)}`;

export class RunStore extends Queries {
  /** The run stays out of sight until `begin`. An earlier try at storing it is thrown away. */
  prepare(run: NewRun): void {
    this.abandon(run.id);
    this.sql(
      `INSERT INTO runs (id, operation, file_name, connection_id, connection_name, account_id,
           computer_user, first_run_id, sequence, undoes, setup, status, started_at, notes)
         VALUES (@id, @operation, @fileName, @connectionId, @connectionName, @accountId,
           @computerUser, @firstRunId, @sequence, @undoes, @setup, 'preparing', @startedAt, @notes)`,
    ).run({ ...run, setup: toJson(run.setup), notes: toJson(run.notes) });
  }

  /** Removes a run that was never fully stored. */
  abandon(id: string): void {
    this.sql(`DELETE FROM runs WHERE id = ? AND status = 'preparing'`).run(id);
  }

  preparing(): Pick<NewRun, 'id' | 'firstRunId'>[] {
    const sql = `SELECT id, first_run_id AS firstRunId FROM runs WHERE status = 'preparing'`;
    return this.sql<[], Pick<NewRun, 'id' | 'firstRunId'>>(sql).all();
  }

  /** A trial that has stopped at its limit is over. */
  begin(id: string, connectionId: string): void {
    this.sql(
      `UPDATE runs SET status = 'running', stop = NULL, ended_at = NULL, connection_id = ?,
           setup = iif(stop ->> 'code' = 'limit', json_remove(setup, '$.limit'), setup) WHERE id = ?`,
    ).run(connectionId, id);
  }

  end(id: string, stop: Stop | null, endedAt: string | null, files: Run['files']): void {
    this.sql('UPDATE runs SET status = ?, stop = ?, ended_at = ?, files = ? WHERE id = ?').run(
      stop ? 'stopped' : 'finished',
      toJson(stop),
      endedAt,
      toJson(files),
      id,
    );
  }

  /** Nothing more of the run can be sent, fixed or decided. */
  endForGood(id: string, endedBy: 'undo' | 'restore'): void {
    this.sql('UPDATE runs SET ended_by = ? WHERE id = ?').run(endedBy, id);
    this.sql(`UPDATE run_rows SET state = 'ended' WHERE run_id = ? AND ${IS_OPEN}`).run(id);
  }

  /** Ends every run that could be carried on, with its retries, and returns their file names. */
  endForRestore(): string[] {
    const open = `SELECT first_run_id FROM run_rows WHERE ${IS_OPEN} AND state <> 'toFix'`;
    const runs = this.#select(`ended_by IS NULL AND first_run_id IN (${open})`);
    for (const { id } of runs) this.endForGood(id, 'restore');
    return runs.flatMap(({ id, firstRunId, fileName }) => (id === firstRunId ? fileName : []));
  }

  /** Its rows go with it. */
  remove(id: string): void {
    this.sql('DELETE FROM runs WHERE id = ?').run(id);
  }

  find(id: string): StoredRun | undefined {
    return this.#select('id = ?', id)[0];
  }

  /** Its account can turn out to be another's while a run goes, so this is asked each time. */
  accountOf(id: string): number {
    return this.sql('SELECT account_id FROM runs WHERE id = ?').pluck().get(id) as number;
  }

  /** Oldest first. */
  partsOf({ id, withRetries }: Scope): StoredRun[] {
    return this.#select(`${withRetries ? 'first_run_id' : 'id'} = ? ORDER BY rowid`, id);
  }

  /** The fields and lists of a run and its retries together. The first run's fields come first. */
  setupOf(scope: Scope): Pick<RunSetup, 'fields' | 'lists'> {
    const setups = this.partsOf(scope).map(({ setup }) => setup);
    return {
      fields: [...new Set(setups.flatMap(({ fields }) => fields))],
      lists: Object.assign({}, ...setups.map(({ lists }) => lists)),
    };
  }

  /** The undos of a first run or any of its retries, oldest first. */
  undosOf(firstRunId: string): StoredRun[] {
    return this.#select('undoes IN (SELECT id FROM runs WHERE first_run_id = ?) ORDER BY rowid', firstRunId);
  }

  running(): StoredRun[] {
    return this.#select(`status = 'running'`);
  }

  /** First runs and undos. Retries are listed too if `eachPart` is asked for. */
  list({ status, unfinished, eachPart, operation, from, to, offset, limit }: RunFilter): Page<StoredRun> {
    const matching = [
      eachPart ? 'TRUE' : 'id = first_run_id',
      status && WITH_STATUS[status],
      unfinished && IS_UNFINISHED,
      operation && 'operation = @operation',
      from && 'started_at >= @from',
      to && 'started_at <= @to',
    ]
      .filter(Boolean)
      .join(' AND ');
    const parameters = { operation, from, to, offset, limit };
    const count = this.sql(`SELECT count(*) FROM runs WHERE status <> 'preparing' AND ${matching}`);
    return {
      total: count.pluck().get(parameters) as number,
      rows: this.#select(
        `${matching} ORDER BY started_at DESC, rowid DESC LIMIT @limit OFFSET @offset`,
        parameters,
      ),
    };
  }

  /** Those that began by then, and may still have bank, NI or PPS values. */
  notYetAged(startedBy: string): string[] {
    const sql = `SELECT id FROM runs WHERE NOT is_aged AND started_at <= ? AND status <> 'preparing'`;
    return this.sql<[string], string>(sql).pluck().all(startedBy);
  }

  noteAged(id: string): void {
    this.sql('UPDATE runs SET is_aged = 1 WHERE id = ?').run(id);
  }

  saveDeliveries(id: string, deliveries: Delivery[]): void {
    this.sql('UPDATE runs SET deliveries = ? WHERE id = ?').run(toJson(deliveries), id);
  }

  addNote(id: string, note: string): void {
    this.sql(
      `UPDATE runs SET notes = json_insert(notes, '$[#]', @note)
         WHERE id = @id AND NOT EXISTS (SELECT 1 FROM json_each(notes) WHERE value = @note)`,
    ).run({ id, note });
  }

  /** OneTouch's IDs of the carers who were there before the run added anyone, if the list could be read. */
  idsAtStart(id: string): string[] | null {
    return fromJson(this.sql('SELECT ids_at_start FROM runs WHERE id = ?').pluck().get(id) as string | null);
  }

  saveIdsAtStart(id: string, oneTouchIds: string[]): void {
    this.sql('UPDATE runs SET ids_at_start = ? WHERE id = ?').run(toJson(oneTouchIds), id);
  }

  #select(where: string, ...parameters: unknown[]): StoredRun[] {
    return this.sql<unknown[], Columns>(
      `SELECT ${COLUMNS} FROM runs WHERE runs.status <> 'preparing' AND ${where}`,
    )
      .all(...parameters)
      .map(runOf);
  }
}
