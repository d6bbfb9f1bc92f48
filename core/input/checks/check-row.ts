import {
  type ByField,
  type CarerValues,
  FIELDS,
  type Field,
  REQUIRED_FIELDS,
} from '../../contract/fields.ts';
import { columnsOf, type MappedField, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import { endsInStreet } from '../mapping/address-parts.ts';
import { splitFullName } from '../mapping/full-name.ts';
import { fieldText } from '../mapping/origin-text.ts';
import type { SheetRow } from '../sheets/table.ts';
import { SAYS_GONE } from './cell-kinds.ts';
import type { CheckContext } from './check-context.ts';
import { type Cell, createCellReader } from './read-cell.ts';
import { inSentence, keepableIssue, quoted } from './wording.ts';

export interface CheckedRow {
  /** A field that failed is absent, unless its error is `keepable`; the others are there even when the row has errors. */
  values: CarerValues;
  errors: RowIssue[];
  warnings: RowIssue[];
  /** The fields whose text stands for no value. */
  placeholders?: Field[];
}

function rowDoubt(code: RowIssue['code'], cause: string, finding: string, advice: string): RowIssue {
  return { field: null, code, cause, message: `${finding} ${advice}`, keepable: true };
}

const SHIFTED = rowDoubt(
  'shifted',
  'more cells than headings',
  'This row has more cells than there are headings, so its values have probably shifted.',
  'Correct it in the spreadsheet: a stray comma is the usual cause.',
);
const HOLDS_ROWS = rowDoubt(
  'holdsRows',
  'other rows inside a cell',
  'A cell of this row seems to hold the rows after it, so those carers are missing.',
  'A stray quotation mark (") is the usual cause: remove it in Notepad or TextEdit, and open the file again.',
);
const CUT_SHORT = rowDoubt(
  'cutShort',
  'the file stops in the middle of a row',
  'The file stops in the middle of this row, so its last value may be cut short and later carers may be missing.',
  'Export or download the file again.',
);
/** Doubts about how a whole row was read. Editing a cell does not clear them. */
export const ROW_DOUBTS = [SHIFTED, HOLDS_ROWS, CUT_SHORT];
const NOT_SPLIT: RowIssue = {
  field: 'address',
  cause: 'address could not be split',
  message:
    'Muster could not tell which part of the address is the town, so Town is empty. Type the town in Town.',
};
const NO_EMAIL: RowIssue = {
  field: 'unique_email',
  cause: 'no email to keep unique',
  message: `'${FIELDS.unique_email.label}' is Yes, but ${FIELDS.primary_email.label} is empty. Add an email, or change it to No.`,
};

/**
 * Makes the check for one sheet's rows. `texts` holds each mapped field's text, with the person's edits.
 * Rows can share an issue object, so issues must not be changed.
 */
export function createRowChecker(
  context: CheckContext,
): (row: SheetRow, texts: ByField<string>) => CheckedRow {
  const required: Field[] = context.isUpdate ? ['external_id'] : REQUIRED_FIELDS;
  const fields = new Set([...required, ...context.mapping.map(({ field }) => field)]);
  const readers = [...fields].map((field) => ({
    field,
    read: createCellReader(field, context),
    whenEmpty: required.includes(field) ? missing(field) : undefined,
  }));
  const splitsTown = context.mapping.some(
    ({ field, origin }) => field === 'town' && origin.kind === 'addressPart',
  );
  const splitName = context.mapping.findLast(({ origin }) => origin.kind === 'namePart');
  const noLocation: RowIssue = {
    field: fields.has('branch') && !fields.has('location') ? 'branch' : 'location',
    cause: 'no location or branch',
    message:
      'Location and Branch are both empty, but OneTouch needs one of the two for every carer. Fill one in.',
  };

  return (row, texts) => {
    const checked: CheckedRow = { values: {}, errors: [], warnings: [] };
    const { values, errors, warnings } = checked;
    if (row.cells.length > context.columnCount) errors.push(SHIFTED);
    if (row.holdsRows) errors.push(HOLDS_ROWS);
    else if (row.isCutShort) errors.push(CUT_SHORT);

    for (const { field, read, whenEmpty } of readers) {
      const text = texts[field] ?? '';
      const cell = read(text);
      if (cell.isPlaceholder) checked.placeholders = [...(checked.placeholders ?? []), field];
      const isNoName = cell.isPlaceholder && whenEmpty && field !== 'external_id';
      const { value, error = whenEmpty, warning } = isNoName ? notAName(field, text) : cell;
      if (value !== undefined) values[field] = value;
      if (error && (value === undefined || error.keepable)) errors.push(error);
      if (warning) warnings.push(warning);
    }

    // Payroll writes 00-00-00 with 00000000 for a carer who has no bank account yet.
    if (values.bank_sort_code && /^[0 -]+$/.test(`${values.bank_sort_code}${values.bank_account_number}`)) {
      delete values.bank_sort_code;
      delete values.bank_account_number;
      checked.placeholders = [...(checked.placeholders ?? []), 'bank_sort_code', 'bank_account_number'];
    }
    if (values.unique_email === true && isEmpty('primary_email', checked)) {
      delete values.unique_email;
      errors.push(NO_EMAIL);
    }
    if (context.needsLocation && isEmpty('location', checked) && isEmpty('branch', checked)) {
      errors.push(noLocation);
    }
    if (row.struckColumns) warnings.push(...struckWarnings(context.mapping, row.struckColumns));
    const guess = splitName && guessedName(splitName, row, texts);
    if (guess) (guess.keepable ? errors : warnings).push(guess);
    if (splitsTown && !texts.town && isUnsplit(texts)) warnings.push(NOT_SPLIT);
    return checked;
  };
}

/** "Flat 2, 14 High Street" has no town to find, but "Flat 2, 14 High Street Leeds" may have. */
function isUnsplit({ address = '' }: ByField<string>): boolean {
  const lastLine = address.slice(address.lastIndexOf(',') + 1).trim();
  const isOneStreet =
    endsInStreet(lastLine) || /^\S+ \S+ (grove|gardens|place|square|mews|walk|view|row)$/i.test(lastLine);
  return lastLine.includes(' ') && !isOneStreet;
}

/** A field that failed is not empty, and has its own error already. */
function isEmpty(field: Field, { values, errors }: CheckedRow): boolean {
  return values[field] === undefined && !errors.some((error) => error.field === field);
}

function missing(field: Field): RowIssue {
  return {
    field,
    cause: `no ${inSentence(field)}`,
    message: `${FIELDS[field].label} is missing, and every carer needs one. Type it in, or leave this row out.`,
  };
}

function notAName(field: Field, text: string): Cell {
  const what = 'is not a name, and every carer needs one. Type it in, or leave this row out.';
  return { value: text, error: keepableIssue(field, text, 'is not a name', what) };
}

function struckWarnings(mapping: Mapping, columns: number[]): RowIssue[] {
  return mapping
    .filter(({ origin }) => columnsOf(origin).some((column) => columns.includes(column)))
    .map(({ field }) => ({
      field,
      cause: `struck-through text in ${inSentence(field)}`,
      message: `${FIELDS[field].label} has text that is struck through in the file, so Muster has ignored that text.`,
    }));
}

/** A note such as "(Bank)" is dropped from a full name with a warning, but "(LEFT)" stops the row. */
function guessedName(mapped: MappedField, row: SheetRow, texts: ByField<string>): RowIssue | undefined {
  if (mapped.origin.kind !== 'namePart') return undefined;

  const fullName = row.cells[mapped.origin.column] ?? '';
  const name = splitFullName(fullName, mapped.origin.order);
  if (!name.guessed || texts[mapped.field] !== fieldText(mapped, row.cells)) return undefined;
  if (SAYS_GONE.test(fullName) && !SAYS_GONE.test(`${name.first} ${name.last}`)) {
    const message = `${quoted(fullName)} has a note in it. Leave this row out, or keep it to import ${name.first} ${name.last}.`;
    return { field: mapped.field, cause: 'full name has a note in it', message, keepable: true };
  }
  return {
    field: mapped.field,
    cause: 'full name could be split another way',
    message: `${quoted(fullName)} was split into First name ${quoted(name.first)} and Surname ${quoted(name.last)}. Correct them if that is wrong.`,
  };
}
