import { isForSheet } from '../contract/plan.ts';
import type { SavedMatch } from '../input/checks/list-values.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import type { JobRanks } from '../plan/between-jobs.ts';
import type { Decisions } from '../plan/decisions.ts';
import type { LoginKey } from '../store/account-store.ts';
import { type PackedCarer, type StoredCarer, toChange, unpackCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import type { StoredRow } from '../store/stored-row.ts';
import type { Clock } from '../system/clock.ts';
import { type Carer, detailsOf, detailsShown, identityOf, isOnlyInRows } from './people/carer.ts';
import { isLikely } from './people/matching/evidence.ts';
import { type Link, weighCarer } from './people/people.ts';
import { absorb, forgetOneTouchRecord, isReplacedBy, newsIn, recordSeen } from './people/recording.ts';
import { isSameAccount, locationTest, mostLost, overlapOf } from './people/same-account.ts';
import { externalIdOf, type ShownCarer } from './people/shown-carer.ts';
import { recordFound, recordUnlisted, type Sighting, whereabouts } from './people/sightings.ts';

/** All that Muster remembers of an account, which is all that a plan reads. */
export interface Remembered<Person = Carer> {
  carers: Person[];
  links: Link[];
  decisions: Decisions;
  unanswered: Set<string>;
  matches: SavedMatch[];
  sentFiles: string[];
  jobs: JobRanks;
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
    const packed = this.packed(accountId);
    return { ...packed, carers: packed.carers.map((carer) => unpackCarer(carer)) };
  }

  /** What is remembered of an account, with each carer left packed so that another thread can be given it cheaply. */
  packed(accountId: number): Remembered<PackedCarer> {
    const { register, links, decisions, matches, rows } = this.#store;
    const holds = rows.keptBack(accountId).flatMap((row) => row.holds);
    // A shuffled column holds its real changes too, and they must not be asked about once the column is put right.
    const unanswered = holds.filter((hold) => isForSheet(hold) && hold.kind !== 'shuffled');
    return {
      carers: register.packed(accountId),
      links: links.of(accountId),
      decisions: decisions.of(accountId),
      unanswered: new Set(unanswered.map(({ key }) => key)),
      matches: matches.of(accountId),
      sentFiles: this.#store.accounts.sentFiles(accountId),
      jobs: { names: this.#store.jobs.names(), deciders: this.#store.accounts.deciders(accountId) },
    };
  }

  /**
   * `sequence` is from before the list was asked for. A list that has lost most of the known carers is not recorded,
   * unless a person `acceptsFewer`, and how many it lost is returned.
   */
  recordList(
    { loginKey: login, settings }: OneTouch,
    list: ShownCarer[],
    sequence: number,
    acceptsFewer = false,
  ) {
    const { accounts, register } = this.#store;
    return this.#store.together(() => {
      // An empty list says nothing of whose account it is.
      const accountId = list.length > 0 || acceptsFewer ? this.#identify(login, list) : this.accountOf(login);
      const known = register.of(accountId);
      const loss = !acceptsFewer && mostLost(list, known, login.user, accounts.lists(accountId));
      if (loss) return loss;

      const listed = new Set<string | null>(list.map(({ id }) => id));
      const coversLocation = locationTest(list);
      for (const carer of known) {
        // Another run may have added the carer since the list was asked for.
        const isNewer = (carer.fields.external_id?.sent?.at(-1)?.sureFrom ?? 0) > sequence;
        if (isOnlyInRows(carer) || listed.has(carer.oneTouchId) || isNewer) continue;
        const before = JSON.stringify(carer.sightings);
        recordUnlisted(carer, login.user, settings.key === 'master' || coversLocation(carer));
        if (JSON.stringify(carer.sightings) !== before) register.save(carer);
      }

      const byId = new Map(known.map((carer) => [carer.oneTouchId, carer]));
      const unplaced = new Set(known.flatMap((one) => (one.oneTouchId ? [] : identityOf(one).external_id)));
      for (const shown of list) {
        let carer = byId.get(shown.id);
        // A list that still shows a leaver's NI number would otherwise bring it back every day.
        const staysSealed = Boolean(carer?.goneSince);
        const wasListed = carer?.sightings[login.user] === 'listed';
        if (!carer || !wasListed || newsIn(carer, shown.fields, sequence, staysSealed).length > 0) {
          carer = this.#recordFor(accountId, shown, carer && toChange(carer));
          recordSeen(carer, shown.fields, sequence, staysSealed);
          carer.sightings[login.user] = 'listed';
          register.save(carer);
        }
        if (unplaced.has(externalIdOf(shown))) this.#joinUnplaced(register.get(carer.key));
      }
      accounts.noteListed(accountId, login.name, this.#clock.now().toISOString());
      return null;
    });
  }

  /** The staff IDs that lead to carers in this list, and could lead to nobody else. */
  settledBy(accountId: number, list: ShownCarer[]): Set<string> {
    const listed = new Set(list.map(({ id }) => id));
    const settled = new Set(list.flatMap((carer) => externalIdOf(carer) || []));
    for (const { staffId } of this.#store.links.of(accountId)) settled.delete(staffId);
    for (const [id, staffId] of this.#store.register.staffIds(accountId))
      if (!listed.has(id)) settled.delete(staffId);
    return settled;
  }

  /** Records what OneTouch has shown of one carer. `sequence` is from before it was asked for. */
  recordLookup(login: LoginKey, shown: ShownCarer, sequence: number, isInFull = true): StoredCarer {
    const { register } = this.#store;
    return this.#store.together(() => {
      const accountId = this.accountOf(login);
      const known = register.withOneTouchId(accountId, shown.id);
      const carer = this.#recordFor(accountId, shown, known);
      recordSeen(carer, shown.fields, sequence);
      recordFound(carer, login.user);
      if (isInFull) Object.assign(carer, { lookedUpAt: this.#clock.now().toISOString(), isStale: false });
      register.save(carer);
      this.#joinUnplaced(carer);
      return carer;
    });
  }

  /** Records what came of looking for carers whom the list lacks, and who were not found. */
  recordSought(login: LoginKey, sought: [oneTouchId: string, Sighting][]): void {
    const { register } = this.#store;
    this.#store.together(() => {
      for (const [oneTouchId, sighting] of sought) {
        const carer = register.withOneTouchId(this.accountOf(login), oneTouchId);
        if (carer && carer.sightings[login.user] !== sighting)
          register.save({ ...carer, sightings: { ...carer.sightings, [login.user]: sighting } });
      }
    });
  }

  /** The practice account has been emptied on purpose, so nobody is missed from it. */
  forgetOneTouchRecords(login: LoginKey): void {
    const { register } = this.#store;
    this.#store.together(() => {
      for (const carer of register.of(this.accountOf(login))) {
        forgetOneTouchRecord(carer, {});
        register.save(carer);
      }
      register.prune();
    });
  }

  /** The carer whom OneTouch has shown a row to be about. The caller saves them. */
  reachedBy(row: StoredRow, oneTouchId: string | null, wasCreated: boolean): StoredCarer {
    const { register, rows } = this.#store;
    const own = register.find(row.carerKey) as StoredCarer;
    const holderOfId = () => (oneTouchId && register.withOneTouchId(own.accountId, oneTouchId)) || undefined;
    // A new record owes nothing to one that has gone: neither the person's own, nor one that had the same ID.
    if (wasCreated || own.oneTouchId !== oneTouchId) this.#forgetIfGone(own);
    if (wasCreated) this.#forgetIfGone(holderOfId());
    if (own.oneTouchId === oneTouchId) return own;
    const carer = holderOfId() ?? { ...register.add(own.accountId), oneTouchId };
    if (own.oneTouchId === null) this.join(own, carer);
    else rows.change(row, { carerKey: carer.key });
    return carer;
  }

  /** Two records have turned out to be one person. `carer` stays, with all that was known of `other`. */
  join(other: StoredCarer, carer: StoredCarer): void {
    absorb(carer, other);
    if (Object.keys(other.sightings).length > 0) this.#store.unchanged.moveTo(other.key, carer.key);
    this.#store.register.remove(other.key, carer.key);
    this.#store.register.save(carer);
  }

  /** The record of the carer whom OneTouch shows under an ID. It is a new record unless `known` is that same person. */
  #recordFor(accountId: number, shown: ShownCarer, known: StoredCarer | undefined): StoredCarer {
    if (known && !isReplacedBy(known, detailsShown(shown.fields))) return known;
    if (known) this.#forget(known);
    return { ...this.#store.register.add(accountId), oneTouchId: shown.id };
  }

  #forgetIfGone(carer: StoredCarer | undefined): void {
    if (carer?.oneTouchId && whereabouts(carer) === 'gone') this.#forget(carer);
  }

  #forget(carer: StoredCarer): void {
    const missing = Object.keys(carer.sightings).map((user) => [user, 'missing' as const]);
    forgetOneTouchRecord(carer, Object.fromEntries(missing));
    this.#store.register.save(carer);
  }

  /** People known only from rows, or added without OneTouch saying under what ID, who are this carer. */
  #joinUnplaced(carer: StoredCarer): void {
    const identity = identityOf(carer);
    if (!identity.external_id) return;
    for (const other of this.#store.register.withStaffId(carer.accountId, identity.external_id)) {
      if (other.oneTouchId) continue;
      if (other.wasAdded || isLikely(weighCarer(detailsOf(other), carer))) this.join(other, carer);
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
      if (other.id === id || !isSameAccount(list, register.of(other.id))) continue;
      const [older, newer] = [Math.min(id, other.id), Math.max(id, other.id)];
      for (const carer of register.of(newer)) {
        const same = carer.oneTouchId && register.withOneTouchId(older, carer.oneTouchId);
        if (same) this.join(register.get(carer.key), same);
      }
      accounts.merge(newer, older);
      id = older;
    }
    return id;
  }
}
