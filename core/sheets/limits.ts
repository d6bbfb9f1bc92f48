import { MAX_FILE_BYTES } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';

const MAX_UNPACKED_BYTES = 1024 * 1024 * 1024;
export const MAX_ROWS = 1_000_000;
const MAX_COLUMNS = 1_000;

const SPLIT_IT = 'Split it into smaller files and import them one at a time.';

export function checkFileSize(sizeBytes: number): void {
  if (sizeBytes > MAX_FILE_BYTES) {
    refuse('file', `This file is larger than 100 MB, which is the most Muster can read. ${SPLIT_IT}`);
  }
}

export function checkUnpackedSize(sizeBytes: number): void {
  if (sizeBytes > MAX_UNPACKED_BYTES) {
    refuse('file', `This workbook unpacks to more than 1 GB, which is the most Muster can read. ${SPLIT_IT}`);
  }
}

/** Counts the rows of one sheet that hold something. The headings are allowed on top of the limit. */
export function checkRowCount(rowCount: number): void {
  if (rowCount > MAX_ROWS + 1) {
    refuse('file', `This file has more than 1,000,000 rows, which is the most Muster can read. ${SPLIT_IT}`);
  }
}

export function checkColumnCount(columnCount: number): void {
  if (columnCount > MAX_COLUMNS) {
    refuse(
      'file',
      'This file has more than 1,000 columns, which is the most Muster can read. ' +
        'Delete the columns you do not need, save it and try again.',
    );
  }
}
