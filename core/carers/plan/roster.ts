import { externalIdOf, type ShownCarer } from '../shown-carer.ts';

/** The carers who are in the account, as its list shows them. */
export class Roster {
  readonly carers: ShownCarer[];
  /** False when the list leaves staff IDs out, so that it cannot say whether a row's carer is there. */
  readonly showsExternalIds: boolean;
  readonly #ids: Set<string>;
  readonly #byExternalId = new Map<string, ShownCarer[]>();

  constructor(carers: ShownCarer[]) {
    this.carers = carers;
    this.showsExternalIds = carers.length === 0 || carers.some((carer) => externalIdOf(carer) !== undefined);
    this.#ids = new Set(carers.map((carer) => carer.id));
    for (const carer of carers) {
      const externalId = externalIdOf(carer);
      if (externalId) this.#byExternalId.set(externalId, [...this.withExternalId(externalId), carer]);
    }
  }

  withExternalId(externalId: string): ShownCarer[] {
    return this.#byExternalId.get(externalId) ?? [];
  }

  hasId(id: string): boolean {
    return this.#ids.has(id);
  }
}
