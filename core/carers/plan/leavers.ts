import type { AccountLists, Field, FieldValue } from '../../contract/fields.ts';
import type { Leaver } from '../../contract/plan.ts';
import type { PresentCarer } from '../records/carer.ts';
import { externalIdOf, hasValue, isArchived, knownCarer } from '../shown-carer.ts';
import type { Roster } from './roster.ts';

const DESCRIBED_BY: Field[] = ['external_id', 'firstname', 'lastname', 'location', 'area', 'status'];

/** Who a sheet mentions. Rows that are left out, hidden or faulty mention people too. */
interface Mentions {
  externalIds: Set<string>;
  /** Staff IDs with a past leaving date. */
  left: Set<string>;
  /** OneTouch's IDs of the carers whom some row looks like. */
  lookalikes: Set<string>;
  /** The locations that its rows name, or null unless the sheet is a complete staff list. */
  completeFor: Set<FieldValue> | null;
}

/** The carers who seem to have left, and are not archived yet. */
export function findLeavers(roster: Roster, mentions: Mentions, lists: AccountLists): Leaver[] {
  const locations = roster.showsExternalIds ? coveredLocations(roster, mentions) : [];
  const isMissing = (carer: PresentCarer) =>
    !mentions.externalIds.has(externalIdOf(carer) ?? '') &&
    !mentions.lookalikes.has(carer.id) &&
    locations.some((location) => hasValue(carer.believed.location, 'location', location, lists));

  return roster.carers.flatMap((carer) => {
    const externalId = externalIdOf(carer) || null;
    const reason =
      externalId && mentions.left.has(externalId) ? 'leavingDate' : isMissing(carer) && 'missing';
    return reason && !isArchived(carer.believed.status, lists)
      ? { ...knownCarer(carer.id, carer.believed, DESCRIBED_BY, lists), externalId, reason }
      : [];
  });
}

/** A sheet with no locations of its own covers those where its carers are now. */
function coveredLocations(roster: Roster, { completeFor, externalIds }: Mentions): FieldValue[] {
  if (!completeFor || completeFor.size > 0) return [...(completeFor ?? [])];
  const mentioned = roster.carers.filter((carer) => externalIds.has(externalIdOf(carer) ?? ''));
  return [
    ...new Set(mentioned.flatMap(({ believed }) => believed.location?.id ?? (believed.location?.text || []))),
  ];
}
