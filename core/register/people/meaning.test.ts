import { expect, test } from 'vitest';
import { meansTheSame } from './meaning.ts';

test.each([
  ['phone_mobile', '+447700900123', '07700 900123'],
  ['phone_mobile', '+353870000123', '087 000 0123'],
  ['lastname', 'O’FAKE', "O'Fake"],
  ['sex', 'F', 'Female'],
  ['postcode', 'ZZ1 1ZZ', 'zz11zz'],
  ['ni_number', 'QQ123456C', 'qq 12 34 56 c'],
  ['primary_email', 'ada@example.test', 'Ada@Example.test'],
  ['external_id', 'E101', 'e101'],
] as const)('a %s shown as %s is the %s that was given', (field, shown, given) => {
  expect(meansTheSame(field, shown, given)).toBe(true);
});

test.each([
  ['phone_mobile', '7700900123', '07700900123'],
  ['phone_mobile', '+447700900124', '07700900123'],
  ['sex', 'M', 'Female'],
  ['primary_email', 'a.da@example.test', 'ada@example.test'],
  ['external_id', 'E-101', 'E101'],
  ['external_id', '101', '0101'],
  ['address', '1/23 High Street', '12/3 High Street'],
  ['address', 'Flat 1, 23 High Street', 'Flat 12, 3 High Street'],
  ['lastname', 'Иванова', 'Петрова'],
] as const)('a %s shown as %s is not %s', (field, shown, given) => {
  expect(meansTheSame(field, shown, given)).toBe(false);
});
