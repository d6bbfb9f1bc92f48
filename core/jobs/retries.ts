import { CAUSES } from '../contract/causes.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';

const FIRST_WAIT_MS = 60_000;
/** Only attempts and the waits between them count, so a computer that sleeps meanwhile loses none of this time. */
const TRIES_FOR_MS = 60 * 60_000;

/**
 * For an attempt that ended with a passing failure: since when the job has been failing and, if the attempt was
 * scheduled, when to try again. Each wait is as long as all the time spent so far.
 */
export function retryAfter(
  { causes: [cause] = [], trigger, startedAt }: StoredAttempt,
  earlier: StoredAttempt | undefined,
  tookMs: number,
  now: Date,
): Pick<StoredAttempt, 'failingSince' | 'retryAt' | 'retriedMs'> {
  if (!cause || !CAUSES[cause].isPassing) return {};
  const failingSince = earlier?.failingSince ?? startedAt;
  const spentMs = (earlier?.retriedMs ?? 0) + tookMs;
  if (trigger !== 'schedule' || spentMs >= TRIES_FOR_MS) return { failingSince };
  const waitMs = Math.min(Math.max(FIRST_WAIT_MS, spentMs), TRIES_FOR_MS - spentMs);
  return {
    failingSince,
    retryAt: new Date(now.getTime() + waitMs).toISOString(),
    retriedMs: spentMs + waitMs,
  };
}
