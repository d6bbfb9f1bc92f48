import { distance } from 'fastest-levenshtein';
import { staffIdKey } from '../../../input/checks/formats.ts';
import type { Profile, ProfileField } from './profile.ts';
import { fullForms } from './short-forms.ts';

/** A `variant` is another way to write the value, such as Liz for Elizabeth. A `slip` may be a typing mistake. */
export type Agreement = 'same' | 'variant' | 'slip' | 'different';

/** A second email is compared as an email, a "known as" name as a first name, and a town with the address. */
export type ComparedField = Exclude<ProfileField, 'known_as' | 'secondary_email' | 'town'>;

/** A field has no agreement when either person lacks it. */
export type Comparison = Record<ComparedField, Agreement | undefined>;

export function compare(one: Profile, other: Profile): Comparison {
  const [firstname, lastname] = compareNames(one, other);
  const staffId = agreement(one.external_id, other.external_id, compareStaffIds);
  // Relatives often have consecutive phone, NI and bank numbers, so a number that is one digit out is different.
  return {
    // Among many staff IDs, two with swapped digits are no surprise unless the surname is the same too.
    external_id: staffId === 'slip' && lastname !== 'same' ? 'different' : staffId,
    firstname,
    lastname,
    dob: agreement(one.dob, other.dob, compareDates),
    ni_number: agreement(one.ni_number, other.ni_number),
    pps: agreement(one.pps, other.pps),
    primary_email: compareEmails(one, other),
    phone_mobile: agreement(one.phone_mobile, other.phone_mobile),
    phone_home: agreement(one.phone_home, other.phone_home),
    address: compareAddresses(one, other),
    postcode: agreement(one.postcode, other.postcode),
    bank_account_number: agreement(one.bank_account_number, other.bank_account_number),
    bank_iban: agreement(one.bank_iban, other.bank_iban),
  };
}

export function agrees(found: Agreement | undefined): boolean {
  return found !== undefined && found !== 'different';
}

function joined(words: string): string {
  return words.includes(' ') ? words.replaceAll(' ', '') : words;
}

function agreement(one: string, other: string, ifUnequal?: typeof compareDates): Agreement | undefined {
  if (!one || !other) return undefined;
  return one === other ? 'same' : (ifUnequal?.(one, other) ?? 'different');
}

function compareStaffIds(one: string, other: string): Agreement {
  const [ours, theirs] = [staffIdKey(one), staffIdKey(other)];
  if (ours === theirs) return 'variant';
  return isTransposed(ours, theirs) ? 'slip' : 'different';
}

function compareNames(one: Profile, other: Profile): (Agreement | undefined)[] {
  const isWhole = one.firstname && one.lastname && other.firstname && other.lastname;
  const [ours, theirs] = [joined(one.firstname + one.lastname), joined(other.firstname + other.lastname)];
  if (isWhole && ours === theirs) return ['same', 'same'];
  // Harpreet Kaur may now be Harpreet Kaur Gill, with her old surname as a middle name.
  const keepsOldName = ours === joined(other.firstname) || theirs === joined(one.firstname);
  if (isWhole && keepsOldName) return ['variant', 'variant'];

  let first = agreement(one.firstname, other.firstname, compareFirstNames);
  if (first && first !== 'same' && (one.known_as === other.firstname || other.known_as === one.firstname))
    first = 'variant';
  const last = agreement(one.lastname, other.lastname, compareSurnames);
  if (agrees(first) || agrees(last)) return [first, last];

  const swapped = [
    agreement(one.firstname, other.lastname, compareEitherName),
    agreement(one.lastname, other.firstname, compareEitherName),
  ];
  if (swapped.includes('different') || !swapped.some(agrees)) return [first, last];
  return ['variant', swapped.every(agrees) ? 'variant' : undefined];
}

function compareEitherName(one: string, other: string): Agreement {
  const asSurnames = compareSurnames(one, other);
  return agrees(asSurnames) ? asSurnames : compareFirstNames(one, other);
}

