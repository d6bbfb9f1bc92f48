import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { openDraft } from '../../../tests/support/test-draft.ts';

const HEAD = 'Staff ID,First name,Surname';

function merged(text: string, ...ranges: string[]): Uint8Array {
  const sheet = utils.aoa_to_sheet(text.split('\n').map((line) => line.split(',')));
  const book = utils.book_new({ ...sheet, '!merges': ranges.map(utils.decode_range) }, 'Staff');
  return write(book, { type: 'buffer' });
}

describe('headings', () => {
  const kin = `Employee,,,Next of kin,,Work\n${HEAD},Mobile,Email,Start date\n1,Ada,Testa,07700 900999,kin@example.org,2020-04-01`;
  const phones = `${HEAD},Telephone,\n,,,Home,Mobile\n1,Ada,Testa,01632 960001,07700 900123`;

  test.each<[string, string | Uint8Array, string]>([
    ['under somebody else’s group', merged(kin, 'A1:C1', 'D1:E1'), '1|Ada|Testa|2020-04-01'],
    ['under that group, saved as CSV', kin, '1|Ada|Testa|2020-04-01'],
    ...['Next of kin details (in case of emergency)', 'Emergency contact 01', 'Guarantor'].map((group) => [
      `under “${group}”, past a blank row`,
      `Employee,,,${group}\n\n${HEAD},Mobile\n1,Ada,Testa,07700 900999`,
      '1|Ada|Testa',
    ]),
    [
      'after somebody else’s group',
      'Next of kin,,Employee\nName,Mobile,Staff ID,Name,Mobile\nKit Kin,07700 900999,1,Ada Testa,07700 900123',
      '1|Ada|Testa|07700 900123',
    ],
    ...['Acme,,,Bank Staff', 'Report:,Emergency contacts', 'Branch,North,Manager,Jo Mock'].map((title) => [
      `under the title “${title}”`,
      `${title}\n${HEAD},Mobile\n1,Ada,Testa,07700 900123`,
      '1|Ada|Testa|07700 900123',
    ]),
    ...['PERNR,VORNA,NACHN,TELNR', 'e.g. 123,e.g. John,e.g. Smith,07700 900000'].map((second) => [
      `followed by “${second}”`,
      `${HEAD},Mobile\n${second}\n1,Ada,Testa,07700 900123`,
      '1|Ada|Testa|07700 900123',
    ]),
    [
      'under the bank’s',
      `,,,Bank,\n${HEAD},Address,Sort code\n1,Ada,Testa,1 Bank St,000011`,
      '1|Ada|Testa|000011',
    ],
    [
      'merged over two rows',
      merged(phones, 'A1:A2', 'B1:B2', 'C1:C2', 'D1:E1'),
      '1|Ada|Testa|07700 900123|01632 960001',
    ],
    ['over two rows, saved as CSV', phones, '1|Ada|Testa|07700 900123|01632 960001'],
    [
      'wrapped',
      'Staff,First,Last,Date of,Mobile\nNumber,Name,Name,Birth,Allowance\n1,Ada,Testa,1990-04-01,25',
      '1|Ada|Testa|1990-04-01',
    ],
    [
      'wrapped where they are long',
      'Payroll,,,Date of\nNumber,Forename,Surname,Birth\n1,Ada,Testa,1990-04-01',
      '1|Ada|Testa|1990-04-01',
    ],
    [
      'followed by field names',
      `${HEAD},Town\nemployee_no,first_name,last_name,cf_7\n1,Ada,Testa,Upton`,
      '1|Ada|Testa|Upton',
    ],
    [
      'under a title with two parts',
      `Training report,,Printed by: manager\n${HEAD},Mobile\n1,Ada,Testa,07700 900123`,
      '1|Ada|Testa|07700 900123',
    ],
    [
      'above a first carer whose values are like headings',
      `${HEAD},Title,Location\n1,Ada,Testa,Mrs,Home`,
      '1|Ada|Testa|Mrs|Home',
    ],
  ])('%s give one carer, with only their own details', (_, file, line) => {
    expect(openDraft(file).lines()).toEqual([line]);
  });
});

