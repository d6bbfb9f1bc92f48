import {
  type AccountLists,
  type ByField,
  type CarerValues,
  FIELDS,
  type Field,
  fieldEntries,
} from '../contract/fields.ts';
import { isStoredFormOf } from '../register/people/meaning.ts';
import { hasValue, isSameShown, type ShownValue } from '../register/people/shown-carer.ts';

/** A write, and what OneTouch showed just before it. For a new carer it showed nothing. */
export interface Expected {
  written: CarerValues;
  before: ByField<ShownValue>;
}

/** How a record that has been read back compares with what was expected. A field that it does not show is in no list. */
export interface ReadBack {
  /** Changed as asked. */
  arrived: Field[];
  /** Changed to the sent value in another form, such as cut short. */
  altered: Field[];
  /** Not changed as asked. */
  missing: Field[];
  /** Changed, though the write did not ask for that. */
  unasked: Field[];
}

export function compareWithExpected(
  { written, before }: Expected,
  after: ByField<ShownValue>,
  lists: AccountLists,
): ReadBack {
  const found: ReadBack = { arrived: [], altered: [], missing: [], unasked: [] };
  for (const [field, now] of fieldEntries(after)) {
    const [value, old] = [written[field], before[field]];
    const isAsBefore = old !== undefined && isSameShown(now, old, field, lists);
    if (value === undefined || hasValue(old, field, value, lists)) {
      if (old && !isAsBefore) found.unasked.push(field);
    } else if (hasValue(now, field, value, lists) ?? !isAsBefore) {
      found.arrived.push(field);
    } else {
      // An old value that is only the start of the new one is no sign of the write, unless it was itself cut short.
      const isCutAlike = old?.standsFor !== undefined && isStoredFormOf(field, now.text ?? '', String(value));
      const isAltered = FIELDS[field].kind === 'text' && now.text !== '' && (!isAsBefore || isCutAlike);
      found[isAltered ? 'altered' : 'missing'].push(field);
    }
  }
  return found;
}

/** Whether none of a write's changes can be seen, though some should. */
export function showsNothing({ arrived, altered, missing }: ReadBack): boolean {
  return missing.length > 0 && arrived.length + altered.length === 0;
}

/** For a write whose reply never came. A value that is no form of the one sent may be somebody's edit, and proves nothing. */
export function surelyArrived(expected: Expected, after: ByField<ShownValue>, lists: AccountLists): Field[] {
  const { arrived, altered } = compareWithExpected(expected, after, lists);
  const isForm = (field: Field) =>
    isStoredFormOf(field, after[field]?.text ?? '', String(expected.written[field]));
  return [...arrived, ...altered.filter(isForm)];
}
