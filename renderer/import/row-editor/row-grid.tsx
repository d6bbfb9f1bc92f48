import type { GridApi } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { type AccountLists, type Field, isField, REQUIRED_FIELDS } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import type { Review, ReviewRow, RowFilter } from '../../../core/contract/review.ts';
import { isSensitive } from '../../ui/mask.ts';
import { useNarrow } from '../../ui/use-narrow.ts';
import { widthOf } from './column-widths.ts';
import {
  fieldColumn,
  foundColumn,
  KIND_COLUMN,
  ROW_NUMBER_COLUMN,
  rowNumberColumn,
  sheetColumn,
} from './columns.ts';
import { correctedFields } from './corrections.tsx';
import { GRID_MODULES, gridOptions } from './grid-setup.ts';
import { issuesOf } from './issues.ts';
import classes from './row-editor.module.css';
import { rowSource } from './row-source.ts';
import { useCellClipboard } from './use-cell-clipboard.ts';
import { focusedPosition, type Position, useCellRange } from './use-cell-range.ts';
import type { RowChanges } from './use-row-changes.ts';
import type { ActiveCell, View } from './view.ts';

interface RowGridProps {
  draft: Import;
  fields: Field[];
  /** The fields that the plan changes. */
  changing: Field[];
  longest: Review['longest'];
  showsKinds: boolean;
  lists: AccountLists;
  view: View;
  revealed: boolean;
  changes: RowChanges;
  revision: number;
  onActive(cell: ActiveCell | null): void;
  onTotal(rows: number): void;
  onSort(sort: RowFilter['sort']): void;
}

const GRID_OPTIONS = gridOptions<ReviewRow>();
const MOVES = /^(Arrow|Page|Home|End)/;

export function RowGrid(props: RowGridProps) {
  const { draft, fields, showsKinds, lists, view, revealed, changes, revision, onActive, onTotal, onSort } =
    props;
  const { id: importId } = draft;
  // Widths are set once, so that columns do not move under someone who is typing.
  const [{ changing, longest }] = useState(props);
  const { where, sort } = view.filter;
  const narrow = useNarrow();
  const grid = useRef<GridApi<ReviewRow>>(null);
  const position = useRef<Position>(null);
  const toggle = useCallback(({ row, leftOut }: ReviewRow) => changes.leaveOut([row], !leftOut), [changes]);

  const range = useCellRange(grid);
  const columns = useMemo(() => {
    // In a narrow grid, more pinned columns would leave no room for the cell being fixed.
    const pinned: Field[] = narrow
      ? ['external_id']
      : REQUIRED_FIELDS.filter((field) => !changing.includes(field));
    function isSelected(index: number, field: Field) {
      const cells = range.isExtended() && range.current();
      return Boolean(cells && index >= cells.first && index <= cells.last && cells.fields.includes(field));
    }
    const columnOf = (field: Field) => {
      const [isPinned, isMasked] = [pinned.includes(field), isSensitive(field) && !revealed];
      const width = widthOf(field, {
        characters: longest[field] ?? 0,
        isChanging: changing.includes(field),
        isMasked,
        isPinned,
      });
      return fieldColumn(field, { lists, revealed, width, isPinned, sort, isSelected, onEdit: changes.edit });
    };
    return [
      rowNumberColumn(revealed, toggle),
      ...fields.filter((field) => pinned.includes(field)).map(columnOf),
      ...(draft.operation === 'update' && !REQUIRED_FIELDS.every((field) => fields.includes(field))
        ? [foundColumn(!fields.includes('external_id'), !narrow)]
        : []),
      ...(showsKinds ? [KIND_COLUMN] : []),
      ...where.flatMap(({ subject }) => ('column' in subject ? sheetColumn(draft, subject, revealed) : [])),
      ...fields.filter((field) => !pinned.includes(field)).map(columnOf),
    ];
  }, [
    draft,
    where,
    sort,
    fields,
    changing,
    longest,
    showsKinds,
    narrow,
    lists,
    revealed,
    toggle,
    range,
    changes,
  ]);

  const datasource = useMemo(() => {
    let opening = true;
    return rowSource(importId, view.filter, ({ rows, total }, api) => {
      if (opening) {
        range.press(false);
        position.current = view.lastRows
          ? showLast(api, total - view.lastRows)
          : showFirstOfNote(api, rows, view);
      }
      opening = false;
      onTotal(total);
      onActive(cellAt(api, position.current));
    });
  }, [importId, view, range, onActive, onTotal]);

  useCellClipboard(grid, range.current, { lists, filter: view.filter, revealed, changes });

  useEffect(() => {
    if (revision > 0) grid.current?.refreshInfiniteCache();
  }, [revision]);

  function followFocus() {
    const focused = grid.current && focusedPosition(grid.current);
    if (!grid.current || !focused) return;
    position.current = focused;
    onActive(cellAt(grid.current, focused));
    if (range.isExtended()) grid.current.refreshCells();
  }

  function press(isExtending: boolean) {
    const wasExtended = range.isExtended();
    range.press(isExtending);
    if (wasExtended && !isExtending) grid.current?.refreshCells();
  }

  return (
    // The grid's own events arrive a moment late, when a button outside it may already have been pressed.
    <div
      className={classes.grid}
      onBlurCapture={followFocus}
      onPointerDownCapture={({ shiftKey }) => press(shiftKey)}
      onKeyDownCapture={({ key, shiftKey, ctrlKey, metaKey }) => {
        if (MOVES.test(key)) press(shiftKey);
        else if (!ctrlKey && !metaKey && key !== 'Shift') press(false);
      }}
    >
      <AgGridReact<ReviewRow>
        modules={GRID_MODULES}
        gridOptions={GRID_OPTIONS}
        columnDefs={columns}
        datasource={datasource}
        onGridReady={({ api }) => {
          grid.current = api;
        }}
        onCellFocused={followFocus}
        onCellClicked={({ api, column, data }) => {
          // A marked row number leads to the problem, which may be out of sight.
          const field = column.getColId() === ROW_NUMBER_COLUMN && issuesOf(data)[0]?.field;
          if (field && api.getColumn(field)) api.ensureColumnVisible(field);
        }}
        onCellMouseOver={({ api, event, rowIndex, column }) => {
          const isDragging =
            event instanceof MouseEvent && event.buttons === 1 && api.getEditingCells().length === 0;
          if (!isDragging || rowIndex === null || !isField(column.getColId())) return;
          range.press(true);
          api.setFocusedCell(rowIndex, column);
        }}
        onColumnHeaderClicked={({ column }) => {
          const field = column.getId();
          const isAgain = sort?.field === field;
          if (isField(field) && !(isAgain && sort.descending)) onSort({ field, descending: isAgain });
          else if (sort) onSort(undefined);
        }}
        onCellKeyDown={(key) => {
          const onRowNumber = 'column' in key && key.column.getColId() === ROW_NUMBER_COLUMN;
          const space = key.event instanceof KeyboardEvent && key.event.key === ' ';
          if (onRowNumber && space && key.data) toggle(key.data);
        }}
      />
    </div>
  );
}

