import { FIELDS, type Field, IDENTIFYING_FIELDS } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import { memoized } from '../../system/collections.ts';
import { PLAIN_TITLES } from '../mapping/full-name.ts';
import { cellIssue, inSentence, keepableIssue } from './wording.ts';

// Before any check, a cell is a value, a placeholder that means empty, a repeat of the cell above, or damaged.

/**
 * What a field holds, which decides its placeholders. A `code` has a set form, as a phone number or a date does. An
 * `entry` is one of the office's own choices, such as a status. `words` are any other text, such as a town.
 */
type Holding = 'id' | 'name' | 'code' | 'words' | 'entry';

const NAMES: Field[] = ['firstname', 'lastname', 'known_as'];
const CODES: Field[] = ['ni_number', 'pps', 'postcode', 'bank_sort_code', 'bank_account_number', 'bank_iban'];

export function holdingOf(field: Field): Holding {
  const { kind, group } = FIELDS[field];
  if (field === 'external_id') return 'id';
  if (NAMES.includes(field)) return 'name';
  if (kind === 'list' || kind === 'boolean' || field === 'sex' || field === 'comment') return 'entry';
  return kind === 'date' || group === 'Contact' || CODES.includes(field) ? 'code' : 'words';
}

/** Whether Excel and pandas would take a field's values for numbers. */
export function holdsNumbers(field: Field): boolean {
  return (
    FIELDS[field].kind !== 'text' || /^(external_id|phone_|bank_sort_code|bank_account_number)/.test(field)
  );
}

