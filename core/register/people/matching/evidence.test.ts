import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PeopleGenerator } from '../../../../tests/support/generated-people.ts';
import type { Field } from '../../../contract/fields.ts';
import { sealed } from '../sealing.ts';
import {
  DETAIL_FIELDS,
  type Details,
  isCertain,
  isExact,
  isLikely,
  isSomebodyElse,
  isWorthAsking,
  weigh,
} from './evidence.ts';
import { personPart } from './profile.ts';
import { describeEvidence } from './reasons.ts';

const named = (firstname: string, lastname: string): Details => ({ firstname, lastname });
const [ADA, BEA, MARRIED] = [named('Ada', 'Held'), named('Bea', 'Held'), named('Ada', 'Madeup')];
const [DOB, DOB_2] = [{ dob: '1980-03-04' }, { dob: '1958-11-23' }];
const [NI, NI_2] = [{ ni_number: 'QQ123456C' }, { ni_number: 'QQ123457C' }];
const [MOBILE, MOBILE_2] = [{ phone_mobile: '07700 900101' }, { phone_mobile: '07700 900102' }];
const [EMAIL, EMAIL_2] = [{ primary_email: 'carer1@example.com' }, { primary_email: 'carer2@example.com' }];
const [BANK, BANK_2] = [{ bank_account_number: '00000011' }, { bank_account_number: '00000012' }];
const HOME = { address: '1 Sample Road', postcode: 'ZZ1 1AA', phone_home: '01632 960001' };
const HOME_2 = { address: '27 Pretend Avenue', postcode: 'ZZ9 8XY', phone_home: '01632 960002' };
const CONTACTS = { ...MOBILE, ...EMAIL, ...HOME, ...BANK };
const [DANIEL, DANIELLE] = [named('Daniel', 'Held'), named('Danielle', 'Held')];
const CONTACTS_2 = { ...MOBILE_2, ...EMAIL_2, ...HOME_2, ...BANK_2 };

/** What one record has, what the other has, and what both have. */
type Case = [about: string, one: Details, other: Details, both?: Details];

function verdicts(title: string, staffIds: [string, string], likely: Case[], unlikely: Case[]): void {
  const verdictOf = ([, one, other, both]: Case) => {
    const ours = { external_id: staffIds[0], ...both, ...one };
    const theirs = { external_id: staffIds[1], ...both, ...other };
    expect(weigh(theirs, ours)).toEqual(weigh(ours, theirs));
    return isLikely(weigh(ours, theirs));
  };
  describe(title, () => {
    it.each(likely)('likely: %s', (...row) => expect(verdictOf(row)).toBe(true));
    it.each(unlikely)('not likely: %s', (...row) => expect(verdictOf(row)).toBe(false));
  });
}

