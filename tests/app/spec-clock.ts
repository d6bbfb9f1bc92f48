import { type Clock, systemClock } from '../../core/system/clock.ts';

const HURRIED_SPEED = 10;

/** Real time, until a spec has something to wait for. A Muster and its office's OneTouch share one. */
export class SpecClock implements Clock {
  #speed = 1;
  #hurriedSinceMs = 0;
  #skippedMs = 0;

  /** From now on, pacing and backing off take a tenth of the time. The time of day is not affected. */
  hurry(): void {
    if (this.#speed === HURRIED_SPEED) return;
    this.#hurriedSinceMs = systemClock.monotonicMs();
    this.#speed = HURRIED_SPEED;
  }

  /** Moves the time of day on, as when a computer wakes. */
  skipTo(time: Date): void {
    this.#skippedMs = time.getTime() - Date.now();
  }

  now(): Date {
    return new Date(Date.now() + this.#skippedMs);
  }

  monotonicMs(): number {
    return this.#hurriedSinceMs + (systemClock.monotonicMs() - this.#hurriedSinceMs) * this.#speed;
  }

  sleep(durationMs: number, signal?: AbortSignal): Promise<void> {
    return systemClock.sleep(durationMs / this.#speed, signal);
  }

  deadline = systemClock.deadline;
}
