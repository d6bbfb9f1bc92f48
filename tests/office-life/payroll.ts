import type { RowCondition } from '../../core/contract/conditions.ts';
import type { ByField, CarerValues, Field } from '../../core/contract/fields.ts';
import { PRACTICE_LISTS } from '../../core/practice/onetouch/contents.ts';
import { csvOf } from '../support/csv-file.ts';
import type { Dice } from './dice.ts';

/** Each first name, with its short form. */
export const SHORT_FORMS = {
  Abigail: 'Abbie',
  Benjamin: 'Ben',
  Dorothy: 'Dot',
  Elizabeth: 'Liz',
  Frederick: 'Fred',
  Harriet: 'Hattie',
  Jennifer: 'Jenny',
  Margaret: 'Peggy',
  Penelope: 'Penny',
  Rebecca: 'Becky',
  Susan: 'Sue',
  Timothy: 'Tim',
  Victoria: 'Vicky',
};
const FIRST_NAMES = Object.keys(SHORT_FORMS);
/** One has an apostrophe, which a server may escape. */
const SURNAME_STARTS = ['Mock', 'Sham', 'Fable', 'Dummy', "D'feign", 'Bogus', 'Myth', 'Spoof'];
const SURNAME_ENDS = ['ley', 'ford', 'wick', 'ton', 'by', 'worth', 'field', 'more'];

/** Every row says in this column whom it is really about. Muster sends the column, and does not match on it. */
export const TAG = 'comment';

/** The one bank field of the office's files. OneTouch never shows it. */
export const BANK = 'bank_account_number';

/** Payroll's files have the office's own staff too. */
export const ONLY_CARERS: RowCondition = { heading: 'Department', test: 'is', texts: ['Care'] };

export type Texts = ByField<string>;
export type JobName = 'Payroll' | 'Tracker';

export interface Person {
  /** Such as "Person 7". It never changes, and is the text of the `TAG` column. */
  tag: string;
  truth: Texts;
  /** What payroll has instead. A name of three words is a mistake without being here. */
  mistakes: Texts;
  isClerk: boolean;
  /** False for somebody whom the exports leave out, such as an agency worker or a leaver. */
  isOnPayroll: boolean;
  hasEverLeft?: boolean;
  wasArchivedByUndo?: boolean;
  wasErased?: boolean;
  /** They have a row that the filter leaves out, and are not counted as on the payroll. */
  isOfficeStaff?: boolean;
  leavingDate: string;
  hasComeBack?: boolean;
  /** For a leaver who has come back: the row of the job that they left, if payroll keeps it. */
  oldRow?: Line;
  /** Their sisters and twins. */
  relatives: Person[];
  /** Every whole name that they have gone by. */
  names: Set<string>;
}

/** A row of an export, as it was that week. */
export interface Line {
  person: Person;
  /** What each field is read as, and what it should have been. */
  texts: Texts;
  truth: Texts;
  leavingDate: string;
  /** A field in which the row has a colleague's value, because the column was sorted alone. */
  misplaced?: Field;
}

export interface Export {
  name: string;
  /** The job that reads such files. */
  job: JobName;
  /** The rows that pass the filter. */
  lines: Line[];
  /** The people whose rows do not. */
  filteredOut: Person[];
  bytes: Uint8Array;
}

export const nameIn = ({ firstname, lastname }: CarerValues) => `${firstname} ${lastname}`;
export const describePerson = ({ tag, truth }: Person) => `${nameIn(truth)} [${tag}]`;

/** The input's own text behind a field. Both halves of a name come from one cell. */
export function cellOf({ texts }: Line, field: Field): string {
  return field === 'firstname' || field === 'lastname' ? nameIn(texts) : texts[field];
}

/** A text as OneTouch's own records hold it. */
export function stored(field: Field, text: string): CarerValues[Field] {
  return PRACTICE_LISTS[field]?.find(({ name }) => name === text)?.id ?? text;
}

/** Whether a value has the mistake that `Payroll.spoil` makes. */
export function isSpoilt(field: Field, value: unknown): boolean {
  if (field === 'phone_mobile') return String(value).startsWith('O');
  return field === 'primary_email' && !String(value).includes('@');
}

export function lineFor(person: Person): Line {
  const { truth, mistakes, leavingDate } = person;
  const words = nameIn(truth).split(' ');
  const texts = { ...truth, lastname: words.pop(), firstname: words.join(' '), ...mistakes };
  return { person, texts, truth: { ...truth }, leavingDate };
}

/** A payroll system that nobody mends: each export has the last one's mistakes. */
export class Payroll {
  /** Everyone in the office's life, including those who are not on the payroll. */
  readonly people: Person[] = [];
  readonly exports: Export[] = [];
  readonly #dice: Dice;
  #serial = 100;
  #staffIds = 0;
  #surnames = 0;

  constructor(dice: Dice) {
    this.#dice = dice;
  }

  get staff(): Person[] {
    return this.people.filter(({ isOnPayroll }) => isOnPayroll);
  }

  tagged(tag: unknown): Person | undefined {
    return this.people.find((person) => person.tag === tag);
  }

