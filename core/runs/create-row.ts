import type { RowIssue } from '../contract/mapping.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import type { Rejected } from '../onetouch/replies.ts';
import { isAwkward } from '../onetouch/routes.ts';
import type { Halted } from '../onetouch/session.ts';
import { without } from '../plan/changes.ts';
import { compareWithExpected, surelyArrived } from '../plan/confirmation.ts';
import { ALREADY_THERE, EMAIL_WOULD_MERGE } from '../plan/problems.ts';
import { detailsIn, detailsShown } from '../register/people/carer.ts';
import { isSomebodyElse } from '../register/people/matching/evidence.ts';
import { isStoredFormOf, meansTheSame } from '../register/people/meaning.ts';
import {
  differingFields,
  externalIdOf,
  hasArchivedStatus,
  isArchived,
  type ShownCarer,
  showsExternalIds,
} from '../register/people/shown-carer.ts';
import { bodyFor, type SearchMethod, type StoredRow, writtenValues } from '../store/stored-row.ts';
import type { RowContext } from './row-context.ts';
import { failedByOutage, failedByRejection, failedFor, notSent, type RowResult } from './row-result.ts';
import { reconsider, type Task } from './survey.ts';
import { type Attempts, attemptWrite, isWorthLookingUp } from './write-attempts.ts';

/** A row, with the OneTouch ID that its create was answered with, if any. */
type Sought = StoredRow & { id?: string };
type Found = { kind: 'found'; carer: ShownCarer; by: SearchMethod };
type Search =
  | Found
  | { kind: 'missing'; mayBeHidden?: boolean; isSure?: boolean }
  | { kind: 'unknown'; isOutage: boolean }
  | Halted;

const UNCHECKED_NOTE =
  'Carers could not be looked up, so Muster relied on OneTouch to refuse a staff ID that it already has.';
const NOT_AS_SENT = {
  ...ALREADY_THERE,
  message:
    'A carer with this staff ID is now in OneTouch, but not with these details. Check the carer in OneTouch.',
};
const PERHAPS_OLD = {
  ...ALREADY_THERE,
  message:
    'This carer is in OneTouch with these details, so there is nothing more to send. ' +
    'Muster could not check whether they were there before this run.',
};

const PERHAPS_ADDED: RowResult = {
  outcome: 'failed',
  inDoubt: true,
  message:
    'Muster may have added this carer before the run was cut short. OneTouch now refuses the row, and its list ' +
    'does not show archived carers. Look for them among the archived carers in OneTouch.',
};

/** Adds one carer: never twice, and reported as created only when this run can be shown to have added them. */
export async function createRow(
  { row: stored, values, holds }: Task,
  context: RowContext,
): Promise<RowResult> {
  const { oneTouch, sending, emailsSent } = context;
  const wasInDoubt = stored.intent !== null;
  const body = holds?.length ? bodyFor(stored, values, {}, holds) : null;
  const row: StoredRow = wasInDoubt ? stored : { ...stored, absentFrom: 'list', body };

  if (wasInDoubt) {
    const search = await find(row, context, { signal: sending, priority: 'followUp' });
    if (search.kind === 'halted') return notSent(search.stop, true);
    if (search.kind === 'found') return judge(search, row, context);
    // While the run was stopped, the office may have typed this carer in by hand.
    const withheld = reconsider(row, context.planner);
    if (withheld) return { ...withheld, inDoubt: search.kind === 'unknown' };
  } else if (!context.isListProof) {
    // With no list of who was there, a lost reply could make an old carer look like a new one.
    const lookup = await oneTouch.lookUp(row, { signal: sending, once: true });
    if (lookup.kind === 'halted') return notSent(lookup.stop, false);
    if (lookup.kind === 'found') return { ...failedFor(ALREADY_THERE), existing: lookup.carer };
    row.absentFrom = lookup.kind === 'missing' ? 'lookup' : null;
    if (!row.absentFrom) context.note(UNCHECKED_NOTE);
  }

  // The plan has compared the email with the carers who were there, but not with those whom this run is adding.
  const email = String(values.primary_email ?? '').toLowerCase();
  if (!wasInDoubt && oneTouch.learnt.mergesByEmail && emailsSent.has(email))
    return failedFor(EMAIL_WOULD_MERGE);
  if (email) emailsSent.add(email);

  context.log.intend(row, { intent: 'create', absentFrom: row.absentFrom, body: row.body });
  const attempts = await attemptWrite(context, {
    send: (options) => oneTouch.create(writtenValues(row), options),
    priority: wasInDoubt ? 'followUp' : 'fresh',
    wasInDoubt,
    // When looking cannot tell, sending again is still safe: OneTouch refuses a staff ID that it has.
    async beforeResend() {
      const search = await find(row, context, { signal: sending, priority: 'followUp', once: true });
      return search.kind === 'found' ? judge(search, row, context) : null;
    },
  });
  return { ...(await conclude(attempts, row, context)), exchange: attempts.exchange };
}

