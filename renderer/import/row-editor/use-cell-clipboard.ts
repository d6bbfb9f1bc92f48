import { useWindowEvent } from '@mantine/hooks';
import type { GridApi } from 'ag-grid-community';
import type { RefObject } from 'react';
import type { AccountLists } from '../../../core/contract/fields.ts';
import { Refusal } from '../../../core/contract/result.ts';
import type { ReviewRow, RowFilter } from '../../../core/contract/review.ts';
import { shownText } from '../../../core/contract/shown-text.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { ROWS_KEPT } from './grid-setup.ts';
import { type CellRange, shownFields } from './use-cell-range.ts';
import type { RowChanges } from './use-row-changes.ts';

/** False in a cell's open editor, which copies and pastes like any other box. */
function isOnCell(): boolean {
  return document.activeElement?.getAttribute('role') === 'gridcell';
}

/** Excel's way of putting a cell on the clipboard, which is how pasting reads it. It would work out a formula. */
function asCopied(text: string): string {
  const guarded = /^[=+\-@]/.test(text) ? `'${text}` : text;
  return /["\t\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function decline(message: string): void {
  announceFailure(new Refusal({ code: 'invalid', message }));
}

interface Surroundings {
  lists: AccountLists;
  filter: RowFilter;
  revealed: boolean;
  changes: RowChanges;
}

/** Uses the events and not `navigator.clipboard`, so that Muster needs no permission to read the clipboard. */
export function useCellClipboard(
  grid: RefObject<GridApi<ReviewRow> | null>,
  selection: () => CellRange | null,
  { lists, filter, revealed, changes }: Surroundings,
) {
  const rowAt = (index: number) => grid.current?.getDisplayedRowAtIndex(index)?.data;

  useWindowEvent('copy', (event: ClipboardEvent) => {
    const range = isOnCell() && selection();
    if (!range) return;
    event.preventDefault();
    if (!revealed && range.fields.some(isSensitive))
      return decline('Show the hidden values before you copy them.');
    const length = range.last - range.first + 1;
    const rows =
      length > ROWS_KEPT ? [] : Array.from({ length }, (_, index) => rowAt(range.first + index) ?? []).flat();
    if (rows.length < length)
      return decline('That is too many rows to copy at once. Save the corrected sheet instead.');
    const lines = rows.map((row) =>
      range.fields.map((field) => asCopied(shownText(field, row, lists))).join('\t'),
    );
    event.clipboardData?.setData('text/plain', lines.join('\n'));
  });

  useWindowEvent('paste', (event: ClipboardEvent) => {
    const range = isOnCell() && selection();
    const copied = event.clipboardData?.getData('text/plain');
    const [first, field] = range ? [rowAt(range.first), range.fields[0]] : [];
    if (!range || !first || !field || !copied) return;
    event.preventDefault();
    // One value fills the whole selection.
    const one = copied.replace(/\r?\n$/, '');
    const line = range.fields.map(() => one).join('\t');
    const text = /[\t\n]/.test(one) ? copied : `${line}\n`.repeat(range.last - range.first + 1);
    const fields = grid.current ? shownFields(grid.current) : [];
    changes.paste({ text, filter, firstRow: first.row, fields: fields.slice(fields.indexOf(field)) });
  });
}
