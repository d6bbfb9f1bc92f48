// Only people who share a key are compared. A key is a small whole number, made of its kind and a checksum.
import { staffIdKey } from '../../../input/checks/formats.ts';
import { halvesOf, joined } from './compare.ts';
import type { Profile, ProfileField } from './profile.ts';
import { fullForms } from './short-forms.ts';

const CHECKSUM_BITS = 26;
const FNV_PRIME = 0x01000193;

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
const [STAFF_ID, TWO_DETAILS, WHOLE_NAME, SIMILAR_NAME] = [10, 11, 12, 13];

/** A value that more people than this share is no longer one person's or one family's. */
const LARGEST_FAMILY = 5;
/** A birth date is a placeholder when more than this share of people have it, which chance cannot explain. */
const PLACEHOLDER_DATE_SHARE = 1 / 500;
const NAMES_SAMPLED = 30;

/** The checksum is FNV-1a, which for short texts is several times quicker than a call to Node's `crc32`. */
function keyOf(kind: number, text: string, moreText = ''): number {
  let sum = 0x811c9dc5 | 0;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), FNV_PRIME);
  for (let at = 0; at < moreText.length; at++) sum = Math.imul(sum ^ moreText.charCodeAt(at), FNV_PRIME);
  return (kind << CHECKSUM_BITS) | ((sum ^ (sum >>> CHECKSUM_BITS)) & ((1 << CHECKSUM_BITS) - 1));
}

function kindOf(key: number): number {
  return key >>> CHECKSUM_BITS;
}

/** A key for each detail, and for pairs of details that are too common to search by singly. */
export function detailKeys(profile: Profile): number[] {
  const { external_id, firstname, lastname, dob, postcode } = profile;
  const keys: number[] = [];
  const add = (key: number) => keys.includes(key) || keys.push(key);
  for (const [field, kind] of VALUE_KINDS) if (profile[field]) add(keyOf(kind, profile[field]));
  const [staffId, first, last] = [staffIdKey(external_id), firstWord(firstname), joined(lastname)];
  if (staffId) add(keyOf(STAFF_ID, staffId));
  if (staffId && first) add(keyOf(TWO_DETAILS, first + last, unordered(staffId)));
  if (dob && first) add(keyOf(TWO_DETAILS, first, dob));
  if (dob && last) add(keyOf(TWO_DETAILS, last, dob));
  if (postcode && last) add(keyOf(TWO_DETAILS, last, postcode));
  return keys;
}

/** Finds a few more people than `detailKeys` does, at a cost that is too high for the rows of a big sheet. */
export function looseKeys({ firstname, lastname, dob, postcode }: Profile): number[] {
  const keys = dob && postcode ? [keyOf(TWO_DETAILS, dob, postcode)] : [];
  for (const start of new Set([firstname.slice(0, 2), lastname.slice(0, 2)])) {
    for (const detail of [dob, postcode]) if (start && detail) keys.push(keyOf(TWO_DETAILS, detail, start));
  }
  return keys;
}

/** The same for a name that is split another way. */
export function wholeNameKeys({ firstname, lastname }: Profile): number[] {
  return firstname && lastname ? [keyOf(WHOLE_NAME, joined(firstname + lastname))] : [];
}

/** Each is one name in full with the start of the other, so a short form, a slip or a swap leaves one intact. */
export function similarNameKeys({ firstname, lastname, known_as }: Profile): number[] {
  if (!firstname || !lastname) return [];
  const keys = new Set<number>();
  for (const first of `${firstname} ${known_as}`.trim().split(' ').flatMap(fullForms)) {
    for (const last of [lastname, ...halvesOf(lastname)].map(joined)) {
      keys.add(keyOf(SIMILAR_NAME, last, first.slice(0, 2)));
      keys.add(keyOf(SIMILAR_NAME, first, last.slice(0, 2)));
    }
  }
  return [...keys];
}

/** The same for 772 and 727. */
function unordered(staffId: string): string {
  let sum = 0;
  for (let at = 0; at < staffId.length; at++) sum += staffId.charCodeAt(at) ** 2;
  return String(sum);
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
  if (sharers <= LARGEST_FAMILY || kindOf(key) >= WHOLE_NAME) return false;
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