verdicts(
  'with the same staff ID',
  ['1001', '1001'],
  [
    ['nothing else is known', {}, {}],
    ['a new surname', ADA, MARRIED],
    ['a new surname, and no first name', { lastname: 'Held' }, { lastname: 'Madeup' }],
    ['another birth date', DOB, DOB_2, ADA],
    ['another birth date, and no names', DOB, DOB_2],
    ['another NI number', NI, NI_2, ADA],
    ['another NI number, and no names', NI, NI_2],
    ['a slip in the first name', named('Jon', 'Held'), named('John', 'Held')],
    ['a short form', { firstname: 'Liz' }, { firstname: 'Elizabeth' }],
    ['a short form from the middle of a name', { firstname: 'Bram' }, { firstname: 'Abraham' }],
    ['a "known as" name', { ...ADA, known_as: 'Bea' }, BEA],
    ['all new contact and bank details', CONTACTS, CONTACTS_2, ADA],
    ['all new contact and bank details, and no names', CONTACTS, CONTACTS_2],
    ['a marriage and a move', { ...ADA, ...CONTACTS }, { ...MARRIED, ...CONTACTS_2 }, DOB],
    ['another first name with the same birth date and NI number', ADA, BEA, { ...DOB, ...NI }],
    ['a marriage and a new mobile', { ...ADA, ...MOBILE }, { ...MARRIED, ...MOBILE_2 }],
    [
      'a marriage, a new email and a new bank account',
      { ...ADA, ...EMAIL, ...BANK },
      { ...MARRIED, ...EMAIL_2, ...BANK_2 },
    ],
    [
      'a marriage and a move, with the same mobile',
      { ...ADA, ...CONTACTS },
      { ...MARRIED, ...CONTACTS_2, ...MOBILE },
    ],
    ['a corrected birth date', DOB, DOB_2, { ...ADA, ...CONTACTS }],
    ['a slip and a first bank account, with the same birth date', DANIEL, { ...DANIELLE, ...BANK }, DOB],
    [
      'a slip and a new bank account, with the same mobile',
      { ...DANIEL, ...BANK },
      { ...DANIELLE, ...BANK_2 },
      MOBILE,
    ],
    ['a slip and the same bank account', DANIEL, DANIELLE, BANK],
    ['a short form and a first bank account', DANIEL, { ...named('Dan', 'Held'), ...BANK }],
    ['a new bank account', BANK, BANK_2, ADA],
    ['swapped names', ADA, named('Held', 'Ada')],
    ['a name split another way', named('Mary Ann', 'de Souza'), named('Mary', 'Ann de Souza')],
  ],
  [
    ['sisters', ADA, BEA],
    [
      'another surname, and other contact and bank details',
      { ...ADA, ...CONTACTS },
      { ...MARRIED, ...CONTACTS_2 },
    ],
    [
      'another birth date, and other contact and bank details',
      { ...DOB, ...CONTACTS },
      { ...DOB_2, ...CONTACTS_2 },
      ADA,
    ],
    [
      'a parent and child at one address',
      { ...DOB, ...MOBILE, ...BANK },
      { ...DOB_2, ...MOBILE_2, ...BANK_2 },
      { ...ADA, ...HOME },
    ],
    ...[
      ['Daniel', 'Danielle'],
      ['Patrick', 'Patricia'],
      ['Maria', 'Marta'],
      ['Mohammed Ali', 'Mohammed Usman'],
    ].flatMap(([ours, theirs]): Case[] => [
      [
        `${ours} and ${theirs}, with two bank accounts`,
        { firstname: ours, ...BANK },
        { firstname: theirs, ...BANK_2 },
        ADA,
      ],
      [
        `${ours} and ${theirs}, with a first bank account`,
        { firstname: ours },
        { firstname: theirs, ...BANK },
        ADA,
      ],
    ]),
    ['a sister’s NI number', ADA, BEA, NI],
    ['a sister’s NI number and another birth date', { ...ADA, ...DOB }, { ...BEA, ...DOB_2 }, NI],
    ['sisters whose short names are one letter apart', ADA, named('Ava', 'Held')],
    ['sisters who share every contact and bank detail', ADA, BEA, CONTACTS],
    ['twins', ADA, BEA, { ...DOB, ...HOME, ...BANK, ...MOBILE }],
    ['twins with their own NI numbers', { ...ADA, ...NI }, { ...BEA, ...NI_2 }, { ...DOB, ...CONTACTS }],
    ['Mark and Mary', { ...named('Mark', 'Held'), ...DOB }, { ...named('Mary', 'Held'), ...DOB_2 }],
    ['both names differ', BEA, MARRIED, { ...DOB, ...CONTACTS }],
    ['the surname and birth date differ', { ...ADA, ...DOB }, { ...MARRIED, ...DOB_2 }, CONTACTS],
    [
      'the birth date and NI number differ',
      { ...DOB, ...NI },
      { ...DOB_2, ...NI_2 },
      { ...ADA, ...CONTACTS },
    ],
  ],
);

const TWINS = { lastname: 'Held', ...DOB, ...HOME };

