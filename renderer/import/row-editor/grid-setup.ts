import {
  CellStyleModule,
  ColumnApiModule,
  CustomEditorModule,
  EventApiModule,
  type GridOptions,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  TooltipModule,
  themeQuartz,
} from 'ag-grid-community';

export const GRID_MODULES = [
  CellStyleModule,
  ColumnApiModule,
  InfiniteRowModelModule,
  RowApiModule,
  ScrollApiModule,
  CustomEditorModule,
  TooltipModule,
  EventApiModule,
  RenderApiModule,
];

export const ROWS_PER_BLOCK = 100;
/** Every one of them is read again after an edit. */
export const ROWS_KEPT = 500;

export const gridOptions = <Row>(): GridOptions<Row> => ({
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
  cacheBlockSize: ROWS_PER_BLOCK,
  maxBlocksInCache: ROWS_KEPT / ROWS_PER_BLOCK,
  defaultColDef: { sortable: false, suppressMovable: true, cellDataType: false },
  stopEditingWhenCellsLoseFocus: true,
  suppressHeaderFocus: true,
  suppressNoRowsOverlay: true,
  animateRows: false,
  tooltipShowDelay: 300,
  // Arrows move between cells and Tab leaves the grid, except while typing along a row.
  tabToNextCell: ({ editing, nextCellPosition }) => (editing && nextCellPosition) || false,
});
