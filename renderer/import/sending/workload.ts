import type { Review } from '../../../core/contract/review.ts';

/** A run reads back each of its first writes, and one in twenty after those. */
const FIRST_READ_BACK = 50;
const LATER_READ_BACK = 1 / 20;

/** How many carers a send could write to. One who is not yet compared may turn out to need nothing. */
export function mostWrites({ plan, counts }: Review): number {
  if (!plan) return counts.ready;
  return plan.counts.new + plan.counts.changed + plan.counts.uncompared + plan.archives;
}

/** Roughly how many requests a send makes. An update looks the carer up first. */
export function mostRequests(review: Review): number {
  const writes = mostWrites(review);
  const lookups = writes - (review.plan?.counts.new ?? 0);
  return writes + lookups + Math.min(writes, FIRST_READ_BACK) + writes * LATER_READ_BACK;
}
