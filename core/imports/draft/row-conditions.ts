import { DateTime } from 'luxon';
import type { RowCondition } from '../../contract/conditions.ts';
import type { DateOrder } from '../../contract/mapping.ts';
import { readDate } from '../../input/checks/dates.ts';
import { valueKey } from '../../input/checks/list-values.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import { columnHeaded } from '../../input/tables/headings.ts';

export function textTest(test: 'is' | 'isNot' | 'contains', texts: string[]): (text: string) => boolean {
  const keys = texts.map(valueKey);
  if (test === 'contains') return (text) => keys.some((key) => valueKey(text).includes(key));
  return (text) => keys.includes(valueKey(text)) === (test === 'is');
}

/** The headings that conditions name and the table lacks. */
export function headingsLacking(table: Table, conditions: RowCondition[]): string[] {
  return conditions.filter(({ heading }) => columnHeaded(table, heading) < 0).map(({ heading }) => heading);
}

/** The columns that conditions read dates from. */
export function dateFilterColumns(table: Table, conditions: RowCondition[]): number[] {
  return conditions
    .filter(({ test }) => test === 'inLastDays')
    .map(({ heading }) => columnHeaded(table, heading));
}

export function conditionsTest(
  table: Table,
  conditions: RowCondition[],
  orderOf: (column: number) => DateOrder,
): (row: SheetRow) => boolean {
  const today = DateTime.now();
  const isRecent = (days: number, order: DateOrder) => {
    const [first, last] = [today.minus({ days }).toISODate() ?? '', today.toISODate() ?? ''];
    return (text: string) => {
      const { date } = readDate(text, { order, date1904: table.date1904, latestYear: today.year });
      return date !== undefined && date >= first && date <= last;
    };
  };
  const tests = conditions.map((condition) => {
    const column = columnHeaded(table, condition.heading);
    const passes =
      condition.test === 'inLastDays'
        ? isRecent(condition.days, orderOf(column))
        : textTest(condition.test, condition.texts);
    return ({ cells }: SheetRow) => passes(cells[column] ?? '');
  });
  return (row) => tests.every((test) => test(row));
}
