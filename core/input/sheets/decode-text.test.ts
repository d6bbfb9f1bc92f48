import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './decode-text.ts';

const TEXT = 'ID,Name\n1,Małgorzata\n2,Šťastná';

test.each([
  ['utf-8', false, false],
  ['utf-8', true, false],
  ['utf-16le', true, false],
  ['windows-1250', false, true],
])('only bytes that are not Unicode need a guess: %s', (encoding, addBOM, isGuessed) => {
  const bytes = iconv.encode(TEXT, encoding, { addBOM });
  expect(decodeText(bytes).isGuessed).toBe(isGuessed);
  expect(decodeText(bytes, isGuessed ? encoding : null).text).toBe(TEXT);
});

test('plain ASCII needs no guess', () => {
  expect(decodeText(Buffer.from('ID,Name\n1,Ada')).isGuessed).toBe(false);
});
