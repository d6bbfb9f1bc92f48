import { readWorkbook } from '../../core/input/sheets/read-workbook.ts';

/** A saved file's rows, each by its headings. */
export function reportRows(bytes: Uint8Array): Record<string, string>[] {
  const [headings = [], ...rows] = readWorkbook(bytes).sheets[0].rows.map(({ cells }) => cells);
  return rows.map((cells) =>
    Object.fromEntries(headings.map((heading, column) => [heading, cells[column] ?? ''])),
  );
}

/** The same, as lines of some of its columns. */
export function reportLines(bytes: Uint8Array, ...headings: string[]): string[] {
  return reportRows(bytes).map((row) => headings.map((heading) => row[heading]).join('|'));
}
