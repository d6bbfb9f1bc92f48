import { ALREADY_THERE } from '../carers/plan.ts';
import { Roster } from '../carers/roster.ts';
import { differingFields, type ShownCarer } from '../carers/shown-carer.ts';
import type { StoredRow } from '../history/row-store.ts';
import type { ReadOptions } from '../onetouch/account.ts';
import type { Halted } from '../onetouch/session.ts';
import {
  failedByOutage,
  failedByRejection,
  failedFor,
  notSent,
  type RowContext,
  type RowResult,
} from './row-work.ts';
import { type Attempts, attemptWrite } from './write-attempts.ts';

type Search = { kind: 'found'; carer: ShownCarer } | { kind: 'missing' } | { kind: 'unknown' } | Halted;

const UNCHECKED_NOTE =
  'Carers could not be looked up, so Muster relied on OneTouch to refuse a staff ID that it already has.';
const NOT_AS_SENT = {
  ...ALREADY_THERE,
  message: 'A carer with this staff ID is now in OneTouch, but not with these details. Check them there.',
};

/** Adds one carer: never twice, and never reported as failed when the carer was in fact added. */
export async function createRow(row: StoredRow, context: RowContext): Promise<RowResult> {
  const { sending } = context;
  const wasInDoubt = row.intent !== null;

  if (wasInDoubt) {
    const search = await find(row, context, { signal: sending, priority: 'followUp' }, true);
    if (search.kind === 'halted') return notSent(search.stop, true);
    if (search.kind === 'found') return judge(search.carer, row, context);
  } else if (!context.roster) {
    // With no list of who was there, a lost reply could make an old carer look like a new one.
    const lookup = await context.account.lookUp(row, { signal: sending, once: true });
    if (lookup.kind === 'halted') return notSent(lookup.stop, false);
    if (lookup.kind === 'found') return failedFor(ALREADY_THERE);
    if (lookup.kind !== 'missing') context.note(UNCHECKED_NOTE);
  }

  context.intend(row, 'create');
  const attempts = await attemptWrite(context, {
    intent: 'create',
    carer: row,
    values: row.values,
    priority: wasInDoubt ? 'followUp' : 'fresh',
    // When looking cannot tell, sending again is still safe: OneTouch refuses a staff ID that it has.
    async beforeResend() {
      const search = await find(row, context, { signal: sending, priority: 'followUp', once: true }, false);
      return search.kind === 'found' ? judge(search.carer, row, context) : null;
    },
  });
  const inDoubt = wasInDoubt || attempts.mayHaveLanded;
  return { ...(await conclude(attempts, inDoubt, row, context)), exchange: attempts.exchange };
}

async function conclude(
  { ending }: Attempts,
  inDoubt: boolean,
  row: StoredRow,
  context: RowContext,
): Promise<RowResult> {
  const look = (once: boolean, thorough: boolean) =>
    find(row, context, { signal: context.settling, priority: 'followUp', once }, thorough);

  switch (ending.kind) {
    case 'settled':
      return ending.result;
    case 'written':
      return ending.id && context.roster?.hasId(ending.id)
        ? failedFor({
            ...ALREADY_THERE,
            message: 'OneTouch answered with a carer who was already there. Check them there.',
          })
        : { outcome: 'created', oneTouchId: ending.id };
    case 'halted': {
      const search = inDoubt && !ending.stop ? await look(true, false) : null;
      return search?.kind === 'found' ? judge(search.carer, row, context) : notSent(ending.stop, inDoubt);
    }
    case 'busy': {
      if (!inDoubt) return failedByOutage(ending.message, false);
      const search = await look(true, true);
      if (search.kind === 'found') return judge(search.carer, row, context);
      return failedByOutage(ending.message, search.kind !== 'missing');
    }
    case 'rejected': {
      // Even a first attempt may have been delivered twice on the way, and how OneTouch words a duplicate is
      // unknown. So every rejection is looked into.
      context.suspect(row);
      const search = await look(false, inDoubt);
      if (search.kind === 'found' && isOurs(search.carer, row, context))
        return judge(search.carer, row, context);
      if (inDoubt && search.kind === 'halted') return notSent(search.stop, true);
      if (inDoubt && search.kind === 'unknown') return failedByOutage(ending.message, true);
      return { ...failedByRejection(ending), stop: search.kind === 'halted' ? search.stop : null };
    }
  }
}

function isOurs(carer: ShownCarer, row: StoredRow, context: RowContext): boolean {
  return !context.wasThere(carer.id) && differingFields(carer, row.values, context.lists).length === 0;
}

function judge(carer: ShownCarer, row: StoredRow, context: RowContext): RowResult {
  if (isOurs(carer, row, context)) return { outcome: 'created', oneTouchId: carer.id };
  return failedFor(context.wasThere(carer.id) ? ALREADY_THERE : NOT_AS_SENT);
}

/**
 * Looks for the row's carer, in the carer list if the lookup cannot say. A wrong lookup route answers "not
 * found" for everyone, so a `thorough` search does not take its word for that.
 */
async function find(
  row: StoredRow,
  { account }: RowContext,
  options: ReadOptions,
  thorough: boolean,
): Promise<Search> {
  const lookup = await account.lookUp(row, options);
  if (lookup.kind === 'found' || lookup.kind === 'halted') return lookup;
  if (lookup.kind === 'missing' && !thorough) return lookup;

  const list = await account.readCarers(options);
  if (list.kind === 'halted') return list;
  const roster = list.kind === 'read' ? new Roster(list.value) : null;
  const [carer] = roster?.withExternalId(row.externalId) ?? [];
  if (carer) return { kind: 'found', carer };
  return lookup.kind === 'missing' || roster?.showsExternalIds ? { kind: 'missing' } : { kind: 'unknown' };
}
