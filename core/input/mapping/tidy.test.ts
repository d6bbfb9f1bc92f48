import { describe, expect, test } from 'vitest';
import { openDraft } from '../../../tests/support/test-draft.ts';
import { ADDRESS_PARTS } from '../../contract/mapping.ts';
import { splitAddress } from './address-parts.ts';
import { splitFullName } from './full-name.ts';
import { properCase } from './proper-case.ts';
import { tidied } from './tidy.ts';

test.each([
  ['lastname', 'McDonald'],
  ['lastname', "O'Neill"],
  ['lastname', 'D’Arcy-Mock'],
  ['lastname', 'Ní Bhriain'],
  ['lastname', 'Ó hAodha'],
  ['lastname', 'van der Berg'],
  ['lastname', 'de la Cruz'],
  ['lastname', "N'Diaye"],
  ['firstname', 'AJ'],
  ['address', '1 The Green'],
  ['lastname', 'Mackey'],
  ['lastname', 'Nguyễn'],
  ['lastname', 'Testa III'],
  ['firstname', 'Þóra'],
  ['firstname', 'Van Anh'],
  ['firstname', 'Mary-Jo'],
  ['address', "Flat 2B, 1st Floor, St John's Road, AB1 2CD"],
  ['town', 'Upton-upon-Sea'],
] as const)('a %s in capitals becomes %s, which then stays as it is', (field, text) => {
  expect([properCase(text.toUpperCase(), field), properCase(text, field)]).toEqual([text, text]);
});

test('a word that was written with care is left alone', () => {
  expect(properCase('MacLeod deSouza SMITH McMOCK', 'lastname')).toBe('MacLeod deSouza Smith McMock');
});

test.each([
  [
    '42',
    [
      { kind: 'pad', length: 4 },
      { kind: 'prefix', text: 'S' },
    ],
    'S0042',
  ],
  ['S42', [{ kind: 'prefix', text: 'S' }], 'S42'],
  ['SAMPLE1', [{ kind: 'prefix', text: 'S' }], 'SSAMPLE1'],
  ['0113 496 0000 07700 900001', [{ kind: 'secondPhone' }], '07700 900001'],
  ['Home 01632 960001 Mob +44 (0)7700 900001', [{ kind: 'secondPhone' }], '+44 (0)7700 900001'],
  ['901', [{ kind: 'prefix', text: '9' }], '9901'],
  ['', [{ kind: 'prefix', text: 'S' }], ''],
  ['N/A', [{ kind: 'prefix', text: 'S' }], 'N/A'],
  ['#REF!', [{ kind: 'prefix', text: 'S' }], '#REF!'],
  ['1.2.3', [{ kind: 'replace', find: '.', replaceWith: '$&' }], '1$&2$&3'],
  ['07700 900001 / 01632 960001', [{ kind: 'firstPhone' }], '07700 900001'],
  ['07700900001 01632960001', [{ kind: 'secondPhone' }], '01632960001'],
  ['mob 07700 900001 or (01632) 960001 home', [{ kind: 'secondPhone' }], '(01632) 960001'],
  ['07700 900001', [{ kind: 'secondPhone' }], ''],
])('%j with %j is %j', (text, steps, result) => {
  expect(tidied(text, steps, 'external_id')).toBe(result);
});

test.each([
  ['SMITH John', undefined, 'John', 'SMITH'],
  ['VAN DER BERG Mary Anne Mrs', undefined, 'Mary Anne', 'VAN DER BERG'],
  ['Mary TESTA MOCK', undefined, 'Mary', 'TESTA MOCK'],
  ['JOHN SMITH', undefined, 'JOHN', 'SMITH'],
  ['SMITH J', undefined, 'J', 'SMITH'],
  ['Ann Testa RGN', undefined, 'Ann', 'Testa'],
  ['Ann Testa, Senior Carer', undefined, 'Ann', 'Testa'],
  ['Ann Testa <ann@example.org>', undefined, 'Ann', 'Testa'],
  ['Testa; Ann', undefined, 'Ann', 'Testa'],
  ['ZZZ Ann Testa', undefined, 'Ann', 'Testa'],
  ['JJ Byrne', undefined, 'JJ', 'Byrne'],
  ['Byrne, Mary Mrs', undefined, 'Mary', 'Byrne'],
  ['Khan, Aisha, Miss', undefined, 'Aisha', 'Khan'],
  ['Sam Green (Bank)', undefined, 'Sam', 'Green'],
  ['Smith John', 'surnameFirst', 'John', 'Smith'],
  ['van der Berg Mary', 'surnameFirst', 'Mary', 'van der Berg'],
  ['ADA Testa', 'firstNameFirst', 'ADA', 'Testa'],
] as const)('%s, in the order %s, is %s and %s', (name, order, first, last) => {
  expect(splitFullName(name, order)).toMatchObject({ first, last });
});

