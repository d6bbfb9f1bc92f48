import { createListResolver, valueKey } from '../../carers/checks/list-values.ts';
import type { SheetValue } from '../../contract/imports.ts';
import type { CheckedRows } from './checked-rows.ts';
import { distinctValues } from './row-filter.ts';

/** The distinct values of each mapped field that the account has a list for, the commonest first. */
export function sheetValues({ lines, context }: CheckedRows): SheetValue[] {
  const included = lines.filter((line) => !line.leftOut);
  return context.mapping.flatMap(({ field, sendAs }) => {
    const entries = context.lists[field];
    if (!entries) return [];
    const resolve = createListResolver(field, entries, sendAs);
    return distinctValues(included, { field })
      .filter(({ text }) => text !== '')
      .map(({ text, rows }) => {
        const { state, entry, suggestions } = resolve(text, context.matches[field]?.get(valueKey(text)));
        return { field, text, rows, state, entry, suggestions };
      });
  });
}
