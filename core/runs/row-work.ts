import { type AccountLists, type CarerValues, type Field, isField } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Stop } from '../contract/runs.ts';
import type { Lookup, OneTouch } from '../onetouch/onetouch.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import { fullMessage, type Rejected } from '../onetouch/replies.ts';
import type { CarerIds } from '../onetouch/routes.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Intention, Settlement, StoredRow } from '../store/stored-row.ts';

/** What to send to a carer who has just been looked up, or why there is nothing to. */
export type Revision =
  { values: CarerValues; message?: string; leftAlone?: number; tidied?: Field[] } | Settlement;

export type NotFound = Exclude<Lookup, { kind: 'found' }>;

/** What sending one row can use. */
export interface RowContext {
  oneTouch: OneTouch;
  lists: AccountLists;
  /** A carer who turns out to be there already is updated, and not a failure. */
  isUpsert: boolean;
  /** Updates send all that is known of each carer. */
  wholeRecords: boolean;
  /** Aborts when the run stops. No write leaves after that. */
  sending: AbortSignal;
  /** Aborts a little later, which gives rows in flight the time to look up what became of them. */
  settling: AbortSignal;
  /** Looks a carer up, and adds what the register knows of them. */
  lookUp(key: CarerIds, options: ReadOptions): Promise<NotFound | { kind: 'found'; carer: PresentCarer }>;
  /** Saves the intent to send. */
  intend(row: StoredRow, intention: Intention): void;
  revise(row: StoredRow, carer: PresentCarer): Revision;
  /** Why a create that turns out never to have arrived should not be sent after all, if there is a reason. */
  reconsider(row: StoredRow): Settlement | null;
  /** What becomes of a row whose linked carer cannot be given its staff ID. */
  leaveToKeyIn(row: StoredRow, carer: PresentCarer): Settlement;
  /** Whether the list that this session was planned from has the carer. */
  isListed(oneTouchId: string): boolean;
  /** The fields of a carer that Muster has written since a row's own write. */
  writtenSince(row: StoredRow, oneTouchId: string): Field[];
  /** Whether a carer is known not to be this run's creation. */
  wasThere(oneTouchId: string): boolean;
  /** Whether the carer list will still show, after a restart, that a row's carer was not there before it. */
  isListProof: boolean;
  /** Says that a row will fail unless a lookup clears it, so that the run does not go past its limit meanwhile. */
  suspect(row: StoredRow): void;
  note(text: string): void;
}

export interface RowResult extends Settlement {
  /** Why the whole run must stop. */
  stop?: Stop | null;
  /** For a create that failed: the carer who has its staff ID. */
  existing?: ShownCarer;
}

const IN_DOUBT = 'This may have reached OneTouch. Carry on with the run and Muster will find out.';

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
  const message = `OneTouch was unavailable each time. The last answer: ${said}`;
  return {
    outcome: 'failed',
    retryable: true,
    inDoubt,
    message: inDoubt ? `${message} ${IN_DOUBT}` : message,
  };
}
