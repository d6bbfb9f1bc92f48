import { memoized } from '../../../system/collections.ts';
import { Blocks, mayRepeatIn } from './blocks.ts';
import { agrees, type Comparison, compare } from './compare.ts';
import { type Details, type Evidence, evidenceFrom, isLikely, isWorthAsking } from './evidence.ts';
import { allKeys, checksum, KIND, kindOf, quickKeys, valueKeys } from './keys.ts';
import { type Profile, profileOf } from './profile.ts';
import { COMPARED_FIELDS } from './weights.ts';

export interface Lookalike<Person> {
  person: Person;
  evidence: Evidence;
}

/** A person's keys. `position` is their place in the index, if they are in it. */
type KeysOf = (details: Details, position?: number) => number[];

/** Among more people than this, two who both have staff IDs are paired by the quick keys alone. */
const BIG_SHEET = 5000;
/** Of the people who share one key, only this many are compared, so that a search takes a bounded time. */
const MOST_COMPARED = 50;
/** When more people than this share a key, each is paired only with the first of them. */
const MOST_PAIRED = 12;
/** A value that more people than this share is no longer one person's or one family's. */
const LARGEST_FAMILY = 5;
/** A birth date is a placeholder when more than this share of people have it, which chance cannot explain. */
const PLACEHOLDER_DATE_SHARE = 1 / 500;

/** Finds the people whom a record may be about, without comparing it with everybody. */
export class PeopleIndex<Person> {
  readonly #people: Person[];
  readonly #detailsOf: (person: Person) => Details;
  readonly #keysOf: KeysOf;
  readonly #blocks: Blocks;
  /** The keys of values that many people share, such as the office's email. */
  readonly #commonKeys = new Set<number>();

  constructor(people: Person[], detailsOf: (person: Person) => Details, keysOf: KeysOf = allKeys) {
    [this.#people, this.#detailsOf, this.#keysOf] = [[...people], detailsOf, keysOf];
    this.#blocks = new Blocks(people.length * (keysOf === allKeys ? 30 : 1));
    for (const position of people.keys()) this.#file(position);
  }

  add(person: Person): void {
    this.#file(this.#people.push(person) - 1);
  }

  /** Everybody who is worth asking about as this person, the likeliest first. */
  lookalikes(details: Details): Lookalike<Person>[] {
    return this.#comparisons(details)
      .map(({ person, known }) => ({ person, evidence: evidenceFrom(known) }))
      .filter(({ evidence }) => isWorthAsking(evidence))
      .sort(
        ({ evidence: a }, { evidence: b }) => Number(isLikely(b)) - Number(isLikely(a)) || b.score - a.score,
      );
  }

  /**
   * The people who resemble this person, and whose unread details could decide whether they are a lookalike.
   * An absent detail has not been read. An empty one is known to be empty.
   */
  worthReading(details: Details): Person[] {
    const isAsked = (comparison: Comparison) => isWorthAsking(evidenceFrom(comparison));
    return this.#comparisons(details).flatMap(({ person, known, ours }) => {
      if (COMPARED_FIELDS.filter((field) => agrees(known[field])).length < 2 && !isAsked(known)) return [];
      const [theirs, withItself] = [this.#detailsOf(person), compare(ours, ours)];
      const [best, worst] = [{ ...known }, { ...known }];
      for (const field of COMPARED_FIELDS) {
        if (field === 'external_id' || !withItself[field] || known[field]) continue;
        if (theirs[field] === undefined) [best[field], worst[field]] = ['same', 'different'];
      }
      return isAsked(best) && !isAsked(worst) ? [person] : [];
    });
  }

