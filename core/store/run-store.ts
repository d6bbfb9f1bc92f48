import type { Recipe } from '../carers/mapping/recipe.ts';
import type { Page } from '../contract/call.ts';
import type { DeliveryTarget } from '../contract/destinations.ts';
import type { AccountLists, ByField, Field } from '../contract/fields.ts';
import type { DateOrder } from '../contract/mapping.ts';
import type { Delivery, ResultKind, Run, RunOptions, Stop } from '../contract/runs.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { fromJson, toJson } from './json-columns.ts';

/** How a run was set up. It is fixed at the start, so that a resume goes on in the same way. */
export interface RunSetup extends Omit<RunOptions, 'failedFile' | 'writtenFile'> {
  fields: Field[];
  lists: AccountLists;
  /** Where to write the result files. */
  resultPaths: Run['files'];
  /** How the sheet was read, so that its rejected rows are read alike. */
  dateOrder: DateOrder;
  sendAs: ByField<'id' | 'name'>;
  /** To run it again with a newer file. */
  recipe?: Recipe;
  /** The destinations of the result files. */
  targets?: Partial<Record<ResultKind, DeliveryTarget>>;
  resendAll: boolean;
  sendHeld: boolean;
  /** Its preview could read the carer list. */
  wasListRead?: boolean;
  /** Its place in the order of writes and runs. Rejected rows are as old as the run that they came from. */
  sinceSequence: number;
}

export interface NewRun {
  id: string;
  operation: Run['operation'];
  fileName: string;
  connectionId: string;
  connectionName: string;
  /** With `username`, the account that it writes to, whatever becomes of the connection. */
  address: string;
  username: string;
  computerUser: string;
  fixes: string | null;
  undoes: string | null;
  setup: RunSetup;
  startedAt: string;
  notes: string[];
}

export interface StoredRun
  extends NewRun,
    Pick<Run, 'status' | 'stop' | 'endedAt' | 'files' | 'deliveries'> {}

export interface RunFilter {
  status?: Run['status'];
  operation?: Run['operation'];
  unfinished?: boolean;
  from?: string;
  to?: string;
  offset: number;
  limit: number;
}

type JsonKey = 'setup' | 'notes' | 'files' | 'deliveries';
type Columns = Omit<StoredRun, JsonKey | 'stop'> & Record<JsonKey, string> & { stop: string | null };

const COLUMNS = `id, operation, file_name AS fileName, connection_id AS connectionId,
  connection_name AS connectionName, address, username, computer_user AS computerUser, fixes, undoes, setup,
  status, stop, started_at AS startedAt, ended_at AS endedAt, notes, files, deliveries`;

function runOf(columns: Columns): StoredRun {
  return {
    ...columns,
    setup: JSON.parse(columns.setup),
    stop: fromJson(columns.stop),
    notes: JSON.parse(columns.notes),
    files: JSON.parse(columns.files),
    deliveries: JSON.parse(columns.deliveries),
  };
}

export class RunStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** The run stays out of sight until `begin`. An earlier try at storing it is thrown away. */
  prepare(run: NewRun): void {
    this.abandon(run.id);
    this.#database
      .prepare(
        `INSERT INTO runs (id, operation, file_name, connection_id, connection_name, address, username,
           computer_user, fixes, undoes, setup, status, started_at, notes)
         VALUES (@id, @operation, @fileName, @connectionId, @connectionName, @address, @username,
           @computerUser, @fixes, @undoes, @setup, 'preparing', @startedAt, @notes)`,
      )
      .run({ ...run, setup: toJson(run.setup), notes: toJson(run.notes) });
  }

  /** Removes a run that was never fully stored. */
  abandon(id: string): void {
    this.#database.prepare(`DELETE FROM runs WHERE id = ? AND status = 'preparing'`).run(id);
  }

  preparing(): string[] {
    return this.#database.prepare<[], string>(`SELECT id FROM runs WHERE status = 'preparing'`).pluck().all();
  }

  begin(id: string): void {
    this.#database
      .prepare(`UPDATE runs SET status = 'running', stop = NULL, ended_at = NULL WHERE id = ?`)
      .run(id);
  }

  end(id: string, stop: Stop | null, endedAt: string | null, files: Run['files']): void {
    this.#database
      .prepare('UPDATE runs SET status = ?, stop = ?, ended_at = ?, files = ? WHERE id = ?')
      .run(stop ? 'stopped' : 'finished', toJson(stop), endedAt, toJson(files), id);
  }

  find(id: string): StoredRun | undefined {
    const columns = this.#database
      .prepare<[string], Columns>(`SELECT ${COLUMNS} FROM runs WHERE id = ? AND status <> 'preparing'`)
      .get(id);
    return columns && runOf(columns);
  }

  list(filter: RunFilter): Page<StoredRun> {
    const matching = `FROM runs WHERE status <> 'preparing'
      AND (@status IS NULL OR status = @status) AND (@operation IS NULL OR operation = @operation)
      AND (@from IS NULL OR started_at >= @from) AND (@to IS NULL OR started_at <= @to)
      AND (NOT @unfinished OR status = 'stopped' AND stop ->> 'code' <> 'asked')`;
    const { status = null, operation = null, from = null, to = null, offset, limit } = filter;
    const parameters = {
      status,
      operation,
      from,
      to,
      offset,
      limit,
      unfinished: Number(filter.unfinished ?? false),
    };
    const page = `SELECT ${COLUMNS} ${matching} ORDER BY started_at DESC, rowid DESC LIMIT @limit OFFSET @offset`;
    return {
      total: this.#database.prepare(`SELECT count(*) ${matching}`).pluck().get(parameters) as number,
      rows: this.#database.prepare<[object], Columns>(page).all(parameters).map(runOf),
    };
  }

  /** Those of every run. */
  deliveries(): Delivery[] {
    return this.#database
      .prepare<[], string>('SELECT DISTINCT value FROM runs, json_each(deliveries)')
      .pluck()
      .all()
      .map((delivery) => JSON.parse(delivery));
  }

  saveDeliveries(id: string, deliveries: Delivery[]): void {
    this.#database.prepare('UPDATE runs SET deliveries = ? WHERE id = ?').run(toJson(deliveries), id);
  }

  addNote(id: string, note: string): void {
    this.#database
      .prepare(
        `UPDATE runs SET notes = json_insert(notes, '$[#]', @note)
         WHERE id = @id AND NOT EXISTS (SELECT 1 FROM json_each(notes) WHERE value = @note)`,
      )
      .run({ id, note });
  }

  roster(id: string): string[] | null {
    return fromJson(
      this.#database.prepare('SELECT roster FROM runs WHERE id = ?').pluck().get(id) as string | null,
    );
  }

  saveRoster(id: string, oneTouchIds: string[]): void {
    this.#database.prepare('UPDATE runs SET roster = ? WHERE id = ?').run(toJson(oneTouchIds), id);
  }
}
