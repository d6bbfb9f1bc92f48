import { isDeepStrictEqual } from 'node:util';
import type { CarerValues } from '../../contract/fields.ts';
import { type DatabaseFile, openDatabase, type Sqlite, scrub } from '../../system/sqlite.ts';
import { DEFAULT_STATUS_ID, FIRST_CARERS } from './contents.ts';

const MIGRATIONS = [
  `CREATE TABLE carers (
     -- IDs are never used again, even after a reset, so that no history is taken for a new carer's.
     id INTEGER PRIMARY KEY AUTOINCREMENT,
     record TEXT NOT NULL,
     external_id TEXT UNIQUE AS (record ->> 'external_id'),
     location INTEGER AS (record ->> 'location')
   );
   INSERT INTO sqlite_sequence (name, seq) VALUES ('carers', 5000);`,
];

/** List fields hold the entry's ID. */
export interface PracticeCarer {
  id: number;
  values: CarerValues;
}

/** One create or update. A create has no `before`. */
export interface Write {
  id: number;
  before?: PracticeCarer;
  after?: PracticeCarer;
}

interface Filter {
  locationId?: number;
  withoutStatuses?: number[];
}

type Paged = Filter & { offset?: number; limit?: number };

const FILTERED = `WHERE (@location IS NULL OR location = @location)
  AND coalesce(record ->> 'status', 0) NOT IN (SELECT value FROM json_each(@statuses))`;

function parametersOf({ locationId, withoutStatuses = [] }: Filter): object {
  return { location: locationId ?? null, statuses: JSON.stringify(withoutStatuses) };
}

/** The practice account's carers, kept until it is reset. */
export class CarerStore {
  readonly #database: Sqlite;
  readonly #hasNumericStaffIds: boolean;

  constructor(file: DatabaseFile | string, hasNumericStaffIds = false) {
    this.#hasNumericStaffIds = hasNumericStaffIds;
    this.#database = openDatabase(file, MIGRATIONS);
    this.#database.transaction(() => this.count() === 0 && this.reset()).immediate();
  }

  reset(): void {
    this.#database.transaction(() => {
      this.#database.exec('DELETE FROM carers');
      for (const values of FIRST_CARERS) this.add(values);
    })();
  }

  add(values: CarerValues): number {
    const record = this.#record({ status: DEFAULT_STATUS_ID, ...values });
    return Number(
      this.#database.prepare('INSERT INTO carers (record) VALUES (?)').run(record).lastInsertRowid,
    );
  }

  change(id: number, values: CarerValues): void {
    this.#database
      .prepare('UPDATE carers SET record = json_patch(record, ?) WHERE id = ?')
      .run(this.#record(values), id);
  }

  replace(id: number, values: CarerValues): void {
    this.#database.prepare('UPDATE carers SET record = ? WHERE id = ?').run(this.#record(values), id);
  }

  /** Leaves none of the carer's details in the file. The real OneTouch has no such thing. */
  remove(id: number): void {
    this.#database.prepare('DELETE FROM carers WHERE id = ?').run(id);
    scrub(this.#database);
  }

  withId(id: number): PracticeCarer | undefined {
    return this.#select('WHERE id = ?', id)[0];
  }

  find(externalId: string): PracticeCarer | undefined {
    return this.#select('WHERE external_id = ?', String(this.#staffId(externalId)))[0];
  }

  withEmail(email: string): PracticeCarer[] {
    return this.#select(`WHERE lower(record ->> 'primary_email') = lower(?)`, email);
  }

  count(filter: Filter = {}): number {
    const sql = `SELECT count(*) FROM carers ${FILTERED}`;
    return this.#database.prepare(sql).pluck().get(parametersOf(filter)) as number;
  }

  list({ offset = 0, limit = -1, ...filter }: Paged = {}): PracticeCarer[] {
    const where = `${FILTERED} ORDER BY id LIMIT @limit OFFSET @offset`;
    return this.#select(where, { ...parametersOf(filter), offset, limit });
  }

  /** Reads the account as it was before these writes. A carer who has been changed since is read as they are now. */
  readBefore<T>(writes: Write[], read: () => T): T {
    this.#database.exec('BEGIN');
    try {
      for (const { id, before, after } of writes.toReversed()) {
        if (!isDeepStrictEqual(this.withId(id), after)) continue;
        if (before) this.replace(id, before.values);
        else this.#database.prepare('DELETE FROM carers WHERE id = ?').run(id);
      }
      return read();
    } finally {
      this.#database.exec('ROLLBACK');
    }
  }

  close(): void {
    this.#database.close();
  }

  #staffId(given: CarerValues['external_id']) {
    return this.#hasNumericStaffIds && /^\d+$/.test(String(given)) ? Number(given) : given;
  }

  #record(values: CarerValues): string {
    return JSON.stringify(values, (name, value) => (name === 'external_id' ? this.#staffId(value) : value));
  }

  #select(where: string, parameter: unknown): PracticeCarer[] {
    return this.#database
      .prepare<[unknown], { id: number; record: string }>(`SELECT id, record FROM carers ${where}`)
      .all(parameter)
      .map(({ id, record }) => ({ id, values: JSON.parse(record) }));
  }
}
