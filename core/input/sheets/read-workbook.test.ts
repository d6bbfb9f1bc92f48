import { type BookType, type CellObject, CFB, utils, type WorkSheet, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../../contract/imports.ts';
import { MAX_ROWS } from './limits.ts';
import { readWorkbook } from './read-workbook.ts';
import { UNCALCULATED } from './table.ts';

const WORKSHEET = 'xl/worksheets/sheet1.xml';

function workbook(
  bookType: BookType,
  grid: (string | number | CellObject)[][],
  { date1904 = false, ...extras }: WorkSheet = {},
): Buffer {
  const book = utils.book_new();
  utils.book_append_sheet(book, { ...utils.aoa_to_sheet(grid), ...extras }, 'Staff');
  book.Workbook = { WBProps: { date1904 } };
  return write(book, { type: 'buffer', bookType });
}

function edited(file: Uint8Array, path: string, edit: (xml: string) => string): Uint8Array {
  const parts = unzipSync(file);
  return zipSync(
    { ...parts, [path]: strToU8(edit(strFromU8(parts[path] ?? new Uint8Array()))) },
    { level: 1 },
  );
}

function xlsxWith(rows: string, { before = '', after = '' } = {}): Uint8Array {
  const xml = `<worksheet>${before}<sheetData>${rows}</sheetData>${after}</worksheet>`;
  return edited(workbook('xlsx', [['x']]), WORKSHEET, () => xml);
}

function odsWith(rows: string): Uint8Array {
  return edited(workbook('ods', [['x']]), 'content.xml', (xml) =>
    xml.replace(/<table:table-row.*<\/table:table-row>/s, rows),
  );
}

const odsRow = (cells: string, attributes = '') =>
  `<table:table-row ${attributes}>${cells}</table:table-row>`;
const odsCell = (text: string, attributes = '') =>
  `<table:table-cell office:value-type="string" ${attributes}><text:p>${text}</text:p></table:table-cell>`;

const rowsOf = (file: Uint8Array) => readWorkbook(file).sheets[0]?.rows ?? [];
const cellsOf = (file: Uint8Array) => rowsOf(file).map((row) => row.cells);

afterEach(() => {
  vi.unstubAllEnvs();
});

describe.each(['xlsx', 'xlsm', 'xls', 'ods'] as const)('%s', (bookType) => {
  it('reads text, numbered as in Excel', () => {
    const file = workbook(bookType, [[], ['', ' Siobhán O’Testa\u00a0', "'07700900123", 447700900123, '']]);
    expect(rowsOf(file)).toEqual([
      { number: 2, cells: ['', 'Siobhán O’Testa', '07700900123', '447700900123'] },
    ]);
  });

  it.each(['Europe/London', 'Pacific/Auckland', 'America/Los_Angeles'])(
    'reads the same day in %s',
    (zone) => {
      const file = workbook(bookType, [
        [{ t: 'n', v: 33055, z: 'm/d/yy' }, { t: 'n', v: 33055.99, z: 'dd/mm/yyyy\\ hh:mm' }, 31120],
      ]);
      vi.stubEnv('TZ', zone);
      expect(cellsOf(file)).toEqual([['1990-07-01', '1990-07-01', '31120']]);
    },
  );

  it('repeats a merged value down its rows, but not across or into blank rows', () => {
    const grid = [['Staff list'], ['E1', 'North'], ['E2'], ['E3'], ['E4', 'South'], []];
    const merges = ['A1:B1', 'B2:B4', 'A5:A6', 'B5:B6'].map(utils.decode_range);
    expect(cellsOf(workbook(bookType, grid, { '!merges': merges }))).toEqual([
      ['Staff list'],
      ['E1', 'North'],
      ['E2', 'North'],
      ['E3', 'North'],
      ['E4', 'South'],
    ]);
  });
});

describe('numbers', () => {
  it.each([
    [1234567, '00000000', '01234567'],
    [40404, '00\\-00\\-00', '04-04-04'],
    [40404, '00-00-00', '04-04-04'],
    [7700900123, '00000000000', '07700900123'],
    [7700900123, '00000\\ 000000', '07700 900123'],
    [7700900123, '0#### ######', '07700 900123'],
    [447700900123, '\\+0', '+447700900123'],
    [42, '"E"0000', 'E0042'],
    [447700900123, '0.00E+00', '447700900123'],
    [1001, '#,##0.00', '1001'],
    [42.5, '00000', '42.5'],
    [1999.6, '0', '1999.6'],
    [1234567, '0,"k"', '1234567'],
    [42, ';;;', '42'],
    [0.1 + 0.2, 'General', '0.3'],
    [1234567890123450, '0', '1.23456789012345E+15'],
    [0.375, 'hh:mm', '09:00'],
    [0, 'dd/mm/yyyy', '0'],
  ])('reads %d formatted %s as %s', (v, z, text) => {
    expect(cellsOf(workbook('xlsx', [[{ t: 'n', v, z }]]))).toEqual([[text]]);
  });

  it.each(['xlsx', 'xls'] as const)('counts dates from 1904 in an %s workbook that does', (bookType) => {
    const file = workbook(bookType, [[{ t: 'n', v: 29658, z: 'm/d/yy' }]], { date1904: true });
    expect(readWorkbook(file)).toMatchObject({
      date1904: true,
      sheets: [{ rows: [{ cells: ['1985-03-14'] }] }],
    });
  });
});

describe('xlsx', () => {
  it('marks hidden rows', () => {
    const file = workbook('xlsx', [['a'], ['b'], ['c']], { '!rows': [{}, { hidden: true }] });
    expect(rowsOf(file).map((row) => row.hidden)).toEqual([undefined, true, undefined]);
  });

  it('gives the text of linked and part-bold cells, and what formulas came to', () => {
    const cells = [
      '<c r="A1" t="inlineStr"><is><t>ann@example.com</t></is></c>',
      '<c r="B1" t="inlineStr"><is><r><rPr><b/></rPr><t>Zo</t></r><r><t>ë</t></r></is></c>',
      '<c r="C1" t="str"><f>IF(1,"","")</f><v></v></c>',
      '<c r="D1"><f>1-1</f><v>0</v></c>',
      '<c r="E1" t="e"><f>NA()</f><v>#N/A</v></c>',
      '<c r="F1" t="b"><v>1</v></c>',
    ];
    const after = '<hyperlinks><hyperlink ref="A1:XFD1048576" location="B2"/></hyperlinks>';
    expect(cellsOf(xlsxWith(`<row r="1">${cells.join('')}</row>`, { after }))).toEqual([
      ['ann@example.com', 'Zoë', '', '0', '#N/A', 'TRUE'],
    ]);
  });

  it.each([
    '<c r="A1"><f>1+1</f></c>',
    '<c r="A1"><f>1+1</f><v /></c>',
    '<c r="A1" t="n"><f t="shared" si="0"/><v></v></c>',
    '<c r="A1" t="str"><f>B1</f></c>',
  ])('marks %s as never calculated', (cell) => {
    expect(cellsOf(xlsxWith(`<row r="1">${cell}</row>`))).toEqual([[UNCALCULATED]]);
  });

  it('distrusts a zero result in a workbook that is waiting to be calculated', () => {
    const file = edited(
      xlsxWith('<row r="1"><c r="A1"><f>1+1</f><v>0</v></c></row>'),
      'xl/workbook.xml',
      (xml) => xml.replace('</workbook>', '<calcPr fullCalcOnLoad="1"/></workbook>'),
    );
    expect(cellsOf(file)).toEqual([[UNCALCULATED]]);
  });

  it.each(['A1:XFD1048576', 'A1:A1'])('reads the cells there are when %s is declared', (range) => {
    const file = xlsxWith('<row r="9"><c r="B9"><v>1</v></c></row>', {
      before: `<dimension ref="${range}"/>`,
    });
    expect(rowsOf(file)).toEqual([{ number: 9, cells: ['', '1'] }]);
  });

  it('marks hidden sheets and leaves out empty ones', () => {
    const book = utils.book_new();
    utils.book_append_sheet(book, utils.aoa_to_sheet([]), 'Empty');
    utils.book_append_sheet(book, utils.aoa_to_sheet([['a']]), 'Old');
    utils.book_set_sheet_visibility(book, 'Old', 1);
    expect(readWorkbook(write(book, { type: 'buffer' })).sheets).toMatchObject([
      { name: 'Old', hidden: true },
    ]);
  });
});

describe('text in an xlsx', () => {
  const withStrings = (strings: string, row: string) => {
    const parts = unzipSync(xlsxWith(`<row>${row}</row>`));
    return zipSync({ ...parts, 'xl/sharedStrings.xml': strToU8(`<sst>${strings}</sst>`) });
  };
  const shared = (...indexes: number[]) => indexes.map((index) => `<c t="s"><v>${index}</v></c>`).join('');

  it.each([
    ['an empty string moves no other', '<si><t>Ada</t></si><si/><si><t>Upton</t></si>', ['Ada', '', 'Upton']],
    [
      'plain text and a styled run are one',
      '<si><t>Testa</t><r><rPr><b/></rPr><t>-Mock</t></r></si>',
      ['Testa-Mock'],
    ],
    ['a guide to pronunciation is left out', '<si><t>Ada</t><rPh><t>ay-da</t></rPh></si>', ['Ada']],
    ['escapes are undone', '<si><t>O&#8217;Fake_x000D_ &amp; <![CDATA[<Co>]]></t></si>', ['O’Fake\r & <Co>']],
  ])('%s', (_, strings, cells) => {
    expect(cellsOf(withStrings(strings, shared(...cells.keys())))).toEqual([cells]);
  });

  it('a formula’s text has its character references undone', () => {
    expect(cellsOf(xlsxWith('<row><c t="str"><f>X1</f><v>Siobh&#225;n</v></c></row>'))).toEqual([
      ['Siobhán'],
    ]);
  });

  it('a struck row is marked and kept, and struck text in another is dropped', () => {
    const styles =
      '<styleSheet><fonts><font/><font><strike/></font><font><strike val="0"/></font></fonts>' +
      '<cellXfs><xf/><xf fontId="1"/><xf fontId="2"/></cellXfs></styleSheet>';
    const part = '<is><r><rPr><strike/></rPr><t>Old</t></r><r><t> New</t></r></is>';
    const rows = `<row><c s="1"><v>1</v></c><c s="1"><v>2</v></c></row>
      <row><c s="2"><v>3</v></c><c t="inlineStr">${part}</c><c s="1"><v>4</v></c></row>`;
    expect(rowsOf(edited(xlsxWith(rows), 'xl/styles.xml', () => styles))).toEqual([
      { number: 1, cells: ['1', '2'], struck: true },
      { number: 2, cells: ['3', 'New'], struckColumns: [1, 2] },
    ]);
  });
});

describe('what reporting tools call an xls', () => {
  it('a web page’s table is read with its merges, breaks and struck rows', () => {
    const page = `<html><style>td { color: red }</style><table><tr><td><table>
      <tr><th>ID<th>Area<th>Address
      <tr><td>00042<td rowspan=2>North &amp; East<td>1 High St<br>
        Upton
      <tr><td><b>43</b><td>&nbsp;
      <tr style="text-decoration: line-through"><td>44</table></td></tr></table></html>`;
    expect(rowsOf(Buffer.from(page))).toEqual([
      { number: 1, cells: ['ID', 'Area', 'Address'] },
      { number: 2, cells: ['00042', 'North & East', '1 High St\nUpton'] },
      { number: 3, cells: ['43', 'North & East'] },
      { number: 4, cells: ['44'], struck: true },
    ]);
  });

  it('an XML Spreadsheet is read with its gaps, formats and dates, and without its comments', () => {
    const xml = `<?xml version="1.0"?><Workbook><Styles><Style ss:ID="a"><NumberFormat ss:Format="00000"/></Style></Styles>
      <Worksheet ss:Name="Staff"><Table><Row ss:Index="3" ss:Hidden="1">
      <Cell ss:StyleID="a"><Data ss:Type="Number">42</Data><Comment><Data>Ask</Data></Comment></Cell>
      <Cell ss:Index="3"><Data ss:Type="DateTime">1990-06-01T00:00:00.000</Data></Cell>
      </Row></Table></Worksheet></Workbook>`;
    expect(rowsOf(Buffer.from(xml))).toEqual([
      { number: 3, cells: ['00042', '', '1990-06-01'], hidden: true },
    ]);
  });

  it.each(['biff2', 'biff4', 'xlsb'] as const)('so is %s', (bookType) => {
    expect(cellsOf(workbook(bookType, [['Ada', 7]]))).toEqual([['Ada', '7']]);
  });
});

describe('ods', () => {
  it('marks hidden and filtered rows, counting repeated ones', () => {
    const rows = [
      odsRow(odsCell('a'), 'table:visibility="collapse"'),
      '<table:table-row table:number-rows-repeated="2"/>',
      odsRow(odsCell('b'), 'table:visibility="filter" table:number-rows-repeated="2"'),
      odsRow(odsCell('c')),
      odsRow(
        '<table:table-cell table:number-columns-repeated="16384"/>',
        'table:number-rows-repeated="1048570"',
      ),
    ];
    expect(rowsOf(odsWith(rows.join('')))).toEqual([
      { number: 1, cells: ['a'], hidden: true },
      { number: 4, cells: ['b'], hidden: true },
      { number: 5, cells: ['b'], hidden: true },
      { number: 6, cells: ['c'] },
    ]);
  });

  it('gives an error that only LibreOffice has as one that Excel has', () => {
    expect(cellsOf(odsWith(odsRow(odsCell('Err:502', 'calcext:value-type="error"'))))).toEqual([['#VALUE!']]);
  });

  it('loses no cell for want of display text', () => {
    const cells =
      '<table:table-cell office:value-type="float" office:value="7"/><table:table-cell table:formula="of:=1+1"/>';
    expect(cellsOf(odsWith(odsRow(cells)))).toEqual([['7', UNCALCULATED]]);
  });
});

describe('refusals', () => {
  const halfOf = (file: Uint8Array) => file.subarray(0, file.length / 2);
  const longList = Array.from({ length: 500 }, (_, index) => [`E${index}`, 'Ann']);

  function compoundFile(...streams: string[]): Uint8Array {
    const container = CFB.utils.cfb_new();
    for (const name of streams) CFB.utils.cfb_add(container, name, Buffer.alloc(64));
    return CFB.write(container, { type: 'buffer' });
  }

  /** Only declares its size, as really packing 2 GB would be slow. */
  function zipBomb(): Uint8Array {
    const file = Buffer.from(zipSync({ [WORKSHEET]: [new Uint8Array(64), { level: 0 }] }));
    const unpackedSizeOffset = file.indexOf('PK\x01\x02') + 24;
    file.writeUInt32LE(2 ** 31, unpackedSizeOffset);
    return file;
  }

  it.each<[string, () => Uint8Array | string, string]>([
    ['no bytes', () => '', 'is empty'],
    ['only a byte order mark and commas', () => '\ufeff,,\r\n', 'is empty'],
    ['an empty workbook', () => workbook('xlsx', []), 'is empty'],
    ['a PDF', () => '%PDF-1.7\n', 'is a PDF'],
    ['a web page', () => '<html><p>Staff</p></html>', 'web page'],
    ['half a web page', () => '<html><table><tr><td>1</td></tr><tr><td>2', 'damaged or incomplete'],
    ['a web archive', () => 'MIME-Version: 1.0\r\nContent-Type: multipart/related', 'web archive'],
    ['a Numbers file', () => zipSync({ 'Index/Document.iwa': strToU8('x') }), 'Export To > Excel'],
    [
      'a picture',
      () => Buffer.from('89504e470d0a1a0a0000000d49484452000000010000000108', 'hex'),
      'not a spreadsheet',
    ],
    ['a zip folder', () => zipSync({ 'staff.csv': strToU8('a,b') }), 'zip folder'],
    ['an old Word document', () => compoundFile('WordDocument'), 'not a spreadsheet'],
    ['an xlsx with a password', () => compoundFile('EncryptionInfo', 'EncryptedPackage'), 'password'],
    [
      'an ods with a password',
      () => edited(odsWith(''), 'META-INF/manifest.xml', () => '<manifest:encryption-data/>'),
      'password',
    ],
    ['half an xlsx', () => halfOf(workbook('xlsx', longList)), 'damaged or incomplete'],
    ['half an xls', () => halfOf(workbook('xls', longList)), 'damaged or incomplete'],
    ['half an ods', () => halfOf(workbook('ods', longList)), 'damaged or incomplete'],
    [
      'a sheet that stops short',
      () => edited(workbook('xlsx', longList), WORKSHEET, (xml) => xml.slice(0, 5_000)),
      'damaged or incomplete',
    ],
    ['too many bytes', () => new Uint8Array(MAX_FILE_BYTES + 1), '100 MB'],
    ['a zip bomb', zipBomb, '512 MB'],
    ['too many CSV rows', () => 'a\n'.repeat(MAX_ROWS + 2), '500,000 rows'],
    ['too many xlsx rows', () => xlsxWith('<row><c><v>1</v></c></row>'.repeat(MAX_ROWS + 2)), '500,000 rows'],
    [
      'too many ods rows',
      () => odsWith(odsRow(odsCell('a'), 'table:number-rows-repeated="999999999"')),
      '500,000 rows',
    ],
    [
      'an ods cell repeated to fill the sheet',
      () =>
        odsWith(
          odsRow(odsCell('a', 'table:number-columns-repeated="999"'), 'table:number-rows-repeated="999999"'),
        ),
      '4,000,000 cells',
    ],
    ['too many CSV columns', () => 'a,'.repeat(1_001), '1,000 columns'],
    [
      'a value in the last cell of a sheet',
      () => xlsxWith('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
      '1,000 columns',
    ],
  ])('says what is wrong with %s', (_, makeFile, words) => {
    expect(() => readWorkbook(Buffer.from(makeFile()))).toThrow(
      expect.objectContaining({ problem: { code: 'file', message: expect.stringContaining(words) } }),
    );
  });
});
