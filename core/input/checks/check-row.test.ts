import { describe, expect, it } from 'vitest';
import { type ByField, type Field, fieldEntries } from '../../contract/fields.ts';
import type { Mapping } from '../../contract/mapping.ts';
import type { CheckContext } from './check-context.ts';
import { createRowChecker } from './check-row.ts';

const ANN = { external_id: '00042', firstname: 'Ann', lastname: 'Testa' };
const lists = { position: [{ id: 2, name: 'Senior Carer' }] };

function checkerFor(texts: ByField<string>, context: Partial<CheckContext> = {}) {
  return createRowChecker({
    mapping: fieldEntries(texts).map(([field], column) => ({ field, origin: { kind: 'column', column } })),
    columnCount: 3,
    date1904: false,
    today: new Date('2026-12-31T12:00:00Z'),
    dateOrders: {},
    lists: {},
    matches: {},
    needsLocation: false,
    ...context,
  });
}

function check(texts: ByField<string>, context: Partial<CheckContext> = {}, cells: string[] = []) {
  return checkerFor(texts, context)({ number: 2, cells }, { ...ANN, ...texts });
}

describe('values', () => {
  it('keeps leading zeros, and leaves out empty cells', () => {
    expect(check({ phone_mobile: '07700900123', town: '' })).toStrictEqual({
      values: { ...ANN, phone_mobile: '07700900123' },
      errors: [],
      warnings: [],
    });
  });

  it.each(['Nil', '-', 'NULL'])('reads %s as empty in a date, email or phone, but not in a name', (text) => {
    const { values, errors } = check({ dob: text, primary_email: text, phone_home: text, lastname: text });
    expect(values).toStrictEqual({ ...ANN, lastname: text });
    expect(errors).toEqual([]);
  });

  it('puts a two-digit birth year in the past, and lets a start date be ahead', () => {
    expect(check({ dob: '03/02/62', date_start: '03/02/27' }).values).toMatchObject({
      dob: '1962-02-03',
      date_start: '2027-02-03',
    });
  });

  it.each([
    ['Yes', true],
    ['y', true],
    ['TRUE', true],
    ['1', true],
    ['No', false],
    ['0', false],
  ])('reads %s as %s', (text, value) => {
    expect(check({ unique_email: text, primary_email: 'ann@example.com' }).values.unique_email).toBe(value);
  });

  it.each([
    ['12', 12],
    ['012', '012'],
    ['9007199254740993', '9007199254740993'],
    ['North', 'North'],
  ])('sends %s as %j where there is no list', (text, value) => {
    expect(check({ branch: text }).values.branch).toBe(value);
  });

  it('lets the mapping say whether there are IDs or names', () => {
    const as = (sendAs: 'id' | 'name'): Partial<CheckContext> => ({
      mapping: [{ field: 'branch', origin: { kind: 'column', column: 0 }, sendAs }],
    });
    expect(check({ branch: '12' }, as('name')).values.branch).toBe('12');
    expect(check({ branch: '012' }, as('id')).values.branch).toBe(12);
    expect(check({ branch: 'North' }, as('id')).errors).toMatchObject([{ cause: 'branch is not an ID' }]);
  });

  it("uses the person's match for every spelling of a value", () => {
    const matches = { position: new Map([['snr carer', 2]]) };
    expect(check({ position: 'SNR  Carer' }, { lists, matches }).values.position).toBe(2);
  });
});

