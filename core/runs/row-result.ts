import { isField } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Stop } from '../contract/runs.ts';
import { fullMessage, type Rejected } from '../onetouch/replies.ts';
import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Settlement } from '../store/stored-row.ts';

export interface RowResult extends Settlement {
  /** Why the whole run must stop. */
  stop?: Stop | null;
  /** For a create that failed: the carer who has its staff ID. */
  existing?: ShownCarer;
  /** The failure was no fault of the row, and does not count towards the run's maximum of errors. */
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
  const message = `OneTouch was unavailable each time Muster tried this row. ${said}`;
  return {
    outcome: 'failed',
    retryable: true,
    inDoubt,
    message: inDoubt ? `${message} ${IN_DOUBT}` : message,
  };
}
