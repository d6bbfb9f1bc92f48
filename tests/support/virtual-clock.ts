import type { Clock, Deadline } from '../../core/system/clock.ts';

const START = Date.parse('2026-03-02T09:00:00Z');

interface Timer {
  dueMs: number;
  fire(): void;
}

/**
 * How many turns of the event loop must pass quietly before a jump. The pacer's queue takes a few real timer
 * ticks between requests. They are counted, not timed, so that a busy machine changes nothing.
 */
function quietTicksBefore(jumpMs: number): number {
  if (jumpMs <= 25) return 1;
  return jumpMs <= 1000 ? 8 : 60;
}

/**
 * A clock for an engine and its server to share, on which waiting takes almost no real time. It stands still
 * while a request is on the wire, and otherwise jumps to its next timer.
 */
export class VirtualClock implements Clock {
  readonly #timers = new Set<Timer>();
  #nowMs = 0;
  #startMs = START;
  /** Each live deadline is a request. One that the server has parked does not count. */
  #onTheWire = 0;
  #quietTicks = 0;
  #ticker: NodeJS.Timeout | undefined;

  now(): Date {
    return new Date(this.#startMs + this.#nowMs);
  }

  /** Changes the time of day and leaves the timers as they are, as when a computer wakes. */
  setTime(time: Date): void {
    this.#startMs = time.getTime() - this.#nowMs;
  }

  monotonicMs(): number {
    return this.#nowMs;
  }

  sleep(durationMs: number, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve();
      const wake = () => {
        cancel();
        signal?.removeEventListener('abort', wake);
        resolve();
      };
      const cancel = this.#after(durationMs, wake);
      signal?.addEventListener('abort', wake);
    });
  }

  deadline(durationMs: number): Deadline {
    const controller = new AbortController();
    const cancel = this.#after(durationMs, () => controller.abort());
    this.#onTheWire++;
    const clear = () => {
      cancel();
      this.#onTheWire--;
    };
    return { signal: controller.signal, clear };
  }

  /** A server's sleep in the middle of a request. */
  async park(durationMs: number, signal?: AbortSignal): Promise<void> {
    this.#onTheWire--;
    await this.sleep(durationMs, signal);
    this.#onTheWire++;
  }

  /** Returns the function that cancels the timer. */
  #after(durationMs: number, fire: () => void): () => void {
    const timer = { dueMs: this.#nowMs + durationMs, fire };
    this.#timers.add(timer);
    this.#quietTicks = 0;
    this.#ticker ??= setTimeout(() => this.#tick());
    return () => {
      this.#timers.delete(timer);
      this.#quietTicks = 0;
    };
  }

  #tick(): void {
    const [next] = [...this.#timers].sort((one, other) => one.dueMs - other.dueMs);
    this.#ticker = next && setTimeout(() => this.#tick());
    this.#quietTicks = this.#onTheWire > 0 ? 0 : this.#quietTicks + 1;
    if (!next || this.#quietTicks < quietTicksBefore(next.dueMs - this.#nowMs)) return;
    this.#timers.delete(next);
    this.#quietTicks = 0;
    this.#nowMs = next.dueMs;
    next.fire();
  }
}
