import { expect, it } from 'vitest';
import type { Field } from '../../contract/fields.ts';
import type { MappedField, Mapping } from '../../contract/mapping.ts';
import { mappingProblems } from './mapping-problems.ts';

const from = (field: Field, column: number): MappedField => ({ field, origin: { kind: 'column', column } });
const fixed = (field: Field, text: string): MappedField => ({ field, origin: { kind: 'fixed', text } });
const names = [from('firstname', 1), from('lastname', 2)];
const required = [from('external_id', 0), ...names];

it.each<[string, Mapping, string]>([
  ['a missing required field', names, 'Staff ID (external_id) is required'],
  ['a field chosen twice', [...required, from('lastname', 3), from('lastname', 4)], 'more than once'],
  ['both national numbers', [...required, from('pps', 3), from('ni_number', 4)], 'not both'],
  ['a column that the sheet lacks', [...required, from('town', 5)], 'column 6'],
  ['an empty fixed value', [...required, fixed('town', ' ')], 'Town (town) is empty'],
  ['a fixed ID', [...names, fixed('external_id', '1')], 'cannot be a fixed value'],
])('refuses %s', (_, mapping, problem) => {
  expect(mappingProblems(mapping, { columnCount: 5, needsLocation: false })).toEqual([
    expect.stringContaining(problem),
  ]);
});

it('needs a location or a branch only with a master key', () => {
  expect(mappingProblems(required, { columnCount: 3, needsLocation: false })).toEqual([]);
  expect(mappingProblems(required, { columnCount: 3, needsLocation: true })).toHaveLength(1);
  expect(
    mappingProblems([...required, fixed('branch', 'North')], { columnCount: 3, needsLocation: true }),
  ).toEqual([]);
});
