import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeCsv } from '../../core/sheets/write-csv.ts';

/** Saves a CSV file with a column for each key, and returns its path. */
export function saveCsv(folder: string, name: string, rows: Record<string, unknown>[]): string {
  const headings = [...new Set(rows.flatMap(Object.keys))];
  const path = join(folder, name);
  writeFileSync(
    path,
    writeCsv([headings, ...rows.map((row) => headings.map((key) => String(row[key] ?? '')))]),
  );
  return path;
}
