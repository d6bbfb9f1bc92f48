/** The positions of the people who have each key. A key is a 32-bit whole number other than 0. */
export class Blocks {
  /** The keys that two or more people have. */
  readonly shared = new Map<number, number[]>();
  /** A hash table of each key and its first position. For a big sheet, a `Map` takes several times as long. */
  #table: Int32Array;
  #keyCount = 0;

  constructor(expectedKeys: number) {
    this.#table = new Int32Array(2 ** Math.ceil(Math.log2(expectedKeys * 3 + 64)));
  }

  /** Returns how many people now have the key. */
  add(key: number, position: number): number {
    const slot = this.#slotOf(key);
    if (this.#table[slot] === 0) {
      this.#table[slot] = key;
      this.#table[slot + 1] = position;
      if (++this.#keyCount * 3 > this.#table.length) this.#grow();
      return 1;
    }
    const block = this.get(key);
    if (block.at(-1) !== position && block.push(position) === 2) this.shared.set(key, block);
    return block.length;
  }

  get(key: number): number[] {
    const slot = this.#slotOf(key);
    return this.#table[slot] === 0 ? [] : (this.shared.get(key) ?? [this.#table[slot + 1] ?? 0]);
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
