import { expect, it } from 'vitest';
import { createListResolver, type Match, valueKey } from './list-values.ts';

const positions = [
  { id: 1, name: 'Care Assistant' },
  { id: 2, name: 'Senior Carer' },
  { id: 3, name: 'Registered Nurse' },
  { id: 4, name: '2' },
  { id: 5, name: 'Driver' },
  { id: 6, name: 'driver' },
];
const resolve = (text: string, { sendAs, match }: { sendAs?: 'id' | 'name'; match?: Match } = {}) =>
  createListResolver('position', positions, sendAs)(text, match);

it('folds case and spaces', () => {
  expect(valueKey(' Senior\u00a0 CARER ')).toBe('senior carer');
});

it.each(['senior  CARER', 'SeniorCarer'])('sends "%s" as the account spells it', (text) => {
  expect(resolve(text)).toMatchObject({ state: 'exact', value: 'Senior Carer' });
});

it('sends digits that are an ID as a number', () => {
  expect(resolve('3')).toMatchObject({ state: 'exact', value: 3 });
  expect(resolve('99').state).toBe('unknown');
});

it('takes digits with leading zeros as an ID only when told to', () => {
  expect(resolve('003').state).toBe('unknown');
  expect(resolve('003', { sendAs: 'id' }).value).toBe(3);
});

it("asks about one entry's name that is another's ID, unless the mapping says which", () => {
  expect(resolve('2')).toMatchObject({
    state: 'ambiguous',
    value: undefined,
    suggestions: [{ id: 4 }, { id: 2 }],
  });
  expect(resolve('2', { sendAs: 'id' }).value).toBe(2);
  expect(resolve('2', { sendAs: 'name' }).value).toBe('2');
});

it('asks about a name that two entries have', () => {
  expect(resolve('Driver').state).toBe('ambiguous');
});

it('sends a chosen match as its ID, or nothing, and ignores a match that has gone', () => {
  expect(resolve('Snr', { match: 2 })).toMatchObject({ state: 'chosen', value: 2 });
  expect(resolve('Snr', { match: 'empty' })).toMatchObject({
    state: 'chosen',
    entry: null,
    value: undefined,
  });
  expect(resolve('Snr', { match: 99 }).state).toBe('unknown');
});

it.each([
  ['Snr Carer', 'Senior Carer'],
  ['Care Asst', 'Care Assistant'],
  ['Care Assitant', 'Care Assistant'],
  ['Nusre', 'Registered Nurse'],
  ['RN', 'Registered Nurse'],
])('suggests for "%s", but does not send, "%s"', (text, name) => {
  expect(resolve(text).value).toBeUndefined();
  expect(resolve(text).suggestions[0]?.name).toBe(name);
});

it('suggests nothing when nothing is near', () => {
  expect(resolve('Astronaut').suggestions).toEqual([]);
});

it('offers the statuses of a status type', () => {
  const statuses = [
    { id: 1, name: 'Working', type: 'Active' },
    { id: 2, name: 'Resigned', type: 'Archived' },
    { id: 3, name: 'Retired', type: 'Archived' },
  ];
  expect(createListResolver('status', statuses, undefined)('archived')).toMatchObject({
    state: 'unknown',
    suggestions: statuses.slice(1),
  });
});
