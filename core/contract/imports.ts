import { z } from 'zod';
import { byId, bytesSchema, call, type SavedFile } from './call.ts';
import { rowConditionSchema } from './conditions.ts';
import { type AccountLists, type ByField, fieldSchema } from './fields.ts';
import { type DateOrder, dateOrderSchema, type Mapping, mappingSchema } from './mapping.ts';
import { allowanceSchema } from './plan.ts';
import type { Problem, QuestionKind } from './result.ts';
import { operationSchema, paceSchema, type Run, type RunOptions, runOptionsSchema } from './runs.ts';
import type { SheetValue } from './sheet-values.ts';
import { listed } from './words.ts';

export const MAX_FILE_BYTES = 100 * 1024 * 1024;

export const IMPORT_STEPS = ['file', 'columns', 'values', 'review'] as const;
export type ImportStep = (typeof IMPORT_STEPS)[number];

export const TAB_COLUMN = 'Tab name';
export const MAX_ADDED_ROWS = 1000;

const rowsAnswerSchema = z.enum(['include', 'skip']).nullable();

/** Another sheet, whose columns are added to each row that has the same staff ID. */
export const joinSchema = z.object({
  sheet: z.string(),
  /** The heading of the staff ID column, in the main sheet and in this one. Muster guesses any that is absent. */
  heading: z.string().optional(),
  otherHeading: z.string().optional(),
});
export type Join = z.infer<typeof joinSchema>;

/** Everything that a person chooses about an import, apart from edits to its rows. */
export const importChoicesSchema = z.object({
  step: z.enum(IMPORT_STEPS),
  sheet: z.string(),
  /** As Excel numbers it, or 0 if there is none. */
  headingRow: z.int().min(0),
  /** Other sheets whose rows are imported too. Their row numbers start at 1001, 2001 and so on. */
  moreSheets: z.array(z.string()),
  join: joinSchema.nullable(),
  /** The encoding of the import's text files. Null lets Muster detect it. */
  encoding: z.string().nullable(),
  hiddenRows: rowsAnswerSchema,
  struckRows: rowsAnswerSchema,
  /** Rows that were taken for totals or the like, and are carers after all. */
  broughtBack: z.array(z.int()),
  /** How many empty rows follow the last, to type into. Those that stay empty are ignored. */
  addedRows: z.int().min(0).max(MAX_ADDED_ROWS),
  /** A row is imported only if it passes every condition. */
  conditions: z.array(rowConditionSchema),
  connectionId: z.string().nullable(),
  operation: operationSchema,
  mapping: mappingSchema,
  /** Null lets each date column's values decide. */
  dateOrder: dateOrderSchema.nullable(),
  /** For a list in which Excel seems to have swapped some days and months: whether to `swap` them back. */
  swappedDates: z.enum(['swap', 'keep']).optional(),
  /** Which of a carer's rows counts where they disagree: `first`, `last`, or `latest:` and a date column's heading. */
  repeatedRows: z
    .string()
    .regex(/^(first|last|latest:.+)$/s)
    .nullish(),
  /** Columns that a person has unmapped, which are therefore not mapped by their values. */
  settledColumns: z.array(z.int()).optional(),
  /** The column that says when a carer left. It is never sent. */
  leavingColumn: z.int().min(0).nullable(),
  /** Send rows even when nothing seems to have changed. */
  resendAll: z.boolean(),
  /** When only adding, as a job does day after day, somebody who is there already is no problem. */
  leavesExisting: z.boolean().optional(),
  /** Send held rows without asking. */
  sendHeld: z.boolean(),
  /** Send the rows that these guards hold, and no other held rows. */
  allow: z.array(allowanceSchema).optional(),
  /** Whether to `send` the bank details that Muster meets for the first time, as by default, or to `assume` that OneTouch has them. */
  firstBankDetails: z.enum(['send', 'assume']).optional(),
  /** Do not import sheets of carers that the job's last file did not have. */
  skipsNewSheets: z.boolean().optional(),
  /** For an input that no job knows: whether sending makes a job of it, and what that is to be called. */
  newJob: z.object({ name: z.string().trim().min(1).max(100), isWanted: z.boolean() }).optional(),
  /** The sheet has every current carer, so anyone else whom its job has given may have left. */
  isCompleteList: z.boolean(),
  /** The leavers chosen to be archived, by staff ID, and the status to give them. */
  archive: z.object({ statusId: z.int(), externalIds: z.array(z.string()) }).nullable(),
});
export type ImportChoices = z.infer<typeof importChoicesSchema>;

export interface GoneColumn {
  heading: string;
  successor: string | null;
}

/** How a file differs from the last one that its job read. */
export interface Departures {
  goneSheets: string[];
  /** The columns that the job reads and the file lacks, each with the new one that may have taken its place. */
  gone: GoneColumn[];
  /** What to add to the mapping, and to choose, in order to read those instead. */
  mended?: Pick<ImportChoices, 'mapping' | 'leavingColumn' | 'conditions'>;
  /** The headings of new columns that Muster has found a use for. */
  newColumns: string[];
  /** Why the job's order of dates cannot be right for the file. */
  doubt: string | null;
}

