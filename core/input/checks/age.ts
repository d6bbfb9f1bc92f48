import type { Field } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import { subject } from './wording.ts';

const YOUNGEST_YEARS = 16;
const OLDEST_YEARS = 85;

/** `date` is what `text` was read as. */
export function dateWarning(field: Field, text: string, date: string, today: Date): RowIssue | undefined {
  const age = field === 'dob' ? ageInYears(date, today) : undefined;
  if (age !== undefined && (age < YOUNGEST_YEARS || age > OLDEST_YEARS)) {
    const problem = age < 0 ? 'is in the future' : `makes this carer ${age} years old`;
    return { field, cause: 'unlikely age', message: `${subject(field, text)} ${problem}. Check the year.` };
  }
  return undefined;
}

function ageInYears(birthDate: string, today: Date): number {
  const birthdayToCome = today.toISOString().slice(5, 10) < birthDate.slice(5);
  return today.getUTCFullYear() - Number(birthDate.slice(0, 4)) - Number(birthdayToCome);
}
