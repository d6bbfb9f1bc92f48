import { useWindowEvent } from '@mantine/hooks';
import type { Field } from '../../core/contract/fields.ts';
import type { RowFilter } from '../../core/contract/review.ts';
import { isSensitive } from '../masking/mask.ts';
import type { RowChanges } from './use-row-changes.ts';
import type { ActiveCell } from './view.ts';

/** False in a cell's open editor, which copies and pastes like any other box. */
function isOnCell(): boolean {
  return document.activeElement?.getAttribute('role') === 'gridcell';
}

/** Excel's way of putting a cell on the clipboard, which is how pasting reads it. */
function asCopied(text: string): string {
  return /["\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

interface Surroundings {
  fields: Field[];
  filter: RowFilter;
  revealed: boolean;
  changes: RowChanges;
}

/** Uses the events and not `navigator.clipboard`, so that Muster needs no permission to read the clipboard. */
export function useCellClipboard(
  focusedCell: () => ActiveCell | null,
  { fields, filter, revealed, changes }: Surroundings,
) {
  useWindowEvent('copy', (event: ClipboardEvent) => {
    const cell = focusedCell();
    if (!cell?.field || !isOnCell() || (isSensitive(cell.field) && !revealed)) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', asCopied(cell.row.texts[cell.field] ?? ''));
  });
  useWindowEvent('paste', (event: ClipboardEvent) => {
    const cell = focusedCell();
    const text = event.clipboardData?.getData('text/plain');
    if (!cell?.field || !isOnCell() || !text) return;
    event.preventDefault();
    changes.paste({ text, filter, firstRow: cell.row.row, fields: fields.slice(fields.indexOf(cell.field)) });
  });
}
