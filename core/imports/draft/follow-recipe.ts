import { applyLayout, columnKeys, columnsGone, leavingColumnOf } from '../../carers/mapping/layouts.ts';
import { refuse } from '../../contract/result.ts';
import { findHeadingRow } from '../../sheets/find-table.ts';
import type { Workbook } from '../../sheets/table.ts';
import { layoutOf, type Recipe } from '../recipe.ts';
import type { Choices } from './draft-store.ts';
import { headingsLacking } from './row-conditions.ts';
import { SheetReading } from './sheet-reading.ts';

/** Nobody may be there to check, so a column that is new since the recipe was made is not mapped. */
export function followRecipe(
  workbook: Workbook,
  recipe: Recipe,
  name: string,
): { reading: SheetReading; choices: Partial<Choices>; gone: string[] } {
  const layout = layoutOf(recipe, name, new Date().toISOString());
  const [only, another] = workbook.sheets;
  const sheet =
    workbook.sheets.find((one) => one.name === recipe.sheet) ??
    (another ? undefined : only) ??
    refuse('mapping', `The file no longer has the sheet “${recipe.sheet}”.`);
  const known = (cells: string[]) => columnKeys(cells).filter((key) => layout.columns.includes(key)).length;
  const reading = new SheetReading(workbook, sheet.name, findHeadingRow(sheet, known));

  const { headings } = reading.table;
  const { hiddenRows, dateOrder, conditions, monthFirst } = recipe;
  return {
    reading,
    choices: {
      sheet: sheet.name,
      headingRow: reading.headingRow,
      hiddenRows,
      dateOrder,
      conditions,
      mapping: applyLayout(layout, headings, []),
      leavingColumn: leavingColumnOf(layout, headings) ?? null,
      remembered: { fileName: name, usedAt: layout.usedAt, monthFirst },
    },
    gone: [
      ...columnsGone(layout, headings).map((column) => recipe.headings[column] ?? ''),
      ...headingsLacking(reading.table, conditions),
    ],
  };
}
