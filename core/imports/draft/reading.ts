import type { PlannedRow } from '../../carers/plan/planner.ts';
import type { Import } from '../../contract/imports.ts';
import type { Mapping, RowIssue } from '../../contract/mapping.ts';
import type { SheetRow, Table } from '../../sheets/table.ts';
import type { Choices } from './draft-store.ts';

/** What is known of rows from before this import, by row number. */
export interface Background {
  rejections?: Map<number, RowIssue[]>;
  warnings?: Map<number, RowIssue[]>;
  /** Rows that had more cells than headings. */
  shifted?: Set<number>;
  facts?: Map<number, Omit<PlannedRow, 'values'>>;
}

/** Where a draft's rows come from: a sheet, or a run. */
export interface Reading {
  readonly table: Table;
  readonly background: Background;
  /** Those that the choices let through. */
  rows(choices: Choices): SheetRow[];
  typed(mapping: Mapping): Mapping;
  /** How its dates are read under these choices, and what they leave unsettled. */
  interpret(choices: Choices): Pick<Import, 'dateOrders' | 'questions'>;
  describe(): Pick<Import, 'sheets' | 'columns' | 'preview' | 'rowCount' | 'hiddenRowCount'>;
}
