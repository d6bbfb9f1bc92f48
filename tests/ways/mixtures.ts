import { clashAmong, WAY_NAMES, type Way } from '../../core/practice/onetouch/ways.ts';
import { Dice } from '../office-life/dice.ts';

/**
 * Ways whose right result is to stop and wait for a person: while a list is down, or once an update has blanked
 * fields. A test that expects every run to get through cannot draw them.
 */
const STOPPING_WAYS: Way[] = ['wifi-page', 'lists-down', 'blanks-omitted'];

/** With this way nobody can be archived, so a month's work cannot come out right. */
export const UNMIXED_WAYS: Way[] = ['ignores-status'];

/** The ways in which OneTouch is asked and answers, and then its habits in storing and showing values. */
const [ROUTE_WAYS, STORAGE_WAYS] = [WAY_NAMES.slice(0, 22), WAY_NAMES.slice(22)];

/** About a third of the ways, which one server can have at once. The same seed draws the same ones. */
export function mixtureOf(seed: number, leftOut: readonly Way[] = UNMIXED_WAYS): Way[] {
  const dice = new Dice(seed);
  const ways: Way[] = [];
  // Each group is drawn in turn, so that adding a group does not change what a seed draws from the earlier ones.
  for (const group of [ROUTE_WAYS, STORAGE_WAYS])
    for (const way of dice.shuffled(group))
      if (dice.chance(40) && !leftOut.includes(way) && !clashAmong([...ways, way])) ways.push(way);
  return ways.sort();
}

/** A server with a mixture that never stops a run. Small pages cost requests, so only ways of paging get them. */
export function serverThatNeverStops(
  seed: number,
  smallPage: number,
  leftOut = STORAGE_WAYS,
): { ways: Way[]; largestPage?: number } {
  const ways = mixtureOf(seed, [...STOPPING_WAYS, ...leftOut]);
  const isAboutPaging = ways.includes('nested-paging') || ways.includes('shifting-list');
  // A carer whom the list misses cannot then be looked up at all, and the right result is that their row fails.
  const losesCarers = ways.includes('shifting-list') && ways.includes('own-id-lookup');
  return { ways, largestPage: isAboutPaging && !losesCarers ? smallPage : undefined };
}
