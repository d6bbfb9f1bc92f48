import type { Departures } from '../../contract/imports.ts';
import { columnsOf, type Mapping } from '../../contract/mapping.ts';
import type { Table } from '../sheets/table.ts';
import { applyLayout, columnKeys } from './layouts.ts';
import type { Recipe } from './recipe.ts';
import { findLeavingDateColumn, suggestMapping } from './suggest-mapping.ts';

type Succession = Pick<Departures, 'gone' | 'mended'>;

function meaningsOf(column: number, mapping: Mapping, leavingColumn: number | null): string[] {
  const fields = mapping.flatMap(({ field, origin }) => (columnsOf(origin).includes(column) ? field : []));
  return column === leavingColumn ? [...fields, 'leavingDate'] : fields;
}

/** Finds the renamed column for each missing heading: one with the same meaning, or an unknown one in its place. */
export function successorsOf(headings: string[], recipe: Recipe, table: Table): Succession {
  const [before, now] = [columnKeys(recipe.headings), columnKeys(table.headings)];
  const unclaimed = new Set([...now.keys()].filter((column) => !before.includes(now[column] ?? '')));
  const [automatic, leavingColumn] = [suggestMapping(table), findLeavingDateColumn(table)];
  const renamed = [...recipe.headings];

  const gone = headings.map((heading) => {
    const was = recipe.headings.indexOf(heading);
    const meant = meaningsOf(was, recipe.mapping, recipe.leavingColumn);
    const means = (column: number) => meaningsOf(column, automatic, leavingColumn);
    const column =
      [...unclaimed].find((one) => means(one).some((meaning) => meant.includes(meaning))) ??
      [...unclaimed].find((one) => (one === was || unclaimed.size === 1) && means(one).length === 0) ??
      -1;
    const successor = table.headings[column] || null;
    unclaimed.delete(column);
    if (successor) renamed[was] = successor;
    return { heading, successor };
  });
  if (gone.every(({ successor }) => !successor)) return { gone };

  const moved = applyLayout({ ...recipe, headings: renamed }, table.headings);
  const conditions = recipe.conditions.map((condition) => ({
    ...condition,
    heading: gone.find(({ heading }) => heading === condition.heading)?.successor ?? condition.heading,
  }));
  return { gone, mended: { mapping: moved.mapping, leavingColumn: moved.leavingColumn, conditions } };
}
