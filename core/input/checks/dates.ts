import { DateTime } from 'luxon';
import type { DateOrder } from '../../contract/mapping.ts';

export interface DateSettings {
  /** Null while the person has yet to say. */
  order: DateOrder | null;
  date1904: boolean;
  /** A two-digit year is the last such year up to this one. */
  latestYear: number;
}

export type DateFault = 'unreadable' | 'noSuchDay' | 'yearOnly' | 'otherOrder' | 'eitherOrder';
type DateReading = { date: string; fault?: never } | { date?: never; fault: DateFault };

const FIRST_YEAR = 1900;
const LAST_YEAR = 2099;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** Excel wrongly counts a 29 February 1900, so its later dates count from 30 December 1899, and not the 31st. */
const EPOCH_1900_MS = Date.UTC(1899, 11, 30);
const EPOCH_1904_MS = Date.UTC(1904, 0, 1);
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const TIME = /(?:T|,? +)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:Z|UTC|GMT|BST|[+-]\d\d(?::?\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const YEAR_FIRST = /^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)$/;
const YEAR_LAST = /^(\d\d?) ?[-–/\\. ] ?(\d\d?) ?[-–/\\. ] ?(\d{4}|\d\d)\.?$/;
// These two cannot both match a real date: the second has 19 or 20 where the first has its month.
const PACKED_YEAR_FIRST = /^((?:19|20)\d\d)(0\d|1[0-2])(\d\d)$/;
const PACKED_YEAR_LAST = /^(\d\d)(\d\d)((?:19|20)\d\d)$/;
const NAMED_MONTH = [
  /^(?<day>\d\d?)(?:st|nd|rd|th)?(?: of)?[-/. ]*(?<month>[a-z]{3,9})[-/., ]*(?<year>\d{4}|\d\d)$/i,
  /^(?<month>[a-z]{3,9})[-/. ]*(?<day>\d\d?)(?:st|nd|rd|th)?[-/., ]+(?<year>\d{4}|\d\d)$/i,
  /^(?<year>\d{4})[-/. ](?<month>[a-z]{3,9})[-/. ](?<day>\d\d?)$/i,
];
/** Excel's number for a day. Five digits reach back to 1927, and fewer could be a year or anything else. */
const SERIAL = /^[1-9]\d{4}(\.\d+)?$/;

