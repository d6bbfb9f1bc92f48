const NOBODY: readonly number[] = [];

/** The positions of the people who have each key. For a big sheet, a `Map` would take several times as long. */
export class Blocks {
  /** The keys that two or more people have. */
  readonly shared: { key: number; positions: number[] }[] = [];
  /** A hash table. Each key is followed by its only position, or by `~n` for the nth entry in `shared`. */
  #table: Int32Array;
  #keyCount = 0;

  constructor(expectedKeys: number) {
    this.#table = new Int32Array(2 ** Math.ceil(Math.log2(expectedKeys * 3 + 64)));
  }

  /** Returns everybody who has the key, or nobody if this person is the only one. */
  add(key: number, position: number): readonly number[] {
    const [table, slot] = [this.#table, this.#slotOf(key)];
    if (table[slot] === 0) {
      table[slot] = key;
      table[slot + 1] = position;
      if (++this.#keyCount * 3 > table.length) this.#grow();
    }
    const held = table[slot + 1] ?? 0;
    if (held === position) return NOBODY;
    if (held >= 0) table[slot + 1] = -this.shared.push({ key, positions: [held] });
    const positions = this.shared[~(table[slot + 1] ?? 0)]?.positions ?? [];
    if (positions.at(-1) !== position) positions.push(position);
    return positions;
  }

  get(key: number): readonly number[] {
    const slot = this.#slotOf(key);
    if (this.#table[slot] === 0) return NOBODY;
    const held = this.#table[slot + 1] ?? 0;
    return held < 0 ? (this.shared[~held]?.positions ?? NOBODY) : [held];
  }

  #slotOf(key: number): number {
    const mask = this.#table.length - 2;
    let slot = (key >>> 1) & mask;
    while (this.#table[slot] !== 0 && this.#table[slot] !== key) slot = (slot + 2) & mask;
    return slot;
  }

  #grow(): void {
    const full = this.#table;
    [this.#table, this.#keyCount] = [new Int32Array(full.length * 2), 0];
    for (let slot = 0; slot < full.length; slot += 2)
      if (full[slot]) this.add(full[slot] ?? 0, full[slot + 1] ?? 0);
  }
}

/**
 * Makes a test that passes every key which is in a list twice or more, and some of the other keys. Its bits stay in
 * the processor's cache, where a table of a million keys would not.
 */
export function mayRepeatIn(keys: Int32Array): (key: number) => boolean {
  const [seen, seenAgain] = [new Int32Array(2 ** 18), new Int32Array(2 ** 18)];
  const wordOf = (key: number) => key >>> 14;
  const bitOf = (key: number) => 1 << ((key >> 2) & 31);
  for (let at = 0; at < keys.length; at++) {
    const [word, bit] = [wordOf(keys[at] ?? 0), bitOf(keys[at] ?? 0)];
    seenAgain[word] = (seenAgain[word] ?? 0) | ((seen[word] ?? 0) & bit);
    seen[word] = (seen[word] ?? 0) | bit;
  }
  return (key) => ((seenAgain[wordOf(key)] ?? 0) & bitOf(key)) !== 0;
}
