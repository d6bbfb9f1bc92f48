import { describe, expect, test } from 'vitest';
import { openDraft, workbookOf } from '../../../tests/support/test-draft.ts';
import { isWellFormed } from './read-text.ts';

const HEAD = 'Staff ID,First name,Surname';

/** What becomes of one cell in Ada Testa's row. */
function read(heading: string, text: string) {
  const cells = { 'Staff ID': '1', 'First name': 'Ada', Surname: 'Testa', [heading]: text };
  const line = (texts: string[]) => texts.map((one) => `"${one.replaceAll('"', '""')}"`).join();
  const { draft, rows } = openDraft(`${line(Object.keys(cells))}\n${line(Object.values(cells))}\n`);
  const column = Object.keys(cells).indexOf(heading);
  const { field } = draft.view().mapping.find(({ origin }) => origin.column === column);
  const [{ values, errors }] = rows();
  return { value: values[field], causes: errors.map(({ cause }) => cause).join(), fix: errors[0]?.fix };
}

describe('a placeholder', () => {
  test.each([
    ...['nan', 'NaN', 'None', 'n/a', '0', 'TBC', '?'].map((text) => ['Known as', text]),
    ...['nan', 'T.B.C.', '??', '0', 'Unknown', '(blank)', 'xxx', 'not known', '<NA>'].map((text) => [
      'Town',
      text,
    ]),
    ...['no email', 'tbc', 'Not provided', 'none given', '0'].map((text) => ['Email', text]),
    ...['APPLIED FOR', 'PENDING', 'awaiting NI', 'to follow'].map((text) => ['NI number', text]),
    ...['00000000000', '0.0', '-', 'No phone'].map((text) => ['Mobile', text]),
    ...['NaT', 'TBA', '0'].map((text) => ['Start date', text]),
    ...['nan', 'TBC', 'N/A'].map((text) => ['Position', text]),
    ...['n/k', '(not set)', 'Not recorded', '-- Select --', 'Awaiting address', 'no change', '[none]'].map(
      (text) => ['Town', text],
    ),
    ...['none@none.example', 'tbc@example.org', 'na@na.example', 'no@email.example'].map((text) => [
      'Email',
      text,
    ]),
    ...['N/A - overseas', 'TBC 5/1'].map((text) => ['Town', text]),
    ...['requested', 'applied for 12/12/26'].map((text) => ['NI number', text]),
    ...['same', 'As above', 'ditto'].map((text) => ['Known as', text]),
    ['Date of birth', 'dd/mm/yyyy'],
    ['Mobile', '00000 000000'],
    ['Sort code', '0'],
    ['Sex', 'Not stated'],
  ])('in %s, %s is empty', (heading, text) => {
    expect(read(heading, text)).toMatchObject({ value: undefined, causes: '' });
  });

  test.each([
    ...['Nan', 'Na', 'NAN', 'Nat', 'Nil', 'X'].map((text) => ['First name', text]),
    ...['Sample', 'Null', 'NULL', 'Blank', 'Ditto', 'Left', 'Bank', 'Pending', '-'].map((text) => [
      'Surname',
      text,
    ]),
    ...['0', '10.10', '14-20', 'MAR-01', 'NA1'].map((text) => ['Staff ID', text]),
    ['Known as', 'Nan'],
    ...['Elizabeth (liz)', 'Oluwaseun (SEUN)'].map((text) => ['First name', text]),
    ['Address', 'TBC - 3 Mill Lane'],
    ...['no.one@example.org', 'na@example.org', 'nora@example.org'].map((text) => ['Email', text]),
    ['Address', 'No 5 High Street'],
    ...['Nantwich', 'Nottingham', 'No Place'].map((text) => ['Town', text]),
    ['Surname', 'Same'],
    ['Status', 'Not started'],
    ['Staff ID', 'NEW1'],
    ['Sex', 'X'],
    ['Status', 'Pending'],
    ['Transport', 'None'],
    ['Sort code', '00-00-00'],
    ['Account number', '00000010'],
  ])('in %s, %s is a value', (heading, text) => {
    expect(read(heading, text)).toMatchObject({ value: text, causes: '' });
  });

  test.each([
    ['00-00-00,00000000', '1|Ada|Testa'],
    ['000000,00000000', '1|Ada|Testa'],
    ['99-99-01,00000000', '1|Ada|Testa|99-99-01|00000000'],
  ])('for a bank account is both of its numbers as zeros: %s', (cells, line) => {
    expect(openDraft(`${HEAD},Sort code,Account number\n1,Ada,Testa,${cells}\n`).lines()).toEqual([line]);
  });

  test('is not well-formed, even in the right shape', () => {
    const emails = ['none@none.example', 'no.one@example.org'];
    expect(emails.map((email) => isWellFormed('primary_email', email))).toEqual([false, true]);
  });

  test('is a problem where a value is required, and is counted', () => {
    expect(read('Surname', 'nan').causes).toBe('surname is not a name');
    for (const id of ['TBC', 'NEW', 'Not assigned', 'xxx'])
      expect(read('Staff ID', id).causes).toBe('no staff ID');
    const { draft } = openDraft(`${HEAD},Town,Email\n1,Ada,Testa,?,nan\n`);
    expect(draft.editor().review().counts.placeholders).toBe(2);
  });

  test('is sent if a person keeps it', () => {
    const { draft, values } = openDraft(`${HEAD},Town,County\n1,Ada,Testa,TBC,N/A\n`);
    for (const field of ['town', 'county']) draft.editor().accept([2], field);
    expect(values()).toEqual([{ external_id: '1', firstname: 'Ada', lastname: 'Testa', town: 'TBC' }]);
  });
});

