import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readWorkbook } from './read-workbook.ts';

const rowsOf = (file: string | Uint8Array) => readWorkbook(Buffer.from(file)).sheets[0]?.rows ?? [];
const cellsOf = (file: string | Uint8Array) => rowsOf(file).map((row) => row.cells);

describe('as other programs write it', () => {
  const text = 'ID,Name\r\n1,Siobhán\r\n';
  it.each<[string, string | Uint8Array]>([
    ['UTF-16 with no mark', iconv.encode(text, 'utf-16le')],
    ['big-endian UTF-16', iconv.encode(text, 'utf-16be', { addBOM: true })],
    ['a Ctrl-Z at the end', `${text}\x1a`],
    ['a space before each quote', 'ID, Name\n"1", "Siobhán"'],
    ['invisible characters inside values', 'I\u200dD,Name\n1\u2060,Sio\u200bbh\u00adán'],
  ])('reads %s', (_, file) => {
    expect(cellsOf(file)).toEqual([
      ['ID', 'Name'],
      ['1', 'Siobhán'],
    ]);
  });

  it('reads the encoding that it is told', () => {
    const file = iconv.encode('Name\nMałgorzata', 'windows-1250');
    expect(readWorkbook(file, undefined, 'windows-1250').sheets[0]?.rows[1]?.cells).toEqual(['Małgorzata']);
  });

  it('makes odd spaces ordinary, and keeps a joiner that a script needs', () => {
    expect(cellsOf('AB1\u00a02CD,1\u202fApril,علی\u200cرضا')).toEqual([
      ['AB1 2CD', '1 April', 'علی\u200cرضا'],
    ]);
  });

  it('undoes backslashes before quotes, and leaves others', () => {
    expect(cellsOf(String.raw`"1","O\'Mock","Goes by \"Addy\", at work"`)).toEqual([
      ['1', "O'Mock", 'Goes by "Addy", at work'],
    ]);
    expect(cellsOf(String.raw`"1","C:\Staff\","x, "" y"`)).toEqual([['1', 'C:\\Staff\\', 'x, " y']]);
  });

  it.each([
    ['1,Bea,"starts Monday\n2,Ben,\n3,Cy,5 ft 10"', true],
    ['1,Bea,"starts Monday\n2,Ben,5 ft 10"', true],
    ['1,"Bea,\n2,Ben",', true],
    ['1,Bea,"Flat 1,\n2 High St, Upton"', undefined],
  ])('says whether a cell of %j holds whole rows', (rows, holdsRows) => {
    expect(rowsOf(`ID,Name,Note\n${rows}`)[1]?.holdsRows).toBe(holdsRows);
  });
});

describe('values', () => {
  it('keeps digits as text, on a sheet named Sheet1', () => {
    expect(readWorkbook(Buffer.from('00042,07700900123,4.47701E+11')).sheets).toMatchObject([
      { name: 'Sheet1', rows: [{ number: 1, cells: ['00042', '07700900123', '4.47701E+11'] }] },
    ]);
  });

  it.each([
    ["'+447700900123", '+447700900123'],
    ["'07700900123", '07700900123'],
    ["'=x", '=x'],
    ['="00042"', '00042'],
    ['"=""00042"""', '00042'],
    ["'t Hart", "'t Hart"],
    ['=1+1', '=1+1'],
    ['\u00a0\u200b Ann Testa\u202c\ufeff ', 'Ann Testa'],
  ])('reads %s as %s', (written, value) => {
    expect(cellsOf(`ID,Value\n1,${written}`)[1]).toEqual(['1', value]);
  });
});

describe('encodings', () => {
  const people = [
    ['Name', 'Rate'],
    ['Siobhán O’Testa', '£12'],
    ['João', '£13'],
  ];

  it.each([
    ['utf-8', false, ','],
    ['utf-8', true, ','],
    ['cp1252', false, ','],
    ['utf-16le', true, '\t'],
  ])('reads %s (byte order mark: %s)', (encoding, addBOM, delimiter) => {
    const text = people.map((cells) => cells.join(delimiter)).join('\r\n');
    expect(cellsOf(iconv.encode(text, encoding, { addBOM }))).toEqual(people);
  });

  it('notices an accent that first appears far down the file', () => {
    const text = `ID,Name\n${'1,Ann Testa\n'.repeat(30_000)}2,João`;
    expect(cellsOf(iconv.encode(text, 'cp1252')).at(-1)).toEqual(['2', 'João']);
  });
});

