import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from '../../core/input/sheets/write-csv.ts';

export type Rows = Record<string, unknown>[];

export const headingsOf = (rows: Rows) => [...new Set(rows.flatMap(Object.keys))];

/** A CSV file with a column for each key. */
export function csvOf(rows: Rows): Uint8Array {
  const headings = headingsOf(rows);
  return writeCsv([headings, ...rows.map((row) => headings.map((heading) => String(row[heading] ?? '')))]);
}

/** Saves such a file, and returns its path. */
export function saveCsv(folder: string, name: string, rows: Rows): string {
  const path = join(folder, name);
  writeFileSync(path, csvOf(rows));
  return path;
}
