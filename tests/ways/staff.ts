import { type CarerValues, fieldEntries } from '../../core/contract/fields.ts';
import { stored } from '../office-life/payroll.ts';
import { madeUpCarer } from '../support/made-up-carers.ts';

/** A row of a staff list. It has summer dates, and values that a server might tidy, escape, cut short or mask. */
export function staffRow(n: number, changes: CarerValues = {}): CarerValues {
  const row = madeUpCarer(n);
  return {
    ...row,
    lastname: `Mc${row.lastname}`,
    dob: `${1950 + n}-06-01`,
    date_start: '2024-07-01',
    sex: n % 2 === 0 ? 'Female' : 'Male',
    ni_number: `AB1234${10 + n}C`,
    bank_account_number: `735191${10 + n}`,
    address: `${n} St John's Row, Łódź Terrace, Upper Sham`,
    town: 'Oldtown upon Sham',
    postcode: 'ZZ9 9ZZ',
    position: 'Care Assistant',
    location: 'Riverside',
    ...changes,
  };
}

/** The record that a row should become. */
export function recordOf(row: CarerValues): CarerValues {
  const values = fieldEntries(row).map(([field, text]) => [field, stored(field, String(text))]);
  return { status: 51, ...Object.fromEntries(values) };
}

/** Matches any row's NI or bank number. */
export const SENSITIVE = /AB ?12 ?34|735191/;
