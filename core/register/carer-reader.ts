import pMap from 'p-map';
import type { ConnectionTest } from '../contract/connections.ts';
import { FIELD_NAMES, type Field } from '../contract/fields.ts';
import { refuseHalted } from '../onetouch/account-lists.ts';
import { testConnection } from '../onetouch/connection-test.ts';
import type { ListedCarers, Lookup, OneTouch } from '../onetouch/onetouch.ts';
import { type Read, type ReadOptions, unchecked } from '../onetouch/reads.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import type { Halted } from '../onetouch/session.ts';
import { type RowsToPlan, type ToLookUp, whoToLookUp } from '../plan/who-to-look-up.ts';
import type { RegisterStore } from '../store/register-store.ts';
import type { Clock } from '../system/clock.ts';
import { believedValue, type Carer, idsOf } from './people/carer.ts';
import { People } from './people/people.ts';
import { showsExternalIds } from './people/shown-carer.ts';
import { type Viewpoint, whereabouts } from './people/sightings.ts';
import type { Register } from './register.ts';

const LOOKUPS_AT_ONCE = 8;
const RECORDS_SAMPLED = 6;
/** After this many lookups in a row have come to nothing, the lookup is taken not to work. */
const MAX_VAIN_LOOKUPS = 8;
/** If so many of an update's staff IDs are neither listed nor found, the rest are taken not to be there either. */
const UNLISTED_TRIED = 50;

const NOT_CHECKED = 'Muster cannot tell who is in OneTouch already, and has gone no further';

/** What came of reading a login's list of carers. Who was in it, and what it showed of them, is in the register. */
export interface ListFacts {
  kind: 'read';
  view: Viewpoint;
  /** False when the login is refused the list. */
  wasListed: boolean;
  showsExternalIds: boolean;
  /** False once it is known that a carer cannot be updated by OneTouch's own ID. */
  mayUpdateById: boolean;
  mergesByEmail?: boolean;
  /** The fields that the list shows. */
  fields: Field[];
  /** The list gave as many carers as it says that it has. */
  isWhole: boolean;
  /** What could not be checked. */
  note: string | null;
  /** When it began: in the order of events, and by the clock. */
  sequence: number;
  atMs: number;
}

type RecordedLookup = Exclude<Lookup, { kind: 'found' }> | (Lookup & { kind: 'found'; record: Carer });

/** Gives an import's rows. It may leave out rows whose staff IDs are `settled`, which the list has found already. */
type RowsExcept = (settled: Set<string>) => RowsToPlan | Promise<RowsToPlan>;

const isUnfound = ({ kind }: Lookup) => kind !== 'found';

/** Reads carers from OneTouch. Whatever it sees goes into the register. */
export class CarerReader {
  readonly #register: Register;
  readonly #store: RegisterStore;
  readonly #clock: Clock;

  constructor(register: Register, store: RegisterStore, clock: Clock) {
    this.#register = register;
    this.#store = store;
    this.#clock = clock;
  }

