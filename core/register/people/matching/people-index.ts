import { fieldEntries } from '../../../contract/fields.ts';
import { Blocks } from './blocks.ts';
import { agrees, type Comparison, compare } from './compare.ts';
import { type Details, type Evidence, evidenceFrom, isLikely, isWorthAsking } from './evidence.ts';
import { checksum, detailKeys, KIND, kindOf, similarNameKeys, valueKeys } from './keys.ts';
import { type Profile, profileOf } from './profile.ts';
import { COMPARED_FIELDS } from './weights.ts';

export interface Lookalike<Person> {
  person: Person;
  evidence: Evidence;
}

const USUAL_KEY_COUNT = 12;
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
  readonly #people: Person[] = [];
  readonly #detailsOf: (person: Person) => Details;
  readonly #keysOf: (details: Details) => number[];
  readonly #blocks: Blocks;
  /** The profiles that have been needed so far, by position. */
  readonly #profiles = new Map<number, Profile>();
  /** The keys of values that many people share, such as the office's email. */
  readonly #commonKeys = new Set<number>();
  /** The keys that may have become common since `#commonKeys` was last brought up to date. */
  readonly #grownKeys = new Set<number>();

  constructor(people: Person[], detailsOf: (person: Person) => Details, keysOf = allKeys) {
    this.#detailsOf = detailsOf;
    this.#keysOf = keysOf;
    this.#blocks = new Blocks(people.length * USUAL_KEY_COUNT);
    for (const person of people) this.add(person);
  }

  add(person: Person): void {
    const position = this.#people.push(person) - 1;
    for (const key of this.#keysOf(this.#detailsOf(person)))
      if (key && this.#blocks.add(key, position) > LARGEST_FAMILY) this.#grownKeys.add(key);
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
  pairs(): { one: Person; other: Person; evidence: Evidence }[] {
    this.#findCommonKeys();
    const count = this.#people.length;
    const numberedPairs = new Set<number>();
    for (const [key, block] of this.#blocks.shared) {
      if (!this.#isSearched(key)) continue;
      for (const earlier of block.length > MOST_PAIRED ? block.slice(0, 1) : block)
        for (const later of block) if (earlier < later) numberedPairs.add(later * count + earlier);
    }
    return [...Float64Array.from(numberedPairs).sort()].flatMap((pair) => {
      const [earlier, later] = [pair % count, Math.floor(pair / count)];
      const evidence = evidenceFrom(compare(this.#profileAt(earlier), this.#profileAt(later)));
      return isWorthAsking(evidence) ? { one: this.#at(earlier), other: this.#at(later), evidence } : [];
    });
  }

  #comparisons(details: Details): { person: Person; known: Comparison; ours: Profile }[] {
    this.#findCommonKeys();
    const found = new Set<number>();
    for (const key of this.#keysOf(details).filter((one) => this.#isSearched(one)))
      for (const position of this.#blocks.get(key).slice(0, MOST_COMPARED)) found.add(position);
    if (found.size === 0) return [];
    const ours = this.#ownProfile(details);
    return [...found]
      .sort((one, other) => one - other)
      .map((position) => ({
        person: this.#at(position),
        known: compare(ours, this.#profileAt(position)),
        ours,
      }));
  }

  #isSearched(key: number): boolean {
    return kindOf(key) >= KIND.detail && !this.#commonKeys.has(key);
  }

  #at(position: number): Person {
    return this.#people[position] as Person;
  }

  #profileAt(position: number): Profile {
    const profile = this.#profiles.get(position) ?? this.#ownProfile(this.#detailsOf(this.#at(position)));
    this.#profiles.set(position, profile);
    return profile;
  }

  /** A common value is evidence neither for nor against a match, so it is treated as unknown. */
  #ownProfile(details: Details): Profile {
    const profile = profileOf(details);
    if (this.#commonKeys.size === 0) return profile;
    for (const [field, key] of fieldEntries(valueKeys(details)))
      if (this.#commonKeys.has(key)) profile[field as keyof Profile] = '';
    return profile;
  }

  #findCommonKeys(): void {
    for (const key of this.#grownKeys) {
      this.#grownKeys.delete(key);
      if (this.#commonKeys.has(key) || !this.#isCommon(key)) continue;
      this.#commonKeys.add(key);
      this.#profiles.clear();
    }
  }

  /** Names are counted rather than records, so that a person who is listed many times keeps their details. */
  #isCommon(key: number): boolean {
    const block = this.#blocks.get(key);
    const byChance = kindOf(key) === KIND.birthDate ? this.#people.length * PLACEHOLDER_DATE_SHARE : 0;
    if (kindOf(key) === KIND.name || block.length <= LARGEST_FAMILY + byChance) return false;
    const names = new Set<number>();
    for (
      let at = 0;
      at < block.length && names.size <= LARGEST_FAMILY;
      at += Math.ceil(block.length / MOST_COMPARED)
    ) {
      const { firstname = '', lastname = '', external_id } = this.#detailsOf(this.#at(block[at] ?? 0));
      names.add(checksum(firstname + lastname || external_id));
    }
    return names.size > LARGEST_FAMILY;
  }
}

function allKeys(details: Details): number[] {
  return detailKeys(details).concat(similarNameKeys(details));
}

/** A similar name is not enough against two different staff IDs, so most sheets need no keys for that. */
export function likelyPairs<Person>(people: Person[], detailsOf: (person: Person) => Details) {
  const haveStaffIds = people.every((person) => detailsOf(person).external_id);
  return new PeopleIndex(people, detailsOf, haveStaffIds ? detailKeys : allKeys).pairs();
}