/** What people and programs write to say that there is none. */
const NONE =
  /^(n ?[/\\] ?a\.?|n\.a\.?|#?na|nan|nat|null|\\N|nil|none|undefined|[([<](blank|empty|null|none|n\/?a)[)\]>]|[-–—]+)$/i;
/** What people write for a value that they do not have yet. */
const NOT_KNOWN =
  /^[([<]?(t\.?b\.?[acd]|to (be \w+|follow|come)|unknown|n[/.]k|don['’]?t know|(not|none) (yet )?(known|applicable|available|given|provided|set|stated|supplied|specified|recorded|entered|sure|yet)|[^\p{L}\d]+$)\W*$/iu;
/** What a form shows in a box that nobody has filled in. */
const PROMPT = /^\W*((please )?(select|choose)( one| an? \w+)?|click (or tap|here) [a-z ]+|dd\Wmm\Wy+)\W*$/i;
/** Words such as "No change" and "See file". They are read as empty, since an empty cell changes nothing. */
const ELSEWHERE =
  /^(same( as \D+)?|as (before|first name)|unchanged|no change|see (notes?|file|below)|on file)\.?$/i;
/** A value that is still to come, as in "Awaiting address" or "Not assigned". */
const AWAITED = /^(x{3,}|missing|no data|(pending|awaiting|tb[ac]|not)\b\D*)$/i;
/** A cell that stands for the one above it. */
export const DITTO =
  /^(?:["“”„〃]+|''|,,|-+ ?(?:do|ditto|") ?-+|\(?(?:ditto|(?:same as|as|see) above)[.)]?)$/i;
/** A placeholder with a remark after it, as in "N/A - overseas" or "TBC 5/1". */
const REMARKED = /^(n\/a [^\d@]*|tb[acd]\W+\d\d?\/[\d/]+)$/i;
/** Six to eight zeros are left alone, because some building societies' account number is 00000000. */
const ZEROS = /^(0{1,5}|0{9,}|0[0 ]{9,})(\.0)?$/;
/** The fields that are one carer's alone, where a ditto would give them the details of the carer above. */
export const NEVER_SHARED: Field[] = [
  ...IDENTIFYING_FIELDS.filter((field) => FIELDS[field].group !== 'Required'),
  'bank_account_number',
  'bank_iban',
];

/** The other placeholders of each kind of field. "Pending" may be a status, X a sex, and 0 a staff ID. */
const ALSO: Record<Holding, RegExp[]> = {
  id: [AWAITED, /^(new( starter)?|no (id|number)|agency|temp|bank|casual)$/i],
  name: [ZEROS, ELSEWHERE, /^x[x ]+$/i],
  words: [ZEROS, ELSEWHERE, AWAITED, REMARKED, /^(x[x ]*|blank|empty)$/i],
  code: [
    ZEROS,
    ELSEWHERE,
    REMARKED,
    /^(none|no[-_.]?e?mail|unknown|n\/a|tb[ac])@\S+$|^(n[ao]|x+)@(n[ao]|x+|none|e?mail)\.\S+$/i,
    /^(x[x ]*|(no|not|none|a?waiting|pending|applied|applying|requested|refused|declined|missing)( [^\d@]*)?( \d\d?\/[\d/]+)?)$/i,
  ],
  entry: [],
};
/** Real names that look like a placeholder. Programs write `nan`, `NaN` and `NaT`, and never `Nan`. */
const REAL_NAME = /^(Nan?|NAN?|Nat|NAT|nat?|[Nn]il|NIL|[Nn]ull)$/;
const LONGEST_PLACEHOLDER = 35;

/** Whether a cell says that the carer has none, as `N/A` does, and not just that nobody knows, as `TBC` does. */
export function saysNone(text: string): boolean {
  return NONE.test(text);
}

/** Gives the test for whether one field's cells stand for no value. */
export const placeholderTest = memoized((field: Field) => {
  const holding = holdingOf(field);
  // Under "Known as", a form's "As above" means the carer's own name, and not the nickname in the row above.
  const patterns = [NONE, NOT_KNOWN, PROMPT, ...ALSO[holding], ...(field === 'known_as' ? [DITTO] : [])];
  const placeholder = new RegExp(patterns.map(({ source }) => source).join('|'), 'iu');
  // A database writes NULL for nothing, but that is a surname too. So is a dash, for a carer with only one name.
  const isRealName = (text: string) =>
    REAL_NAME.test(text) ||
    (field !== 'known_as' && /^(same|choose)$/i.test(text)) ||
    (field === 'lastname' && /^(NULL|[-.])$/.test(text));
  return (text: string) =>
    text.length <= LONGEST_PLACEHOLDER && placeholder.test(text) && !(holding === 'name' && isRealName(text));
});

/** For a cell whose field is not known, or is a part of an address. */
export const isPlaceholder = placeholderTest('address');
export const isNoStaffId = placeholderTest('external_id');

/** An address that is joined from several cells can have an Excel error in the middle. */
const EXCEL_ERROR =
  /(?:^|, )(#(?:N\/A|NAME\?|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|FIELD)!|GETTING_DATA|#{3,}))(?:$|, )/;
const SCIENTIFIC = /^[+-]?\d(?:[.,]\d+E\+?|E\+)\d+$/i;
const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)';
/** As Excel shows `27-8` or `8-27` once it has taken them for dates, and as a workbook stores them. */
const TURNED_DATE = new RegExp(
  `^(?:\\d\\d?-${MONTH}(?:-\\d\\d)?|${MONTH}-\\d\\d|(?:19|20)\\d\\d-[01]\\d-[0-3]\\d|[0-3]?\\d/[0-3]?\\d/(?:19|20)?\\d\\d)(?:[ T]00:00[:0]*)?$`,
);
const GONE_WORDS =
  "left|leaver|leaving|resigned|dismissed|sacked|ex.(?:staff|employee)|not working|terminated|no longer|retired|deceased|inactive|suspended|archived|do not [a-z]+|don['’]?t use|dnu|duplicate";
/** A note that a row should perhaps not be imported at all, as in "(LEFT)" or "- do not use". */
export const SAYS_GONE = new RegExp(`\\b(?:${GONE_WORDS})\\b`, 'i');
const NOTE_WORDS = `${GONE_WORDS}|maternity|mat leave|on leave|on hold|sick|agency|starter|formerly|previously`;
/** Bank and New are surnames too, so such words count as a note only when set apart, as in "Di (Bank)". */
const NOTE_WORDS_APART =
  'bank|new|old|temp|casual|probation|student|sponsored|live.in|weekends?|nights?|driver|relief|senior|office|n[eé]e|was|pending|lts|[fp]/t|(?:full|part).time';
/** "(LEFT)", "- do not use", "**new**", "zz" or "Mrs". A name in brackets, as in "Margaret (Peggy)", is none of these. */
const NOTES_IN_NAME = [
  new RegExp(
    `[([{][^)\\]}]*(?:\\d|\\b(?:${NOTE_WORDS}|${NOTE_WORDS_APART})\\b)[^)\\]}]*[)\\]}]?(?=\\s|$)`,
    'i',
  ),
  new RegExp(
    `(?:\\s[-–/]|[-–/,]\\s)\\s*(?:${NOTE_WORDS}|${NOTE_WORDS_APART})\\b.*$|^(?:${NOTE_WORDS})\\s[-–]\\s`,
    'i',
  ),
  new RegExp(`[\\s-](?:${NOTE_WORDS}|${NOTE_WORDS.toUpperCase()}|n[eé]e(?= ))\\b.*$`),
  /\*+[^*]*\*+|\*+|^z{2,}[\s_-]+|^z{2,}(?=\p{Lu}\p{Ll})|^ZZ+[\s_-]+/u,
  new RegExp(`^(?:${PLAIN_TITLES.join('|')})(?:\\. ?| )(?=\\p{L})`, 'iu'),
];
/** As in "101 (old)" or "101?". A number in brackets can be part of a real staff ID, such as that of a second post. */
const NOTE_IN_ID = new RegExp(`\\d\\s[\\s([–-]*(?:${NOTE_WORDS}|old|new|was)\\b|^[?*]|[?*]$`, 'i');

const EXPORT_AGAIN = 'or export the file again and do not save it in Excel.';
/** Each message goes on from a field's label and text, such as "Staff ID '27-Aug'". */
const WHAT = {
  sharedDitto: 'would give this carer the details of the carer above. Type their own, or empty the cell.',
  lostDigits: `has lost digits, because Excel shortened it. Type the whole number, ${EXPORT_AGAIN}`,
  roundedPhone: 'seems to have lost its last digits in Excel. Type the whole number.',
  turnedDate: `seems to have been turned into a date by Excel. Type the real ID, ${EXPORT_AGAIN}`,
  noteInId: 'has a note in it, so OneTouch would take it for another staff ID. Remove the note.',
  noteInName: 'has a note in it, which would become part of the name. Remove the note.',
  notAName: 'is not a name. Check that the row’s values are in the right columns.',
};

/** The error for a cell that is too damaged to be sent at all. */
export function lostValue(field: Field, text: string): RowIssue | undefined {
  const error = text.includes('#') && EXCEL_ERROR.exec(text)?.[1];
  if (error) {
    const message = `${FIELDS[field].label} shows the Excel error ${error}. Type the right value, or correct the cell in Excel.`;
    return { field, cause: `Excel error in ${inSentence(field)}`, message };
  }
  if (NEVER_SHARED.includes(field) && DITTO.test(text))
    return cellIssue(field, text, 'repeats another carer’s', WHAT.sharedDitto);
  if (!SCIENTIFIC.test(text) || !holdsNumbers(field) || FIELDS[field].kind === 'date') return undefined;
  return cellIssue(field, text, 'shortened by Excel', WHAT.lostDigits);
}

/** The error for a cell that looks damaged but could be a real value, so a person may keep it. */
export function doubtfulValue(field: Field, text: string): RowIssue | undefined {
  const isId = field === 'external_id';
  if (isId && TURNED_DATE.test(text))
    return keepableIssue(field, text, 'turned into a date', WHAT.turnedDate);
  if (isId && NOTE_IN_ID.test(text)) return keepableIssue(field, text, 'has a note in it', WHAT.noteInId);
  // Excel shows 4.47701E+11 as 447701000000 once the cell is formatted as a number.
  if (field.startsWith('phone_') && /^\+?(44|353)\d+0{6}$/.test(text))
    return keepableIssue(field, text, 'shortened by Excel', WHAT.roundedPhone);
  if ((field !== 'firstname' && field !== 'lastname') || /^[a-y][a-z]*$/i.test(text)) return undefined;
  if (/^[+(]?\d|@/.test(text)) return keepableIssue(field, text, 'is not a name', WHAT.notAName);
  if (!NOTES_IN_NAME.some((note) => note.test(text))) return undefined;
  const fix = NOTES_IN_NAME.reduce((name, note) => name.replace(note, ''), text)
    .replace(/\s+/g, ' ')
    .trim();
  return { ...keepableIssue(field, text, 'has a note in it', WHAT.noteInName), fix: fix || undefined };
}