  /** A test reads the list, which also says whose account the login leads to. */
  test(oneTouch: OneTouch, signal: AbortSignal): Promise<ConnectionTest> {
    const sequence = this.#store.sequence();
    return testConnection(oneTouch, signal, (list) => this.#register.recordList(oneTouch, list, sequence));
  }

  /** Reads who is in the account, then looks up whoever matters to the rows and is not settled by the list. */
  async readList(
    oneTouch: OneTouch,
    signal: AbortSignal,
    rowsToPlan?: RowsExcept,
    acceptsFewer = false,
  ): Promise<ListFacts | Halted> {
    const sequence = this.#store.sequence();
    const atMs = this.#clock.now().getTime();
    const read = await oneTouch.readCarers({ signal });
    if (read.kind === 'halted') return read;
    if (read.kind === 'unreadable' && read.cause !== 'refused')
      return unchecked('OneTouch’s list of carers', NOT_CHECKED, read);
    const list = read.kind === 'read' ? read.value : null;
    const loss = list && this.#register.recordList(oneTouch, list.carers, sequence, acceptsFewer);
    if (loss) {
      const message = `OneTouch’s list no longer has ${loss.lost} of the ${loss.known} carers that it had before, so it may be wrong, and nothing was sent. Try again later, or check in OneTouch and tell Muster that the list is right.`;
      return { kind: 'halted', stop: { code: 'fewerCarers', message } };
    }

    const namesAll = list !== null && showsExternalIds(list.carers);
    const halted =
      rowsToPlan && (await this.#findOthers(oneTouch, signal, rowsToPlan, namesAll ? list : null));
    if (halted) return halted;
    const isWhole = list?.isWhole === true;
    return {
      kind: 'read',
      sequence,
      atMs,
      view: {
        user: oneTouch.loginKey.user,
        isRestricted: oneTouch.settings.key === 'restricted',
        mayOmit: !isWhole || oneTouch.learnt.listOmitsSome,
      },
      wasListed: list !== null,
      fields: FIELD_NAMES.filter((field) => list?.carers.some((one) => one.fields[field])),
      showsExternalIds: namesAll,
      note: noteOn(read, namesAll),
      isWhole,
      mayUpdateById: oneTouch.mayUpdateById,
      mergesByEmail: oneTouch.learnt.mergesByEmail,
    };
  }

  async lookUp(oneTouch: OneTouch, key: CarerIds, options: ReadOptions): Promise<RecordedLookup> {
    const sequence = this.#store.sequence();
    const lookup = await oneTouch.lookUp(key, options);
    if (lookup.kind !== 'found') return lookup;
    return { ...lookup, record: this.#register.recordLookup(oneTouch.loginKey, lookup.carer, sequence) };
  }

  /** Reads a few carers' full records, once, since only a full record may show how the account writes a sex or a title. */
  async sampleRecords(oneTouch: OneTouch, signal: AbortSignal): Promise<void> {
    const register = this.#store.of(this.#register.accountOf(oneTouch.loginKey));
    const carers = register.filter(
      (carer) => whereabouts(carer, { user: oneTouch.loginKey.user }) === 'here',
    );
    const unread = carers.flatMap((carer) => (carer.lookedUpAt || carer.wasAdded ? [] : idsOf(carer)));
    const wanted = RECORDS_SAMPLED - carers.filter(({ lookedUpAt }) => lookedUpAt).length;
    await this.lookUpEach(
      oneTouch,
      unread.filter(({ externalId }) => externalId).slice(0, Math.max(0, wanted)),
      signal,
    );
  }

  /** Reads the full records of carers who are known to be in OneTouch. Returns why it stopped, if it had to. */
  async lookUpEach(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    onProgress?: (done: number) => void,
  ): Promise<Halted | undefined> {
    const lookups = await this.#lookUpAll(oneTouch, keys, signal, isUnfound, onProgress);
    return [...lookups.values()].find((lookup) => lookup.kind === 'halted');
  }

  /** Reads full records for a person who is waiting, so a stop is thrown. Returns the carers whom it could not read. */
  async readInFull(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    onProgress: (done: number) => void,
  ): Promise<CarerIds[]> {
    // Carers with no staff ID go last, since OneTouch may be unable to look any of them up.
    const inOrder = keys.toSorted((a, b) => Number(!a.externalId) - Number(!b.externalId));
    const lookups = await this.#lookUpAll(oneTouch, inOrder, signal, isUnfound, onProgress);
    for (const lookup of lookups.values()) if (lookup.kind === 'halted') refuseHalted(lookup);
    return keys.filter((key) => lookups.get(key)?.kind !== 'found');
  }

  /** Looks for the carers who matter to the rows. `list` is null unless there is one that shows staff IDs. */
  async #findOthers(
    oneTouch: OneTouch,
    signal: AbortSignal,
    rowsExcept: RowsExcept,
    list: ListedCarers | null,
  ): Promise<Halted | undefined> {
    const sequence = this.#store.sequence();
    const inList = new Set<string | null>(list?.carers.map(({ id }) => id));
    const accountId = this.#register.accountOf(oneTouch.loginKey);
    const rows = await rowsExcept(this.#register.settledBy(accountId, list?.carers ?? []));
    if (rows.rows.length === 0 && !rows.concernsAll) return undefined;
    const { carers, links } = this.#register.remembered(accountId);
    const people = new People(
      carers.filter(({ oneTouchId }) => oneTouchId),
      links,
    );
    const wanted = whoToLookUp(rows, people, ({ oneTouchId }) => inList.has(oneTouchId));
    return this.seek(oneTouch, signal, wanted, list, (id) => {
      // Another run may have added the carer since the list was read.
      if (list && !inList.has(id) && this.#store.sequence() === sequence)
        oneTouch.learn({ listOmitsSome: true });
    });
  }

  /** Looks up the `wanted` carers, and records who is not there. `list` is null unless one that shows staff IDs was read. */
  async seek(
    oneTouch: OneTouch,
    signal: AbortSignal,
    { operation, unlisted, worthReading, mayLink, unknown }: ToLookUp,
    list: { isWhole: boolean } | null,
    onFound?: (oneTouchId: string) => void,
  ): Promise<Halted | undefined> {
    const accountId = this.#register.accountOf(oneTouch.loginKey);
    const lookups = new Map<CarerIds, Lookup>();
    const ask = async (keys: CarerIds[]) => {
      const answers = await this.#lookUpAll(oneTouch, keys, signal, ({ kind }) => kind === 'unreadable');
      for (const [key, lookup] of answers) {
        lookups.set(key, lookup);
        if (lookup.kind === 'found') onFound?.(lookup.carer.id);
      }
    };

    // OneTouch refuses to add a staff ID that it has, so a list that seems whole is believed about new rows.
    const triedFirst = operation === 'update' && list ? unknown.splice(0, UNLISTED_TRIED) : [];
    await ask([...unlisted, ...worthReading, ...triedFirst]);
    // Any lookup shows which ID OneTouch goes by, so that the plan can say what a link would do.
    if (mayLink && !oneTouch.learnt.lookupBy) await oneTouch.canLookUp({ signal });
    const mayBeThere = list ? !list.isWhole || oneTouch.learnt.listOmitsSome : operation === 'upsert';
    if (mayBeThere && operation !== 'create') await ask(unknown);

    const failure = [...lookups.values()].find(
      (one) => one.kind === 'halted' || (one.kind === 'unreadable' && one.cause === 'down'),
    );
    if (failure?.kind === 'halted') return failure;
    if (failure?.kind === 'unreadable') return unchecked('A carer’s record', NOT_CHECKED, failure);
    // Finding nobody proves nothing while it is in doubt whether the carer was given that staff ID.
    const isGone = (key: CarerIds) =>
      ['missing', 'stranger', 'renumbered'].includes(lookups.get(key)?.kind ?? '') &&
      believedValue(this.#store.withOneTouchId(accountId, key.id ?? '')?.fields.external_id);
    const isBelieved = unlisted.some(isGone) && (await oneTouch.canLookUp({ signal }));
    // A carer whose staff ID has changed may have been found by the new one.
    const found = new Set([...lookups.values()].flatMap((one) => (one.kind === 'found' ? one.carer.id : [])));
    const unfound = unlisted.filter(({ id }) => !found.has(id));
    this.#register.recordSought(
      oneTouch.loginKey,
      unfound.map((key) => [key.id, isGone(key) && isBelieved ? 'missing' : 'unsure']),
    );
    return undefined;
  }

  async #lookUpAll(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    isVain: (lookup: Lookup) => boolean,
    onProgress: (done: number) => void = () => {},
  ): Promise<Map<CarerIds, Lookup>> {
    const lookups = new Map<CarerIds, Lookup>();
    let [isHalted, vain] = [false, 0];
    const lookUpOne = async (key: CarerIds) => {
      if (isHalted || vain >= MAX_VAIN_LOOKUPS) return;
      const lookup = await this.lookUp(oneTouch, key, { signal });
      lookups.set(key, lookup);
      isHalted ||= lookup.kind === 'halted';
      vain = isVain(lookup) ? vain + 1 : 0;
      onProgress(lookups.size);
    };
    await pMap(keys, lookUpOne, { concurrency: LOOKUPS_AT_ONCE });
    return lookups;
  }
}

/** What a plan made from this list could not check. */
function noteOn(read: Exclude<Read<ListedCarers>, Halted>, showsExternalIds: boolean): string | null {
  if (read.kind === 'unreadable')
    return `OneTouch does not let this login read the list of carers (${read.message}), so new rows were checked for duplicates only against the carers whom Muster already knows.`;
  if (!showsExternalIds)
    return 'The list of carers does not show staff IDs, so rows were not checked against it.';
  if (read.value.isWhole) return null;
  return 'OneTouch listed fewer carers than it says the account has, so new rows could not be checked against all of them.';
}
