import { z } from 'zod';
import { type ByField, type CarerValues, FIELDS, isField } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import { ROW_DOUBTS } from '../../input/checks/check-row.ts';
import { isResaved, isRounded } from '../../input/sheets/excel-damage.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import { parseJson } from '../../onetouch/replies.ts';

/** The columns before the fields. */
export const FAILED_HEADINGS = ['Error', 'Request JSON'];
/** The columns after the fields. The last is never empty, so a stray comma always makes a row too long. */
export const TRAILING_HEADINGS = ['Muster Error Codes', 'Muster Row ID'];

const requestSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).catch({});

/** A row of a failed-rows file. Files from earlier versions have no IDs or codes. */
export interface FailedRow {
  id: string;
  request: CarerValues;
  errorCodes: string[];
  /** Its fields, as they are now. */
  texts: ByField<string>;
}

/**
 * A failed-rows file is usually corrected in Excel, which drops leading zeros, rounds long numbers and takes
 * sort codes for dates. The request beside each row is text to Excel, so a damaged cell is restored from the request.
 * Any other table comes back as it is. The maps are by row number.
 */
export function restoreFailedFile(table: Table) {
  const failedRows = new Map<number, FailedRow>();
  const warnings = new Map<number, RowIssue[]>();
  // A doubt stands until its row is corrected. The file has no room for what showed it, such as extra cells.
  const doubts = new Map<number, RowIssue[]>();
  const hasAll = (headings: string[]) => headings.every((heading) => table.headings.includes(heading));
  if (!hasAll(FAILED_HEADINGS) && !hasAll(TRAILING_HEADINGS)) return { table, failedRows, warnings, doubts };
  const columns = [...FAILED_HEADINGS, ...TRAILING_HEADINGS].map((one) => table.headings.indexOf(one));

  const rows = table.rows.map((row): SheetRow => {
    const cells = [...row.cells];
    const [error = '', json = '', codes = '', id = ''] = columns.map((column) => cells[column]);
    const [request, errorCodes] = [requestSchema.parse(parseJson(json)), codes.split(' ')];
    const texts: ByField<string> = {};
    let isCorrected = false;
    for (const [column, field] of table.headings.entries()) {
      if (!isField(field)) continue;
      const [before, cell = ''] = [request[field], cells[column]];
      texts[field] = cell;
      if (typeof before !== 'string' || cell === before) continue;
      // Where the cell had an error, 42 for 0042 may be just the correction that was needed. Nobody types 4.2E+11.
      const mayBeCorrection = errorCodes.includes(field) && /^\d+$/.test(cell);
      if (isRounded(before, cell) || (isResaved(before, cell) && !mayBeCorrection)) {
        texts[field] = cells[column] = before;
        const message = `Excel had changed this ${FIELDS[field].label}, so Muster put back what it was.`;
        warnings.set(row.number, [
          ...(warnings.get(row.number) ?? []),
          { field, cause: 'put back after Excel changed it', message },
        ]);
      } else if (FIELDS[field].kind === 'text') {
        isCorrected = true;
      }
    }
    // A row from an earlier version has no codes, and only its message says what was wrong.
    const wasDoubted = ({ code, message }: RowIssue) =>
      codes ? errorCodes.some((one) => one === code) : error.includes(message);
    if (!isCorrected) doubts.set(row.number, ROW_DOUBTS.filter(wasDoubted));
    failedRows.set(row.number, { id, request, errorCodes, texts });
    return { ...row, cells };
  });
  return { table: { ...table, rows }, failedRows, warnings, doubts };
}