  /** Each pair who are worth asking about, in the order of `other` and then of `one`, who is the earlier. */
  pairs(isWanted: (person: Person) => boolean): { one: Person; other: Person; evidence: Evidence }[] {
    const count = this.#people.length;
    const numberedPairs = new Set<number>();
    for (const { positions } of this.#blocks.shared.filter(({ key }) => this.#isSearched(key))) {
      for (const earlier of positions.length > MOST_PAIRED ? positions.slice(0, 1) : positions)
        for (const later of positions) if (earlier < later) numberedPairs.add(later * count + earlier);
    }
    const profileOfPerson = memoized((person: Person) => this.#ownProfile(this.#detailsOf(person)));
    return [...Float64Array.from(numberedPairs).sort()].flatMap((pair) => {
      const [one, other] = [this.#at(pair % count), this.#at(Math.floor(pair / count))];
      if (!isWanted(one) && !isWanted(other)) return [];
      const evidence = evidenceFrom(compare(profileOfPerson(one), profileOfPerson(other)));
      return isWorthAsking(evidence) ? { one, other, evidence } : [];
    });
  }

  #comparisons(details: Details): { person: Person; known: Comparison; ours: Profile }[] {
    const found = new Set<number>();
    for (const key of this.#keysOf(details)) {
      const block = this.#isSearched(key) ? this.#blocks.get(key) : [];
      for (let at = 0; at < block.length && at < MOST_COMPARED; at++) found.add(block[at] ?? 0);
    }
    const ours = this.#ownProfile(details);
    const people = [...found].sort((one, other) => one - other).map((position) => this.#at(position));
    return people.map((person) => ({
      person,
      known: compare(ours, this.#ownProfile(this.#detailsOf(person))),
      ours,
    }));
  }

  #isSearched(key: number): boolean {
    return kindOf(key) >= KIND.detail && !this.#commonKeys.has(key);
  }

  #at(position: number): Person {
    return this.#people[position] as Person;
  }

  /** A common value is evidence neither for nor against a match, so it is treated as unknown. */
  #ownProfile(details: Details): Profile {
    const [profile, keys] = [profileOf(details), valueKeys(details)];
    for (const field of Object.keys(keys) as (keyof typeof keys)[])
      if (this.#commonKeys.has(keys[field])) profile[field] = '';
    return profile;
  }

  #file(position: number): void {
    const sharersByChance = this.#people.length * PLACEHOLDER_DATE_SHARE;
    for (const key of this.#keysOf(this.#detailsOf(this.#at(position)), position)) {
      if (key === 0 || this.#commonKeys.has(key)) continue;
      const [block, kind] = [this.#blocks.add(key, position), kindOf(key)];
      const most = LARGEST_FAMILY + (kind === KIND.birthDate ? sharersByChance : 0);
      if (block.length <= most || kind === KIND.name) continue;
      // Names are counted rather than records, so that a person who is listed many times keeps their details.
      const names = block.slice(-MOST_COMPARED).map((sharer) => {
        const { firstname = '', lastname = '', external_id } = this.#detailsOf(this.#at(sharer));
        return checksum(firstname + lastname || external_id);
      });
      if (new Set(names).size > LARGEST_FAMILY) this.#commonKeys.add(key);
    }
  }
}

/** Only the pairs with somebody who `isWanted`. */
export function likelyPairs<Person>(
  people: Person[],
  detailsOf: (person: Person) => Details,
  isWanted = (_: Person) => true,
) {
  if (!people.some(isWanted)) return [];
  if (people.length <= BIG_SHEET) return new PeopleIndex(people, detailsOf).pairs(isWanted);
  const unnumbered = new Set(people.filter((person) => !detailsOf(person).external_id));
  const numbered = people.filter((person) => !unnumbered.has(person));
  const others =
    unnumbered.size > 0 ? new PeopleIndex(people, detailsOf).pairs((one) => unnumbered.has(one)) : [];
  return [
    ...new PeopleIndex(numbered, detailsOf, sharedQuickKeys(numbered.map(detailsOf))).pairs(isWanted),
    ...others.filter(({ one, other }) => isWanted(one) || isWanted(other)),
  ];
}

/** Most keys are only one person's, and so pair nobody. Leaving them out keeps the index of a big sheet small. */
function sharedQuickKeys(people: Details[]): KeysOf {
  const keysEach = quickKeys({}).length;
  const keys = new Int32Array(people.length * keysEach);
  people.forEach((details, position) => void keys.set(quickKeys(details), position * keysEach));
  const mayRepeat = mayRepeatIn(keys);
  return (_, position = 0) => {
    const shared = [];
    for (let at = position * keysEach; at < (position + 1) * keysEach; at++) {
      const key = keys[at];
      if (key && mayRepeat(key)) shared.push(key);
    }
    return shared;
  };
}
