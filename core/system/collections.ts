import { crc32 } from 'node:zlib';

/** Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Capitals do not matter. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return items.find((item) => item.name.toLowerCase() === name.toLowerCase());
}

/** Lists of `size` items each, except that the last may be shorter. */
export function* inChunks<Item>(items: Iterable<Item>, size: number): Generator<Item[]> {
  let chunk: Item[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** How many times each value occurs, in the order in which they are first met. */
export function tally<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Works out the answer for each input only once. */
export function memoized<Answer extends object | string | boolean, Input = string>(
  work: (input: Input) => Answer,
): typeof work {
  const answers = new Map<Input, Answer>();
  return (input) => {
    let answer = answers.get(input);
    if (answer === undefined) {
      answer = work(input);
      answers.set(input, answer);
    }
    return answer;
  };
}

/**
 * The groups of two or more items that have the same key. An empty key is shared with nothing. A map of every key would
 * be the largest thing that checking a big sheet makes, so only the keys whose checksums repeat go in one.
 */
export function sharingKey<Item>(items: Item[], keyOf: (item: Item) => string): [Item, ...Item[]][] {
  const checksums = Uint32Array.from(items, (item) => crc32(keyOf(item)));
  const repeated = new Set(
    checksums.toSorted().filter((checksum, index, sorted) => checksum === sorted[index - 1]),
  );
  const suspects = items.filter((_, index) => repeated.has(checksums[index] ?? 0));
  const groups = groupBy(suspects, keyOf);
  groups.delete('');
  return [...groups.values()].filter((group): group is [Item, ...Item[]] => group.length > 1);
}
