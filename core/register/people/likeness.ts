import type { ByField, Field } from '../../contract/fields.ts';
import { FINDERS } from '../../contract/mapping.ts';
import { isSameDetail, meansTheSame } from './meaning.ts';
import { nameKey } from './same-person.ts';

/** With two of these different, a staff ID is probably somebody else's. */
export const IDENTITY: Field[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];

export interface Likeness {
  same: Field[];
  different: Field[];
}

/** Compares the details that both give. A name that is only split another way is the same name. */
export function likeness(one: ByField<string>, other: ByField<string>): Likeness {
  const found: Likeness = { same: [], different: [] };
  const isSameName = nameKey(one) !== '' && nameKey(one) === nameKey(other);
  for (const field of IDENTITY) {
    const [ours, theirs] = [one[field], other[field]];
    if (!ours || !theirs) continue;
    const isName = field === 'firstname' || field === 'lastname';
    const isSame = (isName && isSameName) || isSameDetail(field, ours, theirs);
    found[isSame ? 'same' : 'different'].push(field);
  }
  return found;
}

/** A row of an update may say nothing of who it is about but an email or a number. */
export function isOnlyDetailOf(row: ByField<string>, person: ByField<string>): boolean {
  if (row.external_id || row.firstname || row.lastname) return false;
  return FINDERS.some(
    (field) => row[field] && person[field] && meansTheSame(field, person[field], row[field]),
  );
}

/** For two records with one ID. A family shares a surname, so that alone makes up for no difference. */
export function isOnePerson({ same, different }: Likeness): boolean {
  return different.length === 0 || (different.length === 1 && same.some((field) => field !== 'lastname'));
}