/** The job that an import is read under. */
export interface JobOfImport extends Departures {
  id: string;
  name: string;
  /** How the job sends. */
  options: Pick<RunOptions, 'requestsPerSecond' | 'maxErrors' | 'failedFile' | 'writtenFile'>;
  /** What sending would change in the job, such as "its filter". Null if the import goes to another account instead. */
  differences: string[] | null;
}

export interface ImportSummary {
  id: string;
  fileName: string;
  openedAt: string;
  /** The run whose rejected rows these are. */
  fixes: string | null;
}

export interface Question {
  kind: QuestionKind;
  message: string;
}

export const SKIPPED_KINDS = {
  total: ['row of totals', 'rows of totals'],
  headings: ['row of headings', 'rows of headings'],
  rule: ['ruled line', 'ruled lines'],
  label: ['title or footer', 'titles or footers'],
  example: ['example', 'examples'],
  vacancy: ['unfilled post', 'unfilled posts'],
  leaver: ['leaver', 'leavers'],
  otherList: ['row of another list', 'rows of another list'],
} as const;

/** A row that is not a carer, such as a total. */
export interface SkippedRow {
  row: number;
  kind: keyof typeof SKIPPED_KINDS;
  cells: string[];
}

/** A likely improvement to the mapping, which is made only if the person takes it. */
export interface TidyOffer {
  message: string;
  action: string;
  mapping: Mapping;
}

/** A spreadsheet on its way to becoming a run. It is kept on disk until it is sent or discarded. */
export interface Import extends ImportSummary, ImportChoices {
  /** `looksLike` says whether it could follow the chosen sheet's rows, or add columns to them. */
  sheets: { name: string; rows: number; looksLike: 'carers' | 'details' | null; headings: string[] }[];
  /** For several sheets: the number that is added to each one's own row numbers. */
  offsets: { sheet: string; offset: number }[];
  /** Notes on how the rows were read, such as that totals were passed over. The run keeps them. */
  notes: string[];
  /** A warning to show before the import is sent. */
  caution: string | null;
  /** The first few hundred rows that are not carers. */
  skipped: SkippedRow[];
  /** For a text file: some of its accented names, as each likely encoding reads them. */
  encodings: { encoding: string; label: string; names: string[] }[];
  /** Some name has characters that no name has, and no encoding has been chosen. */
  isGarbled: boolean;
  /** Each mapped field in the first few rows that have it: the file's text, and what would be sent. */
  samples: ByField<{ before: string; after: string }[]>;
  offers: TidyOffer[];
  columns: { heading: string; examples: string[] }[];
  /** The top of the sheet, including any title rows and the heading row. */
  preview: { row: number; cells: string[] }[];
  /** Rows of carers, hidden ones included. */
  rowCount: number;
  hiddenRowCount: number;
  struckRowCount: number;
  /** How many rows are left after the conditions, and the choices about hidden and struck rows. */
  includedRowCount: number;
  /** How many carers have several rows that disagree. */
  disagreeingCarers: number;
  /** The file stops in the middle of its last row. */
  isCutShort: boolean;
  /** The file is a run's failed rows, as Muster saved them. */
  hasFailedRows: boolean;
  /** The extracted table that it reads, if it is not a file. */
  table: { sourceId: string; name: string } | null;
  /** The order in which each mapped date field is read; null while a `dateOrder` question is open. */
  dateOrders: ByField<DateOrder | null>;
  job: JobOfImport | null;
  /** For the `job` question: the jobs that the file could be for. */
  jobChoices: { id: string; name: string }[];
  /** Why the mapping cannot be used. Empty when it can. */
  mappingProblems: string[];
  /** The import cannot be sent until these are answered. */
  questions: Question[];
  /** Null until `imports.readAccount` has been called for the chosen connection. */
  account: { lists: AccountLists; notes: string[] } | null;
}

/** The first thing to settle before an import can go on to its rows, if there is one. */
export function obstacle({ mappingProblems, questions: [question] }: Import): Problem | null {
  if (question) return { code: 'question', question: question.kind, message: question.message };
  return mappingProblems.length > 0 ? { code: 'mapping', message: mappingProblems.join(' ') } : null;
}

/** A sentence about any sheets of carers that are being passed over. */
export function unreadSheets(sheets: Import['sheets']): string[] {
  const names = sheets.flatMap(({ name, looksLike }) => (looksLike === 'carers' ? `“${name}”` : []));
  const [sheet, seems, is] = names.length > 1 ? ['sheets', 'seem', 'are'] : ['sheet', 'seems', 'is'];
  const note = `The ${sheet} ${listed(names)} ${seems} to list carers too, but ${is} not being imported.`;
  return names.length > 0 ? [note] : [];
}

/** The sheet and row that a row number stands for, such as row 5 of Hilltop. Null for a single sheet. */
export function placeOfRow(
  { offsets }: Pick<Import, 'offsets'>,
  row: number,
): { sheet: string; row: number } | null {
  const tab = offsets.findLast(({ offset }) => offset < row);
  return tab ? { sheet: tab.sheet, row: row - tab.offset } : null;
}

