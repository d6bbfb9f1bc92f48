import { type CarerValues, fieldEntries } from '../../contract/fields.ts';
import { nameKey, personKeys } from '../checks/same-person.ts';
import type { PresentCarer } from '../records/carer.ts';
import { externalIdOf } from '../shown-carer.ts';

export interface Lookalike {
  carer: PresentCarer;
  /** Completes "They have…". */
  reason: string;
}

/** Excel drops leading zeros, so 42 and 00042 are probably one ID. */
function zerosKey(externalId: unknown): string {
  return `zeros:${String(externalId).replace(/^0+(?=.)/, '')}`;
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
      if (externalId) keys.push(zerosKey(externalId));
      if (externalId === '' && nameKey(values)) keys.push(`name:${nameKey(values)}`);
      for (const key of keys) if (!this.#byKey.has(key)) this.#byKey.set(key, carer);
    }
  }

  withOtherZeros(externalId: string): PresentCarer | undefined {
    return this.#byKey.get(zerosKey(externalId));
  }

  of(values: CarerValues): Lookalike | undefined {
    const keys = [
      ...personKeys(values),
      { key: `name:${nameKey(values)}`, reason: 'the same name, and no staff ID' },
      { key: zerosKey(values.external_id), reason: 'the same staff ID but for leading zeros' },
    ];
    for (const { key, reason } of keys) {
      const carer = this.#byKey.get(key);
      if (carer) return { carer, reason };
    }
    return undefined;
  }
}
