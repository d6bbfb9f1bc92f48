import type { AccountLists, ByField } from '../../contract/fields.ts';
import type { DateOrder, Mapping } from '../../contract/mapping.ts';

/** All that the checks need to know besides the row itself. */
export interface CheckContext {
  mapping: Mapping;
  columnCount: number;
  date1904: boolean;
  today: Date;
  dateOrders: ByField<DateOrder | null>;
  lists: AccountLists;
  /** The person's choices for list values, by `valueKey`. */
  matches: ByField<Map<string, number | 'empty'>>;
  needsLocation: boolean;
}
