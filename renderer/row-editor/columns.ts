import type { ColDef } from 'ag-grid-community';
import { type AccountLists, FIELDS, type Field } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { ReviewRow } from '../../core/contract/review.ts';
import { isSensitive, mask } from '../masking/mask.ts';
import { changeInWords } from '../plan/plan-wording.ts';
import { readableDate } from '../wording/times.ts';
import { FieldCell, KindCell, RowNumberCell } from './cells.tsx';
import { USUAL_WIDTH } from './column-widths.ts';
import { correctedFields, correctionInWords } from './corrections.tsx';
import { changeAt, issuesAt, issuesOf, messageOf } from './issues.ts';
import { LIST_KEYS, ListEditor } from './list-editor.tsx';
import classes from './row-editor.module.css';
import { shownText } from './shown-text.ts';
import { isPrivate, subjectKey, subjectName } from './subjects.ts';
import { TextEditor } from './text-editor.tsx';

export const ROW_NUMBER_COLUMN = 'row';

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

export const KIND_COLUMN: ColDef<ReviewRow> = {
  colId: 'plan',
  headerName: 'Plan',
  headerTooltip: 'What sending would do with the row.',
  width: 104,
  cellRenderer: KindCell,
};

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

export function fieldColumn(
  field: Field,
  lists: AccountLists,
  revealed: boolean,
  width: number,
): ColDef<ReviewRow> {
  const names = lists[field]?.map(({ name }) => name);
  const hidden = isSensitive(field) && !revealed;
  return {
    colId: field,
    headerName: FIELDS[field].label,
    initialWidth: width,
    pinned: field === 'external_id' ? 'left' : undefined,
    editable: ({ data }) => data !== undefined && !data.leftOut,
    valueGetter: ({ data }) => (data ? shownText(data, field, lists) : ''),
    valueFormatter({ data, value }) {
      const sent = data?.values[field];
      if (FIELDS[field].kind === 'date' && typeof sent === 'string') return readableDate(sent);
      return hidden ? mask(value) : value;
    },
    tooltipValueGetter: ({ data }) => {
      if (!data) return '';
      const change = changeAt(data, field);
      return [
        ...issuesAt(data, field).map((issue) => messageOf(issue, data, revealed)),
        ...(correctedFields(data).includes(field) ? [correctionInWords(data, field, revealed)] : []),
        ...(change ? [changeInWords(change, revealed)] : []),
      ].join(' ');
    },
    cellEditor: TextEditor,
    cellRenderer: FieldCell,
    cellRendererParams: { field, revealed },
    cellClass({ data }) {
      if (data?.leftOut) return classes.leftOut;
      const [worst] = issuesAt(data, field);
      if (worst) return classes[worst.severity];
      if (data?.edited.includes(field) || changeAt(data, field)) return classes.edited;
      return correctedFields(data).includes(field) ? classes.corrected : undefined;
    },
    ...(names && {
      cellEditor: ListEditor,
      cellEditorParams: { names: [...new Set(names)] },
      suppressKeyboardEvent: ({ editing, event }) => editing && LIST_KEYS.includes(event.key),
    }),
  };
}