verdicts(
  'with different staff IDs',
  ['1001', '1002'],
  [
    ['a short form', named('Liz', 'Taylor'), named('Elizabeth', 'Taylor'), { ...DOB, ...MOBILE, ...EMAIL }],
    ['an unknown nickname', named('Pip', 'Held'), ADA, { ...DOB, ...MOBILE, ...EMAIL }],
    [
      'a married name and the same mobile',
      { ...ADA, ...CONTACTS },
      { ...MARRIED, ...CONTACTS_2, ...MOBILE },
      DOB,
    ],
    ['a married name and the same email', ADA, MARRIED, { ...DOB, ...EMAIL }],
    ['a married name and the same email, with no birth date', ADA, MARRIED, EMAIL],
    ['the same name and birth date', { ...CONTACTS, ...NI }, { ...CONTACTS_2, ...NI_2 }, { ...ADA, ...DOB }],
    ['the same name, with day and month swapped', DOB, { dob: '1980-04-03' }, ADA],
    ['the same name and email', EMAIL, { ...EMAIL_2, secondary_email: 'Carer1@example.com' }, ADA],
    ['the same name and mobile', {}, {}, { ...ADA, ...MOBILE }],
    ['the same name and bank account', CONTACTS, { ...CONTACTS_2, ...BANK }, ADA],
    [
      'a surname that became a middle name',
      { ...ADA, ...MOBILE },
      { ...named('Ada Held', 'Madeup'), ...MOBILE_2 },
      DOB,
    ],
    [
      'a surname in Irish and in English',
      { ...named('Ada', 'Ní Bhriain'), ...MOBILE },
      { ...named('Ada', 'O’Brien'), ...MOBILE_2 },
      DOB,
    ],
    ['the same NI number alone', NI, { ni_number: 'qq 12 34 56' }],
    ['the same PPS number alone', { pps: '1234567T' }, { pps: '1234567 t' }],
    ['the same NI number and a new surname', ADA, MARRIED, NI],
    ['leading zeros', { external_id: '0042' }, { external_id: '42' }],
    ['capitals', { external_id: 'e1' }, { external_id: 'E1' }, ADA],
    ['two digits swapped', { external_id: '00772' }, { external_id: '00727' }, ADA],
  ],
  [
    ['namesakes', {}, {}, ADA],
    ['namesakes with different birth dates', DOB, DOB_2, ADA],
    ['namesakes born a day apart', DOB, { dob: '1980-03-05' }, ADA],
    ['namesakes with consecutive numbers', { ...CONTACTS, ...NI }, { ...CONTACTS_2, ...NI_2 }, ADA],
    ['namesakes with a stand-in NI number', {}, {}, { ...ADA, ni_number: 'QQ000000A' }],
    ['a family', ADA, BEA, CONTACTS],
    ['a household with no first names', {}, {}, { lastname: 'Held', ...HOME, ...BANK }],
    ['twins who share a mobile', ADA, BEA, { ...TWINS, ...MOBILE }],
    ['twins who share an email', ADA, BEA, { ...TWINS, ...EMAIL }],
    ['Daniel and Danielle', { firstname: 'Daniel', ...NI }, { firstname: 'Danielle', ...NI_2 }, TWINS],
    [
      'Jon and Joan',
      { firstname: 'Jon', ...MOBILE, ...EMAIL },
      { firstname: 'Joan', ...MOBILE_2, ...EMAIL_2 },
      TWINS,
    ],
    ['father and son', DOB, DOB_2, { ...named('Hugo', 'Held'), ...HOME }],
    ['father and son with one birthday', DOB, { dob: '1950-03-04' }, { ...named('Hugo', 'Held'), ...HOME }],
    ['strangers with the office email', BEA, MARRIED, EMAIL],
    ['strangers with the office mobile and one first name', ADA, MARRIED, MOBILE],
    ['strangers with one first name and birth date', ADA, MARRIED, DOB],
    ['the same NI number, but other names and birth date', { ...BEA, ...DOB }, { ...MARRIED, ...DOB_2 }, NI],
    ['leading zeros, but another first name', { ...ADA, external_id: '0042' }, { ...BEA, external_id: '42' }],
    ['two digits swapped, and no names', { external_id: '00772' }, { external_id: '00727' }],
  ],
);

verdicts(
  'with no staff ID on one side',
  ['1001', ''],
  [
    ['the same name', {}, {}, ADA],
    ['a middle name', named('Katarzyna Maria', 'Wójcik'), named('Katarzyna', 'Wojcik')],
    ['half of a double surname', ADA, named('Ada', 'Held-Madeup')],
    ['the same name and another mobile', MOBILE, MOBILE_2, ADA],
    ['only an email', { ...ADA, ...EMAIL }, EMAIL],
  ],
  [
    ['the same name and another birth date', DOB, DOB_2, ADA],
    ['only a birth date', { ...ADA, ...DOB }, DOB],
    ['only a surname and a home', ADA, { lastname: 'Held' }, { ...HOME, ...BANK }],
    ['nothing is known', ADA, {}],
  ],
);

