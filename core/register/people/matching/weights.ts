import type { Agreement, ComparedField, Comparison } from './compare.ts';

/** The score from which two records are probably one person. */
export const LIKELY = 10;

const WEIGHTS: Record<ComparedField, Partial<Record<Agreement, number>>> = {
  external_id: { same: 20, variant: 14, slip: -1, different: -3 },
  firstname: { same: 8, variant: 7, slip: 6, different: -24 },
  lastname: { same: 4, variant: 3, slip: 2, different: -8 },
  dob: { same: 9, variant: 4, slip: 0, different: -7 },
  ni_number: { same: 60, different: -6 },
  pps: { same: 60, different: -6 },
  primary_email: { same: 10, different: -1 },
  phone_mobile: { same: 10, different: -1 },
  phone_home: { same: 5, different: 0 },
  address: { same: 5, variant: 5, slip: 3, different: -1 },
  postcode: { same: 3, different: 0 },
  bank_account_number: { same: 5, different: -1 },
  bank_iban: { same: 5, different: -1 },
};

/** The most that a shared home and bank account can add. Together with a surname it is below `LIKELY`. */
const MOST_FOR_HOUSEHOLD = 5;
/** The most that new contact and bank details can take away, since they often change all at once. */
const MOST_FOR_MOVING = -2;
/** One different identity detail may be a marriage or a correction. A second one costs this much more. */
const SECOND_CONFLICT = -10;

export const COMPARED_FIELDS = Object.keys(WEIGHTS) as ComparedField[];
const IDENTITY: ComparedField[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];
const CONTACT: ComparedField[] = ['primary_email', 'phone_mobile'];
const HOUSEHOLD: ComparedField[] = ['phone_home', 'address', 'postcode', 'bank_account_number', 'bank_iban'];

export function conflictsIn(comparison: Comparison): number {
  return IDENTITY.filter((field) => comparison[field] === 'different').length;
}

/** Jon and Joan are two names, and not a typing slip, when their other personal details differ as well. */
export function withoutDoubtfulSlip(comparison: Comparison): Comparison {
  const { firstname, dob, ni_number, pps, primary_email, phone_mobile } = comparison;
  if (firstname !== 'slip') return comparison;
  const hasOwnContacts = primary_email === 'different' && phone_mobile === 'different';
  const isDoubtful = hasOwnContacts || [dob, ni_number, pps].includes('different');
  return isDoubtful ? { ...comparison, firstname: 'different' } : comparison;
}

export function scoreOf(comparison: Comparison): number {
  let [identity, contact, household, moving] = [0, 0, 0, 0];
  for (const field of COMPARED_FIELDS) {
    const found = comparison[field];
    const weight = (found && WEIGHTS[field][found]) ?? 0;
    if (field === 'external_id' || IDENTITY.includes(field)) identity += weight;
    else if (weight < 0) moving += weight;
    else if (CONTACT.includes(field)) contact += weight;
    else if (HOUSEHOLD.includes(field)) household += weight;
  }
  const hasTwoConflicts = conflictsIn(comparison) >= 2;
  // Relatives share a home, a bank account and even an email, so those cannot make up for these differences.
  const mayBeRelatives = hasTwoConflicts || comparison.firstname === 'different';
  const shared = mayBeRelatives ? 0 : contact + Math.min(household, MOST_FOR_HOUSEHOLD);
  return identity + shared + Math.max(moving, MOST_FOR_MOVING) + (hasTwoConflicts ? SECOND_CONFLICT : 0);
}
