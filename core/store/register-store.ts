import { refuse } from '../contract/result.ts';
import { type Carer, correctionsOf, fullName, identityOf } from '../register/people/carer.ts';
import { Queries } from './table.ts';

export interface StoredCarer extends Carer {
  accountId: number;
  /** From when they are known to have been archived, or not in OneTouch's list. It is brought up to date daily. */
  goneSince: string | null;
}

type Columns = Omit<StoredCarer, 'claimed' | 'fields' | 'sightings' | 'wasAdded'> & {
  sightings: string;
  claimed: string;
  fields: string;
  wasAdded: number;
};

const COLUMNS = `key, account_id AS accountId, onetouch_id AS oneTouchId, claimed, fields, sightings,
  looked_up_at AS lookedUpAt, left_out_at AS leftOutAt, was_added AS wasAdded, gone_since AS goneSince`;
const IN_NO_RUN = 'NOT EXISTS (SELECT 1 FROM run_rows WHERE carer_key = key)';

/** Every account's people, with what has been seen, sent and given for each of their fields. */
export class RegisterStore extends Queries {
  /** The place that the order of events has reached. */
  sequence(): number {
    return this.sql('SELECT latest FROM write_order').pluck().get() as number;
  }

  nextSequence(): number {
    return this.sql('UPDATE write_order SET latest = latest + 1 RETURNING latest').pluck().all()[0] as number;
  }

  of(accountId: number): StoredCarer[] {
    return this.#select('account_id = ? ORDER BY key', accountId);
  }

  keysOf(accountId: number): number[] {
    return this.sql<[number], number>('SELECT key FROM carers WHERE account_id = ?').pluck().all(accountId);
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

  /** Those with a correction, or who were left out, in every account. */
  corrected(): StoredCarer[] {
    return this.#select('is_corrected OR left_out_at IS NOT NULL ORDER BY name, key');
  }

  /** A person with nothing known of them yet. Save them once there is. */
  add(accountId: number): StoredCarer {
    const { lastInsertRowid } = this.sql('INSERT INTO carers (account_id) VALUES (?)').run(accountId);
    return this.find(Number(lastInsertRowid)) as StoredCarer;
  }

  save(carer: StoredCarer): void {
    const identity = identityOf(carer);
    this.sql(
      `UPDATE carers SET onetouch_id = @oneTouchId, staff_id = @staffId, name = @name, claimed = @claimed,
         fields = @fields, is_corrected = @isCorrected, sightings = @sightings, looked_up_at = @lookedUpAt,
         left_out_at = @leftOutAt, was_added = @wasAdded, gone_since = @goneSince
       WHERE key = @key`,
    ).run({
      ...carer,
      staffId: identity.external_id ?? '',
      name: fullName(identity),
      claimed: JSON.stringify(carer.claimed),
      fields: JSON.stringify(carer.fields),
      sightings: JSON.stringify(carer.sightings),
      isCorrected: Number(correctionsOf(carer).length > 0),
      wasAdded: Number(carer.wasAdded),
    });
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
    this.sql('DELETE FROM carers WHERE key = ?').run(key);
  }

  /** Those of these who are in no run. */
  withoutRows(keys: number[]): StoredCarer[] {
    return this.#select(`key IN (SELECT value FROM json_each(?)) AND ${IN_NO_RUN}`, JSON.stringify(keys));
  }

  /** Removes the people who were known only from rows that have gone, and whom no plan depends on. */
  prune(): void {
    this.sql(
      `DELETE FROM carers WHERE onetouch_id IS NULL AND NOT is_corrected AND left_out_at IS NULL
         AND fields -> '$.external_id.sent[0]' IS NULL AND ${IN_NO_RUN}`,
    ).run();
  }

  #select(where: string, ...parameters: unknown[]): StoredCarer[] {
    return this.sql<unknown[], Columns>(`SELECT ${COLUMNS} FROM carers WHERE ${where}`)
      .all(...parameters)
      .map((columns) => ({
        ...columns,
        claimed: JSON.parse(columns.claimed),
        fields: JSON.parse(columns.fields),
        sightings: JSON.parse(columns.sightings),
        wasAdded: columns.wasAdded === 1,
      }));
  }
}
