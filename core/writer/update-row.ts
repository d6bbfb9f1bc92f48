import { NOT_THERE } from '../carers/plan/problems.ts';
import type { PresentCarer } from '../carers/records/carer.ts';
import {
  asValue,
  differingFields,
  hasValue,
  type ShownCarer,
  type ShownValue,
} from '../carers/shown-carer.ts';
import type { ConnectionSettings } from '../contract/connections.ts';
import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  fieldEntries,
} from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Stop } from '../contract/runs.ts';
import { isBusy } from '../http/retry.ts';
import { routeAdvice } from '../onetouch/routes.ts';
import { type StoredRow, writtenValues } from '../store/stored-row.ts';
import {
  failedByOutage,
  failedByRejection,
  failedFor,
  type NotFound,
  notSent,
  type RowContext,
  type RowResult,
} from './row-work.ts';
import { type Attempts, attemptWrite } from './write-attempts.ts';

export interface UpdateResult extends RowResult {
  /** What it showed about the update route: that it changes the right carer, or only that it names them. */
  evidence?: 'took' | 'addressed';
}

/** An update, with the carer as it found them. */
interface Update {
  row: StoredRow;
  key: { externalId: string; id: string };
  replaced: ByField<ShownValue>;
  /** The fields in which it should make a difference that can be seen. */
  visible: Field[];
}

const NO_LOCATION: RowIssue = {
  field: null,
  cause: 'no location or branch',
  message:
    'A master key needs a location or branch, and OneTouch does not show this carer’s. Map one of them.',
};

function wrongRoute(route: 'carer' | 'update', what: string): Stop {
  return { code: 'wrongRoute', message: `${what} ${routeAdvice(route)}` };
}

/** Changes one carer, after looking them up to make sure of who they are and to record what is replaced. */
export async function updateRow(
  row: StoredRow,
  listed: ShownCarer | null,
  readBack: boolean,
  context: RowContext,
): Promise<UpdateResult> {
  const wasInDoubt = row.intent !== null;
  const lookup = await context.lookUp(
    { externalId: row.externalId, id: listed?.id ?? row.facts.oneTouchId },
    { signal: context.sending, priority: wasInDoubt ? 'followUp' : 'fresh' },
  );
  if (lookup.kind !== 'found') return withoutCarer(lookup, row, listed);
  const { carer } = lookup;

  if (
    wasInDoubt &&
    hasLanded(describe({ ...row, values: writtenValues(row) }, carer, context.lists), carer, context.lists)
  ) {
    return { outcome: 'updated', oneTouchId: carer.id };
  }

  const revision = context.revise(row, carer);
  // A held row may have been sent before it came to be held, and that is still to be settled.
  if ('outcome' in revision) return { ...revision, inDoubt: wasInDoubt && revision.outcome === 'held' };
  const update = describe({ ...row, values: revision.values }, carer, context.lists);
  const { key } = context.oneTouch.settings;
  const supplied = ownValuesNeeded(revision.values, carer, key);
  const values = { ...revision.values, ...supplied };
  if (key === 'master' && values.location === undefined && values.branch === undefined)
    return failedFor(NO_LOCATION);

  const omitted = fieldEntries(row.values).flatMap(([field]) => (field in revision.values ? [] : field));
  const { replaced } = update;
  context.intend(row, {
    intent: 'update',
    id: carer.id,
    replaced,
    body: { omitted, supplied },
    leftAlone: revision.leftAlone,
  });
  // Sending the same values twice does no harm, so nothing is looked up between attempts.
  const attempts = await attemptWrite(context, {
    intent: 'update',
    carer: update.key,
    values,
    priority: 'followUp',
  });
  const result = await conclude(attempts, wasInDoubt || attempts.mayHaveLanded, readBack, update, context);
  return {
    message: result.outcome === 'updated' ? revision.message : null,
    ...result,
    exchange: attempts.exchange,
  };
}

