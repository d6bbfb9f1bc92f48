import { type Field, REQUIRED_FIELDS } from '../../contract/fields.ts';
import { columnsOf, finderOf, type MappedField, type Mapping, withColumns } from '../../contract/mapping.ts';

/** A completed mapping, with the headings that it was made for. */
export interface Layout {
  headings: string[];
  mapping: Mapping;
  leavingColumn?: number | null;
}

/** A file has a layout when it has this share of the layout's headings… */
const KEPT_SHARE = 0.75;
/** …and they are at least this share of its own. */
const FAMILIAR_SHARE = 0.5;
const EXCLUSIVE: Field[] = ['ni_number', 'pps'];

/**
 * Names each column so that it is known again wherever it stands. Columns with the same heading can be told apart
 * only by their order, so their keys also say how many there are: add or remove one, and none is recognised.
 */
export function columnKeys(headings: string[]): string[] {
  const plain = headings.map((heading) => heading.toLowerCase().replace(/\s+/g, ' '));
  return plain.map((heading, column) => {
    // A column with no heading is known by nothing but its place among all the others.
    if (heading === '') return `\n${column} of ${plain.join('\n')}`;
    const twins = plain.flatMap((other, index) => (other === heading ? index : []));
    return twins.length === 1 ? heading : `${heading}\n${twins.indexOf(column)} of ${twins.length}`;
  });
}

/** Whether a file with these headings could be the next of a layout's. */
export function fitsLayout(headings: string[], layout: Layout): boolean {
  const keys = columnKeys(headings);
  const shared = columnKeys(layout.headings).filter((key) => keys.includes(key)).length;
  const fields = applyLayout(layout, headings).mapping.map(({ field }) => field);
  return (
    shared >= layout.headings.length * KEPT_SHARE &&
    shared >= keys.length * FAMILIAR_SHARE &&
    layout.mapping.every(
      ({ field, finds }) => fields.includes(field) || !(finds || REQUIRED_FIELDS.includes(field)),
    )
  );
}

/**
 * The layout's choices, pointed at these headings, with the `automatic` mapping's suggestions for columns that are
 * new since. `gone` has the layout's own numbers for the columns that it reads and these headings lack.
 */
export function applyLayout(layout: Layout, headings: string[], automatic: Mapping = []) {
  const [before, keys] = [columnKeys(layout.headings), columnKeys(headings)];
  const moved = (column: number) => keys.indexOf(before[column] ?? '');
  const isNew = ({ origin }: MappedField) =>
    columnsOf(origin).every((column) => !before.includes(keys[column] ?? ''));
  const suggested = automatic
    .filter(isNew)
    .filter(({ field }) => field !== 'external_id' || finderOf(layout.mapping) === field);
  // A fixed value stood in for a column, so it gives way when the column arrives.
  const kept = layout.mapping
    .map((mapped) => ({ ...mapped, origin: withColumns(mapped.origin, columnsOf(mapped.origin).map(moved)) }))
    .filter(({ origin }) => !columnsOf(origin).includes(-1))
    .filter(({ field, origin }) => origin.kind !== 'fixed' || !suggested.some((one) => one.field === field));
  const clashes = (a: Field, b: Field) => a === b || (EXCLUSIVE.includes(a) && EXCLUSIVE.includes(b));
  const added = suggested.filter(({ field }) => !kept.some((one) => clashes(one.field, field)));

  const leaving = layout.leavingColumn ?? -1;
  const used = new Set([...layout.mapping.flatMap(({ origin }) => columnsOf(origin)), leaving]);
  return {
    mapping: [...kept, ...added],
    leavingColumn: moved(leaving) < 0 ? null : moved(leaving),
    gone: [...used].filter((column) => column >= 0 && moved(column) < 0),
  };
}
