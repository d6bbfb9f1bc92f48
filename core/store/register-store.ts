import { refuse } from '../contract/result.ts';
import { type Carer, correctionsOf, fullName, identityOf } from '../register/people/carer.ts';
import { openedFields, packFields, unpackFields } from './packed-fields.ts';
import { Queries, Table } from './table.ts';

export interface StoredCarer extends Carer {
  accountId: number;
  /** From when they are known to have been archived, or not in OneTouch's list. It is brought up to date daily. */
  goneSince: string | null;
}

/** A carer whose fields are still the text that is stored, which is cheap to give to another thread. */
export type PackedCarer = Omit<StoredCarer, 'fields'> & { fields: string };

/** The carer's fields are only to be read. */
export function unpackCarer(carer: PackedCarer): StoredCarer {
  return Object.assign(carer, { fields: unpackFields(carer.fields) });
}

export function toChange(carer: StoredCarer): StoredCarer {
  return Object.assign(carer, { fields: openedFields(carer.fields) });
}

/** Worked out as a carer is saved, so that SQL can find carers by them. */
type Indexed = { staffId: string; name: string; isCorrected: boolean };

const IN_NO_RUN = 'NOT EXISTS (SELECT 1 FROM run_rows WHERE carer_key = key)';

/** Every account's people, with what has been seen, sent and given for each of their fields. */
export class RegisterStore extends Queries {
  readonly #carers = new Table<PackedCarer, Indexed>(this.database, 'carers', {
    json: ['claimed', 'sightings', 'givenBy', 'leavings'],
    boolean: ['wasAdded', 'isStale'],
    unread: ['staffId', 'name', 'isCorrected'],
  });

  /** The place that the order of events has reached. */
  sequence(): number {
    return this.value('SELECT latest FROM write_order');
  }

  nextSequence(): number {
    return this.value('UPDATE write_order SET latest = latest + 1 RETURNING latest');
  }

  packed(accountId: number): PackedCarer[] {
    return this.#carers.select('account_id = ? ORDER BY key', accountId);
  }

  /** These carers' fields are only to be read. `toChange` opens a carer's for changing. */
  of(accountId: number): StoredCarer[] {
    return this.packed(accountId).map((carer) => unpackCarer(carer));
  }

  /** The people who are not known ever to have reached OneTouch. */
  onlyInRows(accountId: number): StoredCarer[] {
    return this.#select('account_id = ? AND onetouch_id IS NULL AND NOT was_added ORDER BY key', accountId);
  }

  /** Both IDs of each carer who has been in OneTouch. */
  staffIds(accountId: number): [oneTouchId: string, staffId: string][] {
    const sql = 'SELECT onetouch_id, staff_id FROM carers WHERE account_id = ? AND onetouch_id IS NOT NULL';
    return this.sql<[number], [string, string]>(sql).raw().all(accountId);
  }

  keysOf(accountId: number): number[] {
    return this.column('SELECT key FROM carers WHERE account_id = ?', accountId);
  }

  find(key: number): StoredCarer | undefined {
    return this.#select('key = ?', key)[0];
  }

  /** For a key that a screen has given. */
  get(key: number): StoredCarer {
    return this.find(key) ?? refuse('notFound', 'That carer has been erased.');
  }

  withOneTouchId(accountId: number, oneTouchId: string): StoredCarer | undefined {
    return this.#select('account_id = ? AND onetouch_id = ?', accountId, oneTouchId)[0];
  }

  withStaffId(accountId: number, staffId: string): StoredCarer[] {
    return this.#select('account_id = ? AND staff_id = ?', accountId, staffId);
  }

  /** The carers with a correction, or who were left out, in every account. */
  corrected(): StoredCarer[] {
    return this.#select('is_corrected OR left_out_at IS NOT NULL ORDER BY name, key');
  }

  /** The carers whom an input has said will leave, or has stopped listing. */
  leaving(accountId: number): StoredCarer[] {
    return this.#select('account_id = ? AND leavings IS NOT NULL ORDER BY name', accountId);
  }

  /** The carers for whom some run has left something alone. */
  noted(accountId: number): StoredCarer[] {
    const noted = 'SELECT carer_key FROM run_rows INDEXED BY run_rows_noted WHERE notes IS NOT NULL';
    return this.#select(`key IN (${noted}) AND +account_id = ? ORDER BY name`, accountId);
  }

  /** The name of each carer whom a job has given, by each staff ID that leads to them. */
  givenBy(jobId: string): Map<string, string> {
    const sql = `WITH given AS (SELECT key, staff_id, name FROM carers WHERE instr(given_by, '"' || ? || '/'))
      SELECT staff_id, name FROM given UNION ALL SELECT links.staff_id, name FROM given JOIN links ON carer_key = key`;
    return new Map(this.sql<[string], [string, string]>(sql).raw().all(jobId));
  }

  /** A person with nothing known of them yet. Save them once there is. */
  add(accountId: number): StoredCarer {
    return this.get(this.#carers.insert({ accountId }));
  }

  save(carer: StoredCarer): void {
    // Only merging two accounts moves a carer.
    const { key, accountId: _, ...changes } = carer;
    const identity = identityOf(carer);
    const isCorrected = correctionsOf(carer).length > 0;
    const [staffId, name] = [identity.external_id ?? '', fullName(identity)];
    this.#carers.update(
      { key },
      { ...changes, fields: packFields(carer.fields), staffId, name, isCorrected },
    );
  }

  /** The person's rows and links go with them or, if they have turned out to be another person, to that `successor`. */
  remove(key: number, successor?: number): void {
    if (successor) {
      this.sql(
        `UPDATE run_rows SET carer_key = @successor,
           match = iif(match ->> 'key' = @key, json_set(match, '$.key', CAST(@successor AS INTEGER)), match)
         WHERE carer_key = @key`,
      ).run({ key, successor });
      this.sql('UPDATE links SET carer_key = ? WHERE carer_key = ?').run(successor, key);
    }
    this.#carers.delete({ key });
  }

  /** After a restore, every carer must be read from OneTouch again. */
  markAllStale(): void {
    this.sql(
      'UPDATE carers SET is_stale = 1, looked_up_at = NULL, added_at = NULL WHERE onetouch_id IS NOT NULL',
    ).run();
  }

  /** The carers with these keys who are in no run. */
  withoutRows(keys: number[]): StoredCarer[] {
    return this.#select(`key IN (SELECT value FROM json_each(?)) AND ${IN_NO_RUN}`, JSON.stringify(keys));
  }

  /** Removes the people who were known only from rows that have gone, and whom no plan depends on. */
  prune(): void {
    this.sql(
      `DELETE FROM carers WHERE onetouch_id IS NULL AND NOT is_corrected AND left_out_at IS NULL
         AND NOT was_added AND coalesce(fields -> 0, fields) -> '$.external_id.sent[0]' IS NULL AND ${IN_NO_RUN}`,
    ).run();
  }

  #select(where: string, ...parameters: unknown[]): StoredCarer[] {
    return this.#carers.select(where, ...parameters).map((carer) => toChange(unpackCarer(carer)));
  }
}
