import type { GridApi, IDatasource } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useEffect, useMemo, useRef } from 'react';
import { type AccountLists, type Field, isField } from '../../core/contract/fields.ts';
import type { ReviewRow, RowFilter } from '../../core/contract/imports.ts';
import { ask } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { fieldColumn, ROW_NUMBER_COLUMN, rowNumberColumn } from './columns.ts';
import { GRID_MODULES, GRID_OPTIONS } from './grid-setup.ts';
import { issuesOf } from './issues.ts';
import type { RowChanges } from './use-row-changes.ts';

/** The cell that the person is looking at. `field` is null on the row's number. */
export interface ActiveCell {
  row: ReviewRow;
  field: Field | null;
}

interface RowGridProps {
  importId: string;
  fields: Field[];
  lists: AccountLists;
  filter: RowFilter;
  /** The field that the filter is about, which is scrolled into view. */
  filterField: Field | null;
  revealed: boolean;
  changes: RowChanges;
  onActive(cell: ActiveCell | null): void;
}

export function RowGrid({
  importId,
  fields,
  lists,
  filter,
  filterField,
  revealed,
  changes,
  onActive,
}: RowGridProps) {
  const grid = useRef<GridApi<ReviewRow>>(null);
  const position = useRef<{ index: number; field: Field | null }>(null);
  const { revision, toggle } = changes;

  const columns = useMemo(
    () => [rowNumberColumn(revealed, toggle), ...fields.map((field) => fieldColumn(field, lists, revealed))],
    [fields, lists, revealed, toggle],
  );

  const datasource = useMemo<IDatasource>(() => {
    let current = true;
    let pointed = false;

    /** Each new view opens on its first problem, which may be many columns to the right. */
    function pointAtFirstIssue(rows: ReviewRow[]) {
      pointed = true;
      const index = rows.findIndex((row) => issuesOf(row).length > 0);
      const field = filterField ?? issuesOf(rows[index])[0]?.field ?? null;
      position.current = index < 0 ? null : { index, field };
      if (index >= 0) grid.current?.ensureIndexVisible(index);
      if (field && fields.includes(field)) grid.current?.ensureColumnVisible(field);
    }

    return {
      async getRows({ startRow, endRow, successCallback, failCallback }) {
        try {
          const page = await ask('imports.rows', {
            id: importId,
            filter,
            offset: startRow,
            limit: endRow - startRow,
          });
          successCallback(page.rows, page.total);
          if (!current) return;
          if (!pointed) pointAtFirstIssue(page.rows);
          onActive(cellAt(grid.current, position.current));
        } catch (error) {
          failCallback();
          if (current) announceFailure(error);
        }
      },
      destroy() {
        current = false;
      },
    };
  }, [importId, fields, filter, filterField, onActive]);

  useEffect(() => {
    if (revision > 0) grid.current?.refreshInfiniteCache();
  }, [revision]);

  return (
    <AgGridReact<ReviewRow>
      modules={GRID_MODULES}
      gridOptions={GRID_OPTIONS}
      columnDefs={columns}
      datasource={datasource}
      onGridReady={({ api }) => {
        grid.current = api;
      }}
      onCellFocused={({ api, rowIndex, column }) => {
        if (rowIndex === null || !column) return;
        const id = typeof column === 'string' ? column : column.getColId();
        position.current = { index: rowIndex, field: isField(id) ? id : null };
        onActive(cellAt(api, position.current));
      }}
      onCellEditRequest={({ data, column, oldValue, newValue }) => {
        const field = column.getColId();
        const text = String(newValue ?? '');
        if (isField(field) && text !== oldValue) changes.edit(data.row, field, text);
      }}
      onCellKeyDown={(press) => {
        const onRowNumber = 'column' in press && press.column.getColId() === ROW_NUMBER_COLUMN;
        const space = press.event instanceof KeyboardEvent && press.event.key === ' ';
        if (onRowNumber && space && press.data) toggle(press.data);
      }}
    />
  );
}

function cellAt(
  grid: GridApi<ReviewRow> | null,
  position: { index: number; field: Field | null } | null,
): ActiveCell | null {
  const row = position && grid?.getDisplayedRowAtIndex(position.index)?.data;
  return row ? { row, field: position.field } : null;
}
