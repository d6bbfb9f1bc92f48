import type { DateOrder } from '../../contract/mapping.ts';
import { saysNone } from '../../input/checks/cell-kinds.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { isNoDate, latestYearAhead, readDate } from '../../input/checks/dates.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';

/** Payroll systems write 1900 or 9999, or thereabouts, for "has not left". */
const EARLIEST_REAL = '1950';

const STILL_HERE = /^(no?|false|current|active|present|ongoing|still \w+|not applicable)$/i;

/** Makes the function that gives a row's leaving date, or `UNREADABLE_DATE`. */
export function leavingDateReader(
  column: number | null,
  { dateOrders, date1904, today }: CheckContext,
): (row: SheetRow) => string | undefined {
  if (column === null) return () => undefined;
  const usual = Object.values(dateOrders).includes('mdy') ? 'mdy' : 'dmy';
  const settings = { date1904, latestYear: latestYearAhead(today) };
  return ({ cells }) => {
    const text = cells[column];
    if (!text || saysNone(text) || isNoDate(text) || STILL_HERE.test(text)) return undefined;
    // This date is never sent, so one that fits only the other order is simply read that way.
    const readIn = (order: DateOrder | null) => readDate(text, { ...settings, order }).date;
    const date = readIn(usual) ?? readIn(null);
    if (!date) return UNREADABLE_DATE;
    return date > EARLIEST_REAL && date < String(settings.latestYear) ? date : undefined;
  };
}
