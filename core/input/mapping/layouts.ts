import { type Field, REQUIRED_FIELDS } from '../../contract/fields.ts';
import type { ImportChoices, Join } from '../../contract/imports.ts';
import { columnsOf, finderOf, type MappedField, type Mapping, withColumns } from '../../contract/mapping.ts';

/** A completed mapping, with the headings that it was made for. */
export interface Layout {
  /** From `columnKeys`. */
  columns: string[];
  mapping: Mapping;
  leavingColumn?: number | null;
  /** Its dates had the month first. */
  monthFirst: boolean;
  repeatedRows?: ImportChoices['repeatedRows'];
  fileName: string;
  /** Where it went, and what another like it would do there. */
  target?: Pick<ImportChoices, 'operation'> & { connectionId: string };
  /** The sheets that made up its table, where there were several. */
  tabs?: { sheet: string; moreSheets: string[]; join: Join | null };
  usedAt: string;
}

type Mapped = Pick<Layout, 'columns' | 'mapping' | 'leavingColumn'>;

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

/** The layout that these headings fit best. Of two that fit as well, the earlier in the list. */
export function findLayout(headings: string[], layouts: Layout[]): Layout | undefined {
  const keys = columnKeys(headings);
  const fits = layouts.flatMap((layout) => {
    const shared = layout.columns.filter((key) => keys.includes(key)).length;
    const fields = carriedOver(layout, keys).map(({ field }) => field);
    const isFit =
      shared >= layout.columns.length * KEPT_SHARE &&
      shared >= keys.length * FAMILIAR_SHARE &&
      layout.mapping.every(
        ({ field, finds }) => fields.includes(field) || !(finds || REQUIRED_FIELDS.includes(field)),
      );
    return isFit ? { layout, differences: layout.columns.length + keys.length - 2 * shared } : [];
  });
  return fits.sort((a, b) => a.differences - b.differences)[0]?.layout;
}

/**
 * The layout's choices, pointed at these headings, with the `automatic` mapping's suggestions for columns that are
 * new since. `gone` has the layout's own numbers for the columns that it reads and these headings lack.
 */
export function applyLayout(layout: Mapped, headings: string[], automatic: Mapping = []) {
  const keys = columnKeys(headings);
  const isNew = ({ origin }: MappedField) =>
    columnsOf(origin).every((column) => !layout.columns.includes(keys[column] ?? ''));
  const suggested = automatic
    .filter(isNew)
    .filter(({ field }) => field !== 'external_id' || finderOf(layout.mapping) === field);
  // A fixed value stood in for a column, so it gives way when the column arrives.
  const kept = carriedOver(layout, keys).filter(
    ({ field, origin }) => origin.kind !== 'fixed' || !suggested.some((one) => one.field === field),
  );
  const clashes = (a: Field, b: Field) => a === b || (EXCLUSIVE.includes(a) && EXCLUSIVE.includes(b));
  const added = suggested.filter(({ field }) => !kept.some((one) => clashes(one.field, field)));

  const moved = (column: number) => keys.indexOf(layout.columns[column] ?? '');
  const leaving = layout.leavingColumn ?? -1;
  const used = new Set([...layout.mapping.flatMap(({ origin }) => columnsOf(origin)), leaving]);
  return {
    mapping: [...kept, ...added],
    leavingColumn: moved(leaving) < 0 ? null : moved(leaving),
    gone: [...used].filter((column) => column >= 0 && moved(column) < 0),
  };
}

/** The layout's fields whose columns are all still there, pointed at where they now are. */
function carriedOver(layout: Mapped, keys: string[]): Mapping {
  const moved = (column: number) => keys.indexOf(layout.columns[column] ?? '');
  return layout.mapping
    .map((mapped) => ({ ...mapped, origin: withColumns(mapped.origin, columnsOf(mapped.origin).map(moved)) }))
    .filter(({ origin }) => !columnsOf(origin).includes(-1));
}
