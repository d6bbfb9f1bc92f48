import type { GridApi } from 'ag-grid-community';
import { type RefObject, useRef } from 'react';
import { type Field, isField } from '../../../core/contract/fields.ts';
import type { ReviewRow } from '../../../core/contract/review.ts';

export interface Position {
  index: number;
  field: Field | null;
}

/** A block of cells: the rows from `first` to `last` of those showing, in these columns. */
export interface CellRange {
  first: number;
  last: number;
  fields: Field[];
}

export function focusedPosition(grid: GridApi<ReviewRow>): Position | null {
  const focused = grid.getFocusedCell();
  const id = focused?.column.getColId() ?? '';
  return focused && { index: focused.rowIndex, field: isField(id) ? id : null };
}

/** From left to right. */
export function shownFields(grid: GridApi<ReviewRow>): Field[] {
  return grid.getAllDisplayedColumns().flatMap((column) => [column.getColId()].filter(isField));
}

function between(grid: GridApi<ReviewRow>, one: Position, other: Position): CellRange | null {
  const shown = shownFields(grid);
  const places = [one, other].map(({ field }) => (field ? shown.indexOf(field) : -1));
  const fields = shown.slice(Math.max(0, Math.min(...places)), Math.max(...places) + 1);
  const [first, last] = [Math.min(one.index, other.index), Math.max(one.index, other.index)];
  return fields.length > 0 ? { first, last, fields } : null;
}

/** As in Excel, Shift with a click or an arrow selects from where the keyboard was. The grid's free edition cannot. */
export function useCellRange(grid: RefObject<GridApi<ReviewRow> | null>) {
  const anchor = useRef<Position>(null);
  return useRef({
    /** Call it before the grid acts on a key or a click. */
    press(isExtending: boolean): void {
      anchor.current = isExtending
        ? (anchor.current ?? (grid.current && focusedPosition(grid.current)))
        : null;
    },
    /** The selection, which is the focused cell unless it has been extended. */
    current(): CellRange | null {
      const focus = grid.current && focusedPosition(grid.current);
      return grid.current && focus && between(grid.current, anchor.current ?? focus, focus);
    },
    isExtended: () => anchor.current !== null,
  }).current;
}
