import { createRequire } from 'node:module';
import email from 'validator/lib/isEmail.js';
import iban from 'validator/lib/isIBAN.js';
import { FIELDS, type Field } from '../../contract/fields.ts';

const require = createRequire(import.meta.url);

/** Whether part of a value has been hidden, as in the account number XXXX1234 or the mobile 07*** ***123. */
export function isMasked(field: Field, text: string): boolean {
  const mask = FIELDS[field].sensitive && field !== 'bank_account_name' ? /[*•●#]|xxx/i : /[*•●]{3}/;
  return mask.test(text.replace(/[\s./–-]/g, ''));
}

/** Nearly every address is this plain, and the library takes far longer to say so. */
const PLAIN_EMAIL = /^[\w+'-]+(\.[\w+'-]+)*@([a-z\d]+(-[a-z\d]+)*\.)+[a-z]{2,}$/i;

export function isEmail(text: string): boolean {
  if (text.length <= 64 && PLAIN_EMAIL.test(text)) return true;
  return text.includes('@') && email.default(text);
}

/** The shape only: HMRC's specimen prefix QQ, which it never issues, passes. */
export function isNiNumber(text: string): boolean {
  return /^[a-z]{2}( ?\d\d){3} ?[a-d]$/i.test(text);
}

export function isPpsNumber(text: string): boolean {
  return /^\d{7} ?[a-w][a-z]?$/i.test(text);
}

const UK_POSTCODE = /^[a-z]{1,2}\d[a-z\d]? *\d[a-z]{2}$/i;
const EIRCODE = /^([ac-fhknprtv-y]\d\d|d6w) ?[\dac-fhknprtv-y]{4}$/i;

/** A whole UK postcode or Eircode, with or without its space. */
export function isPostcode(text: string): boolean {
  return UK_POSTCODE.test(text) || EIRCODE.test(text);
}

export function isIban(text: string): boolean {
  return /^[a-z]{2}\d\d/i.test(text) && iban.default(text);
}

/** A phone number without its punctuation, and with 0 in place of the UK's or Ireland's country code. */
export function dialledDigits(text: string): string {
  return text.replace(/[\s().-]/g, '').replace(/^(?:\+|00)?(?:44|353)0?(?=\d{8})/, '0');
}

const MOBILE = /^0(7\d{9}|8[35-9]\d{7})$/;
const UK_LANDLINE = /^0[123]\d{9}$/;

export function isMobile(text: string): boolean {
  return MOBILE.test(dialledDigits(text));
}

/** Muster's own patterns are tried first, for speed and because the library refuses Ofcom's drama range, 07700 900xxx. */
export function isPhone(text: string): boolean {
  if (MOBILE.test(text)) return true;
  const digits = dialledDigits(text);
  if (MOBILE.test(digits) || UK_LANDLINE.test(digits)) return true;
  if (!/^[+0]\d{7}/.test(digits)) return false;
  // Loaded only now, because the world's numbering plans take 15 MB and most offices never need them.
  const { isValidPhoneNumber }: typeof import('libphonenumber-js/max') = require('libphonenumber-js/max');
  return isValidPhoneNumber(digits, 'IE') || isValidPhoneNumber(digits, 'GB');
}

/** Text without its capitals, accents, spaces and punctuation: “O’Neill” becomes “oneill”. */
export function lettersAndDigits(text: string): string {
  const folded = text.toLowerCase();
  if (/^[ -~]*$/.test(folded)) return folded.replace(/[^a-z\d]/g, '');
  return folded.normalize('NFKD').replace(/[^\p{L}\d]|ʼ/gu, '');
}

/** Excel drops leading zeros, pandas adds `.0` and people forget capitals, so 42, 00042 and 42.0, or e1 and E1, have the same key. */
export function staffIdKey(staffId = ''): string {
  return staffId.replace(/^0+(?=[^.])|(?<=^\d+)\.0+$/g, '').toLowerCase();
}
