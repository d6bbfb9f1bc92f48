import { describe, expect, test } from 'vitest';
import { openDraft, workbookOf } from '../../../tests/support/test-draft.ts';

// What a cell or a row means can depend on the columns beside it and the rows above it.

const HEAD = 'Staff ID,First name,Surname';
const [ADA, BEN] = ['1,Ada,Testa', '2,Ben,Mockford'];
const BOTH = ['1|Ada|Testa', '2|Ben|Mockford'];

const sheetOf = (headings: string, ada: string, ben = ada) =>
  openDraft(`${HEAD},${headings}\n${ADA},${ada}\n${BEN},${ben}\n`);

test.each([
  ['Adress,Postcod,Moblie no,Mobil', '1 Mock Road,ZZ1 1ZZ,,07700 900101', 'address,phone_mobile,postcode'],
  ['UK mobile,Post held,Notes / Actions', '07700 900101,Carer,None yet', 'comment,phone_mobile,position'],
  ['Locality', 'Upton', 'area'],
  ['Street,Locality', '1 Mock Road,Upton', 'address,town'],
  ['Secondary phone', '01632 960001', 'phone_home'],
  ['Secondary phone', '07700 900101', ''],
  ['When were you born?', '25/04/1990', 'dob'],
  ['Best number to reach you on', '07700 900101', 'phone_mobile'],
  ['ORIG_START_DT,LOC_DESC', '25/04/2020,Upton', 'date_start,location'],
  ['When did you pass your driving test?,Tender', '25/04/2010,Yes', ''],
  ['Line manager,Email', 'Pat Other,pat.other@example.com', ''],
  ['Line manager,Email', 'Pat Other,ada@example.com', 'primary_email'],
  ['Bank name,Branch', 'Mock Bank,Upton', ''],
  ['Bank name,Sort code,Branch', 'Mock Bank,990001,Upton', 'bank_sort_code,branch'],
  ['Visa type,Start date,Expiry date', 'Skilled,25/04/2024,25/04/2029', ''],
  ['DBS number,Start date,Status', '001234567890,25/04/2024,Active', 'date_start,status'],
  ['Course,Start date,Status,Location', 'First aid,25/04/2024,Done,Room 2', ''],
  ['Course,Mobile', 'First aid,07700 900101', 'phone_mobile'],
  ['Current employer,Current job title', 'Mock Stores,Cashier', ''],
  ['Most recent employer,Position held', 'Mock Stores,Cashier', ''],
  ['Bank,Branch', 'Mock Bank,Upton', ''],
  ['Status', 'NOCHANGE', ''],
  ['Status', 'Bank', 'status'],
  ['Bank,Branch', 'Yes,Upton', 'branch'],
  ['Postcode,Region', 'ZZ1 1ZZ,Kent', 'county,postcode'],
  ['Postcode,Region', 'ZZ1 1ZZ,North Upton', 'area,postcode'],
  ['Contact 1 name,Contact 1 mobile', 'Pat Other,07700 900101', ''],
  ['Contact name,Contact number', 'Pat Other,07700 900101', ''],
  ['Contact number,Contact name', '07700 900101,Pat Other', 'phone_mobile'],
  ['Address,,Postcode', '1 Mock Road,Upton,ZZ1 1ZZ', 'address,postcode,town'],
  ['Address,,Mobile', '1 Mock Road,Has a dog,07700 900101', 'address,phone_mobile'],
  // Grammar changes nothing.
  ['4. Which office are you based at?,With us since', 'Upton,25/04/2020', 'date_start,location'],
  ['Are you male or female?,Do you have a mobile?', 'Female,', 'sex'],
  ['Start date (first shift),Leave start date', '25/04/2020,25/04/2026', 'date_start'],
  // Words that no rule knows are ignored only after a slash, or where the values leave no doubt.
  ['Notes / updates,S/C', 'None yet,99-00-01', 'bank_sort_code,comment'],
  ['Postcode (office),Status (RTW),Notes (medical)', 'ZZ1 1ZZ,Settled,None', ''],
  ['Date of entry to UK,Start date (NVQ),Which country are you from?', '25/04/2020,25/04/2021,Ghana', ''],
  ['Induction start date,Checked,Phone issued (date)', '25/04/2020,25-04-20,25/04/2020', ''],
  ['Last job title,Birth certificate date,Checked by', 'Care Assistant,25/04/1990,MS', ''],
  ['Son’s mobile,Family mobile,Phone (Mum)', '07700 900101,07700 900102,07700 900103', ''],
  ['Son first name,Son surname,Son mobile', 'Jo,Testa,07700 900101', ''],
  ['Mobile (no longer used)', '07700 900101', ''],
  ['Family email,Religion', 'jo.testa@example.com,Prefer not to say', ''],
])('the columns %s, holding %s, give the carer: %s', (headings, cells, fields) => {
  const mapped = sheetOf(headings, cells).draft.view().mapping.slice(3);
  expect(
    mapped
      .map(({ field }) => field)
      .sort()
      .join(),
  ).toBe(fields);
});