/** What a view was opened to see in a row. */
function noteworthy(row: ReviewRow | undefined, view: View): { field: Field | null } | undefined {
  if (view.filter.show === 'corrected') return correctedFields(row).map((field) => ({ field }))[0];
  return view.filter.show === 'changed' ? row?.plan?.changes[0] : issuesOf(row)[0];
}

/** Each view opens on its first problem, change or correction, which may be many columns to the right. */
function showFirstOfNote(grid: GridApi<ReviewRow>, rows: ReviewRow[], view: View): Position | null {
  const wanted = rows.findIndex(({ texts }) => view.staffId && texts.external_id === view.staffId);
  const index = wanted >= 0 ? wanted : rows.findIndex((row) => noteworthy(row, view));
  if (index < 0) {
    // The keyboard's old place would now be on another carer.
    grid.clearFocusedCell();
    if (rows.length > 0) grid.ensureIndexVisible(0);
    if (view.filter.show === 'leftOut' && grid.getColumn('firstname')) grid.ensureColumnVisible('firstname');
    return null;
  }
  const field = view.field ?? noteworthy(rows[index], view)?.field ?? null;
  // A problem can concern a field that has no column, such as a missing location.
  const column = field && grid.getColumn(field);
  grid.ensureIndexVisible(index, 'middle');
  if (column) grid.ensureColumnVisible(column);
  if (column && view.field) focusOnceDrawn(grid, index, view.field);
  return { index, field };
}

function showLast(grid: GridApi<ReviewRow>, index: number): Position {
  grid.ensureIndexVisible(index, 'top');
  focusOnceDrawn(grid, index, 'external_id');
  return { index, field: 'external_id' };
}

/** A row cannot take the keyboard until it is on the page, which takes several frames on a slow computer. */
function focusOnceDrawn(grid: GridApi<ReviewRow>, index: number, field: Field, framesLeft = 60): void {
  const asker = document.activeElement;
  grid.setFocusedCell(index, field);
  requestAnimationFrame(() => {
    const now = document.activeElement;
    const hasMoved = now?.closest('.ag-cell') || (now !== asker && now !== document.body);
    if (!hasMoved && framesLeft > 0 && !grid.isDestroyed())
      focusOnceDrawn(grid, index, field, framesLeft - 1);
  });
}

function cellAt(grid: GridApi<ReviewRow>, position: Position | null): ActiveCell | null {
  const row = position && grid.getDisplayedRowAtIndex(position.index)?.data;
  return row ? { row, field: position.field } : null;
}
