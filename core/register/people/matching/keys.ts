// Only people who share a key are compared. A key is a checksum of one or two details, with its kind in the two
// lowest bits, or 0 if the person lacks a detail.
import { staffIdKey } from '../../../input/checks/formats.ts';
import { halvesOf } from './compare.ts';
import type { Details } from './evidence.ts';
import { nameWords, type ProfileField, profileOf } from './profile.ts';
import { fullForms } from './short-forms.ts';

/** The first two kinds say too little to search by. They have keys so that a common value can be recognised. */
export const KIND = { birthDate: 0, household: 1, detail: 2, name: 3 };

/** The key of each detail that many people may share. It is made from the text, without a profile. */
export function valueKeys(details: Details) {
  return {
    dob: keyOf(KIND.birthDate, checksum(details.dob)),
    postcode: keyOf(KIND.household, checksum(details.postcode)),
    phone_home: keyOf(KIND.household, phoneChecksum(details.phone_home)),
    bank_account_number: keyOf(KIND.household, checksum(details.bank_account_number)),
    bank_iban: keyOf(KIND.household, checksum(details.bank_iban)),
    ni_number: keyOf(KIND.detail, checksum(details.ni_number?.replace(/[a-d] *$/i, ''))),
    pps: keyOf(KIND.detail, checksum(details.pps)),
    primary_email: keyOf(KIND.detail, checksum(details.primary_email)),
    secondary_email: keyOf(KIND.detail, checksum(details.secondary_email)),
    phone_mobile: keyOf(KIND.detail, phoneChecksum(details.phone_mobile)),
    address: keyOf(KIND.household, checksum(details.address)),
  } satisfies Partial<Record<ProfileField, number>>;
}

/** The keys that are quick to make: one for each detail, and for a name with a birth date or a home. */
export function quickKeys(details: Details): number[] {
  const values = valueKeys(details);
  const [first, last] = [checksum(details.firstname), checksum(details.lastname)];
  const keys = [
    keyOf(KIND.detail, checksum(staffIdKey(details.external_id?.trim()))),
    keyOf(KIND.detail, first, values.dob),
    keyOf(KIND.detail, last, values.dob),
    keyOf(KIND.detail, first, values.address),
    keyOf(KIND.detail, first && last && first + last, values.postcode),
  ];
  for (const field in values) keys.push(values[field as keyof typeof values]);
  return keys;
}

/** These also find a person by a name or an address alone, by a sealed number, or in spite of several slips. */
export function allKeys(details: Details): number[] {
  const { firstname, lastname, known_as, dob, address, postcode, ni_number, pps } = profileOf(details);
  const keys = quickKeys(details);
  const addEach = (kind: number, texts: string[], other: string) => {
    const otherSum = checksum(other);
    for (const text of texts) keys.push(keyOf(kind, checksum(text), otherSum));
  };
  addEach(KIND.detail, [address, ni_number, pps], 'alone');
  const initials = firstname.charAt(0) + lastname.charAt(0);
  addEach(KIND.detail, [firstname.slice(0, 3), initials, address.slice(0, 4), postcode], dob);
  addEach(KIND.detail, [firstname, lastname], postcode);
  if (!firstname || !lastname) return keys;

  // One of these survives a short form, a middle name, half of a double surname or a slip in either name.
  addEach(KIND.name, [firstname + lastname], 'alone');
  for (const first of `${firstname} ${known_as}`.trim().split(' ').flatMap(fullForms)) {
    for (const last of [lastname, ...halvesOf(lastname)]) {
      addEach(KIND.name, [first, first.slice(0, 2)], last);
      // Smith and Smyth both give "smth". A key of only a surname's start would bring in ever more strangers.
      for (let at = 0; at < last.length; at++)
        keys.push(keyOf(KIND.name, checksum(first), checksum(last, at)));
    }
  }
  return keys;
}

export function kindOf(key: number): number {
  return key & 3;
}

/** The order of the two checksums does not matter, so swapped names have the same key. */
function keyOf(kind: number, sum: number, otherSum = 1): number {
  if (sum === 0 || otherSum === 0) return 0;
  const mixed = Math.imul(sum + otherSum, 0x9e3779b1);
  return ((mixed ^ (mixed >>> 15)) << 2) | kind;
}

/** FNV-1a of the letters and digits, without capitals or accents. It is 0 if there are none. */
export function checksum(text = '', leftOutAt = -1, isFolded = false): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 && !isFolded) return checksum(nameWords(text), leftOutAt, true);
    const isKept = code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
    if (isKept && at !== leftOutAt) sum = Math.imul((sum || 0x811c9dc5) ^ (code | 32), 0x01000193);
  }
  return sum;
}

/** The last nine digits are the same with or without a country code or a leading zero. */
function phoneChecksum(text = ''): number {
  return text ? Number(text.replace(/\D/g, '').slice(-9)) : 0;
}
