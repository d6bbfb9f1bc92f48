import type { ColDef, IDatasource } from 'ag-grid-community';
import { AgGridReact, type CustomCellRendererProps } from 'ag-grid-react';
import { createContext, useContext, useMemo } from 'react';
import {
  type AccountRef,
  type CarerFilter,
  type CarerRow,
  CONCERNS,
  type Directory,
  GROUPING_FIELDS,
} from '../../../core/contract/directory.ts';
import {
  FIELDS,
  type Field,
  isField,
  REQUIRED_FIELDS,
  TEMPLATE_FIELDS,
} from '../../../core/contract/fields.ts';
import { widthOf } from '../../import/row-editor/column-widths.ts';
import { GRID_MODULES, gridOptions } from '../../import/row-editor/grid-setup.ts';
import classes from '../../import/row-editor/row-editor.module.css';
import { SeverityIcon } from '../../import/row-editor/severity-icon.tsx';
import { ask } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { useNarrow } from '../../ui/use-narrow.ts';
import { shownValue } from '../../ui/wording/values.ts';

const GRID_OPTIONS = gridOptions<CarerRow>();
const TICK_COLUMN = 'tick';
/** Room for four lines of what needs a look. */
const WHY_ROW_HEIGHT = 72;
const CELL_STYLE = { cursor: 'pointer', alignContent: 'center' };
const EDIT_COLUMN: ColDef<CarerRow> = {
  colId: 'edit',
  headerName: 'Edit',
  width: 52,
  cellStyle: { ...CELL_STYLE, color: 'var(--mantine-color-anchor)', fontWeight: 550 },
  // Muster cannot change a carer who has no staff ID.
  valueGetter: ({ data }) => (data?.texts.external_id ? 'Edit' : ''),
};
/** Who they are and where they work come first. */
const IN_ORDER = [...new Set([...REQUIRED_FIELDS, ...GROUPING_FIELDS, ...TEMPLATE_FIELDS])];

interface Ticks {
  selected: ReadonlySet<number>;
  /** Absent where nobody can be changed. */
  onToggle?(carer: number): void;
}

const TicksContext = createContext<Ticks>({ selected: new Set() });

function messagesOf(row: CarerRow | undefined, field?: Field): string {
  return (row?.concerns ?? []).flatMap((one) => (!field || one.field === field ? one.message : [])).join(' ');
}

function TickCell({ data }: CustomCellRendererProps<CarerRow>) {
  const { selected, onToggle } = useContext(TicksContext);
  if (!data) return '…';
  const { carer, texts, concerns } = data;
  return (
    <div className={classes.cell}>
      {/* The grid owns the keyboard: Space does the same. */}
      {onToggle && (
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={`Select ${texts.firstname} ${texts.lastname}`}
          checked={selected.has(carer)}
          onChange={() => onToggle(carer)}
        />
      )}
      {concerns.length > 0 && <SeverityIcon severity="warning" />}
    </div>
  );
}

interface CarerGridProps extends Ticks, Pick<Directory, 'longest'> {
  account: AccountRef;
  filter: CarerFilter;
  revealed: boolean;
  readAt: number;
  onOpen(carer: number): void;
  /** Absent where nobody can be changed. */
  onEdit?(carer: number): void;
  /** Null if the carers could not be read. */
  onTotal(total: number | null): void;
  onSort(sort: CarerFilter['sort']): void;
}

