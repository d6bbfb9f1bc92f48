import { type ByField, type CarerValues, type Field, fieldEntries } from '../contract/fields.ts';
import { notesIn } from '../contract/plan.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import { isAwkward, wrongRoute } from '../onetouch/routes.ts';
import { compareWithExpected, surelyArrived } from '../plan/confirmation.ts';
import {
  MATCH_CHANGED,
  NO_LOCATION,
  NOT_THERE,
  noLongerKept,
  OUT_OF_REACH,
  UNREACHABLE_ID,
} from '../plan/problems.ts';
import { knownValue, type PresentCarer } from '../register/people/carer.ts';
import type { Match } from '../register/people/matcher.ts';
import { meansTheSame } from '../register/people/meaning.ts';
import {
  asSent,
  asShown,
  asValue,
  externalIdOf,
  hasValue,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import { bodyFor, requestBody, type StoredRow, writtenValues } from '../store/stored-row.ts';
import { concludeUpdate, type Update, type UpdateResult } from './conclude-update.ts';
import type { CarerLookup, NotFound, RowContext } from './row-context.ts';
import { failedByOutage, failedFor, notSent, type RowResult } from './row-result.ts';
import { leaveToKeyIn, revise, type Task, type ToWrite } from './survey.ts';
import {
  describeUnexplained,
  EMPTIES_FIELDS,
  isEmptied,
  MAY_HAVE_EMPTIED,
  omittedFieldsToCheck,
  restoreRecord,
} from './unasked-changes.ts';
import { attemptWrite } from './write-attempts.ts';

/** Changes one carer, after looking them up to make sure of who they are and to record what is replaced. */
export async function updateRow(task: Task, context: RowContext): Promise<UpdateResult> {
  const { oneTouch, lists, isSafe } = context;
  const { row, carer: known } = task;
  const wasInDoubt = row.intent !== null;
  const options: ReadOptions = { signal: context.sending, priority: wasInDoubt ? 'followUp' : 'fresh' };
  const ids = { externalId: (known && externalIdOf(known)) || task.staffId, id: known?.id };
  const isUnnumbered = known && externalIdOf(known) === '';
  let lookup = isUnnumbered ? await findLinked(known, options, context) : await context.lookUp(ids, options);
  // An earlier try that was to give the carer a staff ID may not have arrived, which leaves them with the one before.
  const former = (wasInDoubt ? row.replaced?.external_id?.text : undefined) ?? ids.externalId;
  if (known && former !== ids.externalId && (lookup?.kind === 'missing' || lookup?.kind === 'renumbered')) {
    if (!former && lookup.kind === 'missing') return leaveToKeyIn(row, known, context.planner);
    lookup = await context.lookUp({ ...ids, externalId: former }, options);
  }
  if (!lookup) return { ...leaveToKeyIn(row, known as PresentCarer, context.planner), inDoubt: wasInDoubt };
  if (lookup.kind !== 'found') return withoutCarer(lookup, task, context);

  const { carer } = lookup;
  const isSameCarer = row.match?.kind !== 'carer' || row.match.key === carer.record.key;
  if (!isSameCarer) return failedFor(MATCH_CHANGED);
  const settled = wasInDoubt && (await settleEarlierTry(row, carer, context));
  if (settled) return settled;

  const revision = revise(row, carer, context.planner, lists);
  // A held row may have been sent before it came to be held, and that is still to be settled.
  if ('outcome' in revision) return { ...revision, inDoubt: wasInDoubt && revision.outcome === 'held' };
  const update = prepare(row, revision, carer, context);
  const { key, body, written, replaced, supplied } = update;
  if (oneTouch.settings.key === 'master' && body.location === undefined && body.branch === undefined)
    return failedFor(NO_LOCATION);

  const { omitted } = oneTouch.learnt;
  if (omitted === 'emptied' && !context.wholeRecords) return notSent(EMPTIES_FIELDS, wasInDoubt);
  if (omitted === 'emptied') context.note(MAY_HAVE_EMPTIED);
  const mayEmpty =
    omitted !== 'kept' && (context.wholeRecords || omittedFieldsToCheck(update, carer).length > 0);
  const atRisk = fieldEntries(update.known).flatMap(([field, shown]) =>
    field in body || shown.text === '' || asValue(shown) !== undefined ? [] : field,
  );
  if (mayEmpty && atRisk.length > 0) return failedFor(noLongerKept(atRisk));

  const { agreed, holds = [], notes = [], leftAlone } = revision;
  const match: Match =
    row.match?.kind === 'carer' ? row.match : { kind: 'carer', key: carer.record.key, by: 'external_id' };
  context.log.intend(row, {
    intent: 'update',
    id: carer.id,
    match,
    // The other fields are saved until the write is settled, so that even a crash cannot hide a change to them.
    replaced: { ...(mayEmpty ? update.known : carer.fields), ...replaced },
    body: { ...bodyFor(row, written, agreed, holds), supplied },
    agreed,
    notes: notesIn({ holds, notes }),
    leftAlone,
  });
  // Sending the same values twice does no harm, so nothing is looked up between attempts.
  const attempts = await attemptWrite(context, {
    priority: 'followUp',
    wasInDoubt,
    send: (options) => oneTouch.update(key, body, options, (form) => isSafe(task, form)),
  });
  const result = await concludeUpdate(attempts, update, context);
  const message = result.outcome === 'updated' ? revision.message : null;
  return { message, ...result, exchange: attempts.exchange };
}

/** Looks up a linked carer who has no staff ID yet. Null when OneTouch has no safe way to reach them. */
async function findLinked(
  carer: PresentCarer,
  options: ReadOptions,
  { lookUp, oneTouch }: RowContext,
): Promise<CarerLookup | null> {
  if (!oneTouch.mayUpdateById) return null;
  const lookup = await lookUp({ externalId: '', id: carer.id }, options);
  const isDown = lookup.kind === 'unreadable' && lookup.cause === 'down';
  if (lookup.kind === 'found' || lookup.kind === 'halted' || isDown) return lookup;
  // The list alone is enough only where updates are known to reach the right carer, and to keep what they leave out.
  const isListEnough =
    oneTouch.isUpdateProved && oneTouch.learnt.omitted === 'kept' && oneTouch.learnt.lookupBy !== 'id';
  return isListEnough ? { kind: 'found', carer } : null;
}

/** A request has the changed fields, and only what else OneTouch requires. */
function prepare(row: StoredRow, { values, agreed = {} }: ToWrite, carer: PresentCarer, context: RowContext) {
  const { oneTouch, lists, wholeRecords } = context;
  // What an earlier try has changed is sent again, so that the row's record of what it replaced stays whole.
  const earlier = row.intent ? writtenValues(row) : {};
  const arrived = fieldEntries(earlier).filter(([field, value]) =>
    hasValue(carer.fields[field], field, value, lists),
  );
  const written: CarerValues = { ...Object.fromEntries(arrived), ...values };
  const replaced: ByField<ShownValue> = {};
  for (const [field, value] of fieldEntries(written)) {
    const now = knownValue(carer, field);
    const mayBeOwn = field in earlier && hasValue(carer.believed[field], field, value, lists) !== false;
    const old = (mayBeOwn && row.replaced?.[field]) || now;
    if (old) replaced[field] = old;
  }

  const known = { ...carer.believed };
  for (const [field, value] of fieldEntries(agreed))
    if (asValue(known[field]) === undefined) known[field] = asShown(value);
  const needsPlace = oneTouch.settings.key !== 'restricted' && !written.location && !written.branch;
  const place = asValue(known.location) === undefined ? 'branch' : 'location';
  const required: Field[] = ['firstname', 'lastname', ...(oneTouch.learnt.resets ?? [])];
  if (needsPlace) required.push(place);
  const own = fieldEntries(known).filter(
    ([field]) => !(field in written) && (wholeRecords || required.includes(field)),
  );
  const supplied = asSent(Object.fromEntries(own));

  // OneTouch may have the same staff ID in other capitals. A different one is being given to the carer.
  const [ownId = '', givenId] = [externalIdOf(carer), String(written.external_id)];
  const key = { externalId: meansTheSame('external_id', ownId, givenId) ? ownId : givenId, id: carer.id };
  const body = { ...written, ...supplied };
  const update: Update = { row, key, carer, known, written, before: carer.fields, body };
  return { ...update, replaced, supplied };
}

/** What became of an update that was in doubt, if the carer shows that. */
async function settleEarlierTry(
  row: StoredRow,
  carer: PresentCarer,
  context: RowContext,
): Promise<RowResult | null> {
  const { oneTouch, lists } = context;
  const expected = { written: writtenValues(row), before: row.replaced ?? {} };
  const key = { externalId: String(expected.written.external_id), id: carer.id };
  const sent = { row, key, body: requestBody(row), known: expected.before };
  if (oneTouch.learnt.omitted !== 'kept' && isEmptied(sent, carer)) return restoreRecord(sent, context);
  const { missing, unasked } = compareWithExpected(expected, carer.fields, lists);
  const hasLanded = missing.length === 0 && surelyArrived(expected, carer.fields, lists).length > 0;
  const notes = unasked.length > 0 ? [describeUnexplained(unasked)] : [];
  return hasLanded ? { outcome: 'updated', oneTouchId: carer.id, notes } : null;
}

async function withoutCarer(
  lookup: NotFound,
  { row, carer, staffId }: Task,
  { oneTouch, sending, isListed }: RowContext,
): Promise<RowResult> {
  const inDoubt = row.intent !== null;
  const stopFor = (what: string) =>
    notSent(wrongRoute('carer', `${what} Row ${row.number} was not sent.`), inDoubt);
  switch (lookup.kind) {
    case 'halted':
      return notSent(lookup.stop, inDoubt);
    case 'stranger':
      return stopFor('Muster looked up one carer and another came back.');
    case 'renumbered':
      return { ...failedFor(MATCH_CHANGED), inDoubt };
    case 'missing':
      if (carer && isAwkward(staffId)) return failedFor(UNREACHABLE_ID);
      if (!carer || !isListed(carer.id)) return failedFor(row.kind === 'input' ? NOT_THERE : OUT_OF_REACH);
      return (await oneTouch.canLookUp({ signal: sending }))
        ? failedFor(UNREACHABLE_ID)
        : stopFor('A carer in OneTouch’s list could not be looked up.');
    case 'unreadable':
      if (lookup.cause === 'down') return failedByOutage(lookup.message, inDoubt);
      return lookup.status === 403
        ? notSent(oneTouch.stopForRefusal(lookup.message), inDoubt)
        : stopFor(`A carer could not be looked up. ${lookup.message}`);
  }
}
