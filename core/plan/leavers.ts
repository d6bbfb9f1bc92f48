import type { AccountLists, Field } from '../contract/fields.ts';
import type { Leaver } from '../contract/plan.ts';
import { isArchivedCarer, knownCarer, type Leaving, type PresentCarer } from '../register/people/carer.ts';
import { jobsOf } from '../register/people/last-given.ts';
import { isDueOn, standingLeaving } from '../register/people/leavings.ts';
import { externalIdOf } from '../register/people/shown-carer.ts';

const DESCRIBED_BY: Field[] = ['external_id', 'firstname', 'lastname', 'location', 'area', 'status'];

/** What a sheet says of people, by Muster's keys for them. Rows that are left out, hidden or faulty count too. */
export interface Mentions {
  jobId: string | undefined;
  today: string;
  /** The sheet has a column of leaving dates. */
  hasDates: boolean;
  isCompleteList: boolean;
  /** The sheet looks older than one already sent. A carer's leaving date then counts only if it is later than their last. */
  isOutOfDate: boolean;
  /** Each carer whom a row's staff ID leads to, with the row's leaving date if it has one. */
  identified: Map<number, string | null>;
  /** The carers whose leaving date cannot be read. */
  unreadable: Set<number>;
  /** The carers whose rows all fail the job's filter. */
  filteredOut: Set<number>;
  /** The carers whose rows were passed over as leavers', such as for having No under "Active". */
  passedOver: Set<number>;
  /** The carers whom some row may be about, without a sure match. */
  lookalikes: Set<number>;
}

/** What an input now says about a carer's leaving. A date stands after the carer's row has gone from the input. */
export function leavingOf(carer: PresentCarer, mentions: Mentions, lists: AccountLists): Leaving | null {
  const { jobId = '', today, hasDates, isCompleteList, identified, filteredOut, lookalikes } = mentions;
  const { key, leavings } = carer.record;
  const before = standingLeaving(carer.record, jobId);
  const isListed = identified.has(key);
  if (!isListed && lookalikes.has(key)) return before;
  const on = (isListed && hasDates ? identified.get(key) : before?.on) ?? null;
  const jobs = jobsOf(carer.record);
  // A recruit who has moved on to payroll is expected to drop out of the recruitment tracker's filter.
  const hasDroppedOut = isListed
    ? filteredOut.has(key) && jobs.at(-1) === jobId
    : before !== null || ((isCompleteList || mentions.passedOver.has(key)) && jobs.includes(jobId));
  const isUnreadable =
    !on && !hasDroppedOut && (hasDates ? mentions.unreadable.has(key) : before?.isUnreadable);
  const now: Leaving | null = isUnreadable ? { on, isUnreadable } : on || hasDroppedOut ? { on } : null;
  const isNewDate = on !== null && on > (leavings?.[jobId]?.on ?? '');
  if (mentions.isOutOfDate && now && on !== before?.on && !isNewDate) return before;
  // A leaver who is back in the input is asked about, so their leaving is remembered for as long as they are archived.
  const due = [now, before].find((one) => one && isDueOn(today, one));
  if (due && isArchivedCarer(carer, lists)) return { ...due, settled: 'archived' };
  return now && before?.on === on && before.isUnreadable === now.isUnreadable ? before : now;
}

/** The carers whose leaving is due, and who are not archived yet. Those with a leaving date come first. */
export function findLeavers(
  leavings: [PresentCarer, Leaving | null][],
  archivedByRows: Set<number>,
  today: string,
  lists: AccountLists,
): Leaver[] {
  const leavers = leavings.flatMap(([carer, leaving]): Leaver | [] =>
    leaving &&
    !leaving.isUnreadable &&
    isDueOn(today, leaving) &&
    leaving.settled !== 'dismissed' &&
    !isArchivedCarer(carer, lists)
      ? {
          ...knownCarer(carer, DESCRIBED_BY, lists),
          externalId: externalIdOf(carer) || null,
          leftOn: leaving.on,
          isArchivedByRow: archivedByRows.has(carer.record.key),
          wasArchived: leaving.settled === 'archived' || leaving.settled === 'undone',
        }
      : [],
  );
  return leavers.sort((a, b) => (b.leftOn ?? '').localeCompare(a.leftOn ?? ''));
}
