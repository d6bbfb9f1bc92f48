import type { RowIssue } from '../contract/mapping.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import { isAwkward } from '../onetouch/routes.ts';
import type { Halted } from '../onetouch/session.ts';
import { without } from '../plan/planner.ts';
import { ALREADY_THERE } from '../plan/problems.ts';
import {
  asShown,
  differingFields,
  externalIdOf,
  isArchived,
  type ShownCarer,
  showsExternalIds,
} from '../register/people/shown-carer.ts';
import type { SearchMethod, StoredRow } from '../store/stored-row.ts';
import type { RowContext } from './row-context.ts';
import { failedByOutage, failedByRejection, failedFor, notSent, type RowResult } from './row-work.ts';
import { reconsider } from './survey.ts';
import { type Attempts, attemptWrite } from './write-attempts.ts';

type Found = { kind: 'found'; carer: ShownCarer; by: SearchMethod };
type Search =
  Found | { kind: 'missing'; mayBeHidden?: boolean } | { kind: 'unknown'; isOutage: boolean } | Halted;

const UNCHECKED_NOTE =
  'Carers could not be looked up, so Muster relied on OneTouch to refuse a staff ID that it already has.';
const NOT_AS_SENT = {
  ...ALREADY_THERE,
  message: 'A carer with this staff ID is now in OneTouch, but not with these details. Check them there.',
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
export async function createRow(stored: StoredRow, context: RowContext): Promise<RowResult> {
  const { oneTouch, sending } = context;
  const wasInDoubt = stored.intent !== null;
  const row: StoredRow = wasInDoubt ? stored : { ...stored, absentFrom: 'list' };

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

  context.log.intend(row, { intent: 'create', absentFrom: row.absentFrom });
  const attempts = await attemptWrite(context, {
    send: (options) => oneTouch.create(row.values, options),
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
  const look = (once: boolean) =>
    find(row, context, { signal: context.settling, priority: 'followUp', once });

  switch (ending.kind) {
    case 'settled':
      return ending.result;
    case 'written':
      return ending.id && context.isListed(ending.id)
        ? failedFor({
            ...ALREADY_THERE,
            message: 'OneTouch answered with a carer who was already there. Check them there.',
          })
        : { outcome: 'created', oneTouchId: ending.id };
    case 'halted': {
      const search = inDoubt && !ending.stop ? await look(true) : null;
      return search?.kind === 'found' ? judge(search, row, context) : notSent(ending.stop, inDoubt);
    }
    case 'busy': {
      if (!inDoubt) return failedByOutage(ending.message, false);
      const search = await look(true);
      if (search.kind === 'found') return judge(search, row, context);
      return failedByOutage(ending.message, search.kind !== 'missing' || search.mayBeHidden === true);
    }
    case 'rejected': {
      if (!inDoubt && !context.isUpsert) return failedByRejection(ending);
      // How OneTouch words a duplicate is unknown, so only looking can say whether that is what this was.
      context.suspect(row);
      const search = await look(false);
      if (search.kind === 'halted') return notSent(search.stop, inDoubt);
      if (search.kind === 'found') {
        // A create that is refused at its first attempt added nobody, however alike the carer who is there.
        return inDoubt
          ? judge(search, row, context)
          : { ...failedByRejection(ending), existing: search.carer };
      }
      if (search.kind === 'unknown' && (inDoubt || search.isOutage))
        return failedByOutage(ending.message, inDoubt);
      // OneTouch may be refusing the staff ID because the row's own earlier request added the carer.
      const isAboutOtherFields = Object.keys(ending.details).length > 0 && !ending.details.external_id;
      const mayBeOurs = inDoubt && search.kind === 'missing' && search.mayBeHidden && !isAboutOtherFields;
      return mayBeOurs ? PERHAPS_ADDED : failedByRejection(ending);
    }
  }
}

function judge({ carer, by }: Found, row: StoredRow, context: RowContext): RowResult {
  const { lists } = context;
  const notOurs = (issue: RowIssue) => ({ ...failedFor(issue), existing: carer });
  // Today's list can hold the row's own work only if the row had left before it was read.
  const wasListed = row.intent === null && context.isListed(carer.id);
  if (wasListed || context.wasThere(carer.id)) return notOurs(ALREADY_THERE);
  const since = context.writtenSince(row, carer.id);
  if (differingFields(carer, without(row.values, since), lists).length > 0) return notOurs(NOT_AS_SENT);
  // A list may leave archived carers out, and a new carer is archived only if their row says so.
  const isLeaver = isArchived(carer.fields.status, lists) && !since.includes('status');
  if (isLeaver && !isArchived(asShown(row.values.status ?? ''), lists)) return notOurs(ALREADY_THERE);
  // A lookup that cannot find the carer now proved nothing by not finding them before.
  const isNew = row.absentFrom === 'list' || row.absentFrom === by;
  return isNew ? { outcome: 'created', oneTouchId: carer.id } : notOurs(PERHAPS_OLD);
}

/** Looks for the row's carer, in the carer list if the lookup cannot say or cannot be believed. */
async function find(row: StoredRow, { oneTouch, lists }: RowContext, options: ReadOptions): Promise<Search> {
  const lookup = await oneTouch.lookUp(row, options);
  if (lookup.kind === 'found') return { ...lookup, by: 'lookup' };
  if (lookup.kind === 'halted') return lookup;
  if (lookup.kind === 'missing' && !isAwkward(row.externalId) && (await oneTouch.canLookUp(options)))
    return lookup;

  const list = await oneTouch.readCarers(options);
  if (list.kind === 'halted') return list;
  const listed = list.kind === 'read' ? list.value.carers : null;
  const carer = listed?.find((one) => externalIdOf(one) === row.externalId);
  if (carer) return { kind: 'found', carer, by: 'list' };
  if (listed && showsExternalIds(listed)) {
    // A list that shows nobody who is archived may leave them all out.
    const isLeaver = isArchived(asShown(row.values.status ?? ''), lists);
    const hidesLeavers = !listed.some(({ fields }) => isArchived(fields.status, lists));
    return { kind: 'missing', mayBeHidden: isLeaver && hidesLeavers };
  }
  if (lookup.kind === 'missing') return lookup;
  const isOutage = [lookup, list].some((read) => read.kind === 'unreadable' && read.cause === 'down');
  return { kind: 'unknown', isOutage };
}
