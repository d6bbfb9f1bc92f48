import { distance } from 'fastest-levenshtein';
import { staffIdKey } from '../../../input/checks/formats.ts';
import type { Profile, ProfileField } from './profile.ts';
import { fullForms } from './short-forms.ts';

/** A `variant` is another way to write the value, such as Liz for Elizabeth. A `slip` may be a typing mistake. */
export type Agreement = 'same' | 'variant' | 'slip' | 'different';

/** A second email is compared as an email, and a "known as" name as a first name. */
export type ComparedField = Exclude<ProfileField, 'known_as' | 'secondary_email'>;

/** A field has no agreement when either person lacks it. */
export type Comparison = Record<ComparedField, Agreement | undefined>;

type Comparer = (one: string, other: string) => Agreement;

export function compare(one: Profile, other: Profile): Comparison {
  const [firstname, lastname] = compareNames(one, other);
  // Relatives often have consecutive phone, NI and bank numbers, so a number that is one digit out is different.
  return {
    external_id: agreement(one.external_id, other.external_id, compareStaffIds),
    firstname,
    lastname,
    dob: agreement(one.dob, other.dob, compareDates),
    ni_number: agreement(one.ni_number, other.ni_number),
    pps: agreement(one.pps, other.pps),
    primary_email: compareEmails(one, other),
    phone_mobile: agreement(one.phone_mobile, other.phone_mobile),
    phone_home: agreement(one.phone_home, other.phone_home),
    address: agreement(one.address, other.address, compareAddresses),
    postcode: agreement(one.postcode, other.postcode),
    bank_account_number: agreement(one.bank_account_number, other.bank_account_number),
    bank_iban: agreement(one.bank_iban, other.bank_iban),
  };
}

export function agrees(found: Agreement | undefined): boolean {
  return found !== undefined && found !== 'different';
}

export function joined(words: string): string {
  return words.includes(' ') ? words.replaceAll(' ', '') : words;
}

function agreement(one: string, other: string, compareUnequal?: Comparer): Agreement | undefined {
  if (!one || !other) return undefined;
  return one === other ? 'same' : (compareUnequal?.(one, other) ?? 'different');
}

function compareStaffIds(one: string, other: string): Agreement {
  const [ours, theirs] = [staffIdKey(one), staffIdKey(other)];
  if (ours === theirs) return 'variant';
  return isTransposed(ours, theirs) ? 'slip' : 'different';
}

function compareNames(one: Profile, other: Profile): (Agreement | undefined)[] {
  const isWhole = one.firstname && one.lastname && other.firstname && other.lastname;
  if (isWhole && joined(one.firstname + one.lastname) === joined(other.firstname + other.lastname))
    return ['same', 'same'];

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

/** An initial, or a short form that is not in the table, such as Mo for Mohammed or Seun for Oluwaseun. */
function isPartOf(part: string, name: string): boolean {
  return name.startsWith(part) || (part.length >= 4 && name.endsWith(part));
}

function compareSurnames(one: string, other: string): Agreement {
  if (joined(one) === joined(other)) return 'same';
  if (halvesOf(one).includes(other) || halvesOf(other).includes(one)) return 'variant';
  return isSlip(joined(one), joined(other)) ? 'slip' : 'different';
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
  const [ours, theirs] = [emailsOf(one), emailsOf(other)];
  if (ours.length === 0 || theirs.length === 0) return undefined;
  return ours.some((email) => theirs.includes(email)) ? 'same' : 'different';
}

function emailsOf({ primary_email, secondary_email }: Profile): string[] {
  return [primary_email, secondary_email].filter(Boolean);
}

function compareAddresses(one: string, other: string): Agreement {
  const [shorter, longer] = one.length < other.length ? [one, other] : [other, one];
  if (shorter.length >= 8 && longer.startsWith(shorter)) return 'variant';
  return distance(one, other) <= longer.length / 4 ? 'slip' : 'different';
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
