import type { ByField, Field } from '../../../contract/fields.ts';
import { type Comparison, compare } from './compare.ts';
import { EMPTY_PROFILE, profileOf } from './profile.ts';
import { COMPARED_FIELDS, conflictsIn, verdictOn, withoutDoubtfulSlip, type Zone } from './weights.ts';

/** An empty or absent detail is unknown. A date of birth is yyyy-mm-dd. NI, PPS and bank values may be sealed. */
export type Details = ByField<string>;

/** Every field that the matcher reads. */
export const DETAIL_FIELDS: Field[] = Object.keys(EMPTY_PROFILE) as Field[];

/** Why two records are, or are not, one person. A field that either lacks is in none of the lists. */
export interface Evidence {
  score: number;
  zone: Zone;
  same: Field[];
  near: Field[];
  different: Field[];
  firstName: Comparison['firstname'];
}

const PERSONAL = ['dob', 'ni_number', 'pps', 'primary_email', 'phone_mobile'] as const;

export function weigh(one: Details, other: Details): Evidence {
  const hasBank = [one, other].some((person) => person.bank_account_number || person.bank_iban);
  return evidenceFrom(compare(profileOf(one), profileOf(other)), hasBank);
}

export function evidenceFrom(comparison: Comparison, hasBank = false): Evidence {
  const settled = withoutDoubtfulSlip(comparison, hasBank);
  const { score, zone } = verdictOn(settled);
  const evidence: Evidence = { score, zone, same: [], near: [], different: [], firstName: settled.firstname };
  for (const field of COMPARED_FIELDS) {
    const found = settled[field];
    if (found) evidence[found === 'same' || found === 'different' ? found : 'near'].push(field);
  }
  return evidence;
}

/** Whether the two are probably one person. */
export function isLikely({ zone }: Evidence): boolean {
  return zone === 'likely';
}

/** Whether the two are likely, or so alike that somebody should say whether they are one person. */
export function isWorthAsking({ zone }: Evidence): boolean {
  return zone !== 'unlikely';
}

/** Whether the two are likely, and either agree in everything or share a personal detail besides their names. */
export function isCertain(evidence: Evidence): boolean {
  const { same, near, different, firstName } = evidence;
  // Mary and Mark are only a slip apart, and may share the family's mobile.
  if (!isLikely(evidence) || firstName === 'slip' || firstName === 'different') return false;
  return near.length + different.length === 0 || PERSONAL.some((field) => same.includes(field));
}

/** Whether two people differ in nothing but their staff IDs, and share a personal detail such as a date of birth. */
export function isExact(evidence: Evidence): boolean {
  const { same, near, different } = evidence;
  return (
    isLikely(evidence) &&
    [...near, ...different].every((field) => field === 'external_id') &&
    PERSONAL.some((field) => same.includes(field))
  );
}

/**
 * Whether a record that OneTouch shows under a known record ID is plainly another person, as can happen after
 * OneTouch is restored from a backup. The staff ID may have been given out again too, so an equal one is no evidence.
 */
export function isSomebodyElse(known: Details, shown: Details): boolean {
  const comparison = compare(profileOf(known), profileOf(shown));
  const { external_id, firstname, dob, ni_number, pps, primary_email, phone_mobile } = comparison;
  const contacts = [primary_email, phone_mobile];
  if (!firstname || ni_number === 'same' || pps === 'same') return false;
  if (dob === 'same' && [firstname, ...contacts].includes('same')) return false;
  const otherSigns = Number(external_id === 'different') + Number(contacts.includes('different'));
  const signs = conflictsIn(comparison) + (contacts.includes('same') ? 0 : otherSigns);
  return signs >= (firstname === 'different' ? 2 : 3);
}
