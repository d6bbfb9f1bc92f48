import { type ByField, type CarerValues, type Field, SENSITIVE_FIELDS } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Hold } from '../contract/plan.ts';
import type { Exchange, Failures, Outcome } from '../contract/runs.ts';
import { type PlannedRow, without } from '../plan/planner.ts';
import type { Overwrite } from '../plan/undo.ts';
import { isSealed, unlessSealed } from '../register/people/sealed.ts';
import type { ShownValue } from '../register/people/shown-carer.ts';

export type Intent = 'create' | 'update';
/** The two ways of finding out whether a carer is in OneTouch. */
export type SearchMethod = 'list' | 'lookup';

/** What else becomes of a row, besides what its values say. */
export interface RowFacts extends Omit<PlannedRow, 'values'> {
  /** It is no row of a sheet: it only changes these fields of this carer, and is never held. */
  oneTouchId?: string;
  /** The update that it puts back. */
  undoes?: Overwrite;
  /** The fields that had errors, if it failed before it could be sent. */
  errorFields?: Field[];
}

export interface NewRow {
  /** As Excel shows it. It is negative for a row that archives a leaver. */
  number: number;
  values: CarerValues;
  /** Cells that `values` does not spell out: those that could not be read, and the names behind matched IDs. */
  texts: ByField<string>;
  /** The input's own text, where that is not the cell's. A later correction is made for this. */
  input?: ByField<string>;
  facts?: RowFacts;
  outcome: Outcome;
  message?: string | null;
  /** Errors that checking the row again would not find, such as OneTouch's. */
  issues?: RowIssue[] | null;
  /** For an undo: how many values it does not put back. */
  leftAlone?: number;
}

export interface StoredRow extends Required<NewRow> {
  runId: string;
  firstRunId: string;
  /** Its number in its story, which a failed-rows file does not share. */
  firstRunNumber: number;
  carerKey: number;
  externalId: string;
  name: string;
  holds: Hold[];
  failure: keyof Failures | null;
  /** Set from before a request leaves until its effect is known. A row that has one is "in doubt". */
  intent: Intent | null;
  /** Its write's place in the order of events. */
  sequence: number | null;
  /** What showed, before a create was first sent, that its carer was not there. Null if nothing could. */
  absentFrom: SearchMethod | null;
  /** What the carer held before an update, as far as that was known. */
  replaced: ByField<ShownValue> | null;
  /** How the request's body differs from `values`: what it left out, and what the carer's own record supplied. */
  body: { omitted: Field[]; supplied: CarerValues } | null;
  oneTouchId: string | null;
  /** Its request is without the body. */
  exchange: Exchange | null;
  settledAt: string | null;
}

/** What became of a row. */
export interface Settlement extends Pick<NewRow, 'outcome' | 'message' | 'issues' | 'leftAlone'> {
  holds?: Hold[];
  oneTouchId?: string | null;
  exchange?: Exchange;
  /** For an unchanged row: the values that the carer was found to hold. */
  agreed?: CarerValues;
  /** It failed only because OneTouch was down, so a resume tries it again. */
  retryable?: boolean;
  /** A request for it may have been applied, and looking could not tell. */
  inDoubt?: boolean;
}

/** A write, as it is about to be sent. */
export type Intention =
  | { intent: 'create'; absentFrom: SearchMethod | null }
  | ({ intent: 'update'; id: string } & Pick<StoredRow, 'replaced' | 'body'> & Pick<NewRow, 'leftAlone'>);

/** The same in every retry. It starts with a word, so that Excel takes it for no number, date or time. */
export function rowIdOf({ firstRunId, firstRunNumber }: StoredRow): string {
  return `run-${firstRunId}-row-${firstRunNumber}`;
}

/** A cell as result files and the grid of rejected rows show it. */
export function textOf(row: NewRow, field: Field): string {
  return row.texts[field] ?? String(row.values[field] ?? '');
}

export function inputOf(row: NewRow, field: Field): string {
  return row.input?.[field] ?? textOf(row, field);
}

/** Those of a row's values that its request had. */
export function writtenValues({ values, body }: Pick<StoredRow, 'values' | 'body'>): CarerValues {
  return without(values, body?.omitted ?? []);
}

/** What was sent or, for a row that never left, as much of it as could be read. */
export function requestBody(row: Pick<StoredRow, 'values' | 'body'>): CarerValues {
  return { ...writtenValues(row), ...row.body?.supplied };
}

/** The same as JSON, to be read. */
export function requestText(row: Pick<StoredRow, 'values' | 'body'>): string {
  return JSON.stringify(requestBody(row), (_name, value) => unlessSealed(value));
}

/** Its bank, NI or PPS values have been taken out, so it can never be sent again. */
export function isAged({ values }: NewRow): boolean {
  return SENSITIVE_FIELDS.some((field) => isSealed(values[field]));
}

export function isWritten({ outcome }: Pick<NewRow, 'outcome'>): boolean {
  return outcome === 'created' || outcome === 'updated';
}
