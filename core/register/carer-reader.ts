import { type RollCall, showsExternalIds } from '../carers/plan/roster.ts';
import type { Carer } from '../carers/records/carer.ts';
import { FIELD_NAMES, type Field } from '../contract/fields.ts';
import type { Lookup, OneTouch, ReadOptions } from '../onetouch/onetouch.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import type { Halted } from '../onetouch/session.ts';
import type { RegisterStore } from '../store/register-store.ts';
import type { Clock } from '../system/clock.ts';
import type { Register } from './register.ts';

const LOOKUPS_AT_ONCE = 8;
/** After this many in a row have come to nothing, the lookup is taken not to work. */
const MAX_VAIN_LOOKUPS = 8;

export interface CarerReading extends RollCall {
  kind: 'read';
  /** The fields that the list shows. */
  fields: Field[];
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

  /** Reads who is in the account. If the list cannot say, the staff IDs that `toFind` gives are looked up. */
  async rollCall(
    oneTouch: OneTouch,
    signal: AbortSignal,
    toFind: () => string[] | Promise<string[]> = () => [],
  ): Promise<CarerReading | Halted> {
    const began = {
      kind: 'read' as const,
      sequence: this.#store.sequence(),
      atMs: this.#clock.now().getTime(),
    };
    const list = await oneTouch.readCarers({ signal });
    if (list.kind === 'halted') return list;
    if (list.kind === 'read') this.#register.recordList(oneTouch.loginKey, list.value, began.sequence);
    const listed = list.kind === 'read' ? list.value.map(({ id }) => id) : null;
    const fields = FIELD_NAMES.filter(
      (field) => list.kind === 'read' && list.value.some((one) => one.fields[field]),
    );
    if (list.kind === 'read' && showsExternalIds(list.value))
      return { ...began, listed, fields, found: null, showsExternalIds: true, note: null };

    const keys = (await toFind()).map((externalId) => ({ externalId }));
    const found = keys.length > 0 ? await this.lookUpEach(oneTouch, keys, signal) : null;
    if (found && !Array.isArray(found)) return found;
    const why =
      list.kind === 'unreadable' ? `could not be read (${list.message})` : 'does not show staff IDs';
    const note = `The list of carers ${why}, so rows were not checked against it.`;
    return { ...began, listed, fields, found, showsExternalIds: false, note };
  }

  async lookUp(oneTouch: OneTouch, key: CarerIds, options: ReadOptions): Promise<RecordedLookup> {
    const sequence = this.#store.sequence();
    const lookup = await oneTouch.lookUp(key, options);
    if (lookup.kind !== 'found') return lookup;
    return { ...lookup, record: this.#register.recordLookup(oneTouch.loginKey, lookup.carer, sequence) };
  }

  /** Returns OneTouch's IDs of those who were found. */
  async lookUpEach(
    oneTouch: OneTouch,
    keys: CarerIds[],
    signal: AbortSignal,
    onProgress: (done: number) => void = () => {},
  ): Promise<string[] | Halted> {
    const found: string[] = [];
    const queue = keys.values();
    let halted: Halted | undefined;
    let [done, vain] = [0, 0];
    const lane = async () => {
      for (const key of queue) {
        if (halted || vain >= MAX_VAIN_LOOKUPS) return;
        const lookup = await this.lookUp(oneTouch, key, { signal });
        if (lookup.kind === 'halted') halted ??= lookup;
        if (lookup.kind === 'found') found.push(lookup.carer.id);
        // Nobody, or somebody else, is a fair answer only for a staff ID that is not known to be there.
        vain = lookup.kind === 'found' || (lookup.kind !== 'unreadable' && !key.id) ? 0 : vain + 1;
        onProgress(++done);
      }
    };
    await Promise.all(Array.from({ length: LOOKUPS_AT_ONCE }, lane));
    return halted ?? found;
  }
}
