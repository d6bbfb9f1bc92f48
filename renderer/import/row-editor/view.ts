import type { Field } from '../../../core/contract/fields.ts';
import type { ReviewRow, RowFilter } from '../../../core/contract/review.ts';

/** The cell that the person is looking at. `field` is null on the row's number. */
export interface ActiveCell {
  row: ReviewRow;
  field: Field | null;
}

/** Which rows to show. Choosing a cause also names its field, and puts the keyboard on it. */
export interface View {
  filter: RowFilter;
  field?: Field | null;
  /** It opens on this carer's row. */
  staffId?: string;
  /** It opens on the first of so many rows at its end. */
  lastRows?: number;
}

// A constant, because the grid starts afresh when its view is a new object.
export const ALL_ROWS: View = { filter: { show: 'all', where: [] } };

export function viewOf(parts: Partial<RowFilter>, field?: Field | null): View {
  return { filter: { ...ALL_ROWS.filter, ...parts }, field };
}

/** From now on its rows keep their places, however they are edited. The whole sheet in its own order does so anyway. */
export function opened({ filter: { view: _, ...filter }, ...rest }: View): View {
  const isWhole = filter.show === 'all' && !filter.group && !filter.sort && !isNarrowed(filter);
  return { ...rest, filter: isWhole ? filter : { ...filter, view: Math.random().toString(36) } };
}

/** Whether a search or a column's filter hides some of the rows that were chosen from the list. */
export function isNarrowed({ search, where }: RowFilter): boolean {
  return Boolean(search?.trim()) || where.length > 0;
}