describe('errors', () => {
  it.each<[Field, string, string]>([
    ['lastname', '', 'no surname'],
    ['external_id', 'NULL', 'no staff ID'],
    ['external_id', '1.23457E+11', 'staff ID shortened by Excel'],
    ['phone_mobile', '4.47701E+11', 'mobile shortened by Excel'],
    ['bank_account_number', '1,2E+07', 'bank account number shortened by Excel'],
    ['firstname', '#N/A', 'Excel error in first name'],
    ['address', 'Flat 1, #REF!', 'Excel error in address'],
    ['dob', '31/02/1990', 'date of birth is not a day in the calendar'],
    ['dob', '04/25/1990', 'date of birth has the month first'],
    ['dob', '1990', 'date of birth has no day or month'],
    ['unique_email', 'maybe', "'Email must be unique' is not yes or no"],
    ['unique_email', 'yes', 'no email to keep unique'],
  ])('fails %s "%s" and keeps the other fields', (field, text, cause) => {
    const { values, errors } = check({ [field]: text, town: 'Testford' });
    expect(errors).toMatchObject([{ field, cause }]);
    expect(values).not.toHaveProperty(field);
    expect(values.town).toBe('Testford');
  });

  it('does not mistake ordinary text for an Excel fault', () => {
    expect(check({ external_id: '1E5', address: '#4 Sample Road' }).errors).toEqual([]);
  });

  it('fails a row with more cells than headings', () => {
    expect(check({}, {}, ['a', 'b', 'c', 'd']).errors).toMatchObject([{ field: null }]);
  });

  it('fails only the dates that read both ways while their order is undecided', () => {
    const undecided = { dateOrders: { dob: null } };
    expect(check({ dob: '01/04/1990' }, undecided).errors).toHaveLength(1);
    expect(check({ dob: '04/25/1990' }, undecided).values.dob).toBe('1990-04-25');
  });

  it('needs a location or a branch with a master key', () => {
    expect(check({ branch: '' }, { needsLocation: true }).errors).toMatchObject([{ field: 'branch' }]);
    expect(check({ location: '', branch: 'North' }, { needsLocation: true }).errors).toEqual([]);
  });

  it('groups the spellings of an unknown value, and names the nearest entry', () => {
    const checker = checkerFor({ position: '' }, { lists });
    for (const position of ['Snr Carer', 'snr carer']) {
      expect(checker({ number: 2, cells: [] }, { ...ANN, position }).errors).toEqual([
        {
          field: 'position',
          cause: "unknown position 'Snr Carer'",
          message: expect.stringContaining("'Senior Carer'"),
        },
      ]);
    }
  });
});

describe('warnings', () => {
  it.each<[Field, string]>([
    ['primary_email', "ann.o'testa+work@example.co.uk"],
    ['primary_email', 'siobhán@example.ie'],
    ['phone_mobile', '+44 (0)7700 900123'],
    ['phone_mobile', '447700900123'],
    ['phone_home', '(01) 555 0123'],
    ['phone_work', '+1 202 555 0123'],
    ['ni_number', 'QQ 12 34 56 C'],
    ['pps', '1234567TA'],
    ['postcode', 'zz11zz'],
    ['postcode', 'D6W F4E2'],
    ['bank_sort_code', '04-04-04'],
    ['bank_iban', 'GB82 WEST 1234 5698 7654 32'],
  ])('accepts %s %s', (field, text) => {
    expect(check({ [field]: text }).warnings).toEqual([]);
  });

  it.each<[Field, string, string?]>([
    ['primary_email', 'ann@example'],
    ['phone_mobile', '07700 9001'],
    ['ni_number', 'QQ12345C'],
    ['pps', '123456T'],
    ['postcode', 'ZZ1'],
    ['dob', '2020-01-01'],
    ['dob', '1901-01-01'],
    ['phone_mobile', 'O77oo900123', '07700900123'],
    ['phone_mobile', '07700900123 / 01632960001', '07700900123'],
    ['phone_home', '15550123', '015550123'],
  ])('sends %s %s as it is, with a warning', (field, text, fix) => {
    const { values, errors, warnings } = check({ [field]: text });
    expect(values[field]).toBe(text);
    expect(errors).toEqual([]);
    expect(warnings.map((warning) => [warning.field, warning.fix])).toEqual([[field, fix]]);
  });

  it('never repeats a bank, NI or PPS value', () => {
    const { errors, warnings } = check({
      ni_number: '987',
      pps: '987',
      bank_sort_code: '98765',
      bank_iban: '987',
      bank_account_number: '9.87E+11',
    });
    const issues = [...errors, ...warnings];
    expect(issues).toHaveLength(5);
    for (const { cause, message } of issues) expect(cause + message).not.toContain('87');
  });

  it('points out a full name that was split by guessing, until it is corrected', () => {
    const mapping: Mapping = [
      { field: 'firstname', origin: { kind: 'namePart', column: 0, part: 'first' } },
      { field: 'lastname', origin: { kind: 'namePart', column: 0, part: 'last' } },
    ];
    const warningsFor = (name: string, lastname: string) => check({ lastname }, { mapping }, [name]).warnings;
    expect(warningsFor('Ann Sample Testa', 'Testa')).toHaveLength(1);
    expect(warningsFor('Ann Sample Testa', 'Sample Testa')).toEqual([]);
    expect(warningsFor('Ann Marie de Testa', 'de Testa')).toEqual([]);
    expect(warningsFor('Ann Testa, RGN', 'Testa')).toHaveLength(1);
    expect(warningsFor('Mrs Ann Testa', 'Testa')).toEqual([]);
  });
});
