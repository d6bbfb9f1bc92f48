import Bottleneck from 'bottleneck';
import type { Clock } from '../clock.ts';

/** Who goes first when several requests are waiting. */
export type Priority = 'signIn' | 'followUp' | 'fresh';
const RANKS: Record<Priority | 'hold', number> = { hold: 0, signIn: 1, followUp: 3, fresh: 5 };

/** A second's requests are spread over 1.04 s, so that uneven delays on the way cannot bunch them. */
const WINDOW_MARGIN = 1.04;
/** The queue picks the next request this long before it is due, since picking takes a few timer ticks. */
const LEAD_MS = 20;

/**
 * Spaces the requests of one connection. Bottleneck only queues: its own timers let nine requests start in a
 * second, and more after a stall. The spacing is measured here, from the moment each request really left.
 */
export class Pacer {
  readonly #clock: Clock;
  readonly #requestsPerSecond: () => number;
  readonly #queue = new Bottleneck({ maxConcurrent: 1 });
  readonly #closed = new AbortController();
  #departuresMs: number[] = [];
  #heldUntilMs = 0;

  constructor(clock: Clock, requestsPerSecond: () => number) {
    this.#clock = clock;
    this.#requestsPerSecond = requestsPerSecond;
  }

  /**
   * Runs `start` in its turn, or returns null if `signal` aborts first. The next turn is timed from the call
   * of `left`, so requests overlap while they wait for their replies.
   */
  async pace<T>(
    priority: Priority,
    signal: AbortSignal,
    start: (left: () => void) => Promise<T>,
  ): Promise<T | null> {
    // With no limit there is nothing to queue for, and the queue's timers would be most of a request's time.
    if (this.#requestsPerSecond() === Infinity && this.#heldUntilMs <= this.#clock.monotonicMs()) {
      return signal.aborted ? null : start(() => {});
    }
    const left = await this.#turn(priority, signal);
    return left && start(left).finally(left);
  }

  /** Holds back every request. */
  hold(durationMs: number): void {
    this.#heldUntilMs = Math.max(this.#heldUntilMs, this.#clock.monotonicMs() + durationMs);
    void this.#queue.schedule({ priority: RANKS.hold }, () =>
      this.#waitUntilDue(LEAD_MS, this.#closed.signal),
    );
  }

  close(): void {
    this.#closed.abort();
  }

  #turn(priority: Priority, signal: AbortSignal): Promise<(() => void) | null> {
    return new Promise((resolve) => {
      const giveUp = () => resolve(null);
      if (signal.aborted) return giveUp();
      signal.addEventListener('abort', giveUp);
      void this.#queue.schedule({ priority: RANKS[priority] }, async () => {
        await this.#waitUntilDue(0, signal);
        signal.removeEventListener('abort', giveUp);
        if (signal.aborted) return;
        await new Promise<void>((left) => resolve(left));
        const nowMs = this.#clock.monotonicMs();
        this.#departuresMs = [...this.#departuresMs.filter((pastMs) => pastMs > nowMs - 2000), nowMs];
        await this.#waitUntilDue(LEAD_MS, this.#closed.signal);
      });
    });
  }

  async #waitUntilDue(earlyMs: number, signal: AbortSignal): Promise<void> {
    // A timer can fire early, and a hold can arrive meanwhile, so the clock has the last word.
    while (!signal.aborted) {
      const waitMs = this.#dueMs() - earlyMs - this.#clock.monotonicMs();
      if (waitMs <= 0) return;
      await this.#clock.sleep(Math.ceil(waitMs), signal);
    }
  }

  #dueMs(): number {
    const rate = this.#requestsPerSecond();
    if (rate === Infinity) return this.#heldUntilMs;
    const perWindow = Math.ceil(rate);
    const gapMs = 1000 / rate;
    const afterLast = (this.#departuresMs.at(-1) ?? -Infinity) + gapMs;
    const afterWindow = (this.#departuresMs.at(-perWindow) ?? -Infinity) + perWindow * gapMs * WINDOW_MARGIN;
    return Math.max(afterLast, afterWindow, this.#heldUntilMs);
  }
}
