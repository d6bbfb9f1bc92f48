import type { ByField, Field } from '../../../contract/fields.ts';
import { dialledDigits, lettersAndDigits } from '../../../input/checks/formats.ts';
import { meaningKey } from '../meaning.ts';
import { fingerprint, isSealed, printsIn } from '../sealed.ts';

const TITLE = /^(mrs?|ms|miss|mx|dr) /;
const PLAIN_WORDS = /^([a-z]+([ -][a-z]+)*)?$/;
/** Letters whose stroke Unicode does not count as an accent. */
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ı: 'i', ß: 'ss' };

/** A person's details in the form in which they are compared. An unknown detail is empty. */
export type Profile = ReturnType<typeof profileOf>;
export type ProfileField = keyof Profile;

export function profileOf(details: ByField<string>) {
  return {
    external_id: details.external_id?.trim() ?? '',
    firstname: firstNameWords(details.firstname),
    lastname: nameWords(details.lastname),
    known_as: nameWords(details.known_as),
    dob: details.dob?.trim() ?? '',
    ni_number: personPrint('ni_number', details.ni_number),
    pps: personPrint('pps', details.pps),
    primary_email: email(details.primary_email),
    secondary_email: email(details.secondary_email),
    phone_mobile: phone(details.phone_mobile),
    phone_home: phone(details.phone_home),
    address: details.address ? lettersAndDigits(details.address) : '',
    town: nameWords(details.town),
    postcode: details.postcode ? lettersAndDigits(details.postcode) : '',
    bank_account_number: bankPrint('bank_account_number', details.bank_account_number),
    bank_iban: bankPrint('bank_iban', details.bank_iban),
  };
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

export function personPrint(field: Field, text = ''): string {
  return text && (isSealed(text) ? printsIn(text).person : fingerprint(personPart(field, text)));
}

function bankPrint(field: Field, text = ''): string {
  return text && meaningKey(field, text);
}

/** "Wójcik-O’Neill" becomes "wojcik oneill". */
export function nameWords(name = ''): string {
  const lowerCase = name.toLowerCase();
  if (PLAIN_WORDS.test(lowerCase)) return lowerCase.replaceAll('-', ' ');
  return lowerCase
    .replace(/[łøđıß]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .split(/[\s.,/()–-]+/)
    .map(lettersAndDigits)
    .filter(Boolean)
    .join(' ');
}

export function firstNameWords(name = ''): string {
  return nameWords(name).replace(TITLE, '');
}

function email(text = ''): string {
  return text.includes('@') ? text.trim().toLowerCase() : '';
}

/** Without its leading zero, which Excel may have dropped. */
function phone(text = ''): string {
  const digits = text && dialledDigits(text).replace(/^0+|\D/g, '');
  return digits.length >= 7 ? digits : '';
}