describe('rows that are not carers', () => {
  test.each([
    ['Total,,,30', 'total'],
    ['Riverside total,,,30', 'total'],
    [',Grand Total,,30', 'total'],
    [',,,30', 'total'],
    ['(2 rows affected)', 'total'],
    ['Number of employees: 2', 'total'],
    ['Hilltop', 'label'],
    ['Branch:,Hilltop', 'label'],
    ['Printed by,Pat,Office,01/04/2026', 'label'],
    ['Checked by,Pat,Office', 'label'],
    ['Carried forward,,,30', 'label'],
    ['2,Grand,Total,30', 'total'],
    ['Page 1 of 3', 'label'],
    ['Dept 10,Home,Care', 'label'],
    ['Acme Care Ltd,Staff List,Page 2', 'label'],
    ['01/01/2027 10:32,Acme,Payroll', 'label'],
    ['***END OF FILE***', 'label'],
    ['-----,------,=====', 'rule'],
    [`${HEAD},Hours`, 'headings'],
    ['STAFF ID,Forename,Last name', 'headings'],
  ])('%s is passed over, wherever it is, and can be brought back', (line, kind) => {
    const { draft, lines, skipped, choose, rows } = openDraft(
      `${HEAD},Hours\n${line}\n1,Ada,Testa,10\n2,Ben,Mock,20\n${line}`,
    );
    expect(lines()).toEqual(['1|Ada|Testa', '2|Ben|Mock']);
    expect(skipped()).toEqual([`2 ${kind}`, `5 ${kind}`]);
    expect(draft.view().notes[0]).toMatch(/^Passed over as not carers: 2 .* in rows 2 and 5\.$/);
    choose({ broughtBack: [5] });
    expect(rows().map(({ row }) => row)).toEqual([3, 4, 5]);
  });

  test.each(['Total,2 employees,30', '2,Total employees,30', '2,TOTAL,30', '2,Employees,30'])(
    'nor is %s, beside full names',
    (line) => {
      expect(openDraft(`Staff ID,Name,Hours\n1,Ada Testa,10\n${line}`).lines()).toEqual(['1|Ada|Testa']);
    },
  );

  test('a subtotal with a number is told from a carer called Total by its sum', () => {
    const file = 'Staff ID,Name,Hours\n1,Ada Testa,10\n2,Ben Mock,20\n10,Hilltop Total,30\n3,Tom Total,15';
    expect(openDraft(file).lines()).toEqual(['1|Ada|Testa', '2|Ben|Mock', '3|Tom|Total']);
  });

  test.each([
    ['LEAVERS', '', '', ['1', '3']],
    ['Former staff', '', '', ['1', '3']],
    ['Old Town', '', '', ['1', '2', '3']],
    ['Leavers are shown in red', '', '', ['1', '2', '3']],
    ['LEAVERS', ',Status', ',Left', ['1', '2', '3']],
  ])('the section “%s”%s is read only if its people may still work here', (title, heading, cell, ids) => {
    const file = `${HEAD}${heading}\n1,Ada,Testa\n${title}\n2,Ben,Mock${cell}\nHilltop\n3,Cy,Sham`;
    expect(
      openDraft(file)
        .values()
        .map(({ external_id }) => external_id),
    ).toEqual(ids);
  });

  test('a summary under the list is passed over', () => {
    const file = 'Staff ID,Name,Hours\n1,Ada Testa,10\n\nCode,Department,Total\n10,Home Care,10';
    expect(openDraft(file).skipped()).toEqual(['4 total', '5 total']);
  });

  test('a title and wrapped headings are passed over on every page', () => {
    const top = (page) => `R12,Employee,List,Page ${page}\nStaff,First,Last\nNumber,Name,Name`;
    const { lines } = openDraft(`${top(1)}\n1,Ada,Testa\n${top(2)}\n2,Ben,Mock`);
    expect(lines()).toEqual(['1|Ada|Testa', '2|Ben|Mock']);
  });

  test('a second list is read by its own headings', () => {
    const file = `${HEAD}\n1,Ada,Testa\nStaff ID,Last name,First name\n2,Mock,Ben\n${HEAD}\n3,Cy,Fake`;
    expect(openDraft(file).lines()).toEqual(['1|Ada|Testa', '2|Ben|Mock', '3|Cy|Fake']);
  });

  test.each([
    ['TBC,Cy,Fake', 'no staff ID'],
    ['3,Tom,Total', ''],
    ['TOTAL3,Paige,Report', ''],
    ['3,Count,Fake', ''],
    [',Tom,Total', 'no staff ID'],
    ['3,,Total', 'no first name'],
    ['3', 'no first name,no surname'],
    [',Cy', 'no staff ID,no surname'],
  ])('%s is a carer, with any problem that they have', (line, causes) => {
    expect(openDraft(`${HEAD}\n1,Ada,Testa\n2,Ben,Mock\n${line}\n`).causes()).toEqual(['', '', causes]);
  });
});

