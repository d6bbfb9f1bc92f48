import { describe, expect, test } from 'vitest';
import { linkOf, planning, registered } from '../../tests/support/plain-register.ts';
import { PRACTICE_LISTS } from '../practice/onetouch/contents.ts';
import { holdKey } from './decisions.ts';
import { rivalsAmong } from './rival-rows.ts';

const [ACTIVE, ONBOARDING, LEFT] = [51, 53, 54];
const NAMES = { firstname: 'Elizabeth', lastname: 'Testa' };
const OWN = { dob: '1980-03-04', phone_mobile: '07700 900101', primary_email: 'et@example.org' };
const HOME = { address: '1 Madeup Lane', postcode: 'ZZ1 1ZZ', phone_home: '0113 496 0001' };
const ELIZABETH = { external_id: '1020', ...NAMES, ...OWN, ...HOME, bank_account_number: '10000001' };
const ANOTHERS = { dob: '1991-07-19', phone_mobile: '07700 900555', primary_email: 'other@example.org' };
const kindsOf = ({ holds }) => holds.map(({ kind }) => kind);

describe('a new row', () => {
  const { plan } = planning([
    registered(1, ELIZABETH),
    registered(2, { firstname: 'Katarzyna', lastname: 'Wymyslona' }),
  ]);

  test.each([
    [
      'a short form',
      { ...OWN, firstname: 'Liz', lastname: 'Testa' },
      'Same surname, date of birth, email and mobile. The first name differs: Liz, Elizabeth.',
    ],
    [
      'a married name',
      { ...OWN, firstname: 'Elizabeth', lastname: 'Madeup' },
      'The surname differs: Madeup, Testa.',
    ],
    [
      'a middle name and accents',
      { firstname: 'Katarzyna Maria', lastname: 'Wymyślona' },
      'Katarzyna Wymyslona (OneTouch ID 5002)',
    ],
  ])('with %s is held, with the reasons', (_, row, reasons) => {
    expect(plan({ ...row, external_id: '1405' })).toMatchObject({
      kind: 'held',
      holds: [{ kind: 'duplicate', message: expect.stringContaining(reasons) }],
    });
  });

  test.each([
    [
      'a sister at the same address, with the same bank account',
      { ...ELIZABETH, ...ANOTHERS, firstname: 'Bea' },
    ],
    ['a twin', { ...ELIZABETH, ...ANOTHERS, dob: OWN.dob, firstname: 'Bea' }],
    ['a namesake', { ...NAMES, ...ANOTHERS }],
  ])('for %s is added with no question', (_, row) => {
    expect(plan({ ...row, external_id: '1405' })).toMatchObject({ kind: 'new', holds: [] });
  });
});

describe('with two hand-typed carers of one name', () => {
  const mary = { firstname: 'Mary', lastname: 'Madeup' };
  const carers = [registered(1, mary), registered(2, { ...mary, phone_mobile: OWN.phone_mobile })];
  const row = { ...mary, external_id: 'M1', phone_mobile: OWN.phone_mobile };
  const toldApart = (...ids) =>
    new Map([['M1', new Map(ids.map((id) => [holdKey('duplicate', [id]), 'send']))]]);

  test('both are offered, the likelier first', () => {
    expect(
      planning(carers)
        .plan(row)
        .holds.map(({ candidate }) => candidate.carer),
    ).toEqual([2, 1]);
  });

  test('the row is added only once it has been told apart from each', () => {
    expect(planning(carers, { decisions: toldApart('5002') }).plan(row).kind).toBe('held');
    expect(planning(carers, { decisions: toldApart('5002', '5001') }).plan(row).kind).toBe('new');
  });
});

