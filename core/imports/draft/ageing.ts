import { FIELDS } from '../../contract/fields.ts';
import { columnsIn } from '../../contract/mapping.ts';
import type { DraftState } from './draft-state.ts';
import type { DraftStore } from './draft-store.ts';

/** Six digits or more, as every bank, NI and PPS number has, in a cell that is no date. */
function mayBeNumber(cell: string): boolean {
  return (
    /\d{6}/.test(cell.replace(/[\s./-]/g, '')) && !/^(\d{4}(\W\d\d?){2}|(\d\d?\W){2}\d{4})(\b|T)/.test(cell)
  );
}

/**
 * Takes the bank, NI and PPS values out of what is stored, and unmaps their fields. Nothing says what an unmapped column
 * or another tab holds, so any long number goes from there too.
 */
export function ageDraft(store: DraftStore, { sheet, choices, input }: DraftState): void {
  if (!sheet) return;
  const mapping = choices.mapping.filter(({ field }) => !FIELDS[field].sensitive);
  const { headings, rows } = input.table;
  const cellsOf = (columns: number[]) =>
    new Set(rows.flatMap(({ cells }) => columns.map((column) => cells[column]?.trim())));
  const needed = cellsOf([
    ...columnsIn(mapping),
    ...choices.conditions.map(({ heading }) => headings.indexOf(heading)),
  ]);
  const secret = cellsOf(columnsIn(choices.mapping, (field) => FIELDS[field].sensitive === true));
  const aged = (cell: string) =>
    !needed.has(cell.trim()) && (secret.has(cell.trim()) || mayBeNumber(cell)) ? '' : cell;

  const sheets = sheet.files.sheets.map((one) => ({
    ...one,
    rows: one.rows.map((row) => ({ ...row, cells: row.cells.map(aged) })),
  }));
  // Cells cannot be removed from the original file, so it is dropped. Its encoding can no longer be changed.
  store.saveFiles({ ...sheet.files, sheets, texts: [] }, { ...choices, mapping });
  store.eraseSensitiveEdits();
}
