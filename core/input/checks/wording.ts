import { FIELDS, type Field } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';

const LONGEST_QUOTE = 60;

export function quoted(text: string): string {
  return `'${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}'`;
}

/** A field's label as it reads inside a sentence: "date of birth", but "NI number". */
export function inSentence(field: Field): string {
  return FIELDS[field].label.replace(/^[A-Z](?![A-Z])/, (initial) => initial.toLowerCase());
}

/** How a message begins: the field's label, and the cell's text unless it is sensitive. */
export function subject(field: Field, text: string): string {
  const { label, sensitive } = FIELDS[field];
  return sensitive ? label : `${label} ${quoted(text)}`;
}

/** An issue with one cell. `cause` follows the field's name, and `what` follows the cell's `subject`. */
export function cellIssue(field: Field, text: string, cause: string, what: string): RowIssue {
  return { field, cause: `${inSentence(field)} ${cause}`, message: `${subject(field, text)} ${what}` };
}

/** A `cellIssue` that stops its row only until a person says that the cell is right. */
export function keepableIssue(field: Field, text: string, cause: string, what: string): RowIssue {
  return { ...cellIssue(field, text, cause, what), keepable: true };
}
