import { z } from 'zod';
import { bytesSchema, call, type SavedFile } from './call.ts';
import { rowConditionSchema } from './conditions.ts';
import {
  type AccountLists,
  type ByField,
  FIELDS,
  type Field,
  fieldSchema,
  type ListEntry,
} from './fields.ts';
import { type DateOrder, dateOrderSchema, mappingSchema } from './mapping.ts';
import type { Problem, QuestionKind } from './result.ts';
import { operationSchema, type Run, runOptionsSchema } from './runs.ts';
import { listed } from './words.ts';

export const MAX_FILE_BYTES = 100 * 1024 * 1024;

export const IMPORT_STEPS = ['file', 'columns', 'values', 'review', 'send'] as const;
export type ImportStep = (typeof IMPORT_STEPS)[number];

/** Everything that a person chooses about an import, apart from edits to its rows. */
export const importChoicesSchema = z.object({
  step: z.enum(IMPORT_STEPS),
  sheet: z.string(),
  /** As Excel numbers it. */
  headingRow: z.int().min(1),
  hiddenRows: z.enum(['include', 'skip']).nullable(),
  /** Only rows that pass them all are imported. */
  conditions: z.array(rowConditionSchema),
  connectionId: z.string().nullable(),
  operation: operationSchema,
  mapping: mappingSchema,
  /** Null lets each date column's values decide. */
  dateOrder: dateOrderSchema.nullable(),
  /** The column that says when a carer left. It is never sent. */
  leavingColumn: z.int().min(0).nullable(),
  /** Send rows even when nothing seems to have changed. */
  resendAll: z.boolean(),
  /** Send held rows without asking. */
  sendHeld: z.boolean(),
  /** The sheet has every current carer of its locations, so anyone else there may have left. */
  isCompleteList: z.boolean(),
  /** The leavers chosen to be archived, by staff ID, and the status to give them. */
  archive: z.object({ statusId: z.int(), externalIds: z.array(z.string()) }).nullable(),
});
export type ImportChoices = z.infer<typeof importChoicesSchema>;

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

/** A spreadsheet on its way to becoming a run. It is kept on disk until it is sent or discarded. */
export interface Import extends ImportSummary, ImportChoices {
  sheets: { name: string; rows: number }[];
  columns: { heading: string; examples: string[] }[];
  /** The top of the sheet, including any title rows and the heading row. */
  preview: { row: number; cells: string[] }[];
  /** Rows below the headings, hidden ones included. */
  rowCount: number;
  hiddenRowCount: number;
  /** How many of them the conditions and the choice about hidden rows let through. */
  includedRowCount: number;
  /** The extracted table that it reads, if it is not a file. */
  table: { sourceId: string; name: string } | null;
  /** The order in which each mapped date field is read; null while a `dateOrder` question is open. */
  dateOrders: ByField<DateOrder | null>;
  /** The earlier file whose mapping this one started from. */
  rememberedFrom: { fileName: string; usedAt: string } | null;
  /** Why the mapping cannot be used. Empty when it can. */
  mappingProblems: string[];
  /** Open questions about hidden rows and the order of dates. Each blocks sending. */
  questions: Question[];
  /** Null until `imports.readAccount` has been called for the chosen connection. */
  account: { lists: AccountLists; notes: string[] } | null;
}

/** The first thing to settle before an import can go on to its rows, if there is one. */
export function obstacle({ mappingProblems, questions: [question] }: Import): Problem | null {
  if (question) return { code: 'question', question: question.kind, message: question.message };
  return mappingProblems.length > 0 ? { code: 'mapping', message: mappingProblems.join(' ') } : null;
}

/** One distinct value of a list field, and what it will be sent as. */
export interface SheetValue {
  field: Field;
  text: string;
  rows: number;
  /** `exact` needed no help. `ambiguous` is one entry's name and another's ID, and blocks sending. */
  state: 'exact' | 'chosen' | 'unknown' | 'ambiguous';
  /** Null for `unknown` and `ambiguous`, and when the person chose to leave the field empty. */
  entry: ListEntry | null;
  /** The likeliest entries, best first. Never used until accepted. */
  suggestions: ListEntry[];
}

/** The question about the first value that could mean two entries, if there is one. */
export function ambiguity(values: SheetValue[]): Problem | null {
  const value = values.find(({ state }) => state === 'ambiguous');
  if (!value) return null;
  const meanings = listed(value.suggestions.map(({ id, name }) => `“${name}” (ID ${id})`));
  const message = `${FIELDS[value.field].label} “${value.text}” fits ${meanings}. Choose which is meant.`;
  return { code: 'question', question: 'idOrName', message };
}

/** What an import is busy with, for as long as that lasts. */
export interface Work {
  importId: string;
  fileName: string;
  activity: string;
  /** From 0 to 1, or null when it cannot be told. */
  fraction: number | null;
}

const id = z.object({ id: z.string() });

export const importCalls = {
  /** Reads a file, finds its sheet and headings, and maps its columns. */
  'imports.open': call(
    z.object({
      fileName: z.string().min(1),
      bytes: bytesSchema,
      /** False keeps the import off the disk and out of the list of unfinished ones. */
      keep: z.boolean().default(true),
      /** A run to take the account and mapping from. One that only added carers now updates them too. */
      again: z.string().optional(),
    }),
  ).returns<Import>(),
  /** The same for an extracted table, as its source's last good run left it. */
  'imports.openTable': call(z.object({ sourceId: z.string(), table: z.string() })).returns<Import>(),
  /** Opens the sample workbook, set to add its carers to the practice account. */
  'imports.openSample': call(z.object({})).returns<Import>(),
  /** Opens a run's rejected rows to be fixed, or returns the import that already has them. */
  'imports.openRejected': call(z.object({ runId: z.string() })).returns<Import>(),
  /** Unfinished imports, newest first. */
  'imports.list': call(z.object({})).returns<ImportSummary[]>(),
  'imports.get': call(id).returns<Import>(),
  /** Another sheet or heading row is mapped afresh. */
  'imports.choose': call(id.extend({ choices: importChoicesSchema.partial() })).returns<Import>(),
  /** Maps the columns again: as they were for a file with this layout, if there was one, or automatically. */
  'imports.remap': call(id.extend({ from: z.enum(['remembered', 'automatic']) })).returns<Import>(),
  /** Signs in and reads the chosen account. Until then, list fields are not checked and there is no plan. */
  'imports.readAccount': call(
    id.extend({
      requestsPerSecond: runOptionsSchema.shape.requestsPerSecond,
      /** False says that it is about to be sent unseen, so that its run need not read the account again. */
      isPreview: z.boolean().default(true),
    }),
  ).returns<Import>(),
  /** The distinct values of each mapped field that the account has a list for. */
  'imports.values': call(id).returns<SheetValue[]>(),
  /** Matches values to entries by ID. `empty` sends nothing for the value, and null takes a match back. */
  'imports.match': call(
    id.extend({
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
   * kept for later ones. For fixed rows, the reply's `fixes` is the run that tells the whole story.
   */
  'imports.send': call(id.extend({ options: runOptionsSchema })).returns<Run>(),
  'imports.discard': call(id).returns<null>(),
  /**
   * Abandons the reading, checking or comparing under way, whose calls fail as `cancelled`. A stored import is
   * kept, and so is its plan if it was only being compared.
   */
  'imports.cancel': call(id).returns<null>(),
  /** A blank workbook to hand to HR. With a connection, its second sheet has that account's lists. */
  'imports.template': call(z.object({ connectionId: z.string().nullable() })).returns<SavedFile>(),
};