  /** A value that has not been used before, so that it can be traced wherever it turns up. */
  fresh(field: Field): string {
    if (field === 'external_id') return `E${101 + this.#staffIds++}`;
    if (field === 'lastname') {
      const n = this.#surnames++;
      return SURNAME_STARTS[n % 8] + SURNAME_ENDS[(n + Math.floor(n / 8)) % 8];
    }
    const serial = this.#serial++;
    return {
      phone_mobile: `07700 900${serial}`,
      primary_email: `carer${serial}@example.org`,
      address: `${serial} Invented Road`,
      town: `Madeupton ${serial}`,
      bank_account_number: `73519${serial}`,
    }[field];
  }

  /** A first name that nobody with this surname has had, in full or shortened. */
  unusedFirstName(lastname: string): string {
    const isUsed = (first: string) => this.people.some(({ names }) => names.has(`${first} ${lastname}`));
    return this.#dice.pick(FIRST_NAMES.filter((name) => !isUsed(name) && !isUsed(SHORT_FORMS[name])));
  }

  /** `shared` has the details that they have in common with somebody else. */
  hire({ isClerk = false, hasLongName = false, shared = {} as Texts } = {}): Person {
    const n = this.people.length;
    const tag = `Person ${n + 1}`;
    const lastname = shared.lastname ?? `${hasLongName ? 'Pretend ' : ''}${this.fresh('lastname')}`;
    const truth = {
      external_id: this.fresh('external_id'),
      firstname: this.unusedFirstName(lastname),
      lastname,
      dob: `${1950 + (n % 50)}-${String(1 + (n % 12)).padStart(2, '0')}-${13 + (n % 15)}`,
      phone_mobile: this.fresh('phone_mobile'),
      primary_email: this.fresh('primary_email'),
      address: this.fresh('address'),
      town: this.fresh('town'),
      bank_account_number: this.fresh('bank_account_number'),
      location: this.#dice.chance(85) ? 'Riverside' : 'Northfield',
      status: 'Active',
      [TAG]: tag,
      ...shared,
    };
    const names = new Set([nameIn(truth)]);
    const person = {
      tag,
      truth,
      mistakes: {},
      isClerk,
      isOnPayroll: true,
      leavingDate: '',
      relatives: [],
      names,
    };
    this.people.push(person);
    return person;
  }

  /** A sister or a twin, who lives at the same address and may share a mobile or a bank account. */
  hireRelative(of: Person, isTwin: boolean): Person {
    const fields: Field[] = [
      'lastname',
      'address',
      'town',
      ...(isTwin ? (['dob'] as const) : []),
      ...(['phone_mobile', 'bank_account_number'] as const).filter(() => this.#dice.chance(50)),
    ];
    const person = this.hire({ shared: Object.fromEntries(fields.map((field) => [field, of.truth[field]])) });
    person.relatives.push(of);
    of.relatives.push(person);
    return person;
  }

  hireNamesake({ truth: { firstname, lastname } }: Person): Person {
    return this.hire({ shared: { firstname, lastname } });
  }

  moveToOffice(person: Person): Person {
    return Object.assign(person, { isOfficeStaff: true, isOnPayroll: false });
  }

  rename(person: Person, name: Texts): void {
    person.names.add(nameIn(Object.assign(person.truth, name)));
  }

  spoil({ truth, mistakes }: Person, field: Field): void {
    if (field === 'phone_mobile') mistakes[field] = truth[field].replace(/^0/, 'O');
    if (field === 'primary_email') mistakes[field] = truth[field].replace('@', '.');
  }

  /** A real change. Whoever types it in may well make the same mistake again. */
  change(person: Person, field: Field): void {
    const wasSpoilt = field in person.mistakes;
    person.truth[field] = this.fresh(field);
    delete person.mistakes[field];
    if (wasSpoilt && this.#dice.chance(40)) this.spoil(person, field);
  }

  export(): Export {
    // Rows move about, so that nothing can be remembered by its number.
    const lines = this.#dice.shuffled(
      this.staff.flatMap((person) => [lineFor(person), person.oldRow ?? []].flat()),
    );
    const officeStaff = this.people.filter(({ isOfficeStaff }) => isOfficeStaff);
    const file = fileOf(`payroll-${this.exports.length + 1}.csv`, lines, officeStaff);
    this.exports.push(file);
    return file;
  }
}

/** The office staff come last, so that a row's number is its place in `lines`. */
export function fileOf(name: string, lines: Line[], filteredOut: Person[]): Export {
  const rows = [...lines, ...filteredOut.map(lineFor)].map((line, index) => ({
    'Staff ID': line.texts.external_id,
    'Employee Name': cellOf(line, 'lastname'),
    'Date of birth': line.texts.dob,
    Mobile: line.texts.phone_mobile,
    Email: line.texts.primary_email,
    Address: line.texts.address,
    Town: line.texts.town,
    'Bank account number': line.texts.bank_account_number,
    Location: line.texts.location,
    Status: line.texts.status,
    Comment: line.texts[TAG],
    'Leaving date': line.leavingDate,
    Department: index < lines.length ? 'Care' : 'Office',
  }));
  return { name, job: 'Payroll', lines, filteredOut, bytes: csvOf(rows) };
}
