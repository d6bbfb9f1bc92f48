import type { WorkBook } from '@e965/xlsx';
import { Refusal, type Result, succeed } from '../contract/result.ts';
import { fromSheetJs, parseOrRefuse, VALUES_ONLY } from './from-sheetjs.ts';
import { checkFileSize } from './limits.ts';
import { readCsv } from './read-csv.ts';
import { readOds } from './read-ods.ts';
import { readXlsx } from './read-xlsx.ts';
import { sheetJs } from './sheetjs.ts';
import type { Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { asBuffer, unpack } from './zip-parts.ts';

const SIGNATURES = {
  pdf: '%PDF-',
  zip: 'PK\x03\x04',
  /** Holds an xls workbook, or an xlsx one that has a password. */
  compoundFile: '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1',
};

/** Reads a CSV, TSV, xlsx, xlsm, xls or ods file. Its content says which, since names often mislead. */
export function readWorkbook(
  bytes: Uint8Array,
  onProgress: (fraction: number) => void = () => {},
): Result<Workbook> {
  try {
    checkFileSize(bytes.length);
    if (bytes.length === 0) refuseFile('empty');
    const { sheets, date1904 } = readByContent(asBuffer(bytes), onProgress);
    const filled = sheets.filter((sheet) => sheet.rows.length > 0);
    if (filled.length === 0) refuseFile('empty');
    onProgress(1);
    return succeed({ sheets: filled, date1904 });
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.problem };
    throw error;
  }
}

function readByContent(bytes: Buffer, onProgress: (fraction: number) => void): Workbook {
  const opening = bytes.toString('latin1', 0, 8);
  if (opening.startsWith(SIGNATURES.pdf)) refuseFile('pdf');
  if (opening.startsWith(SIGNATURES.zip)) return fromSheetJs(readZipped(bytes, onProgress));
  if (opening.startsWith(SIGNATURES.compoundFile)) {
    return fromSheetJs(parseOrRefuse(() => sheetJs().read(bytes, { ...VALUES_ONLY, type: 'buffer' })));
  }
  return { sheets: [readCsv(bytes, onProgress)], date1904: false };
}

function readZipped(bytes: Buffer, onProgress: (fraction: number) => void): WorkBook {
  const parts = unpack(bytes);
  // SheetJS reports no progress of its own, and unpacking is about a tenth of the work.
  onProgress(0.1);
  if (parts.get('mimetype')?.includes('opendocument.spreadsheet')) return readOds(parts);
  if ([...parts.keys()].some((path) => path.startsWith('xl/'))) return readXlsx(parts);
  return refuseFile('archive');
}
