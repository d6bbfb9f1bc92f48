import { z } from 'zod';
import { listed } from './words.ts';

export const DAY_NAMES = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** By this computer's clock. Days count from 1 for Monday. */
export const scheduleSchema = z.object({
  days: z.array(z.int().min(1).max(7)).min(1, 'Choose at least one day.'),
  times: z
    .array(z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time such as 07:00.'))
    .min(1)
    .max(24),
});
export type Schedule = z.infer<typeof scheduleSchema>;

/** "Weekdays at 07:00", "Mondays and Thursdays at 07:00 and 13:00". */
export function describeSchedule(schedule: Schedule): string {
  const days = [...new Set(schedule.days)].sort();
  const usual: Record<string, string> = { '1234567': 'Every day', '12345': 'Weekdays', '67': 'Weekends' };
  const when = usual[days.join('')] ?? listed(days.map((day) => `${DAY_NAMES[day - 1]}s`));
  return `${when} at ${listed([...new Set(schedule.times)].sort())}`;
}