test('struck rows are asked about, and struck text is pointed out', () => {
  const page = `<table><tr><th>Staff ID<th>First name<th>Surname
    <tr><td><s>1</s><td><s>Ben</s><td><s>Leaver</s><tr><td>2<td>Cy<td><s>Old</s> New</table>`;
  const { draft, choose, rows } = openDraft(page);
  expect(draft.view().questions).toMatchObject([{ kind: 'struckRows' }]);
  choose({ struckRows: 'skip' });
  expect(rows()).toMatchObject([{ values: { lastname: 'New' }, warnings: [{ field: 'lastname' }] }]);
});

test('a page’s styles strike rows, and a table that lays out one cell is that cell’s text', () => {
  const page = `<form><style>.xl65 {text-decoration: line-through}</style><table><tr><th>Staff ID<th>Town<th>Name
    <tr class=xl65><td>1<td>Upton<td>Ben Leaver<tr><td>2<td><table><tr><td>Downton</table><td>Cy Fake</table>`;
  const { choose, lines } = openDraft(page);
  choose({ struckRows: 'skip' });
  expect(lines()).toEqual(['2|Cy|Fake|Downton']);
});

test.each([
  [`${HEAD},Notes,\n1,Ada,Testa,"tall\n2,Ben,Mock\n3,Cy,Fake,6ft 2"`, 'other rows inside a cell'],
  ['Staff ID,Name,Address\n1,Ada Testa,"1 High St\nUpton, Leeds, LS1 1AA"', ''],
])('a cell of several lines holds rows only if they start like rows: %j', (file, cause) => {
  expect(openDraft(file).causes()).toEqual([cause]);
});

test('pasted cells are read with their headings or without', () => {
  const pasted = (text: string) => openDraft(text, { isPasted: true }).draft.view();
  expect(pasted('Staff ID\tSurname\n1\tTesta')).toMatchObject({ headingRow: 1, rowCount: 1 });
  expect(pasted('1\tAda\tTesta\n2\tBen\tMock')).toMatchObject({ headingRow: 0, rowCount: 2 });
});

test.each([
  [`${HEAD},,${HEAD}\n1,Ada,Testa,,2,Ben,Mock`, true],
  [`North,,,South\n${HEAD},${HEAD}\n1,Ada,Testa,2,Ben,Mock\n3,Cy,Fake`, true],
  [`${HEAD},${HEAD}\n1,Ada,Testa,1,Ada,Testa`, false],
  [`Employee,,,Line manager\n${HEAD},${HEAD}\n1,Ada,Testa,2,Ben,Mock`, false],
  [`${HEAD},First name,Surname\n1,Ada,Testa,Kit,Kin`, false],
])('a second list beside the first is never dropped without a word: %j', (file, isRefused) => {
  expect(openDraft(file).draft.view().mappingProblems).toEqual(
    isRefused ? [expect.stringContaining('side by side')] : [],
  );
});
