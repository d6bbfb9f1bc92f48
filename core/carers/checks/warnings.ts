import type { ByField, Field } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import { isEmail, isIban, isNiNumber, isPhone, isPostcode, isPpsNumber, isSortCode } from './formats.ts';
import { inSentence, subject } from './wording.ts';

interface Format {
  fits: (text: string) => boolean;
  /** Completes "It should…". */
  should: string;
  /** The text with the zeros that Excel drops from a number, where that could be what happened. */
  withZeros?: (text: string) => string | undefined;
}

const EMAIL: Format = { fits: isEmail, should: 'be one address, like name@example.com' };
const PHONE: Format = {
  fits: isPhone,
  should: 'be one whole number, starting with 0 or a country code',
  withZeros: (text) => (/^[1-9][\d ]+$/.test(text) ? `0${text}` : undefined),
};

const FORMATS: ByField<Format> = {
  primary_email: EMAIL,
  secondary_email: EMAIL,
  phone_mobile: PHONE,
  phone_home: PHONE,
  phone_work: PHONE,
  ni_number: { fits: isNiNumber, should: 'be two letters, six digits, then A, B, C or D' },
  pps: { fits: isPpsNumber, should: 'be seven digits, then one or two letters' },
  postcode: { fits: isPostcode, should: 'be a whole UK postcode or Eircode' },
  bank_iban: { fits: isIban, should: 'match the bank statement, letter for letter' },
  bank_sort_code: {
    fits: isSortCode,
    should: 'be six digits',
    withZeros: (text) => (/^[1-9]\d{3,4}$/.test(text) ? text.padStart(6, '0') : undefined),
  },
  bank_account_number: {
    fits: (text) => /^(\d[- ]?){8}$/.test(text),
    should: 'be eight digits',
    withZeros: (text) => (/^[1-9]\d{4,6}$/.test(text) ? text.padStart(8, '0') : undefined),
  },
};

export function textWarning(field: Field, text: string): RowIssue | undefined {
  const format = FORMATS[field];
  if (!format || format.fits(text)) return undefined;

  const fix = format.withZeros?.(text);
  if (fix && format.fits(fix)) {
    return {
      field,
      cause: `${inSentence(field)} has lost its leading zero`,
      message: `${subject(field, text)} seems to have lost the 0 at its start, as numbers do in Excel. Put it back, or it will be sent as it is.`,
      fix,
    };
  }
  return {
    field,
    cause: `${inSentence(field)} does not look right`,
    message: `${subject(field, text)} does not look right. It should ${format.should}.`,
  };
}

const YOUNGEST_YEARS = 16;
const OLDEST_YEARS = 85;
/** Midnight in British or Irish summer time, as a system that keeps UTC writes it. */
const SUMMER_MIDNIGHT = /[T ]23:00(:00(\.0+)?)? ?(Z|UTC|\+00(:?00)?)$/i;

/** `date` is what `text` was read as. */
export function dateWarning(field: Field, text: string, date: string, today: Date): RowIssue | undefined {
  const age = field === 'dob' ? ageInYears(date, today) : undefined;
  if (age !== undefined && (age < YOUNGEST_YEARS || age > OLDEST_YEARS)) {
    const problem = age < 0 ? 'is in the future' : `makes this carer ${age} years old`;
    return { field, cause: 'unlikely age', message: `${subject(field, text)} ${problem}. Check the year.` };
  }
  if (!SUMMER_MIDNIGHT.test(text)) return undefined;
  return {
    field,
    cause: `${inSentence(field)} may be a day early`,
    message: `${subject(field, text)} is read as ${date}, but in summer time it is midnight on the next day. Check which is meant.`,
  };
}

function ageInYears(birthDate: string, today: Date): number {
  const birthdayToCome = today.toISOString().slice(5, 10) < birthDate.slice(5);
  return today.getUTCFullYear() - Number(birthDate.slice(0, 4)) - Number(birthdayToCome);
}
