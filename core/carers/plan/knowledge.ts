import { type AccountLists, type ByField, type FieldValue, fieldEntries } from '../../contract/fields.ts';
import type { Decision, KnownCarer } from '../../contract/plan.ts';
import { asShown, readable, type ShownCarer, type ShownValue } from '../shown-carer.ts';

/** What Muster has written to one field of one carer. */
export interface FieldWrites {
  /** Oldest first. */
  values: FieldValue[];
  /** Whether the last of them is surely the last that Muster wrote there. */
  isSure: boolean;
  /** When it was written, in the history's order of writes. */
  sequence: number;
}

export interface CarerWrites {
  /** Null if OneTouch did not say. */
  oneTouchId: string | null;
  fields: ByField<FieldWrites>;
}

/** What Muster remembers of an account, by staff ID. */
export interface Memory {
  writes: Map<string, CarerWrites>;
  /** By each hold's key. */
  decisions: Map<string, Map<string, Decision>>;
}

/** A staff ID can pass to another record, and what was written to the old one says nothing of the new. */
export function writesTo(carer: ShownCarer, { writes }: Memory): ByField<FieldWrites> {
  const written = writes.get(carer.fields.external_id?.text ?? '');
  return written && (written.oneTouchId ?? carer.id) === carer.id ? written.fields : {};
}

export function lastWritten(writes: FieldWrites | undefined): FieldValue | undefined {
  return writes?.isSure ? writes.values.at(-1) : undefined;
}

/** What a carer is believed to hold: what OneTouch shows and, where it shows nothing, what Muster last wrote. */
export function believed(carer: ShownCarer, memory: Memory): ByField<ShownValue> {
  const fields = { ...carer.fields };
  for (const [field, writes] of fieldEntries(writesTo(carer, memory))) {
    const value = lastWritten(writes);
    if (value !== undefined) fields[field] ??= asShown(value);
  }
  return fields;
}

export function knownCarer(id: string, fields: ByField<ShownValue>, lists: AccountLists): KnownCarer {
  const texts = fieldEntries(fields).map(([field, shown]) => [field, readable(shown, field, lists)]);
  return { oneTouchId: id, texts: Object.fromEntries(texts) };
}