async function conclude(attempts: Attempts, row: StoredRow, context: RowContext): Promise<RowResult> {
  const { ending, inDoubt } = attempts;
  if (ending.kind === 'settled') return ending.result;
  if (ending.kind === 'written') return confirm(row, ending.id, context);
  if (ending.kind === 'rejected') return concludeRejection(ending, inDoubt, row, context);

  const search = isWorthLookingUp(attempts) ? await findAfterWrite(row, context, { once: true }) : null;
  if (search?.kind === 'found') return judge(search, row, context);
  if (ending.kind === 'halted') return notSent(ending.stop, inDoubt);
  const isAbsent = search?.kind === 'missing' && !search.mayBeHidden;
  return failedByOutage(ending.message, inDoubt && !isAbsent);
}

async function concludeRejection(ending: Rejected, inDoubt: boolean, row: StoredRow, context: RowContext) {
  if (!inDoubt && !context.isUpsert) return failedByRejection(ending);
  // How OneTouch words a duplicate is unknown, so only looking the carer up can say whether this row was one.
  context.suspect(row);
  const search = await findAfterWrite(row, context, { mayBeThere: inDoubt });
  if (search.kind === 'halted') return notSent(search.stop, inDoubt);
  // A create that is refused at its first attempt added nobody, however alike the carer who is there.
  if (search.kind === 'found')
    return inDoubt ? judge(search, row, context) : { ...failedByRejection(ending), existing: search.carer };
  if (search.kind === 'unknown' && (inDoubt || search.isOutage))
    return failedByOutage(ending.message, inDoubt);
  // OneTouch may be refusing the staff ID because the row's own earlier request added the carer.
  const isAboutOtherFields = Object.keys(ending.details).length > 0 && !ending.details.external_id;
  const mayBeOurs = inDoubt && search.kind === 'missing' && search.mayBeHidden && !isAboutOtherFields;
  return mayBeOurs ? PERHAPS_ADDED : failedByRejection(ending);
}

/** For a create that OneTouch says it has made. */
async function confirm(row: StoredRow, id: string | null, context: RowContext): Promise<RowResult> {
  const { oneTouch, confirmer, createdIds, lists } = context;
  if (id && (context.isListed(id) || createdIds.has(id))) return mergedInto(id, row, context);
  if (id) createdIds.set(id, String(row.values.primary_email ?? ''));
  const expected = { written: writtenValues(row), before: {} };
  const created: RowResult = { outcome: 'created', oneTouchId: id };
  const isDue = confirmer.isDue('create', expected) || (id && context.wasThere(id));
  if (!isDue || confirmer.lacksLookups) return created;

  const search = await findAfterWrite({ ...row, id: id ?? undefined }, context);
  if (search.kind === 'missing' && search.isSure) {
    const message = `OneTouch said that it had added the carer in row ${row.number}, but does not have them. Check in OneTouch, then carry on.`;
    return notSent({ code: 'notAsSent', message }, true);
  }
  // Reading the whole list after each write would take too long.
  confirmer.lacksLookups =
    search.kind !== 'halted' &&
    !isAwkward(row.externalId) &&
    !(await oneTouch.canLookUp({ signal: context.settling }));
  if (search.kind !== 'found' || confirmer.lacksLookups) context.noteUnconfirmed();
  if (search.kind !== 'found') return { ...created, stop: search.kind === 'halted' ? search.stop : null };

  const { carer } = search;
  const isAnother = !isStoredFormOf('external_id', externalIdOf(carer) ?? row.externalId, row.externalId);
  if (
    (id && carer.id !== id) ||
    isAnother ||
    isSomebodyElse(detailsIn(row.values), detailsShown(carer.fields))
  )
    return mergedInto(id ?? carer.id, row, context);
  const found = compareWithExpected(expected, carer.fields, lists);
  const { after, notes } = confirmer.conclude('create', expected, carer, found);
  return { ...created, oneTouchId: carer.id, notes, after: search.by === 'lookup' ? after : undefined };
}