describe.each(['', '1002'])('against the staff ID "%s"', (external_id) => {
  const HUGO = named('Hugo', 'Held');
  const weighed = (one: Details, other: Details, both: Details = {}) =>
    weigh({ external_id: '1001', ...both, ...one }, { external_id, ...both, ...other });

  it.each<Case>([
    ['only the first name differs', ADA, BEA, TWINS],
    ['only the first name differs, and no address is known', ADA, BEA, DOB],
    ['only the surname differs, and no address is known', ADA, MARRIED, DOB],
    [
      'Funmi and Olufunmilayo',
      named('Funmi', 'Held'),
      { ...named('Olufunmilayo', 'Held'), ...DOB },
      { ...MOBILE, ...EMAIL },
    ],
    [
      'Md and Mohammed',
      named('Md', 'Held'),
      { ...named('Mohammed', 'Held'), ...DOB },
      { ...MOBILE, ...EMAIL },
    ],
    ['only the birth date differs', DOB, DOB_2, { ...HUGO, ...HOME }],
    ['a whole new name at the same home', BEA, MARRIED, { ...DOB, ...HOME }],
    ['the same NI number under other names', { ...BEA, ...CONTACTS }, { ...MARRIED, ...CONTACTS_2 }, NI],
    ['the same NI number for sisters', { ...ADA, ...DOB }, { ...BEA, ...DOB_2 }, NI],
  ])('only worth asking: %s', (_, one, other, both) => {
    const evidence = weighed(one, other, both);
    expect([isWorthAsking(evidence), isLikely(evidence), isCertain(evidence)]).toEqual([true, false, false]);
  });

  it.each<Case>([
    ['twins with their own NI numbers', { ...ADA, ...NI }, { ...BEA, ...NI_2 }, TWINS],
    ['twins with their own emails', { ...ADA, ...EMAIL }, { ...BEA, ...EMAIL_2 }, TWINS],
    ['twins with their own mobiles', { ...ADA, ...MOBILE }, { ...BEA, ...MOBILE_2 }, TWINS],
    ['twins who live apart', { ...ADA, ...HOME }, { ...BEA, ...HOME_2 }, DOB],
    [
      'a father and son with their own NI numbers',
      { ...DOB, ...NI },
      { ...DOB_2, ...NI_2 },
      { ...HUGO, ...HOME },
    ],
    ['sisters', { ...ADA, ...DOB }, { ...BEA, ...DOB_2 }, CONTACTS],
    ['sisters born a year apart', { ...ADA, ...DOB }, { ...BEA, dob: '1981-03-04' }, CONTACTS],
    ['Paul and Paula', { ...named('Paul', 'Held'), ...DOB }, { ...named('Paula', 'Held'), ...DOB_2 }, HOME],
    ['namesakes', { ...DOB, ...HOME }, { ...DOB_2, ...HOME_2 }, ADA],
    [
      'namesakes who are neighbours',
      { ...DOB, ...HOME },
      { ...DOB_2, ...HOME_2, postcode: HOME.postcode },
      ADA,
    ],
    ['a family with one mobile', ADA, BEA, { ...MOBILE, ...HOME, ...BANK }],
    ['a family with their own NI numbers', { ...ADA, ...NI }, { ...BEA, ...NI_2 }, CONTACTS],
    ['colleagues with the office’s mobile and email', BEA, MARRIED, { ...MOBILE, ...EMAIL }],
    [
      'strangers with one first name and birth date',
      { ...named('Ada', 'Ní Bhriain'), ...MOBILE },
      { ...named('Ada', 'O’Testa'), ...MOBILE_2 },
      DOB,
    ],
    ['a household with no first names', {}, {}, { lastname: 'Held', ...HOME, ...BANK }],
  ])('not worth asking: %s', (_, one, other, both) => {
    expect(isWorthAsking(weighed(one, other, both))).toBe(false);
  });
});

