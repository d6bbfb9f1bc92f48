import { z } from 'zod';
import type { SavedFile } from './call.ts';
import { type ByField, FIELDS, type Field } from './fields.ts';

export const reportOptionsSchema = z.object({
  format: z.enum(['xlsx', 'csv']).default('xlsx'),
  /** Bank, NI and PPS details go in the file as they are. */
  showsSensitive: z.boolean().default(false),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

export interface Report extends SavedFile {
  /** Below its headings. */
  rows: number;
}

/** One length for every value, so that not even the length shows. */
export const MASK = '••••••';

/** Stands for a bank, NI or PPS value that Muster no longer keeps. */
export const REMOVED = '(removed)';

export function masked(field: Field, text: string, isShown: boolean): string {
  return FIELDS[field].sensitive && !isShown && text !== '' ? MASK : text;
}

export const FINDINGS = {
  missingFromOneTouch: 'Missing from OneTouch',
  missingFromSheet: 'Missing from the sheet',
  different: 'Different',
  emptyInSheet: 'Empty in the sheet',
  notCompared: 'Not compared',
} as const;

/** One line of a comparison between a spreadsheet and an account. */
export interface Finding {
  kind: keyof typeof FINDINGS;
  row: number | null;
  externalId: string;
  name: string;
  field: Field | null;
  inSheet: string;
  inOneTouch: string;
  note: string;
  /** The carer's staff ID and the values that would bring OneTouch into line with the sheet, if any can. */
  fix?: ByField<string>;
}

export interface Comparison {
  /** Lines of each kind. */
  counts: Record<Finding['kind'], number>;
  /** Rows whose carer was found, and in which nothing that could be compared is different. */
  agreeing: number;
  /** Rows that could not be read, or whose carer could not be. */
  failed: number;
  /** The first few hundred. */
  findings: Finding[];
}
