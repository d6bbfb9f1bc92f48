import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { openDraft } from '../../../tests/support/test-draft.ts';

function read(field: string, text: string) {
  const row = { external_id: '1', firstname: 'Ada', lastname: 'Testa', [field]: text };
  const quoted = Object.values(row).map((cell) => `"${cell.replaceAll('"', '""')}"`);
  const opened = openDraft(`${Object.keys(row)}\n${quoted}`);
  return { ...opened, row: opened.rows()[0] };
}

test.each([
  ['date_start', '00/00/0000', undefined],
  ['date_start', '  /  /    ', undefined],
  ['date_start', '01/01/1900', undefined],
  ['date_start', '1899-12-30 00:00:00', undefined],
  ['date_start', '31/12/9999', undefined],
  ['date_start', '9999/12/31', undefined],
  ['date_start', '01 January 1900', undefined],
  ['date_start', '2958465', undefined],
  ['date_start', '202006140930', '2020-06-14'],
  ['dob', '202003200000', '1976-05-27'],
  ['town', 'NULL', undefined],
  ['postcode', 'N1  1AA', 'N1  1AA'],
  ['known_as', '\\N', undefined],
  ['lastname', 'NULL', 'NULL'],
  ['lastname', 'Lebœuf', 'Lebœuf'],
  ['lastname', 'MacÁdhaimh Ó hÉigeartaigh', 'MacÁdhaimh Ó hÉigeartaigh'],
  ['address', 'B&B; Mill Lane', 'B&B; Mill Lane'],
  ['dob', '/Date(638928000000+0000)/', '1990-04-01'],
  ['dob', '/Date(-238208400000)/', '1962-06-15'],
  ['date_start', '1585699200', '2020-04-01'],
  ['dob', '1962-06-14T23:00:00Z', '1962-06-15'],
  ['dob', '1962-01-14T23:00:00.000Z', '1962-01-14'],
  ['dob', '1990-01-15T00:00:00+01:00', '1990-01-15'],
  ['phone_mobile', '7700900123', '07700900123'],
  ['phone_mobile', '447700900123', '+447700900123'],
  ['phone_mobile', '870000123', '0870000123'],
  ['lastname', 'Þórsdóttir', 'Þórsdóttir'],
  ['lastname', 'Nguyễn', 'Nguyễn'],
  ['lastname', 'CONCEIÇÃO', 'CONCEIÇÃO'],
  ['lastname', "O\\'Mock", "O'Mock"],
  ['firstname', 'Mª Åsa', 'Mª Åsa'],
  ['firstname', 'Robert "Bob"', 'Robert "Bob"'],
])('a %s of %j is %j, with nothing to say', (field, text, value) => {
  const { values, errors, warnings } = read(field, text).row;
  expect([values[field], errors, warnings]).toEqual([value, [], []]);
});

test.each([
  ['bank_sort_code', '20/01/2012', '20-01-12'],
  ['bank_sort_code', '2012-01-20', '20-01-12'],
  ['bank_sort_code', '20-Jan-12', '20-01-12'],
  ['town', 'LS1 1AA', undefined],
  ['town', '07700 900123', undefined],
  ['lastname', '01/04/1990', undefined],
  ['lastname', 'ada@example.org', undefined],
  ['firstname', 'Siobh‡n', undefined],
  ['firstname', 'RenŽe', undefined],
  ['firstname', 'Zo√´', undefined],
  ['firstname', 'Îëåíà', undefined],
  ['lastname', 'Wiœniewska', undefined],
  ['lastname', 'O&#39;Mock', "O'Mock"],
  ['firstname', 'Siobh\\u00e1n', 'Siobhán'],
  ['lastname', "'Testa'", 'Testa'],
  ['bank_sort_code', '40404', '040404'],
  ['bank_account_number', '1234567', '01234567'],
  ['bank_account_number', '123456789', undefined],
  ['bank_iban', 'GB00TEST00000000000000', undefined],
  ['firstname', 'Ma³gorzata', undefined],
  ['firstname', 'SiobhÃ¡n', undefined],
  ['firstname', 'Ma?gorzata', undefined],
  ['firstname', 'Zo\ufffd', undefined],
  ['lastname', 'Testa"', 'Testa'],
])('a %s of %j is a problem until it is kept, and again if it is changed', (field, text, fix) => {
  const { row, rows, draft } = read(field, text);
  expect(row.errors.map((error) => [error.field, error.fix])).toEqual([[field, fix]]);
  draft.editor().accept([2], field);
  expect(rows()[0]).toMatchObject({ errors: [], values: { [field]: text } });
  draft.editor().edit([{ row: 2, field, text: `${text}\ufffd` }]);
  expect(rows()[0].errors).toHaveLength(1);
});

test.each(['mailto:ada@example.org', 'Ada Testa <ada@example.org>', 'ada@example.org;'])(
  'the email %s is offered bare',
  (text) => {
    expect(read('primary_email', text).row.warnings).toMatchObject([{ fix: 'ada@example.org' }]);
  },
);

describe('a file in another encoding', () => {
  const file = iconv.encode(
    'Staff ID,First name,Surname\n1,Małgorzata,Testa\n2,Ada,Próbczyńska\n3,Cy,Fake',
    'windows-1250',
  );

  test('sends no accented name until the person has picked from a preview', () => {
    const { draft, causes, choose, lines } = openDraft(file);
    expect(causes()).toEqual(['first name is garbled', 'surname is garbled', '']);
    const { isGarbled, encodings } = draft.view();
    expect(isGarbled).toBe(true);
    choose({ encoding: encodings.find(({ names }) => names.includes('Małgorzata')).encoding });
    expect([lines()[1], causes()]).toEqual(['2|Ada|Próbczyńska', ['', '', '']]);
  });

  test('is read that way by its job, until the export becomes UTF-8', () => {
    const recipe = openDraft(file, { choices: { encoding: 'windows-1250' } }).draft.recipe();
    for (const next of [file, iconv.decode(file, 'windows-1250')])
      expect(openDraft(next, { recipe }).lines()[0]).toBe('1|Małgorzata|Testa');
  });
});
