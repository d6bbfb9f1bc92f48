import type { Import } from '../../contract/imports.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { SheetRow, Table } from '../../input/sheets/table.ts';
import type { PlannedRow } from '../../plan/planner.ts';
import type { Choices } from './draft-store.ts';

/** A row of one sheet, under that sheet's own number for it. */
export interface RowPlace {
  sheet: string;
  number: number;
}

/** What is known of rows from outside their own cells, by row number. */
export interface Background {
  rejections?: Map<number, RowIssue[]>;
  warnings?: Map<number, RowIssue[]>;
  /** Doubts about how a whole row was read, which stand until it is accepted. */
  doubts?: Map<number, RowIssue[]>;
  facts?: Map<number, Omit<PlannedRow, 'values'>>;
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
