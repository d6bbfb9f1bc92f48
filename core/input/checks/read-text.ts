import { DateTime } from 'luxon';
import { type ByField, FIELDS, type Field, type FieldValue } from '../../contract/fields.ts';
import { splitPhones } from '../mapping/tidy.ts';
import { doubtfulValue, lostValue, placeholderTest } from './cell-kinds.ts';
import type { CheckContext } from './check-context.ts';
import {
  dialledDigits,
  isEmail,
  isIban,
  isMasked,
  isMobile,
  isNiNumber,
  isPhone,
  isPostcode,
  isPpsNumber,
} from './formats.ts';
import { garbledIssue } from './garbled.ts';
import type { Cell } from './read-cell.ts';
import { isWordField, wordResolver } from './word-forms.ts';
import { cellIssue } from './wording.ts';

/** What Excel or a slip may have done to a value: a cause, the end of a sentence, and the text before the damage. */
type Damage = [cause: string, what: string, fix: string];

interface Format {
  fits(text: string): boolean;
  /** Completes "It should…". */
  should: string;
  damage?(text: string): Damage | false;
  /** If set, a wrong value stops its row, with this advice. Otherwise it only gets a warning. */
  stops?: string;
  /** Another field's form, whose values are never sent as this one's. */
  rival?: { fits(text: string): boolean; cause: string };
}

function lostZero(fix: string): Damage {
  return ['has lost its leading zero', 'seems to have lost the 0 at its start, as numbers do in Excel', fix];
}

function sortCodeDamage(given: string): Damage | false {
  const text = DateTime.fromFormat(given, 'd-MMM-yy', { locale: 'en' }).toISODate() ?? given;
  const { day, month, year } =
    (
      /^(?<day>\d\d?)\/(?<month>\d\d?)\/(?:\d\d)?(?<year>\d\d)$/.exec(text) ??
      /^\d\d(?<year>\d\d)-(?<month>\d\d)-(?<day>\d\d)$/.exec(text)
    )?.groups ?? {};
  if (!day) return /^[1-9]\d{3,4}$/.test(text) && lostZero(text.padStart(6, '0'));
  const fix = [day, month, year].map((part) => part?.padStart(2, '0')).join('-');
  return ['turned into a date', 'seems to have been turned into a date by Excel', fix];
}

const isSortCode = (text: string) => /^\d\d[- ]?\d\d[- ]?\d\d$/.test(text);
const WAGES = 'Check it, because wages are paid into this account.';
const EMAIL: Format = {
  fits: isEmail,
  should: 'be one address, like name@example.com',
  damage(text) {
    const address = /^(?:mailto:|[^@]*<)?([^@]+@[^@]+?)[>;,.]*$/i.exec(text)?.[1];
    return !!address && ['has other text around it', 'has other text around the address', address];
  },
};
const PHONE: Format = {
  fits: isPhone,
  should: 'be one whole number, starting with 0 or a country code',
  damage(text) {
    const [first, second] = splitPhones(text);
    if (first && second) return ['has two numbers', 'has two numbers in it, and OneTouch takes one', first];
    if (/^[\d ]*o[\do ]*$/i.test(text))
      return ['has the letter O', 'has the letter O where it needs a zero', text.replace(/o/gi, '0')];
    return /^[1-9][\d ]+$/.test(text) && lostZero(`0${text}`);
  },
};

const FORMATS: ByField<Format> = {
  primary_email: EMAIL,
  secondary_email: EMAIL,
  phone_mobile: PHONE,
  phone_home: PHONE,
  phone_work: PHONE,
  ni_number: {
    fits: isNiNumber,
    should: 'be two letters, six digits, then A, B, C or D',
    rival: { fits: isPpsNumber, cause: 'is a PPS number' },
  },
  pps: {
    fits: isPpsNumber,
    should: 'be seven digits, then one or two letters',
    rival: { fits: isNiNumber, cause: 'is an NI number' },
  },
  postcode: { fits: isPostcode, should: 'be a whole UK postcode or Eircode' },
  town: {
    fits: (text) => !isPostcode(text) && !/@|^\+?[\d ]{9,}$/.test(text),
    should: 'be a town, not a postcode, phone number or email',
    stops: 'Check that the row’s values are in the right columns.',
  },
  bank_iban: { fits: isIban, should: 'match the bank statement, letter for letter', stops: WAGES },
  bank_sort_code: { fits: isSortCode, should: 'be six digits', damage: sortCodeDamage, stops: WAGES },
  bank_account_number: {
    fits: (text) => /^(\d[- ]?){8}$/.test(text),
    should: 'be eight digits',
    damage: (text) => /^[1-9]\d{4,6}$/.test(text) && lostZero(text.padStart(8, '0')),
    stops: WAGES,
  },
};

/** Whether a value could be a real one of its field: `tbc` is no surname, and `0` is no mobile. */
export function isWellFormed(field: Field, value: FieldValue): boolean {
  if (FIELDS[field].kind !== 'text' || field === 'external_id') return true;
  const text = String(value);
  if (placeholderTest(field)(text)) return false;
  const format = field === 'town' ? undefined : FORMATS[field];
  if (format) return format.fits(text);
  const hasLetters = /\p{L}/u.test(text) || (field === 'sex' && /^[12]$/.test(text));
  return hasLetters && !lostValue(field, text);
}

/** Puts back the 0 or + that Excel takes from the front of a number, where only one number can be meant. */
function restorePhone(text: string): string {
  if (!/^[1-9][\d -]+$/.test(text)) return text;
  const isWhole = (phone: string) => isMobile(phone) || /^0[123]\d{9}$/.test(dialledDigits(phone));
  const hasCountry = /^(44|353)/.test(text) && isPhone(`+${text}`);
  const [only, another] = [...(isWhole(`0${text}`) ? [`0${text}`] : []), ...(hasCountry ? [`+${text}`] : [])];
  return only && !another ? only : text;
}

/** A database's export can write O'Mock as O\'Mock. */
function unescaped(text: string): string {
  return text.includes('\\') ? text.replace(/(?<=\p{L})\\'(?=\p{L})/gu, "'") : text;
}

export function textReader(field: Field, context: CheckContext): (text: string) => Cell {
  if (isWordField(field)) {
    const resolve = wordResolver(field, context);
    return (text) => ({ value: resolve(text).value });
  }
  const restore = FORMATS[field] === PHONE ? restorePhone : unescaped;
  const read = formatReader(field, context.isMisread === true);
  return (given) => read(restore(given));
}

/** Checks a text against its field's format, without first repairing it as `textReader` does. */
export function formatReader(field: Field, isMisread: boolean): (text: string) => Cell {
  const format = FORMATS[field];
  return (value) => {
    const error = garbledIssue(field, value, isMisread) ?? doubtfulValue(field, value);
    const isHidden = !error && FIELDS[field].sensitive && isMasked(field, value);
    const unsent = isHidden ? 'is partly hidden' : format?.rival?.fits(value) && format.rival.cause;
    if (unsent) return { warning: cellIssue(field, value, unsent, `${unsent}, so it is not sent.`) };
    if (error || !format || format.fits(value)) return { value, error };

    const [cause = '', what, fix] = format.damage?.(value) || [];
    const issue =
      fix && format.fits(fix)
        ? { ...cellIssue(field, value, cause, `${what}.`), fix }
        : cellIssue(field, value, 'does not look right', `does not look right. It should ${format.should}.`);
    if (!format.stops) return { value, warning: issue };
    return { value, error: { ...issue, message: `${issue.message} ${format.stops}`, keepable: true } };
  };
}