function compareFirstNames(one: string, other: string): Agreement {
  if (joined(one) === joined(other)) return 'same';
  const [ours, theirs] = [one.split(' '), other.split(' ')];
  if (ours.every((word) => theirs.includes(word)) || theirs.every((word) => ours.includes(word)))
    return 'variant';
  const [[ourFirst = ''], [theirFirst = '']] = [ours, theirs];
  // Mary Ann and Mary Jane may be sisters.
  if (ourFirst === theirFirst) return 'slip';
  if (fullForms(ourFirst).some((name) => fullForms(theirFirst).includes(name))) return 'variant';
  if (isPartOf(ourFirst, theirFirst) || isPartOf(theirFirst, ourFirst)) return 'slip';
  return isSlip(ourFirst, theirFirst) || isSlip(joined(one), joined(other)) ? 'slip' : 'different';
}

/** An initial, or a short form that is not in the table, such as Mo for Mohammed or Bram for Abraham. */
function isPartOf(part: string, name: string): boolean {
  if (name.startsWith(part)) return true;
  return part.length >= 4 && name.includes(part.slice(0, -1), 1) && name.endsWith(part.slice(-1));
}

function compareSurnames(one: string, other: string): Agreement {
  if (joined(one) === joined(other)) return 'same';
  if (halvesOf(one).includes(other) || halvesOf(other).includes(one)) return 'variant';
  // Two spellings of a surname have the same consonants after any Irish prefix, as Ní Bhriain and O'Brien do.
  const [ours = '', theirs] = [one, other].map((name) => name.replace(/^(nic? |mh?[ai]?c)|[aeiouhy ]/g, ''));
  return (ours.length >= 3 && ours === theirs) || isSlip(joined(one), joined(other)) ? 'slip' : 'different';
}

/** A surname of several words without its last word, and without its first. */
export function halvesOf(surname: string): string[] {
  if (!surname.includes(' ')) return [];
  return [surname.slice(0, surname.lastIndexOf(' ')), surname.slice(surname.indexOf(' ') + 1)];
}

function compareDates(one: string, other: string): Agreement {
  const [year, month, day] = one.split('-');
  if (other === `${year}-${day}-${month}`) return 'variant';
  // Dates in different decades may be a parent's and a child's.
  if (one.slice(0, 3) !== other.slice(0, 3)) return 'different';
  return distance(one, other) === 1 || isTransposed(one, other) ? 'slip' : 'different';
}

function compareEmails(one: Profile, other: Profile): Agreement | undefined {
  const emailsOf = (person: Profile) => [person.primary_email, person.secondary_email].filter(Boolean);
  const [ours, theirs] = [emailsOf(one), emailsOf(other)];
  if (ours.length === 0 || theirs.length === 0) return undefined;
  return ours.some((email) => theirs.includes(email)) ? 'same' : 'different';
}

function compareAddresses(one: Profile, other: Profile): Agreement | undefined {
  const [ours, theirs] = [one.address, other.address];
  const isShorter = ours.length === theirs.length ? ours < theirs : ours.length < theirs.length;
  const [shorter, longer] = isShorter ? [ours, theirs] : [theirs, ours];
  if (!shorter || shorter === longer) return agreement(shorter, longer);
  if (shorter.length >= 8 && longer.startsWith(shorter)) return 'variant';
  const postcode = agreement(one.postcode, other.postcode);
  // A house number and a postcode are enough to name a home, and 12 Mill Road is not 12 Hill Road in another town.
  if (postcode === 'same' && parseInt(shorter, 10) === parseInt(longer, 10)) return 'slip';
  const town = agreement(one.town, other.town, compareSurnames);
  if (postcode !== 'same' && (town ?? postcode) === 'different') return 'different';
  // Pairs of letters are found wherever they are, so the lines may be in another order, or one may be missing.
  let pairs = 0;
  for (let at = 1; at < shorter.length; at++) if (longer.includes(shorter.slice(at - 1, at + 1))) pairs++;
  const isRearranged = shorter.length >= 8 && pairs >= (shorter.length - 1) * 0.75;
  return isRearranged || distance(shorter, longer) <= longer.length / 4 ? 'slip' : 'different';
}

/** One wrong letter in a name of four or more, or two in a name of seven or more. Ada and Ava are two names. */
function isSlip(one: string, other: string): boolean {
  const length = Math.max(one.length, other.length);
  const allowed = length >= 7 ? 2 : length >= 4 ? 1 : 0;
  return distance(one, other) <= allowed || isTransposed(one, other);
}

/** Whether the only difference is that two neighbouring characters have changed places. */
function isTransposed(one: string, other: string): boolean {
  if (one.length !== other.length) return false;
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return one[at] === other[at + 1] && one[at + 1] === other[at] && one.slice(at + 2) === other.slice(at + 2);
}
