import type { AccountLists } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { type Form, isAwkward } from '../onetouch/routes.ts';
import type { CarerList } from '../plan/carer-list.ts';
import { without } from '../plan/planner.ts';
import { differingFields, type ShownCarer } from '../register/people/shown-carer.ts';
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
 * An update's path may take the other kind of ID than the one that is put in it. This says whether it would then
 * reach nobody, rather than some other carer. `carerList` is null when there is no list.
 */
export function isSafe({ row, listed }: Candidate, { by }: Form, carerList: CarerList | null): boolean {
  if (by === 'body') return true;
  const id = listed?.id ?? row.facts.oneTouchId;
  // A database may read "00104" or "104B" as 104.
  const asNumber = (staffId: string) => String(Number.parseInt(staffId, 10));
  if (by === 'id') return id !== undefined && carerList !== null && !carerList.hasStaffIdLike(id);
  if (!carerList) return asNumber(row.externalId) === 'NaN';
  return [row.externalId, asNumber(row.externalId)].every(
    (other) => other === id || !carerList.withId(other),
  );
}

export function willShow({ row, listed }: Candidate, lists: AccountLists): boolean {
  return (
    listed !== null && differingFields(listed, without(row.values, row.facts.newOnly ?? []), lists).length > 0
  );
}

/** The best updates to prove the route with come first: safe in every form, plainly addressed, and to be seen. */
export function inProvingOrder<T extends Candidate>(
  updates: T[],
  forms: [Form, ...Form[]],
  carerList: CarerList | null,
  lists: AccountLists,
): T[] {
  const merit = (update: T) =>
    [
      isSafe(update, forms[0], carerList),
      !isAwkward(update.row.externalId),
      forms.every((form) => isSafe(update, form, carerList)),
      willShow(update, lists),
    ].reduce((total, has) => total * 2 + Number(has), 0);
  const merits = new Map(updates.map((update) => [update, merit(update)]));
  return updates.toSorted((one, other) => (merits.get(other) ?? 0) - (merits.get(one) ?? 0));
}
