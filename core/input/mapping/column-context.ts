import { isNoDate } from '../checks/dates.ts';
import type { Column } from './columns.ts';
import { isTitle } from './full-name.ts';
import { means } from './heading-meanings.ts';
import type { Meaning } from './heading-rules.ts';
import { RULE_WORDS } from './heading-words.ts';
import { areLandlines, isCounty, isCountyTown, isPersonsName, isYesOrNo, share } from './value-shapes.ts';
import { CLIENT, CONTACT_PEOPLE, FILLER } from './vocabulary.ts';

const NAMES: Meaning[] = ['firstname', 'lastname', 'fullName'];
const ADDRESS: Meaning[] = ['address', 'addressLine', 'town', 'postcode', 'country'];
const CONTACT: Meaning[] = ['phone_mobile', 'phone_home', 'phone_work', 'primary_email', 'county'];
const PERSONAL = [...NAMES, ...ADDRESS, ...CONTACT];
const isNoRowCount = (value: string) => /^\w*\d{4}$|^[a-z]+\d+$/i.test(value);
const WORKPLACE = /^(work|office|company|branch|location|site|bank)$/;
const OTHER_PERSON = `gp|doctor|spouse|partner|husband|wife|parent|guardian|${CLIENT}`;
const CLIENTS_ID = new RegExp(`^${CLIENT} (id|number|reference|code)$`);
/** The heading of something that has a start and an end of its own, such as an absence or a pay period. */
const PERIOD =
  /^(absence|holiday|sickness|(training )?course|visa|shift|visit|(pay |tax )?period)( (type|reason|name|title|number|id|date))?$/;

/** After one of these headings, plain columns with these meanings are not the carer's, as "Phone" after "GP" is not. */
const OWNERS: [heading: RegExp, meanings: Meaning[]][] = [
  [new RegExp(`^(${OTHER_PERSON})( s)?( name)?$|^contact( \\d)? name$`), PERSONAL],
  [/^bank name$/, [...PERSONAL, 'branch']],
  [/^bank$/, ['branch']],
  [/^(training )?(course|qualification)( name| title)?$/, ['date_start', 'status', 'location']],
  [/\bemployer( name)?$/, ['position', 'date_start']],
];

/** Whether a heading that can mean several things, such as "Title", has this meaning among the sheet's other columns. */
export function fitsContext(meaning: Meaning, column: Column, columns: Column[]): boolean {
  const neighbours = [columns[column.index - 1], columns[column.index + 1]].filter((each) => !!each);
  const besideAddress = neighbours.some((each) => means(each, ADDRESS));

  switch (column.words.filter((word) => !FILLER.has(word)).join(' ')) {
    case 'start':
    case 'start date':
    case 'end date':
      return column.namesCarer || !listsPeriods(columns);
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
      return column.namesCarer || column.index === 0;
    // A bare "No." that starts from 1 counts the rows, and changes whenever the sheet is sorted.
    case 'number':
      return column.namesCarer || (column.index === 0 && share(column.values, isNoRowCount) === 1);
  }
  if (meaning === 'phone_home' && column.words.some((word) => /^(other|second|2)$/.test(word)))
    return column.words.includes('home') || areLandlines(column.values);
  const isPlainPhone = column.meanings.has('phone_mobile') && column.meanings.has('phone_home');
  return !(isPlainPhone && meaning === 'phone_mobile' && areLandlines(column.values));
}

/** Whether each row is an absence, a shift or the like. Every row then has an end, which in a staff list few have. */
function listsPeriods(columns: Column[]): boolean {
  const datesUnder = (heading: RegExp) =>
    columns.find(({ words }) => heading.test(words.join(' ')))?.values.filter((one) => !isNoDate(one)).length;
  const [starts = 0, ends = 0] = [datesUnder(/^start( date)?$/), datesUnder(/^end( date)?$/)];
  return starts > 0 && ends >= starts * 0.9 && columns.some(({ words }) => PERIOD.test(words.join(' ')));
}

/**
 * Whether a plain "Name" or "Surname" column may hold clients, as in a list of visits. It may if it follows a
 * "Client ID", or if a column such as "Carer" names other people, or a "Carer ID" repeats where the names do not.
 */
export function mayNameClients(names: Column, columns: Column[]): boolean {
  const wordsIn = (values: string[]) => values.flatMap((one) => one.toLowerCase().match(/\p{L}{2,}/gu) ?? []);
  const isOfOthers = ({ meanings, values }: Column) => {
    const ids = values.filter((one) => /\d/.test(one));
    const [count, nameCount] = [new Set(ids).size, new Set(names.values).size];
    if (meanings.has('external_id')) return count > 1 && count < Math.min(ids.length, nameCount) / 2;
    const theirs = new Set(wordsIn(values));
    const isShared = share(wordsIn(names.values), (word) => theirs.has(word)) >= 0.4;
    return meanings.has('fullName') && share(values, isPersonsName) > 0.5 && !isShared;
  };
  const id = columns
    .slice(0, names.index)
    .findLast(({ words, meanings }) => meanings.has('external_id') || CLIENTS_ID.test(words.join(' ')));
  // A payroll bureau's "Client ID" is the agency's own, and is the same in every row.
  const followsClient = id?.ruledOut && new Set(id.values).size > 1;
  return !names.namesCarer && (followsClient || columns.some((one) => one.namesCarer && isOfOthers(one)));
}

/** A plain "Phone" after "Next of kin" or "Bank name" is not the carer's. Maps each such column to the one that it follows. */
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
    } else if (ownedBy(column)) {
      owner = columns[column.index + 1] === firstName ? null : column;
    } else if (owner && means(column, ownedBy(owner) ?? PERSONAL) && !words.includes('employee')) {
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
function ownedBy({ words, values }: Column): Meaning[] | undefined {
  const [, meanings] = OWNERS.find(([heading]) => heading.test(words.join(' '))) ?? [];
  return meanings?.includes('branch') && share(values, isYesOrNo) > 0.5 ? undefined : meanings;
}

/**
 * Whether a column is about the same person or thing as the column `before` it, which is not about the carer. Examples
 * are an "Email" that spells the name under "Line manager", and a "Start date" between "Visa type" and "Expiry date".
 */
function continues(column: Column, before: Column, after: Column | undefined): boolean {
  if (column.meanings.has('date_start'))
    return !before.words.includes('date') && /^(expiry|expires)( date)?$/.test(after?.words.join(' ') ?? '');
  const surnames = before.values.flatMap((name) => name.toLowerCase().match(/(?<= )\p{L}{3,}$/u) ?? []);
  const isTheirs = (email: string) =>
    surnames.some((name) => email.toLowerCase().split('@')[0]?.includes(name));
  return column.meanings.has('primary_email') && share(column.values, isTheirs) > 0.8;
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