test.each([
  ['XW_REF,XW_FNAME,XW_SNAME', BOTH],
  ['Staff number (on your payslip),First name,Surname (CAPS)', BOTH],
  ['Delegate ID,Delegate first name,Delegate surname', BOTH],
  ['Staff ID,Client first name,Client surname', ['1', '2']],
  ['Staff ID,SU forename,SU surname', ['1', '2']],
])('the other words of %s are ignored, unless they name somebody else', (headings, lines) => {
  expect(openDraft(`${headings}\n${ADA}\n${BEN}\n`).lines()).toEqual(lines);
});

test.each([
  ['Date,Client ID,Title,Forename,Surname', '04/01/2027,90#,Mrs,Olive,Older#', ''],
  ['Carer ID,Name,Address,Carer', 'C#,Olive Older,1 Mock Road,Ada Testa', 'external_id'],
  ['Ref,First name,Surname,Main carer', '90#,Olive,Older,Ada Testa', ''],
  ['ID,Surname,Carer ID', '90#,Older#,C%', ''],
  ['ID,Surname,Staff code', '90#,Testa#,CA', 'external_id,lastname'],
  ['Staff ID,Client ID,Surname', '#,900,Testa', 'external_id,lastname'],
  ['Client ID,Staff ID,Surname', '90#,#,Testa', 'external_id,lastname'],
  ['Staff ID,Surname,Employee', '#,Testa,TESTA Ada', 'external_id,firstname,lastname'],
  ['Staff ID,Name,Employee', '#,Ada Testa,Full Time', 'external_id,firstname,lastname'],
  ['Staff ID,Staff name,Name', '#,Ada Testa,Pat Other', 'external_id,firstname,lastname'],
])('names that may be clients’ are not mapped: %s, with rows like %s, gives %j', (headings, row, fields) => {
  const rows = [1, 2, 3, 4, 5, 6].map((n) => row.replaceAll('#', `${n}`).replace('%', `${n % 2}`));
  const { mapping, mappingProblems } = openDraft([headings, ...rows].join('\n')).draft.view();
  expect(mapping.map(({ field }) => field).join()).toBe(fields);
  expect(mappingProblems.join().includes('may hold clients’ names')).toBe(!fields.includes('lastname'));
});

test.each([
  [
    'Absence type,Start date,End date',
    'Sick,25/04/2024,26/04/2024',
    'Sick,25/04/2024,26/04/2024',
    [false, false],
  ],
  ['Start date,End date,Pay period', '21/04/2024,27/04/2024,3', '21/04/2024,27/04/2024,3', [false, false]],
  ['Start date,End date,Pay period', '21/04/2020,27/04/2024,3', '21/04/2020,31/12/9999,3', [true, true]],
  ['Start date,End date', '21/04/2020,27/04/2024', '21/04/2020,27/04/2024', [true, true]],
  ['Started,Left', '21/04/2020,27/04/2024', '21/04/2020,', [true, true]],
  ['Started,Leave', '21/04/2020,27/04/2024', '21/04/2020,', [true, false]],
  ['Started,Left', '21/04/2020,12 days', '21/04/2020,', [true, false]],
])('%s, holding %s and %s, are a start date and a leaving date: %j', (headings, ada, ben, expected) => {
  const { mapping, leavingColumn } = sheetOf(headings, ada, ben).draft.view();
  expect([mapping.some(({ field }) => field === 'date_start'), leavingColumn !== null]).toEqual(expected);
});

