import { fieldEntries } from '../contract/fields.ts';
import type { SavedMatch } from '../input/checks/list-values.ts';
import type { Decisions } from '../plan/carer-list.ts';
import type { LoginKey } from '../store/account-store.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import type { StoredRow } from '../store/stored-row.ts';
import type { Clock } from '../system/clock.ts';
import { type Carer, identityOf } from './people/carer.ts';
import { isOnePerson, likeness } from './people/likeness.ts';
import { absorb, recordSeen } from './people/recording.ts';
import { beyondList, isSameAccount, overlapOf } from './people/same-account.ts';
import { externalIdOf, type ShownCarer } from './people/shown-carer.ts';

/** All that Muster remembers of an account, which is all that a plan reads. */
export interface Remembered {
  carers: Carer[];
  decisions: Decisions;
  matches: SavedMatch[];
}

/** Keeps each account's people in step with what OneTouch shows, and each login with its account. */
export class Register {
  readonly #store: Store;
  readonly #clock: Clock;

  constructor(store: Store, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
  }

  accountOf(login: LoginKey): number {
    return this.#store.accounts.of(login);
  }

  remembered(accountId: number): Remembered {
    const { register, decisions, matches } = this.#store;
    return {
      carers: register.of(accountId),
      decisions: decisions.of(accountId),
      matches: matches.of(accountId),
    };
  }

  /** `sequence` is from before the list was asked for. */
  recordList(login: LoginKey, list: ShownCarer[], sequence: number): void {
    const { accounts, register } = this.#store;
    this.#store.together(() => {
      const accountId = this.#identify(login, list);
      const known = register.of(accountId);
      const byId = new Map(known.map((carer) => [carer.oneTouchId, carer]));
      const unplaced = new Set(known.flatMap((one) => (one.oneTouchId ? [] : identityOf(one).external_id)));
      for (const shown of list) {
        const carer = byId.get(shown.id) ?? { ...register.add(accountId), oneTouchId: shown.id };
        // A list that still shows a leaver's NI number would otherwise bring it back every day.
        if (recordSeen(carer, shown.fields, sequence, carer.goneSince !== null) || !byId.has(shown.id))
          register.save(carer);
        if (unplaced.has(externalIdOf(shown))) this.#joinUnplaced(carer);
      }
      const at = this.#clock.now().toISOString();
      register.noteListed(
        { accountId, user: login.user, at },
        list.map(({ id }) => id),
        beyondList(list, known).map(({ key }) => key),
      );
      accounts.noteListed(accountId, login, at);
    });
  }

  /** The same for one carer's full record. */
  recordLookup(login: LoginKey, shown: ShownCarer, sequence: number): StoredCarer {
    return this.#store.together(() => {
      const carer = this.inOneTouch(this.accountOf(login), shown.id);
      recordSeen(carer, shown.fields, sequence);
      carer.lookedUpAt = this.#clock.now().toISOString();
      this.#store.register.save(carer);
      this.#joinUnplaced(carer);
      return carer;
    });
  }

  /** Finds or begins the record of a carer who is known to be in OneTouch. The caller saves it. */
  inOneTouch(accountId: number, oneTouchId: string): StoredCarer {
    const { register } = this.#store;
    return register.withOneTouchId(accountId, oneTouchId) ?? { ...register.add(accountId), oneTouchId };
  }

  /** The carer whom OneTouch has shown a row to be about. The caller saves them. */
  reachedBy(row: StoredRow, oneTouchId: string | null): StoredCarer {
    const { register, rows } = this.#store;
    const own = register.find(row.carerKey) as StoredCarer;
    if (own.oneTouchId === oneTouchId) return own;
    const carer = oneTouchId ? this.inOneTouch(own.accountId, oneTouchId) : register.add(own.accountId);
    if (own.oneTouchId === null) {
      this.join(own, carer);
    } else {
      // The person has another record now. What was corrected is theirs, but what was sent was not sent to this one.
      for (const [field, { given }] of fieldEntries(own.fields))
        carer.fields[field] = { given, ...carer.fields[field] };
      rows.giveTo(row, carer.key);
    }
    return carer;
  }

  join(other: StoredCarer, carer: StoredCarer): void {
    absorb(carer, other);
    this.#store.register.remove(other.key, carer.key);
    this.#store.register.save(carer);
  }

  /** People known only from rows, or added without OneTouch saying under what ID, who are this carer. */
  #joinUnplaced(carer: StoredCarer): void {
    const identity = identityOf(carer);
    if (!identity.external_id) return;
    for (const other of this.#store.register.withStaffId(carer.accountId, identity.external_id)) {
      if (other.oneTouchId) continue;
      if (other.wasAdded || isOnePerson(likeness(identityOf(other), identity))) this.join(other, carer);
    }
  }

  /** Every agency shares one address, so only the carers that a login sees can say whose account it leads to. */
  #identify(login: LoginKey, list: ShownCarer[]): number {
    const { accounts, register } = this.#store;
    let id = this.accountOf(login);
    if (login.isToken) {
      // A user always leads to one account, but a connection can be given any agency's token.
      const known = register.of(id).filter(({ oneTouchId }) => oneTouchId);
      const { agreeing, strangers } = overlapOf(list, known);
      if (known.length > 0 && agreeing <= strangers) id = accounts.addFor(login);
    }
    for (const other of accounts.at(login.address)) {
      if (other.id === id || !isSameAccount(overlapOf(list, register.of(other.id)))) continue;
      const [older, newer] = [Math.min(id, other.id), Math.max(id, other.id)];
      for (const carer of register.of(newer)) {
        const same = carer.oneTouchId && register.withOneTouchId(older, carer.oneTouchId);
        if (same) this.join(carer, same);
      }
      accounts.merge(newer, older);
      id = older;
    }
    return id;
  }
}
