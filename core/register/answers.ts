import type { CarerValues } from '../contract/fields.ts';
import { type Answer, asksWho, type Hold, type LinkChoice } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import { identityKey } from '../plan/decisions.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { fullName, identityOf } from './people/carer.ts';
import { whereabouts } from './people/sightings.ts';

/** A held row, in a preview or in a run. */
export interface AskedRow {
  values: CarerValues;
  holds: Hold[];
}

/** Says that rows with a staff ID are about a carer. Returns the carer. */
export function saveLink(store: Store, accountId: number, staffId: string, choice: LinkChoice): StoredCarer {
  const { register, links } = store;
  const carer = register.find(choice.carer);
  if (!carer?.oneTouchId || carer.accountId !== accountId)
    refuse('notFound', 'That carer is not in this account.');
  if (whereabouts(carer, { mayOmit: true }) === 'gone')
    refuse(
      'invalid',
      `${fullName(identityOf(carer))} is no longer in OneTouch, so no row can be linked to them.`,
    );
  const { hasComeBack = false, givesStaffId = false } = choice;
  const link = { staffId, carerKey: carer.key, isUnused: true, hasComeBack, givesStaffId };
  links.save(accountId, link);
  // Files that have the carer's present staff ID must still find them once it has been replaced.
  const present = identityOf(carer).external_id;
  if (givesStaffId && present && present !== staffId)
    links.save(accountId, {
      ...link,
      staffId: present,
      isUnused: false,
      hasComeBack: false,
      givesStaffId: false,
    });
  return carer;
}

/** Remembers a person's answer to a held row, for its own import and for later ones. Call it in a transaction. */
export function saveAnswer(
  store: Store,
  accountId: number,
  { values, holds }: AskedRow,
  answer: Answer,
): void {
  const { decision, link = holds.find(({ candidate }) => candidate)?.candidate } = answer;
  const externalId = String(values.external_id);
  const save = (keys: string[], choice: Exclude<Answer['decision'], 'link'>) =>
    store.decisions.save(
      accountId,
      keys.map((key) => ({ externalId, key })),
      choice,
    );

  if (decision === 'link') {
    if (!link || !holds.some(asksWho)) return;
    const carer = saveLink(store, accountId, externalId, link);
    save(
      holds.filter(asksWho).map(({ key }) => key),
      null,
    );
    // The person has just compared the row with this carer, so their details are not asked about again.
    save([identityKey(carer.oneTouchId ?? '', values)], 'send');
    return;
  }

  // A yes or no is for the questions that came after a link, if there are any. Otherwise it replaces the link.
  const linked = holds.find((hold) => hold.decision === 'link');
  const others = holds.filter((hold) => hold !== linked);
  const keepsLink = decision !== null && others.length > 0;
  save(
    (keepsLink ? others : holds).map(({ key }) => key),
    decision,
  );
  if (!linked || keepsLink) return;
  store.links.remove(accountId, externalId);
  save([identityKey(linked.carer?.oneTouchId ?? '', values)], null);
}
