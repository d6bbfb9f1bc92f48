import type { CarerValues, Field, FieldValue } from '../../contract/fields.ts';
import { dialledDigits, lettersAndDigits, staffIdKey } from '../../input/checks/formats.ts';
import { fingerprint, isSealed, printsIn } from './sealed.ts';

interface PersonKey {
  /** Holds personal details, so it is for comparing and never for showing. */
  key: string;
  /** Completes "They have…", as in "the same NI number". */
  reason: string;
}

/** Two records that share any key are probably one person. The surest keys come first. */
export function personKeys(values: CarerValues): PersonKey[] {
  const keys: PersonKey[] = [];
  const add = (kind: string, detail: string, reason: string) => {
    if (detail) keys.push({ key: `${kind}:${detail}`, reason });
  };
  add('ni', printOf('ni_number', values), 'the same NI number');
  add('pps', printOf('pps', values), 'the same PPS number');

  const name = nameKey(values);
  if (name) {
    add(`${name}:dob`, String(values.dob ?? ''), 'the same name and date of birth');
    add(`${name}:email`, email(values.primary_email), 'the same name and email');
    if (email(values.secondary_email) !== email(values.primary_email)) {
      add(`${name}:email`, email(values.secondary_email), 'the same name and email');
    }
    add(`${name}:mobile`, mobile(values.phone_mobile), 'the same name and mobile');
  }
  return keys;
}

// The last letter of an NI number is often left off, and is no part of what makes it unique.
const niKey = ({ ni_number }: CarerValues) => nationalNumber(ni_number).replace(/(?<=\d)[a-d]$/, '');
const ppsKey = ({ pps }: CarerValues) => nationalNumber(pps);

/** The part of a value that is one person's alone, if it has one. */
export function personPart(field: Field, text: string): string {
  return field === 'ni_number' ? niKey({ ni_number: text }) : field === 'pps' ? ppsKey({ pps: text }) : '';
}

function printOf(field: Field, values: CarerValues): string {
  const text = String(values[field] ?? '');
  return isSealed(text) ? printsIn(text).person : fingerprint(personPart(field, text));
}

export function idKey({ external_id = '' }: CarerValues): string {
  return staffIdKey(String(external_id));
}

/** Completes "They have…", for two staff IDs with one key. */
export const LIKE_ID = 'the same staff ID but for capitals or leading zeros';

/** Two records can share a person key only if one of these agrees, and these cost far less to make. */
export const ROUGH_KEYS = [niKey, ppsKey, nameKey, idKey];

/** The whole name without case, accents, spaces or punctuation. Empty unless both parts are there. */
export function nameKey({ firstname, lastname }: CarerValues): string {
  return firstname && lastname ? lettersAndDigits(`${firstname}${lastname}`) : '';
}

/** "TBC" and "AA000000A" stand in for many people's numbers, so they identify nobody. */
function nationalNumber(value: FieldValue = ''): string {
  if (value === '') return '';
  const number = lettersAndDigits(String(value));
  return /\d{6}/.test(number) && !/^\D*(0+|9+)\D*$/.test(number) ? number : '';
}

function email(value: FieldValue = ''): string {
  const text = String(value);
  return text.includes('@') ? text.trim().toLowerCase() : '';
}

/** Without its leading zero, which Excel may have dropped from one of the two. */
function mobile(value: FieldValue = ''): string {
  const digits = dialledDigits(String(value)).replace(/^0+|\D/g, '');
  return digits.length >= 7 ? digits : '';
}
