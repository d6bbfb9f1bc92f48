import type { Stop } from '../contract/runs.ts';
import { failedFor, type RowResult } from './row-work.ts';
import type { Task } from './survey.ts';

const MAX_REFUSALS_RUNNING = 3;

export const REFUSED_ALONE: RowResult = failedFor({
  field: null,
  cause: 'not allowed',
  message:
    'OneTouch refused this row without saying why, though it took others. This login may not cover them.',
});

/**
 * A refusal with no details may be of the login or of one carer, and only other rows can tell. Such a row is set
 * aside, so that it neither fails for the login's fault nor blocks the run at every resume.
 */
export class Refusals {
  readonly #aside = new Map<Task, Stop>();
  #running = 0;

  /** Returns the stop once so many have been refused in a row that it is the login. */
  setAside(task: Task, stop: Stop): Stop | null {
    this.#aside.set(task, stop);
    return ++this.#running >= MAX_REFUSALS_RUNNING ? stop : null;
  }

  noteAccepted(): void {
    this.#running = 0;
  }

  get all(): [Task, Stop][] {
    return [...this.#aside];
  }
}
