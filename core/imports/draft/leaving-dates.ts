import { DateTime } from 'luxon';
import { saysNone } from '../../input/checks/cell-kinds.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { isNoDate, readDate } from '../../input/checks/dates.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';

/** Payroll systems write 1900, or thereabouts, for "has not left". */
const EARLIEST_REAL = '1950';
const YEARS_AHEAD = 10;

const STILL_HERE = /^(no?|false|current|active|present|ongoing|still \w+|not applicable)$/i;

/** Makes the function that gives a row's leaving date if that is before today, or `UNREADABLE_DATE`. */
export function pastLeavingDate(
  column: number | null,
  { dateOrders, date1904, today }: CheckContext,
): (row: SheetRow) => string | undefined {
  if (column === null) return () => undefined;
  const usual = Object.values(dateOrders).includes('mdy') ? 'mdy' : 'dmy';
  const settings = { date1904, latestYear: today.getFullYear() + YEARS_AHEAD };
  const todayText = DateTime.fromJSDate(today).toFormat('yyyy-MM-dd');
  return ({ cells }) => {
    const text = cells[column];
    if (!text || saysNone(text) || isNoDate(text) || STILL_HERE.test(text)) return undefined;
    // This date is never sent, so one that fits only the other order is simply read that way.
    const readings = [
      readDate(text, { ...settings, order: usual }),
      readDate(text, { ...settings, order: null }),
    ];
    const [date] = readings.flatMap((reading) => ('date' in reading ? reading.date : []));
    if (!date) return UNREADABLE_DATE;
    return date > EARLIEST_REAL && date < todayText ? date : undefined;
  };
}
