import { expect, test } from 'vitest';
import type { Step } from '../../../core/contract/selector-steps.ts';
import { type EndpointValues, newEndpoint } from '../form/source-values.ts';
import { usesInReply, usesOf } from './uses.ts';

function selectorsFor(records: string, steps: Step[], settings: Partial<EndpointValues> = {}) {
  const uses = usesOf({ ...newEndpoint('people'), ...settings }, records, steps, 'a value');
  return Object.fromEntries(uses.map(({ label, selector }) => [label, selector]));
}

test('a value in a record is selected from the record, but a cursor from the reply', () => {
  expect(selectorsFor('result.rows', ['result', 'rows', 2, 'ref', 'odata.id'])).toMatchObject({
    'Use it as the key': 'ref["odata.id"]',
    'Start the next page after the last of these': 'result.rows[-1].ref["odata.id"]',
  });
});

test('records that are named in JSONPath are found as a run finds them', () => {
  expect(selectorsFor('$.data[*]', ['data', 0, 'id'])['Use it as the key']).toBe('id');
});

test.each(['', 'data?'])('a bare list holds the records when they are at “%s”', (records) => {
  expect(selectorsFor(records, [0, 'id'])['Use it as the key']).toBe('id');
});

test('what is left out goes from every item of a list or a pivoted group', () => {
  expect(selectorsFor('data', ['data', 0, 'jobs', 1, 'pay'])['Leave it out']).toBe('jobs.pay');
  const pivoted = selectorsFor('data', ['data', 0, 'away', '2024-01-03', 'why'], { pivotPaths: ['away'] });
  expect(pivoted['Leave it out']).toBe('away.why');
});

test('a value outside the records cannot be a key', () => {
  const selectors = selectorsFor('data', ['paging', 'next']);
  expect(selectors['It is the next page’s address']).toBe('paging.next');
  expect(selectors).not.toHaveProperty(['Use it as the key']);
});

test('the Link header is followed as it stands', () => {
  const [use] = usesInReply(newEndpoint('people'), 'link:next', '</people?page=2>; rel="next"');
  expect(use?.changes.transformers).toMatchObject([
    { type: 'translating', selector: 'link:next', parameter: '' },
  ]);
});
