import type { SheetRow, Table } from '../sheets/table.ts';
import { restates } from './headings.ts';

type Lines = Pick<Table, 'headings' | 'rows'>;

/** Moves a row's cells to other columns. Cells past its own headings stay past the end, to show that it has shifted. */
export function rearranged(row: SheetRow, places: number[], width: number): SheetRow {
  const cells = Array<string>(width).fill('');
  places.forEach((place, column) => {
    cells[place] = row.cells[column] ?? '';
  });
  const struckColumns = row.struckColumns?.flatMap((column) => places[column] ?? []);
  return {
    ...row,
    cells: cells.concat(row.cells.slice(places.length)),
    ...(struckColumns && { struckColumns }),
  };
}

/** A printed report starts each page with all that stood above its first carer. */
export function markRepeats(rows: SheetRow[], top: SheetRow[]): SheetRow[] {
  const keyOf = ({ cells }: SheetRow) => cells.join('\t').replace(/\bpage:?\s*\d+/gi, '');
  const [starts, keys] = [new Set(top.map(({ cells }) => cells[0])), new Set(top.map(keyOf))];
  return rows.map((row) =>
    starts.has(row.cells[0]) && keys.has(keyOf(row)) ? { ...row, isRepeat: true } : row,
  );
}

/** Whether the headings start again further to the right, above other people. */
export function hasListBeside({ headings, rows }: Lines): boolean {
  const named = [...headings.keys()].filter((column) => headings[column]);
  const headingAt = (place: number) => headings[named[place] ?? -1]?.toLowerCase();
  const width = named.findIndex((_, place) => place > 1 && headingAt(place) === headingAt(0));
  const left = named.slice(0, Math.max(0, width));
  const differs = ({ cells }: SheetRow) =>
    left.some((column, place) => ![undefined, '', cells[column]].includes(cells[named[width + place] ?? -1]));
  return left.every((_, place) => headingAt(place) === headingAt(width + place)) && rows.some(differs);
}

/** A list that was pasted under another may bring its own headings, in another order. Its rows are lined up by them. */
export function alignBlocks({ headings, rows }: Lines): Lines {
  const known = new Set(headings.filter(Boolean).map((heading) => heading.toLowerCase()));
  const isKnown = (cell = '') => known.has(cell.toLowerCase());
  const all = [...headings];

  function placesUnder({ number, cells }: SheetRow, above: SheetRow | undefined): number[] | undefined {
    // Headings in another system's words are looked for only after a blank row or a title, since that is slow.
    const followsBreak = above && (above.number < number - 1 || above.cells.length === 1);
    if (!(followsBreak || isKnown(cells[0]) || isKnown(cells[1]) || isKnown(cells[2]))) return undefined;
    if (cells.some((cell) => /\d\d|@/.test(cell) && !isKnown(cell))) return undefined;
    const free = new Set(all.keys());
    const claim = (fits: (heading: string) => boolean) => {
      const place = [...free].find((column) => fits(all[column] ?? ''));
      if (place !== undefined) free.delete(place);
      return place;
    };
    const found = cells
      .map((cell) => claim((heading) => heading.toLowerCase() === cell.toLowerCase()))
      .map((place, column) => place ?? claim((heading) => restates(heading, cells[column] ?? '')));
    const named = found.filter((place, column) => place !== undefined && cells[column]);
    if (named.length < Math.max(2, cells.length / 2)) return undefined;
    if (found.every((place, column) => place === undefined || place === column)) return [];
    return found.map((place, column) => place ?? all.push(cells[column] ?? '') - 1);
  }

  let places: number[] = [];
  const placed = rows.map((row, index) => {
    places = placesUnder(row, rows[index - 1]) ?? places;
    return places;
  });
  if (placed.every(({ length }) => length === 0)) return { headings, rows };
  const own = [...headings.keys()];
  return {
    headings: all,
    rows: rows.map((row, index) => rearranged(row, placed[index]?.length ? placed[index] : own, all.length)),
  };
}
