import { z } from 'zod';
import { byId, call, type Page, type SavedFile } from './call.ts';
import { type ByField, type CarerValues, type Field, fieldSchema } from './fields.ts';
import type { RowIssue } from './mapping.ts';
import { answerSchema, type Leaver, PLAN_KINDS, type PlanSummary, type RowPlan, SECTIONS } from './plan.ts';
import { type Comparison, type Report, reportOptionsSchema } from './reports.ts';
import { paceSchema, pageSchema } from './runs.ts';
import { counted } from './words.ts';

export type Severity = 'error' | 'warning';

export interface IssueGroup {
  key: string;
  severity: Severity;
  field: Field | null;
  cause: string;
  rows: number;
  /** How many of its rows have one sensible correction, which `suggested` applies. */
  fixable: number;
  /** `imports.accept` can send these rows as they are, although OneTouch rejected them or Muster doubts them. */
  acceptable: boolean;
  /** It is a warning about cells of which none would be sent, such as a number that OneTouch has had for months. */
  isOld: boolean;
}

export interface Review {
  /** `ready`, `problems`, `repeats` and `leftOut` add up to `rows`. The rest overlap them. */
  counts: {
    rows: number;
    ready: number;
    problems: number;
    repeats: number;
    leftOut: number;
    warnings: number;
    /** Rows with a warning about something that would be sent. */
    newWarnings: number;
    /** Rows with a cell that is corrected as it was in an earlier import, and how many such cells there are. */
    corrected: number;
    correctedCells: number;
    /** Cells such as `N/A` and `TBC`, which are read as empty. */
    placeholders: number;
    /** Rows that are left out because they were in an earlier import. */
    leftOutBefore: number;
    /** Rows with something for Muster to remember or forget, so that sending is worthwhile even with no change. */
    toRemember: number;
  };
  /** Errors first, then by size. Rows that are left out do not count. */
  groups: IssueGroup[];
  /** Groups past the first few hundred, which are not listed. */
  moreGroups: number;
  /** The mapped fields, which are the grid's columns. */
  fields: Field[];
  /** How many characters each of those columns needs. */
  longest: ByField<number>;
  /** How many staff IDs belong to other people in OneTouch, where that is so of nearly all that it has. */
  clashes: number;
  /** The bank, NI and PPS fields that would be sent for some carer. */
  sensitiveFields: Field[];
  /** Null until the account's carers have been read. */
  plan: PlanSummary | null;
  /** What undo would take back and redo would do again, such as "change 40 cells". */
  undo: string | null;
  redo: string | null;
}

export function describePlaceholders(cells: number): string {
  return `${counted(cells, 'cell')} such as “N/A” or “TBC” ${cells > 1 ? 'were' : 'was'} read as empty.`;
}

/** A run's notes on cells and rows that were not sent as the file has them, in case nobody saw Review. */
export function describeCarried({ counts }: Review): string[] {
  const { correctedCells, leftOutBefore, placeholders } = counts;
  return [
    placeholders > 0 && describePlaceholders(placeholders),
    correctedCells > 0 &&
      `${counted(correctedCells, 'cell was', 'cells were')} corrected as in an earlier import.`,
    leftOutBefore > 0 &&
      `${counted(leftOutBefore, 'row was', 'rows were')} left out, as in an earlier import.`,
  ].filter((note) => note !== false);
}

export interface ReviewRow {
  /** As Excel numbers it. */
  row: number;
  /** The sheet's own cells, unedited. */
  cells: string[];
  /** What each mapped field holds, with the person's edits. */
  texts: ByField<string>;
  /** What will be sent. */
  values: CarerValues;
  /** The cells that were changed in this import. */
  edited: Field[];
  /** The cells that are corrected as in an earlier import, each with the input's own text. */
  corrected: ByField<string>;
  errors: RowIssue[];
  warnings: RowIssue[];
  leftOut: boolean;
  /** It is left out because it was in an earlier import. */
  leftOutBefore: boolean;
  /** The same carer's row that has taken in this one's details, and is sent in its place. */
  mergedInto?: number;
  /** Its leaving date as `yyyy-mm-dd`, if that is past. */
  leftOn?: string;
  /** Who it is about in OneTouch, if they have been found. */
  found: { externalId: string; name: string } | null;
  /** Null unless the row is ready and the account's carers have been read. */
  plan: RowPlan | null;
}

/** A mapped field with its edits, or any column of the sheet as it came, mapped or not. */
const subjectSchema = z.union([z.object({ field: fieldSchema }), z.object({ column: z.int().min(0) })]);
export type Subject = z.infer<typeof subjectSchema>;

/** Case is ignored. A cell is compared with each of `texts`, where '' is an empty cell. */
export const conditionSchema = z.object({
  subject: subjectSchema,
  test: z.enum(['is', 'isNot', 'contains']),
  texts: z.array(z.string()).min(1),
});
export type Condition = z.infer<typeof conditionSchema>;

