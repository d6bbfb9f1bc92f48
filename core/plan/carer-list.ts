import type { Decision } from '../contract/plan.ts';
import { asPresent, type Carer, type PresentCarer } from '../register/people/carer.ts';
import { meansTheSame } from '../register/people/meaning.ts';
import { externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';

/** What people chose for held rows, by the row's staff ID and then by each hold's key. */
export type Decisions = Map<string, Map<string, Decision>>;

/** Who one login found in an account, by OneTouch's IDs. What it saw of them is in the register. */
export interface ListFacts {
  /** Null when the list cannot be read. */
  listed: string[] | null;
  /** Others who were found by looking them up or, where nothing could tell, are in the register. */
  found: string[];
  /** Those whom Muster has met, and who may be where this login cannot see. */
  unseen: string[];
  /** Others who were looked for in vain, by a login that may not see everyone. They have gone, or moved. */
  lost: string[];
  showsExternalIds: boolean;
  /** False once it is known that a carer with no staff ID cannot be updated. */
  mayUpdateById: boolean;
}

export function showsExternalIds(list: ShownCarer[]): boolean {
  return list.length === 0 || list.some((carer) => externalIdOf(carer) !== undefined);
}

/** The carers who are in the account. */
export class CarerList {
  /** Those whom this login can reach. */
  readonly carers: PresentCarer[];
  /** They, and those who may be beyond it. */
  readonly everyone: PresentCarer[];
  readonly lost: PresentCarer[];
  /** False when it cannot say whether a row's carer is there, as the list leaves staff IDs out. */
  readonly showsExternalIds: boolean;
  readonly mayUpdateById: boolean;
  readonly #byId: Map<string, PresentCarer>;
  readonly #unseenIds: Set<string>;
  readonly #byNumber = new Map<string, string[]>();
  readonly #byExternalId = new Map<string, PresentCarer[]>();

  /** Null when nothing could say who is there. */
  static of(register: Carer[], call: ListFacts): CarerList | null {
    const { listed, found, unseen, lost } = call;
    if (!listed && found.length === 0) return null;
    const withIds = (ids: string[]) => {
      const wanted = new Set<string | null>(ids);
      return register.filter(({ oneTouchId }) => wanted.has(oneTouchId)).map(asPresent);
    };
    return new CarerList(withIds([...(listed ?? []), ...found]), withIds(unseen), withIds(lost), call);
  }

  private constructor(
    carers: PresentCarer[],
    unseen: PresentCarer[],
    lost: PresentCarer[],
    { showsExternalIds, mayUpdateById }: ListFacts,
  ) {
    this.mayUpdateById = mayUpdateById;
    this.carers = carers;
    this.lost = lost;
    this.everyone = [...carers, ...unseen];
    this.#unseenIds = new Set(unseen.flatMap((carer) => externalIdOf(carer) || []));
    this.showsExternalIds = showsExternalIds;
    this.#byId = new Map(carers.map((carer) => [carer.id, carer]));
    for (const carer of carers) {
      const externalId = externalIdOf(carer);
      if (!externalId) continue;
      // OneTouch may have changed the capitals of a staff ID that Muster gave it.
      const given = String(carer.record.fields.external_id?.agreed?.at(-1) ?? externalId);
      for (const one of new Set([
        externalId,
        ...(meansTheSame('external_id', externalId, given) ? [given] : []),
      ]))
        this.#byExternalId.set(one, [...this.withExternalId(one), carer]);
      const number = String(Number.parseInt(externalId, 10));
      if (!this.#byNumber.get(number)?.push(carer.id)) this.#byNumber.set(number, [carer.id]);
    }
  }

  withExternalId(externalId: string): PresentCarer[] {
    return this.#byExternalId.get(externalId) ?? [];
  }

  /** Whether anybody has this staff ID, within this login's reach or not. */
  has(externalId: string): boolean {
    return this.#byExternalId.has(externalId) || this.#unseenIds.has(externalId);
  }

  /** Whether any other carer has a staff ID that a database could read as this OneTouch ID. */
  hasStaffIdLike(id: string): boolean {
    const holders = [...(this.#byNumber.get(id) ?? []), ...this.withExternalId(id).map((carer) => carer.id)];
    return holders.some((holder) => holder !== id);
  }

  withId(id: string): PresentCarer | undefined {
    return this.#byId.get(id);
  }
}
