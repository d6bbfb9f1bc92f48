// Only people who share a key are compared. A key is a checksum of one or two details, with its kind in the two
// lowest bits. Keys are made straight from the text, since a profile of every row of a big sheet takes too long.
import { staffIdKey } from '../../../input/checks/formats.ts';
import { halvesOf } from './compare.ts';
import type { Details } from './evidence.ts';
import { firstNameWords, nameWords, type ProfileField, personPrint } from './profile.ts';
import { fullForms } from './short-forms.ts';

/** The first two kinds say too little to search by. They have keys so that a common value can be recognised. */
export const KIND = { birthDate: 0, household: 1, detail: 2, name: 3 };

/** The key of each detail that many people may share, or 0 if the person lacks it. */
export function valueKeys(details: Details) {
  return {
    dob: keyOf(KIND.birthDate, checksum(details.dob)),
    postcode: keyOf(KIND.household, checksum(details.postcode)),
    phone_home: keyOf(KIND.household, phoneChecksum(details.phone_home)),
    bank_account_number: keyOf(KIND.household, checksum(details.bank_account_number)),
    bank_iban: keyOf(KIND.household, checksum(details.bank_iban)),
    ni_number: keyOf(KIND.detail, checksum(personPrint('ni_number', details.ni_number))),
    pps: keyOf(KIND.detail, checksum(personPrint('pps', details.pps))),
    primary_email: keyOf(KIND.detail, checksum(details.primary_email)),
    secondary_email: keyOf(KIND.detail, checksum(details.secondary_email)),
    phone_mobile: keyOf(KIND.detail, phoneChecksum(details.phone_mobile)),
    address: keyOf(KIND.detail, checksum(details.address)),
  } satisfies Partial<Record<ProfileField, number>>;
}

/** A key for each detail, and for pairs of details that are too common to search by singly. Some may be 0. */
export function detailKeys(details: Details): number[] {
  const values = valueKeys(details);
  const { dob, postcode } = values;
  const firstname = firstNameWords(details.firstname);
  const [first, last] = [checksum(firstname.split(' ', 1)[0]), checksum(details.lastname)];
  const initials = checksum(firstname[0]) + checksum(details.lastname?.[0]);
  const keys = Object.values(values);
  keys.push(
    keyOf(KIND.detail, checksum(staffIdKey(details.external_id?.trim()))),
    keyOf(KIND.detail, checksum(firstname.slice(0, 3)), dob),
    keyOf(KIND.detail, last, dob),
    keyOf(KIND.detail, initials, dob),
    keyOf(KIND.detail, checksum(details.address?.slice(0, 4)), dob),
    keyOf(KIND.detail, postcode, dob),
    keyOf(KIND.detail, first, postcode),
    keyOf(KIND.detail, last, postcode),
    keyOf(KIND.name, first, last),
  );
  return keys;
}

/** One of these survives a short form, a middle name, half of a double surname or a slip in either name. */
export function similarNameKeys({ firstname = '', lastname = '', known_as = '' }: Details): number[] {
  if (!firstname || !lastname) return [];
  const keys = [keyOf(KIND.name, checksum(firstNameWords(firstname) + lastname))];
  const surname = nameWords(lastname);
  for (const first of firstNameWords(`${firstname} ${known_as}`.trim()).split(' ').flatMap(fullForms)) {
    for (const last of [surname, ...halvesOf(surname)]) {
      const [firstSum, lastSum] = [checksum(first), checksum(last)];
      keys.push(keyOf(KIND.name, lastSum, checksum(first.slice(0, 2))), keyOf(KIND.name, lastSum, firstSum));
      // Smith and Smyth both give "smth". A shorter part of the surname would bring in ever more strangers.
      for (let at = 0; at < 6; at++)
        keys.push(keyOf(KIND.name, firstSum, checksum(last.slice(0, at) + last.slice(at + 1, 6))));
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
export function checksum(text = '', isFolded = false): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 && !isFolded) return checksum(nameWords(text), true);
    const isKept = code > 127 || (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 122);
    if (isKept) sum = Math.imul((sum || 0x811c9dc5) ^ (code | 32), 0x01000193);
  }
  return sum;
}

/** The last nine digits are the same with or without a country code or a leading zero. */
function phoneChecksum(text = ''): number {
  return text ? Number(text.replace(/\D/g, '').slice(-9)) : 0;
}
