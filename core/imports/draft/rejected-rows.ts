import { FIELDS } from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import type { Operation } from '../../contract/runs.ts';
import { ROW_DOUBTS } from '../../input/checks/check-row.ts';
import type { RunSetup, StoredRun } from '../../store/run-store.ts';
import { type StoredRow, textOf } from '../../store/stored-row.ts';
import type { InputRows } from './draft-state.ts';
import { type Choices, FIRST_CHOICES, FIRST_SHEET_CHOICES } from './draft-store.ts';
import { LEFT_OUT, type Mark } from './marks.ts';

/** What edits to rejected rows are stored under. */
export const REJECTED_ROWS = 'Rejected rows';

/** Ties an import's rows, by their numbers, to a run's failed rows. The grid and a failed-rows file both have one. */
export interface Retry {
  firstRun: StoredRun;
  /** False if the first run has been undone or is being sent, or if none of these rows is still open in it. */
  joinsFirstRun: boolean;
  /** Each row's latest try, whatever became of it. It knows what the cells cannot say, such as a leaving date. */
  tries: Map<number, StoredRow>;
  /** The tries that are still open. The new rows take their places, and what differs is a correction. */
  resent: Map<number, StoredRow>;
}

/** A run's failed rows that can be edited. They stay in the run log, and only the edits are stored with the draft. */
export interface Rejected {
  retry: Retry;
  setup: RunSetup;
  connectionId: string;
  operation: Operation;
}

/** Earlier versions stored a doubt about a whole row with only its cause to tell it by. */
function isDoubt({ keepable, cause }: RowIssue): boolean {
  return keepable ?? ROW_DOUBTS.some((doubt) => doubt.cause === cause);
}

/** The rows have a column for each of the run's fields, and the numbers that they had in their sheet. */
export function rejectedInput(
  { retry, setup: { fields, dateOrder } }: Rejected,
  { mapping }: Choices,
): InputRows {
  const failed = [...retry.resent];
  const rows = failed.map(([number, row]) => ({ number, cells: fields.map((field) => textOf(row, field)) }));
  const dates = fields.filter((field) => FIELDS[field].kind === 'date');
  const issuesThat = (test: (issue: RowIssue) => boolean) =>
    new Map(failed.map(([number, { issues }]) => [number, issues?.filter(test) ?? []]));
  return {
    table: { headings: fields.map((field) => FIELDS[field].label), rows, date1904: false },
    included: rows,
    mapping,
    dateOrders: Object.fromEntries(dates.map((field) => [field, dateOrder])),
    rejections: issuesThat((issue) => !isDoubt(issue)),
    doubts: issuesThat(isDoubt),
  };
}

export function rejectedChoices({ setup, connectionId, operation }: Rejected): Choices {
  const { fields, finder, sendAs, dateOrder } = setup;
  return {
    ...FIRST_CHOICES,
    ...FIRST_SHEET_CHOICES,
    step: 'review',
    sheet: REJECTED_ROWS,
    headingRow: 1,
    connectionId,
    operation,
    mapping: fields.map((field, column) => ({
      field,
      origin: { kind: 'column', column },
      sendAs: sendAs[field],
      ...(field === finder && { finds: true }),
    })),
    dateOrder,
    ...(setup.isPicked && { picked: { withoutId: [] } }),
  };
}

/** The run log says which rejected rows are left out, and the draft's marks must agree. */
export function leftOutMarks({ retry }: Rejected): Mark[] {
  return [...retry.resent].map(([row, { state }]) => ({
    row,
    key: LEFT_OUT,
    value: state === 'leftOut' ? '' : null,
  }));
}