test.each([
  'Surname Forename\n1,TESTA ADA',
  '"Name (last, first)"\n1,TESTA ADA',
  'Name\n1,TESTA ADA\n2,MOCK Ben\n3,FAKE Cy',
])('the surname is first where the heading or the other names show it: %j', (column) => {
  expect(openDraft(`Staff ID,${column}`).lines()[0]).toBe('1|ADA|TESTA');
});

describe('addresses', () => {
  test.each([
    ['12, High Street, Leeds, LS1 1AA', '12 High Street|Leeds||LS1 1AA|'],
    [
      'Flat 2\n3 Mill Lane\nOtley\nWest Yorkshire LS21 1AA\nUK',
      'Flat 2, 3 Mill Lane|Otley|West Yorkshire|LS21 1AA|UK',
    ],
    ['3 Elm Rd, Leeds West Yorkshire LS1  1AA., U.K.', '3 Elm Rd|Leeds|West Yorkshire|LS1 1AA|U.K.'],
    ['3 Elm Rd, Chester-le-Street, DH3', '3 Elm Rd|Chester-le-Street||DH3|'],
    ['Flat 2, Rose House, LS1 1AB', 'Flat 2, Rose House|||LS1 1AB|'],
    ['Rose Cottage, Mill Lane, Kent', 'Rose Cottage, Mill Lane||Kent||'],
    ['1 Main St, Wexford, Y35 AC12', '1 Main St|Wexford||Y35 AC12|'],
    ['1 Main St, Gorey, Wexford', '1 Main St|Gorey|Wexford||'],
    ['1 Abbey View, St Albans, AL1 1AA', '1 Abbey View|St Albans||AL1 1AA|'],
  ])('%j is taken apart', (text, parts) => {
    const split = splitAddress([text], [...ADDRESS_PARTS]);
    expect(ADDRESS_PARTS.map((part) => split[part]).join('|')).toBe(parts);
  });

  const addressesIn = (headings: string, ...rows: string[]) =>
    openDraft([`Staff ID,Name,${headings}`, ...rows.map((row, n) => `${n},Ada Testa,${row}`)].join('\n'))
      .lines()
      .map((line) => line.split('|').slice(3).join('|'));

  test.each(['Address 3,Address 4', 'Town,Postcode'])(
    'lines filled from the left under %s never make a postcode or county the town',
    (last) => {
      const rows = [
        '1 High St,Leeds,LS1 1AA,',
        '2 Park Rd,Otley,West Yorkshire,LS21 1AA',
        'Flat 1,3 Mill Lane,Leeds,LS2 2BB',
      ];
      expect(addressesIn(`Address 1,Address 2,${last}`, ...rows)).toEqual([
        '1 High St|Leeds|LS1 1AA',
        '2 Park Rd|Otley|West Yorkshire|LS21 1AA',
        'Flat 1, 3 Mill Lane|Leeds|LS2 2BB',
      ]);
    },
  );

  test('one cell is split only when it is a whole address', () => {
    expect(addressesIn('Address', '"1 High St, Leeds, LS1 1AA"')).toEqual(['1 High St|Leeds|LS1 1AA']);
    expect(addressesIn('Address', '"Flat 1, Oak House"')).toEqual(['Flat 1, Oak House']);
    expect(addressesIn('House No,Street', '12,High Street')).toEqual(['12 High Street']);
  });
});

test('likely steps are offered, and none is made until it is taken', () => {
  const { draft, choose, lines } = openDraft(
    'Staff ID,Name,Mobile\n1,ADA MCMOCK,07700 900001 / 01632 960001',
  );
  expect(lines()).toEqual(['1|ADA|MCMOCK|07700 900001 / 01632 960001']);
  for (const action of ['Use proper case', 'Put the second in Home phone']) {
    const [offer] = draft.view().offers;
    expect(offer.action).toBe(action);
    choose({ mapping: offer.mapping });
  }
  expect(lines()).toEqual(['1|Ada|McMock|07700 900001|01632 960001']);
  expect(draft.view()).toMatchObject({
    offers: [],
    samples: { lastname: [{ before: 'ADA MCMOCK', after: 'McMock' }] },
  });
});
