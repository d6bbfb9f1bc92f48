import type { AccountLists, Field, ListEntry } from '../../contract/fields.ts';
import { columnsIn, inFieldOrder, type Mapping } from '../../contract/mapping.ts';
import { memoized } from '../../system/collections.ts';
import { sameEntries } from '../checks/nearest-entries.ts';
import type { Table } from '../sheets/table.ts';
import { type Column, readColumns } from './columns.ts';
import { share } from './value-shapes.ts';

const BY_VALUES = ['location', 'area', 'position', 'status'] as const;
export type FieldByValues = (typeof BY_VALUES)[number];

/** A column whose values are the entries of one of the account's lists. */
export interface ListColumn {
  field: FieldByValues;
  column: number;
  isSure: boolean;
}

const SHARE = { sure: 0.9, worthOffering: 0.5 };
const MOST_DISTINCT = 100;

export function unmappedListFields(mapping: Mapping): FieldByValues[] {
  return BY_VALUES.filter((field) => !mapping.some((mapped) => mapped.field === field));
}

/** Offices often say "Branch" for what OneTouch calls a location, and OneTouch does not list its branches. */
export function branchColumnIn(mapping: Mapping): number | undefined {
  const origin = mapping.find(({ field }) => field === 'branch')?.origin;
  return origin?.kind === 'column' ? origin.column : undefined;
}

/** The unmapped columns of words whose headings say nothing either way, such as "Department", and any for Branch. */
export function spareColumns(table: Table, mapping: Mapping, settled: number[] = []): Column[] {
  const used = [...columnsIn(mapping), ...settled];
  return readColumns(table).filter(
    ({ index, isLastResort, own, ruledOut, meanings, values }) =>
      index === branchColumnIn(mapping) ||
      (!used.includes(index) &&
        !isLastResort &&
        !own &&
        !ruledOut &&
        meanings.size === 0 &&
        new Set(values).size <= MOST_DISTINCT &&
        share(values, (value) => /^\p{L}[^@]{3}/u.test(value)) >= SHARE.worthOffering),
  );
}

/** A column is sure only if no other fits its field, and it fits no other field. */
export function findListColumns(
  columns: Column[],
  fields: FieldByValues[],
  lists: AccountLists,
): ListColumn[] {
  const fits = fields.flatMap((field) => {
    const entriesFor = memoized((text): ListEntry[] => sameEntries(field, text, lists[field] ?? []));
    return columns.flatMap(({ index, values }) => {
      const known = share(values, (value) => entriesFor(value).length > 0);
      // A login or a uniform can be Active for everyone too.
      const isTelling = field !== 'status' || new Set(values.flatMap(entriesFor)).size > 1;
      return known < SHARE.worthOffering
        ? []
        : { field, column: index, isSure: known >= SHARE.sure && isTelling };
    });
  });
  const hasRival = (one: ListColumn) =>
    fits.some((other) => other !== one && (other.field === one.field || other.column === one.column));
  return fits.map((one) => ({ ...one, isSure: one.isSure && !hasRival(one) }));
}

export function withColumn(mapping: Mapping, { field, column }: { field: Field; column: number }): Mapping {
  const others = mapping.filter((one) => one.field !== 'branch' || branchColumnIn(mapping) !== column);
  return inFieldOrder([...others, { field, origin: { kind: 'column', column } }]);
}
