import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from '../../core/input/sheets/write-csv.ts';
import { writeWorkbook } from '../../core/input/sheets/write-workbook.ts';
import { staffList } from '../support/staff-list.ts';
import { atMost, costOf, type Figure, figure, inScratchFolder } from './figure.ts';

export function measure(): Promise<Figure[]> {
  return inScratchFolder(async (folder) => {
    const save = (name: string, bytes: Uint8Array) => {
      writeFileSync(join(folder, name), bytes);
      return join(folder, name);
    };
    const read = (reader: string, file: string) => costOf('read-sheet.js', [reader, file]);

    const csvFile = save('big.csv', writeCsv(staffList(100_000)));
    const [bareCsv, csv] = [await read('papaparse', csvFile), await read('muster', csvFile)];
    const tenth = await read('muster', save('small.csv', writeCsv(staffList(10_000))));
    const xlsxFile = save('big.xlsx', writeWorkbook([{ name: 'Staff', rows: staffList(100_000) }]));
    const [bareXlsx, xlsx] = [await read('sheetjs', xlsxFile), await read('muster', xlsxFile)];

    return [
      figure('CSV, 100,000 rows read, mapped, checked and stored', csv.seconds, 's'),
      figure('A bare papaparse parse', bareCsv.seconds, 's'),
      atMost(6, 'Muster against it', csv.seconds / bareCsv.seconds, 'times'),
      atMost(500, 'Peak memory', csv.peakMb, 'MB'),
      atMost(12, '100,000 rows against 10,000', csv.seconds / tenth.seconds, 'times'),
      figure('xlsx, 100,000 rows', xlsx.seconds, 's'),
      figure('A bare SheetJS read', bareXlsx.seconds, 's'),
      atMost(1, 'Muster against it', xlsx.seconds / bareXlsx.seconds, 'times'),
      atMost(600, 'Peak memory', xlsx.peakMb, 'MB'),
    ];
  });
}