describe('delimiters', () => {
  it('obeys a sep= line and, like Excel, does not number it', () => {
    expect(rowsOf('sep=;\r\nID;Town,County\r\n1;a,b,c')).toEqual([
      { number: 1, cells: ['ID', 'Town,County'] },
      { number: 2, cells: ['1', 'a,b,c'] },
    ]);
  });

  it.each([
    [
      'semicolons, with commas in addresses',
      'ID;Address\n1;Flat 1, High St, Leeds',
      ['1', 'Flat 1, High St, Leeds'],
    ],
    [
      'semicolons under a title',
      'Staff, March\n\nID;Name;Address\n1;Ann;1 Rd, Leeds',
      ['1', 'Ann', '1 Rd, Leeds'],
    ],
    ['tabs under a title', 'Staff\nID\tName\n1\tTesta, Ann', ['1', 'Testa, Ann']],
    ['commas, with semicolons in lists', 'ID,Skills\n1,a;b;c;d', ['1', 'a;b;c;d']],
    ['pipes', 'ID|Name\n1|Ann', ['1', 'Ann']],
    ['one column', 'Name\nAnn Testa', ['Ann Testa']],
    ['one column with punctuation', 'Note\nfirst\nearly; late', ['early; late']],
  ])('reads %s', (_, text, lastRow) => {
    expect(cellsOf(text).at(-1)).toEqual(lastRow);
  });
});

describe('rows', () => {
  it('numbers rows as Excel does, past blank rows and quoted line breaks', () => {
    expect(rowsOf('\nID,Address,,\n1,"High St\nLeeds",,\n,,,\n2,York,,\n')).toEqual([
      { number: 2, cells: ['ID', 'Address'] },
      { number: 3, cells: ['1', 'High St\nLeeds'] },
      { number: 5, cells: ['2', 'York'] },
    ]);
  });

  it.each(['a,"b"\r\nc,d\ne,"f"\r\n', 'a,"b"\rc,d\re,"f"\r'])('splits the lines of %j', (text) => {
    expect(cellsOf(text).map((cells) => cells.join(''))).toEqual(['ab', 'cd', 'ef']);
  });

  it('reports rising progress that ends at 1', () => {
    const fractions: number[] = [];
    readWorkbook(Buffer.from('a,b\n'.repeat(12_000)), (fraction) => fractions.push(fraction));
    expect(fractions.length).toBeGreaterThan(2);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBe(1);
  });
});

describe('quotes', () => {
  it('takes stray quotes as text', () => {
    expect(cellsOf('ID,Note\n1,5\'4" tall\n2,"Bea" Testa\r\n3,"a, ""b"""\r\n4,"x" or "y"')).toEqual([
      ['ID', 'Note'],
      ['1', '5\'4" tall'],
      ['2', '"Bea" Testa'],
      ['3', 'a, "b"'],
      ['4', '"x" or "y"'],
    ]);
  });

  it.each([
    ['is the last in the file', 'ID,Name\n1,"Ann\n2,Bea\n', 2],
    ['has quoted cells after it', 'ID,Name\n1,"Ann\n2,"Bea"\n3,Cy', 2],
    ['is among quoted cells', '"ID","Name"\n"1,"Ann"\n"2","Bea"', 2],
    ['follows a sep= line and a quoted line break', 'sep=;\nID;Name\n1;"a\nb"\n2;"Bea\n3;Cy', 5],
  ])('names the line of an unclosed quote that %s', (_, text, line) => {
    expect(() => readWorkbook(Buffer.from(text))).toThrow(
      expect.objectContaining({
        problem: { code: 'file', message: expect.stringContaining(`on line ${line} `) },
      }),
    );
  });
});
