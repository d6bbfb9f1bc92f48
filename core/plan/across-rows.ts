import { crc32 } from 'node:zlib';
import { type ByField, FIELD_NAMES, type FieldValue } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import { listed } from '../contract/words.ts';
import type { CheckedRow } from '../input/checks/check-row.ts';
import { subject } from '../input/checks/wording.ts';
import { idKey, LIKE_ID, personKeys, ROUGH_KEYS } from '../register/people/same-person.ts';

export interface NumberedRow {
  number: number;
  checked: CheckedRow;
  texts: ByField<string>;
}

/** An earlier row that seems to be the same person, under another staff ID. */
export interface Twin {
  row: number;
  /** Stands for that row's staff ID, which must not outlast its person's erasure. */
  key: number;
  reason: string;
}

/** Each is keyed by row number. */
export interface AcrossRows {
  errors: Map<number, RowIssue>;
  warnings: Map<number, RowIssue>;
  twins: Map<number, Twin>;
  /** The first row that this one repeats exactly. */
  repeats: Map<number, number>;
}

type Group = [NumberedRow, ...NumberedRow[]];

const MOST_ROWS_NAMED = 3;

/** Finds what no row shows alone: an ID used twice, and one person under two IDs. */
export function checkAcrossRows(rows: NumberedRow[]): AcrossRows {
  const errors = new Map<number, RowIssue>();
  const repeats = new Map<number, number>();
  for (const group of sharing(rows, idOf)) {
    const [first, ...others] = group;
    if (others.every((other) => areSame(first, other))) {
      for (const { number } of others) repeats.set(number, first.number);
    } else {
      for (const row of group) errors.set(row.number, sharedIdError(row, group));
    }
  }
  return { errors, repeats, ...findSamePeople(rows.filter(({ number }) => !repeats.has(number))) };
}

function idOf({ checked }: NumberedRow): FieldValue | undefined {
  return checked.values.external_id;
}

/**
 * The groups of two or more rows that have the same key. An empty key is shared with nobody. A map of every key
 * would be the largest thing that checking a big sheet makes, so only the keys whose checksums repeat go in one.
 */
function sharing(rows: NumberedRow[], keyOf: (row: NumberedRow) => FieldValue | undefined): Group[] {
  const checksums = Uint32Array.from(rows, (row) => crc32(String(keyOf(row) ?? '')));
  const repeated = new Set(
    checksums.toSorted().filter((checksum, index, sorted) => checksum === sorted[index - 1]),
  );
  const groups = new Map<FieldValue, Group>();
  rows.forEach((row, index) => {
    const key = repeated.has(checksums[index] ?? 0) && keyOf(row);
    if (key && !groups.get(key)?.push(row)) groups.set(key, [row]);
  });
  return [...groups.values()].filter((group) => group.length > 1);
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
      'and the details differ. Give each carer their own ID, or leave out the rows that are wrong.',
  };
}

export function twinKey(externalId: unknown): number {
  return crc32(String(externalId));
}

function findSamePeople(rows: NumberedRow[]): Pick<AcrossRows, 'warnings' | 'twins'> {
  const twins = new Map<number, Twin>();
  const warnings = new Map<number, RowIssue>();
  const warn = (row: NumberedRow, other: NumberedRow, reason: string) => {
    if (warnings.has(row.number)) return;
    warnings.set(row.number, {
      field: 'external_id',
      cause: 'may be one person under two staff IDs',
      message: `Row ${other.number} has ${reason}, under another Staff ID. If they are one person, leave one row out.`,
    });
  };

  const firstWithKey = new Map<string, NumberedRow>();
  const alike = new Set(
    ROUGH_KEYS.flatMap((keyOf) => sharing(rows, ({ checked }) => keyOf(checked.values)).flat()),
  );
  for (const row of rows) {
    if (!alike.has(row) || idOf(row) === undefined) continue;
    for (const { key, reason } of [
      ...personKeys(row.checked.values),
      { key: `id:${idKey(row.checked.values)}`, reason: LIKE_ID },
    ]) {
      const first = firstWithKey.get(key);
      if (!first) {
        firstWithKey.set(key, row);
      } else if (idOf(first) !== idOf(row)) {
        if (!twins.has(row.number))
          twins.set(row.number, { row: first.number, key: twinKey(idOf(first)), reason });
        warn(row, first, reason);
        warn(first, row, reason);
      }
    }
  }
  return { warnings, twins };
}
