import type { Page } from '../contract/call.ts';
import type { DeliveryTarget } from '../contract/destinations.ts';
import type { AccountLists, ByField, Field } from '../contract/fields.ts';
import type { ImportChoices } from '../contract/imports.ts';
import type { CallInput } from '../contract/index.ts';
import type { DateOrder } from '../contract/mapping.ts';
import type { ResultKind, Run, RunOptions, Stop } from '../contract/runs.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import type { Input } from '../register/people/last-given.ts';
import { IS_OPEN, type Scope } from './row-store.ts';
import { Queries, Table } from './table.ts';

type PlanChoices = Pick<ImportChoices, 'resendAll' | 'sendHeld' | 'allow' | 'firstBankDetails'>;

/** How a run was set up. It is fixed at the start, so that a resume goes on in the same way. */
export interface RunSetup extends Omit<RunOptions, 'failedFile' | 'writtenFile'>, PlanChoices {
  fields: Field[];
  lists: AccountLists;
  /** Where to write the result files. */
  resultPaths: Run['files'];
  /** By path, a hash of each result file as Muster last wrote it. The rest of a run's setup never changes. */
  resultDigests?: Record<string, string>;
  /** How the sheet was read, so that its rejected rows are read alike. */
  dateOrder: DateOrder;
  sendAs: ByField<'id' | 'name'>;
  /** Stands for its input's headings. A retry or an undo has its first run's. */
  layout: string;
  /** How its input was read, for a job that is saved from it. */
  recipe?: Recipe;
  /** Its changes were chosen on a screen. */
  isPicked?: boolean;
  /** The destinations of the result files. */
  targets?: Partial<Record<ResultKind, DeliveryTarget>>;
  /** Its result files are for the first run with all its retries, and not only for its own rows. */
  reportsFirstRun?: boolean;
  /** What found each row's carer, if not their staff ID. */
  finder?: Field;
  /** The keys of the carers whose leaving date had passed, and who were still active. */
  leavers?: number[];
  /** The job that it was sent under. */
  jobName?: string;
  jobId?: string;
  /** A job's cap: with nobody watching, it writes nothing if it would write to more carers than this. */
  maxChanges?: number;
  /** Where its rows come from. */
  input?: Input;
  /** The run's preview could read the carer list. */
  wasListRead?: boolean;
  /** The place in the order of events from which its rows date. Rejected rows are as old as the run that they came from. */
  sinceSequence: number;
  /** The run that its rows failed in, even if that run has ended and this one is no part of it. */
  failedInRunId?: string;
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
  /** When it was made, by the retention clock. Null until retention has next been applied. */
  keptFrom: string | null;
}

type Unread = { idsAtStart: string[] | null; isAged: boolean };

/** What a run's ID stands for: a first run with its retries, or a retry by itself. */
export function scopeOf({ id, firstRunId }: Pick<NewRun, 'id' | 'firstRunId'>): Scope {
  return { id, withRetries: id === firstRunId };
}

export type RunFilter = CallInput<'runs.list'>;

/** A stop with no row left to send stopped nothing, unless it also cut the run's result files short. */
const STATUS = `iif(status = 'stopped' AND stop ->> 'code' NOT IN ('interrupted', 'storage') AND NOT EXISTS (
    SELECT 1 FROM run_rows WHERE run_id = id AND outcome = 'notSent' AND state <> 'resent'
    UNION ALL SELECT 1 FROM run_rows WHERE run_id = id AND outcome = 'failed' AND state = 'toRetry'
  ), 'finished', status)`;

