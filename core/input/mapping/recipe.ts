import { z } from 'zod';
import { rowConditionSchema } from '../../contract/conditions.ts';
import { importChoicesSchema, joinSchema } from '../../contract/imports.ts';
import { mappingSchema } from '../../contract/mapping.ts';
import { columnKeys, type Layout } from './layouts.ts';

/** How an import was read and mapped, to do the same with newer rows. It also arrives in job files. */
export const recipeSchema = importChoicesSchema
  .pick({ sheet: true, hiddenRows: true, dateOrder: true, swappedDates: true, repeatedRows: true })
  .extend({
    headings: z.array(z.string()),
    moreSheets: z.array(z.string()).optional(),
    join: joinSchema.nullish(),
    /** It drew on a second file, or had no headings, so no one file can be read in the same way again. */
    isOneOff: z.boolean().optional(),
    encoding: z.string().nullish(),
    struckRows: importChoicesSchema.shape.struckRows.optional(),
    /** The workbook's other sheets, which never stand in for this one. */
    otherSheets: z.array(z.string()).default([]),
    /** How many rows the answer about hidden rows was given for. */
    hiddenRowCount: z.int().min(0).default(0),
    mapping: mappingSchema,
    leavingColumn: z.int().min(0).nullable(),
    /** Its dates had the month first, whether or not anyone had to say so. */
    monthFirst: z.boolean(),
    conditions: z.array(rowConditionSchema),
    /** The extracted table that it read, if it was not a file. */
    table: z.object({ sourceId: z.string(), name: z.string() }).nullable(),
  });
export type Recipe = z.infer<typeof recipeSchema>;

export function layoutOf(
  { headings, mapping, leavingColumn, monthFirst, repeatedRows, sheet, moreSheets = [], join = null }: Recipe,
  fileName: string,
  usedAt: string,
): Layout {
  const tabs = moreSheets.length > 0 || join ? { sheet, moreSheets, join } : undefined;
  return {
    columns: columnKeys(headings),
    mapping,
    leavingColumn,
    monthFirst,
    repeatedRows,
    fileName,
    usedAt,
    tabs,
  };
}
