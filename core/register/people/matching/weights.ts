import type { Agreement, ComparedField, Comparison } from './compare.ts';

/** The score from which two records are probably one person. */
export const LIKELY = 10;

const WEIGHTS: Record<ComparedField, Partial<Record<Agreement, number>>> = {
  external_id: { same: 20, variant: 14, slip: -1, different: -3 },
  firstname: { same: 8, variant: 7, slip: 7, different: -24 },
  lastname: { same: 4, variant: 3, slip: 2, different: -8 },
  dob: { same: 9, variant: 4, slip: 0, different: -7 },
  ni_number: { same: 60, different: -6 },
  pps: { same: 60, different: -6 },
  primary_email: { same: 13, different: -1 },
  phone_mobile: { same: 12, different: -1 },
  phone_home: { same: 5, different: 0 },
  address: { same: 5, variant: 5, slip: 4, different: -1 },
  postcode: { same: 5, different: 0 },
  bank_account_number: { same: 5, different: -1 },
  bank_iban: { same: 5, different: -1 },
};

/** The most that a shared home and bank account can add. Together with a surname it is below `LIKELY`. */
const MOST_FOR_HOUSEHOLD = 5;
/** The most that contact and bank details take away, since they often change at once. Nothing if any agrees. */
const MOST_FOR_MOVING = -2;
/** One different identity detail may be a marriage or a correction. A second one costs this much more. */
const SECOND_CONFLICT = -10;
/** Twins rarely share both an email and a mobile. This outweighs a first name that is an unknown nickname. */
const BIRTH_DATE_AND_BOTH_CONTACTS = 26;

export const COMPARED_FIELDS = Object.keys(WEIGHTS) as ComparedField[];
const IDENTITY: ComparedField[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];
const CONTACT: ComparedField[] = ['primary_email', 'phone_mobile'];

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
    else household += weight;
  }
  // Relatives share a home, a bank account and even an email, so those cannot make up for two conflicts or for
  // a different first name.
  if (conflictsIn(comparison) >= 2) return identity + SECOND_CONFLICT;
  if (comparison.firstname === 'different') {
    const hasBothContacts = CONTACT.every((field) => comparison[field] === 'same');
    return identity + (hasBothContacts && comparison.dob === 'same' ? BIRTH_DATE_AND_BOTH_CONTACTS : 0);
  }
  const shared = contact + Math.min(household, MOST_FOR_HOUSEHOLD);
  return identity + (shared > 0 ? shared : Math.max(moving, MOST_FOR_MOVING));
}
