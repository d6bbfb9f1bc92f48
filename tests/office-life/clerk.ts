// What a careful clerk would make of two sets of details. It shares no code with Muster's matcher.
import type { CarerValues, Field } from '../../core/contract/fields.ts';
import { nameIn, SHORT_FORMS } from './payroll.ts';

const wordsOf = (values: CarerValues) => nameIn(values).split(' ');

/** A short form counts as the name itself: Liz is Elizabeth. */
export function haveSameFirstName(one: CarerValues, other: CarerValues): boolean {
  const [a, b] = [one, other].map((values) => wordsOf(values)[0]);
  return (SHORT_FORMS[a] ?? a) === (SHORT_FORMS[b] ?? b);
}

function compare(one: CarerValues, other: CarerValues) {
  const isSame = (field: Field) => Boolean(one[field]) && one[field] === other[field];
  const firstName = haveSameFirstName(one, other);
  const birthDatesDiffer = Boolean(one.dob && other.dob) && !isSame('dob');
  return {
    firstName,
    nameAndNoOtherBirthDate: firstName && wordsOf(one).at(-1) === wordsOf(other).at(-1) && !birthDatesDiffer,
    birthDate: isSame('dob'),
    contacts: Number(isSame('phone_mobile')) + Number(isSame('primary_email')),
  };
}

/**
 * Whether a clerk could not rule out that they are one person, so that asking is fair. They must share:
 * - the whole name, unless their birth dates differ; or
 * - the first name, and the birth date, mobile or email; or
 * - the birth date, the mobile and the email.
 * So a surname, an address, a bank account or one phone is never enough, even for twins.
 */
export function mayBeOnePerson(one: CarerValues, other: CarerValues): boolean {
  const { firstName, nameAndNoOtherBirthDate, birthDate, contacts } = compare(one, other);
  return (
    nameAndNoOtherBirthDate || (firstName && (birthDate || contacts > 0)) || (birthDate && contacts === 2)
  );
}

/**
 * Whether a clerk would be sure to notice, so that Muster must too. They must share the whole name, unless their
 * birth dates differ, or else the first name, the birth date, and the mobile or email.
 */
export function arePlainlyAlike(one: CarerValues, other: CarerValues): boolean {
  const { firstName, nameAndNoOtherBirthDate, birthDate, contacts } = compare(one, other);
  return nameAndNoOtherBirthDate || (firstName && birthDate && contacts > 0);
}
