import { compare } from './compare.ts';
import { type Details, type Evidence, evidenceFrom, isLikely } from './evidence.ts';
import {
  detailKeys,
  isCommon,
  isSearched,
  similarNameKeys,
  wholeNameKeys,
  withoutCommonValues,
} from './keys.ts';
import { type Profile, profileOf } from './profile.ts';

export interface LikelyPair<Person> {
  one: Person;
  other: Person;
  evidence: Evidence;
}

/** A key and a person's position are packed into one number: key × POSITIONS + position. */
const POSITIONS = 2 ** 23;
const USUAL_MOST_KEYS = 18;
/** When more people than this share a key, each is compared only with the first of them. */
const LARGEST_BLOCK = 12;

/**
 * Each pair who are probably one person, in the order of `other` and then of `one`, who is the earlier of the two.
 * A sheet can have 500,000 rows, so only a few numbers are kept for each person.
 */
export function likelyPairs<Person>(
  people: Person[],
  detailsOf: (person: Person) => Details,
): LikelyPair<Person>[] {
  const profileAt = (position = 0) => profileOf(detailsOf(people[position] as Person));
  const packedKeys = sortedKeys(people.length, profileAt);

  const commonKeys = new Set<number>();
  for (const [key, block] of blocksIn(packedKeys)) {
    if (isCommon(key, block.length, people.length, (n) => profileAt(block[n]))) commonKeys.add(key);
  }

  const pairs = new Map<number, LikelyPair<Person>>();
  for (const [key, block] of blocksIn(packedKeys)) {
    if (!isSearched(key) || commonKeys.has(key)) continue;
    const earlier: [number, Profile][] = [];
    for (const position of block) {
      const profile = withoutCommonValues(profileAt(position), commonKeys);
      for (const [earlierPosition, earlierProfile] of earlier) {
        const evidence = evidenceFrom(compare(earlierProfile, profile));
        if (!isLikely(evidence)) continue;
        const [one, other] = [people[earlierPosition] as Person, people[position] as Person];
        pairs.set(position * POSITIONS + earlierPosition, { one, other, evidence });
      }
      if (block.length <= LARGEST_BLOCK || earlier.length === 0) earlier.push([position, profile]);
    }
  }
  return [...pairs].sort(([one], [other]) => one - other).map(([, pair]) => pair);
}

function sortedKeys(count: number, profileAt: (position: number) => Profile): Float64Array {
  let packed = new Float64Array(count * USUAL_MOST_KEYS);
  let length = 0;
  const add = (key: number, position: number) => {
    if (length === packed.length) {
      const full = packed;
      packed = new Float64Array(length * 2);
      packed.set(full);
    }
    packed[length++] = key * POSITIONS + position;
  };
  const nameKeys = (profile: Profile) => [...wholeNameKeys(profile), ...similarNameKeys(profile)];

  // A name alone is enough only when one of the two has no staff ID, so other names need no key.
  const namesWithoutStaffId = new Set<number>();
  for (let position = 0; position < count; position++) {
    const profile = profileAt(position);
    for (const key of detailKeys(profile)) add(key, position);
    if (!profile.external_id) for (const key of nameKeys(profile)) namesWithoutStaffId.add(key);
  }
  for (let position = 0; position < count && namesWithoutStaffId.size > 0; position++) {
    for (const key of nameKeys(profileAt(position))) if (namesWithoutStaffId.has(key)) add(key, position);
  }
  return packed.subarray(0, length).sort();
}

/** Each key that two or more people have, with their positions. */
function* blocksIn(packedKeys: Float64Array): Generator<[number, number[]]> {
  for (let start = 0, end = 1; start < packedKeys.length; start = end++) {
    const key = Math.floor((packedKeys[start] ?? 0) / POSITIONS);
    while ((packedKeys[end] ?? Infinity) < (key + 1) * POSITIONS) end++;
    if (end - start === 1) continue;
    const positions: number[] = [];
    for (let at = start; at < end; at++) positions.push((packedKeys[at] ?? 0) - key * POSITIONS);
    yield [key, positions];
  }
}
