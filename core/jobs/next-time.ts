import { DateTime } from 'luxon';
import type { Schedule } from '../contract/schedule.ts';

/**
 * The first scheduled time after a moment. Each day and time stands for exactly one moment: a time that the
 * clocks skip is an hour later, and one that they repeat is its first.
 */
export function nextTime({ days, times }: Schedule, after: Date, zone = 'system'): Date {
  const today = DateTime.fromJSDate(after, { zone }).startOf('day');
  const moments = Array.from({ length: 8 }, (_, ahead) => today.plus({ days: ahead }))
    .filter(({ weekday }) => days.includes(weekday))
    .flatMap((day) => times.map((time) => DateTime.fromISO(`${day.toISODate()}T${time}`, { zone })))
    .map((moment) => Math.min(...moment.getPossibleOffsets().map((one) => one.toMillis())));
  return new Date(Math.min(...moments.filter((moment) => moment > after.getTime())));
}