describe('a row with a carer’s staff ID', () => {
  const { plan } = planning([registered(1, ELIZABETH)]);

  test.each([
    [
      'her sister’s name and bank account',
      { firstname: 'Bea', lastname: 'Testa', bank_account_number: '10000002' },
      'held',
    ],
    ['her twin’s name', { ...HOME, firstname: 'Bea', lastname: 'Testa', dob: OWN.dob }, 'held'],
    [
      'a name one letter away, and another bank account',
      { ...NAMES, firstname: 'Elizabeta', bank_account_number: '10000002' },
      'held',
    ],
    ['a name one letter away, and another surname', { firstname: 'Elizabeta', lastname: 'Madeup' }, 'held'],
    ['her married name', { ...NAMES, lastname: 'Madeup' }, 'changed'],
    ['a short form of her name', { ...NAMES, firstname: 'Liz' }, 'changed'],
    ['a new mobile and no names', { phone_mobile: ANOTHERS.phone_mobile }, 'changed'],
  ])('and %s', (_, row, kind) => {
    const planned = plan({ ...row, external_id: '1020' });
    const bank = 'bank_account_number' in row ? ['bank'] : [];
    expect([planned.kind, kindsOf(planned)]).toEqual([kind, kind === 'held' ? ['identity', ...bank] : []]);
  });

  test.each([
    ['a surname that could be a married name', { firstname: 'Elizabeth', lastname: 'Madeup' }],
    ['a first name that could be a slip', { firstname: 'Elizabeta', lastname: 'Testa' }],
    ['a birth date that could be a correction', { ...NAMES, dob: '1991-07-19' }],
  ])('and %s is held if another carer has just those details', (_, details) => {
    const carers = [registered(1, ELIZABETH), registered(2, { ...details, external_id: '1021' })];
    expect(planning(carers).plan({ ...details, external_id: '1020' }).holds).toMatchObject([
      { kind: 'identity', message: expect.stringContaining('may be about the carer with staff ID 1021') },
    ]);
    expect(planning(carers).plan(ELIZABETH).holds).toEqual([]);
  });

  test('is no stranger when her first name has been edited in OneTouch since', () => {
    const renamed = registered(1, { ...ELIZABETH, firstname: 'Daisy' });
    renamed.fields.firstname.agreed = ['Elizabeth'];
    expect(kindsOf(planning([renamed]).plan(ELIZABETH))).toEqual(['kept']);
  });
});

describe('a carer who is no longer in OneTouch', () => {
  test.each([
    ['under the same staff ID', registered(1, ELIZABETH, 'missing'), ELIZABETH],
    ['under another', registered(1, ELIZABETH, 'missing'), { ...ELIZABETH, external_id: '1405' }],
    ['who was typed in by hand', registered(1, NAMES, 'unlisted'), ELIZABETH],
  ])('is not added again unasked, %s', (_, carer, row) => {
    expect(planning([carer], { key: 'unsure' }).plan(row)).toMatchObject({
      kind: 'held',
      holds: [{ kind: 'gone', message: expect.stringContaining('no longer in OneTouch') }],
    });
  });

  test('offers the record that she was merged into', () => {
    const carers = [registered(1, ELIZABETH, 'missing'), registered(2, { ...ELIZABETH, external_id: 'E7' })];
    expect(planning(carers).plan(ELIZABETH).holds).toMatchObject([
      { candidate: { carer: 2 } },
      { kind: 'gone' },
    ]);
  });

  test('does not hold up somebody else who has been given her staff ID', () => {
    const row = { ...ANOTHERS, external_id: '1020', firstname: 'Bram', lastname: 'Madeup' };
    expect(planning([registered(1, ELIZABETH, 'missing')]).plan(row).kind).toBe('new');
  });
});

describe('a linked row', () => {
  const row = { ...ELIZABETH, external_id: '1405', town: 'Newtown' };
  const planWith = (carer, asked, settings = {}) =>
    planning([registered(1, carer)], { links: [linkOf('1405', 1, asked)], ...settings }).plan;
  const leaver = { ...ELIZABETH, status: LEFT };

  test('updates the carer under her own staff ID, and asks nothing', () => {
    expect(planWith(ELIZABETH, {})(row)).toMatchObject({
      kind: 'changed',
      values: { external_id: '1020' },
      changes: [{ field: 'town' }],
      holds: [],
    });
  });

  test('is checked against its other details, as a staff ID is', () => {
    expect(kindsOf(planWith(ELIZABETH, {})({ ...row, ...ANOTHERS, firstname: 'Bea' }))).toEqual(['identity']);
  });

  test.each([
    [true, '1405'],
    [false, '1020'],
  ])('gives her the new staff ID if asked, where OneTouch allows it (%s)', (mayUpdateById, staffId) => {
    const plan = planWith(ELIZABETH, { isUnused: true, givesStaffId: true }, { mayUpdateById });
    expect(plan(row).values.external_id).toBe(staffId);
  });

  test.each([
    ['no status', {}, ACTIVE],
    ['a status of its own', { status: ONBOARDING }, ONBOARDING],
    ['the old archived status', { status: LEFT }, ACTIVE],
  ])('with %s brings back a leaver who has come back', (_, status, expected) => {
    const plan = planWith(leaver, { isUnused: true, hasComeBack: true });
    expect(plan({ ...row, ...status })).toMatchObject({ kind: 'changed', values: { status: expected } });
  });

  test('is offered for an archived carer, and leaves her archived unless she has come back', () => {
    expect(planning([registered(1, leaver)]).plan(row).holds).toMatchObject([
      { candidate: { isArchived: true } },
    ]);
    expect(planWith(leaver, { isUnused: true })(row).values.status).toBeUndefined();
  });
});

