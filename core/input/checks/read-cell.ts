import { type ByField, FIELDS, type Field, type FieldValue, type ListEntry } from '../../contract/fields.ts';
import type { DateOrder, RowIssue } from '../../contract/mapping.ts';
import { listed } from '../../contract/words.ts';
import { memoized } from '../../system/collections.ts';
import { lostValue, placeholderTest } from './cell-kinds.ts';
import type { CheckContext } from './check-context.ts';
import { type DateFault, isNoDate, latestYearAhead, readDate } from './dates.ts';
import { asId, createListResolver, type ResolvedValue, statusesOfType, valueKey } from './list-values.ts';
import { textReader } from './read-text.ts';
import { cellIssue, inSentence, quoted, subject } from './wording.ts';

/** A cell with neither a value nor an error is empty. */
export interface Cell {
  value?: FieldValue;
  error?: RowIssue;
  warning?: RowIssue;
  /** It is empty because its text, such as `TBC`, stands for no value. */
  isPlaceholder?: true;
}

type CellReader = (text: string) => Cell;

const EMPTY: Cell = {};
const PLACEHOLDER: Cell = { isPlaceholder: true };
const YOUNGEST_YEARS = 16;
const OLDEST_YEARS = 85;
const SELDOM_SHARED = /^(external_id|ni_number|pps|address|phone_|bank_[ai])|y_email$/;

/** Any text of one of these forms passes every check of its field, so most cells need only this one test. */
export const USUAL_FORMS: ByField<RegExp> = {
  external_id: /^[A-Z]{0,4}\d{1,9}$/,
  ni_number: /^[A-Z]{2}\d{6}[A-D]$/,
  phone_mobile: /^07\d{3} ?\d{6}$/,
  address: /^[1-9]\d{0,3} [A-Z][A-Za-z ]+$/,
  primary_email:
    /^(?!n[ao]@|no.?e?mail|none|unknown|tb[ac]@|x+@)\w{1,16}(\.\w{1,16})?@[a-z]{1,16}(\.[a-z]{2,6}){1,2}$/i,
};

const READERS = { text: textReader, date: dateReader, boolean: booleanReader, list: listReader };

/** Turns one field's text into the value to send. */
export function createCellReader(field: Field, context: CheckContext): CellReader {
  const read = READERS[FIELDS[field].kind](field, context);
  const isPlaceholder = placeholderTest(field);
  const usualForm = USUAL_FORMS[field];
  /** An account may have a transport called None, and a person may have matched TBC to a status. */
  const mayBeEntry = (text: string) =>
    FIELDS[field].kind === 'list' &&
    (context.lists[field] ? read(text).value !== undefined : /^(none|unknown)$/i.test(text));

  function readCell(text: string): Cell {
    if (text === '') return EMPTY;
    if (usualForm?.test(text)) return { value: text };
    const error = lostValue(field, text);
    if (error) return { error };
    return isPlaceholder(text) && !mayBeEntry(text) ? PLACEHOLDER : read(text);
  }
  // Names, dates and towns repeat down a sheet, and cost far more to read than to look up.
  return SELDOM_SHARED.test(field) ? readCell : memoized(readCell);
}

function booleanReader(field: Field): CellReader {
  const label = `'${FIELDS[field].label}'`;
  return (text) => {
    if (/^(true|yes|y|1)$/i.test(text)) return { value: true };
    if (/^(false|no|n|0)$/i.test(text)) return { value: false };
    const message = `${label} holds ${quoted(text)}. Change it to Yes or No.`;
    return { error: { field, cause: `${label} is not yes or no`, message } };
  };
}

