import type { AccountLists, Field } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { type Form, isAwkward } from '../onetouch/routes.ts';
import { without } from '../plan/changes.ts';
import { differingFields, externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';
import type { Task } from './survey.ts';

export const UNPROVED_ROUTE: Stop = {
  code: 'unprovedRoute',
  message:
    'Muster has not yet seen an update reach the right carer on this connection, and every staff ID left in this ' +
    'run could be mistaken for another carer’s OneTouch ID. First update a carer whose staff ID has a letter at ' +
    'the start, or ask OneTouch’s support whether updates go by staff ID or by OneTouch ID.',
};

/** The carers of a list, by the two IDs that an update's route could mistake for each other. */
export class ListedIds {
  readonly #ownIds: Set<string>;
  readonly #byStaffId = new Map<string, string[]>();

  constructor(carers: ShownCarer[]) {
    this.#ownIds = new Set(carers.map(({ id }) => id));
    for (const carer of carers)
      for (const reading of readingsOf(externalIdOf(carer) ?? ''))
        if (!this.#byStaffId.get(reading)?.push(carer.id)) this.#byStaffId.set(reading, [carer.id]);
  }

  /** Whether another carer has a staff ID that could be read as this OneTouch ID. */
  hasStaffIdLike(id: string): boolean {
    return (this.#byStaffId.get(id) ?? []).some((holder) => holder !== id);
  }

  /** Whether this staff ID could be read as the OneTouch ID of another carer than its own. */
  hasOwnIdLike(staffId: string, ownId: string | undefined): boolean {
    return readingsOf(staffId).some((id) => id !== ownId && this.#ownIds.has(id));
  }
}

/** A database may read "00104" or "104B" as 104. */
function readingsOf(staffId: string): string[] {
  const number = Number.parseInt(staffId, 10);
  return Number.isNaN(number) ? [staffId] : [staffId, String(number)];
}

/**
 * An update's path may take the other kind of ID than the one that is put in it. This says whether it would then
 * reach nobody, rather than some other carer. `listed` is null when there is no list.
 */
export function isSafe({ staffId, carer }: Task, { by }: Form, listed: ListedIds | null): boolean {
  if (by === 'body') return true;
  if (by === 'id') return carer !== null && listed !== null && !listed.hasStaffIdLike(carer.id);
  return listed ? !listed.hasOwnIdLike(staffId, carer?.id) : readingsOf(staffId).length === 1;
}

/** The fields in which an update should make a difference that can be seen. */
export function visibleChanges({ values, carer }: Task, lists: AccountLists): Field[] {
  return carer ? differingFields(carer, without(values, ['external_id']), lists) : [];
}

/** The best updates to prove the route with come first: safe in every form, plainly addressed, and to be seen. */
export function inProvingOrder(
  updates: Task[],
  forms: [Form, ...Form[]],
  listed: ListedIds | null,
  lists: AccountLists,
): Task[] {
  const merit = (update: Task) =>
    [
      isSafe(update, forms[0], listed),
      !isAwkward(update.staffId),
      forms.every((form) => isSafe(update, form, listed)),
      visibleChanges(update, lists).length > 0,
      visibleChanges(update, lists).length > 1,
    ].reduce((total, has) => total * 2 + Number(has), 0);
  const merits = new Map(updates.map((update) => [update, merit(update)]));
  return updates.toSorted((one, other) => (merits.get(other) ?? 0) - (merits.get(one) ?? 0));
}
