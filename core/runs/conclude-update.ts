import { activeStatus, type Field, fieldEntries } from '../contract/fields.ts';
import type { Lookup } from '../onetouch/onetouch.ts';
import { isAwkward, wrongRoute } from '../onetouch/routes.ts';
import {
  compareWithExpected,
  type Expected,
  type ReadBack,
  showsChange,
  showsNothing,
} from '../plan/confirmation.ts';
import { UNREACHABLE_ID } from '../plan/problems.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import { externalIdOf, hasValue, type ShownCarer } from '../register/people/shown-carer.ts';
import { describeNotAccepted } from './confirmer.ts';
import type { RowContext } from './row-context.ts';
import { failedByOutage, failedByRejection, failedFor, notSent, type RowResult } from './row-result.ts';
import { leaveToKeyIn } from './survey.ts';
import {
  isEmptied,
  omittedFieldsToCheck,
  restoreFields,
  restoreRecord,
  type SentUpdate,
} from './unasked-changes.ts';
import { type Attempts, isWorthLookingUp } from './write-attempts.ts';

export interface Update extends SentUpdate, Expected {
  key: { externalId: string; id: string };
  /** The carer as they were looked up just before the update. */
  carer: PresentCarer;
}

export interface UpdateResult extends RowResult {
  /** What the update showed about its route: `took` if the right carer changed, `addressed` if OneTouch only named them. */
  evidence?: 'took' | 'addressed';
  /** OneTouch said yes, and none of these fields changed. */
  unseen?: Field[];
}

const UNREAD = 'Muster could not check that an update had worked. Carry on when OneTouch is working again.';

function givesStaffId({ key, carer }: Update): boolean {
  return key.externalId !== externalIdOf(carer);
}

/** Says what became of an update, from OneTouch's reply and from reading the carer back. */
export async function concludeUpdate(
  attempts: Attempts,
  update: Update,
  context: RowContext,
): Promise<UpdateResult> {
  const { ending, inDoubt } = attempts;
  const { row, key, carer } = update;
  if (ending.kind === 'settled') return ending.result;
  if (ending.kind === 'written') return confirm(update, ending.id, context);

  const after = isWorthLookingUp(attempts)
    ? await readBack(update, ending.kind !== 'rejected', context)
    : null;
  const found =
    after?.kind === 'found' ? compareWithExpected(update, after.carer.fields, context.lists) : null;
  if (after?.kind === 'found' && found && showsChange(found))
    return settleBy(after.carer, found, update, context);
  const stillInDoubt = inDoubt && !(found && showsNothing(found));

  if (ending.kind === 'halted') return notSent(ending.stop, inDoubt);
  if (ending.kind === 'busy') return failedByOutage(ending.message, stillInDoubt);
  if (ending.status === 404 || ending.status === 405) {
    // An earlier try that went unanswered was the same request, so that found nobody either.
    if (givesStaffId(update)) return leaveToKeyIn(row, carer, context.planner);
    if (isAwkward(key.externalId)) return failedFor(UNREACHABLE_ID);
    return notSent(
      wrongRoute('update', `OneTouch has the carer in row ${row.number}, but did not find them to update.`),
      false,
    );
  }
  if (after?.kind === 'halted') return notSent(after.stop, true);
  return inDoubt && !found ? failedByOutage(ending.message, true) : failedByRejection(ending);
}

function readBack(
  update: Update,
  once: boolean,
  { oneTouch, confirmer, lists, settling }: RowContext,
): Promise<Lookup> {
  const active = activeStatus(lists)?.id;
  const risksStatus =
    !('status' in update.body) && active && hasValue(update.before.status, 'status', active, lists) === false;
  const isEnough = (lookup: Lookup) => {
    if (lookup.kind !== 'found') return lookup.kind === 'halted' || lookup.kind === 'unreadable';
    const found = compareWithExpected(update, lookup.carer.fields, lists);
    // After a change that OneTouch never shows, a record that has not caught up would hide a status reset to Active.
    return risksStatus ? showsChange(found) || found.unasked.length > 0 : !showsNothing(found);
  };
  const look = () => oneTouch.lookUp(update.key, { signal: settling, priority: 'followUp', once });
  return confirmer.patiently(look, isEnough, settling);
}