/** A row must pass every part. */
export const rowFilterSchema = z.object({
  /** `held` also shows the rows that have been decided. */
  show: z.enum(['all', 'problems', 'warnings', 'leftOut', 'corrected', ...PLAN_KINDS]).default('all'),
  /** Only the rows of this part of Review's list. Those `toDecide` come riskiest first. */
  section: z.enum(SECTIONS).optional(),
  /** Only rows that have a hold of this kind, answered or not. */
  holdKind: z.string().optional(),
  /** An `IssueGroup.key`. */
  group: z.string().optional(),
  /** Text to find in any mapped field. */
  search: z.string().optional(),
  where: z.array(conditionSchema).default([]),
  sort: z.object({ field: fieldSchema, descending: z.boolean() }).optional(),
  /** An ID for what is on screen. While it stays the same, edits do not change which rows show, or their order. */
  view: z.string().optional(),
});
export type RowFilter = z.infer<typeof rowFilterSchema>;

const cellEditSchema = z.object({ row: z.int(), field: fieldSchema, text: z.string() });
export type CellEdit = z.infer<typeof cellEditSchema>;

const groupFixSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('suggested') }),
  /** The same text in the group's cell of every row. */
  z.object({ kind: z.literal('text'), text: z.string() }),
]);
export type GroupFix = z.infer<typeof groupFixSchema>;

const replacementSchema = z.object({
  /** Plain text. It may be empty with `wholeCell`, to fill empty cells. */
  find: z.string(),
  replaceWith: z.string(),
  /** Null is every mapped field. */
  field: fieldSchema.nullable(),
  wholeCell: z.boolean().default(false),
  matchCase: z.boolean().default(false),
  filter: rowFilterSchema,
});
export type Replacement = z.infer<typeof replacementSchema>;

export type Replaced = CellEdit & { before: string };

/** Row numbers, or all the rows that pass a filter. */
const rowChoiceSchema = z.union([z.array(z.int()), rowFilterSchema]);
export type RowChoice = z.infer<typeof rowChoiceSchema>;

/** Each call that changes rows changes only Muster's copy, and is one step to undo. */
export const reviewCalls = {
  'imports.review': call(byId).returns<Review>(),
  'imports.rows': call(pageSchema.extend({ id: z.string(), filter: rowFilterSchema })).returns<
    Page<ReviewRow>
  >(),
  /** The commonest values of a field or column, to filter by. `total` counts all distinct values. */
  'imports.distinct': call(byId.extend({ subject: subjectSchema })).returns<
    Page<{ text: string; rows: number }>
  >(),
  'imports.edit': call(byId.extend({ cells: z.array(cellEditSchema) })).returns<Review>(),
  /** Pastes tab-separated text from Excel, down the rows that pass `filter` and across `fields`. */
  'imports.paste': call(
    byId.extend({
      text: z.string(),
      filter: rowFilterSchema,
      firstRow: z.int(),
      fields: z.array(fieldSchema).min(1),
    }),
  ).returns<Review>(),
  'imports.fixGroup': call(byId.extend({ group: z.string(), fix: groupFixSchema })).returns<Review>(),
  /** How many cells `imports.replace` would change, and a few of them. */
  'imports.previewReplace': call(replacementSchema.extend({ id: z.string() })).returns<Page<Replaced>>(),
  'imports.replace': call(replacementSchema.extend({ id: z.string() })).returns<Review>(),
  'imports.leaveOut': call(byId.extend({ rows: rowChoiceSchema, leftOut: z.boolean() })).returns<Review>(),
  /** Goes back to the input's own text in these rows' corrected cells, or in one field's. Sending makes it last. */
  'imports.dropCorrections': call(
    byId.extend({ rows: rowChoiceSchema, field: fieldSchema.optional() }),
  ).returns<Review>(),
  /** Looks up the plan's `toCompare` carers, with `work` events, and keeps what it sees. It writes nothing. */
  'imports.compare': call(byId.extend({ requestsPerSecond: paceSchema })).returns<Review>(),
  /** Reads the account and each row's carer afresh, with `work` events, and says how they differ from the rows. */
  'imports.comparison': call(byId.extend({ requestsPerSecond: paceSchema })).returns<Comparison>(),
  /** The whole of that comparison. */
  'imports.comparisonFile': call(byId.extend(reportOptionsSchema.shape)).returns<Report>(),
  /** Says that rows, or their cells in one field, are right as they are, although OneTouch or Muster doubted them. */
  'imports.accept': call(
    byId.extend({ rows: rowChoiceSchema, field: fieldSchema.nullish() }),
  ).returns<Review>(),
  /** Remembers a choice about held rows, for this import and later ones. Null, not undo, takes it back. */
  'imports.decide': call(byId.extend({ rows: rowChoiceSchema, ...answerSchema.shape })).returns<Review>(),
  /** Carers in OneTouch who may have left and are not archived yet. There are none for an import that only adds. */
  'imports.leavers': call(byId).returns<Leaver[]>(),
  /** The same, as a spreadsheet. */
  'imports.leaversFile': call(byId).returns<SavedFile>(),
  'imports.undo': call(byId).returns<Review>(),
  'imports.redo': call(byId).returns<Review>(),
  /** The sheet with its edits and value matches, as a new workbook. Left-out rows are on a second sheet. */
  'imports.correctedSheet': call(byId).returns<SavedFile>(),
};
