import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openedFields, packFields, unpackFields } from './packed-fields.ts';

const value = fc.constantFrom('Ada', 'ADA', '', '0', 0, 11, true, false);
const text = fc.constantFrom('Ada', 'ADA', '', '0', '11', 'true');
const sequence = fc.integer({ min: 1, max: 3 });
const some = (parts, requiredKeys = []) => fc.record(parts, { requiredKeys, noNullPrototype: true });
const write = some(
  { value, sequence, isSure: fc.boolean(), before: some({ text }), isRepeat: fc.constant(true) },
  ['value', 'sequence'],
).map(({ isSure, ...rest }) => ({
  ...rest,
  firstRunId: `run ${rest.sequence}`,
  ...(isSure && { sureFrom: rest.sequence + 1 }),
}));
const record = some({
  seen: some({ text, id: fc.constantFrom(0, 11), sequence, standsFor: fc.constant('Łada') }, ['sequence']),
  sent: fc.array(write, { minLength: 1, maxLength: 2 }),
  agreed: fc.array(value, { minLength: 1, maxLength: 2 }),
  agreedSequence: sequence,
  adopted: value,
});

test('any fields read back as they were saved', async () => {
  await fc.assert(
    fc.property(some({ firstname: record, location: record, town: record }), (fields) => {
      expect(openedFields(unpackFields(packFields(fields)))).toEqual(fields);
      expect(openedFields(unpackFields(packFields(unpackFields(packFields(fields)))))).toEqual(fields);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a field that has had one value holds it once', () => {
  const sent = [{ value: 'Ada', firstRunId: 'a1', sequence: 4, sureFrom: 5 }];
  const json = packFields({ firstname: { seen: { text: 'Ada', sequence: 6 }, sent, agreed: ['Ada'] } });
  expect(json.match(/Ada/g)).toHaveLength(1);
});

test.each([
  ['changed once', 'Ada', { before: { text: 'Aida' } }, ['Aida', 'Ada']],
  ['filled in', 'Ada', { before: { text: '' } }, ['Ada']],
  ['repeated by an update', 'Ada', { before: { text: 'Ada' }, isRepeat: true }, ['Ada']],
])('a field that has been %s is packed too', (_, value, more, agreed) => {
  const sent = [{ value, firstRunId: 'a1', sequence: 4, sureFrom: 5, ...more }];
  const fields = { firstname: { seen: { text: value, sequence: 6 }, sent, agreed } };
  expect(packFields(fields)).not.toContain('sent');
  expect(openedFields(unpackFields(packFields(fields)))).toEqual(fields);
});
