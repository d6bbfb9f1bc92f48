import { z } from 'zod';

const heading = z.string().min(1);

/**
 * A test that a row must pass to be imported. It names its column by heading, so that it can be used again on
 * next week's rows. Case is ignored, and '' in `texts` is an empty cell.
 */
export const rowConditionSchema = z.discriminatedUnion('test', [
  z.object({ heading, test: z.enum(['is', 'isNot', 'contains']), texts: z.array(z.string()).min(1) }),
  /** A date from that many days ago to today, both included. */
  z.object({ heading, test: z.literal('inLastDays'), days: z.int().min(0) }),
]);
export type RowCondition = z.infer<typeof rowConditionSchema>;
