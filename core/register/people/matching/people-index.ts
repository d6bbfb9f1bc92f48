import { agrees, type Comparison, compare } from './compare.ts';
import { type Details, type Evidence, evidenceFrom, isLikely } from './evidence.ts';
import {
  detailKeys,
  isCommon,
  isSearched,
  looseKeys,
  similarNameKeys,
  wholeNameKeys,
  withoutCommonValues,
} from './keys.ts';
import { type Profile, profileOf } from './profile.ts';
import { COMPARED_FIELDS } from './weights.ts';

export { likelyPairs } from './likely-pairs.ts';

export interface Lookalike<Person> {
  person: Person;
  evidence: Evidence;
}

interface Entry<Person> {
  person: Person;
  profile: Profile;
  position: number;
}

/** The people who have each key. Most keys are one person's, and an array for each of those doubles the time. */
type Blocks<Person> = Map<number, Entry<Person> | Entry<Person>[]>;

/** Of the people who share one key, only this many are compared, so that a search takes a bounded time. */
const MOST_COMPARED = 50;

/** Finds the people whom a record may be about, without comparing it with everybody. */
export class PeopleIndex<Person> {
  readonly #detailsOf: (person: Person) => Details;
  readonly #everybody: Blocks<Person> = new Map();
  readonly #withoutStaffId: Blocks<Person> = new Map();
  readonly #commonKeys = new Set<number>();
  /** The keys that have gained a person since `#commonKeys` was last brought up to date. */
  readonly #grownKeys = new Set<number>();
  #size = 0;

  constructor(people: Person[], detailsOf: (person: Person) => Details) {
    this.#detailsOf = detailsOf;
    for (const person of people) this.add(person);
  }

  add(person: Person): void {
    const profile = profileOf(this.#detailsOf(person));
    const entry = { person, profile, position: this.#size++ };
    const similarNames = similarNameKeys(profile);
    for (const key of [...keysOf(profile), ...similarNames]) {
      if (file(this.#everybody, key, entry) > 1) this.#grownKeys.add(key);
    }
    if (!profile.external_id) for (const key of similarNames) file(this.#withoutStaffId, key, entry);
  }

  /** Everybody who is probably this person, the likeliest first. */
  lookalikes(details: Details): Lookalike<Person>[] {
    const ours = this.#ownValues(profileOf(details));
    // A similar name is not enough against two different staff IDs.
    return this.#candidates(ours, ours.external_id ? this.#withoutStaffId : this.#everybody)
      .map(({ person, profile }) => ({
        person,
        evidence: evidenceFrom(compare(ours, this.#ownValues(profile))),
      }))
      .filter(({ evidence }) => isLikely(evidence))
      .sort((one, other) => other.evidence.score - one.evidence.score);
  }

  /**
   * The people who resemble this person, and whose unread details could decide whether they are a lookalike.
   * An absent detail has not been read. An empty one is known to be empty.
   */
  worthReading(details: Details): Person[] {
    const ours = this.#ownValues(profileOf(details));
    const withItself = compare(ours, ours);
    return this.#candidates(ours, this.#everybody)
      .filter(({ person, profile }) => {
        const known = compare(ours, this.#ownValues(profile));
        const agreeing = COMPARED_FIELDS.filter((field) => agrees(known[field]));
        if (agreeing.length < 2 && !isLikely(evidenceFrom(known))) return false;
        const theirs = this.#detailsOf(person);
        const [best, worst]: [Comparison, Comparison] = [{ ...known }, { ...known }];
        for (const field of COMPARED_FIELDS) {
          if (field === 'external_id' || !withItself[field] || known[field]) continue;
          if (theirs[field] === undefined) [best[field], worst[field]] = ['same', 'different'];
        }
        return isLikely(evidenceFrom(best)) && !isLikely(evidenceFrom(worst));
      })
      .map(({ person }) => person);
  }

  #candidates(profile: Profile, bySimilarName: Blocks<Person>): Entry<Person>[] {
    const keys = keysOf(profile).filter(isSearched);
    const found = new Set<Entry<Person>>();
    for (const key of keys) for (const entry of firstWith(key, this.#everybody)) found.add(entry);
    for (const key of bySimilarName.size > 0 ? similarNameKeys(profile) : []) {
      for (const entry of firstWith(key, bySimilarName)) found.add(entry);
    }
    return [...found].sort((one, other) => one.position - other.position);
  }

  #ownValues(profile: Profile): Profile {
    for (const key of this.#grownKeys) {
      const block = this.#everybody.get(key) as Entry<Person>[];
      if (isCommon(key, block.length, this.#size, (n) => block[n]?.profile ?? profile))
        this.#commonKeys.add(key);
      this.#grownKeys.delete(key);
    }
    return withoutCommonValues(profile, this.#commonKeys);
  }
}

function keysOf(profile: Profile): number[] {
  return [...detailKeys(profile), ...looseKeys(profile), ...wholeNameKeys(profile)];
}

function firstWith<Person>(key: number, blocks: Blocks<Person>): Entry<Person>[] {
  const block = blocks.get(key) ?? [];
  return Array.isArray(block) ? block.slice(0, MOST_COMPARED) : [block];
}

/** Returns how many people now have the key. */
function file<Person>(blocks: Blocks<Person>, key: number, entry: Entry<Person>): number {
  const block = blocks.get(key);
  if (Array.isArray(block)) return block.push(entry);
  blocks.set(key, block ? [block, entry] : entry);
  return block ? 2 : 1;
}
