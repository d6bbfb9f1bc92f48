import type { Operation } from '../contract/runs.ts';
import { type Carer, idsOf } from '../register/people/carer.ts';
import type { Details } from '../register/people/matching/evidence.ts';
import type { People } from '../register/people/people.ts';

/** Who an import's rows say that they are about. */
export interface RowsToPlan {
  operation: Operation;
  rows: Details[];
  /** The rows find their carers by something that anybody may have, such as an email. */
  concernsAll?: boolean;
}

export type ToLookUp = ReturnType<typeof whoToLookUp>;

/** A list can leave people out, and shows only a part of each. This says who else a plan needs to know of. */
export function whoToLookUp(
  { operation, rows, concernsAll }: RowsToPlan,
  people: People,
  isListed: (carer: Carer) => boolean,
) {
  const concerned = new Set(concernsAll ? people.everyone() : []);
  const worthReading = new Set<Carer>();
  const unknown = new Set<string>();
  let mayLink = false;
  for (const row of rows) {
    const staffId = row.external_id ?? '';
    const identified = people.knownAs(staffId);
    for (const carer of identified) concerned.add(carer);
    mayLink ||= people.link(staffId)?.isUnused === true;
    if (!staffId || identified.some(isListed)) continue;
    if (people.withStaffId(staffId).length === 0) unknown.add(staffId);
    for (const carer of people.withSimilarId(staffId)) concerned.add(carer);
    if (operation === 'update') continue;
    for (const carer of people.worthReading(row)) worthReading.add(carer);
    for (const { person } of people.lookalikes(row)) {
      concerned.add(person);
      mayLink = true;
    }
  }

  // A carer can be looked up only if they have a staff ID.
  const toAskFor = (carers: Carer[]) => carers.map(idsOf).filter(({ externalId }) => externalId);
  const unread = [...worthReading].filter(({ lookedUpAt }) => lookedUpAt === null);
  return {
    operation,
    /** Carers of the register who matter to a row, and whom the list leaves out. */
    unlisted: toAskFor([...new Set([...concerned, ...unread])].filter((carer) => !isListed(carer))),
    /** Listed carers whose full records could show whether they are a new row's person. */
    worthReading: toAskFor(unread.filter(isListed)),
    /** Some row may be linked to a carer, which may mean giving the carer a staff ID. */
    mayLink,
    /** The other staff IDs that the list lacks. */
    unknown: [...unknown].map((externalId) => ({ externalId })),
  };
}
