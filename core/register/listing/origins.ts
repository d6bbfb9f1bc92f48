import type { ValueOrigin } from '../../contract/directory.ts';
import { type AccountLists, type ByField, type FieldValue, fieldEntries } from '../../contract/fields.ts';
import type { Store } from '../../store/store.ts';
import { believedValue, type Carer } from '../people/carer.ts';
import { lastByJob } from '../people/last-given.ts';
import { hasValue } from '../people/shown-carer.ts';
import type { Entry } from './listing.ts';

/** Who gave each of a carer's values, and when OneTouch last showed it. */
export function originsOf(
  store: Store,
  carer: Carer & { accountId: number },
  { onlySent, standing }: Entry,
  lists: AccountLists,
): ByField<ValueOrigin> {
  const jobNames = store.jobs.names();
  const listedAt = standing === 'elsewhere' ? null : (store.accounts.get(carer.accountId)?.listedAt ?? null);
  const origins: ByField<ValueOrigin> = {};
  for (const [field, record] of fieldEntries(carer.fields)) {
    const value = believedValue(record);
    if (!value) continue;
    const isValue = (other: FieldValue) => hasValue(value, field, other, lists) === true;
    const jobs = [...lastByJob(carer, field)].flatMap(([id, last]) => (isValue(last) && jobNames[id]) || []);
    // Every update repeats the carer's staff ID and names, and that gives them nothing new.
    const write = record.sent?.findLast(
      (one) => one.sureFrom && isValue(one.value) && !hasValue(one.before, field, one.value, lists),
    );
    const run = write && store.runs.find(write.firstRunId);
    const names = jobs.length > 0 ? jobs : [run?.setup.jobName ?? []].flat();
    const sender = write ? [run?.computerUser ?? 'an earlier import'] : [];
    // A full record that was read before the value was sent did not show it, so the list of carers must have.
    const readAt = (carer.lookedUpAt ?? '') > (run?.startedAt ?? '') ? carer.lookedUpAt : listedAt;
    origins[field] = {
      givenBy: names.length > 0 ? names.map((name) => `the job “${name}”`) : sender,
      checkedAt: onlySent.includes(field) ? null : readAt,
    };
  }
  return origins;
}
