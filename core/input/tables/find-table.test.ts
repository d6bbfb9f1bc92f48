import { describe, expect, it } from 'vitest';
import { readWorkbook } from '../sheets/read-workbook.ts';
import type { Sheet, Workbook } from '../sheets/table.ts';
import { writeWorkbook } from '../sheets/write-workbook.ts';
import { chooseSheet, findHeadingRow, tableOf } from './find-table.ts';

const KNOWN = ['ID', 'Forename', 'Surname', 'Mobile', 'Job Title', 'Location', 'Gender', 'Status'];
const score = (cells: string[]) => cells.filter((cell) => KNOWN.includes(cell)).length;

const csv = (text: string) => readWorkbook(Buffer.from(text));
const firstSheet = (workbook: Workbook) => workbook.sheets[0] as Sheet;

function xlsx(sheets: Record<string, string>): Workbook {
  const split = (text: string) => text.split('\n').map((line) => line.split(','));
  const file = writeWorkbook(Object.entries(sheets).map(([name, text]) => ({ name, rows: split(text) })));
  return readWorkbook(file);
}

function table(workbook: Workbook, headingRow = 1): string[][] {
  const { headings, rows } = tableOf(workbook, firstSheet(workbook), headingRow);
  return [headings, ...rows.map((row) => row.cells)];
}

describe('findHeadingRow', () => {
  it.each([
    ['under a title and blank rows', 'Staff list\n\nLocation,North\nID,Forename,Surname\n1,Ann,Testa', 4],
    ['that are repeated further down', 'ID,Surname\n1,Testa\nID,Surname\n2,Demo', 1],
    ['that it does not know', 'a,b,c\n1,2,3', 1],
    ['that it does not know, under a title', 'Staff list\n\na,b,c\n1,2,3', 3],
    ['above a row that is too long', 'a,b\n1,2\n1,2,3,4,5', 1],
    ['above a single row that is far too long', 'a,b\n1,2,3,4,5', 1],
    ['above a value that resembles one', 'a,b,c\n1,Home,3\n2,Mobile,3', 1],
    ['of a single column with a stray comma', 'a\n1\n2,3', 1],
    ['of a single column', 'Staff list\nID\n1\n2', 2],
  ])('finds headings %s', (_, text, row) => {
    expect(findHeadingRow(firstSheet(csv(text)), score)).toBe(row);
  });
});

describe('chooseSheet', () => {
  const carers = 'ID,Forename,Surname\n1,Ann,Testa';

  it.each<[string, Record<string, string>]>([
    ['a cover page', { Front: 'Staff report\nLocation,North\nPrinted,Monday', Wanted: carers }],
    [
      'a sheet of lists',
      { Lists: 'Job Title,Location,Gender,Status\nCarer,North,Male,Active', Wanted: carers },
    ],
    ['an unfilled template', { Blank: KNOWN.join(), Wanted: carers }],
    ['a later sheet with the same headings', { Wanted: carers, Leavers: `${carers}\n2,Bea,Demo` }],
    ['a smaller sheet, when no heading is known', { Front: 'Report\nMarch', Wanted: 'a,b\n1,2\n3,4' }],
  ])('passes over %s', (_, sheets) => {
    expect(chooseSheet(xlsx(sheets), score).name).toBe('Wanted');
  });

  it('passes over a hidden sheet', () => {
    const workbook = xlsx({ Old: carers, Wanted: carers });
    firstSheet(workbook).hidden = true;
    expect(chooseSheet(workbook, score).name).toBe('Wanted');
  });
});

describe('tableOf', () => {
  it('keeps repeated headings apart, and drops empty trailing columns', () => {
    expect(table(csv('Title\nPhone,Phone,Phone_1,,\n\n1,2,3,,'), 2)).toEqual([
      ['Phone', 'Phone', 'Phone_1'],
      ['1', '2', '3'],
    ]);
  });

  it('keeps a column that has values under an empty heading', () => {
    expect(table(csv('a,b,,\n1,2,note,'))[0]).toEqual(['a', 'b', '']);
    expect(table(xlsx({ Staff: 'a,b\n1,2,note' }))[0]).toEqual(['a', 'b', '']);
  });

  it('leaves a CSV row longer than the headings when it has extra cells, even empty ones', () => {
    const lengths = table(csv('ID,Address,Note\n1,York,\n2,Flat 1, Leeds,x\n3,Flat 2, Leeds,\n4,Hull,'));
    expect(lengths.map((cells) => cells.length)).toEqual([3, 2, 4, 4, 2]);
  });

  it('sees no shift when every row ends with a spare comma', () => {
    expect(table(csv('a,b\n1,2,\n3,4,')).map((cells) => cells.length)).toEqual([2, 2, 2]);
  });

  it('gives empty headings when a blank row is chosen', () => {
    expect(table(csv('\n1,2'))).toEqual([
      ['', ''],
      ['1', '2'],
    ]);
  });
});
