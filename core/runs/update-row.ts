import type { ConnectionSettings } from '../contract/connections.ts';
import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  fieldEntries,
} from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import type { ReadOptions } from '../onetouch/reads.ts';
import { isAwkward, routeAdvice } from '../onetouch/routes.ts';
import {
  MATCH_CHANGED,
  NO_LOCATION,
  NOT_THERE,
  noLongerKept,
  OUT_OF_REACH,
  UNREACHABLE_ID,
} from '../plan/problems.ts';
import type { PresentCarer } from '../register/people/carer.ts';
import type { Match } from '../register/people/matcher.ts';
import { meansTheSame } from '../register/people/meaning.ts';
import {
  asSent,
  asShown,
  asValue,
  differingFields,
  externalIdOf,
  hasValue,
  type ShownCarer,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import { requestBody, type StoredRow, writtenValues } from '../store/stored-row.ts';
import { EMPTIES_FIELDS, leftOutOf, omittedFieldsToCheck, putBack } from './emptied-fields.ts';
import { concludeLink, findLinked } from './linked-row.ts';
import { isSafe } from './route-proof.ts';
import type { RowContext } from './row-context.ts';
import {
  failedByOutage,
  failedByRejection,
  failedFor,
  type NotFound,
  notSent,
  type RowResult,
} from './row-work.ts';
import { leaveToKeyIn, revise, type Task } from './survey.ts';
import { type Attempts, attemptWrite } from './write-attempts.ts';

export interface UpdateResult extends RowResult {
  /** What it showed about the update route: that it changes the right carer, or only that it names them. */
  evidence?: 'took' | 'addressed';
  /** It was not sent, as it is the first that could show whether an update empties what it leaves out. */
  needsCare?: boolean;
  /** The carer as they were read back, if they were. */
  after?: ShownCarer;
}

/** An update, with the carer as it found them. */
interface Update {
  row: StoredRow;
  key: { externalId: string; id: string };
  replaced: ByField<ShownValue>;
  /** The fields in which it should make a difference that can be seen. */
  visible: Field[];
}

function wrongRoute(route: 'carer' | 'update', what: string): Stop {
  return { code: 'wrongRoute', message: `${what} ${routeAdvice(route)}` };
}

/**
 * Changes one carer, after looking them up to make sure of who they are and to record what is replaced. An update
 * that goes alone is `readBack` to check it.
 */
export async function updateRow(task: Task, readBack: boolean, context: RowContext): Promise<UpdateResult> {
  const { oneTouch, lists, listedIds } = context;
  const { row, carer: known } = task;
  const wasInDoubt = row.intent !== null;
  const options: ReadOptions = { signal: context.sending, priority: wasInDoubt ? 'followUp' : 'fresh' };
  const ids = { externalId: (known && externalIdOf(known)) || task.staffId, id: known?.id };
  const isUnnumbered = known && externalIdOf(known) === '';
  const lookup = isUnnumbered
    ? await findLinked(known, options, context)
    : await context.lookUp(ids, options);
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
  const { tidied = [], leftAlone } = revision;
  const update = describe({ ...row, values: revision.values }, carer, lists, tidied);
  const { key } = oneTouch.settings;
  const needed = ownValuesNeeded(revision.values, tidied, carer, key);
  const leftOut = leftOutOf({ ...revision.values, ...needed }, carer);
  const supplied = context.wholeRecords ? { ...asSent(leftOut), ...needed } : needed;
  const values = { ...revision.values, ...supplied };
  if (key === 'master' && values.location === undefined && values.branch === undefined)
    return failedFor(NO_LOCATION);

  const habit = context.wholeRecords ? 'kept' : oneTouch.learnt.omitted;
  if (habit === 'emptied') return notSent(EMPTIES_FIELDS, wasInDoubt);
  const toCheck = habit ? [] : omittedFieldsToCheck(leftOut, carer);
  const mayEmpty = toCheck.length > 0 || (context.wholeRecords && oneTouch.learnt.omitted !== 'kept');
  const atRisk = fieldEntries(leftOut).flatMap(([field, shown]) =>
    asValue(shown) === undefined ? field : [],
  );
  if (mayEmpty && atRisk.length > 0) return failedFor(noLongerKept(atRisk));
  if (toCheck.length > 0 && !readBack) return { ...notSent(null, wasInDoubt), needsCare: true };
  // Until it is known that they are kept, the other fields are saved too, so that even a crash cannot lose them.
  const replaced = toCheck.length > 0 ? { ...leftOut, ...update.replaced } : update.replaced;

  const omitted = fieldEntries(row.values).flatMap(([field]) => (field in revision.values ? [] : field));
  const planned = Object.fromEntries(
    fieldEntries(revision.values).filter(([field, value]) => value !== row.values[field]),
  );
  const match: Match =
    row.match?.kind === 'carer' ? row.match : { kind: 'carer', key: carer.record.key, by: 'external_id' };
  context.log.intend(row, {
    intent: 'update',
    id: carer.id,
    match,
    replaced,
    body: { omitted, planned, supplied },
    leftAlone,
  });
  // Sending the same values twice does no harm, so nothing is looked up between attempts.
  const attempts = await attemptWrite(context, {
    priority: 'followUp',
    wasInDoubt,
    send: (options) => oneTouch.update(update.key, values, options, (form) => isSafe(task, form, listedIds)),
  });
  const result: UpdateResult =
    (update.key.externalId !== externalIdOf(carer) &&
      (await concludeLink(attempts, row, carer, update.key, context))) ||
    (await conclude(attempts, readBack, update, context));
  const { after, evidence } = result;
  if (after && toCheck.some((field) => after.fields[field]?.text === ''))
    return { ...(await putBack(row, update.key, values, replaced, context)), evidence };
  if (after && toCheck.length > 0 && result.outcome === 'updated') oneTouch.learn({ omitted: 'kept' });
  const message = result.outcome === 'updated' ? revision.message : null;
  return { message, ...result, exchange: attempts.exchange };
}

/** What became of an update that was in doubt, if the carer shows that. */
async function settleEarlierTry(
  row: StoredRow,
  carer: PresentCarer,
  context: RowContext,
): Promise<RowResult | null> {
  const [body, before] = [requestBody(row), row.replaced ?? {}];
  const update = describe({ ...row, values: writtenValues(row) }, carer, context.lists, []);
  const leftOut = Object.fromEntries(fieldEntries(before).filter(([field]) => !(field in body)));
  const toCheck = context.oneTouch.learnt.omitted === 'kept' ? [] : omittedFieldsToCheck(leftOut, carer);
  if (toCheck.length > 0 && toCheck.every((field) => carer.fields[field]?.text === ''))
    return putBack(row, update.key, body, before, context);
  return hasLanded(update, carer, context.lists) ? { outcome: 'updated', oneTouchId: carer.id } : null;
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

function describe(row: StoredRow, carer: PresentCarer, lists: AccountLists, tidied: Field[]): Update {
  const replaced: ByField<ShownValue> = {};
  for (const [field, value] of fieldEntries(row.values)) {
    const known = tidied.includes(field) ? asShown(value) : carer.believed[field];
    // What an earlier attempt may have overwritten is known only from its own record.
    const earlier =
      row.intent && hasValue(known, field, value, lists) !== false ? row.replaced?.[field] : undefined;
    if (earlier ?? known) replaced[field] = earlier ?? known;
  }
  const visible = differingFields({ id: carer.id, fields: replaced }, row.values, lists).filter(
    (field) => carer.fields[field],
  );
  // OneTouch may have the same staff ID in other capitals. A different one is being given to the carer.
  const [own = '', given] = [externalIdOf(carer), String(row.values.external_id)];
  const externalId = meansTheSame('external_id', own, given) ? own : given;
  return { row, key: { externalId, id: carer.id }, replaced, visible };
}

/**
 * OneTouch wants names on every write, and may want a location. What the row lacks, the carer's own supplies, and so
 * it does for a field that is to keep its form. Sex is the exception: what is shown for it may be only a code.
 */
function ownValuesNeeded(
  values: CarerValues,
  tidied: Field[],
  { believed }: PresentCarer,
  key: ConnectionSettings['key'],
): CarerValues {
  const needsPlace = key !== 'restricted' && values.location === undefined && values.branch === undefined;
  const needed: Field[] = ['firstname', 'lastname', ...(needsPlace ? (['location', 'branch'] as const) : [])];
  const own = [...needed.filter((field) => !(field in values)), ...tidied.filter((field) => field !== 'sex')];
  return asSent(Object.fromEntries(own.map((field) => [field, believed[field]])));
}

function hasLanded({ row, visible }: Update, now: ShownCarer, lists: AccountLists): boolean {
  return visible.length > 0 && differingFields(now, row.values, lists).length === 0;
}

/** OneTouch may tidy what it is sent, so a field counts as touched once it is no longer what it was. */
function isUntouched({ visible, replaced }: Update, now: ShownCarer): boolean {
  const isAsBefore = (field: Field) => asValue(now.fields[field]) === asValue(replaced[field]);
  return visible.length > 0 && visible.every(isAsBefore);
}

async function conclude(
  { ending, inDoubt }: Attempts,
  readBack: boolean,
  update: Update,
  context: RowContext,
): Promise<UpdateResult> {
  const { row, key } = update;
  const updated: RowResult = { outcome: 'updated', oneTouchId: key.id };
  const stopFor = (what: string) => notSent(wrongRoute('update', what), false);
  const look = (once: boolean) =>
    context.oneTouch.lookUp(key, { signal: context.settling, priority: 'followUp', once });

  if (ending.kind === 'settled') return ending.result;
  if (ending.kind === 'written') {
    if (ending.id && ending.id !== key.id) {
      const what = `The update for row ${row.number} was answered with another carer, OneTouch ID ${ending.id}. Check that carer.`;
      return stopFor(what);
    }
    if (!readBack) return updated;
    const after = await look(false);
    if (after.kind !== 'found') {
      // OneTouch's word is not enough while the route is unproved, so the row stays in doubt.
      const message =
        'An update could not be read back to check it. Carry on when OneTouch is working again.';
      return notSent(after.kind === 'halted' ? after.stop : { code: 'unavailable', message }, true);
    }
    if (isUntouched(update, after.carer))
      return stopFor(`OneTouch accepted the update for row ${row.number}, but the carer did not change.`);
    const evidence = update.visible.length > 0 ? 'took' : ending.id ? 'addressed' : undefined;
    return { ...updated, evidence, after: after.carer };
  }

  const canLook = inDoubt && !(ending.kind === 'halted' && ending.stop);
  const after = canLook ? await look(ending.kind !== 'rejected') : null;
  const carer = after?.kind === 'found' ? after.carer : null;
  if (carer && hasLanded(update, carer, context.lists)) return { ...updated, after: carer };
  const stillInDoubt = inDoubt && !(carer && isUntouched(update, carer));

  if (ending.kind === 'halted') return notSent(ending.stop, inDoubt);
  if (ending.kind === 'busy') return failedByOutage(ending.message, stillInDoubt);
  if (ending.status === 404 || ending.status === 405) {
    if (isAwkward(key.externalId)) return failedFor(UNREACHABLE_ID);
    return stopFor(`OneTouch has the carer in row ${row.number}, but did not find them to update.`);
  }
  if (after?.kind === 'halted') return notSent(after.stop, true);
  return inDoubt && !carer ? failedByOutage(ending.message, true) : failedByRejection(ending);
}
