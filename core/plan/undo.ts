import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  OTHER_HALF,
} from '../contract/fields.ts';
import type { LeftField } from '../contract/history.ts';
import { type Carer, type FieldRecord, likelyValue, shownValue } from '../register/people/carer.ts';
import {
  asSent,
  asShown,
  asValue,
  changesTo,
  hasExactly,
  hasValue,
  type ShownValue,
} from '../register/people/shown-carer.ts';

/** Each field goes back only if this other one does, so that an old town is never put beside a new address. */
const GOES_WITH: ByField<Field> = {
  ...OTHER_HALF,
  town: 'address',
  county: 'address',
  postcode: 'address',
  country: 'address',
};

/** What an update did. */
export interface Overwrite {
  wrote: CarerValues;
  replaced: ByField<ShownValue>;
}

/** Two updates of one carer, as one. */
export function combined(earlier: Overwrite, later: Overwrite): Overwrite {
  const first = fieldEntries(earlier.wrote).map(([field]) => [field, earlier.replaced[field]]);
  return {
    wrote: { ...earlier.wrote, ...later.wrote },
    replaced: { ...later.replaced, ...Object.fromEntries(first) },
  };
}

/**
 * A field is put back only while it still holds what the run wrote. A field that the register does not know, as when
 * there is no `carer` to go by, is taken to be as the run left it.
 */
export function reverse({ wrote, replaced }: Overwrite, carer: Carer | null, lists: AccountLists) {
  const toRestore: ByField<ShownValue> = {};
  const left: LeftField[] = [];
  for (const [field, value] of fieldEntries(wrote)) {
    if (changesTo(replaced, { [field]: value }, lists).length === 0) continue;
    const old = asValue(replaced[field]);
    const isWriteKept = asValue(asShown(value)) !== undefined;
    if (replaced[field]?.text && (old === undefined || !isWriteKept)) {
      left.push({ field, reason: 'removed' });
      continue;
    }
    const record = carer?.fields[field] ?? {};
    const now = valueNow(record, old);
    // If only the way of writing the value changed, as with spaces in a mobile, the old text must match exactly.
    const isOnlyForm =
      hasValue(replaced[field], field, value, lists) ||
      (old !== undefined && hasValue(asShown(value), field, old, lists));
    const isBack = isOnlyForm ? hasExactly : hasValue;
    if (old === undefined ? now?.text === '' : isBack(now, field, old, lists)) continue;

    // If a later run replaced the value, then whoever brought it back was not this run.
    // A later write that is only in doubt has replaced nothing, where OneTouch still shows this run's value.
    const sent = record.sent?.filter((write) => write.sureFrom !== undefined || write.value === value);
    const isChanged = [now, valueNow({ sent }, old)].some(
      (one) => hasValue(one, field, value, lists) === false,
    );
    if (!replaced[field]) left.push({ field, reason: 'neverShown' });
    else if (isWriteKept && isChanged) left.push({ field, reason: 'editedSince' });
    else if (old === undefined) left.push({ field, reason: 'wasEmpty' });
    else toRestore[field] = replaced[field];
  }
  for (const [field] of fieldEntries(toRestore)) {
    const reason = left.find((one) => one.field === GOES_WITH[field])?.reason;
    // A street that cannot be emptied again is no reason to keep the wrong town.
    if (!reason || (GOES_WITH[field] === 'address' && reason !== 'editedSince')) continue;
    delete toRestore[field];
    left.push({ field, reason: 'goesWithOther' });
  }
  return { restore: asSent(toRestore), left };
}

/** An undo that is itself in doubt must not pass for one that has put the old value back. */
function valueNow(record: FieldRecord, old: FieldValue | undefined): ShownValue | undefined {
  const sent = record.sent?.filter(({ value, sureFrom }) => sureFrom !== undefined || value !== old);
  return shownValue(record) ?? likelyValue({ sent });
}
