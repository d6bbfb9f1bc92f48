import { isField } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Stop } from '../contract/runs.ts';
import type { Lookup } from '../onetouch/onetouch.ts';
import { fullMessage, type Rejected } from '../onetouch/replies.ts';
import type { Action } from '../plan/planner.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Settlement } from '../store/stored-row.ts';

/** What to send to a carer who has just been looked up, or why there is nothing to. */
export type Revision = ToWrite | Settlement;

export interface ToWrite extends Pick<Action, 'values' | 'agreed'>, Partial<Pick<Action, 'holds' | 'notes'>> {
  message?: string;
  leftAlone?: number;
}

export type NotFound = Exclude<Lookup, { kind: 'found' }>;
export type CarerLookup = NotFound | { kind: 'found'; carer: PresentCarer };

export interface RowResult extends Settlement {
  /** Why the whole run must stop. */
  stop?: Stop | null;
  /** For a create that failed: the carer who has its staff ID. */
  existing?: ShownCarer;
  /** It failed through no fault of its row, and does not count towards the run's maximum of errors. */
  isNoError?: boolean;
}

const IN_DOUBT = 'This row may have reached OneTouch. Carry on with the run and Muster will find out.';

export function notSent(stop: Stop | null, inDoubt: boolean): RowResult {
  return { outcome: 'notSent', stop, inDoubt, message: inDoubt ? IN_DOUBT : null };
}

export function failedFor(issue: RowIssue): RowResult {
  return { outcome: 'failed', message: issue.message, issues: [issue] };
}

/** Puts each of OneTouch's details on the field that it concerns. */
export function failedByRejection(rejection: Rejected): RowResult {
  const details = Object.entries(rejection.details).flatMap(([name, texts]) =>
    texts.map((text) => ({
      field: isField(name) ? name : null,
      cause: text,
      message: `OneTouch said: ${text}`,
    })),
  );
  const whole = { field: null, cause: rejection.message, message: `OneTouch said: ${rejection.message}` };
  return {
    outcome: 'failed',
    message: fullMessage(rejection),
    issues: details.length > 0 ? details : [whole],
  };
}

export function failedByOutage(said: string, inDoubt: boolean): RowResult {
  const message = `OneTouch was unavailable each time Muster tried this row. The last answer: ${said}`;
  return {
    outcome: 'failed',
    retryable: true,
    inDoubt,
    message: inDoubt ? `${message} ${IN_DOUBT}` : message,
  };
}
