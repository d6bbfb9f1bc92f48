import type { AccountLists, Field, FieldValue } from '../contract/fields.ts';
import type { Leaver } from '../contract/plan.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { externalIdOf, hasValue, isArchived, knownCarer } from '../register/people/shown-carer.ts';
import type { CarerList } from './carer-list.ts';

const DESCRIBED_BY: Field[] = ['external_id', 'firstname', 'lastname', 'location', 'area', 'status'];

/** Who a sheet mentions. Rows that are left out, hidden or faulty mention people too. */
interface Mentions {
  externalIds: Set<string>;
  /** Past leaving dates, by staff ID. */
  left: Map<string, string | undefined>;
  /** OneTouch's IDs of the carers whom some row looks like. */
  lookalikes: Set<string>;
  /** The locations that its rows name, or null unless the sheet is a complete staff list. */
  completeFor: Set<FieldValue> | null;
}

/** The carers who seem to have left, and are not archived yet. Those with a leaving date come first. */
export function findLeavers(carerList: CarerList, mentions: Mentions, lists: AccountLists): Leaver[] {
  const locations = carerList.showsExternalIds ? coveredLocations(carerList, mentions) : [];
  const isMissing = (carer: PresentCarer) =>
    !mentions.externalIds.has(externalIdOf(carer) ?? '') &&
    !mentions.lookalikes.has(carer.id) &&
    locations.some((location) => hasValue(carer.believed.location, 'location', location, lists));

  const leavers = carerList.carers.flatMap((carer): Leaver | [] => {
    const externalId = externalIdOf(carer) || null;
    const leftOn = (externalId && mentions.left.get(externalId)) || null;
    return (leftOn || isMissing(carer)) && !isArchived(carer.believed.status, lists)
      ? { ...knownCarer(carer.id, carer.believed, DESCRIBED_BY, lists), externalId, leftOn }
      : [];
  });
  return leavers.sort((a, b) => (b.leftOn ?? '').localeCompare(a.leftOn ?? ''));
}

/** A sheet with no locations of its own covers those where its carers are now. */
function coveredLocations(carerList: CarerList, { completeFor, externalIds }: Mentions): FieldValue[] {
  if (!completeFor || completeFor.size > 0) return [...(completeFor ?? [])];
  const mentioned = carerList.carers.filter((carer) => externalIds.has(externalIdOf(carer) ?? ''));
  return [
    ...new Set(mentioned.flatMap(({ believed }) => believed.location?.id ?? (believed.location?.text || []))),
  ];
}
