import { resolveListValue, valueKey } from '../carers/checks/list-values.ts';
import type { SheetValue } from '../contract/imports.ts';
import type { CheckedRows } from './checked-rows.ts';

/** The distinct values of each mapped field that the account has a list for, the commonest first. */
export function sheetValues({ lines, context }: CheckedRows): SheetValue[] {
  return context.mapping.flatMap(({ field, sendAs }) => {
    const entries = context.lists[field];
    if (!entries) return [];

    const rowsByText = new Map<string, number>();
    for (const { texts, leftOut } of lines) {
      const text = texts[field];
      if (text && !leftOut) rowsByText.set(text, (rowsByText.get(text) ?? 0) + 1);
    }
    const byKey = new Map<string, SheetValue>();
    for (const [text, rows] of rowsByText) {
      const key = valueKey(text);
      const seen = byKey.get(key);
      if (seen) {
        seen.rows += rows;
        continue;
      }
      const match = context.matches[field]?.get(key);
      const { state, entry, suggestions } = resolveListValue(field, text, entries, { sendAs, match });
      byKey.set(key, { field, text, rows, state, entry, suggestions });
    }
    return [...byKey.values()].sort((a, b) => b.rows - a.rows);
  });
}
