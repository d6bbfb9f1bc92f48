import {
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  SENSITIVE_FIELDS,
} from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { type Hold, isWaiting } from '../contract/plan.ts';
import type { Exchange, Failures, Outcome } from '../contract/runs.ts';
import { without } from '../plan/changes.ts';
import type { PlannedRow } from '../plan/planner.ts';
import type { Overwrite } from '../plan/undo.ts';
import type { Match } from '../register/people/matcher.ts';
import { SOME_VALUE, unlessSealed } from '../register/people/sealed.ts';
import type { ShownValue } from '../register/people/shown-carer.ts';

export type Intent = 'create' | 'update';
/** The two ways of finding out whether a carer is in OneTouch. */
export type SearchMethod = 'list' | 'lookup';

/** An `input` row is from a sheet or table. The other kinds change some fields of a known carer, and are never held. */
export type RowKind = 'input' | 'archive' | 'undo';

/** The states of a row that still needs something. */
export const OPEN_STATES = ['toSend', 'toDecide', 'toFix', 'toRetry'] as const;

/** Where a row stands now. Its `outcome` is what came of its last try. */
export type RowState =
  | (typeof OPEN_STATES)[number]
  | 'done'
  /** A later run has dealt with the same person. */
  | 'putRight'
  | 'leftOut'
  /** A retry has taken the row's place. */
  | 'resent'
  /** Nothing more can be done with the row, as when its run was undone. */
  | 'ended';

/** What else a row's plan depends on, besides its values. */
export interface RowFacts extends Omit<PlannedRow, 'values' | 'match'> {
  /** The carer has not been read for weeks, so the run reads them though nothing seems to have changed. */
  isDueReading?: true;
  /** For an undo: the update that it puts back. */
  undoes?: Overwrite;
  /** The fields that had errors, if it failed before it could be sent. */
  errorFields?: Field[];
  /** The row's number is no row of the sheet, because it archives a leaver or undoes that. */
  isBeyondSheet?: true;
}

export interface NewRow {
  /** As Excel shows it. */
  number: number;
  kind: RowKind;
  /** Null for a row that an earlier Muster stored, which gets a match when it is sent. */
  match: Match | null;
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
  /** The row's number in the first run, which every retry of the row shares. */
  firstRunNumber: number;
  carerKey: number;
  externalId: string;
  name: string;
  holds: Hold[];
  state: RowState;
  /** Set from before a request leaves until its effect is known. A row that has one is "in doubt". */
  intent: Intent | null;
  /** Its write's place in the order of events. */
  sequence: number | null;
  /** What showed, before a create was first sent, that its carer was not there. Null if nothing could. */
  absentFrom: SearchMethod | null;
  /** What the carer held before an update, as far as that was known. */
  replaced: ByField<ShownValue> | null;
  /** How the request's body differs from `values`. */
  body: {
    /** Left out by a guard, a person or a rule, or not accepted by OneTouch. */
    omitted: Field[];
    /** For an update: the fields that it changes. The carer has the row's other values already. */
    changed?: Field[];
    /** The holds that a person, or an option, let the write past. */
    answered?: Pick<Hold, 'kind' | 'key' | 'fields' | 'decision'>[];
    /** What the plan wrote in their place or as well, such as a returning carer's status. */
    planned?: CarerValues;
    /** What OneTouch requires and the row lacks, from the carer's own record. */
    supplied: CarerValues;
  } | null;
  oneTouchId: string | null;
  /** Its request is without the body. */
  exchange: Exchange | null;
  settledAt: string | null;
  /** What the run left alone or could not do, as sentences. */
  notes: string[] | null;
  /** What reading the carer back showed. Null if nothing could be checked, or the write was not read back. */
  readBack: 'confirmed' | 'notAccepted' | null;
}

/** What became of a row. */
export interface Settlement extends Pick<NewRow, 'outcome' | 'message' | 'issues' | 'leftAlone'> {
  holds?: Hold[];
  notes?: string[];
  /** For a write that was read back: the carer as they then were, and the fields that OneTouch did not accept. */
  after?: { fields: ByField<ShownValue>; notAccepted: Field[]; isConfirmed: boolean };
  oneTouchId?: string | null;
  exchange?: Exchange;
  /** For an unchanged row: the values that the carer was found to hold. */
  agreed?: CarerValues;
  /** It failed only because OneTouch was down, so a resume tries it again. */
  retryable?: boolean;
  /** A request for it may have been applied, and looking could not tell. */
  inDoubt?: boolean;
  /** For a create: the OneTouch ID of a carer who was there already, and may have been given the row's details. */
  mergedInto?: string;
}

