import {
  type AccountLists,
  type ByField,
  type CarerValues,
  FIELDS,
  fieldEntries,
} from '../../contract/fields.ts';
import type { LeftField } from '../../contract/history.ts';
import { asValue, hasValue, type ShownValue } from '../shown-carer.ts';

/** What an update did. */
export interface Overwrite {
  wrote: CarerValues;
  replaced: ByField<ShownValue>;
}

export interface Reversal {
  restore: CarerValues;
  left: LeftField[];
}

/**
 * A field is put back only while it still holds what the run wrote. `now` is what OneTouch shows. Unless that is
 * the carer's `whole` record, a field that it leaves out is taken to be as the run left it.
 */
export function reverse(
  { wrote, replaced }: Overwrite,
  now: ByField<ShownValue>,
  whole: boolean,
  lists: AccountLists,
): Reversal {
  const reversal: Reversal = { restore: {}, left: [] };
  for (const [field, value] of fieldEntries(wrote)) {
    if (hasValue(replaced[field], field, value, lists)) continue;
    const old = asValue(replaced[field]);
    const isBack = old === undefined ? now[field]?.text === '' : hasValue(now[field], field, old, lists);
    if (isBack) continue;

    const isAsWritten = hasValue(now[field], field, value, lists);
    if (!replaced[field] || (whole && isAsWritten === null))
      reversal.left.push({ field, reason: 'neverShown' });
    else if (isAsWritten === false) reversal.left.push({ field, reason: 'editedSince' });
    else if (old === undefined) reversal.left.push({ field, reason: 'wasEmpty' });
    else reversal.restore[field] = FIELDS[field].kind === 'boolean' ? old === 'true' : old;
  }
  return reversal;
}