export function CarerGrid(props: CarerGridProps) {
  const { account, filter, longest, revealed, readAt, selected, onToggle, onOpen, onTotal, onSort } = props;
  const { sort, show } = filter;
  const canEdit = props.onEdit !== undefined;
  const showsWhy = CONCERNS.some((kind) => kind === show);
  const narrow = useNarrow();
  const ticks = useMemo(() => ({ selected, onToggle }), [selected, onToggle]);

  const columns = useMemo((): ColDef<CarerRow>[] => {
    const columnOf = (field: Field): ColDef<CarerRow> => {
      const isPinned = !narrow && REQUIRED_FIELDS.includes(field);
      const isMasked = isSensitive(field) && !revealed;
      const width = widthOf(field, {
        characters: longest[field] ?? 0,
        isChanging: false,
        isMasked,
        isPinned,
      });
      return {
        colId: field,
        headerValueGetter: () =>
          FIELDS[field].label + (sort?.field !== field ? '' : sort.descending ? ' ↓' : ' ↑'),
        headerClass: classes.sortable,
        width: width + (sort?.field === field ? 14 : 0),
        pinned: isPinned ? 'left' : null,
        cellStyle: CELL_STYLE,
        cellClassRules: { [classes.warning ?? '']: ({ data }) => messagesOf(data, field) !== '' },
        valueGetter: ({ data }) => shownValue(field, data?.texts[field] ?? '', revealed),
        tooltipValueGetter: ({ data }) => messagesOf(data, field),
      };
    };
    const why: ColDef<CarerRow> = {
      colId: 'why',
      headerName: 'What needs a look',
      width: 228,
      wrapText: true,
      cellStyle: { ...CELL_STYLE, lineHeight: 1.25, wordBreak: 'normal' },
      valueGetter: ({ data }) =>
        data?.concerns.flatMap(({ kind, message }) => (kind === show ? message : [])).join(' '),
      tooltipValueGetter: ({ value }) => value,
    };
    const own = IN_ORDER.filter((field) => longest[field] || REQUIRED_FIELDS.includes(field)).map(columnOf);
    return [
      {
        colId: TICK_COLUMN,
        headerName: 'Select',
        pinned: 'left',
        width: 64,
        cellClass: classes.rowNumber,
        cellRenderer: TickCell,
        tooltipValueGetter: ({ data }) => messagesOf(data),
      },
      ...own.toSpliced(REQUIRED_FIELDS.length, 0, ...(showsWhy ? [why] : [])),
      ...(canEdit ? [{ ...EDIT_COLUMN, pinned: narrow ? null : ('right' as const) }] : []),
    ];
  }, [longest, revealed, narrow, sort, show, showsWhy, canEdit]);

  const datasource = useMemo((): IDatasource => {
    let isCurrent = readAt > 0;
    return {
      getRows({ startRow, endRow, successCallback, failCallback }) {
        ask('carers.rows', { account, filter, offset: startRow, limit: endRow - startRow }).then(
          ({ rows, total }) => {
            if (!isCurrent) return;
            successCallback(rows, total);
            onTotal(total);
          },
          (error) => {
            failCallback();
            if (isCurrent) onTotal(null);
            announceFailure(error);
          },
        );
      },
      destroy() {
        isCurrent = false;
      },
    };
  }, [account, filter, readAt, onTotal]);

  function open({ carer, texts }: CarerRow, columnId: string) {
    if (columnId === EDIT_COLUMN.colId && texts.external_id) props.onEdit?.(carer);
    else onOpen(carer);
  }

  return (
    <div className={classes.grid}>
      <TicksContext value={ticks}>
        <AgGridReact<CarerRow>
          // The rows' height is fixed when the grid is made.
          key={String(showsWhy)}
          rowHeight={showsWhy ? WHY_ROW_HEIGHT : undefined}
          modules={GRID_MODULES}
          gridOptions={GRID_OPTIONS}
          columnDefs={columns}
          datasource={datasource}
          onCellClicked={({ data, column, event }) => {
            const isDoubleClick = event instanceof MouseEvent && event.detail > 1;
            if (data && !isDoubleClick && column.getColId() !== TICK_COLUMN) open(data, column.getColId());
          }}
          onCellKeyDown={(cell) => {
            const { data, event } = cell;
            if (!data || !(event instanceof KeyboardEvent)) return;
            if (event.key === ' ') onToggle?.(data.carer);
            if (event.key === 'Enter' && 'column' in cell) open(data, cell.column.getColId());
          }}
          onColumnHeaderClicked={({ column }) => {
            const field = column.getId();
            const isAgain = sort?.field === field;
            onSort(
              isField(field) && !(isAgain && sort.descending) ? { field, descending: isAgain } : undefined,
            );
          }}
        />
      </TicksContext>
    </div>
  );
}