test.each([
  ['Mobile,New mobile', '07700 900102,', '07700 900102'],
  ['Mobile no,New mobile', '07700 900102,no change', '07700 900102'],
  ['Mobile,New mobile', '07700 900102,07700 900202', '07700 900202'],
  ['Old mobile,New mobile', '07700 900102,', undefined],
  ['New mobile,Next of kin,Mobile', ',Pat Other,07700 900102', undefined],
])('under %s, a row with %s has the mobile %s', (headings, cells, mobile) => {
  expect(sheetOf(headings, cells).values()[0].phone_mobile).toBe(mobile);
});

test.each([
  ['DOB (MM/DD/YYYY)', '03/04/1990', '1990-03-04'],
  ['DOB (dd/mm/yyyy),Report date', '03/04/1990,06/25/2020', '1990-04-03'],
  ['DOB,DBS date', '03/04/1990,25/06/2020', '1990-04-03'],
  ['DOB,Reference', '03/04/1990,06-25-20', '1990-04-03'],
  ['DOB,DBS date', '03/04/1990,06/25/2020', undefined],
  ['DOB,DBS date (mm/dd/yy)', '03/04/1990,06/05/20', undefined],
])('under %s, %s is a birth on %s, and otherwise a question', (headings, cells, dob) => {
  const { draft, values } = sheetOf(headings, cells);
  expect(values()[0].dob).toBe(dob);
  expect(draft.view().questions.map(({ kind }) => kind)).toEqual(dob ? [] : ['dateOrder']);
});

test.each([
  ['Active', 'Yes', 'No', ['3 leaver']],
  ['is_active', 'TRUE', 'FALSE', ['3 leaver']],
  ['Leaver?', '', 'Y', ['3 leaver']],
  ['Active,Status', 'Yes,Active', 'No,Left', []],
  ['Active,Status', 'Yes,Active', 'No,', ['3 leaver']],
  ['Active,Leaving date', 'No,20/02/2020', 'No,', ['3 leaver']],
  ['Still employed?', 'Yes', 'No', ['3 leaver']],
  ['Active Y/N', 'Y', 'N', ['3 leaver']],
  ['Leaver', '', 'X', ['3 leaver']],
  ['Active', 'X', 'X', []],
  ['Driver', 'Yes', 'No', []],
  ['Left', '12 days', '1', []],
])('%s, with %s for Ada and %s for Ben, passes over %j', (headings, ada, ben, skipped) => {
  expect(sheetOf(headings, ada, ben).skipped()).toEqual(skipped);
});

test.each([
  ['Leavers', ['1003 leaver']],
  ['Old Town', []],
])('on a second tab called %s, a row with no leaving date is passed over as %j', (name, skipped) => {
  const tab = (rows: string) => `${HEAD},Leaving date\n${rows}`;
  const draft = openDraft(
    workbookOf({ Staff: tab('3,Cy,Sham,'), [name]: tab(`${ADA},20/02/2020\n${BEN},`) }),
  );
  draft.choose({ moreSheets: [name] });
  expect(draft.skipped()).toEqual(skipped);
});

