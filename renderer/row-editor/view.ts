import { type Field, REQUIRED_FIELDS } from '../../core/contract/fields.ts';
import type { ReviewRow, RowFilter } from '../../core/contract/review.ts';

/** The cell that the person is looking at. `field` is null on the row's number. */
export interface ActiveCell {
  row: ReviewRow;
  field: Field | null;
}

/** Which rows to show. Choosing a cause also names its field, and puts the keyboard on it. */
export interface View {
  filter: RowFilter;
  field?: Field | null;
  /** The only columns to show. */
  only?: Field[];
}

// A constant, because the grid starts afresh when its view is a new object.
export const ALL_ROWS: View = { filter: { show: 'all', where: [] } };

export const HELD_ROWS: RowFilter = { show: 'held', where: [] };

export function viewOf(parts: Partial<RowFilter>, field?: Field | null): View {
  return { filter: { ...ALL_ROWS.filter, ...parts }, field };
}

/** Shows just who each carer is and what changes, so that both are in sight together. */
export function changesView(parts: Partial<RowFilter>, changing: Field[]): View {
  return { ...viewOf(parts, parts.changing), only: [...REQUIRED_FIELDS, ...changing] };
}

/** Whether a search or a column's filter hides some of the rows that were chosen from the list. */
export function isNarrowed({ search, where }: RowFilter): boolean {
  return Boolean(search?.trim()) || where.length > 0;
}
