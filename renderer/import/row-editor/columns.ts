import type { ColDef } from 'ag-grid-community';
import { type AccountLists, FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import type { ReviewRow, RowFilter } from '../../../core/contract/review.ts';
import { readableDate, shownText } from '../../../core/contract/shown-text.ts';
import { isSensitive, mask } from '../../ui/mask.ts';
import { FieldCell, KindCell, RowNumberCell } from './cells.tsx';
import { USUAL_WIDTH } from './column-widths.ts';
import { correctedFields, correctionInWords } from './corrections.tsx';
import { changeAt, issuesAt, issuesOf, messageOf } from './issues.ts';
import { LIST_KEYS, ListEditor } from './list-editor.tsx';
import classes from './row-editor.module.css';
import { isPrivate, subjectKey, subjectName } from './subjects.ts';
import { TextEditor } from './text-editor.tsx';

export const ROW_NUMBER_COLUMN = 'row';

export function rowNumberColumn(revealed: boolean, onToggle: (row: ReviewRow) => void): ColDef<ReviewRow> {
  return {
    colId: ROW_NUMBER_COLUMN,
    headerName: 'Row',
    headerTooltip: 'The row’s number in your file. Untick a row to leave it out.',
    pinned: 'left',
    width: 96,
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

/** Who each row of an update turns out to be about, where the sheet does not say in full. */
export function foundColumn(withId: boolean, isPinned: boolean): ColDef<ReviewRow> {
  return {
    colId: 'found',
    headerName: 'Carer found',
    headerTooltip: 'Who OneTouch says this is. Check that it is who you meant.',
    pinned: isPinned ? 'left' : null,
    initialWidth: withId ? 210 : 160,
    valueGetter: ({ data }) =>
      data?.found ? data.found.name + (withId ? ` (${data.found.externalId})` : '') : '',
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

interface FieldLook {
  lists: AccountLists;
  revealed: boolean;
  width: number;
  isPinned: boolean;
  sort: RowFilter['sort'];
  isSelected(index: number, field: Field): boolean;
  onEdit(row: number, field: Field, text: string): void;
}

export function fieldColumn(field: Field, look: FieldLook): ColDef<ReviewRow> {
  const { lists, revealed, width, isPinned, sort, isSelected, onEdit } = look;
  const names = lists[field]?.map(({ name }) => name);
  const hidden = isSensitive(field) && !revealed;
  const arrow = sort?.field !== field ? '' : sort.descending ? ' ↓' : ' ↑';
  return {
    colId: field,
    headerName: FIELDS[field].label,
    headerValueGetter: () => FIELDS[field].label + arrow,
    headerClass: classes.sortable,
    // A masked column widens when it is shown. Any other keeps the width that a person gives it.
    ...(isSensitive(field) ? { width } : { initialWidth: width }),
    pinned: isPinned ? 'left' : null,
    editable: ({ data }) => data !== undefined && !data.leftOut,
    valueGetter: ({ data }) => (data ? shownText(field, data, lists) : ''),
    // The grid calls this at once. Its events come later, by when a click elsewhere may have closed it.
    valueSetter({ data, oldValue, newValue }) {
      const text = String(newValue ?? '');
      if (text === oldValue) return false;
      onEdit(data.row, field, text);
      // This is how the row looks until the engine has checked the edit.
      data.texts = { ...data.texts, [field]: text };
      data.values = { ...data.values, [field]: undefined };
      return true;
    },
    valueFormatter: ({ value }) => (hidden ? mask(value) : value),
    cellClassRules: { [classes.selected ?? '']: ({ rowIndex }) => isSelected(rowIndex, field) },
    tooltipValueGetter: ({ data }) => {
      if (!data) return '';
      return [
        ...issuesAt(data, field).map((issue) => messageOf(issue, data, revealed)),
        ...(correctedFields(data).includes(field) ? [correctionInWords(data, field, revealed)] : []),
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