/** What an import is busy with, for as long as that lasts. */
export interface Work {
  importId: string;
  fileName: string;
  activity: 'opening' | 'readingFile' | 'findingColumns' | 'checkingRows' | 'readingCarers' | 'comparing';
  /** From 0 to 1, or null when it cannot be told. */
  fraction: number | null;
}

const fileSchema = z.object({
  fileName: z.string().min(1),
  bytes: bytesSchema,
  password: z.string().optional(),
});

export const importCalls = {
  /** Reads a file, finds its sheet and headings, and maps its columns. */
  'imports.open': call(
    fileSchema.extend({
      /** False keeps the import off the disk and out of the list of unfinished ones. */
      keep: z.boolean().default(true),
      encoding: z.string().optional(),
      /** Cells from the clipboard, which may have no headings. */
      isPasted: z.boolean().default(false),
      /** Reads it under the job that it fits, or offers to make one. */
      findsJob: z.boolean().default(false),
      /** The job that it was dropped on. */
      jobId: z.string().optional(),
    }),
  ).returns<Import>(),
  /** Opens a grid with the usual columns and no rows, to type into. */
  'imports.openEmpty': call(z.object({})).returns<Import>(),
  /** Adds another file's sheets, and takes the likeliest as more rows or as more columns. */
  'imports.addFile': call(
    fileSchema.extend({ id: z.string(), as: z.enum(['rows', 'columns']), sheet: z.string().optional() }),
  ).returns<Import>(),
  /** Answers the `edits` question: moves cells that were edited to their field's new columns, or drops them. */
  'imports.settleEdits': call(byId.extend({ keep: z.boolean() })).returns<Import>(),
  /** All the rows that are not carers. */
  'imports.skipped': call(byId).returns<SkippedRow[]>(),
  /** Opens an extracted table, as its source's last good run left it. */
  'imports.openTable': call(
    z.object({ sourceId: z.string(), table: z.string(), findsJob: z.boolean().default(false) }),
  ).returns<Import>(),
  /** Opens the sample workbook, set to add its carers to the practice account. */
  'imports.openSample': call(z.object({})).returns<Import>(),
  /** Opens a run's rejected rows to be fixed, or returns the import that already has them. */
  'imports.openRejected': call(z.object({ runId: z.string() })).returns<Import>(),
  /** Unfinished imports, newest first. */
  'imports.list': call(z.object({})).returns<ImportSummary[]>(),
  'imports.get': call(byId).returns<Import>(),
  /** Choosing another sheet or heading row maps the columns afresh. */
  'imports.choose': call(byId.extend({ choices: importChoicesSchema.partial() })).returns<Import>(),
  /** Reads the file under a job or, with null, as the first file of a new job. It answers the `job` question. */
  'imports.useJob': call(byId.extend({ jobId: z.string().nullable() })).returns<Import>(),
  /** Maps the columns as they were when such a file was last sent, and replies with the name of that job or file. */
  'imports.borrowMapping': call(byId).returns<string | null>(),
  /** Maps any column whose values are one of the account's lists. Reading the account does this too. */
  'imports.mapByValues': call(byId.extend({ requestsPerSecond: paceSchema })).returns<Import>(),
  /** Signs in and reads the chosen account. Until then, list fields are not checked and there is no plan. */
  'imports.readAccount': call(
    byId.extend({
      requestsPerSecond: paceSchema,
      /** False when the import will be sent at once, so that its run need not read the account again. */
      isPreview: z.boolean().default(true),
      /** Goes on from the Values step to Review if there is nothing to match. */
      skipsValues: z.boolean().default(false),
    }),
  ).returns<Import>(),
  /** The distinct values of each mapped field that the account has a list for. */
  'imports.values': call(byId).returns<SheetValue[]>(),
  /** Matches values to entries by ID. `empty` sends nothing for the value, and null takes a match back. */
  'imports.match': call(
    byId.extend({
      matches: z.array(
        z.object({
          field: fieldSchema,
          text: z.string(),
          to: z.union([z.int(), z.literal('empty')]).nullable(),
        }),
      ),
    }),
  ).returns<SheetValue[]>(),
  /**
   * Turns the import into a run, and replies once that is going. The import is then gone, and its corrections are
   * kept for later ones. For fixed rows, the reply's `fixes` is the first run, which counts them too.
   */
  'imports.send': call(byId.extend({ options: runOptionsSchema })).returns<Run>(),
  'imports.discard': call(byId).returns<null>(),
  /**
   * Abandons the reading, checking or comparing under way, whose calls fail as `cancelled`. A stored import is
   * kept, and so is its plan if it was only being compared.
   */
  'imports.cancel': call(byId).returns<null>(),
  /** A blank workbook to hand to HR. With a connection, its second sheet has that account's lists. */
  'imports.template': call(z.object({ connectionId: z.string().nullable() })).returns<SavedFile>(),
};
