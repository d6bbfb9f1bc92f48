import type { RowIssue } from '../../contract/mapping.ts';
import { subject } from './wording.ts';

const YOUNGEST_YEARS = 16;
const OLDEST_YEARS = 85;

/** `birthDate` is what `text` was read as. */
export function ageWarning(text: string, birthDate: string, today: Date): RowIssue | undefined {
  const birthdayToCome = today.toISOString().slice(5, 10) < birthDate.slice(5);
  const age = today.getUTCFullYear() - Number(birthDate.slice(0, 4)) - Number(birthdayToCome);
  if (age >= YOUNGEST_YEARS && age <= OLDEST_YEARS) return undefined;
  const problem = age < 0 ? 'is in the future' : `makes this carer ${age} years old`;
  return {
    field: 'dob',
    cause: 'unlikely age',
    message: `${subject('dob', text)} ${problem}. Check the year.`,
  };
}
