import { Refusal } from '../contract/result.ts';
import type { Clock } from './clock.ts';

const POLL_MS = 500;

export interface Patience {
  clock: Clock;
  /** Called once, with why there is a wait. */
  onWait(message: string): void;
  signal?: AbortSignal;
  /** By default there is no limit. */
  maxWaitMs?: number;
}

/** Tries something until it is no longer refused as `inUse`. Giving up throws that refusal. */
export async function inTurn<T>(use: () => T | Promise<T>, patience: Patience): Promise<T> {
  const { clock, onWait, signal, maxWaitMs = Infinity } = patience;
  for (let waitedMs = 0; ; waitedMs += POLL_MS) {
    try {
      return await use();
    } catch (error) {
      if (!(error instanceof Refusal && error.problem.code === 'inUse') || waitedMs >= maxWaitMs) throw error;
      if (waitedMs === 0) onWait(error.message);
      await clock.sleep(POLL_MS, signal);
      if (signal?.aborted) throw error;
    }
  }
}
