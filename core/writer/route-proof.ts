import { without } from '../carers/plan/planner.ts';
import type { Roster } from '../carers/plan/roster.ts';
import { differingFields, type ShownCarer } from '../carers/shown-carer.ts';
import type { AccountLists } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { type Routing, takesOneTouchId } from '../onetouch/routes.ts';
import type { StoredRow } from '../store/stored-row.ts';

export const UNPROVED_ROUTE: Stop = {
  code: 'unprovedRoute',
  message:
    'Muster has not yet seen an update reach the right carer on this connection, and every staff ID left in this ' +
    'run could be mistaken for another carer’s OneTouch ID. First update a carer whose staff ID has a letter at ' +
    'the start, or ask OneTouch which ID its update route takes before going ahead.',
};

interface Candidate {
  row: StoredRow;
  listed: ShownCarer | null;
}

/**
 * The update route is assumed, and may take the other kind of ID. This says whether an update could then reach
 * some other carer, rather than nobody.
 */
function couldHitAnother({ row, listed }: Candidate, routing: Routing, roster: Roster | null): boolean {
  if (takesOneTouchId(routing, 'update')) {
    return !listed || !roster || roster.withExternalId(listed.id).length > 0;
  }
  // A database may read "00104" or "104B" as 104.
  const asNumber = Number.parseInt(row.externalId, 10);
  if (!roster) return !Number.isNaN(asNumber);
  return roster.hasId(row.externalId) || roster.hasId(String(asNumber));
}

export function willShow({ row, listed }: Candidate, lists: AccountLists): boolean {
  return (
    listed !== null && differingFields(listed, without(row.values, row.facts.newOnly ?? []), lists).length > 0
  );
}

/** The updates that are safe to prove the route with, those whose effect will be seen first. */
export function safeToProveWith<T extends Candidate>(
  updates: T[],
  routing: Routing,
  roster: Roster | null,
  lists: AccountLists,
): T[] {
  const safe = updates.filter((update) => !couldHitAnother(update, routing, roster));
  return [...safe.filter((one) => willShow(one, lists)), ...safe.filter((one) => !willShow(one, lists))];
}
