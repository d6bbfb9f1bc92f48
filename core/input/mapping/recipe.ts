import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { rowConditionSchema } from '../../contract/conditions.ts';
import { FIELD_NAMES, FIELDS, type Field } from '../../contract/fields.ts';
import { importChoicesSchema, joinSchema } from '../../contract/imports.ts';
import { type Mapping, mappingSchema } from '../../contract/mapping.ts';
import { applyLayout } from './layouts.ts';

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
    rowCount: z.int().min(0).optional(),
    /** The job's last file had different people from the file before, as a list of starters does. */
    hasNewPeople: z.boolean().optional(),
    mapping: mappingSchema,
    leavingColumn: z.int().min(0).nullable(),
    /** The file's dates had the month first, whether that was chosen or detected. */
    monthFirst: z.boolean(),
    conditions: z.array(rowConditionSchema),
    /** The extracted table that it read, if it was not a file. */
    table: z.object({ sourceId: z.string(), name: z.string() }).nullable(),
  });
export type Recipe = z.infer<typeof recipeSchema>;

/** The parts in which one recipe differs from another, such as "its filter" or "Mobile". Moved columns are no difference. */
export function recipeDifferences(before: Recipe, now: Recipe): string[] {
  const moved = applyLayout(before, now.headings);
  const mappedAs = ({ mapping }: { mapping: Mapping }, wanted: Field) =>
    mapping.find(({ field }) => field === wanted);
  const parts: [string, unknown, unknown][] = [
    ['its filter', before.conditions, now.conditions],
    ['its sheets', [before.moreSheets ?? [], before.join?.sheet], [now.moreSheets ?? [], now.join?.sheet]],
    [
      'its leaving dates',
      before.leavingColumn === null ? null : (moved.leavingColumn ?? -1),
      now.leavingColumn,
    ],
    ['its order of dates', before.dateOrder, now.dateOrder],
    ['which of a carer’s rows counts', before.repeatedRows ?? null, now.repeatedRows ?? null],
    ...FIELD_NAMES.map((field): [string, unknown, unknown] => [
      `how it reads ${FIELDS[field].label}`,
      mappedAs(moved, field) ?? Boolean(mappedAs(before, field)),
      mappedAs(now, field) ?? false,
    ]),
  ];
  // Through JSON, because a property that is undefined is as good as none.
  const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
  return parts.flatMap(([name, one, other]) => (isDeepStrictEqual(plain(one), plain(other)) ? [] : name));
}