it.each<[boolean, ...Case]>([
  [
    true,
    'lines swapped',
    { address: 'Rose Cottage, 4 Sample Road' },
    { address: '4 Sample Road, Rose Cottage' },
  ],
  [
    true,
    'one house number and postcode',
    { address: '4 Sample Road' },
    { address: '4 The Green' },
    { postcode: 'ZZ1 1AA' },
  ],
  [
    true,
    'a slip in one town',
    { address: '12 Mill Street' },
    { address: '12 Hill Street' },
    { town: 'Oldtown' },
  ],
  [
    false,
    'two towns',
    { address: '12 Mill Street', town: 'Oldtown' },
    { address: '12 Hill Street', town: 'Sampleton' },
  ],
])('nearly the same address is %s for %s', (expected, _, one, other, both = {}) => {
  expect(weigh({ ...both, ...one }, { ...both, ...other }).near.includes('address')).toBe(expected);
});

it.each<[Field, string, string]>([
  ['firstname', 'Mrs Ada', 'ADA'],
  ['firstname', 'Małgorzata', 'Malgorzata'],
  ['lastname', 'O’Testa', 'O Testa'],
  ['phone_mobile', '+44 7700 900101', '07700900101'],
  ['phone_mobile', '7700900101', '07700 900 101'],
  ['postcode', 'zz11aa', 'ZZ1 1AA'],
  ['ni_number', sealed('ni_number', 'QQ123456C'), 'qq 12 34 56'],
  ['bank_account_number', sealed('bank_account_number', '0000 0011'), '00000011'],
])('counts two ways of writing %s as the same (%#)', (field, one, other) => {
  expect(weigh({ [field]: one }, { [field]: other })).toMatchObject({
    same: [field],
    near: [],
    different: [],
  });
});

it.each<[Field, string, string]>([
  ['ni_number', 'QQ 12 34 56 C', 'qq123456'],
  ['ni_number', 'QQ999999A', ''],
  ['pps', '1234567 TA', '1234567ta'],
  ['pps', 'TBC', ''],
  ['bank_account_number', '12345678', ''],
])('keeps the identifying part of %s %s that stored fingerprints were made from', (field, text, part) => {
  expect(personPart(field, text)).toBe(part);
});

it.each<[boolean, ...Case]>([
  [
    true,
    'a title and other spacing',
    { ...named('Mrs Ada', 'Held'), phone_mobile: '07700900101' },
    { ...ADA, ...MOBILE },
  ],
  [true, 'a new mobile and the same birth date', MOBILE, MOBILE_2, { ...ADA, ...DOB }],
  [false, 'a new mobile and only the name', MOBILE, MOBILE_2, ADA],
  [false, 'a short form and only the name', named('Liz', 'Held'), named('Elizabeth', 'Held')],
  [true, 'a short form and the same mobile', named('Liz', 'Held'), named('Elizabeth', 'Held'), MOBILE],
  [false, 'Mary and Mark with the family’s mobile', named('Mary', 'Held'), named('Mark', 'Held'), MOBILE],
  [false, 'twins whose names rhyme', { firstname: 'Harpreet' }, { firstname: 'Manpreet' }, TWINS],
  [false, 'another first name', ADA, BEA, NI],
  [false, 'nothing is known', {}, {}],
])('isCertain is %s for %s', (expected, _, one, other, both = {}) => {
  expect(isCertain(weigh({ ...both, ...one }, { ...both, ...other }))).toBe(expected);
});

it.each<[boolean, ...Case]>([
  [true, 'only the staff ID differs', { external_id: '42' }, { external_id: '0042' }, { ...ADA, ...DOB }],
  [true, 'a detail that only one has', MOBILE, EMAIL, { ...ADA, ...DOB }],
  [false, 'a new mobile', MOBILE, MOBILE_2, { ...ADA, ...DOB }],
  [false, 'a short form', named('Liz', 'Held'), named('Elizabeth', 'Held'), DOB],
  [false, 'only a name and a home, as a parent and child may share', ADA, ADA, HOME],
])('isExact is %s for %s', (expected, _, one, other, both = {}) => {
  expect(isExact(weigh({ ...both, ...one }, { ...both, ...other }))).toBe(expected);
});