describe('a second list under the first', () => {
  const under = (rows: string) => openDraft(`${HEAD}\n${ADA}\n\n${rows}\n`);

  test('is lined up by its own headings, in any words', () => {
    expect(under('Payroll No,Last Name,Forename\n2,Mockford,Ben').lines()).toEqual(BOTH);
  });

  test.each(['Leavers: none', 'Red = left'])('is read after the remark %s and a blank row', (remark) => {
    expect(under(`${remark}\n\n${BEN}`).lines()).toEqual(BOTH);
  });

  test.each([
    'Clients\nClient ID,First name,Surname\n901,Olive,Older',
    'Service user ref,First name,Surname\n901,Olive,Older',
    'Customer list\n\n901,Olive,Older',
    'LEAVERS\n\n9,Gil,Gone',
    ',Leavers\n9,Gil,Gone',
    `Leavers 2026\n\n${HEAD}\n9,Gil,Gone`,
    'Key\nML,Maternity,Leave',
  ])('is passed over if it is not of carers, as far as the next blank row: %s', (rows) => {
    expect(under(`${rows}\n\n${BEN}`).lines()).toEqual(BOTH);
  });
});

test.each([
  ['a workbook', workbookOf({ Staff: [HEAD, ADA, BEN].join('\n').replaceAll(',', ';') })],
  ['a CSV file', [HEAD, ADA, BEN].map((line) => `"${line}"\n`).join('')],
])('a list that Excel has saved in one column of %s is split', (_, file) => {
  expect(openDraft(file).lines()).toEqual(BOTH);
});

test.each([
  ['Client list', 1],
  ['Service users 2026', 1],
  ['Client: Mock Care', 0],
  ['Client care team', 0],
])('a list under the title %s has %i problems', (title, count) => {
  const { mappingProblems } = openDraft(`${title}\n${HEAD}\n${ADA}\n${BEN}\n`).draft.view();
  expect(mappingProblems).toEqual(Array(count).fill(expect.stringContaining('lists clients')));
});

test('a new status of Pending is not taken for an empty cell', () => {
  const { values } = sheetOf('Status,New status', 'Active,Pending', 'Active,');
  expect(values().map(({ status }) => status)).toEqual(['Pending', 'Active']);
});

test('a heading that was merged over two rows is read from the upper one', () => {
  const { lines } = openDraft(
    `Staff ID,Employee,,Next of kin\n,First name,Surname,Mobile\n${ADA},07700 900101\n`,
  );
  expect(lines()).toEqual(['1|Ada|Testa']);
});

test.each([
  ['Name', 'Testa Ada', 'Mockford Ben', true],
  ['Name', 'Ada Testa', 'Ben Mockford', false],
  ['Name', '"Testa, Ada"', '"Mockford, Ben"', false],
  ['Name (Surname First)', 'Testa Ada', 'Mockford Ben', false],
])(
  '%s, holding %s and %s, is asked about beside emails that start with first names: %s',
  (heading, ada, ben, isAsked) => {
    const { draft, values } = openDraft(
      `Staff ID,${heading},Email\n1,${ada},ada.testa@example.com\n2,${ben},ben.mockford7@example.com\n`,
    );
    expect(draft.view().mappingProblems).toEqual(isAsked ? [expect.stringContaining('surname first')] : []);
    if (!isAsked) expect(values()[0]).toMatchObject({ firstname: 'Ada', lastname: 'Testa' });
  },
);

test('damage that a program has made to look like a value is not sent as one', () => {
  const { values, causes } = openDraft(
    `${HEAD},Mobile\n1,Ada,Testa_x000D_,447701000000\nAgency,Ben,Mockford,447700900000\n`,
  );
  expect(causes()).toEqual(['mobile shortened by Excel', 'no staff ID']);
  expect(values()).toMatchObject([{ lastname: 'Testa' }, { phone_mobile: '+447700900000' }]);
});

test.each([
  [['1041', '1077'], true],
  [['C1', 'C2'], true],
  [['1', '2'], false],
])('a first column headed “No.” that holds %j is the staff ID: %s', ([ada, ben], isStaffId) => {
  const { draft } = openDraft(`No.,First name,Surname\n${ada},Ada,Testa\n${ben},Ben,Mockford\n`);
  expect(draft.view().mapping.some(({ field }) => field === 'external_id')).toBe(isStaffId);
});
