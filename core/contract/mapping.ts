import { z } from 'zod';
import { type Field, fieldSchema } from './fields.ts';

const columnIndex = z.int().min(0);

/** Where a field's text comes from. Columns count from 0. */
const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('column'), column: columnIndex }),
  z.object({ kind: z.literal('joined'), columns: z.array(columnIndex).min(1) }),
  z.object({ kind: z.literal('namePart'), column: columnIndex, part: z.enum(['first', 'last']) }),
  z.object({ kind: z.literal('fixed'), text: z.string() }),
]);
export type Origin = z.infer<typeof originSchema>;

const mappedFieldSchema = z.object({
  field: fieldSchema,
  origin: originSchema,
  /** For a list field: take every value as an ID, or as a name, where Muster would otherwise decide. */
  sendAs: z.enum(['id', 'name']).optional(),
  /** In an upsert, whether carers who are already there get it. By default they get all but fixed values. */
  forExisting: z.boolean().optional(),
});
export type MappedField = z.infer<typeof mappedFieldSchema>;

export const mappingSchema = z.array(mappedFieldSchema);
export type Mapping = MappedField[];

export function columnsOf(origin: Origin): number[] {
  if (origin.kind === 'fixed') return [];
  return origin.kind === 'joined' ? origin.columns : [origin.column];
}

export const dateOrderSchema = z.enum(['dmy', 'mdy']);
export type DateOrder = z.infer<typeof dateOrderSchema>;

/** Something wrong, or possibly wrong, with a row. */
export interface RowIssue {
  /** Null when it concerns the whole row. */
  field: Field | null;
  /** Rows with the same cause are listed together, as "14 rows: unknown position 'Snr Carer'". */
  cause: string;
  /** A full sentence about this row: what is wrong and what to do. */
  message: string;
  /** The cell's corrected text, where there is only one sensible correction. */
  fix?: string;
}
