export const DAY_MS = 86_400_000;
/** A longer step forward may be a wrong date. */
const LONGEST_BELIEVED_MS = 31 * DAY_MS;
/** The day of such a jump, and two more. */
const DAYS_TO_BELIEVE = 3;

/**
 * The time by which values grow old. It follows the computer's clock, but never goes back, and takes a long jump forward
 * only once Muster has been opened on two more days. All of its times are in milliseconds.
 */
export interface RetentionClock {
  /** The computer's time when it was last believed, and how far a clock that was right would have come. */
  believedMs: number;
  furthestMs: number;
  /** Added to the computer's time, it gives this clock's. */
  skewMs: number;
  /** The days, counted from 1970, on which Muster has been opened since a jump that is not believed yet. */
  doubtedDays: number[];
}

export function clockFrom(nowMs: number): RetentionClock {
  return { believedMs: nowMs, furthestMs: nowMs, skewMs: 0, doubtedDays: [] };
}

/** The clock after a look at the computer's. `isVouchedFor` says that a person has asked for values to be removed now. */
export function advance(clock: RetentionClock, nowMs: number, isVouchedFor = false): RetentionClock {
  const { believedMs, furthestMs, skewMs } = clock;
  const stepMs = nowMs - believedMs;
  if (stepMs > LONGEST_BELIEVED_MS && !isVouchedFor) {
    const today = Math.floor(nowMs / DAY_MS);
    const doubtedDays = [...clock.doubtedDays.filter((day) => day < today), today];
    if (doubtedDays.length < DAYS_TO_BELIEVE) return { ...clock, doubtedDays };
  }
  // A clock that was slow, and has been put right, comes back over time that has been counted once already.
  const passedMs = Math.max(0, nowMs >= furthestMs ? nowMs - furthestMs : stepMs);
  return {
    believedMs: nowMs,
    furthestMs: furthestMs + passedMs,
    skewMs: skewMs + passedMs - stepMs,
    doubtedDays: [],
  };
}

export function timeOn({ believedMs, skewMs }: RetentionClock, plusDays = 0): string {
  return new Date(believedMs + skewMs + plusDays * DAY_MS).toISOString();
}

/** When, by the retention clock, something happened between two looks. A date from outside that time counts as now. */
export function timeBetween(
  before: RetentionClock,
  after: RetentionClock,
  computerTime: string | null,
): string {
  const atMs = Date.parse(computerTime ?? '');
  const isBetween = atMs >= before.believedMs && atMs <= after.believedMs && before.skewMs === after.skewMs;
  return isBetween ? new Date(atMs + after.skewMs).toISOString() : timeOn(after);
}
