import { isPlaceholder } from '../checks/cell-kinds.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { type Heading, readHeading } from './heading-meanings.ts';

const SAMPLE_ROWS = 200;

export interface Column extends Heading {
  index: number;
  isHidden: boolean;
  /** The filled cells of a sample of the rows. */
  values: string[];
}

/** Spread over the whole sheet, so that a sorted one does not show only one kind of row. */
export function sampleOf({ rows }: Pick<Table, 'rows'>): SheetRow[] {
  const step = Math.ceil(rows.length / SAMPLE_ROWS);
  return rows.filter((_, index) => index % step === 0);
}

export function readColumns({ headings, rows, hiddenColumns = [] }: Table): Column[] {
  const sample = sampleOf({ rows });
  return headings.map((heading, index) => ({
    ...readHeading(heading),
    index,
    isHidden: hiddenColumns.includes(index),
    values: sample.map(({ cells }) => cells[index] ?? '').filter((cell) => cell && !isPlaceholder(cell)),
  }));
}
