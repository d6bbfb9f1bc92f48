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
  /** Already held the sent value in another form, so the field cannot show whether the write arrived. */
  alike: Field[];
  /** Not changed as asked. */
  missing: Field[];
  /** Changed, though the write did not ask for that. */
  unasked: Field[];
}

/** A shorter text that stays as it was has been ignored, and not cut: "ada@example.co" for "ada@example.com". */
const SURELY_CUT_LENGTH = 25;

export function compareWithExpected(
  { written, before }: Expected,
  after: ByField<ShownValue>,
  lists: AccountLists,
): ReadBack {
  const found: ReadBack = { arrived: [], altered: [], alike: [], missing: [], unasked: [] };
  for (const [field, now] of fieldEntries(after)) {
    const [value, old] = [written[field], before[field]];
    const isAsBefore = old !== undefined && isSameShown(now, old, field, lists);
    if (value === undefined || hasValue(old, field, value, lists)) {
      if (old && !isAsBefore) found.unasked.push(field);
    } else if (hasValue(now, field, value, lists) ?? !isAsBefore) {
      found.arrived.push(field);
    } else if (FIELDS[field].kind !== 'text' || !now.text) {
      found.missing.push(field);
    } else if (!isAsBefore) {
      found.altered.push(field);
    } else {
      const isAltering = old.standsFor || now.text.includes('?') || now.text.length >= SURELY_CUT_LENGTH;
      found[isAltering && isStoredFormOf(field, now.text, String(value)) ? 'alike' : 'missing'].push(field);
    }
  }
  return found;
}

/** Whether any of a write's changes can be seen. */
export function showsChange({ arrived, altered }: ReadBack): boolean {
  return arrived.length + altered.length > 0;
}

/** Whether none of a write's changes can be seen, though some should. */
export function showsNothing(found: ReadBack): boolean {
  return found.missing.length > 0 && !showsChange(found);
}

/** For a write whose reply never came. A value that is no form of the one sent may be somebody's edit, and proves nothing. */
export function surelyArrived(expected: Expected, after: ByField<ShownValue>, lists: AccountLists): Field[] {
  const { arrived, altered } = compareWithExpected(expected, after, lists);
  const isForm = (field: Field) =>
    isStoredFormOf(field, after[field]?.text ?? '', String(expected.written[field]));
  return [...arrived, ...altered.filter(isForm)];
}
