import { type ByField, FIELD_NAMES, type FieldValue } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { listed } from '../contract/words.ts';
import type { CheckedRow } from '../input/checks/check-row.ts';
import { subject } from '../input/checks/wording.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { Details } from '../register/people/matching/evidence.ts';
import { likelyPairs } from '../register/people/matching/people-index.ts';
import { describeLikeness } from '../register/people/matching/reasons.ts';
import { sharingKey } from '../system/collections.ts';
import { twinKey } from './decisions.ts';

export interface NumberedRow {
  number: number;
  checked: CheckedRow;
  texts: ByField<string>;
  /** The carer whom the row updates. Two carers who are both in OneTouch already are for the Carers screen to point out. */
  carer?: PresentCarer;
}

/** Another row that seems to be the same person, under another staff ID. */
export interface Twin {
  row: number;
  /** The `twinKey` of that row's staff ID. */
  key: number;
  /** Completes "Row 3 has…", as in "the same name and date of birth". */
  reason: string;
}

/** Each is keyed by row number. */
export interface AcrossRows {
  errors: Map<number, RowIssue>;
  twins: Map<number, Twin[]>;
  /** The first row that this one repeats exactly. */
  repeats: Map<number, number>;
}

type Group = [NumberedRow, ...NumberedRow[]];

const MOST_ROWS_NAMED = 3;

/** Finds what no row shows alone: an ID used twice, and one person under two IDs. */
export function checkAcrossRows(rows: NumberedRow[]): AcrossRows {
  const errors = new Map<number, RowIssue>();
  const repeats = new Map<number, number>();
  for (const group of sharingKey(rows, (row) => String(idOf(row) ?? ''))) {
    const [first, ...others] = group;
    if (others.every((other) => areSame(first, other))) {
      for (const { number } of others) repeats.set(number, first.number);
    } else {
      for (const row of group) errors.set(row.number, sharedIdError(row, group));
    }
  }
  return { errors, repeats, twins: findTwins(rows.filter((row) => idOf(row) && !repeats.has(row.number))) };
}

function idOf({ checked }: NumberedRow): FieldValue | undefined {
  return checked.values.external_id;
}

/** Compares what would be sent, so two spellings of one date agree. A failed field has only its text. */
function areSame(a: NumberedRow, b: NumberedRow): boolean {
  const faults = ({ checked, texts }: NumberedRow) =>
    JSON.stringify(checked.errors.map(({ field }) => [field, field && texts[field]]));
  return (
    FIELD_NAMES.every((field) => a.checked.values[field] === b.checked.values[field]) &&
    faults(a) === faults(b)
  );
}

function sharedIdError(row: NumberedRow, group: Group): RowIssue {
  const named = group
    .slice(0, MOST_ROWS_NAMED + 1)
    .filter((other) => other !== row)
    .slice(0, MOST_ROWS_NAMED)
    .map(({ number }) => number);
  const unnamed = group.length - 1 - named.length;
  const others = listed(unnamed > 0 ? [...named, `${unnamed} more`] : named, 'and');
  return {
    field: 'external_id',
    cause: 'same staff ID with different details',
    message:
      `${subject('external_id', String(idOf(row)))} is also on ${group.length > 2 ? 'rows' : 'row'} ${others}, ` +
      'and the details differ. If they are two people, give each their own ID. ' +
      'If they are one person, choose which row counts: the first, the last, or the latest if each has its own date.',
  };
}

function findTwins(rows: NumberedRow[]): AcrossRows['twins'] {
  const twins: AcrossRows['twins'] = new Map();
  const add = (row: NumberedRow, other: NumberedRow, reason: string) =>
    twins.set(row.number, [
      ...(twins.get(row.number) ?? []),
      { row: other.number, key: twinKey(idOf(other)), reason },
    ]);
  // Every detail that the matcher reads is text, so a row's values serve without being copied.
  const pairs = likelyPairs(
    rows,
    ({ checked }) => checked.values as Details,
    ({ carer }) => !carer,
  );
  for (const { one, other, evidence } of pairs) {
    if (idOf(one) === idOf(other)) continue;
    const reason = describeLikeness(evidence);
    add(one, other, reason);
    add(other, one, reason);
  }
  return twins;
}

export function twinWarning({ row, reason }: Twin): RowIssue {
  return {
    field: 'external_id',
    cause: 'may be one person under two staff IDs',
    message: `Row ${row} has ${reason}, under another Staff ID. If they are one person, leave one row out.`,
  };
}
