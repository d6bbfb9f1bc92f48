import type { ByField } from '../contract/fields.ts';
import type { Operation } from '../contract/runs.ts';
import { type Carer, identityOf } from '../register/people/carer.ts';
import { idKey, nameKey, personKeys } from '../register/people/same-person.ts';

/** Who an import's rows say that they are about. */
export interface Roll {
  operation: Operation;
  rows: ByField<string>[];
  /** The rows find their carers by something that anybody may have. */
  concernsAll?: boolean;
}

export interface ToLookUp {
  /** Carers of the register who matter to a row, and whom the list leaves out. Some have no staff ID to ask by. */
  unlisted: { externalId: string; id: string }[];
  /** Listed carers with a new row's name, whose full records may show that they are the same person. */
  namesakes: { externalId: string; id: string }[];
  /** Some row looks like a carer with no staff ID, and so may be linked to them. */
  mayLink: boolean;
  /** The other staff IDs that the list lacks. */
  unknown: { externalId: string }[];
}

function keysOf(identity: ByField<string>): string[] {
  const name = nameKey(identity);
  const id = identity.external_id && `id ${idKey(identity)}`;
  return [name && `name ${name}`, id, ...personKeys(identity).map(({ key }) => key)].flatMap(
    (key) => key || [],
  );
}

/** A list can leave people out, and shows only a part of each. This says who else a plan needs to know of. */
export function whoToLookUp(
  { operation, rows, concernsAll }: Roll,
  register: Carer[],
  listed: Set<string>,
): ToLookUp {
  const known = register.flatMap((carer) => {
    const identity = identityOf(carer);
    const key = { externalId: identity.external_id ?? '', id: carer.oneTouchId ?? '' };
    return key.id
      ? { key, identity, isListed: listed.has(key.id), wasLookedUp: carer.lookedUpAt !== null }
      : [];
  });
  const listedIds = new Set(known.flatMap(({ key, isListed }) => (isListed ? key.externalId : [])));
  const absent = rows.filter(({ external_id }) => external_id && !listedIds.has(external_id));
  const staffIds = new Set(absent.map(({ external_id = '' }) => external_id));
  const alike = new Set(operation === 'update' ? [] : absent.flatMap(keysOf));
  const concerned = known.filter(
    ({ key, identity, isListed }) =>
      (concernsAll && !isListed) ||
      staffIds.has(key.externalId) ||
      (alike.size > 0 && keysOf(identity).some((one) => alike.has(one))),
  );

  const unlisted = concerned.flatMap(({ key, isListed }) => (isListed ? [] : key));
  for (const { externalId } of unlisted) staffIds.delete(externalId);
  return {
    unlisted,
    namesakes: concerned.flatMap(({ key, isListed, wasLookedUp }) =>
      isListed && !wasLookedUp && key.externalId ? key : [],
    ),
    mayLink: concerned.some(({ key }) => !key.externalId),
    unknown: [...staffIds].map((externalId) => ({ externalId })),
  };
}
