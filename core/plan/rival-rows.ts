import type { AccountLists } from '../contract/fields.ts';
import { detailsIn } from '../register/people/carer.ts';
import { isLikely } from '../register/people/matching/evidence.ts';
import { weighIdentified } from '../register/people/people.ts';
import { hasArchivedStatus } from '../register/people/shown-carer.ts';
import { groupBy } from '../system/collections.ts';
import { UNREADABLE_DATE } from './holds.ts';
import type { PlannedRow } from './planner.ts';

/** Another row of the same sheet that is about the same carer, under another staff ID. */
export interface Rival {
  row: number;
  /** That row is the carer's present job, and this one is a job that they left. */
  isNewer: boolean;
}

type NumberedRow = PlannedRow & { number: number };

/**
 * A carer takes one row from a sheet. Payroll often keeps a returning leaver's old row beside the new one, so a row
 * that says they leave gives way to one that does not, or whose last day is later. Returns the rows that cannot go.
 */
export function rivalsAmong(rows: NumberedRow[], lists: AccountLists): Map<number, Rival> {
  const lastDay = ({ leftOn, leavesOn, values }: NumberedRow) => {
    const day = leftOn ?? leavesOn;
    if (day && day !== UNREADABLE_DATE) return Date.parse(day);
    return day || hasArchivedStatus(values, lists) ? 0 : Infinity;
  };
  const byCarer = groupBy(rows, ({ match }) => (match?.kind === 'carer' ? match.key : null));
  byCarer.delete(null);

  const rivals = new Map<number, Rival>();
  for (const group of byCarer.values()) {
    for (const row of group) {
      const others = group.filter(({ values }) => values.external_id !== row.values.external_id);
      const newer = others.find((other) => lastDay(other) > lastDay(row));
      const rival = newer ?? others.find((other) => lastDay(other) === lastDay(row));
      // The other row may be somebody else's, with a mistaken staff ID.
      const isNewer = newer && isLikely(weighIdentified(detailsIn(row.values), detailsIn(newer.values)));
      if (rival) rivals.set(row.number, { row: rival.number, isNewer: isNewer === true });
    }
  }
  return rivals;
}