/** A write, as it is about to be sent. */
export type Intention =
  | ({ intent: 'create'; absentFrom: SearchMethod | null } & Pick<StoredRow, 'body'>)
  | ({ intent: 'update'; id: string; match: Match; agreed?: CarerValues } & Pick<
      StoredRow,
      'replaced' | 'body' | 'notes'
    > &
      Pick<NewRow, 'leftAlone'>);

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

/** The values that a row's request was sent in order to write. */
export function writtenValues({ values, body }: Pick<StoredRow, 'values' | 'body'>): CarerValues {
  const isSent = ([field]: [Field, FieldValue]) =>
    !body?.omitted.includes(field) && body?.changed?.includes(field) !== false;
  return { ...Object.fromEntries(fieldEntries(values).filter(isSent)), ...body?.planned };
}

/** What was sent or, for a row that never left, as much of it as could be read. */
export function requestBody(row: Pick<StoredRow, 'values' | 'body'>): CarerValues {
  return { ...writtenValues(row), ...row.body?.supplied };
}

/** Values as JSON, to be read. */
export function asJson(values: CarerValues): string {
  return JSON.stringify(values, (_name, value) => unlessSealed(value));
}

/** How a request that is to write these values differs from its row. */
export function bodyFor(
  row: Pick<NewRow, 'values'>,
  written: CarerValues,
  agreed: CarerValues = {},
  holds: Hold[] = [],
): NonNullable<StoredRow['body']> {
  const unsent = fieldEntries(row.values).flatMap(([field]) => (field in written ? [] : field));
  const passed = holds.filter((hold) => hold.decision === 'send' || isWaiting(hold));
  return {
    omitted: unsent.filter((field) => !(field in agreed)),
    changed: unsent.length > 0 ? (Object.keys(written) as Field[]) : undefined,
    planned: Object.fromEntries(
      fieldEntries(written).filter(([field, value]) => value !== row.values[field]),
    ),
    supplied: {},
    answered: passed.map(({ kind, key, fields, decision, isAllowed }) => ({
      kind,
      key,
      fields,
      decision: isAllowed ? null : decision,
    })),
  };
}

/** A written row as it is kept: without the fields that OneTouch did not accept, and with only the old values that it replaced. */
export function asAccepted(row: StoredRow, notAccepted: Field[]): StoredRow {
  const sent = requestBody(row);
  const written = without(writtenValues(row), notAccepted);
  const replaced =
    row.replaced && Object.fromEntries(fieldEntries(row.replaced).filter(([field]) => field in written));
  if (notAccepted.length === 0) return { ...row, replaced };
  const { omitted = [], planned = {} } = row.body ?? {};
  const supplied = without(sent, Object.keys(written) as Field[]);
  const kept = { omitted: [...omitted, ...notAccepted], planned: without(planned, notAccepted), supplied };
  return { ...row, replaced, body: { ...row.body, ...kept } };
}

/** All that is kept of a row that changed nothing: who it was about. */
export function withoutDetails(row: NewRow): Pick<StoredRow, 'values' | 'texts' | 'input' | 'facts'> {
  const texts = { firstname: textOf(row, 'firstname'), lastname: textOf(row, 'lastname') };
  return { values: { external_id: textOf(row, 'external_id') }, texts, input: {}, facts: {} };
}

/** Its bank, NI or PPS values have been taken out, so it can never be sent again. */
export function isAged({ values }: NewRow): boolean {
  return SENSITIVE_FIELDS.some((field) => values[field] === SOME_VALUE);
}

export function isWritten({ outcome }: Pick<NewRow, 'outcome'>): boolean {
  return outcome === 'created' || outcome === 'updated';
}

export function isOpen({ state }: Pick<StoredRow, 'state'>): boolean {
  return OPEN_STATES.some((open) => open === state);
}

/** Where a row stands once a try has had this outcome. */
export function stateAfter(kind: RowKind, { outcome, retryable, inDoubt }: Settlement): RowState {
  if (outcome === 'notSent') return 'toSend';
  if (outcome === 'held') return 'toDecide';
  if (outcome !== 'failed') return 'done';
  if (retryable || inDoubt) return 'toRetry';
  return kind === 'input' ? 'toFix' : 'ended';
}

/** What has become of a failed row, as a run's page counts it. */
export function failureOf({ outcome, state }: Pick<StoredRow, 'outcome' | 'state'>): keyof Failures | null {
  if (outcome !== 'failed' || state === 'ended') return null;
  return state === 'resent' ? 'putRight' : (state as keyof Failures);
}
