import { expect, test } from 'vitest';
import type { Field, FieldValue } from '../contract/fields.ts';
import { PRACTICE_LISTS } from '../practice/onetouch/contents.ts';
import type { ShownValue } from '../register/people/shown-carer.ts';
import { compareWithExpected, type ReadBack, showsNothing, surelyArrived } from './confirmation.ts';

const LONG = 'Flat 2, Harbour View Mansions, 14 Quay Street';
const CUT = 'Flat 2, Harbour View Mansions,';

/** Undefined is a value that OneTouch does not show, or a field that the write leaves out. */
type Shown = string | ShownValue | undefined;
type Case = [what: string, field: Field, before: Shown, sent: FieldValue | undefined, after: Shown];

function fieldsWith(field: Field, shown: Shown) {
  return shown === undefined ? {} : { [field]: typeof shown === 'string' ? { text: shown } : shown };
}

const CASES: Record<keyof ReadBack | 'nothing', Case[]> = {
  arrived: [
    ['the value as it was sent', 'town', 'Oldtown', 'Newtown', 'Newtown'],
    ['a new carer’s value', 'town', undefined, 'Newtown', 'Newtown'],
    ['a mobile that is tidied', 'phone_mobile', '', '07700 900999', '+447700900999'],
    ['a status that is shown by its name', 'status', 'Active', 54, 'Left'],
  ],
  altered: [
    ['text that is cut short', 'address', '1 Old Road', LONG, CUT],
    ['? for Ł', 'firstname', 'Luke', 'Łukasz', '?ukasz'],
    ['a staff ID without its zeros', 'external_id', undefined, '007', '7'],
  ],
  alike: [
    ['text that was cut at the same place before', 'address', CUT, LONG, CUT],
    ['a ? that was there before', 'firstname', '?ukasz', 'Łukasz', '?ukasz'],
  ],
  missing: [
    ['the old value', 'primary_email', 'old@example.org', 'new@example.org', 'old@example.org'],
    [
      'an old email that starts the new one',
      'primary_email',
      'a@example.co',
      'a@example.com',
      'a@example.co',
    ],
    ['an old surname that starts the new one', 'lastname', 'Fictionalis', 'Fictionalis-Lee', 'Fictionalis'],
    ['a field that has stayed empty', 'town', '', 'Newtown', ''],
    ['a third status', 'status', 'On Leave', 54, 'Active'],
    ['another date', 'dob', '1980-01-02', '1980-03-04', '1980-04-03'],
  ],
  unasked: [
    ['a status that is reset', 'status', 'Left', undefined, 'Active'],
    ['a field that is emptied', 'town', 'Oldtown', undefined, ''],
    ['a change to a value that was only repeated', 'town', 'Oldtown', 'Oldtown', 'Elsewhere'],
  ],
  nothing: [
    ['a field that is kept', 'town', 'Oldtown', undefined, 'Oldtown'],
    ['a kept field that is only tidied', 'postcode', 'zz9 9zz', undefined, 'ZZ99ZZ'],
    ['a field that is shown for the first time', 'town', undefined, undefined, 'Oldtown'],
    ['a value that is never shown', 'bank_sort_code', undefined, '000001', undefined],
  ],
};

for (const [verdict, cases] of Object.entries(CASES))
  test.each(cases)(`reading back %s counts as: ${verdict}`, (_, field, before, sent, after) => {
    const expected = {
      written: sent === undefined ? {} : { [field]: sent },
      before: fieldsWith(field, before),
    };
    const found = compareWithExpected(expected, fieldsWith(field, after), PRACTICE_LISTS);
    expect(Object.entries(found).filter(([, fields]) => fields.length > 0)).toEqual(
      verdict === 'nothing' ? [] : [[verdict, [field]]],
    );
  });

test.each<[Partial<ReadBack>, boolean]>([
  [{ missing: ['town'] }, true],
  [{ missing: ['town'], alike: ['address'] }, true],
  [{ missing: ['town'], unasked: ['status'] }, true],
  [{ missing: ['town'], arrived: ['postcode'] }, false],
  [{ missing: ['town'], altered: ['address'] }, false],
  [{}, false],
])('a record with %j shows none of its changes: %s', (found, isNothing) => {
  expect(showsNothing({ arrived: [], altered: [], alike: [], missing: [], unasked: [], ...found })).toBe(
    isNothing,
  );
});

test.each([
  ['the value that was sent', LONG, ['address']],
  ['that value cut short', CUT, ['address']],
  ['the old value', '1 Old Road', []],
  ['a value that somebody may have typed', '9 Other Road', []],
])('a write whose reply was lost is judged by finding %s', (_, text, arrived) => {
  const expected = { written: { address: LONG }, before: { address: { text: '1 Old Road' } } };
  expect(surelyArrived(expected, { address: { text } }, {})).toEqual(arrived);
});
