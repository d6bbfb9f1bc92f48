import { extname } from 'node:path';
import { type Report, type ReportOptions, reportOptionsSchema } from '../core/contract/reports.ts';
import { refuse } from '../core/contract/result.ts';
import { writePrivateFile } from '../core/system/files.ts';
import type { AccountOptions } from './choose-connection.ts';
import { prepareOutputPath } from './output-paths.ts';

export interface ReportCommandOptions extends AccountOptions {
  out: string;
  showSensitive?: boolean;
}

/** Finds out, before any work is done, that the report can be written. */
export function prepareReport({ out, showSensitive }: ReportCommandOptions): ReportOptions {
  const options = reportOptionsSchema.safeParse({
    format: extname(out).slice(1).toLowerCase(),
    showsSensitive: showSensitive,
  }).data;
  if (!options) refuse('invalid', '--out must end in .csv or .xlsx.');
  prepareOutputPath(out);
  return options;
}

export function saveReport(path: string, { bytes }: Report): void {
  try {
    writePrivateFile(path, bytes);
  } catch {
    refuse('file', `${path} cannot be written. If it is open in Excel, close it and try again.`);
  }
}
