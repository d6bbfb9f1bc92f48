import { expect, test } from 'vitest';
import { type Step, selectorOf, stepsOf } from './selector-steps.ts';

test.each<[string, Step[]]>([
  ['$', []],
  ['$.data.items', ['data', 'items']],
  ['$[0].id', [0, 'id']],
  ['data[*].id', ['data', 'id']],
  ['data[].id', ['data', 'id']],
  ["meta['next.page']", ['meta', 'next.page']],
])('JSONPath’s %s is understood', (selector, steps) => {
  expect(stepsOf(selector)).toEqual(steps);
});

test.each<[string, Step[]]>([
  ['data[-1].id', ['data', -1, 'id']],
  ['["@odata.nextLink"]', ['@odata.nextLink']],
  ['["say "a.b" twice"].id', ['say "a.b" twice', 'id']],
  ['["two.\nlines"]', ['two.\nlines']],
  ['$filter', ['$filter']],
  ['["$"].id', ['$', 'id']],
  ['item.$', ['item', '$']],
])('%j is written as it is read', (selector, steps) => {
  expect(stepsOf(selector)).toEqual(steps);
  expect(selectorOf(steps)).toBe(selector);
});
