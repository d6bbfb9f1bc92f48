import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
} from '../../contract/fields.ts';
import type { Decision, KnownCarer } from '../../contract/plan.ts';
import { asShown, asValue, hasValue, readable, type ShownCarer, type ShownValue } from '../shown-carer.ts';

/** What Muster has written to one field of one carer. */
interface FieldWrites {
  /** Oldest first. */
  values: FieldValue[];
  /** Whether the last of them is surely the last that Muster wrote there. */
  isSure: boolean;
  /** While it is in doubt: what the field held before, and holds still if the write never arrived. */
  perhapsStill?: ShownValue;
  /** The run that wrote it, and when, in the history's order of writes. */
  runId: string;
  sequence: number;
}

export interface CarerWrites {
  /** Null if OneTouch did not say. */
  oneTouchId: string | null;
  fields: ByField<FieldWrites>;
}

/** What Muster remembers of an account, by staff ID. */
export interface Memory {
  /** A staff ID can pass to another record, and two offices' accounts at one address can both use it. */
  writes: Map<string, CarerWrites[]>;
  /** For old rows: the values that later runs' sheets had, and found no need to send. */
  confirmed?: Map<string, CarerValues>;
  /** By each hold's key. */
  decisions: Map<string, Map<string, Decision>>;
}

export function writesTo(carer: ShownCarer, { writes }: Memory): ByField<FieldWrites> {
  const records = writes.get(carer.fields.external_id?.text ?? '');
  return records?.find(({ oneTouchId }) => (oneTouchId ?? carer.id) === carer.id)?.fields ?? {};
}

function lastWritten(writes: FieldWrites | undefined): FieldValue | undefined {
  return writes?.isSure ? writes.values.at(-1) : undefined;
}

/** Whether a field shows something that Muster's last write cannot have left there. */
export function isChangedSince(
  writes: FieldWrites,
  now: ShownValue,
  field: Field,
  lists: AccountLists,
): boolean {
  const { values, isSure, perhapsStill } = writes;
  const last = values.at(-1);
  if (last === undefined || hasValue(now, field, last, lists) !== false) return false;
  return isSure || (perhapsStill !== undefined && asValue(perhapsStill) !== asValue(now));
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
