import { expect, it } from 'vitest';
import { exactMatches } from './questions.ts';

const like = (carer, more = {}, decision = null) => ({
  kind: 'duplicate',
  decision,
  candidate: { carer, isExact: true, ...more },
});

it.each([
  ['two rows that each match one carer', [[like(1)], [like(2)]], 2],
  ['a detail that differs', [[like(1, { isExact: false })]], 0],
  ['an archived carer', [[like(1, { isArchived: true })]], 0],
  ['a row with two look-alikes', [[like(1), like(2, { isExact: false })]], 0],
  ['two rows that look like one carer', [[like(1)], [like(1, { isExact: false })]], 0],
  ['a row that may be in the sheet twice', [[like(1), { kind: 'twin', decision: null }]], 0],
  ['a row that is answered', [[like(1, {}, 'send')]], 0],
])('“Same person” for several rows, with %s', (_, rows, count) => {
  expect(exactMatches(rows.map((holds) => ({ holds })))).toHaveLength(count);
});
