import type { AccountLists, Field } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { type Form, isAwkward } from '../onetouch/routes.ts';
import { without } from '../plan/changes.ts';
import { differingFields, externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';
import type { Task } from './survey.ts';

export const UNPROVED_ROUTE: Stop = {
  code: 'unprovedRoute',
  message:
    'Muster has not yet seen an update reach the right carer with this login, and every staff ID left in this ' +
    'run could be mistaken for another carer’s OneTouch ID. First update a carer whose staff ID has a letter at ' +
    'the start, or ask OneTouch’s support whether updates go by staff ID or by OneTouch ID.',
};

/** A database may read "00104" or "104B" as 104. */
function readingsOf(staffId: string): string[] {
  const number = Number.parseInt(staffId, 10);
  return Number.isNaN(number) ? [staffId] : [staffId, String(number)];
}

export type IsSafe = (task: Task, form: Form) => boolean;

/**
 * An update's path has a staff ID or a OneTouch ID in it, and OneTouch may take the one for the other. An update is
 * safe if that mistake would reach nobody, rather than some other carer. `listed` is null when there is no carer list.
 */
export function safetyCheck(listed: ShownCarer[] | null): IsSafe {
  const misreadings = (staffId: string, ownId?: string) => readingsOf(staffId).filter((id) => id !== ownId);
  const oneTouchIds = new Set(listed?.map(({ id }) => id));
  const idsLikeAnotherStaffId = new Set(
    listed?.flatMap((carer) => misreadings(externalIdOf(carer) ?? '', carer.id)),
  );
  return ({ staffId, carer }, { by }) => {
    if (by === 'body') return true;
    if (!listed) return by === 'staffId' && readingsOf(staffId).length === 1;
    if (by === 'id') return carer !== null && !idsLikeAnotherStaffId.has(carer.id);
    return !misreadings(staffId, carer?.id).some((id) => oneTouchIds.has(id));
  };
}

/** The fields in which an update should make a difference that can be seen. */
export function visibleChanges({ values, carer }: Task, lists: AccountLists): Field[] {
  return carer ? differingFields(carer, without(values, ['external_id']), lists) : [];
}

/** The best updates to prove the route with come first: safe, with a plain staff ID, and with visible changes. */
export function inProvingOrder(
  updates: Task[],
  forms: [Form, ...Form[]],
  isSafe: IsSafe,
  lists: AccountLists,
): Task[] {
  const merit = (update: Task) =>
    [
      isSafe(update, forms[0]),
      !isAwkward(update.staffId),
      forms.every((form) => isSafe(update, form)),
      visibleChanges(update, lists).length > 0,
      visibleChanges(update, lists).length > 1,
    ].reduce((total, has) => total * 2 + Number(has), 0);
  const merits = new Map(updates.map((update) => [update, merit(update)]));
  return updates.toSorted((one, other) => (merits.get(other) ?? 0) - (merits.get(one) ?? 0));
}
