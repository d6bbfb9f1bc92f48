import {
  type AccountLists,
  type ByField,
  FIELDS,
  type Field,
  fieldEntries,
} from '../../core/contract/fields.ts';
import type { ReviewRow } from '../../core/contract/review.ts';

/** A matched list value shows as OneTouch names it, since that is what the carer will get. */
export function shownText(row: ReviewRow, field: Field, lists: AccountLists): string {
  const value = row.values[field];
  const entry = lists[field]?.find(({ id, name }) => id === value || name === value);
  return entry?.name ?? row.texts[field] ?? '';
}

/** A row in the form that OneTouch's carers are given in, so that the two can be compared. */
export function readableTexts(row: ReviewRow, lists: AccountLists): ByField<string> {
  return Object.fromEntries(
    fieldEntries(row.values).map(([field, value]) => [
      field,
      FIELDS[field].kind === 'list' ? shownText(row, field, lists) : String(value),
    ]),
  );
}
