import { type ByField, FIELDS, type Field, fieldEntries } from '../../contract/fields.ts';
import type { DateOrder } from '../../contract/mapping.ts';
import { groupBy } from '../../system/collections.ts';
import type { Table } from '../sheets/table.ts';
import { orderShownBy } from './dates.ts';

/** A column's distinct dates, by the order that each must be in. */
type Evidence = { field: Field } & Record<DateOrder | 'either', string[]>;

/**
 * The order in which to read each date column. It is null, with a question, where Muster would have to guess.
 * `wasMonthFirst` says that the last file with these headings had the month first.
 */
export function decideDateOrders(
  columns: ByField<string[]>,
  chosen: DateOrder | null,
  wasMonthFirst = false,
): { orders: ByField<DateOrder | null>; question: string | null } {
  const entries = fieldEntries(columns);
  if (chosen)
    return { orders: Object.fromEntries(entries.map(([field]) => [field, chosen])), question: null };

  const evidence = entries.map(([field, texts]) => ({ field, ...byOrder(texts) }));
  const orders: ByField<DateOrder | null> = {};
  let question: string | null = null;
  for (const column of evidence) {
    const doubt = reasonToDoubt(column, evidence);
    if ((doubt || (wasMonthFirst && column.dmy.length === 0)) && column.either.length > 0) {
      orders[column.field] = null;
      question ??= ask(column, doubt);
    } else {
      orders[column.field] = column.dmy.length === 0 && column.mdy.length > 0 ? 'mdy' : 'dmy';
    }
  }
  return { orders, question };
}

/** The order that most of a column's dates must be in. Null if as many need one order as the other. */
export function usualOrderIn({ rows }: Table, column: number): DateOrder | null {
  const { dmy, mdy } = byOrder(rows.map(({ cells }) => cells[column] ?? ''));
  if (dmy.length === mdy.length) return null;
  return dmy.length > mdy.length ? 'dmy' : 'mdy';
}

function byOrder(texts: string[]): Omit<Evidence, 'field'> {
  const groups = groupBy(new Set(texts), orderShownBy);
  return { dmy: groups.get('dmy') ?? [], mdy: groups.get('mdy') ?? [], either: groups.get('either') ?? [] };
}

/** The column whose month-first dates make it unsafe to read this one day first. */
function reasonToDoubt(column: Evidence, all: Evidence[]): Evidence | undefined {
  const leansMonthFirst = ({ dmy, mdy }: Evidence) => mdy.length > dmy.length;
  if (leansMonthFirst(column)) return column;
  return column.dmy.length > 0 ? undefined : all.find(leansMonthFirst);
}

function ask(column: Evidence, doubt: Evidence | undefined): string {
  const reason = doubt
    ? `'${doubt.mdy[0]}' in ${FIELDS[doubt.field].label} can only be month first`
    : 'the last file with these headings had the month first';
  return (
    `Do the dates put the day or the month first? '${column.either[0]}' in ${FIELDS[column.field].label} ` +
    `could be either, and ${reason}.`
  );
}
