import { saysNone } from '../../input/checks/cell-kinds.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { isNoDate, latestYearAhead, readDate } from '../../input/checks/dates.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';

/** Payroll systems write 1900 or 9999, or thereabouts, for "has not left". */
const EARLIEST_REAL = '1950';

/** A start this long after a leaving date is a rehire's. A sooner one may be that of a recruit who withdrew. */
const REHIRED_AFTER_MS = 31 * 86_400_000;
const STILL_HERE = /^(no?|false|current|active|present|ongoing|still \w+|not applicable)$/i;

/** Makes the function that gives a row's leaving date, or `UNREADABLE_DATE`. */
export function leavingDateReader(
  column: number | null,
  { mapping, dateOrders, date1904, today }: CheckContext,
): (row: SheetRow) => string | undefined {
  if (column === null) return () => undefined;
  const usual = Object.values(dateOrders).includes('mdy') ? 'mdy' : 'dmy';
  const settings = { date1904, latestYear: latestYearAhead(today) };
  const start = mapping.find(({ field }) => field === 'date_start');
  // These dates are not sent from here, so one that fits only the other order is simply read that way.
  const read = (text: string) =>
    readDate(text, { ...settings, order: usual }).date ?? readDate(text, { ...settings, order: null }).date;
  return ({ cells }) => {
    const text = cells[column];
    if (!text || saysNone(text) || isNoDate(text) || STILL_HERE.test(text)) return undefined;
    const date = read(text);
    if (!date) return UNREADABLE_DATE;
    const startedOn = start && read(fieldText(start, cells));
    if (startedOn && Date.parse(startedOn) - Date.parse(date) > REHIRED_AFTER_MS) return undefined;
    return date > EARLIEST_REAL && date < String(settings.latestYear) ? date : undefined;
  };
}
