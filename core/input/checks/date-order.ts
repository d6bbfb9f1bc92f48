import { type ByField, FIELDS, fieldEntries } from '../../contract/fields.ts';
import { columnsOf, type DateOrder, type Mapping } from '../../contract/mapping.ts';
import { groupBy } from '../../system/collections.ts';
import { sampleOf } from '../mapping/columns.ts';
import type { Table } from '../sheets/table.ts';
import { orderShownBy } from './dates.ts';

/** A column's distinct dates, by the order that each must be in. */
type Dates = Record<DateOrder | 'either', string[]>;

/** What is known of the order of dates, besides the dates themselves. */
export interface DateHints {
  /** The order that a heading gives, as “DOB (MM/DD/YYYY)” does. */
  stated?: ByField<DateOrder>;
  /** A reason to think that the month may be first, which ends the question that is then asked. */
  monthFirstSign?: string;
}

/** The order in which to read each date column. It is null, with a question, where Muster would have to guess. */
export function decideDateOrders(
  columns: ByField<string[]>,
  chosen: DateOrder | null,
  { stated = {}, monthFirstSign }: DateHints = {},
): { orders: ByField<DateOrder | null>; question: string | null } {
  const entries = fieldEntries(columns);
  if (chosen)
    return { orders: Object.fromEntries(entries.map(([field]) => [field, chosen])), question: null };

  const evidence = entries.map(([field, texts]) => ({ field, ...byOrder(texts) }));
  const orders: ByField<DateOrder | null> = {};
  let question: string | null = null;
  for (const column of evidence) {
    // A column that has no date which must be day first is in doubt if any other column is month first.
    const doubt = [column, ...(column.dmy.length > 0 ? [] : evidence)].find(leansMonthFirst);
    const reason = doubt
      ? onlyMonthFirst(doubt.mdy[0], FIELDS[doubt.field].label)
      : column.dmy.length === 0 && monthFirstSign;
    const said = stated[column.field];
    if (said && column[said === 'dmy' ? 'mdy' : 'dmy'].length === 0) {
      orders[column.field] = said;
    } else if (reason && column.either.length > 0) {
      orders[column.field] = null;
      question ??= `Do the dates put the day or the month first? '${column.either[0]}' in ${FIELDS[column.field].label} could be either, and ${reason}.`;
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

function byOrder(texts: string[]): Dates {
  const groups = groupBy(new Set(texts), orderShownBy);
  return { dmy: groups.get('dmy') ?? [], mdy: groups.get('mdy') ?? [], either: groups.get('either') ?? [] };
}

function leansMonthFirst({ dmy, mdy }: Dates): boolean {
  return mdy.length > dmy.length;
}

function onlyMonthFirst(date: string | undefined, label: string | undefined): string {
  return `'${date}' in ${label} can only be month first`;
}

/** One program writes all of a file's dates alike, so the headings and dates of unmapped columns count too. */
export function dateHintsIn(table: Table, mapping: Mapping, wasMonthFirst = false): DateHints {
  const statedIn = (heading = '') =>
    /\bmm?\W?dd?\W?yy/i.test(heading) ? 'mdy' : /\bdd?\W?mm?\W?yy/i.test(heading) ? 'dmy' : undefined;
  const stated = Object.fromEntries(
    mapping.map(({ field, origin }) => [field, statedIn(table.headings[columnsOf(origin)[0] ?? -1])]),
  );
  const sample = sampleOf(table);
  const signs = table.headings.flatMap((heading, column) => {
    if (statedIn(heading) === 'mdy') return `“${heading}” has the month first`;
    // Without a four-digit year, a sort code or a reference could pass for a date.
    const dates = byOrder(sample.flatMap(({ cells }) => cells[column]?.match(/^\S+\/\d{4}\b/) ?? []));
    return leansMonthFirst(dates) ? onlyMonthFirst(dates.mdy[0], heading) : [];
  });
  const lastTime = wasMonthFirst ? 'the last file with these headings had the month first' : undefined;
  return { stated, monthFirstSign: lastTime ?? signs[0] };
}
