import type { Column } from './columns.ts';
import { isTitle } from './full-name.ts';
import type { Meaning } from './heading-rules.ts';
import { RULE_WORDS } from './heading-words.ts';
import { areLandlines, isCounty, isCountyTown, isYesOrNo, share } from './value-shapes.ts';
import { CARER, CONTACT_PEOPLE, FILLER } from './vocabulary.ts';

const NAMES: Meaning[] = ['firstname', 'lastname', 'fullName'];
const ADDRESS: Meaning[] = ['address', 'addressLine', 'town', 'postcode', 'country'];
const CONTACT: Meaning[] = ['phone_mobile', 'phone_home', 'phone_work', 'primary_email', 'county'];
const WORKPLACE = /^(work|office|company|branch|location|site|bank)$/;
/** After one of these headings, such as "Client", a plain "Phone" or "Address" may not be the carer's. */
const OTHER_OWNER =
  /^(bank name|(gp|doctor|spouse|partner|husband|wife|parent|guardian|client|patient|service user)( s)?( name)?|contact \d name)$/;

/** After one of these headings, the plain columns with these meanings are about the same thing, and not the carer. */
const OTHER_THINGS: [heading: RegExp, meanings: Meaning[]][] = [
  [/^bank( name)?$/, ['branch']],
  [/^(training )?(course|qualification)( name| title)?$/, ['date_start', 'status', 'location']],
  [/\bemployer( name)?$/, ['position', 'date_start']],
];

/** Whether a heading that can mean several things has this meaning here, among these columns. */
export function fitsContext(meaning: Meaning, column: Column, columns: Column[]): boolean {
  const neighbours = [columns[column.index - 1], columns[column.index + 1]].filter((each) => !!each);
  const besideAddress = neighbours.some((each) => means(each, ADDRESS));
  const namesCarer = column.words.some((word) => CARER.has(word));

  switch (column.words.filter((word) => !FILLER.has(word)).join(' ')) {
    case 'title':
      return meaning === (holdsHonorifics(column, columns) ? 'title' : 'position');
    case 'region':
      return meaning === (besideAddress && mayHoldCounties(column, columns) ? 'county' : 'area');
    case 'locality':
      if (!besideAddress) return meaning === 'area';
      return meaning === (hasOther(column, columns, 'town') ? 'addressLine' : 'town');
    // A recruitment system's "Candidate location" is where the candidate lives.
    case 'location':
      return !column.words.some((word) => /^(candidate|applicant)$/.test(word));
    // A form's "Entry date" is when it was sent in.
    case 'entry date':
      return column.index > 0 && !column.values.some((value) => /:\d\d/.test(value));
    case 'state':
      return columns.some((each) => means(each, ADDRESS));
    case 'branch name':
      return !neighbours.some(({ words }) => words.some((word) => /^(bank|sort|iban|bic)$/.test(word)));
    // Further along, a bare "Reference" or "Code" is usually the bank payment's.
    case 'reference':
    case 'code':
      return namesCarer || column.index === 0;
    // A bare "No." that starts from 1 counts the rows, and changes whenever the sheet is sorted.
    case 'number':
      return namesCarer || (column.index === 0 && share(column.values, isNoRowCount) === 1);
  }
  if (meaning === 'phone_home' && column.words.some((word) => /^(other|second|2)$/.test(word)))
    return column.words.includes('home') || areLandlines(column.values);
  const isPlainPhone = column.meanings.has('phone_mobile') && column.meanings.has('phone_home');
  return !(isPlainPhone && meaning === 'phone_mobile' && areLandlines(column.values));
}

