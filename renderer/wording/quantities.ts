export function figure(count: number): string {
  return count.toLocaleString('en-GB');
}

/** "1 row", "1,200 rows". */
export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

const listFormat = new Intl.ListFormat('en-GB');

export function listed(items: string[]): string {
  return listFormat.format(items);
}
