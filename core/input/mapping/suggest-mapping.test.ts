import { describe, expect, it } from 'vitest';
import { FIELD_NAMES, FIELDS, type Field } from '../../contract/fields.ts';
import { columnsOf } from '../../contract/mapping.ts';
import type { Table } from '../sheets/table.ts';
import { findLeavingDateColumn, scoreHeadings, suggestMapping } from './suggest-mapping.ts';

function table(headings: string[], rows: string[][] = []): Table {
  return { headings, rows: rows.map((cells, index) => ({ number: index + 2, cells })), date1904: false };
}

/** The field that each column goes to, or null. */
function fieldsFor(headings: string[], rows: string[][] = []): (Field | null)[] {
  const mapping = suggestMapping(table(headings, rows));
  return headings.map(
    (_, column) => mapping.find(({ origin }) => columnsOf(origin).includes(column))?.field ?? null,
  );
}

function fieldFor(heading: string, values: string[] = []): Field | null | undefined {
  return fieldsFor(
    [heading],
    values.map((value) => [value]),
  )[0];
}

describe('a sheet of changes', () => {
  it('gives each field its new value, and finds the carer by the ID that they have', () => {
    const headings = [
      'Staff ID',
      'New staff ID',
      'Area',
      'New area',
      'Current position',
      'New job title',
      'New starter',
    ];
    expect(fieldsFor(headings)).toEqual(['external_id', null, null, 'area', null, 'position', null]);
  });
});

describe('a column that may be about somebody else', () => {
  const FORM = 'ID,Start time,Completion time,Email,Name';

  it.each([
    [`${FORM},Payroll number,Your full name,Your email`, ',,,,,external_id,firstname,primary_email'],
    [`${FORM},Mobile`, ',,,primary_email,firstname,phone_mobile'],
    ['Timestamp,Email Address,Surname,Personal email', ',,lastname,primary_email'],
    ['Timestamp,Email Address,Surname', ',primary_email,lastname'],
    ['ID,Email,Surname,Personal email', 'external_id,primary_email,lastname,secondary_email'],
    ['Surname,Partner name,Mobile,Start date', 'lastname,,,date_start'],
    ['Surname,Client,Address,Postcode', 'lastname,,,'],
    ['ID,First name,Surname,Timestamp', 'external_id,firstname,lastname,'],
    ['Staff ID,Client,First name,Surname,Mobile', 'external_id,,firstname,lastname,phone_mobile'],
    ['Staff ID,Client,Address', 'external_id,,'],
    ['Surname,Mobile,Client', 'lastname,phone_mobile,'],
    ['Surname,Manager,Mobile', 'lastname,,phone_mobile'],
  ])('in %s, the fields are %s', (headings, fields) => {
    expect(fieldsFor(headings.split(',')).join()).toBe(fields);
  });
});

describe('a heading alone', () => {
  it('can give the kind of phone as a letter', () => {
    expect(fieldsFor(['Tel (H)', 'Tel No (M)', 'Phone(w)'])).toEqual([
      'phone_home',
      'phone_mobile',
      'phone_work',
    ]);
  });

  it.each(['Is Primary Email', 'Email Payslips', 'Mobile?', 'Phone - Type', 'Use mobile', 'Address (type)'])(
    'does not take the flag or type %s for the thing itself',
    (heading) => expect(fieldFor(heading)).toBeNull(),
  );

  it('nor a column of yes and no', () => expect(fieldFor('Home address', ['Y'])).toBeNull());

  it.each(FIELD_NAMES)('maps the name and the label of %s, whatever the values', (field) => {
    expect(fieldFor(field, ['1', '1', '1'])).toBe(field);
    expect(fieldFor(FIELDS[field].label, ['1', '1', '1'])).toBe(field);
  });

  it.each<[string, Field]>([
    ['Colleague Ref*', 'external_id'],
    ['EMPNO', 'external_id'],
    ['Carer #', 'external_id'],
    ['HCA No', 'external_id'],
    ['Sir Name', 'lastname'],
    ['Forename(s)', 'firstname'],
    ['Care Worker Christian Name', 'firstname'],
    ['person.legalName.familyName', 'lastname'],
    ['Surname (as on passport)', 'lastname'],
    ['Preferred first name', 'known_as'],
    ['D.O.B. (dd/mm/yyyy)', 'dob'],
    ['DATEOFBIRTH', 'dob'],
    ["Employee's gender (M/F/X)", 'sex'],
    ['Country of citizenship', 'nationality'],
    ['N.I. No.', 'ni_number'],
    ['PPSN', 'pps'],
    ['emails[0].value', 'primary_email'],
    ['Alt e-mail', 'secondary_email'],
    ['Mob (include country code)', 'phone_mobile'],
    ['Tel (Home)', 'phone_home'],
    ['Office tel', 'phone_work'],
    ['Home address: Post town', 'town'],
    ['Eircode/Postcode', 'postcode'],
    ['Date commenced', 'date_start'],
    ['job_role', 'position'],
    ['Place of work', 'location'],
    ['How did you hear about us?', 'recruitment_source'],
    ['Mode of travel', 'transport_type'],
    ['Bank A/C No', 'bank_account_number'],
    ['Name on account', 'bank_account_name'],
  ])('reads %s as %s', (heading, field) => {
    expect(fieldFor(heading)).toBe(field);
  });

  it.each([
    'Error',
    'Request JSON',
    'Muster Error Codes',
    'Muster Row ID',
    'OneTouch Id',
    '',
    'No.',
    'Date left',
    'Pension start date',
    'Leave start date',
    'Start time',
    'NOK mobile',
    'Phone (emergency)',
    'manager.email',
    'job.id',
    'Maiden name',
    'Username',
    'User role',
    'Country of birth',
    'Area code',
    'NI letter',
    'Email opt in',
    'Work postcode',
    'work.address.city',
    'Office number',
    'House number',
    'Bank branch',
    'DBS status',
    'Employment ID',
  ])('leaves "%s" unmapped', (heading) => {
    expect(fieldFor(heading)).toBeNull();
  });
});

