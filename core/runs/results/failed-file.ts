import { z } from 'zod';
import { type CarerValues, FIELDS, isField } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';

export const FAILED_HEADINGS = ['Error', 'Request JSON'];

const requestSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

interface RestoredTable {
  table: Table;
  // Each of these is by row number.
  warnings: Map<number, RowIssue[]>;
  /** Doubts about rows that have not been corrected. The file has no room for what showed them, such as extra cells. */
  doubts: Map<number, RowIssue[]>;
  /** What was sent, by which each row's earlier try is known. */
  requests: Map<number, CarerValues>;
}

/**
 * A failed-rows file is usually corrected in Excel, which drops leading zeros, rounds long numbers and takes
 * sort codes for dates. The request beside each row is text to Excel, so what it damaged is taken from there.
 * Any other table comes back as it is.
 */
export function restoreFailedFile(table: Table, rowDoubts: RowIssue[]): RestoredTable {
  const restored: RestoredTable = { table, warnings: new Map(), doubts: new Map(), requests: new Map() };
  const { warnings, doubts, requests } = restored;
  const [errorColumn = -1, requestColumn = -1] = FAILED_HEADINGS.map((heading) =>
    table.headings.indexOf(heading),
  );
  if (errorColumn < 0 || requestColumn < 0) return restored;

  const rows = table.rows.map((row): SheetRow => {
    const request = readRequest(row.cells[requestColumn] ?? '');
    requests.set(row.number, request);
    const cells = [...row.cells];
    let isCorrected = false;
    table.headings.forEach((field, column) => {
      const before = request[field];
      const cell = cells[column] ?? '';
      if (!isField(field) || typeof before !== 'string' || cell === before) return;
      if (isExcelsDoing(before, cell)) {
        cells[column] = before;
        const message = `Excel had changed this ${FIELDS[field].label}, so Muster put back what it was.`;
        warnings.set(row.number, [
          ...(warnings.get(row.number) ?? []),
          { field, cause: 'put back after Excel changed it', message },
        ]);
      } else if (FIELDS[field].kind === 'text') {
        isCorrected = true;
      }
    });
    const standing = rowDoubts.filter(({ message }) => !isCorrected && cells[errorColumn]?.includes(message));
    if (standing.length > 0) doubts.set(row.number, standing);
    return { ...row, cells };
  });
  return { ...restored, table: { ...table, rows } };
}

function readRequest(json: string): z.infer<typeof requestSchema> {
  try {
    return requestSchema.parse(JSON.parse(json));
  } catch {
    return {};
  }
}

function isExcelsDoing(before: string, cell: string): boolean {
  if (/^\+?\d+$/.test(before)) {
    const scientific = /^\d(?:\.(\d+))?E\+\d+$/i.exec(cell);
    if (!scientific) return cell === before.replace(/^[+0]+(?=\d)/, '');
    return Number(cell) === Number(Number(before).toExponential(Math.min(scientific[1]?.length ?? 0, 20)));
  }
  const [, day, month, year] = /^(\d\d)-(\d\d)-(\d\d)$/.exec(before) ?? [];
  return (
    day !== undefined &&
    new RegExp(`^(${day}/${month}/\\d\\d${year}|\\d\\d${year}-${month}-${day})$`).test(cell)
  );
}
