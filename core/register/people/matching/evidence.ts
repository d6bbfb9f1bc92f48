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
}

const PERSONAL = ['dob', 'ni_number', 'pps', 'primary_email', 'phone_mobile'] as const;

export function weigh(one: Details, other: Details): Evidence {
  return evidenceFrom(compare(profileOf(one), profileOf(other)));
}

export function evidenceFrom(comparison: Comparison): Evidence {
  const settled = withoutDoubtfulSlip(comparison);
  const { score, zone } = verdictOn(settled);
  const evidence: Evidence = { score, zone, same: [], near: [], different: [] };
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
  const { same, near, different } = evidence;
  if (!isLikely(evidence) || different.includes('firstname')) return false;
  return near.length + different.length === 0 || PERSONAL.some((field) => same.includes(field));
}

/**
 * Whether a record that OneTouch shows under a known record ID is plainly another person, as can happen after
 * OneTouch is restored from a backup. The staff ID may have been given out again too, so an equal one is no evidence.
 */
export function isSomebodyElse(known: Details, shown: Details): boolean {
  const comparison = compare(profileOf(known), profileOf(shown));
  const { external_id, firstname, ni_number, pps } = comparison;
  if (!firstname || ni_number === 'same' || pps === 'same') return false;
  const conflicts = conflictsIn(comparison);
  const hasOtherId = external_id === 'different';
  if (firstname !== 'different') return conflicts + Number(hasOtherId) >= 3;
  return conflicts >= 2 || (hasOtherId && !PERSONAL.some((field) => comparison[field] === 'same'));
}