describe('a damaged cell', () => {
  test.each([
    '27-Aug',
    'Aug-27',
    '1-Feb-27',
    '1-Sept',
    '2027-08-27',
    '2027-08-27 00:00:00',
    '27/08/2027',
    '27/08/27',
  ])('staff ID %s was turned into a date', (text) => {
    expect(read('Staff ID', text).causes).toBe('staff ID turned into a date');
  });

  test.each([
    ...['101 (old)', 'A7 - LEFT', '101 do not use', '101?', '*101'].map((text) => [
      text,
      'staff ID has a note in it',
    ]),
    ...['101 (2)', '101-NEW', 'OLD 101', '12 Newry', '#101'].map((text) => [text, '']),
  ])('staff ID %s has the problem %j', (text, cause) => {
    expect(read('Staff ID', text).causes).toBe(cause);
  });

  test.each([
    'Testa (LEFT)',
    'Testa [maternity]',
    'Testa (left 12/3)',
    'Testa - DO NOT USE',
    'Testa (bank)',
    'Testa - Bank',
    'Testa (Casual)',
    'Testa (weekends only)',
    'Testa (SPONSORED)',
    'Testa LEAVER',
    'Testa-LEFT',
    'LEFT - Testa',
    'Testa (was Mock)',
    'Testa nee Mock',
    'Testa (on hold)',
    'Testa **check**',
    'Testa*',
    'zzTesta',
    'ZZ Testa',
    'Mrs Testa',
    'DR. Testa',
  ])('%s is offered without its note', (text) => {
    expect(read('Surname', text)).toMatchObject({ causes: 'surname has a note in it', fix: 'Testa' });
  });

  test.each([
    'Testa - Mock',
    'Testa (Mock)',
    'TESTA (MOCK)',
    'Testa (van Mock)',
    'Van Bank',
    'Zzaman',
    'De Left',
    'New-Testa',
    'Drake',
    'Missy Testa',
  ])('%s has no note', (text) => {
    expect(read('Surname', text)).toMatchObject({ value: text, causes: '' });
  });
});

test.each([
  ['Ada Testa (LEFT)', 'full name has a note in it'],
  ['Ada Testa - do not use', 'full name has a note in it'],
  ['Ada Testa (Bank)', ''],
  ['Ada Left', ''],
])('the full name %s has the problem %j, until it is kept', (name, cause) => {
  const { draft, causes } = openDraft(`Staff ID,Name\n1,${name}\n`);
  expect(causes()).toEqual([cause]);
  draft.editor().accept([2], 'lastname');
  expect(causes()).toEqual(['']);
});