/** Seconds or milliseconds since 1970, bare or as Microsoft's APIs wrap them. Eight digits are a packed date. */
const SINCE_1970 = /^(?:\\?\/Date\((-?\d+)(?:[+-]\d{4})?\)\\?\/|(-?[1-9]\d{10,12})|(-?[1-9]\d{8,9}))$/;
/** A date and time such as 202006140930. If it divides into whole hours, it is milliseconds since 1970 instead. */
const PACKED_TIME = /^((?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d)[0-2]\d(?:[0-5]\d){1,2}$/;
const IN_UTC = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)? ?(?:Z|UTC|\+00(?::?00)?)$/i;
/** What systems put where there is no date: nothing, zeros, or the first or last day that they can hold. */
const NO_DATE = [
  /^[0\s/.:_-]*$/,
  /^(?:0?1(?:st)?\W?(?:0?1|jan\w*)\W?(?:1900|1753|0001)|(?:1900|1753|0001)\W?01\W?01)$/i,
  /^(?:1899\D12\D3[01]|3[01]\D(?:12|dec\w*)\D1899|00\D01\D1900|12\D30\D1899)$/i,
  /^(?:(?:31(?:st)?\W?(?:12|dec\w*)|12\D31)\W?(?:9999|2999|2099|4712)|(?:9999|2999|2099|4712)\W?12\W?31|2958465)$/i,
  /^\\?\/Date\((?:-62135596800000|-2208988800000|253402\d{9})\D/,
];

export function isNoDate(text: string): boolean {
  const bare = bareDate(text);
  return NO_DATE.some((pattern) => pattern.test(bare));
}

function momentOf(text: string): number | undefined {
  if (PACKED_TIME.test(text) && Number(text) % HOUR_MS !== 0) return undefined;
  const [, wrapped, ms = wrapped, seconds] = SINCE_1970.exec(text) ?? [];
  if (ms || seconds) return ms ? Number(ms) : Number(seconds) * 1000;
  const [, day, time] = IN_UTC.exec(text) ?? [];
  if (!day || !time?.startsWith('23')) return undefined;
  return DateTime.fromISO(`${day}T${time}Z`).toMillis() || undefined;
}

/**
 * Reads a date as `yyyy-mm-dd`. A moment in UTC is the day that it then was in the UK and Ireland. Any other time
 * after a date is ignored, so the day is the one written.
 */
export function readDate(text: string, settings: DateSettings): DateReading {
  const momentMs = text.length > 8 ? momentOf(text) : undefined;
  if (momentMs !== undefined) {
    const { isValid, year, month, day } = DateTime.fromMillis(momentMs, { zone: 'Europe/London' });
    return isValid ? calendarDay(year, month, day) : { fault: 'unreadable' };
  }
  const bare = bareDate(text);

  const yearFirst = YEAR_FIRST.exec(bare) ?? PACKED_YEAR_FIRST.exec(bare);
  if (yearFirst) return calendarDay(Number(yearFirst[1]), Number(yearFirst[2]), Number(yearFirst[3]));

  const parts = yearLastParts(bare, settings.latestYear);
  if (parts) return readInOrder(parts.first, parts.second, parts.year, settings.order);

  if (SERIAL.test(bare)) return readSerial(Number(bare), settings.date1904);
  if (/^\d{4}$/.test(bare)) return { fault: 'yearOnly' };
  return readNamedMonth(bare, settings.latestYear);
}

/** The order that a date must be in, `either` if the order changes the day, and null if it does not matter. */
export function orderShownBy(text: string): DateOrder | 'either' | null {
  const parts = yearLastParts(bareDate(text), LAST_YEAR);
  if (!parts || parts.first === parts.second) return null;
  const { first, second, year } = parts;
  const dayFirst = exists(year, second, first);
  if (exists(year, first, second)) return dayFirst ? 'either' : 'mdy';
  return dayFirst ? 'dmy' : null;
}

function bareDate(text: string): string {
  return (text.includes(':') ? text.replace(TIME, '') : text.replace(PACKED_TIME, '$1')).replace(WEEKDAY, '');
}

/** The numbers of a date such as 03/04/90, in which either of the first two may be the day. */
function yearLastParts(bare: string, latestYear: number) {
  const [, first, second, year] = YEAR_LAST.exec(bare) ?? PACKED_YEAR_LAST.exec(bare) ?? [];
  return year ? { first: Number(first), second: Number(second), year: fullYear(year, latestYear) } : null;
}

function readInOrder(first: number, second: number, year: number, order: DateOrder | null): DateReading {
  const dayFirst = calendarDay(year, second, first);
  const monthFirst = calendarDay(year, first, second);
  const [wanted, other] = order === 'mdy' ? [monthFirst, dayFirst] : [dayFirst, monthFirst];

  if (other.fault || first === second) return wanted;
  if (order === null) return wanted.date ? { fault: 'eitherOrder' } : other;
  return wanted.date ? wanted : { fault: 'otherOrder' };
}

function readNamedMonth(bare: string, latestYear: number): DateReading {
  for (const pattern of NAMED_MONTH) {
    const { day, month, year } = pattern.exec(bare)?.groups ?? {};
    if (!day || !month || !year) continue;
    const index = MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));
    if (index >= 0) return calendarDay(fullYear(year, latestYear), index + 1, Number(day));
  }
  return { fault: 'unreadable' };
}

function readSerial(serial: number, date1904: boolean): DateReading {
  const date = new Date((date1904 ? EPOCH_1904_MS : EPOCH_1900_MS) + Math.floor(serial) * DAY_MS);
  return calendarDay(date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate());
}

function fullYear(year: string, latestYear: number): number {
  return year.length === 4 ? Number(year) : latestYear - ((latestYear - Number(year)) % 100);
}

function calendarDay(year: number, month: number, day: number): DateReading {
  if (year < FIRST_YEAR || year > LAST_YEAR) return { fault: 'unreadable' };
  if (!exists(year, month, day)) return { fault: 'noSuchDay' };
  return { date: `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}` };
}

/** In UTC, because a local calendar can lack a day: Samoa had no 30 December 2011. */
function exists(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month, 1);
}

/** The latest year that a start or leaving date with a two-digit year may be in. */
export function latestYearAhead(today: Date): number {
  return today.getFullYear() + 10;
}