describe('the other headings', () => {
  it("puts a field's own label ahead of any other heading, and maps the field once", () => {
    expect(fieldsFor(['External reference', 'Staff ID', 'Staff ID'])).toEqual([null, 'external_id', null]);
  });

  it('takes a bare reference as the ID only in the first column', () => {
    expect(fieldsFor(['Ref', 'Surname'])).toEqual(['external_id', 'lastname']);
    expect(fieldsFor(['Surname', 'Ref'])).toEqual(['lastname', null]);
    expect(fieldsFor(['Surname', 'Carer ref'])).toEqual(['lastname', 'external_id']);
  });

  it('reads Name beside Surname as the first name', () => {
    expect(suggestMapping(table(['Name', 'Surname']))[0]).toEqual({
      field: 'firstname',
      origin: { kind: 'column', column: 0 },
    });
  });

  it('splits a Name that turns out to hold the surname too', () => {
    const [first] = suggestMapping(table(['Name', 'Surname'], [['Ann Testa', 'Testa']]));
    expect(first?.origin).toEqual({ kind: 'namePart', column: 0, part: 'first' });
  });

  it('splits a lone full name, and ignores one beside its parts', () => {
    expect(suggestMapping(table(['Carer name']))).toEqual([
      { field: 'firstname', origin: { kind: 'namePart', column: 0, part: 'first' } },
      { field: 'lastname', origin: { kind: 'namePart', column: 0, part: 'last' } },
    ]);
    expect(fieldsFor(['Full name', 'Forename', 'Surname'])).toEqual([null, 'firstname', 'lastname']);
  });

  it('makes a personal email the second only when there is a first', () => {
    expect(fieldsFor(['Private email'])).toEqual(['primary_email']);
    expect(fieldsFor(['Private email', 'Company email'])).toEqual(['secondary_email', 'primary_email']);
  });

  it("leaves the next of kin's and the bank's plain headings unmapped", () => {
    expect(fieldsFor(['Next of kin', 'Tel', 'Street', 'Date joined'])).toEqual([
      null,
      null,
      null,
      'date_start',
    ]);
    expect(fieldsFor(['Bank name', 'Street', 'Sort code', 'Branch name'])).toEqual([
      null,
      null,
      'bank_sort_code',
      null,
    ]);
    expect(fieldsFor(['Next of kin', 'Email', 'Notes', 'Email'])).toEqual([
      null,
      null,
      'comment',
      'primary_email',
    ]);
  });

  it('reads Region as the county only within an address', () => {
    expect(fieldsFor(['City', 'Region'])).toEqual(['town', 'county']);
    expect(fieldsFor(['Role', 'Region'])).toEqual(['position', 'area']);
  });
});

