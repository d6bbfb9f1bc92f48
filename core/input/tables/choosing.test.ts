import { utils, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { openDraft, workbookOf } from '../../../tests/support/test-draft.ts';
import { withStep } from '../../contract/mapping.ts';

const HEAD = 'Staff ID,First name,Surname';

describe('several rows for one carer', () => {
  /** The rows that would be sent, and the causes of any problems. */
  function outcome(heading: string, lines: string[], repeatedRows = null) {
    const { rows, choose } = openDraft(`${HEAD},${heading}\n${lines.join('\n')}\n`);
    choose({ repeatedRows });
    return rows()
      .filter(({ mergedInto }) => !mergedInto)
      .map(({ values, errors }) => errors[0]?.cause ?? Object.values(values).slice(2).join('|'));
  }
  const CLASH = Array(2).fill('same staff ID with different details');
  const posts = ['1,Ada,Testa,Carer,01/03/2024,07700900101', '1,Ada,Testa,Cook,02/01/2020,TBC'];

  test('are merged unasked where they do not disagree', () => {
    const lines = ['1,Ada,Testa,Leeds,,Moving and handling', '1,ADA,Testa,,07700900101,First aid'];
    expect(outcome('Town,Mobile,Course', lines)).toEqual(['Testa|07700900101|Leeds']);
    expect(outcome('DOB', ['1,Ada,Testa,01/02/1990', '1,Ada,Testa,1 Feb 1990'])).toEqual([
      'Testa|1990-02-01',
    ]);
    expect(outcome('Postcode', ['1,Ada,Testa,LS1 4AB', '1,Ada,Testa,LS14AB'])).toEqual(['Testa|LS1 4AB']);
  });

  test.each([
    [null, CLASH],
    ['first', ['Testa|07700900101|Carer']],
    ['last', ['Testa|07700900101|Cook']],
    ['latest:from', ['Testa|07700900101|Carer']],
  ])('are settled by the rule %s', (rule, expected) => {
    expect(outcome('Job title,From,Mobile', posts, rule)).toEqual(expected);
  });

  test.each([
    ['From,End date', '01/03/2020,', '01/03/2024,30/06/2024', 'Carer'],
    ['From,End date', '01/03/2020,29/02/2024', '01/03/2024,30/06/2024', 'Cook'],
    ['Effective date', '01/03/2020', '01/03/2090', 'Carer'],
    ['Expires', '01/03/2020', '01/03/2090', 'Cook'],
  ])('by the latest %s, of %s and %s, are the current post: %s', (headings, carer, cook, position) => {
    const lines = [`1,Ada,Testa,Carer,${carer}`, `1,Ada,Testa,Cook,${cook}`];
    const rule = `latest:${headings.split(',')[0]}`;
    expect(outcome(`Job title,${headings}`, lines, rule)).toEqual([`Testa|${position}`]);
  });

  test('keep a carer’s latest status, though its row has a leaving date', () => {
    const lines = ['1,Ada,Testa,Active,01/02/2020,', '1,Ada,Testa,Left,01/06/2026,30/06/2026'];
    expect(outcome('Status,Effective date,Leaving date', lines, 'latest:Effective date')).toEqual([
      'Testa|Left',
    ]);
  });

  test.each([
    ['two people', ['1,Ada,Testa,Carer,01/03/2024', '1,Ben,Testa,Cook,02/01/2020']],
    ['two surnames and no proof', ['1,Ada,Testa,Carer,01/03/2024', '1,Ada,Mock,Cook,02/01/2020']],
    ['one date', ['1,Ada,Testa,Carer,01/03/2024', '1,Ada,Testa,Cook,01/03/2024']],
    ['a missing date', ['1,Ada,Testa,Carer,01/03/2024', '1,Ada,Testa,Cook,']],
  ])('are not settled where they have %s', (_, lines) => {
    expect(outcome('Job title,From', lines, 'latest:From')).toEqual(CLASH);
  });

  test('are not looked for among rows whose staff ID is a placeholder', () => {
    expect(outcome('Town', ['TBC,Ada,Testa,Leeds', 'TBC,Ada,Testa,'])).toEqual([
      'no staff ID',
      'no staff ID',
    ]);
  });

  test('never mix two addresses or two bank accounts', () => {
    const lines = ['1,Ada,Testa,1 Old Road,Kent,11111111,000011', '1,Ada,Testa,2 New Road,,22222222,'];
    expect(outcome('Address,County,Account number,Sort code', lines, 'last')).toEqual([
      'Testa|2 New Road|22222222',
    ]);
  });

  test('make no leaver of a carer who still has a post', () => {
    const { rows, choose } = openDraft(
      `${HEAD},Job title,Leaving date\n1,Ada,Testa,Carer,01/01/2020\n1,Ada,Testa,Cook,\n`,
    );
    choose({ repeatedRows: 'first' });
    expect(rows()[0].cells).toEqual(['1', 'Ada', 'Testa', 'Carer', '']);
  });

  test('are merged across two tabs', () => {
    const tabs = {
      North: `${HEAD},Town\n1,Ada,Testa,Leeds`,
      South: `${HEAD},Mobile\n1,Ada,Testa,07700900101`,
    };
    const { draft, choose, lines } = openDraft(workbookOf(tabs));
    choose({ moreSheets: ['South'] });
    expect(lines()[0]).toBe('1|Ada|Testa|07700900101|Leeds');
    expect(draft.editor().review().counts).toMatchObject({ ready: 1, repeats: 1 });
  });

  test('need the column that their rule names', () => {
    const { draft, choose } = openDraft(`${HEAD}\n1,Ada,Testa\n`);
    choose({ repeatedRows: 'latest:From' });
    expect(draft.view().mappingProblems).toEqual([expect.stringContaining('needs a column “From”')]);
  });
});

describe('choosing a tab', () => {
  const [gone, here] = [
    `${HEAD},Mobile,Town\n1,Ada,Testa,07700900101,Leeds`,
    `${HEAD},Mobile\n2,Ben,Mock,07700900102`,
  ];

  test.each([
    ...[
      'Leavers',
      'OLD',
      'Archive 2025',
      'Staff (old)',
      'Ex-employees',
      'Old_list',
      'All leavers',
      'Leavers2026',
      'Not active',
      'Resigned',
      'Sample data',
      'Clients',
      'Client list',
      'Customers',
    ].map((name) => [name, gone]),
    ['Sheet1', `Leavers in 2026\n${gone}`],
  ])('%s is neither chosen nor offered', (name, text) => {
    const { sheet, sheets } = openDraft(workbookOf({ [name]: text, Staff: here })).draft.view();
    expect([sheet, sheets[0].looksLike]).toEqual(['Staff', null]);
  });

  test.each([
    ...['Oldham', 'Old Town', 'Customer care', 'Starters and leavers'].map((name) => [name, gone]),
    ['Sheet1', `All staff, excluding leavers\n${gone}`],
  ])('%s is as good as any other', (name, text) => {
    expect(openDraft(workbookOf({ [name]: text, Staff: here })).draft.view().sheet).toBe(name);
  });

  test.each(['Template', 'Applicants', 'Copy of Staff'])(
    '%s is offered, and chosen only for want of another',
    (name) => {
      const { sheet, sheets } = openDraft(workbookOf({ [name]: gone, Staff: here })).draft.view();
      expect([sheet, sheets[0].looksLike]).toEqual(['Staff', 'carers']);
      expect(openDraft(workbookOf({ Example: here, [name]: gone })).draft.view().sheet).toBe(name);
    },
  );

  test('of two years, the later is chosen', () => {
    expect(openDraft(workbookOf({ 'Dec 2026': here, 'Staff 2027': here })).draft.view().sheet).toBe(
      'Staff 2027',
    );
  });

  test.each([
    [{ Notes: 'From payroll', Leavers: gone }, {}, 1],
    [{ Sheet1: `Leavers report\n${gone}` }, {}, 1],
    [{ Sheet1: `Staff who have left since April 2026\n${gone}` }, {}, 1],
    ...['Leavers: Excluded', 'Please tell HR about any leavers', 'Staff list (replaces old version)'].map(
      (title) => [{ Sheet1: `${title}\n${here}` }, {}, 0],
    ),
    [{ 'Backup carers': here }, {}, 0],
    [{ Leavers: gone }, { operation: 'update' }, 0],
    [{ Leavers: `${HEAD},Status\n1,Ada,Testa,Left` }, {}, 0],
    [{ Staff: here, Leavers: gone }, { sheet: 'Leavers' }, 0],
  ])(
    'leavers are not added as current carers unasked: %j with %j has %i problems',
    (tabs, choices, count) => {
      const { draft, choose } = openDraft(workbookOf(tabs));
      choose(choices);
      expect(draft.view().mappingProblems).toEqual(
        Array(count).fill(expect.stringContaining('lists leavers')),
      );
    },
  );

  test.each([
    ['Leavers', ['Staff']],
    ['Week 2', []],
  ])('a job whose only tab is now called %s has lost the sheets %j', (name, goneSheets) => {
    const recipe = openDraft(workbookOf({ Staff: here })).draft.recipe();
    expect(openDraft(workbookOf({ [name]: here }), { recipe }).draft.view().job).toMatchObject({
      goneSheets,
    });
  });
});

describe('choosing a column', () => {
  function withHidden(headings: string, bookType = 'xlsx') {
    const sheet = utils.aoa_to_sheet([
      `${HEAD},${headings}`.split(','),
      ['1', 'Ada', 'Testa', '07700900999', '07700900101'],
    ]);
    sheet['!cols'] = [{}, {}, {}, { hidden: true, wch: 9 }];
    return openDraft(write(utils.book_new(sheet, 'Staff'), { type: 'buffer', bookType })).values()[0];
  }

  test.each([
    ['Mobile,Mobile', 'xlsx'],
    ['Mobile,Mob no', 'xlsx'],
    ['Phone,Mobile', 'xlsx'],
    ['Mobile,Mobile', 'xlsb'],
  ])('of %s in an %s, the visible one is used', (headings, type) => {
    expect(Object.entries(withHidden(headings, type)).slice(3)).toEqual([['phone_mobile', '07700900101']]);
  });

  test('a hidden column with no rival is used', () => {
    expect(withHidden('Mobile,Pager').phone_mobile).toBe('07700900999');
  });

  test('of NI and PPS numbers, the one that is not used is named and offered', () => {
    const { draft, choose, lines } = openDraft(
      `${HEAD},NI No,PPSN\n1,Ada,Testa,QQ123456C,\n2,Ben,Mock,,1234567T\n`,
    );
    const { notes, offers } = draft.view();
    expect(notes).toEqual([expect.stringContaining('not both, so “PPSN” is not being used')]);
    choose({ mapping: offers[0].mapping });
    expect(lines()).toEqual(['1|Ada|Testa', '2|Ben|Mock|1234567T']);
    expect(openDraft(`${HEAD},NI No,PPSN\n1,Ada,Testa,QQ123456C,\n`).draft.view().notes).toEqual([]);
  });

  test('NI and PPS numbers in one column are never sent as each other', () => {
    const mixed = (heading: string) =>
      openDraft(`${HEAD},${heading}\n1,Ada,Testa,QQ123456C\n2,Ben,Mock,1234567T\n`);
    expect(mixed('NI / PPS').draft.view().notes).toEqual([expect.stringContaining('both NI and PPS')]);
    expect(mixed('NI number').lines()).toEqual(['1|Ada|Testa|QQ123456C', '2|Ben|Mock']);
    expect(mixed('NI number').rows()[1].warnings).toMatchObject([{ cause: 'NI number is a PPS number' }]);
  });

  test.each([
    ['Grade', 'Care Assistant', ['Use it for Position']],
    ['Commute', 'Bus', ['Use it for Transport']],
    ['Grade', 'Band 2', []],
    ['Checks', 'References received', []],
    ['Last job title', 'Care Assistant', []],
    ['Referee job', 'Care Manager', []],
    ['Role,Grade', 'Carer,Care Assistant', []],
  ])('%s holding %s has the offers %j, and none in a job’s next file', (headings, cells, actions) => {
    const file = `${HEAD},${headings}\n1,Ada,Testa,${cells}\n`;
    const { draft } = openDraft(file);
    expect(draft.view().offers.map(({ action }) => action)).toEqual(actions);
    expect(openDraft(file, { recipe: draft.recipe() }).draft.view().offers).toEqual([]);
  });

  const entries = (...names: string[]) => names.map((name, id) => ({ id, name }));
  const LISTS = {
    location: entries('Northfield', 'Riverside'),
    area: entries('East', 'Riverside'),
    status: entries('Active', 'Left'),
  };

  test.each([
    ['Department', ['Northfield', 'Riverside', 'northfield'], 'location', 0],
    ['Dept', ['Northfield', 'Northfield', 'Northfield'], 'location', 0],
    ['Standing', ['Current', 'Leaver', 'Current'], 'status', 0],
    ['Department', ['Northfield', 'Finance', 'Northfield'], undefined, 1],
    ['Team', ['Riverside', 'Riverside', 'Riverside'], undefined, 2],
    ['Login', ['Active', 'Active', 'Active'], undefined, 1],
    ['Previous branch', ['Northfield', 'Riverside', 'Northfield'], undefined, 0],
    ['Department', ['Care', 'Finance', 'Care'], undefined, 0],
  ])('%s holding %j is mapped to %s, with %i offers', (heading, cells, field, offers) => {
    const { draft } = openDraft(
      `${HEAD},${heading}\n${cells.map((cell, n) => `${n},Ada,Testa,${cell}\n`).join('')}`,
    );
    draft.mapByValues(LISTS);
    expect([draft.view().mapping[3]?.field, draft.view().offers.length]).toEqual([field, offers]);
    expect(draft.listsToMapBy()).toEqual([]);
  });

  test('the result of a column is what would be sent', () => {
    const { samples } = openDraft(`${HEAD},Mobile\n1,Ada,Testa,7700900101\n2,Ben,Mock,TBC\n`).draft.view();
    expect(samples.phone_mobile).toEqual([{ before: '7700900101', after: '07700900101' }]);
  });

  test.each([
    ['14 High Street Leeds LS1 4AB', ['address could not be split']],
    ['The Old Forge Otley LS21 1AA', ['address could not be split']],
    ['"Flat 2, 9 Mill Lane York YO1 7HH"', ['address could not be split']],
    ['"Flat 2, 9 Mill Lane, YO1 7HH"', []],
    ['"Flat 2, 14 Oak Grove, YO1 7HH"', []],
    ['14 High Street LS1 4AB', []],
    ['"14 High Street, Leeds, LS1 4AB"', []],
  ])('the whole address %s has the warnings %j', (address, causes) => {
    const [{ warnings }] = openDraft(`${HEAD},Home address\n1,Ada,Testa,${address}\n`).rows();
    expect(warnings.map(({ cause }) => cause)).toEqual(causes);
  });
});

describe('a joined tab', () => {
  const book = workbookOf({
    Staff: `${HEAD}\n1,Ada,Testa\n,Ben,Mock\n9,Cy,Fake`,
    Bank: 'Staff ID,Name,Account number\n1,Ada Testa,11111111\n2,Ben Mock,22222222\n3,Cy Fake,33333333',
  });

  test.each([
    [null, '2', '2'],
    ['N', '2', 'N2'],
    ['N', 'N2', 'N2'],
  ])('with the prefix %s, is joined again when the staff ID %s is typed', (prefix, typed, staffId) => {
    const { draft, choose, rows } = openDraft(book);
    choose({ join: { sheet: 'Bank' } });
    if (prefix)
      choose({ mapping: withStep(draft.view().mapping, 'external_id', { kind: 'prefix', text: prefix }) });
    draft.editor().edit([{ row: 3, field: 'external_id', text: typed }]);
    expect(rows()[1]).toMatchObject({
      values: { external_id: staffId, bank_account_number: '22222222' },
      warnings: [],
    });
    draft.editor().undo();
    expect(rows()[1].values.bank_account_number).toBeUndefined();
  });

  test('gives nobody’s details to a row whose staff ID is changed to somebody else’s', () => {
    const { draft, choose, rows } = openDraft(book);
    choose({ join: { sheet: 'Bank' } });
    draft.editor().edit([{ row: 2, field: 'external_id', text: '3' }]);
    expect(rows()[0].errors).toMatchObject([{ cause: 'another name in “Bank”' }]);
    expect(rows()[0].values.bank_account_number).toBeUndefined();
    expect(draft.view().columns[3].heading).toBe('Name (Bank tab)');
  });
});

describe('carers in an email', () => {
  const BOTH = ['S11|Jane|Madeup|07700 900111', 'S12|Tom|Notreal|07700 900112'];
  const MAIL =
    'From: HR\nSent: 4 January 2027 09:12\nTo: Office\nSubject: Starters\n\nHi,\n\nTwo more, please.\n\n';

  test.each([
    'Jane Madeup - S11 - 07700 900111\nTom Notreal - S12 - 07700 900112',
    'Name - Jane Madeup\nStaff no - S11\nMobile - 07700 900111\n\nName - Tom Notreal\nStaff no - S12\nMobile - 07700 900112',
    `${MAIL}1. S11 – Jane Madeup – 07700 900111\n2. Tom Notreal – 07700 900112 – S12\n\nThanks`,
    'Name: Jane Madeup\nStaff ID: S11\nMobile: 07700 900111\n\nMobile: 07700 900112\nname: Tom Notreal\nStaff ID: S12',
    `${MAIL}Name: Jane Madeup\n\nStaff ID: S11\n\nMobile: 07700 900111\n\nName: Tom Notreal\n\nStaff ID: S12\n\nMobile: 07700 900112`,
    `sep=\t\n${MAIL}Staff ID\tName\tMobile\nS11\tJane Madeup\t07700 900111\nS12\tTom Notreal\t07700 900112\n\nThanks`,
    'Name: Jane Madeup\nStaff ID: S11\nMob: 07700 900111\n\nName: Tom Notreal\nStaff ID: S12\nMobile no: 07700 900112',
    'Thanks\nPat\nMobile: 07700 900111\nName: Jane Madeup\nStaff ID: S11\nMobile: 07700 900112\nName: Tom Notreal\nStaff ID: S12',
    'Employee: Jane Madeup\nEmployee number: S11\nMobile: 07700 900111\n\nEmployee: Tom Notreal\nEmployee number: S12\nMobile: 07700 900112',
    'Staff ID  Name         Mobile\nS11       Jane Madeup  07700 900111\nS12       Tom Notreal  07700 900112',
  ])('are found in %j', (text) => {
    expect(openDraft(text, { isPasted: true }).lines()).toEqual(BOTH);
  });

  test('get no detail from the sender’s signature', () => {
    const text = 'Name: Tom Notreal\nStaff ID: S12\nMany thanks, Pat\nMobile: 07700 900999';
    expect(openDraft(text, { isPasted: true }).lines()).toEqual(['S12|Tom|Notreal']);
  });

  test('are a problem, and not a footer, where one line is written differently', () => {
    const { causes } = openDraft('Jane Madeup - S11\nBo Demo S14 07700 900114', { isPasted: true });
    expect(causes()).toEqual(['', expect.stringContaining('no staff ID')]);
  });

  test('a table under labelled titles is still a table', () => {
    expect(openDraft(`Branch: North\nLocation: Leeds\n${HEAD}\n1,Ada,Testa - Mock\n`).lines()).toEqual([
      '1|Ada|Testa - Mock',
    ]);
  });

  test.each([
    'Hi Sue,\nCould you add Jane and Tom to the system?\nThanks',
    'Staff ID\nFirst name\nSurname\nS11\nJane\nMadeup',
  ])('%j is refused, with what to do instead', (text) => {
    expect(() => openDraft(text, { isPasted: true })).toThrow(/type them in/);
  });
});
