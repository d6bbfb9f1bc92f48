import { expect, test } from 'vitest';
import type { Field } from '../contract/fields.ts';
import { readCarer } from './read-shape.ts';

const read = (field: Field, value: unknown) => readCarer({ id: 1, [field]: value })?.fields[field];

test.each<[Field, string]>([
  ['bank_sort_code', '**-**-84'],
  ['bank_sort_code', 'xx-xx-84'],
  ['bank_sort_code', '00-00-8#'],
  ['bank_account_number', 'XXXX0000'],
  ['bank_iban', 'GB00 ●●●● 5678'],
  ['ni_number', 'QQ XX XX 56 C'],
  ['pps', '123456•T'],
  ['phone_mobile', '07700 9** *01'],
  ['bank_account_name', 'A T•••'],
])('the masked %s %s counts as never shown', (field, text) => expect(read(field, text)).toBeUndefined());

test.each<[Field, string]>([
  ['bank_iban', 'GB00 XXAB 1234 5678'],
  ['ni_number', 'XX 12 34 56 X'],
  ['pps', '1234567XX'],
  ['comment', 'Drives*'],
  ['comment', '• Drives • Cooks • Nights'],
  ['address', 'Flat #3'],
  ['lastname', 'Xxavier'],
  ['bank_account_name', 'Max Xxavier'],
  ['comment', 'R&D'],
  ['comment', 'a&copy=1'],
])('the %s %s is read as it is', (field, text) => expect(read(field, text)).toEqual({ text }));

test.each<[Field, unknown, string]>([
  ['lastname', 'O&#039;Neill', "O'Neill"],
  ['comment', '&lt;&quot;R&amp;D&quot;&gt;', '<"R&D">'],
  ['comment', '&amp;amp;', '&amp;'],
  ['status', 'Sick &amp; Absent', 'Sick & Absent'],
  ['area', { id: 31, name: 'St John&#039;s' }, "St John's"],
])('the escaped %s %j is read as %s', (field, value, text) => expect(read(field, value)?.text).toBe(text));
