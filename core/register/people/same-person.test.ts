import { expect, it } from 'vitest';
import type { CarerValues } from '../../contract/fields.ts';
import { nameKey, personKeys } from './same-person.ts';

const ANN = { firstname: 'Ann', lastname: 'Testa' };

function sharedReasons(a: CarerValues, b: CarerValues): string[] {
  const keys = personKeys(b).map(({ key }) => key);
  return personKeys(a).flatMap(({ key, reason }) => (keys.includes(key) ? reason : []));
}

it('compares names without case, accents or punctuation', () => {
  expect(nameKey({ firstname: 'Siobhán', lastname: 'O’Testa' })).toBe(
    nameKey({ firstname: 'SIOBHAN', lastname: 'O Testa' }),
  );
  expect(nameKey({ firstname: 'Ann' })).toBe('');
});

it.each<[string, CarerValues, CarerValues]>([
  ['the same NI number', { ni_number: 'QQ123456C' }, { ni_number: 'qq 12 34 56' }],
  ['the same PPS number', { pps: '1234567T' }, { pps: '1234567 t' }],
  [
    'the same name and email',
    { ...ANN, primary_email: 'Ann@example.com' },
    { ...ANN, secondary_email: 'ann@example.com' },
  ],
  [
    'the same name and mobile',
    { ...ANN, phone_mobile: '+44 7700 900123' },
    { ...ANN, phone_mobile: '7700900123' },
  ],
])('recognises %s, however it is written', (reason, a, b) => {
  expect(sharedReasons(a, b)).toEqual([reason]);
});

it('does not join relatives who share a phone, or people whose number is a stand-in', () => {
  const phone_mobile = '07700900123';
  expect(sharedReasons({ ...ANN, phone_mobile }, { ...ANN, firstname: 'Bo', phone_mobile })).toEqual([]);
  expect(personKeys({ ni_number: 'QQ000000A', pps: 'TBC' })).toEqual([]);
});
