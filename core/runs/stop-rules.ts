import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import type { Clock } from '../system/clock.ts';
import type { RowResult } from './row-result.ts';

const MAX_OUTAGES_RUNNING = 3;
const SETTLING_MS = 5000;
/** These leave a little time for lookups. After the rest, OneTouch or the disk is in no state for any. */
const GENTLE_STOPS: Stop['code'][] = ['paused', 'asked', 'wrongRoute', 'notAsSent', 'blanksFields'];

export const UNAVAILABLE: Stop = {
  code: 'unavailable',
  message: 'OneTouch seems to be down. Carry on with the run when it is working again.',
};

/** Decides when a run must stop, and signals it to the rows in flight. */
export class StopRules {
  readonly #maxErrors: number;
  readonly #clock: Clock;
  readonly #suspects = new Set<number>();
  #sending = new AbortController();
  #settling = new AbortController();
  #stop: Stop | null = null;
  #failed = 0;
  #outages = 0;
  #outagesRunning = 0;

  constructor(maxErrors: number, clock: Clock) {
    this.#maxErrors = maxErrors === -1 ? Infinity : maxErrors;
    this.#clock = clock;
  }

  get stop(): Stop | null {
    if (this.#stop?.code !== 'maxErrors') return this.#stop;
    // There is nothing to fix in rows that failed only because OneTouch was down.
    return this.#failed > 0 && this.#outages === this.#failed ? UNAVAILABLE : this.#tooManyErrors();
  }

  get signals(): { sending: AbortSignal; settling: AbortSignal } {
    return { sending: this.#sending.signal, settling: this.#settling.signal };
  }

  /** The first reason stands, except that anything outranks too many errors, which may yet be withdrawn. */
  stopWith(stop: Stop): void {
    if (!this.#stop || this.#stop.code === 'maxErrors') this.#stop = stop;
    this.#sending.abort();
    // Nobody is waiting on this stop, and its suspects need their lookups however slow the pace.
    if (stop.code === 'maxErrors') return;
    const settling = this.#settling;
    if (!GENTLE_STOPS.includes(stop.code)) settling.abort();
    else void this.#clock.sleep(SETTLING_MS, settling.signal).then(() => settling.abort());
  }

  /** Counts failures that were known without sending anything. */
  countKnown(failed: number): void {
    this.#failed += failed;
    this.#checkErrors();
  }

  suspect(rowNumber: number): void {
    this.#suspects.add(rowNumber);
    this.#checkErrors();
  }

  count(rowNumber: number, result: RowResult): void {
    this.#suspects.delete(rowNumber);
    if (result.outcome === 'failed' && !result.isNoError) this.#failed++;
    if (result.retryable) this.#outages++;
    if (result.outcome !== 'notSent') this.#outagesRunning = result.retryable ? this.#outagesRunning + 1 : 0;
    if (this.#outagesRunning >= MAX_OUTAGES_RUNNING) this.stopWith(UNAVAILABLE);
    this.#checkErrors();
  }

  /** With no row in flight: lifts a stop that was made for suspects who have since been cleared. */
  releaseIfCleared(): void {
    if (this.#stop?.code !== 'maxErrors' || this.#failed > this.#maxErrors) return;
    this.close();
    this.#stop = null;
    this.#sending = new AbortController();
    this.#settling = new AbortController();
  }

  close(): void {
    this.#settling.abort();
  }

  #checkErrors(): void {
    if (this.#failed + this.#suspects.size > this.#maxErrors) this.stopWith(this.#tooManyErrors());
  }

  #tooManyErrors(): Stop {
    const message =
      this.#maxErrors === 0
        ? 'Muster stopped sending as soon as a row failed, so that you can see why.'
        : `${counted(this.#failed, 'row')} failed, and this run allows ${this.#maxErrors}.`;
    return { code: 'maxErrors', message };
  }
}