test('a cell that only finds the carer is never written', () => {
  const { plan } = planning([registered(1, { ...ELIZABETH, primary_email: 'new@example.org' })]);
  const row = { external_id: 'OLD', primary_email: OWN.primary_email, town: 'Newtown' };
  expect(plan(row, { match: { kind: 'carer', key: 1, by: 'primary_email' } }).values).toEqual({
    external_id: '1020',
    town: 'Newtown',
  });
});

test.each([
  ['a past leaving date', { leftOn: '2026-12-18' }, {}, [[2, { row: 3, isNewer: true }]]],
  ['an archived status', { status: LEFT }, {}, [[2, { row: 3, isNewer: true }]]],
  [
    'an earlier leaving date',
    { leftOn: '2025-01-31' },
    { leftOn: '2026-12-18' },
    [[2, { row: 3, isNewer: true }]],
  ],
  [
    'left, and the second is working her notice',
    { leftOn: '2025-01-31' },
    { leavesOn: '2027-02-26', status: LEFT },
    [[2, { row: 3, isNewer: true }]],
  ],
  [
    'nothing to say which is older',
    {},
    {},
    [
      [2, { row: 3, isNewer: false }],
      [3, { row: 2, isNewer: false }],
    ],
  ],
])('of two rows for one carer, where the first has %s', (_, first, second, rivals) => {
  const rows = [first, second].map(({ status, ...dates }, index) => ({
    number: index + 2,
    match: { kind: 'carer', key: 1, by: 'link' },
    values: { external_id: `S${index}`, status },
    ...dates,
  }));
  expect([...rivalsAmong(rows, PRACTICE_LISTS)]).toEqual(rivals);
});

test('a leaver’s row does not give way to somebody else’s row that has their other staff ID', () => {
  const match = { kind: 'carer', key: 1, by: 'link' };
  const rows = [
    {
      number: 2,
      match,
      values: { external_id: 'S1', firstname: 'Ada', lastname: 'Testa' },
      leftOn: '2026-01-31',
    },
    { number: 3, match, values: { external_id: 'S2', firstname: 'Bram', lastname: 'Mockley' } },
  ];
  expect([...rivalsAmong(rows, PRACTICE_LISTS)]).toEqual([[2, { row: 3, isNewer: false }]]);
});

test('a starter who is given a linked carer’s own staff ID is asked about, and does not stop that carer’s row', () => {
  const { planner, matcher } = planning([registered(1, ELIZABETH)], { links: [linkOf('1002', 1)] });
  const starter = { external_id: '1020', firstname: 'Nessa', lastname: 'Madeup', ...ANOTHERS };
  const rivalsOf = (other) =>
    planner.rivals(
      [{ ...ELIZABETH, external_id: '1002' }, other].map((values, number) => ({
        number,
        values,
        match: matcher.find(values),
      })),
    );
  expect([rivalsOf(starter).size, rivalsOf(ELIZABETH).size]).toEqual([0, 2]);
});

test('a status that is meant only for new carers does not bring back a leaver who has a new start date', () => {
  const leaver = registered(1, { ...ELIZABETH, status: LEFT, date_start: '2020-06-01' });
  leaver.fields.date_start.agreed = ['2020-06-01'];
  leaver.fields.status.agreed = undefined;
  const row = { ...ELIZABETH, status: ACTIVE, date_start: '2026-03-02' };
  expect(kindsOf(planning([leaver]).plan(row, { newOnly: ['status'] }))).toEqual(['returning']);
});
