import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { MAX_CELLS, MAX_ROWS } from '../../core/input/sheets/limits.ts';
import { writeWorkbook } from '../../core/input/sheets/write-workbook.ts';
import { atMost, costOf, type Figure, figure, inScratchFolder } from './figure.ts';

const HEADINGS = [
  'Staff ID',
  'First name',
  'Surname',
  'Email',
  'NI number',
  'Date of birth',
  'Postcode',
  'Start date',
];
const MOST_MB = 2048;

/** The costliest kind of row: no value repeats, and most of them need a message. */
function rowOf(n: number): string[] {
  const word = n.toString(36).replace(/\d/g, (digit) => 'áéíóúàèìòù'[Number(digit)] ?? '');
  return [
    `S${n}`,
    `Ł${word}`,
    `Testa${word}`,
    `carer${n}.example.org`,
    `Q${n}`,
    `soon${n}`,
    `P${n}`,
    `late${n}`,
  ];
}

function csvOf(rows: number): Buffer {
  return Buffer.from([HEADINGS, ...Array.from({ length: rows }, (_, n) => rowOf(n))].join('\n'));
}

function xlsxOf(rows: number, extra: string[] = []): Uint8Array {
  const xml = (cells: string[]) =>
    Buffer.from(`<row>${cells.map((text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`).join('')}</row>`);
  const sheet = Buffer.concat([
    Buffer.from('<worksheet><sheetData>'),
    ...Array.from({ length: rows + 1 }, (_, n) => xml([...(n === 0 ? HEADINGS : rowOf(n)), ...extra])),
    Buffer.from('</sheetData></worksheet>'),
  ]);
  const parts = unzipSync(writeWorkbook([{ name: 'Staff', rows: [['x']] }]));
  return zipSync({ ...parts, 'xl/worksheets/sheet1.xml': sheet }, { level: 1 });
}

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const rows = Math.min(MAX_ROWS, MAX_CELLS / HEADINGS.length) - 1;
    const cost = (reader: string, bytes: Uint8Array) => {
      writeFileSync(join(folder, 'file'), bytes);
      return costOf('read-sheet.js', [reader, join(folder, 'file')], 1);
    };
    const csv = await cost('faulty', csvOf(rows));
    const xlsx = await cost('faulty', xlsxOf(rows));
    const refused = await cost('refused', xlsxOf(rows, ['x']));
    return [
      atMost(MOST_MB, 'The most rows and cells, all with problems, as CSV', csv.peakMb, 'MB'),
      figure('Its time', csv.seconds, 's'),
      atMost(MOST_MB, 'The same as xlsx', xlsx.peakMb, 'MB'),
      figure('Its time', xlsx.seconds, 's'),
      figure('Refusing an xlsx with one column more', refused.seconds, 's'),
    ];
  });
}