/** The status of a run whose rows are still being stored. No list shows such a run. */
const PREPARING = 'preparing' as Run['status'];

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
  readonly #runs = new Table<StoredRun, Unread>(this.database, 'runs', {
    json: ['setup', 'stop', 'notes', 'files', 'deliveries', 'idsAtStart'],
    unread: ['idsAtStart', 'isAged'],
    readAs: { status: STATUS, stop: `iif(${STATUS} = 'stopped', stop, NULL)` },
  });

  /** The run stays out of sight until `begin`. An earlier try at storing it is thrown away. */
  prepare(run: NewRun): void {
    this.abandon(run.id);
    this.#runs.insert({ ...run, status: PREPARING });
  }

  /** Removes a run that was never fully stored. */
  abandon(id: string): void {
    this.#runs.delete({ id, status: PREPARING });
  }

  preparing(): NewRun[] {
    return this.#runs.all({ status: PREPARING });
  }

  /** Marks the run as running. A trial that had stopped at its limit loses that limit, so the other rows are sent. */
  begin(id: string, connectionId: string): void {
    this.sql(
      `UPDATE runs SET status = 'running', stop = NULL, ended_at = NULL, connection_id = ?,
           setup = iif(stop ->> 'code' = 'limit', json_remove(setup, '$.limit'), setup) WHERE id = ?`,
    ).run(connectionId, id);
  }

  change(id: string, changes: Partial<StoredRun & Unread>): void {
    this.#runs.update({ id }, changes);
  }

  end(id: string, stop: Stop | null, endedAt: string | null, files: Run['files']): void {
    this.change(id, { status: stop ? 'stopped' : 'finished', stop, endedAt, files });
  }

  /** Nothing more of the run can be sent, fixed or decided. */
  endForGood(id: string, endedBy: 'undo' | 'restore'): void {
    this.change(id, { endedBy });
    this.sql(`UPDATE run_rows SET state = 'ended' WHERE run_id = ? AND ${IS_OPEN}`).run(id);
  }

  /** Ends every run that has rows still to send, with its retries, and returns their file names. */
  endForRestore(): string[] {
    const open = `SELECT first_run_id FROM run_rows WHERE state IN ('toSend', 'toRetry')`;
    const runs = this.#select(`ended_by IS NULL AND first_run_id IN (${open})`);
    for (const { id } of runs) this.endForGood(id, 'restore');
    return runs.flatMap(({ id, firstRunId, fileName }) => (id === firstRunId ? fileName : []));
  }

  /** Its rows go with it. */
  remove(id: string): void {
    this.#runs.delete({ id });
  }

  find(id: string): StoredRun | undefined {
    return this.#select('id = ?', id)[0];
  }

  /** Two accounts can be merged while a run goes, so this is read each time. */
  accountOf(id: string): number {
    return this.value('SELECT account_id FROM runs WHERE id = ?', id);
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

  /** Takes a person's name out of the names of runs and unfinished imports, such as "Pasted: Ada Testa and 2 others". */
  eraseName(name: string): void {
    for (const table of ['runs', 'imports'])
      this.sql(
        `UPDATE ${table} SET file_name = replace(file_name, @name, 'an erased carer') WHERE instr(file_name, @name)`,
      ).run({ name });
  }

  /** The undos of a first run or any of its retries, oldest first. */
  undosOf(firstRunId: string): StoredRun[] {
    return this.#select('undoes IN (SELECT id FROM runs WHERE first_run_id = ?) ORDER BY rowid', firstRunId);
  }

  /** The latest run of each set of headings that was sent under no job, newest first. */
  latestOneOffs(): StoredRun[] {
    return this.#select(`rowid IN (SELECT max(rowid) FROM runs WHERE setup ->> 'jobId' IS NULL AND id = first_run_id
      AND setup ->> 'recipe' IS NOT NULL GROUP BY setup ->> 'layout') ORDER BY rowid DESC`);
  }

  /** The first runs that have a row still to send or to try again, newest first. */
  withRowsToSend(limit: number): StoredRun[] {
    const hasRow = (outcome: string, state: string) =>
      `EXISTS (SELECT 1 FROM run_rows WHERE first_run_id = runs.id AND outcome = '${outcome}' AND state = '${state}')`;
    return this.#select(
      `(${hasRow('notSent', 'toSend')} OR ${hasRow('failed', 'toRetry')}) ORDER BY rowid DESC LIMIT ?`,
      limit,
    );
  }

  hasLater({ accountId, sequence }: StoredRun): boolean {
    const sql = 'SELECT count(*) FROM runs WHERE account_id = ? AND sequence > ?';
    return this.value(sql, accountId, sequence) > 0;
  }

  /**
   * The IDs of the later runs that sent a whole file under the same job or, with no job, the same headings. Trials,
   * retries, edited downloads, runs that stopped or were undone, and updates after a run that adds are left out.
   */
  laterOfSameInput({ accountId, sequence, operation, setup }: StoredRun): string[] {
    const sql = `SELECT id FROM runs WHERE account_id = ? AND sequence > ? AND id = first_run_id AND undoes IS NULL
      AND coalesce(setup ->> 'jobId', setup ->> 'layout') = ? AND setup ->> 'sinceSequence' = sequence
      AND coalesce(setup ->> 'limit', setup ->> 'isPicked', nullif(setup ->> '$.input.isDownload', 0), ended_by) IS NULL
      AND operation IN ('create', 'upsert', ?) AND ${STATUS} = 'finished' ORDER BY sequence`;
    return this.column<string>(sql, accountId, sequence, setup.jobId ?? setup.layout, operation);
  }

  /** First runs and undos. */
  count(): number {
    return this.list({ offset: 0, limit: 0 }).total;
  }

  running(): StoredRun[] {
    return this.#select(`status = 'running'`);
  }

  /** First runs and undos. Retries are listed too if `eachPart` is asked for. */
  list(filter: RunFilter): Page<StoredRun> {
    const { status, unfinished, eachPart, operation, from, to } = filter;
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

    const order = 'ORDER BY started_at DESC, rowid DESC LIMIT @limit OFFSET @offset';
    return {
      total: this.value(`SELECT count(*) FROM runs WHERE status <> 'preparing' AND ${matching}`, filter),
      rows: this.#select(`${matching} ${order}`, filter),
    };
  }

  /** The runs that may still have bank, NI or PPS values. */
  notYetAged(): Pick<StoredRun, 'id' | 'startedAt' | 'keptFrom'>[] {
    const sql = `SELECT id, started_at AS startedAt, kept_from AS keptFrom FROM runs WHERE NOT is_aged AND status <> 'preparing'`;
    return this.sql<[], StoredRun>(sql).all();
  }

  addNote(id: string, note: string): void {
    this.sql(
      `UPDATE runs SET notes = json_insert(notes, '$[#]', @note)
         WHERE id = @id AND NOT EXISTS (SELECT 1 FROM json_each(notes) WHERE value = @note)`,
    ).run({ id, note });
  }

  /** OneTouch's IDs of the carers who were there before the run added anyone, if the list could be read. */
  idsAtStart(id: string): string[] | null {
    return this.#runs.cell('idsAtStart', id);
  }

  #select(where: string, ...parameters: unknown[]): StoredRun[] {
    return this.#runs.select(`runs.status <> 'preparing' AND ${where}`, ...parameters);
  }
}
