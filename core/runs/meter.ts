import type { Progress } from '../contract/runs.ts';
import type { Clock } from '../system/clock.ts';

/** The rate is taken over this many rows, so that it follows a change of pace. */
const RECENT_ROWS = 40;

/** Keeps track of how a run is getting on. */
export class Meter {
  activity = 'Starting.';
  rowsLeft = 0;
  readonly #clock: Clock;
  #doneAtMs: number[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  rowDone(): void {
    this.rowsLeft--;
    this.#doneAtMs = [...this.#doneAtMs.slice(1 - RECENT_ROWS), this.#clock.monotonicMs()];
  }

  get progress(): Progress {
    const [firstMs = 0, ...later] = this.#doneAtMs;
    const elapsedMs = this.#clock.monotonicMs() - firstMs;
    const rowsPerSecond = later.length >= 2 && elapsedMs > 0 ? (later.length * 1000) / elapsedMs : null;
    const secondsLeft = rowsPerSecond && Math.ceil(this.rowsLeft / rowsPerSecond);
    return { activity: this.activity, rowsPerSecond, secondsLeft };
  }
}
