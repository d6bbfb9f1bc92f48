import {
  CellStyleModule,
  ColumnApiModule,
  CustomEditorModule,
  EventApiModule,
  type GridOptions,
  InfiniteRowModelModule,
  RowApiModule,
  ScrollApiModule,
  TooltipModule,
  themeQuartz,
} from 'ag-grid-community';
import type { ReviewRow } from '../../core/contract/review.ts';

export const GRID_MODULES = [
  CellStyleModule,
  ColumnApiModule,
  InfiniteRowModelModule,
  RowApiModule,
  ScrollApiModule,
  CustomEditorModule,
  TooltipModule,
  EventApiModule,
];

export const GRID_OPTIONS: GridOptions<ReviewRow> = {
  // Built on Mantine's variables, so the grid follows light and dark by itself.
  theme: themeQuartz.withParams({
    accentColor: 'var(--mantine-color-teal-text)',
    backgroundColor: 'var(--mantine-color-body)',
    foregroundColor: 'var(--mantine-color-text)',
    borderColor: 'var(--line)',
    headerBackgroundColor: 'var(--canvas)',
    headerTextColor: 'var(--mantine-color-dimmed)',
    browserColorScheme: 'inherit',
    fontFamily: 'inherit',
    fontSize: 13,
    dataFontSize: 13,
    headerFontSize: 12,
    headerFontWeight: 600,
    headerHeight: 32,
    rowHeight: 30,
    cellHorizontalPadding: 10,
    columnBorder: true,
    wrapperBorder: false,
    wrapperBorderRadius: 0,
  }),
  rowModelType: 'infinite',
  cacheBlockSize: 100,
  // Every kept block is read again after an edit.
  maxBlocksInCache: 4,
  defaultColDef: { sortable: false, suppressMovable: true, cellDataType: false },
  // The engine holds the rows: an edit is a request to it.
  readOnlyEdit: true,
  stopEditingWhenCellsLoseFocus: true,
  suppressHeaderFocus: true,
  suppressNoRowsOverlay: true,
  animateRows: false,
  tooltipShowDelay: 300,
  // Arrows move between cells and Tab leaves the grid, except while typing along a row.
  tabToNextCell: ({ editing, nextCellPosition }) => (editing && nextCellPosition) || false,
};
