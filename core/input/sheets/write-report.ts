import type { Report, ReportOptions } from '../../contract/reports.ts';
import { writeCsv } from './write-csv.ts';
import { writeWorkbook } from './write-workbook.ts';

/** The first of `rows` is the headings. Excel evaluates no cell of either format. */
export function writeReport(
  name: string,
  rows: (string | null)[][],
  format: ReportOptions['format'],
): Report {
  return {
    name: `${name}.${format}`,
    bytes: format === 'csv' ? writeCsv(rows) : writeWorkbook([{ name, rows }]),
    rows: rows.length - 1,
  };
}