describe('the values', () => {
  it('keeps an ID column with a few repeats, but not one that mostly repeats', () => {
    expect(fieldFor('Payroll no', ['1', '2', '2', '3'])).toBe('external_id');
    expect(fieldFor('Payroll no', ['1', '1', '1', '1'])).toBeNull();
    const courses = Array(3)
      .fill([
        ['1', 'Testa'],
        ['2', 'Mock'],
      ])
      .flat();
    expect(fieldsFor(['Payroll no', 'Surname'], courses)).toEqual(['external_id', 'lastname']);
  });

  it('tells NI numbers from PPS numbers, and never suggests both', () => {
    expect(fieldFor('Government number', ['QQ123456C'])).toBe('ni_number');
    expect(fieldFor('Government number', ['1234567T'])).toBe('pps');
    expect(fieldsFor(['NINO', 'PPSN'], [['', '1234567T']])).toEqual([null, 'pps']);
    expect(fieldsFor(['ni_number', 'pps'])).toEqual(['ni_number', null]);
  });

  it("finds emails and postcodes under unknown headings, unless they are somebody else's", () => {
    expect(fieldFor('Ríomhphost', ['a@example.com', 'b@example.com'])).toBe('primary_email');
    for (const heading of ['Supervisor', 'Team leader email', 'Submitted by', 'Reference 1 email'])
      expect(fieldFor(heading, ['a@example.com', 'b@example.com'])).toBeNull();
    expect(fieldFor('PC', ['ZZ1 1ZZ', 'A65 F4E2'])).toBe('postcode');
    expect(fieldFor('Office PC', ['ZZ1 1ZZ', 'A65 F4E2'])).toBeNull();
    expect(fieldFor('Fob', ['E001234', 'E001235'])).toBeNull();
  });

  it('does not let a field’s own label outweigh what the column plainly is', () => {
    expect(fieldFor('Title', ['Care Assistant', 'Nurse'])).toBe('position');
    expect(fieldsFor(['Surname', 'Next of kin', 'Mobile'])).toEqual(['lastname', null, null]);
    expect(fieldsFor(['Surname', 'GP name', 'Address'])).toEqual(['lastname', null, null]);
  });

  it('settles headings that mean two things', () => {
    expect(fieldFor('Staff title', ['Mrs', 'Mr'])).toBe('title');
    expect(fieldFor('Staff title', ['Carer', 'Nurse'])).toBe('position');
    expect(fieldFor('Tel', ['07700 900123'])).toBe('phone_mobile');
    expect(fieldFor('Tel', ['0113 496 0123'])).toBe('phone_home');
  });

  it('overrules a heading that they contradict', () => {
    expect(fieldFor('Work status', ['Full time', 'Part-time', 'Casual'])).toBeNull();
    expect(fieldFor('National Insurance', ['102.40', '88.15', '0.00'])).toBeNull();
  });
});

describe('address lines', () => {
  const lines = ['Addr1', 'Addr2', 'Addr3', 'Addr4', 'Addr5'];

  it('joins the street lines, house name first', () => {
    expect(suggestMapping(table(['House name', 'Street', 'Street 2']))).toEqual([
      { field: 'address', origin: { kind: 'joined', columns: [0, 1, 2] } },
    ]);
  });

  it('finds the town, county and postcode among numbered lines', () => {
    const rows = [['Flat 1', '2 Sample Road', 'Testford', 'Testshire', 'ZZ1 1ZZ']];
    expect(fieldsFor(lines, rows)).toEqual(['address', 'address', 'town', 'county', 'postcode']);
  });

  it('leaves out a line that repeats the town', () => {
    const rows = [['2 Sample Road', 'Testford', 'Testford']];
    expect(fieldsFor(['Addr1', 'Addr2', 'Town'], rows)).toEqual(['address', null, 'town']);
  });

  it("does not join a second address's lines to the first", () => {
    expect(fieldsFor(['Home addr 1', 'Home addr 2', 'Postal addr 1', 'Postal addr 2'])).toEqual([
      'address',
      'address',
      null,
      null,
    ]);
  });
});

it('scores a heading row above a title or a row of data', () => {
  expect(scoreHeadings(['Carer no', 'Forename', 'Surname', 'Shoe size'])).toBe(3);
  expect(scoreHeadings(['Staff list for March', '', ''])).toBe(0);
  expect(scoreHeadings(['17', 'Ann', 'Testa', 'ann@example.com'])).toBe(0);
});

it('finds the leaving date, and no other end date', () => {
  expect(findLeavingDateColumn(table(['Date joined', 'Probation end date', 'Date left']))).toBe(2);
  expect(findLeavingDateColumn(table(['End date', 'terminationDate']))).toBe(1);
  expect(findLeavingDateColumn(table(['Leave/End date']))).toBe(0);
  expect(findLeavingDateColumn(table(['Leave end date', 'Annual leave', 'Reason for leaving']))).toBeNull();
});
