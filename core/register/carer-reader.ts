import type { ConnectionTest } from '../contract/connections.ts';
import { FIELD_NAMES, type Field } from '../contract/fields.ts';
import { refuseHalted } from '../onetouch/account-lists.ts';
import { testConnection } from '../onetouch/connection-test.ts';
import type { Lookup, OneTouch } from '../onetouch/onetouch.ts';
import { type ReadOptions, unchecked } from '../onetouch/reads.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import type { Halted } from '../onetouch/session.ts';
import { type ListFacts, showsExternalIds } from '../plan/carer-list.ts';
import { type Roll, whoToLookUp } from '../plan/who-to-look-up.ts';
import type { RegisterStore } from '../store/register-store.ts';
import type { Clock } from '../system/clock.ts';
import { type Carer, identityOf } from './people/carer.ts';
import type { Register } from './register.ts';

const LOOKUPS_AT_ONCE = 8;
const RECORDS_SAMPLED = 6;
/** After this many in a row have come to nothing, the lookup is taken not to work. */
const MAX_VAIN_LOOKUPS = 8;
/** If so many of an update's staff IDs are neither listed nor found, the rest are taken not to be there either. */
const UNLISTED_TRIED = 50;
const NOBODY_MISSED = { unseen: [], lost: [] };
const NOT_CHECKED = 'Muster cannot tell who is there already, and nothing was sent that depends on it';