/** A plain "Phone" after "Next of kin" or "Bank name" is not the carer's. Maps each such column to its owner's. */
export function otherPeoplesColumns(columns: Column[]): Map<Column, Column> {
  const theirs = new Map<Column, Column>();
  // In "Client, First name, Surname", the only names in the sheet are the carer's.
  const firstName = columns.find((column) => means(column, NAMES));
  let owner: Column | null = null;
  for (const column of columns) {
    const { words } = column;
    if (words.some((word) => CONTACT_PEOPLE.has(word))) {
      // A sheet with "Emergency phone" names the contact in each of their headings, so a plain one is the carer's.
      owner = words.some((word) => /^(phone|mobile|number|email|address|code)$/.test(word)) ? null : column;
    } else if (OTHER_OWNER.test(words.join(' ')) || thingOf(column)) {
      owner = columns[column.index + 1] === firstName ? null : column;
    } else if (owner && means(column, meaningsOwnedBy(owner)) && !words.includes('employee')) {
      theirs.set(column, owner);
    } else {
      owner = null;
      const before = columns[column.index - 1];
      if (before?.ruledOut && continues(column, before, columns[column.index + 1]))
        theirs.set(column, before);
    }
  }
  return theirs;
}

/**
 * Whether a heading's other words make it about something besides the carer: a workplace, an owner as in "Son's
 * mobile", or the subject of several columns, as in "Induction start date" and "Induction end date".
 */
export function hasOtherSubject(column: Column, columns: Column[]): boolean {
  const isSubject = (word: string) =>
    !FILLER.has(word) &&
    !RULE_WORDS.has(word) &&
    columns.some((other) => other !== column && other.words.includes(word));
  return /['’]s\b/i.test(column.text) || column.words.some((word) => WORKPLACE.test(word) || isSubject(word));
}

/** A column "Bank" that says Yes or No names no bank: it marks the staff who work only when needed. */
function thingOf({ words, values }: Column) {
  if (share(values, isYesOrNo) > 0.5) return undefined;
  return OTHER_THINGS.find(([heading]) => heading.test(words.join(' ')));
}

function meaningsOwnedBy(owner: Column): Meaning[] {
  const own = thingOf(owner)?.[1] ?? [];
  const hasContacts = own.length === 0 || OTHER_OWNER.test(owner.words.join(' '));
  return hasContacts ? [...own, ...CONTACT, ...ADDRESS, ...NAMES] : own;
}

/**
 * Whether a plain column plainly goes on from one that is not about the carer: emails that spell the "Line manager"
 * before them, or a "Start date" between "Visa type" and "Expiry date".
 */
function continues(column: Column, before: Column, after: Column | undefined): boolean {
  if (column.meanings.has('date_start'))
    return !before.words.includes('date') && /^(expiry|expires)( date)?$/.test(after?.words.join(' ') ?? '');
  const surnames = before.values.flatMap((name) => name.toLowerCase().match(/(?<= )\p{L}{3,}$/u) ?? []);
  const isTheirs = (email: string) =>
    surnames.some((name) => email.toLowerCase().split('@')[0]?.includes(name));
  return column.meanings.has('primary_email') && share(column.values, isTheirs) > 0.8;
}

function isNoRowCount(value: string): boolean {
  return /^\w*\d{4}$|^[a-z]+\d+$/i.test(value);
}

/** "Employee title" is Mrs in payroll and Care Assistant in most other systems. */
function holdsHonorifics(column: Column, columns: Column[]): boolean {
  if (column.values.length > 0) return share(column.values, isTitle) >= 0.5;
  if (hasOther(column, columns, 'position')) return true;
  if (hasOther(column, columns, 'title')) return false;
  const nearby = columns.slice(Math.max(0, column.index - 1), column.index + 3);
  return nearby.some((each) => means(each, [...NAMES, 'sex', 'dob', 'known_as']));
}

function mayHoldCounties(column: Column, columns: Column[]): boolean {
  const isOther = (value: string) => !isCounty(value) && !isCountyTown(value);
  return !hasOther(column, columns, 'county') && share(column.values, isOther) < 0.5;
}

function hasOther(column: Column, columns: Column[], meaning: Meaning): boolean {
  return columns.some((each) => each !== column && each.meanings.has(meaning));
}

function means(column: Column, meanings: Meaning[]): boolean {
  return meanings.some((meaning) => column.meanings.has(meaning));
}