function withoutCarer(lookup: NotFound, row: StoredRow, listed: ShownCarer | null): RowResult {
  const inDoubt = row.intent !== null;
  const stopFor = (what: string) =>
    notSent(wrongRoute('carer', `${what} Row ${row.number} was not sent.`), inDoubt);
  switch (lookup.kind) {
    case 'halted':
      return notSent(lookup.stop, inDoubt);
    case 'stranger':
      return stopFor('Muster looked up one carer and another came back.');
    case 'missing':
      return listed ? stopFor('A carer in OneTouch’s list could not be looked up.') : failedFor(NOT_THERE);
    case 'unreadable':
      return lookup.status && isBusy(lookup.status)
        ? failedByOutage(lookup.message, inDoubt)
        : stopFor(`A carer could not be looked up. ${lookup.message}`);
  }
}

function describe(row: StoredRow, carer: PresentCarer, lists: AccountLists): Update {
  const replaced: ByField<ShownValue> = {};
  for (const [field, value] of fieldEntries(row.values)) {
    const known = carer.believed[field];
    // What an earlier attempt may have overwritten is known only from its own record.
    const earlier =
      row.intent && hasValue(known, field, value, lists) !== false ? row.replaced?.[field] : undefined;
    if (earlier ?? known) replaced[field] = earlier ?? known;
  }
  const visible = differingFields({ id: carer.id, fields: replaced }, row.values, lists).filter(
    (field) => carer.fields[field],
  );
  return { row, key: { externalId: row.externalId, id: carer.id }, replaced, visible };
}

/** OneTouch wants names on every write, and may want a location. What the row lacks, the carer's own supplies. */
function ownValuesNeeded(
  values: CarerValues,
  { fields }: ShownCarer,
  key: ConnectionSettings['key'],
): CarerValues {
  const needsPlace = key !== 'restricted' && values.location === undefined && values.branch === undefined;
  const needed: Field[] = ['firstname', 'lastname', ...(needsPlace ? (['location', 'branch'] as const) : [])];
  return Object.fromEntries(
    needed.flatMap((field) => (field in values ? [] : [[field, asValue(fields[field])]])),
  );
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
  { ending }: Attempts,
  inDoubt: boolean,
  readBack: boolean,
  update: Update,
  context: RowContext,
): Promise<UpdateResult> {
  const { row, key } = update;
  const updated: RowResult = { outcome: 'updated', oneTouchId: key.id };
  const look = (once: boolean) =>
    context.oneTouch.lookUp(key, { signal: context.settling, priority: 'followUp', once });

  if (ending.kind === 'settled') return ending.result;
  if (ending.kind === 'written') {
    if (ending.id && ending.id !== key.id) {
      const what = `The update for row ${row.number} was answered with another carer, OneTouch ID ${ending.id}. Check that carer.`;
      return notSent(wrongRoute('update', what), false);
    }
    if (!readBack) return updated;
    const after = await look(false);
    if (after.kind !== 'found') {
      // OneTouch's word is not enough while the route is unproved, so the row stays in doubt.
      const message =
        'An update could not be read back to check it. Carry on when OneTouch is working again.';
      return notSent(after.kind === 'halted' ? after.stop : { code: 'unavailable', message }, true);
    }
    if (isUntouched(update, after.carer)) {
      return notSent(
        wrongRoute(
          'update',
          `OneTouch accepted the update for row ${row.number}, but the carer did not change.`,
        ),
        false,
      );
    }
    if (update.visible.length > 0) return { ...updated, evidence: 'took' };
    return ending.id ? { ...updated, evidence: 'addressed' } : updated;
  }

  const canLook = inDoubt && !(ending.kind === 'halted' && ending.stop);
  const after = canLook ? await look(ending.kind !== 'rejected') : null;
  const carer = after?.kind === 'found' ? after.carer : null;
  if (carer && hasLanded(update, carer, context.lists)) return updated;
  const stillInDoubt = inDoubt && !(carer && isUntouched(update, carer));

  if (ending.kind === 'halted') return notSent(ending.stop, inDoubt);
  if (ending.kind === 'busy') return failedByOutage(ending.message, stillInDoubt);
  if (ending.status === 404 || ending.status === 405) {
    return notSent(
      wrongRoute('update', `OneTouch has the carer in row ${row.number}, but did not find them to update.`),
      false,
    );
  }
  if (after?.kind === 'halted') return notSent(after.stop, true);
  return inDoubt && !carer ? failedByOutage(ending.message, true) : failedByRejection(ending, row.values);
}
