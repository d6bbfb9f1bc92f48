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
  const differs = (field: Field) => Boolean(one[field] && other[field]) && !isSame(field);
  const surname = wordsOf(one).at(-1) === wordsOf(other).at(-1);
  const hasEmails = [one, other].every(({ primary_email }) => String(primary_email).includes('@'));
  return {
    firstName,
    surname,
    nameAndNoOtherBirthDate: firstName && surname && !differs('dob'),
    birthDate: isSame('dob'),
    contactsDiffer: differs('phone_mobile') || (hasEmails && differs('primary_email')),
    contacts: Number(isSame('phone_mobile')) + Number(isSame('primary_email')),
  };
}

/**
 * Whether a clerk could not rule out that they are one person, so that asking is fair. They must share:
 * - the whole name, unless their birth dates differ; or
 * - the first name, and the birth date, mobile or email; or
 * - the birth date, and the surname, mobile or email, unless their mobiles or emails differ.
 * An address or a bank account counts for nothing, and twins are told apart as soon as each has their own email.
 */
export function mayBeOnePerson(one: CarerValues, other: CarerValues): boolean {
  const { firstName, surname, nameAndNoOtherBirthDate, birthDate, contacts, contactsDiffer } = compare(
    one,
    other,
  );
  return (
    nameAndNoOtherBirthDate ||
    (firstName && (birthDate || contacts > 0)) ||
    (birthDate && (surname || contacts > 0) && !contactsDiffer)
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
