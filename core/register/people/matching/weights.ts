import { type Agreement, agrees, type ComparedField, type Comparison } from './compare.ts';

/** The score from which two records are probably one person. */
const LIKELY = 10;
/** What the agreeing details alone must add up to for a question, as a surname and a birth date do. */
const WORTH_ASKING = 13;
/** Towards a question, a name or birth date that is nearly the same adds at least this much. */
const LEAST_FOR_NEAR = 4;

const WEIGHTS: Record<ComparedField, Partial<Record<Agreement, number>>> = {
  external_id: { same: 20, variant: 14, slip: -1, different: -3 },
  firstname: { same: 8, variant: 7, slip: 7, different: -24 },
  lastname: { same: 4, variant: 3, slip: 2, different: -8 },
  dob: { same: 9, variant: 4, slip: 0, different: -8 },
  ni_number: { same: 70, different: -6 },
  pps: { same: 70, different: -6 },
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
const SECOND_CONFLICT = -20;
/** Twins rarely share both an email and a mobile. This outweighs a first name that is an unknown nickname. */
const BIRTH_DATE_AND_BOTH_CONTACTS = 26;

export const COMPARED_FIELDS = Object.keys(WEIGHTS) as ComparedField[];
const IDENTITY: ComparedField[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];
const CONTACT: ComparedField[] = ['primary_email', 'phone_mobile'];

export function conflictsIn(comparison: Comparison): number {
  return IDENTITY.filter((field) => comparison[field] === 'different').length;
}

/** Jon and Joan are two names, not a typing slip, when other details differ or pay could go to the wrong person. */
export function withoutDoubtfulSlip(comparison: Comparison, hasBank: boolean): Comparison {
  const { external_id, firstname, lastname, dob, ni_number, pps, primary_email, phone_mobile } = comparison;
  if (firstname !== 'slip') return comparison;
  const banks = [comparison.bank_account_number, comparison.bank_iban];
  const hasOwnContacts = primary_email === 'different' && phone_mobile === 'different';
  const isBorneOut = [ni_number, pps, primary_email, phone_mobile].includes('same');
  const risksPay = external_id === 'same' && hasBank && !banks.includes('same');
  const needsBirthDate = risksPay || lastname === 'different';
  const couldBeAnother = banks.includes('different') || (needsBirthDate && dob !== 'same');
  const isDoubtful =
    hasOwnContacts || [dob, ni_number, pps].includes('different') || (couldBeAnother && !isBorneOut);
  return isDoubtful ? { ...comparison, firstname: 'different' } : comparison;
}

/** Two records are probably one person, or alike enough to ask somebody about, or neither. */
export type Zone = 'likely' | 'worthAsking' | 'unlikely';

export function verdictOn(comparison: Comparison): { score: number; zone: Zone } {
  const { firstname, dob, phone_mobile } = comparison;
  let [identity, agreeing, contact, household, moving] = [0, 0, 0, 0, 0];
  for (const field of COMPARED_FIELDS) {
    const found = comparison[field];
    const weight = (found && WEIGHTS[field][found]) ?? 0;
    if (IDENTITY.includes(field) && agrees(found)) agreeing += Math.max(weight, LEAST_FOR_NEAR);
    if (field === 'external_id' || IDENTITY.includes(field)) identity += weight;
    else if (weight < 0) moving += weight;
    else if (CONTACT.includes(field)) contact += weight;
    else household += weight;
  }
  const shared = contact + Math.min(household, MOST_FOR_HOUSEHOLD);
  // Another mobile with another email, address or bank account is a conflict, unless something personal agrees.
  const hasOtherContacts =
    phone_mobile === 'different' && moving <= MOST_FOR_MOVING && !contact && !agrees(dob);

  // Relatives share a home, a bank account and even an email, so those cannot make up for two conflicts or for
  // a different first name.
  let score = identity;
  if (conflictsIn(comparison) + Number(hasOtherContacts) >= 2) score += SECOND_CONFLICT;
  else if (firstname !== 'different') score += shared > 0 ? shared : Math.max(moving, MOST_FOR_MOVING);
  else if (dob === 'same' && CONTACT.every((field) => comparison[field] === 'same'))
    score += BIRTH_DATE_AND_BOTH_CONTACTS;

  // A row may have been given a sister's NI number, so only a birth date can settle a different first name.
  if (score >= LIKELY)
    return { score, zone: firstname !== 'different' || agrees(dob) ? 'likely' : 'worthAsking' };
  const isAlike = agreeing + shared >= WORTH_ASKING && !areToldApart(comparison, shared > 0);
  return { score, zone: isAlike ? 'worthAsking' : 'unlikely' };
}

/** A copy with a wrong name or birth date looks like a twin, or a father and son, until something else differs. */
function areToldApart(comparison: Comparison, shareHomeOrContact: boolean): boolean {
  const { firstname, lastname, dob, address, postcode, ni_number, pps, primary_email, phone_mobile } =
    comparison;
  if (shareHomeOrContact && agrees(firstname) && agrees(dob)) return false;
  if (!dob && agrees(lastname) && CONTACT.every((field) => comparison[field] === 'same'))
    return [ni_number, pps].includes('different');
  const mayBeRelatives = firstname === 'different' ? dob !== 'same' : !agrees(firstname) && !agrees(dob);
  if (mayBeRelatives || (lastname === 'different' && dob === 'different')) return true;
  const liveApart = (address ?? postcode) === 'different' && !(shareHomeOrContact && dob === 'same');
  return liveApart || [ni_number, pps, primary_email, phone_mobile].includes('different');
}
