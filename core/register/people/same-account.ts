import { type ByField, type Field, type FieldValue, fieldEntries } from '../../contract/fields.ts';
import { type Carer, identityOf, likelyValue } from './carer.ts';
import { isOnePerson, likeness } from './likeness.ts';
import { asValue, type ShownCarer } from './shown-carer.ts';

/** A carer's record can be rewritten or hidden, so this many must agree for each that does not. */
const AGREEING_PER_CONTRARY = 10;

/** How a list of carers compares with an account's register. */
export interface Overlap {
  /** OneTouch IDs that are the same person in both. */
  agreeing: number;
  /** OneTouch IDs that are somebody else. */
  strangers: number;
  /** The list lacks somebody who was last known to be in one of its locations, with one of its statuses. */
  lacksSomeone: boolean;
}

function textsOf({ fields }: ShownCarer): ByField<string> {
  return Object.fromEntries(fieldEntries(fields).map(([field, { text }]) => [field, text]));
}

function shownIn(list: ShownCarer[], field: Field): Set<FieldValue | undefined> {
  return new Set(list.flatMap(({ fields }) => [fields[field]?.id, fields[field]?.text].filter(Boolean)));
}

function lastKnown(carer: Carer, field: Field): FieldValue | undefined {
  return asValue(likelyValue(carer.fields[field] ?? {}));
}

/** Those in a location of which the list shows nobody. Its login may be one that is kept to the others. */
export function beyondList(list: ShownCarer[], register: Carer[]): Carer[] {
  const locations = shownIn(list, 'location');
  return register.filter((carer) => !locations.has(lastKnown(carer, 'location')));
}

export function overlapOf(list: ShownCarer[], register: Carer[]): Overlap {
  const listed = new Map(list.map((carer) => [carer.id, carer]));
  const [locations, statuses] = [shownIn(list, 'location'), shownIn(list, 'status')];
  const overlap = { agreeing: 0, strangers: 0, lacksSomeone: false };
  for (const carer of register) {
    const shown = listed.get(carer.oneTouchId ?? '');
    const [ours, theirs] = [identityOf(carer), shown && textsOf(shown)];
    const found = theirs && likeness(ours, theirs);
    if (!found) {
      const [location, status] = [lastKnown(carer, 'location'), lastKnown(carer, 'status')];
      const isExpected = carer.listedAt !== null || (carer.wasAdded && !carer.fields.location?.seen);
      // A list may leave archived carers out.
      const isHidden = status !== undefined && statuses.size > 0 && !statuses.has(status);
      overlap.lacksSomeone ||= isExpected && !isHidden && locations.has(location);
    } else if (!isOnePerson(found)) overlap.strangers++;
    else if (found.same.length > 0 || (ours.external_id && ours.external_id === theirs.external_id))
      overlap.agreeing++;
  }
  return overlap;
}

/** Joining two agencies would be far worse than keeping one in two parts, so this asks for plain agreement. */
export function isSameAccount({ agreeing, strangers, lacksSomeone }: Overlap): boolean {
  return agreeing > 0 && agreeing >= (strangers + Number(lacksSomeone)) * AGREEING_PER_CONTRARY;
}
