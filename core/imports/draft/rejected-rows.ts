import { FIELDS } from '../../contract/fields.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { Operation } from '../../contract/runs.ts';
import { ROW_DOUBTS } from '../../input/checks/check-row.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { RunSetup } from '../../store/run-store.ts';
import { type StoredRow, textOf } from '../../store/stored-row.ts';
import { type Choices, FIRST_CHOICES } from './draft-store.ts';
import type { Background, RowPlace, RowSource } from './row-source.ts';

/** What edits to rejected rows are stored under. */
export const REJECTED_ROWS = 'Rejected rows';

/** A story's failed rows that can be edited. They stay in the run log, and only the edits are stored with the draft. */
export interface Rejected
  extends Pick<RunSetup, 'fields' | 'finder' | 'sendAs' | 'dateOrder' | 'sinceSequence'> {
  firstRunId: string;
  connectionId: string;
  operation: Operation;
  rows: StoredRow[];
}

/** A stored issue that is a doubt about the whole row, and no rejection. */
function asDoubt(issue: RowIssue): RowIssue | undefined {
  return ROW_DOUBTS.find(({ cause }) => cause === issue.cause) ?? (issue.keepable && issue);
}

/** Rejected rows, under the numbers that they had in their sheet. */
export class RejectedRows implements RowSource {
  readonly rejected: Rejected;
  readonly table: Table;
  readonly background: Background;
  readonly tabs = [{ sheet: REJECTED_ROWS, offset: 0 }];

  constructor(rejected: Rejected) {
    const { fields, rows } = rejected;
    this.rejected = rejected;
    this.table = {
      headings: fields.map((field) => FIELDS[field].label),
      rows: rows.map((row) => ({
        number: row.firstRunNumber,
        cells: fields.map((field) => textOf(row, field)),
      })),
      date1904: false,
    };
    this.background = {
      rejections: new Map(
        rows.map((row) => [row.firstRunNumber, row.issues?.filter((one) => !asDoubt(one)) ?? []]),
      ),
      doubts: new Map(
        rows.map((row) => [row.firstRunNumber, row.issues?.flatMap((one) => asDoubt(one) ?? []) ?? []]),
      ),
      facts: new Map(rows.map((row) => [row.firstRunNumber, row.facts])),
    };
  }

  firstChoices(): Choices {
    const { fields, finder, sendAs, dateOrder, connectionId, operation } = this.rejected;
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
    const dates = this.rejected.fields.filter((field) => FIELDS[field].kind === 'date');
    return {
      dateOrders: Object.fromEntries(dates.map((field) => [field, this.rejected.dateOrder])),
      questions: [],
    };
  }

  describe(): ReturnType<RowSource['describe']> {
    const columns = this.table.headings.map((heading) => ({ heading, examples: [] }));
    const nothing = { sheets: [], offsets: [], notes: [], preview: [], skipped: [], samples: {}, offers: [] };
    return { ...nothing, columns, rowCount: this.table.rows.length, hiddenRowCount: 0, struckRowCount: 0 };
  }
}