/** For an update that OneTouch says it has made. */
async function confirm(
  update: Update,
  answeredId: string | null,
  context: RowContext,
): Promise<UpdateResult> {
  const { oneTouch, confirmer, lists } = context;
  const { row, key, written, body } = update;
  const stopFor = (what: string, inDoubt: boolean) => notSent(wrongRoute('update', what), inDoubt);
  if (answeredId && answeredId !== key.id)
    return stopFor(
      `The update for row ${row.number} was answered with another carer, OneTouch ID ${answeredId}. Check that carer in OneTouch.`,
      false,
    );

  const { ignores = [], resets = [], omitted } = oneTouch.learnt;
  const updated: RowResult = { outcome: 'updated', oneTouchId: key.id };
  // While this row was on its way, another may have shown that OneTouch ignores, resets or empties fields.
  const meetsHabit =
    ignores.some((field) => field in written) ||
    resets.some((field) => !(field in body) && update.before[field]?.text) ||
    (omitted === 'emptied' && !context.wholeRecords);
  const isNeeded = context.needsCare() || givesStaffId(update) || meetsHabit;
  if (!confirmer.isDue('update', update) && !isNeeded) return updated;

  const after = await readBack(update, false, context);
  if (after.kind === 'halted' || after.kind === 'unreadable') {
    const stop = after.kind === 'halted' ? after.stop : null;
    // OneTouch's word is not enough until updates have been seen to work, so the row then stays in doubt.
    if (context.needsCare())
      return notSent(after.kind === 'halted' ? stop : { code: 'unavailable', message: UNREAD }, true);
    context.noteUnconfirmed();
    return { ...updated, stop };
  }
  if (after.kind !== 'found' && givesStaffId(update)) {
    const note = `OneTouch took the update, but does not find this carer by their new staff ID. Key ${key.externalId} into their record in OneTouch.`;
    return { ...updated, notes: [note] };
  }
  if (after.kind !== 'found')
    return stopFor(
      `After the update for row ${row.number}, OneTouch no longer finds that carer by their staff ID.`,
      true,
    );

  const found = compareWithExpected(update, after.carer.fields, lists);
  // Where other updates plainly work, it is these fields that OneTouch ignores, and no reason to stop.
  const { updatedFields } = confirmer;
  const areFieldsIgnored =
    found.missing.every((field) => ignores.includes(field)) ||
    (updatedFields.size > 0 && (row.intent || !found.missing.some((field) => updatedFields.has(field))));
  if (showsNothing(found) && !areFieldsIgnored && !isEmptied(update, after.carer)) {
    const what = `OneTouch accepted the update for row ${row.number}, but the carer did not change.`;
    return { ...stopFor(what, true), unseen: found.missing };
  }
  const result = await settleBy(after.carer, found, update, context);
  const isAddressed = answeredId && !showsNothing(found);
  return { ...result, evidence: result.evidence ?? (isAddressed ? 'addressed' : undefined) };
}

/** Settles a row by the carer's record as it was read back. */
async function settleBy(
  shown: ShownCarer,
  found: ReadBack,
  update: Update,
  context: RowContext,
): Promise<UpdateResult> {
  const { oneTouch, confirmer, lists } = context;
  const { carer, written } = update;
  const evidence = showsChange(found) ? 'took' : undefined;
  if (isEmptied(update, shown)) return { ...(await restoreRecord(update, context)), evidence };
  if (omittedFieldsToCheck(update, shown).length > 0) oneTouch.learn({ omitted: 'kept' });
  oneTouch.learnOf('ignores', found.missing);

  // The lookup before the update may have been too early to show Muster's own last write.
  const unasked = found.unasked.filter((field) => {
    const { value, firstRunId } = carer.record.fields[field]?.sent?.at(-1) ?? {};
    return firstRunId !== update.row.firstRunId || !hasValue(shown.fields[field], field, value ?? '', lists);
  });
  const repair = unasked.length > 0 ? await restoreFields(update, unasked, shown, context) : undefined;
  const { after, notes = [] } = confirmer.conclude('update', update, repair?.after ?? shown, found);
  // A stop at a run's last row stops nothing, so a refused repair must count against the row too.
  if (repair?.stop && after) after.notAccepted = [...found.missing, ...unasked];
  const remarks = { notes: notes.concat(repair?.note ?? []), stop: repair?.stop };
  const changes = fieldEntries(written).filter(([field]) => field !== 'external_id');
  if (found.missing.length === 0 || changes.some(([field]) => !found.missing.includes(field)))
    return { outcome: 'updated', oneTouchId: carer.id, after, evidence, ...remarks };
  const message = describeNotAccepted(found.missing);
  const issue = { field: found.missing[0] ?? null, cause: 'not accepted by OneTouch', message };
  return { ...failedFor(issue), isNoError: true, ...remarks };
}