function dateReader(field: Field, { dateOrders, date1904, today }: CheckContext): CellReader {
  const { [field]: order = 'dmy' } = dateOrders;
  const latestYear = field === 'dob' ? today.getFullYear() : latestYearAhead(today);
  const todayText = today.toISOString();
  return (text) => {
    if (isNoDate(text)) return EMPTY;
    const reading = readDate(text, { order, date1904, latestYear });
    if (reading.fault) {
      const [cause, advice] = dateFaults(order)[reading.fault];
      return { error: cellIssue(field, text, cause, `${cause}. ${advice}`) };
    }
    const warning = field === 'dob' ? ageWarning(text, reading.date, todayText) : undefined;
    return { value: reading.date, warning };
  };
}

/** `birthDate` is what `text` was read as. */
function ageWarning(text: string, birthDate: string, today: string): RowIssue | undefined {
  const birthdayToCome = today.slice(5, 10) < birthDate.slice(5);
  const age = Number(today.slice(0, 4)) - Number(birthDate.slice(0, 4)) - Number(birthdayToCome);
  if (age >= YOUNGEST_YEARS && age <= OLDEST_YEARS) return undefined;
  const what = age < 0 ? 'is in the future' : `makes this carer ${age} years old`;
  return { field: 'dob', cause: 'unlikely age', message: `${subject('dob', text)} ${what}. Check the year.` };
}

function dateFaults(order: DateOrder | null): Record<DateFault, [cause: string, advice: string]> {
  const retype = 'Type it like 25 April 1990.';
  const [has, wanted] = order === 'mdy' ? ['day', 'month'] : ['month', 'day'];
  return {
    unreadable: ['cannot be read as a date', retype],
    noSuchDay: ['is not a day in the calendar', 'Check the day and the month.'],
    yearOnly: ['has no day or month', retype],
    eitherOrder: ['could be day first or month first', 'Choose the order of the dates.'],
    otherOrder: [`has the ${has} first`, `This column is read with the ${wanted} first. ${retype}`],
  };
}

function listReader(field: Field, { mapping, lists, matches }: CheckContext): CellReader {
  const sendAs = mapping.find((mapped) => mapped.field === field)?.sendAs;
  const entries = lists[field];
  const resolve = entries && createListResolver(field, entries, sendAs);
  // "Snr Carer" and "snr carer" are one problem, listed under the first spelling met.
  const spellings = new Map<string, string>();

  return (text) => {
    const key = valueKey(text);
    const match = matches[field]?.get(key);
    if (!resolve) return match === 'empty' ? EMPTY : readUnlisted(field, text, sendAs);

    const resolved = resolve(text, match);
    if (resolved.state === 'exact' || resolved.state === 'chosen') return { value: resolved.value };

    const spelling = spellings.get(key) ?? text;
    spellings.set(key, spelling);
    const cause = `${resolved.state} ${inSentence(field)} ${quoted(spelling)}`;
    const message = `${subject(field, text)} ${explainUnresolved(field, text, resolved)}`;
    return { error: { field, cause, message } };
  };
}

function readUnlisted(field: Field, text: string, sendAs: 'id' | 'name' | undefined): Cell {
  if (sendAs === 'name') return { value: text };
  const id = asId(text, sendAs);
  if (id !== undefined || sendAs !== 'id') return { value: id ?? text };
  const what = 'is not an ID. Type the number that OneTouch uses for it, or set this column to “All names”.';
  return { error: cellIssue(field, text, 'is not an ID', what) };
}

function explainUnresolved(field: Field, text: string, { state, suggestions }: ResolvedValue): string {
  const choices = (describe: (entry: ListEntry) => string) => listed(suggestions.map(describe), 'or');
  if (state === 'ambiguous') {
    return `could mean ${choices(({ id, name }) => `${quoted(name)} (ID ${id})`)}. Choose which.`;
  }
  const names = choices(({ name }) => quoted(name));
  if (field === 'status' && statusesOfType(text, suggestions).length > 0) {
    return `is a type of status in OneTouch, not a status. Choose ${names}.`;
  }
  return `is not in OneTouch. ${names ? `Did you mean ${names}?` : 'Choose from OneTouch’s list, or add it to that list first.'}`;
}
