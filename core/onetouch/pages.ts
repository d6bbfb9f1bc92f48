import { type Read, unreadable } from './reads.ts';
import type { ListPage } from './replies.ts';

const MAX_PAGES = 10_000;
const PAGES_AT_ONCE = 8;

export interface Pass<T> {
  items: T[];
  /** How many there should be. With fewer, the list moved between pages or is keeping some back. */
  expected: number;
}

interface Paging<T> {
  first: ListPage;
  /** Pages are asked for by number: following a link could take the token elsewhere. */
  read(page: number): Promise<Read<ListPage>>;
  itemOf(record: unknown): T | undefined;
  /** Ask for a further page even when nothing says that there is one. */
  probes: boolean;
}

/** Reads a list once through. With a page missing, its carers would look new, so one failed page fails the list. */
export async function readPages<T extends { id: string | number }>(
  paging: Paging<T>,
): Promise<Read<Pass<T>>> {
  const items = new Map<T['id'], T>();
  let records = 0;
  let pages = [paging.first];
  for (let reached = 1; ; ) {
    const before = items.size;
    for (const record of pages.flatMap((page) => page.records)) {
      const item = paging.itemOf(record);
      if (!item) return unreadable('shape', 'The answer was not in the expected form.');
      items.set(item.id, item);
    }
    const { lastPage, hasNext, total } = pages.at(-1) ?? paging.first;
    const saysMore = lastPage === undefined ? hasNext : reached < lastPage;
    const isNew = items.size > before;
    // A list that does not page at all answers every page with the whole of itself.
    if (isNew || saysMore !== undefined) records += pages.flatMap((page) => page.records).length;
    const mayBeMore = isNew && (total === undefined ? paging.probes : records < total);
    const done: Read<Pass<T>> = {
      kind: 'read',
      value: { items: [...items.values()], expected: Math.max(records, total ?? 0) },
    };
    if (!(saysMore ?? mayBeMore)) return done;
    if (!isNew) return unreadable('shape', 'OneTouch sent the same page twice.');
    if (reached >= MAX_PAGES) return unreadable('shape', `The list has more than ${MAX_PAGES} pages.`);

    const numbers = Array.from(
      { length: Math.min((lastPage ?? reached + 1) - reached, PAGES_AT_ONCE) },
      () => ++reached,
    );
    pages = [];
    for (const [index, read] of (await Promise.all(numbers.map(paging.read))).entries()) {
      if (saysMore === undefined && read.kind === 'unreadable' && read.status === 404) return done;
      if (read.kind !== 'read') return read;
      if (saysMore && (read.value.page ?? numbers[index]) !== numbers[index])
        return unreadable('shape', `OneTouch sent the wrong page for page ${numbers[index]}.`);
      pages.push(read.value);
    }
  }
}
