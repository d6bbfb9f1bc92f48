import { FIELDS } from '../../contract/fields.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { Operation } from '../../contract/runs.ts';
import { ROW_DOUBTS } from '../../input/checks/check-row.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { RunSetup } from '../../store/run-store.ts';
import { textOf } from '../../store/stored-row.ts';
import { type Choices, FIRST_CHOICES } from './draft-store.ts';
import type { Background, Retry, RowPlace, RowSource } from './row-source.ts';

/** What edits to rejected rows are stored under. */
export const REJECTED_ROWS = 'Rejected rows';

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

/** Rejected rows, under the numbers that they had in their sheet. */
export class RejectedRows implements RowSource {
  readonly rejected: Rejected;
  readonly table: Table;
  readonly background: Background;
  readonly tabs = [{ sheet: REJECTED_ROWS, offset: 0 }];

  constructor(rejected: Rejected) {
    const { fields } = rejected.setup;
    const rows = [...rejected.retry.resent];
    const issuesThat = (test: (issue: RowIssue) => unknown) =>
      new Map(rows.map(([number, { issues }]) => [number, issues?.filter(test) ?? []]));
    this.rejected = rejected;
    this.table = {
      headings: fields.map((field) => FIELDS[field].label),
      rows: rows.map(([number, row]) => ({ number, cells: fields.map((field) => textOf(row, field)) })),
      date1904: false,
    };
    this.background = { rejections: issuesThat((issue) => !isDoubt(issue)), doubts: issuesThat(isDoubt) };
  }

  firstChoices(): Choices {
    const { setup, connectionId, operation } = this.rejected;
    const { fields, finder, sendAs, dateOrder } = setup;
    return {
      ...FIRST_CHOICES,
      step: 'review',
      sheet: REJECTED_ROWS,
      headingRow: 1,
      moreSheets: [],
      join: null,
      hiddenRows: null,
      struckRows: null,
      broughtBack: [],
      connectionId,
      operation,
      mapping: fields.map((field, column) => ({
        field,
        origin: { kind: 'column', column },
        sendAs: sendAs[field],
        ...(field === finder && { finds: true }),
      })),
      dateOrder,
      remembered: null,
      leavingColumn: null,
    };
  }

  placeOf(number: number): RowPlace {
    return { sheet: REJECTED_ROWS, number };
  }

  carers(): SheetRow[] {
    return this.table.rows;
  }

  rows(): SheetRow[] {
    return this.table.rows;
  }

  typed(mapping: Mapping): Mapping {
    return mapping;
  }

  interpret(): ReturnType<RowSource['interpret']> {
    const dates = this.rejected.setup.fields.filter((field) => FIELDS[field].kind === 'date');
    return {
      dateOrders: Object.fromEntries(dates.map((field) => [field, this.rejected.setup.dateOrder])),
      questions: [],
    };
  }

  describe(): ReturnType<RowSource['describe']> {
    const columns = this.table.headings.map((heading) => ({ heading, examples: [] }));
    const nothing = { sheets: [], offsets: [], notes: [], preview: [], skipped: [], samples: {}, offers: [] };
    return { ...nothing, columns, rowCount: this.table.rows.length, hiddenRowCount: 0, struckRowCount: 0 };
  }
}
