import { describe, expect, test } from 'vitest';
import { linkOf, planning, registered, USER } from '../../../tests/support/plain-register.ts';
import { repeatsMistakenId } from './people.ts';
import { isReplacedBy } from './recording.ts';
import { mostLost } from './same-account.ts';
import { whereabouts } from './sightings.ts';

const ADA = { external_id: 'A1', firstname: 'Ada', lastname: 'Testa', primary_email: 'ada@example.org' };
const BRAM = { external_id: 'B2', firstname: 'Bram', lastname: 'Madeup', primary_email: 'bram@example.org' };
const matcherOf = (...args: Parameters<typeof planning>) => planning(...args).matcher;

describe('a row finds', () => {
  const carers = [
    registered(1, ADA),
    registered(2, BRAM),
    registered(3, { firstname: 'Hattie', lastname: 'Handtyped', pps: '1234567T' }),
  ];
  const links = [linkOf('REC-7', 1), linkOf('B2', 1)];

  test.each([
    ['the carer who has its staff ID', ADA, 'external_id', { kind: 'carer', key: 1, by: 'external_id' }],
    [
      'the carer whom its staff ID is linked to',
      { ...ADA, external_id: 'REC-7' },
      'external_id',
      { key: 1, by: 'link' },
    ],
    ['nobody by likeness alone', { ...ADA, external_id: 'A9' }, 'external_id', { kind: 'new' }],
    [
      'the linked carer, where another has the ID',
      { ...ADA, external_id: 'B2' },
      'external_id',
      { key: 1, by: 'link' },
    ],
    ['that other carer, in their own row', BRAM, 'external_id', { key: 2, by: 'external_id' }],
    [
      'neither of them by the ID alone',
      { external_id: 'B2' },
      'external_id',
      { kind: 'none', why: 'linkClash' },
    ],
    [
      'a carer by email, in any capitals',
      { primary_email: 'ADA@example.org' },
      'primary_email',
      { key: 1, by: 'primary_email' },
    ],
    ['nobody by an unknown email', { primary_email: 'cleo@example.org' }, 'primary_email', { why: 'nobody' }],
    ['no carer who has no staff ID', { pps: '1234567T' }, 'pps', { why: 'noStaffId' }],
  ])('%s', (_, row, finder, match) => {
    expect(matcherOf(carers, { links }).find(row, finder)).toMatchObject(match);
  });

  test('neither of two carers who share its staff ID', () => {
    expect(matcherOf([registered(1, ADA), registered(2, ADA)]).find(ADA)).toEqual({
      kind: 'none',
      why: 'shared',
    });
  });
});

describe('when Ada’s staff ID is given to Bram after Review', () => {
  const matcher = matcherOf([
    registered(1, { ...ADA, external_id: 'A9' }),
    registered(2, { ...BRAM, external_id: 'A1' }),
  ]);

  test('a row that was matched by email still goes to Ada', () => {
    const stored = { kind: 'carer', key: 1, by: 'primary_email' } as const;
    expect(matcher.confirm(stored, { external_id: 'A1' })).toEqual(stored);
  });

  test('a row that was matched by the staff ID goes to nobody', () => {
    const stored = { kind: 'carer', key: 1, by: 'external_id' } as const;
    expect(matcher.confirm(stored, { external_id: 'A1' })).toEqual({ kind: 'none', why: 'changed' });
  });

  test('a row that an earlier version stored is matched now', () => {
    expect(matcher.confirm(null, { external_id: 'A1' })).toMatchObject({ key: 2 });
  });
});

test('a row with the staff ID and birth date of a carer who has gone looks like them, under any first name', () => {
  const born = { ...ADA, dob: '1970-01-13' };
  const matcher = matcherOf([registered(1, born, 'missing')]);
  const renamed = { ...born, firstname: 'Zed', primary_email: 'zed@example.org' };
  expect(matcher.lookalikes(renamed)).toHaveLength(1);
  expect(matcher.lookalikes({ ...renamed, dob: '1985-06-20' })).toEqual([]);
});

test.each([
  ['listed', {}, {}, 'here'],
  ['found', {}, {}, 'here'],
  ['unsure', {}, {}, 'here'],
  ['unlisted', {}, {}, 'gone'],
  ['unlisted', {}, { mayOmit: true }, 'hidden'],
  ['missing', {}, { mayOmit: true }, 'gone'],
  ['missing', {}, { isRestricted: true }, 'outOfReach'],
  ['missing', { 'user other': 'listed' }, {}, 'outOfReach'],
  ['missing', { 'user other': 'listed' }, { user: undefined }, 'here'],
  ['listed', {}, { user: 'user who has read no list' }, 'hidden'],
])('a carer who is %s, with %j, seen from %j, is %s', (own, others, view, expected) => {
  const carer = registered(1, ADA, own);
  Object.assign(carer.sightings, others);
  expect(whereabouts(carer, { user: USER, ...view })).toBe(expected);
});

test.each([
  ['comes back empty', 10, 0, 0, { lost: 10, known: 10 }],
  ['has lost most', 10, 4, 0, { lost: 6, known: 10 }],
  ['has lost half', 10, 5, 0, null],
  ['has lost two of two', 2, 0, 0, null],
  ['has lost only carers who were archived', 10, 2, 8, null],
])('a list that %s', (_, known, kept, archived, loss) => {
  const register = Array.from({ length: known }, (_, n) =>
    registered(n, { status: n < known - archived ? 51 : 54 }),
  );
  const list = register.slice(0, kept).map(({ oneTouchId }) => ({ id: oneTouchId, fields: {} }));
  expect(mostLost(list, register, USER, { status: [{ id: 54, name: 'Left', type: 'Archived' }] })).toEqual(
    loss,
  );
});

test.each([
  ['another person, under the same staff ID', { ...BRAM, external_id: 'A1' }, true],
  ['her sister', { ...BRAM, lastname: 'Testa' }, true],
  ['her married name and new email', { ...ADA, lastname: 'Madeup', primary_email: 'am@example.org' }, false],
  ['her new staff ID', { ...ADA, external_id: 'A9' }, false],
])('OneTouch shows %s under a carer’s own ID', (_, shown, isReplaced) => {
  expect(isReplacedBy(registered(1, ADA), shown)).toBe(isReplaced);
});

test.each([
  ['', 'with other spacing in her mobile', { phone_mobile: '+447700900101' }, true],
  ['', 'with a title before her name', { firstname: 'Mrs Ada' }, true],
  ['', 'with a new surname', { lastname: 'Madeup' }, true],
  ['', 'of a namesake with another mobile', { phone_mobile: '07700 900555' }, false],
  ['', 'of her sister, who shares the mobile', { firstname: 'Bea' }, false],
  ['TBC', 'of somebody else', { firstname: 'Bram', lastname: 'Madeup', phone_mobile: '07700 900555' }, false],
  ['A7', 'with a new mobile', { phone_mobile: '07700 900555' }, true],
])('a staff ID “%s” that was corrected, in a row %s', (text, _, changes, isKnownAgain) => {
  const whose = { firstname: 'Ada', lastname: 'Testa', phone_mobile: '07700 900101' };
  const carer = registered(1, { external_id: 'A1', ...whose });
  expect(repeatsMistakenId({ ...whose, ...changes }, carer, { text, whose })).toBe(isKnownAgain);
});