/** Nobody has been added, and the other carer may now have the row's details. */
function mergedInto(id: string, row: StoredRow, context: RowContext): RowResult {
  const email = context.createdIds.get(id) ?? context.emailOf(id);
  if (email && meansTheSame('primary_email', email, String(row.values.primary_email)))
    context.oneTouch.learn({ mergesByEmail: true });
  const message =
    `OneTouch did not add the carer in row ${row.number}. It answered with a carer who was already there, OneTouch ID ${id}, ` +
    'and may have given them this row’s details. Check that carer in OneTouch now, including their bank details.';
  return {
    ...failedFor({ ...ALREADY_THERE, cause: 'answered with another carer', message }),
    stop: { code: 'notAsSent', message },
    mergedInto: id,
  };
}

/** If the carer `mayBeThere`, this waits and looks again, since OneTouch may be slow to show a new carer. */
function findAfterWrite(row: Sought, context: RowContext, { once = false, mayBeThere = true } = {}) {
  const { confirmer, settling: signal } = context;
  const look = () => find(row, context, { signal, priority: 'followUp', once });
  return confirmer.patiently(look, ({ kind }) => !mayBeThere || kind !== 'missing', signal);
}

/** Says whether a carer who has the row's staff ID was added by that row's own request. */
function judge({ carer, by }: Found, row: StoredRow, context: RowContext): RowResult {
  const { lists } = context;
  const notOurs = (issue: RowIssue) => ({ ...failedFor(issue), existing: carer });
  // Today's list can hold the row's own work only if the row had left before it was read.
  const wasListed = row.intent === null && context.isListed(carer.id);
  if (wasListed || context.wasThere(carer.id)) return notOurs(ALREADY_THERE);
  const since = context.writtenSince(row, carer.id);
  const expected = { written: without(writtenValues(row), since), before: {} };
  const arrived = surelyArrived(expected, carer.fields, lists);
  if (differingFields(carer, expected.written, lists).some((field) => !arrived.includes(field)))
    return notOurs(NOT_AS_SENT);
  // A list may leave archived carers out, and a new carer is archived only if their row says so.
  const isLeaver = isArchived(carer.fields.status, lists) && !since.includes('status');
  if (isLeaver && !hasArchivedStatus(row.values, lists)) return notOurs(ALREADY_THERE);
  // A lookup that cannot find the carer now proved nothing by not finding them before.
  const isNew = row.absentFrom === 'list' || row.absentFrom === by;
  return isNew ? { outcome: 'created', oneTouchId: carer.id } : notOurs(PERHAPS_OLD);
}

/** Looks for the row's carer, in the carer list if the lookup cannot say or cannot be believed. */
async function find(row: Sought, { oneTouch, lists }: RowContext, options: ReadOptions): Promise<Search> {
  const lookup = await oneTouch.lookUp(row, options);
  if (lookup.kind === 'found') return { ...lookup, by: 'lookup' };
  if (lookup.kind === 'halted') return lookup;
  if (lookup.kind === 'missing' && !isAwkward(row.externalId) && (await oneTouch.canLookUp(options)))
    return { ...lookup, isSure: true };

  const list = await oneTouch.readCarers(options);
  if (list.kind === 'halted') return list;
  const listed = list.kind === 'read' ? list.value.carers : null;
  const carer =
    listed?.find((one) => externalIdOf(one) === row.externalId) ?? listed?.find((one) => one.id === row.id);
  if (carer) return { kind: 'found', carer, by: 'list' };
  if (listed && showsExternalIds(listed)) {
    // A list that shows nobody who is archived may leave them all out.
    const hidesLeavers = !listed.some(({ fields }) => isArchived(fields.status, lists));
    const mayBeHidden = hasArchivedStatus(row.values, lists) && hidesLeavers;
    const isWhole = list.kind === 'read' && list.value.isWhole;
    return { kind: 'missing', mayBeHidden, isSure: isWhole && !mayBeHidden };
  }
  if (lookup.kind === 'missing') return lookup;
  const isOutage = [lookup, list].some((read) => read.kind === 'unreadable' && read.cause === 'down');
  return { kind: 'unknown', isOutage };
}
