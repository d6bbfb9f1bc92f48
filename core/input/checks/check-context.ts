import type { AccountLists, ByField } from '../../contract/fields.ts';
import type { DateOrder, Mapping } from '../../contract/mapping.ts';
import type { Matches } from './list-values.ts';

/** All that the checks need to know besides the row itself. */
export interface CheckContext {
  mapping: Mapping;
  columnCount: number;
  date1904: boolean;
  today: Date;
  dateOrders: ByField<DateOrder | null>;
  lists: AccountLists;
  matches: Matches;
  needsLocation: boolean;
  /** The import only updates existing carers, and so needs no names. */
  isUpdate?: boolean;
  /** The ways in which the account writes a sex or a title, the commonest first. */
  forms?: ByField<string[]>;
  /** Some of the file's names show that it was read in the wrong encoding, so no accent in it can be trusted. */
  isMisread?: boolean;
}
