import type { AccountLists, Field, FieldValue } from '../../contract/fields.ts';
import { type Carer, detailsOf, detailsShown, likelyValue } from './carer.ts';
import { isLikely, weigh } from './matching/evidence.ts';
import { weighIdentified } from './people.ts';
import { asValue, isArchived, type ShownCarer } from './shown-carer.ts';
import { whereabouts } from './sightings.ts';

/** A carer's record can be rewritten or hidden, so this many must agree for each that does not. */
const AGREEING_PER_CONTRARY = 10;

function shownIn(list: ShownCarer[], field: Field): Set<FieldValue | undefined> {
  return new Set(list.flatMap(({ fields }) => [fields[field]?.id, fields[field]?.text].filter(Boolean)));
}

function lastKnown(carer: Carer, field: Field): FieldValue | undefined {
  return asValue(likelyValue(carer.fields[field]));
}

/** Makes the test of whether a list shows a carer's location. A login may be kept to some locations only. */
export function locationTest(list: ShownCarer[]): (carer: Carer) => boolean {
  const locations = shownIn(list, 'location');
  return (carer) => locations.has(lastKnown(carer, 'location'));
}

/**
 * How a list of carers compares with an account's register. `agreeing` and `strangers` count the OneTouch IDs that are
 * the same person in both, and somebody else. `lacksSomeone` says that the list lacks a carer who was last known to
 * be in one of its locations, with one of its statuses.
 */
export function overlapOf(list: ShownCarer[], register: Carer[]) {
  const listed = new Map(list.map((carer) => [carer.id, carer]));
  const [coversLocation, statuses] = [locationTest(list), shownIn(list, 'status')];
  const overlap = { agreeing: 0, strangers: 0, lacksSomeone: false };
  for (const carer of register) {
    const shown = listed.get(carer.oneTouchId ?? '');
    if (!shown) {
      const status = lastKnown(carer, 'status');
      // A list may leave archived carers out.
      const isHidden = status !== undefined && statuses.size > 0 && !statuses.has(status);
      overlap.lacksSomeone ||= whereabouts(carer) === 'here' && !isHidden && coversLocation(carer);
      continue;
    }
    const [ours, theirs] = [detailsOf(carer), detailsShown(shown.fields)];
    const evidence = weighIdentified(ours, theirs);
    if (!isLikely(evidence)) overlap.strangers++;
    else if (isLikely(weigh(ours, theirs))) overlap.agreeing++;
  }
  return overlap;
}

/** Joining two agencies would be far worse than keeping one in two parts, so this asks for plain agreement. */
export function isSameAccount(list: ShownCarer[], register: Carer[]): boolean {
  const { agreeing, strangers, lacksSomeone } = overlapOf(list, register);
  return agreeing > 0 && agreeing >= (strangers + Number(lacksSomeone)) * AGREEING_PER_CONTRARY;
}

/** Losing one or two carers is ordinary, even in a tiny account. */
const FEWEST_LOST = 3;

/**
 * How many of the carers whom a login last listed are not in its new list, if that is most of them. Such a list is
 * more likely to be OneTouch's fault than true. A list may leave archived carers out, so they do not count.
 */
export function mostLost(
  list: ShownCarer[],
  register: Carer[],
  user: string,
  lists: AccountLists,
): { lost: number; known: number } | null {
  const listed = new Set<string | null>(list.map(({ id }) => id));
  const known = register.filter(
    (carer) => carer.sightings[user] === 'listed' && !isArchived(likelyValue(carer.fields.status), lists),
  );
  const lost = known.filter(({ oneTouchId }) => !listed.has(oneTouchId)).length;
  return lost >= FEWEST_LOST && lost * 2 > known.length ? { lost, known: known.length } : null;
}
