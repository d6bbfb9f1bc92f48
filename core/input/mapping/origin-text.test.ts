import { expect, it } from 'vitest';
import { originText } from './origin-text.ts';

it('reads a cell past the end of a short row as empty', () => {
  expect(originText({ kind: 'column', column: 3 }, ['a'])).toBe('');
});

it('joins columns with commas, skipping empty ones', () => {
  expect(originText({ kind: 'joined', columns: [0, 1, 2, 9] }, ['Flat 1', '', 'Sample Road'])).toBe(
    'Flat 1, Sample Road',
  );
});

it('gives every row a fixed value, trimmed', () => {
  expect(originText({ kind: 'fixed', text: ' North ' }, [])).toBe('North');
});

it.each([
  ['Ann Testa', 'Ann', 'Testa'],
  ['Testa, Ann Marie', 'Ann Marie', 'Testa'],
  ['Testa, Mrs Ann', 'Ann', 'Testa'],
  ['Rev. Dr Ann Testa-Sample', 'Ann', 'Testa-Sample'],
  ['Ann Marie de Testa', 'Ann Marie', 'de Testa'],
  ['Jan van der Test', 'Jan', 'van der Test'],
  ['Seán Ó Tástála', 'Seán', 'Ó Tástála'],
  ['Ciarán Mac Giolla Tástála', 'Ciarán', 'Mac Giolla Tástála'],
  ['Van Testa', 'Van', 'Testa'],
  ['Tom Testa, Jr', 'Tom', 'Testa Jr'],
  ['Lord, Ann', 'Ann', 'Lord'],
  ['Mrs Testa', '', 'Testa'],
  ['Ann', 'Ann', ''],
  ['', '', ''],
])('splits "%s" into "%s" and "%s"', (name, first, last) => {
  expect(originText({ kind: 'namePart', column: 0, part: 'first' }, [name])).toBe(first);
  expect(originText({ kind: 'namePart', column: 0, part: 'last' }, [name])).toBe(last);
});
