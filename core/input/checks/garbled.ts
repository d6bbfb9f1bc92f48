import { decodeHTML } from 'entities/decode';
import type { Field } from '../../contract/fields.ts';
import { columnsIn, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import type { Table } from '../sheets/table.ts';
import { keepableIssue, subject } from './wording.ts';

const NAME_FIELDS: Field[] = ['firstname', 'lastname', 'known_as', 'bank_account_name'];

const SUSPECT = /[^ -~]|[?"\\&]|^'/;
/** UTF-8 that has been read as Windows-1252 or on a Mac, in which each accented letter becomes two or three characters. */
const TWO_FOR_ONE = /[ÂÃÄÅÈÐÑ][\x80-\xbf€‚ƒ„…†‡ˆ‰‹ŒŽ‘“”•–—˜™›œŸ\ufffd]|[ÂÃÅ][Ššž]|â€|á[º»]|√|‚Ä/;
/**
 * Another encoding's letters, read as Windows-1252: a sign, a capital inside a word, or a word of nothing but accents.
 * An acute accent, "Mª", "Lebœuf" and "MacÁdhaimh" may be meant.
 */
const SIGN_FOR_LETTER =
  /[\x80-\xa9\xab-\xb3\xb5\xb6\xb8\xb9\xbb-\xbf×÷€‚ƒ†‡ˆ‰‹•˜™›]|[ªº]\p{L}|œ(?![uil])|\p{Ll}‘(?!\p{L})|\p{Ll}{2}(?<!Mac|Mhic|Nic)[À-Þ]|\p{Ll}[ŠŽŸ]|^OÕ|[À-ÿ]{4}/u;
/** How a web page or a program writes a character. */
const ESCAPED = /&(?:#\d+|#x[\da-f]+|[a-z]{2,8});|\\u[\da-f]{4}/i;
const LOST_LETTER = /\?\p{L}|\p{L}\?|^\?+$/u;
const STRAY_MARK = /\\["']|^"[^"]*"$|^'.+'$|^[^"]*"[^"]*$/;

const CHOOSE = 'Choose the file’s encoding, or type the right spelling.';
const ENCODING = `The file was probably saved with another language’s settings. ${CHOOSE}`;
const LOST = 'A letter was probably lost when the file was saved. Type the right spelling.';

/** Whether a name shows that its file was written in some other alphabet's encoding. */
export function showsOtherEncoding(name: string): boolean {
  return SIGN_FOR_LETTER.test(name) && !TWO_FOR_ONE.test(name);
}

/** The cells of a table's names that its file's encoding may be to blame for. */
export function garbledNames({ rows }: Table, mapping: Mapping): string[] {
  const columns = columnsIn(mapping, (field) => NAME_FIELDS.includes(field));
  const isGarbled = (name: string) =>
    SUSPECT.test(name) && (SIGN_FOR_LETTER.test(name) || TWO_FOR_ONE.test(name) || name.includes('\ufffd'));
  return rows.flatMap(({ cells }) => columns.map((column) => cells[column] ?? '').filter(isGarbled));
}

/** The error for garbled text, such as SiobhÃ¡n. If the file `isMisread`, any accent in a name is in doubt too. */
export function garbledIssue(field: Field, text: string, isMisread: boolean): RowIssue | undefined {
  if (!SUSPECT.test(text)) return undefined;
  const issue = (cause: string, what: string, advice = ''): RowIssue => ({
    ...keepableIssue(field, text, cause, `${what} ${advice}`.trim()),
    finding: `${subject(field, text)} ${what}`,
  });
  const isName = NAME_FIELDS.includes(field);
  if (TWO_FOR_ONE.test(text) || (isName && SIGN_FOR_LETTER.test(text)))
    return issue('is garbled', 'has garbled characters.', ENCODING);
  if (text.includes('\ufffd')) return issue('is garbled', 'has a letter that could not be read.', CHOOSE);
  const plain = ESCAPED.test(text) ? decodeHTML(text.replace(/\\u([\da-f]{4})/gi, '&#x$1;')) : text;
  if (plain !== text) {
    const what = 'has a computer’s code in place of a character.';
    return { ...issue('has a code for a letter', what), fix: plain };
  }
  if (!isName) return undefined;
  if (LOST_LETTER.test(text)) return issue('has lost a letter', 'has a question mark.', LOST);
  if (STRAY_MARK.test(text)) {
    const what = 'has a quotation mark or backslash that is no part of a name.';
    return { ...issue('has a stray mark', what), fix: text.replace(/["\\]|^'(.+)'$/g, '$1').trim() };
  }
  const doubt = 'may have the wrong accents, since other names in this file are garbled.';
  return isMisread && /[\xc0-\xff]/.test(text) ? issue('is garbled', doubt, CHOOSE) : undefined;
}
