/** A row of a form keeps its `id` while its name is being typed. */
export interface Row {
  id: string;
}

export interface Pair extends Row {
  name: string;
  value: string;
}

let rowsMade = 0;

export function rowId(): string {
  return `#${++rowsMade}`;
}

export function replaced<Item extends Row>(rows: Item[], row: Item): Item[] {
  return rows.map((other) => (other.id === row.id ? row : other));
}

export function without<Item extends Row>(rows: Item[], row: Row): Item[] {
  return rows.filter(({ id }) => id !== row.id);
}

export function pairsOf(texts: Record<string, string>): Pair[] {
  return Object.entries(texts).map(([name, value]) => ({ id: rowId(), name, value }));
}

export function textsOf(pairs: Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.flatMap(({ name, value }) => (name.trim() ? [[name.trim(), value]] : [])));
}

/** `wanted`, with a number after it if it is taken. */
export function freeName(wanted: string, taken: string[], gap = ''): string {
  const isTaken = (name: string) => taken.some((other) => other.toLowerCase() === name.toLowerCase());
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}${gap}${count}`;
  return name;
}
