import { userInfo } from 'node:os';
import type { CarerValues } from '../contract/fields.ts';
import {
  type Answer,
  asksWho,
  type Hold,
  isForSheet,
  isOnlyListed,
  isWaiting,
  keepsField,
  type LinkChoice,
} from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import { identityKey } from '../plan/decisions.ts';
import type { LoggedAnswer } from '../store/decision-store.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { groupBy } from '../system/collections.ts';
import { identityOf } from './people/carer.ts';

/** A held row, in a preview or in a run. */
export interface AskedRow {
  values: CarerValues;
  holds: Hold[];
}

/** Says that rows with a staff ID are about a carer. Returns the carer. */
export function saveLink(store: Store, accountId: number, staffId: string, choice: LinkChoice): StoredCarer {
  const carer = store.register.find(choice.carer);
  if (!carer?.oneTouchId || carer.accountId !== accountId)
    refuse('notFound', 'Muster can no longer find that carer in OneTouch, so no row can be linked to them.');
  const plain = { carerKey: carer.key, isUnused: false, hasComeBack: false, givesStaffId: false };
  const { hasComeBack = false, givesStaffId = false } = choice;
  // Files that have the carer's present staff ID must still find them once it has been replaced.
  const present = identityOf(carer).external_id;
  if (givesStaffId && present) store.links.save(accountId, { ...plain, staffId: present });
  store.links.save(accountId, { ...plain, staffId, isUnused: true, hasComeBack, givesStaffId });
  return carer;
}

/** Keeps who gave an answer and when, for the report of changes. */
export function logAnswer(
  store: Store,
  answer: Omit<LoggedAnswer, 'kind' | 'fields' | 'computerUser'>,
  holds: Pick<Hold, 'kind' | 'fields'>[],
): void {
  const computerUser = userInfo().username;
  for (const [kind, ofKind] of groupBy(holds, (hold) => hold.kind)) {
    const fields = keepsField({ kind }) ? ofKind.flatMap((hold) => hold.fields) : [];
    store.decisions.log({ ...answer, kind, fields, computerUser });
  }
}

/** Declining to send some fields also answers the row's other questions that are about only those fields. */
function withCoveredHolds(declined: Hold[], all: Hold[]): Hold[] {
  const unsent = declined.filter(keepsField).flatMap(({ fields }) => fields);
  const isSettled = (hold: Hold) =>
    isWaiting(hold) &&
    keepsField(hold) &&
    !isForSheet(hold) &&
    hold.fields.every((field) => unsent.includes(field));
  return all.filter((hold) => declined.includes(hold) || isSettled(hold));
}

/** Remembers a person's answer to a held row, for its own import and for later ones. Call it in a transaction. */
export function saveAnswer(
  store: Store,
  accountId: number,
  { values, holds: all }: AskedRow,
  answer: Answer,
  at: Date,
): void {
  const { decision, only, link = all.find(({ candidate }) => candidate)?.candidate } = answer;
  const named = all.filter((hold) => (only ? only === hold.key || only === hold.kind : !isOnlyListed(hold)));
  const holds = decision === 'skip' ? withCoveredHolds(named, all) : named;
  const staffId = String(values.external_id);
  const answered = decision === 'link' ? holds.filter(asksWho) : holds;
  logAnswer(
    store,
    { accountId, staffId, decision, at: at.toISOString() },
    answered.filter((hold) => hold.decision !== decision),
  );
  for (const { jobs, fields } of answer.isForAlways ? holds : [])
    if (jobs && decision && decision !== 'link')
      store.accounts.setDecider(accountId, fields, jobs[decision].id);
  const save = store.decisions.save.bind(store.decisions, accountId, staffId);

  const linked = holds.find((hold) => hold.decision === 'link');
  /** The carer's own staff ID was made a link only because the row's was to replace it. */
  const ownId = linked?.candidate?.givesStaffId && linked.carer?.texts.external_id;

  if (decision === 'link') {
    if (!link || !holds.some(asksWho)) return;
    if (ownId) store.links.remove(accountId, ownId);
    const { oneTouchId } = saveLink(store, accountId, staffId, link);
    save(holds.filter(asksWho), null);
    // The person has just compared the row with this carer, so their details are not asked about again.
    save([{ key: identityKey(oneTouchId ?? '', values) }], 'send');
    return;
  }

  // A yes or no is for the questions that came after a link, if there are any. Otherwise it replaces the link.
  const others = holds.filter((hold) => hold !== linked);
  const keepsLink = decision !== null && others.length > 0;
  save(keepsLink ? others : holds, decision);
  if (!linked || keepsLink) return;
  for (const id of ownId ? [staffId, ownId] : [staffId]) store.links.remove(accountId, id);
  save([{ key: identityKey(linked.carer?.oneTouchId ?? '', values) }], null);
}