const NEW_ID = { external_id: '2002' };

it.each<[boolean, ...Case]>([
  [true, 'both names differ', BEA, MARRIED],
  [true, 'the first name and birth date differ', { ...ADA, ...DOB }, { ...BEA, ...DOB_2 }],
  [true, 'the first name and staff ID differ', ADA, { ...BEA, ...NEW_ID }, HOME],
  [true, 'only the first name is the same', { ...ADA, ...DOB }, { ...MARRIED, ...DOB_2, ...NEW_ID }],
  ...['1001', ''].flatMap((external_id): [boolean, ...Case][] => [
    [
      true,
      `another surname, birth date and mobile, with staff ID "${external_id}"`,
      { ...ADA, ...DOB, ...MOBILE },
      { ...MARRIED, ...DOB_2, ...MOBILE_2, external_id },
    ],
    [
      true,
      `another first name, mobile and email, with staff ID "${external_id}"`,
      { ...ADA, ...DOB, ...MOBILE, ...EMAIL },
      { ...BEA, ...MOBILE_2, ...EMAIL_2, external_id },
    ],
  ]),
  [true, 'a sister with the family’s mobile and email', { ...ADA, ...DOB }, { ...BEA, ...DOB_2 }, CONTACTS],
  [
    false,
    'a whole new name with the same birth date, mobile and email',
    BEA,
    MARRIED,
    { ...DOB, ...MOBILE, ...EMAIL },
  ],
  [false, 'a marriage and a move', { ...ADA, ...CONTACTS }, { ...MARRIED, ...CONTACTS_2 }],
  [false, 'a marriage and a corrected birth date', { ...ADA, ...DOB }, { ...MARRIED, ...DOB_2 }, MOBILE],
  [false, 'a marriage', ADA, MARRIED],
  [false, 'a corrected birth date', DOB, DOB_2, ADA],
  [
    false,
    'a corrected spelling and birth date',
    { firstname: 'Jon', ...DOB },
    { firstname: 'John', ...DOB_2 },
  ],
  [false, 'a new staff ID', {}, NEW_ID, ADA],
  [false, 'a move', CONTACTS, CONTACTS_2, ADA],
  [false, 'a changed first name', ADA, BEA, DOB],
  [false, 'a whole new name with the same NI number', BEA, MARRIED, NI],
  [false, 'no names', { ...DOB, ...NI }, { ...DOB_2, ...NI_2, ...NEW_ID }],
])('isSomebodyElse is %s for %s', (expected, _, known, shown, both = {}) => {
  const shared = { external_id: '1001', ...both };
  expect(isSomebodyElse({ ...shared, ...known }, { ...shared, ...shown })).toBe(expected);
});

it.each<Case>([
  [
    'Same surname, date of birth and mobile. The first name differs: Liz, Elizabeth.',
    named('Liz', 'Taylor'),
    named('Elizabeth', 'Taylor'),
    { ...DOB, ...MOBILE },
  ],
  [
    'Same name and NI number. Nearly the same date of birth. Different bank account number.',
    { ...DOB, ...BANK },
    { dob: '1980-04-03', ...BANK_2 },
    { ...ADA, ...NI },
  ],
])('gives the reasons: %s', (reasons, one, other, both = {}) => {
  const [ours, theirs] = [
    { ...both, ...one },
    { ...both, ...other },
  ];
  expect(describeEvidence(weigh(ours, theirs), ours, theirs)).toBe(reasons);
});

it('weighs any two records alike in either order', async () => {
  const generator = new PeopleGenerator(1);
  const retyped = generator.people(500).map((person) => [person, generator.retyped(person)]);
  const text = fc.string({ unit: fc.constantFrom(...'abn 1-'), maxLength: 6 });
  const junk = fc.dictionary(fc.constantFrom(...DETAIL_FIELDS), text);
  const pairs = fc.oneof(fc.constantFrom(...retyped), fc.tuple(junk, junk));
  const isSymmetric = fc.property(pairs, ([one = {}, other = {}]: Details[]) => {
    expect(weigh(one, other)).toEqual(weigh(other, one));
  });
  await fc.assert(isSymmetric, { seed: 1, numRuns: 3000 });
});
