import type { ColDef } from 'ag-grid-community';
import { type AccountLists, type ByField, FIELDS, type Field } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { ReviewRow } from '../../core/contract/review.ts';
import { isSensitive, mask } from '../masking/mask.ts';
import { readableDate } from '../wording/times.ts';
import { FieldCell, RowNumberCell } from './cells.tsx';
import { issuesAt, issuesOf, messageOf } from './issues.ts';
import { LIST_KEYS, ListEditor } from './list-editor.tsx';
import classes from './row-editor.module.css';
import { isPrivate, subjectKey, subjectName } from './subjects.ts';
import { TextEditor } from './text-editor.tsx';

export const ROW_NUMBER_COLUMN = 'row';

const USUAL_WIDTH = 130;
const WIDTHS: ByField<number> = {
  external_id: 84,
  firstname: 104,
  lastname: 112,
  title: 70,
  sex: 84,
  dob: 120,
  date_start: 120,
  postcode: 100,
  primary_email: 240,
  secondary_email: 240,
  address: 200,
  comment: 240,
};

/** A matched list value shows as OneTouch names it, since that is what the carer will get. */
function shownText(row: ReviewRow, field: Field, lists: AccountLists): string {
  const value = row.values[field];
  const entry = lists[field]?.find(({ id, name }) => id === value || name === value);
  return entry?.name ?? row.texts[field] ?? '';
}

export function rowNumberColumn(revealed: boolean, onToggle: (row: ReviewRow) => void): ColDef<ReviewRow> {
  return {
    colId: ROW_NUMBER_COLUMN,
    headerName: 'Row',
    headerTooltip: 'The row’s number in your file. Untick a row to leave it out.',
    pinned: 'left',
    width: 92,
    cellClass: classes.rowNumber,
    cellRenderer: RowNumberCell,
    cellRendererParams: { onToggle },
    tooltipValueGetter: ({ data }) =>
      data &&
      issuesOf(data)
        .map((issue) => messageOf(issue, data, revealed))
        .join(' '),
  };
}

/** A column of the sheet that the grid shows only while it is filtered by it. */
export function sheetColumn(
  draft: Import,
  subject: { column: number },
  revealed: boolean,
): ColDef<ReviewRow> {
  const hidden = !revealed && isPrivate(draft, subject);
  return {
    colId: subjectKey(subject),
    headerName: subjectName(draft, subject),
    headerTooltip: 'As it is in your file. It is here because you are filtering by it.',
    initialWidth: USUAL_WIDTH,
    cellClass: classes.unmapped,
    valueGetter: ({ data }) => data?.cells[subject.column] ?? '',
    valueFormatter: ({ value }) => (hidden ? mask(value) : readableDate(value)),
  };
}

export function fieldColumn(field: Field, lists: AccountLists, revealed: boolean): ColDef<ReviewRow> {
  const names = lists[field]?.map(({ name }) => name);
  const hidden = isSensitive(field) && !revealed;
  return {
    colId: field,
    headerName: FIELDS[field].label,
    initialWidth: WIDTHS[field] ?? USUAL_WIDTH,
    pinned: field === 'external_id' ? 'left' : undefined,
    editable: ({ data }) => data !== undefined && !data.leftOut,
    valueGetter: ({ data }) => (data ? shownText(data, field, lists) : ''),
    valueFormatter({ data, value }) {
      const sent = data?.values[field];
      if (FIELDS[field].kind === 'date' && typeof sent === 'string') return readableDate(sent);
      return hidden ? mask(value) : value;
    },
    tooltipValueGetter: ({ data }) =>
      data &&
      issuesAt(data, field)
        .map((issue) => messageOf(issue, data, revealed))
        .join(' '),
    cellEditor: TextEditor,
    cellRenderer: FieldCell,
    cellRendererParams: { field },
    cellClass({ data }) {
      if (data?.leftOut) return classes.leftOut;
      const [worst] = issuesAt(data, field);
      if (worst) return classes[worst.severity];
      return data?.edited.includes(field) ? classes.edited : undefined;
    },
    ...(names && {
      cellEditor: ListEditor,
      cellEditorParams: { names: [...new Set(names)] },
      suppressKeyboardEvent: ({ editing, event }) => editing && LIST_KEYS.includes(event.key),
    }),
  };
}