describe('a cell that its column explains', () => {
  const linesOf = (heading: string, ...cells: string[]) =>
    openDraft(`${HEAD},${heading}\n${cells.map((cell, n) => `${n + 1},Ada,Testa,${cell}\n`).join('')}`)
      .values()
      .map((values) => Object.values(values)[3]);

  test.each(['""""', 'ditto', 'Same as above', '〃', '-do-', 'AS ABOVE', '(as above)'])(
    '%s is the cell above',
    (ditto) => {
      expect(linesOf('Town', 'Leeds', ditto, ditto, 'Otley')).toEqual(['Leeds', 'Leeds', 'Leeds', 'Otley']);
    },
  );

  test('a bare quotation mark in tab-separated text is the cell above', () => {
    const { lines } = openDraft(
      `${HEAD},Town\n1,Ada,Testa,Leeds\n2,Ben,Mock,"\n3,Cy,Fake,"\n`.replaceAll(',', '\t'),
    );
    expect(lines()).toEqual(['1|Ada|Testa|Leeds', '2|Ben|Mock|Leeds', '3|Cy|Fake|Leeds']);
  });

  test.each([
    ['",",Nurse', 'Leeds|Kent|Nurse'],
    ['",","', 'Leeds|Kent|Carer'],
    ['",",Devon,Nurse', 'Devon|Nurse'],
    ['Otley,Devon,"\n"', 'Otley|Devon'],
  ])('bare quotation marks in %j are dittos only if the row is then as wide as the rest', (cells, line) => {
    const { lines } = openDraft(
      `${HEAD},Town,County,Role\n1,Ada,Testa,Leeds,Kent,Carer\n2,Ben,Mock,${cells}\n`,
    );
    expect(lines()[1]).toBe(`2|Ben|Mock|${line}`);
  });

  test.each([
    ['Mobile', '07700900101', '2,Ben,Mock', 'mobile repeats another carer’s'],
    ['Email', 'ada@example.org', '2,Ben,Mock', 'email repeats another carer’s'],
    ['Account number', '12345678', '2,Ben,Mock', 'bank account number repeats another carer’s'],
    ['Mobile', '07700900101', 'ditto,ditto,ditto', ''],
    ['Home phone', '01632960001', '2,Ben,Mock', ''],
  ])('a ditto under the %s %s, in the row %s, has the problem %j', (heading, value, who, cause) => {
    const { causes } = openDraft(`${HEAD},${heading}\n1,Ada,Testa,${value}\n${who},as above\n`);
    expect(causes()).toEqual(['', cause]);
  });

  test('a nickname is never taken from the row above', () => {
    expect(linesOf('Known as', 'Addy', 'As above')).toEqual(['Addy', undefined]);
  });

  test('five digits are Excel’s number for a day, unless the column has dates of six digits', () => {
    expect(linesOf('Start date', '41120', '45352')).toEqual(['2012-07-30', '2024-03-01']);
    expect(linesOf('Start date', '41120', '250324', '45352')).toEqual([undefined, undefined, '2024-03-01']);
  });

  test('a ditto is the cell above in the file, whatever is filtered out', () => {
    const { choose, lines } = openDraft(
      `${HEAD},Town\n1,Ada,Testa,Leeds\n2,Ben,Mock,Otley\n3,Cy,Fake,ditto\n`,
    );
    choose({ conditions: [{ heading: 'Town', test: 'is', texts: ['Otley'] }] });
    expect(lines()).toEqual(['2|Ben|Mock|Otley', '3|Cy|Fake|Otley']);
  });

  test.each([
    [
      ['101.0', '102.0'],
      ['101', '102'],
    ],
    [
      ['999', '"1,234"', '"1,235.00"'],
      ['999', '1234', '1235'],
    ],
    [
      ['"101,0"', '"1,000"'],
      ['101', '1000'],
    ],
    [
      ['10.10', '11.0'],
      ['10.10', '11.0'],
    ],
    [
      ['"1,23"', '"1,234"'],
      ['1,23', '1,234'],
    ],
  ])('staff IDs %j are %j', (cells, ids) => {
    const { values } = openDraft(`${HEAD}\n${cells.map((id) => `${id},Ada,Testa\n`).join('')}`);
    expect(values().map(({ external_id }) => external_id)).toEqual(ids);
  });

  test('a phone number, a bank number and a house number lose their decimals too', () => {
    expect(linesOf('Mobile', '7700900101.0', '447700900102.0')).toEqual(['07700900101', '+447700900102']);
    expect(linesOf('Account number', '12345678.0')).toEqual(['12345678']);
    expect(linesOf('House number,Street', '14.0,High Street')).toEqual(['14 High Street']);
  });

  const bookOf = (dates: string[]) =>
    workbookOf({ Staff: `${HEAD},DOB\n${dates.map((date, n) => `${n},Ada,Testa,${date}`).join('\n')}` });
  const born = (...dates: string[]) => openDraft(bookOf(dates));

  test.each([
    ['swap', '1980-04-03'],
    ['keep', '1980-03-04'],
  ])('half-swapped dates are asked about once, and %s gives %s', (swappedDates, dob) => {
    const { draft, choose, values } = born('1980-03-04', '25/06/1981', '1982-11-11');
    expect(draft.view().questions).toMatchObject([{ kind: 'swappedDates' }]);
    choose({ swappedDates });
    expect(draft.view().questions).toEqual([]);
    expect(values().map((one) => one.dob)).toEqual([dob, '1981-06-25', '1982-11-11']);
  });

  const HALF_SWAPPED = ['1980-03-04', '25/06/1981', '1982-05-06', '19/01/1983'];

  test.each(['1999-07-21', '03.04.1991'])(
    'a date typed in since, %s, hides nothing and is not swapped',
    (typed) => {
      const { draft, choose, values } = born(...HALF_SWAPPED, typed);
      expect(draft.view().questions).toMatchObject([{ kind: 'swappedDates' }]);
      choose({ swappedDates: 'swap' });
      expect(values().map(({ dob }) => dob)).toEqual([
        '1980-04-03',
        '1981-06-25',
        '1982-06-05',
        '1983-01-19',
        expect.stringMatching(/1999-07-21|1991-04-03/),
      ]);
    },
  );

  test.each([
    [HALF_SWAPPED, '1980-04-03', 0],
    [['1980-03-04', '25/06/1981', '1982-05-06', '1999-07-21'], '1980-03-04', 1],
    [['1980-04-03', '1981-06-25', '1982-06-05', '1983-01-19'], '1980-04-03', 0],
  ])('a job that swaps dates back reads %j from %s, with %i questions', (dates, dob, questions) => {
    const first = born(...HALF_SWAPPED);
    first.choose({ swappedDates: 'swap' });
    const { draft, values } = openDraft(bookOf(dates), { recipe: first.draft.recipe() });
    expect([values()[0].dob, draft.view().questions.length]).toEqual([dob, questions]);
  });

  test.each([
    [['1980-03-04', '25/06/1981', '1982-11-20']],
    [['1980-03-04', '25/06/1981', '03/04/1982']],
    [['1980-03-04', '1981-06-05']],
    [['1980-03-01', '1981-06-01', '1982-04-01', '1983-09-20', '25/06/1981', '26/06/1981']],
    [['1980-03-03', '25/06/1981']],
  ])('%j were not swapped, even if the command is told to swap dates back', (dates) => {
    const { draft, choose, values } = born(...dates);
    expect(draft.view().questions).toEqual([]);
    choose({ swappedDates: 'swap' });
    expect(values()[0].dob).toBe(dates[0]);
  });
});

