import type { AccountLists, Field, FieldValue } from '../contract/fields.ts';
import type { Leaver } from '../contract/plan.ts';
import { believedIn, isArchivedCarer, knownCarer, type PresentCarer } from '../register/people/carer.ts';
import { asValue, externalIdOf, hasValue } from '../register/people/shown-carer.ts';

const DESCRIBED_BY: Field[] = ['external_id', 'firstname', 'lastname', 'location', 'area', 'status'];

/** Whom a sheet mentions, by Muster's keys for them. Rows that are left out, hidden or faulty mention people too. */
interface Mentions {
  /** Each carer whom a row's staff ID leads to, with the date on which they left, if they have. */
  identified: Map<number, string | null>;
  /** The carers whose own rows archive them. */
  archivedByRows: Set<number>;
  /** The carers whom some row may be about, although its staff ID does not lead to them. */
  lookalikes: Set<number>;
  /** The locations that its rows name, or null unless the sheet is a complete staff list. */
  completeFor: Set<FieldValue> | null;
}

/** The carers who seem to have left, and are not archived yet. Those with a leaving date come first. */
export function findLeavers(carers: PresentCarer[], mentions: Mentions, lists: AccountLists): Leaver[] {
  const locations = coveredLocations(carers, mentions);
  const isMissing = (carer: PresentCarer) =>
    !mentions.identified.has(carer.record.key) &&
    !mentions.lookalikes.has(carer.record.key) &&
    locations.some((location) => hasValue(believedIn(carer, 'location'), 'location', location, lists));

  const leavers = carers.flatMap((carer): Leaver | [] => {
    const externalId = externalIdOf(carer) || null;
    const leftOn = mentions.identified.get(carer.record.key) ?? null;
    return (leftOn || isMissing(carer)) && !isArchivedCarer(carer, lists)
      ? {
          ...knownCarer(carer, DESCRIBED_BY, lists),
          externalId,
          leftOn,
          isArchivedByRow: mentions.archivedByRows.has(carer.record.key),
        }
      : [];
  });
  return leavers.sort((a, b) => (b.leftOn ?? '').localeCompare(a.leftOn ?? ''));
}

/** A sheet with no locations of its own covers those where its carers are now. */
function coveredLocations(carers: PresentCarer[], { completeFor, identified }: Mentions): FieldValue[] {
  if (!completeFor || completeFor.size > 0) return [...(completeFor ?? [])];
  const mentioned = carers.filter(({ record }) => identified.has(record.key));
  return [...new Set(mentioned.flatMap((carer) => asValue(believedIn(carer, 'location')) ?? []))];
}
