import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { openDraft, workbookOf } from '../../../tests/support/test-draft.ts';
import { Draft } from '../../imports/draft/draft.ts';

const NORTH = 'Staff ID,First name,Surname,Town\n01,Ada,Testa,Upton\n02,Ben,Mock,Upton\nTotal,,,';
const SOUTH = 'South branch\nLast name,Staff ID,First name,Mobile\nFake,03,Cy,07700 900003';
const BANK = 'Payroll No,Name,Sort code\n1,A Testa,000001\n02,Ben Mock,000002\n03,Cy Fake,000003\nTotal,,';
const BOOK = workbookOf({ North: NORTH, South: SOUTH, Bank: BANK });
const ALL = { moreSheets: ['South'], join: { sheet: 'Bank' } };
const LINES = ['01|Ada|Testa|Upton|000001', '02|Ben|Mock|Upton|000002', '03|Cy|Fake|07700 900003|000003'];

test('other tabs are pointed out as more carers or more details', () => {
  const { sheets, notes } = openDraft(BOOK).draft.view();
  expect(sheets.map(({ looksLike }) => looksLike)).toEqual([null, 'carers', 'details']);
  expect(notes).toContain('The sheet “South” seems to list carers too, but is not being imported.');
});

test('tabs are lined up by heading or meaning, named in a column, and joined by staff ID', () => {
  const { draft, choose, lines, rows } = openDraft(BOOK);
  choose(ALL);
  expect(lines()).toEqual(LINES);
  expect(draft.view().sheets.filter(({ looksLike }) => looksLike)).toEqual([]);
  const column = draft.view().columns.findIndex(({ heading }) => heading === 'Tab name');
  expect(rows().map(({ row, cells }) => [row, cells[column]])).toEqual([
    [2, 'North'],
    [3, 'North'],
    [1003, 'South'],
  ]);
});

test('a job reads the next workbook in the same way', () => {
  const first = openDraft(BOOK);
  first.choose(ALL);
  const recipe = first.draft.recipe();
  expect(openDraft(BOOK, { recipe }).lines()).toEqual(LINES);

  const lacking = workbookOf({ North: NORTH, South: SOUTH });
  expect(openDraft(lacking, { recipe }).draft.view().job.goneSheets).toEqual(['Bank']);
});

describe('a join gives nobody details that may be another’s', () => {
  test.each([
    ['01,Ada Testa,000001\n01,Ada Testa,000009', 'staff ID repeated in “Bank”'],
    ['01,Zed Other,000001', 'another name in “Bank”'],
    ['01,Zed Testa,000001', 'another name in “Bank”'],
  ])('with %j', (bank, cause) => {
    const { draft, choose, rows } = openDraft(
      workbookOf({ North: NORTH, Bank: `Staff ID,Name,Sort code\n${bank}\n77,Di Gone,000077` }),
    );
    choose({ join: { sheet: 'Bank' } });
    expect(rows()).toMatchObject([
      { errors: [{ cause }] },
      { errors: [], warnings: [{ cause: 'not in “Bank”' }] },
    ]);
    expect(draft.view().notes.at(-1)).toMatch(/^“Bank” has 1 row whose staff ID is not in the main sheet/);
    draft.editor().accept([2]);
    expect(rows()[0]).toMatchObject({ errors: [], texts: { bank_sort_code: '' } });
  });

  function joined(Bank, North = NORTH) {
    const opened = openDraft(workbookOf({ North, Bank }));
    opened.choose({ sheet: 'North', join: { sheet: 'Bank' } });
    return opened;
  }

  test('an account may be a partner’s, but not a colleague’s', () => {
    const { causes } = joined('Staff ID,Account name,Sort code\n01,Mr B Mock,000002\n02,Zed Partner,000001');
    expect(causes()).toEqual(['another name in “Bank”', '']);
  });

  test('a bare ID is not trusted where there is a staff ID too', () => {
    const { draft } = joined('ID,Employee ID,Sort code\n1,2,000002', 'ID,Name\n1,Ada Testa');
    expect(draft.view().mappingProblems).toEqual([expect.stringContaining('Choose the staff ID column')]);
  });

  test('a tab called Bank has the bank’s address, but the carer’s mobile', () => {
    const { lines } = joined('Staff ID,Mobile,Address\n01,07700 900001,1 Bank St');
    expect(lines()[0]).toBe('01|Ada|Testa|07700 900001|Upton');
  });
});

test('one tab’s next of kin is not lined up with another’s carers, and a tab with no headings loses nobody', () => {
  const book = workbookOf({
    North: 'Staff ID,Name,Next of kin,Mobile\n1,Ada Testa,Kit Kin,07700 900999',
    South: 'Staff ID,Name,Mobile\n2,Ben Mock,07700 900002',
    East: '3,Cy Fake,07700 900003',
  });
  const { lines, causes, choose } = openDraft(book);
  choose({ sheet: 'North', moreSheets: ['South', 'East'] });
  expect(lines().slice(0, 2)).toEqual(['1|Ada|Testa', '2|Ben|Mock|07700 900002']);
  expect(causes()[2]).toContain('no staff ID');
});

test('other files, edits, added rows and a changed mapping outlast more tabs and a restart', () => {
  const path = join(scratchFolder(), 'draft.sqlite');
  const { draft, choose } = openDraft(NORTH, { path });
  choose({ addedRows: 2, mapping: draft.view().mapping.filter(({ field }) => field !== 'town') });
  const typed = Object.entries({ external_id: '9', firstname: 'Di', lastname: 'Typed' });
  draft
    .editor()
    .edit([
      { row: 3, field: 'lastname', text: 'Mended' },
      ...typed.map(([field, text]) => ({ row: 5, field, text })),
    ]);
  draft.addFile(Buffer.from(SOUTH), { fileName: 'south.csv', as: 'rows' }, []);
  draft.addFile(Buffer.from(BANK), { fileName: 'bank.csv', as: 'columns' }, []);
  expect(draft.recipe().isOneOff).toBe(true);

  const editor = Draft.load(() => {}, path).editor();
  expect(editor.review().counts).toMatchObject({ rows: 4, ready: 4 });
  expect(editor.outgoingRows(0, 9).map(({ values }) => Object.values(values).join('|'))).toEqual([
    '01|Ada|Testa|000001',
    '02|Ben|Mended|000002',
    '03|Cy|Fake|07700 900003|000003',
    '9|Di|Typed',
  ]);
});

test('a big sheet, whose rows are stored compressed, is the same after a restart', () => {
  const path = join(scratchFolder(), 'draft.sqlite');
  const lines = Array.from({ length: 2500 }, (_, row) => `${row + 1},Łucja,"Testa, ${'I'.repeat(row % 4)}"`);
  const { draft } = openDraft(['Staff ID,First name,Surname', ...lines].join('\n'), { path });
  const rowsOf = (one) => one.editor().outgoingRows(0, 3000);
  expect(rowsOf(draft)).toHaveLength(2500);
  expect(rowsOf(Draft.load(() => {}, path))).toEqual(rowsOf(draft));
});
