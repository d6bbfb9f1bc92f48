import type { ByField, Field } from '../../../contract/fields.ts';
import { dialledDigits, lettersAndDigits } from '../../../input/checks/formats.ts';
import { meaningKey } from '../meaning.ts';
import { fingerprint, isSealed, printsIn } from '../sealed.ts';

const TITLE = /^(mrs?|ms|miss|mx|dr) /;
const PLAIN_WORDS = /^([a-z]+([ -][a-z]+)*)?$/;
/** Letters whose stroke Unicode does not count as an accent. */
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ı: 'i', ß: 'ss' };

/** How each detail is put into the form in which it is compared. */
const NORMALISERS = [
  [['external_id', 'dob'], (text: string) => text.trim()],
  [['firstname'], (text: string) => nameWords(text).replace(TITLE, '')],
  [['lastname', 'known_as', 'town'], nameWords],
  [['ni_number', 'pps'], personPrint],
  [['primary_email', 'secondary_email'], email],
  [['phone_mobile', 'phone_home'], phone],
  [['address', 'postcode'], lettersAndDigits],
  [['bank_account_number', 'bank_iban'], (text: string, field: Field) => meaningKey(field, text)],
] as const;

export type ProfileField = (typeof NORMALISERS)[number][0][number];
/** A person's details in the form in which they are compared. An unknown detail is empty. */
export type Profile = Record<ProfileField, string>;

/** A row and its carer mostly have the same texts, and are weighed several times, so each last result is kept. */
const LATEST = NORMALISERS.flatMap(([fields, normalise]) =>
  fields.map((field) => ({ field, normalise, text: '', result: '' })),
);
export const EMPTY_PROFILE = Object.fromEntries(LATEST.map(({ field }) => [field, ''])) as Profile;

export function profileOf(details: ByField<string>): Profile {
  const profile = { ...EMPTY_PROFILE };
  for (const latest of LATEST) {
    const text = details[latest.field];
    if (!text) continue;
    if (text !== latest.text) [latest.text, latest.result] = [text, latest.normalise(text, latest.field)];
    profile[latest.field] = latest.result;
  }
  return profile;
}

/** The part of an NI or PPS number that identifies a person. Empty for any other field. */
export function personPart(field: Field, text: string): string {
  if (field !== 'ni_number' && field !== 'pps') return '';
  const number = lettersAndDigits(text);
  // "TBC" and "AA000000A" stand in for many people's numbers, so they identify nobody.
  if (!/\d{6}/.test(number) || /^\D*(0+|9+)\D*$/.test(number)) return '';
  // The last letter of an NI number is often left off, and is no part of what makes it unique.
  return field === 'ni_number' ? number.replace(/(?<=\d)[a-d]$/, '') : number;
}

function personPrint(text: string, field: Field): string {
  return isSealed(text) ? printsIn(text).person : fingerprint(personPart(field, text));
}

/** "Wójcik-O’Neill" becomes "wojcik oneill". */
export function nameWords(name: string): string {
  const lowerCase = name.toLowerCase();
  if (PLAIN_WORDS.test(lowerCase)) return lowerCase.replaceAll('-', ' ');
  return lowerCase
    .replace(/[łøđıß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .split(/[\s.,/()–-]+/)
    .map(lettersAndDigits)
    .filter(Boolean)
    .join(' ');
}

function email(text: string): string {
  return text.includes('@') ? text.trim().toLowerCase() : '';
}

/** Without its leading zero, which Excel may have dropped. */
function phone(text: string): string {
  const digits = dialledDigits(text).replace(/^0+|\D/g, '');
  return digits.length >= 7 ? digits : '';
}
