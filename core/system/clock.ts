import { setTimeout as sleep } from 'node:timers/promises';

export interface Deadline {
  signal: AbortSignal;
  clear(): void;
}

/** All of the engine's time, so that tests can run minutes of backing off in an instant. */
export interface Clock {
  now(): Date;
  /** For measuring intervals: unaffected by changes to the time of day. */
  monotonicMs(): number;
  /** Returns early, without throwing, when `signal` aborts. */
  sleep(durationMs: number, signal?: AbortSignal): Promise<void>;
  /** Bounds one request. It must be cleared when the request ends. */
  deadline(durationMs: number): Deadline;
}

export const systemClock: Clock = {
  now: () => new Date(),
  monotonicMs: () => performance.now(),
  sleep: (durationMs, signal) => sleep(durationMs, undefined, { signal }).catch(() => undefined),
  deadline(durationMs) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), durationMs);
    return { signal: controller.signal, clear: () => clearTimeout(timer) };
  },
};
