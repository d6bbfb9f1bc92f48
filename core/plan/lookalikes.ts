import { type CarerValues, fieldEntries } from '../contract/fields.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { idKey, LIKE_ID, nameKey, personKeys } from '../register/people/same-person.ts';
import { externalIdOf } from '../register/people/shown-carer.ts';

export interface Lookalike {
  carer: PresentCarer;
  /** Completes "They have…". */
  reason: string;
}

/** Finds the carer in the account whom a new row would duplicate. */
export class Lookalikes {
  readonly #byKey = new Map<string, PresentCarer>();

  constructor(carers: PresentCarer[]) {
    for (const carer of carers) {
      const texts = fieldEntries(carer.believed).map(([field, { text }]) => [field, text || undefined]);
      const values: CarerValues = Object.fromEntries(texts);
      const keys = personKeys(values).map(({ key }) => key);
      const externalId = externalIdOf(carer);
      if (externalId) keys.push(`id:${idKey(values)}`);
      if (externalId === '' && nameKey(values)) keys.push(`name:${nameKey(values)}`);
      for (const key of keys) if (!this.#byKey.has(key)) this.#byKey.set(key, carer);
    }
  }

  withLikeId(externalId: string): PresentCarer | undefined {
    return this.#byKey.get(`id:${idKey({ external_id: externalId })}`);
  }

  of(values: CarerValues): Lookalike | undefined {
    const keys = [
      ...personKeys(values),
      { key: `name:${nameKey(values)}`, reason: 'the same name, and no staff ID' },
      { key: `id:${idKey(values)}`, reason: LIKE_ID },
    ];
    for (const { key, reason } of keys) {
      const carer = this.#byKey.get(key);
      if (carer) return { carer, reason };
    }
    return undefined;
  }
}
