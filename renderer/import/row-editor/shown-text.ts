import { type AccountLists, type ByField, FIELDS, fieldEntries } from '../../../core/contract/fields.ts';
import type { ReviewRow } from '../../../core/contract/review.ts';
import { shownText } from '../../../core/contract/shown-text.ts';

/** A row in the form that OneTouch's carers are given in, so that the two can be compared. */
export function readableTexts(row: ReviewRow, lists: AccountLists): ByField<string> {
  return Object.fromEntries(
    fieldEntries(row.values).map(([field, value]) => [
      field,
      FIELDS[field].kind === 'list' ? shownText(field, row, lists) : String(value),
    ]),
  );
}
