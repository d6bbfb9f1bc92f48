// Only people who share a key are compared. A key is a small whole number, made of its kind and a checksum.
import { crc32 } from 'node:zlib';
import { staffIdKey } from '../../../input/checks/formats.ts';
import { halvesOf, joined } from './compare.ts';
import type { Profile, ProfileField } from './profile.ts';
import { fullForms } from './short-forms.ts';

const CHECKSUM_BITS = 26;

/** The details that many people may share, each with its kind of key. Both emails are of one kind. */
const VALUE_KINDS = Object.entries({
  dob: 0,
  postcode: 1,
  phone_home: 2,
  ni_number: 3,
  pps: 4,
  primary_email: 5,
  secondary_email: 5,
  phone_mobile: 6,
  address: 7,
  bank_account_number: 8,
  bank_iban: 9,
}) as [ProfileField, number][];
const [BIRTH_DATE, FIRST_SEARCHED] = [0, 3];
const [STAFF_ID, NAME_AND_BIRTH_DATE, NAME_AND_DETAIL, WHOLE_NAME, SIMILAR_NAME] = [10, 11, 12, 13, 14];

/** A value that more people than this share is no longer one person's or one family's. */
const LARGEST_FAMILY = 5;
/** A birth date is a placeholder when more than this share of people have it, which chance cannot explain. */
const PLACEHOLDER_DATE_SHARE = 1 / 500;
const NAMES_SAMPLED = 30;

function keyOf(kind: number, text: string): number {
  return (kind << CHECKSUM_BITS) | (crc32(text) >>> (32 - CHECKSUM_BITS));
}

function kindOf(key: number): number {
  return key >>> CHECKSUM_BITS;
}

/** A key for each detail, and for a name together with another detail. */
export function detailKeys(profile: Profile): number[] {
  const { external_id, firstname, lastname, dob, postcode } = profile;
  const keys: number[] = [];
  const add = (kind: number, text: string) => {
    const key = keyOf(kind, text);
    if (!keys.includes(key)) keys.push(key);
  };
  for (const [field, kind] of VALUE_KINDS) if (profile[field]) add(kind, profile[field]);
  const [staffId, first, last] = [staffIdKey(external_id), firstWord(firstname), joined(lastname)];
  if (staffId) add(STAFF_ID, staffId);
  if (staffId && first) add(NAME_AND_DETAIL, `${first} ${last} ${[...staffId].sort().join('')}`);
  if (dob && first) add(NAME_AND_BIRTH_DATE, first + dob);
  if (dob && last) add(NAME_AND_BIRTH_DATE, last + dob);
  if (postcode && first) add(NAME_AND_DETAIL, first + postcode);
  return keys;
}

/** The same for a name that is split another way. */
export function wholeNameKeys({ firstname, lastname }: Profile): number[] {
  return firstname && lastname ? [keyOf(WHOLE_NAME, joined(firstname + lastname))] : [];
}

/** Each is one name in full with the start of the other, so it survives a short form, a slip or a swap. */
export function similarNameKeys({ firstname, lastname, known_as }: Profile): number[] {
  if (!firstname || !lastname) return [];
  const keys = new Set<number>();
  for (const first of `${firstname} ${known_as}`.trim().split(' ').flatMap(fullForms)) {
    for (const last of [lastname, ...halvesOf(lastname)].map(joined)) {
      keys.add(keyOf(SIMILAR_NAME, `${last} ${first.slice(0, 2)}`));
      keys.add(keyOf(SIMILAR_NAME, `${first} ${last.slice(0, 2)}`));
    }
  }
  return [...keys];
}

function firstWord(words: string): string {
  return words.includes(' ') ? words.slice(0, words.indexOf(' ')) : words;
}

/** Birth dates, postcodes and home phones have keys only to be counted. Alone they say too little to search by. */
export function isSearched(key: number): boolean {
  return kindOf(key) >= FIRST_SEARCHED;
}

/**
 * Whether a key stands for a value that many of the `total` people share, such as the office's email. Names are
 * counted rather than records, so that one person who is listed many times still has details of their own.
 */
export function isCommon(key: number, sharers: number, total: number, nth: (n: number) => Profile): boolean {
  if (sharers <= LARGEST_FAMILY || kindOf(key) >= STAFF_ID) return false;
  if (kindOf(key) === BIRTH_DATE && sharers <= LARGEST_FAMILY + total * PLACEHOLDER_DATE_SHARE) return false;
  const names = new Set<string>();
  const step = Math.max(1, sharers / NAMES_SAMPLED);
  for (let n = 0; n < sharers && names.size <= LARGEST_FAMILY; n += step) {
    const { firstname, lastname, external_id } = nth(Math.floor(n));
    names.add(firstname + lastname || external_id);
  }
  return names.size > LARGEST_FAMILY;
}

/** A common value is evidence neither for nor against a match, so it is treated as unknown. */
export function withoutCommonValues(profile: Profile, commonKeys: Set<number>): Profile {
  if (commonKeys.size === 0) return profile;
  const own = { ...profile };
  for (const [field, kind] of VALUE_KINDS) {
    if (own[field] && commonKeys.has(keyOf(kind, own[field]))) own[field] = '';
  }
  return own;
}
