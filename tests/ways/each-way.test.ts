import { expect, test } from 'vitest';
import { WAY_NAMES, type Way } from '../../core/practice/onetouch/ways.ts';
import { workForAMonth } from './month.ts';

/**
 * Ways share a month only if neither can hide the other. For example, `slash-404` is kept apart from `own-id-lookup`,
 * which would leave no staff ID in the lookup's address. mixed.test.ts tries the ways that do affect each other.
 */
const UNRELATED_WAYS: Way[][] = [
  ['own-id-lookup', 'uk-dates', 'expiry-403', 'success-as-text', 'masks-numbers'],
  ['own-id-update', 'nested-paging', 'utc-dates', 'query-error', 'escapes-text'],
  ['update-in-body', 'shifting-list', 'expiry-redirect', 'cuts-text'],
  ['update-by-put', 'hides-archived', 'tidies-values', 'redirects-rejections'],
  ['slash-404', 'ignores-page-size', 'wraps-in-data', 'resets-status'],
  ['blanks-omitted', 'refuses-page-size', 'named-lists'],
  ['wifi-page', 'hides-location'],
  ['lists-down', 'lagging-replica'],
];

/** A month's work would not meet these, or could not come out right. read-back.test.ts tries each. */
const TRIED_APART: Way[] = ['ignores-email', 'ignores-status', 'merges-by-email', 'numeric-staff-ids'];

test('a month’s work comes out right at the OneTouch of our best guess', () => workForAMonth([]));

for (const ways of UNRELATED_WAYS)
  test(`a month’s work comes out right with ${ways.join(', ')}`, () => workForAMonth(ways));

test('every way has a month, or tests of its own', () => {
  expect([...UNRELATED_WAYS.flat(), ...TRIED_APART].sort()).toEqual(WAY_NAMES.toSorted());
});
