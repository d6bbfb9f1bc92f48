import type { Decision } from '../../contract/plan.ts';
import { asPresent, type Carer, type PresentCarer } from '../records/carer.ts';
import { externalIdOf, type ShownCarer } from '../shown-carer.ts';

/** What people chose for held rows, by the row's staff ID and then by each hold's key. */
export type Decisions = Map<string, Map<string, Decision>>;

/** Who one login found in an account, by OneTouch's IDs. What it saw of them is in the register. */
export interface RollCall {
  /** Null when the list cannot be read. */
  listed: string[] | null;
  /** Those who were looked up because the list could not say whether they are there. Null if none had to be. */
  found: string[] | null;
  showsExternalIds: boolean;
}

export function showsExternalIds(list: ShownCarer[]): boolean {
  return list.length === 0 || list.some((carer) => externalIdOf(carer) !== undefined);
}

/** The carers who are in the account. */
export class Roster {
  readonly carers: PresentCarer[];
  /** False when it cannot say whether a row's carer is there, as the list leaves staff IDs out. */
  readonly showsExternalIds: boolean;
  readonly #ids: Set<string>;
  readonly #byExternalId = new Map<string, PresentCarer[]>();

  /** Null when nothing could say who is there. */
  static of(register: Carer[], { listed, found, showsExternalIds }: RollCall): Roster | null {
    if (!listed && !found) return null;
    const present = new Set<string | null>([...(listed ?? []), ...(found ?? [])]);
    const carers = register.filter(({ oneTouchId }) => present.has(oneTouchId));
    return new Roster(carers.map(asPresent), showsExternalIds);
  }

  private constructor(carers: PresentCarer[], showsExternalIds: boolean) {
    this.carers = carers;
    this.showsExternalIds = showsExternalIds;
    this.#ids = new Set(carers.map(({ id }) => id));
    for (const carer of carers) {
      const externalId = externalIdOf(carer);
      if (externalId) this.#byExternalId.set(externalId, [...this.withExternalId(externalId), carer]);
    }
  }

  withExternalId(externalId: string): PresentCarer[] {
    return this.#byExternalId.get(externalId) ?? [];
  }

  hasId(id: string): boolean {
    return this.#ids.has(id);
  }
}
