import {
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  IDENTIFYING_FIELDS,
} from '../../contract/fields.ts';
import { asShown, type ShownCarer, type ShownValue } from './shown-carer.ts';

// Each `sequence` is a place in the store's one order of events, which holds whatever the computer's clock does.

export interface Write {
  value: FieldValue;
  firstRunId: string;
  sequence: number;
  /** When it was known to have arrived. Absent while it is in doubt. */
  sureFrom?: number;
  /** What the field held before, if that was known. */
  before?: ShownValue;
}

/** While an input gives `text` for the field, Muster uses `to`. */
export interface Correction {
  text: string;
  to: string;
  /** Each stands for the headings of an input that has given the text. Only a new text from one of those ends it. */
  layouts: string[];
  at: string;
  /** For a staff ID or whatever else found the carer, which may be blank or somebody else's: what else the input said of the person. */
  whose?: ByField<string>;
  /** The story that ended or replaced it. Undoing that brings it back. */
  endedIn?: string;
}

export interface FieldRecord {
  /** What OneTouch last showed. */
  seen?: ShownValue & { sequence: number };
  /** The last write that surely arrived, then any since that are in doubt. */
  sent?: Write[];
  /** The values that Muster was given and that OneTouch then held, the latest last. */
  agreed?: FieldValue[];
  /** The latest of those, if an input only caught up with an edit that was made in OneTouch. */
  adopted?: FieldValue;
  /** The values in the last few downloads, any of which may yet be imported. */
  downloaded?: FieldValue[];
  /** The newest run to find that the field needed no change. */
  agreedSequence?: number;
  /** Oldest first. Each text has at most one that has not ended. */
  given?: Correction[];
}

/** A person in one account's register. */
export interface Carer {
  /** Muster's own. */
  key: number;
  /** Null until they are known to be in OneTouch. */
  oneTouchId: string | null;
  /** Who their rows say they are, until OneTouch says. */
  claimed: ByField<string>;
  fields: ByField<FieldRecord>;
  /** When the account's list was last read, if it showed them. */
  listedAt: string | null;
  /** When their full record was last read. */
  lookedUpAt: string | null;
  /** When a row that would have added them was left out by hand. */
  leftOutAt: string | null;
  /** Some run reports them as its own creation. */
  wasAdded: boolean;
}

/** A carer who is in OneTouch. `fields` is what it has shown, and Muster has not written to since. */
export interface PresentCarer extends ShownCarer {
  /** Those fields and, where it shows nothing, what Muster surely wrote. */
  believed: ByField<ShownValue>;
  record: Carer;
}

export function shownValue({ seen, sent }: FieldRecord): ShownValue | undefined {
  const last = sent?.at(-1);
  if (!seen || (last && seen.sequence < (last.sureFrom ?? last.sequence))) return undefined;
  const { sequence: _, ...value } = seen;
  return value;
}

function believedValue(record: FieldRecord): ShownValue | undefined {
  const last = record.sent?.at(-1);
  return shownValue(record) ?? (last?.sureFrom === undefined ? undefined : asShown(last.value));
}

/** The best guess at a field: a write that is in doubt counts as having arrived. */
export function likelyValue(record: FieldRecord): ShownValue | undefined {
  const last = record.sent?.at(-1);
  return shownValue(record) ?? (last && asShown(last.value));
}

export function valuesOf(
  { fields }: Carer,
  read: (record: FieldRecord) => ShownValue | undefined,
): ByField<ShownValue> {
  const values: ByField<ShownValue> = {};
  for (const [field, record] of fieldEntries(fields)) {
    const value = read(record);
    if (value) values[field] = value;
  }
  return values;
}

export function asPresent(record: Carer): PresentCarer {
  const id = record.oneTouchId ?? '';
  // Every write repeats the staff ID, and none changes it.
  const external_id = likelyValue(record.fields.external_id ?? {});
  const fields = { ...valuesOf(record, shownValue), ...(external_id && { external_id }) };
  return { id, fields, believed: valuesOf(record, believedValue), record };
}

export function identityOf(carer: Carer): ByField<string> {
  const { claimed, fields } = carer;
  const identity = { ...claimed };
  for (const field of isOnlyInRows(carer) ? [] : IDENTIFYING_FIELDS) {
    const text = fields[field] && likelyValue(fields[field])?.text;
    if (text !== undefined) identity[field] = text;
  }
  return identity;
}

/** Who a row says that it is about. */
export function identityIn(values: CarerValues): ByField<string> {
  return Object.fromEntries(
    IDENTIFYING_FIELDS.flatMap((field) => (field in values ? [[field, String(values[field])]] : [])),
  );
}

export function fullName({ firstname = '', lastname = '' }: ByField<string>): string {
  return `${firstname} ${lastname}`.trim();
}

export function nameOf({ believed }: PresentCarer): string {
  return fullName({ firstname: believed.firstname?.text, lastname: believed.lastname?.text });
}

/** Those that are in force. */
export function correctionsTo({ fields }: Carer, field: Field): Correction[] {
  return fields[field]?.given?.filter(({ endedIn }) => !endedIn) ?? [];
}

export function correctionsOf(carer: Carer): [Field, Correction][] {
  return fieldEntries(carer.fields).flatMap(([field]) =>
    correctionsTo(carer, field).map((one): [Field, Correction] => [field, one]),
  );
}

/** A person who is not known ever to have reached OneTouch. */
export function isOnlyInRows({ oneTouchId, wasAdded }: Carer): boolean {
  return oneTouchId === null && !wasAdded;
}

/** The fields that a write has surely reached since a place in the order of events. */
export function writtenSince({ fields }: Carer, sequence: number): Field[] {
  return fieldEntries(fields).flatMap(([field, { sent = [] }]) =>
    sent.some((write) => write.sureFrom !== undefined && write.sequence > sequence) ? field : [],
  );
}
