import { FIELDS, type Field } from '../../contract/fields.ts';
import { dialledDigits, lettersAndDigits, staffIdKey } from '../../input/checks/formats.ts';
import { fingerprint, isSealed, printsIn } from './sealed.ts';

const PHONES: Field[] = ['phone_mobile', 'phone_home', 'phone_work'];
const EMAILS: Field[] = ['primary_email', 'secondary_email'];
const CODES: Field[] = [
  'sex',
  'postcode',
  'ni_number',
  'pps',
  'bank_sort_code',
  'bank_account_number',
  'bank_iban',
];
const SEXES: Record<string, string> = { female: 'f', male: 'm' };

export function meaningOf(field: Field, text: string): string {
  if (PHONES.includes(field)) return dialledDigits(text).toLowerCase();
  if (FIELDS[field].kind !== 'text' || field === 'external_id' || EMAILS.includes(field))
    return text.trim().replace(/\s+/g, ' ').toLowerCase();
  // Outside a code, it matters where one number ends and the next begins: Flat 1, 23 is not Flat 12, 3.
  const parts = CODES.includes(field) ? [text] : text.split(/(?<=\d)[^\p{L}\d]+(?=\d)/u);
  const plain = parts.map(lettersAndDigits).join(' ');
  return field === 'sex' && Object.hasOwn(SEXES, plain) ? (SEXES[plain] ?? plain) : plain;
}

/** A key for finding one value among many. It is the same for a value and for what it is sealed as. */
export function meaningKey(field: Field, text: string): string {
  if (!FIELDS[field].sensitive) return meaningOf(field, text);
  return isSealed(text) ? printsIn(text).meaning : fingerprint(meaningOf(field, text));
}

/** The `meaningKey` of an email or a number that finds a carer. A word such as "TBC" finds nobody, so its key is empty. */
export function finderKey(field: Field, text = ''): string {
  return isSealed(text) || /[@\d]/.test(text) ? meaningKey(field, text) : '';
}

/** Whether what OneTouch shows is the text that it was given, however it may have tidied that. */
export function meansTheSame(field: Field, shown: string, given: string): boolean {
  if (shown === given) return true;
  const [theirs, ours] = [meaningKey(field, shown), meaningKey(field, given)];
  // Putting back the zero that Excel dropped is tidying. Lacking it is not.
  return theirs === ours || (PHONES.includes(field) && theirs === `0${ours}`);
}

/** A database's column is not narrower than this, so a shorter beginning of a text is somebody's edit. */
const NARROWEST_COLUMN = 10;

/** Whether a database could have made `shown` of `given`: by cutting it short, losing letters such as Ł, or dropping zeros. */
export function isStoredFormOf(field: Field, shown: string, given: string): boolean {
  if (field === 'external_id') return staffIdKey(shown) === staffIdKey(given);
  const plain = (text: string) => text.toLowerCase().replace(/[^ ->@-~]+/g, '?');
  const [theirs, ours] = [plain(shown), plain(given)];
  return theirs === ours || (theirs.length >= NARROWEST_COLUMN && ours.startsWith(theirs));
}
