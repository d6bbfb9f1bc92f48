import type { Import } from '../../contract/imports.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { StoredRun } from '../../store/run-store.ts';
import type { StoredRow } from '../../store/stored-row.ts';
import type { Choices } from './draft-store.ts';

/** A row of one sheet, under that sheet's own number for it. */
export interface RowPlace {
  sheet: string;
  number: number;
}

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

/** What is known of rows from outside their own cells, by row number. */
export interface Background {
  rejections?: Map<number, RowIssue[]>;
  warnings?: Map<number, RowIssue[]>;
  /** Doubts about how a whole row was read, which stand until it is accepted. */
  doubts?: Map<number, RowIssue[]>;
  /** Any row after this one was added to be typed into. */
  lastRow?: number;
}

export type Description = Pick<
  Import,
  | 'sheets'
  | 'offsets'
  | 'notes'
  | 'columns'
  | 'preview'
  | 'rowCount'
  | 'hiddenRowCount'
  | 'struckRowCount'
  | 'skipped'
  | 'samples'
  | 'offers'
>;

/** Where a draft's rows come from: a sheet, or a run. */
export interface RowSource {
  readonly table: Table;
  readonly background: Background;
  /** What its rows' edits are stored under, and the number that is added to each one's own. */
  readonly tabs: Import['offsets'];
  placeOf(number: number): RowPlace;
  /** Every row that is about a carer, whether or not it is to be imported. */
  carers(choices: Choices): SheetRow[];
  /** Those that the choices let through. */
  rows(choices: Choices): SheetRow[];
  typed(mapping: Mapping): Mapping;
  /** How its dates are read under these choices, and what they leave unsettled. */
  interpret(choices: Choices, wasMonthFirst: boolean): Pick<Import, 'dateOrders' | 'questions'>;
  describe(choices: Choices): Description;
}