export interface CarerReading extends ListFacts {
  kind: 'read';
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

export type RecordedLookup = Exclude<Lookup, { kind: 'found' }> | (Lookup & { kind: 'found'; record: Carer });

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
    return testConnection(oneTouch, signal, (list) =>
      this.#register.recordList(oneTouch.loginKey, list, sequence),
    );
  }

  /** Reads who is in the account, then looks up whoever matters to the rows and is not settled by the list. */
  async readList(
    oneTouch: OneTouch,
    signal: AbortSignal,
    roll?: () => Roll | Promise<Roll>,
  ): Promise<CarerReading | Halted> {
    const sequence = this.#store.sequence();
    const atMs = this.#clock.now().getTime();
    const read = await oneTouch.readCarers({ signal });
    if (read.kind === 'halted') return read;
    if (read.kind === 'unreadable' && read.cause !== 'refused')
      return unchecked('OneTouch’s list of carers', NOT_CHECKED, read);
    const list = read.kind === 'read' ? read.value : null;
    if (list) this.#register.recordList(oneTouch.loginKey, list.carers, sequence);

    const listed = list?.carers.map(({ id }) => id) ?? null;
    const namesAll = list !== null && showsExternalIds(list.carers);
    const others = roll
      ? await this.#findOthers(oneTouch, signal, await roll(), namesAll ? listed : null, list?.isWhole)
      : { found: [], sought: [] };
    if ('kind' in others) return others;
    const { found, sought } = others;
    const note =
      read.kind === 'unreadable'
        ? `This login is refused the list of carers (${read.message}), so new rows were checked for duplicates only against the carers whom Muster has met.`
        : !namesAll
          ? 'The list of carers does not show staff IDs, so rows were not checked against it.'
          : list.isWhole
            ? null
            : 'The list gave fewer carers than it says that it has, so new rows could not be checked against all of them.';
    const fields = FIELD_NAMES.filter((field) => list?.carers.some((one) => one.fields[field]));
    return {
      kind: 'read',
      sequence,
      atMs,
      listed,
      found,
      ...(listed ? this.#missedBy(oneTouch, new Set([...listed, ...found]), new Set(sought)) : NOBODY_MISSED),
      fields,
      showsExternalIds: namesAll,
      note,
      isWhole: list?.isWhole === true,
      mayUpdateById: oneTouch.mayUpdateById,
    };
  }

  /** A login that sees only a part of the account cannot tell a carer who has gone from one who has moved. */
  #missedBy(
    { loginKey, settings }: OneTouch,
    seen: Set<string>,
    sought: Set<string>,
  ): Pick<ListFacts, 'unseen' | 'lost'> {
    if (settings.key === 'master') return NOBODY_MISSED;
    const absent = this.#store.idsIn(this.#register.accountOf(loginKey)).filter(({ id }) => !seen.has(id));
    const seesPart = settings.key === 'restricted' || absent.some(({ listedAt }) => listedAt);
    const missed = absent.flatMap(({ id, listedAt }) => (listedAt || sought.has(id) ? id : []));
    return seesPart ? { unseen: missed, lost: [] } : { unseen: [], lost: missed };
  }

  async lookUp(oneTouch: OneTouch, key: CarerIds, options: ReadOptions): Promise<RecordedLookup> {
    const sequence = this.#store.sequence();
    const lookup = await oneTouch.lookUp(key, options);
    if (lookup.kind !== 'found') return lookup;
    return { ...lookup, record: this.#register.recordLookup(oneTouch.loginKey, lookup.carer, sequence) };
  }

  /** Reads a few carers' full records, once, since only those may show how the account writes a sex or a title. */
  async sampleRecords(oneTouch: OneTouch, signal: AbortSignal): Promise<void> {
    const carers = this.#store
      .of(this.#register.accountOf(oneTouch.loginKey))
      .filter(({ listedAt }) => listedAt);
    const unread = carers.flatMap((carer) => {
      const externalId = identityOf(carer).external_id;
      return externalId && !carer.lookedUpAt && !carer.wasAdded
        ? { externalId, id: carer.oneTouchId ?? undefined }
        : [];
    });
    const wanted = RECORDS_SAMPLED - carers.filter(({ lookedUpAt }) => lookedUpAt).length;
    await this.lookUpEach(oneTouch, unread.slice(0, Math.max(0, wanted)), signal);
  }

  /** For carers who are known to be there. Returns why it stopped, if it had to. */
  async lookUpEach(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    onProgress: (done: number) => void = () => {},
  ): Promise<Halted | undefined> {
    const lookups = await this.#lookUpAll(oneTouch, keys, signal, ({ kind }) => kind !== 'found', onProgress);
    return [...lookups.values()].find((lookup) => lookup.kind === 'halted');
  }

  /** The same, for somebody who is waiting. Returns the carers whose records it could not get. */
  async readInFull(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    onProgress: (done: number) => void,
  ): Promise<CarerIds[]> {
    // Those with no staff ID go last, since many an API finds none of them.
    const inOrder = keys.toSorted((a, b) => Number(!a.externalId) - Number(!b.externalId));
    const lookups = await this.#lookUpAll(
      oneTouch,
      inOrder,
      signal,
      ({ kind }) => kind !== 'found',
      onProgress,
    );
    for (const lookup of lookups.values()) if (lookup.kind === 'halted') refuseHalted(lookup);
    return keys.filter((key) => lookups.get(key)?.kind !== 'found');
  }

  /** Beyond those `listed` with their staff IDs: OneTouch's IDs of who is there, or may be, and of who was looked for. */
  async #findOthers(
    oneTouch: OneTouch,
    signal: AbortSignal,
    roll: Roll,
    listed: string[] | null,
    isWhole = false,
  ): Promise<{ found: string[]; sought: string[] } | Halted> {
    const sequence = this.#store.sequence();
    const inList = new Set(listed);
    const register = this.#store.of(this.#register.accountOf(oneTouch.loginKey));
    const { unlisted, namesakes, mayLink, unknown } = whoToLookUp(roll, register, inList);
    const lookups = new Map<CarerIds, Lookup>();
    const ask = async (keys: CarerIds[]) => {
      const answers = await this.#lookUpAll(oneTouch, keys, signal, ({ kind }) => kind === 'unreadable');
      for (const [key, lookup] of answers) lookups.set(key, lookup);
      const isOmitted = [...answers.values()].some(
        (one) => one.kind === 'found' && !inList.has(one.carer.id),
      );
      // Another run may have added them since the list was read.
      if (listed && isOmitted && this.#store.sequence() === sequence) oneTouch.learn({ listOmitsSome: true });
    };

    // OneTouch refuses to add a staff ID that it has, so a list that seems whole is believed about new rows.
    const triedFirst = roll.operation === 'update' && listed ? unknown.splice(0, UNLISTED_TRIED) : [];
    await ask([...unlisted.filter(({ externalId }) => externalId), ...namesakes, ...triedFirst]);
    // Any lookup shows which ID OneTouch goes by, so that the plan can say what a link would do.
    if (mayLink && !oneTouch.learnt.lookupBy) await oneTouch.canLookUp({ signal });
    const mayBeThere = listed ? !isWhole || oneTouch.learnt.listOmitsSome : roll.operation === 'upsert';
    if (mayBeThere && roll.operation !== 'create') await ask(unknown);

    const failure = [...lookups.values()].find(
      (one) => one.kind === 'halted' || (one.kind === 'unreadable' && one.cause === 'down'),
    );
    if (failure?.kind === 'halted') return failure;
    if (failure?.kind === 'unreadable') return unchecked('A carer’s record', NOT_CHECKED, failure);
    const isGone = (key: CarerIds) => ['missing', 'stranger'].includes(lookups.get(key)?.kind ?? '');
    const isBelieved = unlisted.some(isGone) && (await oneTouch.canLookUp({ signal }));
    const presumed = unlisted.filter((key) => (key.externalId ? !(isGone(key) && isBelieved) : !listed));
    const seen = [...lookups.values()].flatMap((lookup) => (lookup.kind === 'found' ? lookup.carer.id : []));
    return {
      found: [...new Set([...seen, ...presumed.map(({ id }) => id)])],
      sought: unlisted.map(({ id }) => id),
    };
  }

  async #lookUpAll(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    isVain: (lookup: Lookup) => boolean,
    onProgress: (done: number) => void = () => {},
  ): Promise<Map<CarerIds, Lookup>> {
    const lookups = new Map<CarerIds, Lookup>();
    const queue = keys.values();
    let [isHalted, vain] = [false, 0];
    const lane = async () => {
      for (const key of queue) {
        if (isHalted || vain >= MAX_VAIN_LOOKUPS) return;
        const lookup = await this.lookUp(oneTouch, key, { signal });
        lookups.set(key, lookup);
        isHalted ||= lookup.kind === 'halted';
        vain = isVain(lookup) ? vain + 1 : 0;
        onProgress(lookups.size);
      }
    };
    await Promise.all(Array.from({ length: LOOKUPS_AT_ONCE }, lane));
    return lookups;
  }
}
