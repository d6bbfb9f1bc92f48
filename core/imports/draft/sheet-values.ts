import type { SheetValue } from '../../contract/sheet-values.ts';
import { createListResolver, valueKey } from '../../input/checks/list-values.ts';
import { sameEntries } from '../../input/checks/nearest-entries.ts';
import { formChoices, formSuggestions, isWordField, wordResolver } from '../../input/checks/word-forms.ts';
import type { CheckedRows } from './checked-rows.ts';
import { distinctValues } from './row-filter.ts';

/** The distinct values of each mapped field that has set choices, the commonest first. */
export function sheetValues({ lines, context }: CheckedRows): SheetValue[] {
  const included = lines.filter((line) => !line.leftOut && !line.mergedInto);
  return context.mapping.flatMap(({ field, sendAs }) => {
    const filled = () =>
      distinctValues(included, (line) =>
        line.checked.placeholders?.includes(field) ? '' : (line.texts[field] ?? ''),
      ).filter(({ text }) => text !== '');
    if (isWordField(field)) {
      const resolveWord = wordResolver(field, context);
      return filled().map(({ text, rows }): SheetValue => {
        const { state, entry } = resolveWord(text);
        const suggestions = state === 'unfamiliar' ? formSuggestions(field, text) : [];
        const choices = formChoices(field, context.forms, text);
        return { field, text, rows, state, entry, suggestions, choices, isSafe: suggestions.length > 0 };
      });
    }
    const entries = context.lists[field];
    if (!entries) return [];
    const resolve = createListResolver(field, entries, sendAs);
    return filled().map(({ text, rows }) => {
      const { state, entry, suggestions } = resolve(text, context.matches[field]?.get(valueKey(text)));
      const same = state === 'unknown' && suggestions.length > 0 ? sameEntries(field, text, entries) : [];
      const isSafe = same.length === 1 && same[0] === suggestions[0];
      return { field, text, rows, state, entry, suggestions, isSafe };
    });
  });
}
