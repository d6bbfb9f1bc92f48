import { z } from 'zod';
import { FIELD_NAMES, type Field, fieldSchema, REQUIRED_FIELDS } from './fields.ts';

const columnIndex = z.int().min(0);

export const ADDRESS_PARTS = ['address', 'town', 'county', 'postcode', 'country'] as const;
const addressPartSchema = z.enum(ADDRESS_PARTS);
export type AddressPart = z.infer<typeof addressPartSchema>;

export const nameOrderSchema = z.enum(['firstNameFirst', 'surnameFirst']);
export type NameOrder = z.infer<typeof nameOrderSchema>;

/** Where a field's text comes from. Columns count from 0. */
const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('column'), column: columnIndex }),
  z.object({ kind: z.literal('joined'), columns: z.array(columnIndex).min(1) }),
  z.object({
    kind: z.literal('namePart'),
    column: columnIndex,
    part: z.enum(['first', 'last']),
    /** For names with no comma. Without it, each name's own capitals decide. */
    order: nameOrderSchema.optional(),
  }),
  z.object({
    kind: z.literal('addressPart'),
    columns: z.array(columnIndex).min(1),
    part: addressPartSchema,
    /** All the parts that are taken from these columns. The others stay in the address. */
    parts: z.array(addressPartSchema),
  }),
  z.object({ kind: z.literal('fixed'), text: z.string() }),
]);
export type Origin = z.infer<typeof originSchema>;

const tidyStepSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['properCase', 'upperCase', 'firstPhone', 'secondPhone']) }),
  z.object({ kind: z.literal('prefix'), text: z.string().min(1) }),
  z.object({ kind: z.literal('pad'), length: z.int().min(1).max(40) }),
  z.object({ kind: z.literal('replace'), find: z.string().min(1), replaceWith: z.string() }),
]);
export type TidyStep = z.infer<typeof tidyStepSchema>;

const mappedFieldSchema = z.object({
  field: fieldSchema,
  origin: originSchema,
  /** Applied to the origin's text, in order. */
  tidy: z.array(tidyStepSchema).optional(),
  /** For a list field: take every value as an ID, or as a name, where Muster would otherwise decide. */
  sendAs: z.enum(['id', 'name']).optional(),
  /** In an upsert, whether carers who are already there get it. By default they get all but fixed values. */
  forExisting: z.boolean().optional(),
  /** In an update, it finds each row's carer, in place of the staff ID. */
  finds: z.boolean().optional(),
});
export type MappedField = z.infer<typeof mappedFieldSchema>;

export const mappingSchema = z.array(mappedFieldSchema);
export type Mapping = MappedField[];

/** The fields that can say who a row of an update is about. */
export const FINDERS = ['external_id', 'primary_email', 'ni_number', 'pps'] as const satisfies Field[];

export function finderOf(mapping: Mapping): Field {
  return mapping.find(({ finds }) => finds)?.field ?? 'external_id';
}

/** Finds carers by this field. If that is not the staff ID, any ID column is another system's, and is unmapped. */
export function withFinder(mapping: Mapping, finder: Field): Mapping {
  return mapping
    .filter(({ field }) => field !== 'external_id' || finder === field)
    .map(({ finds: _, ...mapped }) =>
      mapped.field === finder && finder !== 'external_id' ? { ...mapped, finds: true } : mapped,
    );
}

/** The fields that must be mapped. Muster supplies an update's names itself. */
export function requiredIn(mapping: Mapping, isUpdate: boolean): Field[] {
  return isUpdate ? [finderOf(mapping)] : REQUIRED_FIELDS;
}

export function columnsOf(origin: Origin): number[] {
  if (origin.kind === 'fixed') return [];
  return 'columns' in origin ? origin.columns : [origin.column];
}

/** The columns that a mapping reads, for all of its fields or for the wanted ones. */
export function columnsIn(mapping: Mapping, isWanted: (field: Field) => boolean = () => true): number[] {
  return [...new Set(mapping.flatMap(({ field, origin }) => (isWanted(field) ? columnsOf(origin) : [])))];
}

/** The same kind of origin, taken from other columns. There must be at least one. */
export function withColumns(origin: Origin, columns: number[]): Origin {
  if (origin.kind === 'fixed') return origin;
  return 'columns' in origin ? { ...origin, columns } : { ...origin, column: columns[0] ?? -1 };
}

export function inFieldOrder(mapping: Mapping): Mapping {
  return mapping.toSorted((a, b) => FIELD_NAMES.indexOf(a.field) - FIELD_NAMES.indexOf(b.field));
}

/** Adds a tidying step after a field's other steps. */
export function withStep(mapping: Mapping, field: Field, step: TidyStep): Mapping {
  return mapping.map((one) => (one.field === field ? { ...one, tidy: [...(one.tidy ?? []), step] } : one));
}

export const dateOrderSchema = z.enum(['dmy', 'mdy']);
export type DateOrder = z.infer<typeof dateOrderSchema>;

/** Something wrong, or possibly wrong, with a row. */
export interface RowIssue {
  /** Null when it concerns the whole row. */
  field: Field | null;
  /** Names the issue for code that must know it again. Its wording may change. */
  code?: 'shifted' | 'holdsRows' | 'cutShort';
  /** Rows with the same cause are listed together, as "14 rows: unknown position 'Snr Carer'". */
  cause: string;
  /** A full sentence about this row: what is wrong and what to do. */
  message: string;
  /** `message` without its advice about the file, for the Carers screen. */
  finding?: string;
  /** The cell's corrected text, where there is only one sensible correction. */
  fix?: string;
  /** It is an error only until a person says that the row, or the cell, is right as it is. */
  keepable?: true;
}
