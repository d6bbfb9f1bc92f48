import { FIELDS } from '../../contract/fields.ts';
import { columnsOf, type Mapping } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import { orderLeantTo } from '../../input/checks/date-order.ts';
import { valueKey } from '../../input/checks/list-values.ts';
import { applyLayout } from '../../input/mapping/layouts.ts';
import { layoutOf, type Recipe } from '../../input/mapping/recipe.ts';
import { successorsOf } from '../../input/mapping/successors.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import type { Table } from '../../input/sheets/table.ts';
import { findHeadingRow } from '../../input/tables/find-table.ts';
import { scoreAgainst } from '../../input/tables/tabs.ts';
import type { DraftFiles } from './draft-files.ts';
import { type Choices, FIRST_CHOICES } from './draft-store.ts';
import { dateFilterColumns } from './row-conditions.ts';
import { countMarked, SheetRows } from './sheet-rows.ts';

/** With this many times more hidden rows, somebody has probably left a filter on. */
const HIDDEN_GROWTH = 2;

/** How rows differ from those that a recipe was made for. */
export interface Departures {
  /** The headings that the recipe needs and the rows lack. */
  gone: string[];
  /** Why the recipe's order of dates cannot be right for the rows. */
  doubt: string | null;
}

/** Nobody may be there to check, so a column that is new since the recipe was made is not mapped. */
export function followRecipe(workbook: DraftFiles, recipe: Recipe, name: string) {
  const layout = layoutOf(recipe, name, new Date().toISOString());
  const [only, another] = workbook.sheets;
  const sheet =
    workbook.sheets.find((one) => one.name === recipe.sheet) ??
    (another || recipe.otherSheets.includes(only?.name ?? '') ? undefined : only) ??
    refuse('mapping', `The file no longer has the sheet “${recipe.sheet}”.`);
  const { moreSheets = [], join = null } = recipe;
  for (const wanted of [...moreSheets, ...(join ? [join.sheet] : [])]) {
    if (!workbook.sheets.some((one) => one.name === wanted))
      refuse('mapping', `The file no longer has the sheet “${wanted}”.`);
  }
  // Headings that take two rows are in neither of them whole.
  const known = scoreAgainst(recipe.headings);
  const score = sheet.rows.slice(0, 50).some(({ cells }) => known(cells) * 2 > cells.length)
    ? known
    : scoreHeadings;
  const headingRow = sheet.numericColumns ? 1 : findHeadingRow(sheet, score);
  const source = new SheetRows(workbook, { sheet: sheet.name, headingRow, moreSheets, join });

  const { headings } = source.table;
  const { conditions, monthFirst, swappedDates, repeatedRows } = recipe;
  const { mapping, leavingColumn, gone: columnsGone } = applyLayout(layout, headings);
  const { hiddenRowCount } = countMarked(
    source.sort({ mapping, leavingColumn, swappedDates, broughtBack: [] }).carers,
  );
  const doubt = dateDoubt(source.table, mapping, recipe);
  const lost = columnsGone.map((column) => recipe.headings[column] ?? '');
  const gone = [...new Set([...lost, ...filtersGone(recipe, headings)])];
  const succession = gone.length > 0 ? successorsOf(gone, recipe, source.table) : {};
  const choices: Choices = {
    ...FIRST_CHOICES,
    ...source.found.where,
    broughtBack: [],
    struckRows: recipe.struckRows ?? null,
    hiddenRows: hiddenRowCount > recipe.hiddenRowCount * HIDDEN_GROWTH ? null : recipe.hiddenRows,
    dateOrder: doubt ? null : recipe.dateOrder,
    swappedDates,
    repeatedRows,
    conditions,
    mapping,
    leavingColumn,
    remembered: { fileName: name, usedAt: layout.usedAt, monthFirst, ...succession },
  };
  return { sheet: source, choices, departures: { gone, doubt } };
}

/** A heading that has gained or lost a twin no longer says which column was meant. */
function filtersGone({ conditions, headings: before }: Recipe, headings: string[]): string[] {
  return conditions
    .map(({ heading }) => heading)
    .filter((heading) => {
      const count = (among: string[]) => among.filter((one) => valueKey(one) === valueKey(heading)).length;
      return count(headings) !== Math.max(1, count(before));
    });
}

/** Dates that fit only the other order would merely fail, but those beside them that fit either would be sent wrong. */
function dateDoubt(table: Table, mapping: Mapping, { dateOrder, conditions }: Recipe): string | null {
  if (!dateOrder) return null;
  const column = [
    ...mapping.flatMap(({ field, origin }) => (FIELDS[field].kind === 'date' ? columnsOf(origin) : [])),
    ...dateFilterColumns(table, conditions),
  ].find((one) => (orderLeantTo(table.rows.map(({ cells }) => cells[one] ?? '')) ?? dateOrder) !== dateOrder);
  if (column === undefined) return null;
  const [usual, now] = dateOrder === 'dmy' ? ['day', 'month'] : ['month', 'day'];
  return `The job reads dates with the ${usual} first, but “${table.headings[column]}” now has the ${now} first.`;
}