describe('rows that are nobody', () => {
  test.each([
    ['EXAMPLE,Jane,Smith,', 'example'],
    ['100,Jane,Smith,Delete this row before sending', 'example'],
    ['e.g. 100,Jane,Smith,', 'example'],
    ['4,VACANT,VACANT,', 'vacancy'],
    ['4,Vacant,Post,', 'vacancy'],
    ['4,TBC,TBC,', 'vacancy'],
    ['4,Vacancy,Nights,', 'vacancy'],
    ['4,To Be,Confirmed,', 'vacancy'],
    ['4,Night Carer,Vacancy,', 'vacancy'],
    ['000,Example,Example,', 'example'],
    ['SAMPLE001,Jane,Smith,', 'example'],
    ['100,Jane,Smith (example),', 'example'],
    ['100,Firstname,Lastname,', 'example'],
    ['100,Jane,Smith,EXAMPLE - please delete', 'example'],
  ])('%s is passed over as an %s, and can be brought back', (line, kind) => {
    const { skipped, choose, rows } = openDraft(`${HEAD},Notes\n${line}\n101,Ada,Testa,\n`);
    expect(skipped()).toEqual([`2 ${kind}`]);
    choose({ broughtBack: [2] });
    expect(rows()).toHaveLength(2);
  });

  test.each([
    'EG1,Sam,Sample,',
    '4,Eve,Example,Sets a good example',
    '4,TBC,Testa,',
    '4,Ada,Vacant,',
    'SAMPLE01,Sam,Sample,',
    '4,Jo,Mock,Remove before 9am calls',
    '4,Jo,Mock,Please remove me from Sundays',
  ])('%s is a carer', (line) =>
    expect(openDraft(`${HEAD},Notes\n${line}\n101,Ada,Testa,\n`).skipped()).toEqual([]),
  );
});

describe('a file that was cut short', () => {
  const top = `${HEAD},Town\n1,Ada,Testa,Leeds\n`;
  test.each([
    [`${top}2,Ben,Moc`, true],
    [`${top}2,Ben,Moc`.replaceAll(',', '\t'), true],
    [`${top}"2","Ben","Mock","Lee`, true],
    [`Town,${HEAD}\nLeeds,1,Ada,Testa\nLee`, true],
    [`${top}2,Ben,Mock\n`, false],
    [`${top}2,Ben,Mock,`, false],
    [`${top}2,Ben,Mock,`.replaceAll(',', '\t'), false],
    [`${top}Total: 1`, false],
    [`Town,${HEAD}\nLeeds,1,Ada,Testa\nLeeds,Total: 1`, false],
    [`${top}3,Cy,Fake\n2,Ben,Mock`, false],
  ])('%j: %s', (file, isCutShort) => {
    const { draft, causes } = openDraft(file);
    expect(draft.view().isCutShort).toBe(isCutShort);
    expect(causes().at(-1)).toMatch(isCutShort ? /^the file stops in the middle of a row/ : /^$/);
  });
});
