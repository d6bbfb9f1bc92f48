import { expect, test } from 'vitest';
import { WAY_NAMES, type Way } from '../../core/practice/onetouch/ways.ts';
import { workForAMonth } from './month.ts';

/**
 * Ways share a month only if neither can hide the other. For example, `slash-404` is kept apart from `own-id-lookup`,
 * which would leave no staff ID in the lookup's address. mixed.test.ts tries the ways that do affect each other.
 */
const UNRELATED_WAYS: Way[][] = [
  ['own-id-lookup', 'uk-dates', 'expiry-403', 'success-as-text'],
  ['own-id-update', 'nested-paging', 'utc-dates', 'query-error'],
  ['update-in-body', 'shifting-list', 'expiry-redirect'],
  ['update-by-put', 'hides-archived', 'tidies-values'],
  ['slash-404', 'ignores-page-size', 'wraps-in-data'],
  ['blanks-omitted', 'refuses-page-size'],
  ['wifi-page', 'hides-location'],
  ['lists-down'],
];

test('a month’s work comes out right at the OneTouch of our best guess', () => workForAMonth([]));

for (const ways of UNRELATED_WAYS)
  test(`a month’s work comes out right with ${ways.join(', ')}`, () => workForAMonth(ways));

test('every way has a month', () => {
  expect(UNRELATED_WAYS.flat().sort()).toEqual(WAY_NAMES.toSorted());
});
