import { rowFilterSchema } from '../../core/contract/review.ts';
import { Draft } from '../../core/imports/draft/draft.ts';
import { writeWorkbook } from '../../core/input/sheets/write-workbook.ts';

/** A workbook whose tabs are written as lines of cells parted by commas. */
export function workbookOf(tabs: Record<string, string>): Uint8Array {
  const split = (text: string) => text.split('\n').map((line) => line.split(','));
  return writeWorkbook(Object.entries(tabs).map(([name, text]) => ({ name, rows: split(text) })));
}

/** A file as an import reads it, with no thread and no account. */
export function openDraft(file: string | Uint8Array, { path = null, recipe = null, ...beginning } = {}) {
  const draft = Draft.read(() => {}, Buffer.from(file), path, { choices: {}, ...beginning });
  if (recipe) draft.useJob({ id: 'job', name: 'Job', answers: [], recipe, target: {}, options: {} }, true);
  const rows = (filter = {}) => draft.editor().page(rowFilterSchema.parse(filter), 0, 1000).rows;
  return {
    draft,
    rows,
    choose: (choices) => draft.choose(choices),
    values: () => rows().map(({ values }) => values),
    /** Each row's values, in the order of the fields. */
    lines: () => rows().map(({ values }) => Object.values(values).join('|')),
    causes: () => rows().map(({ errors }) => errors.map(({ cause }) => cause).join()),
    skipped: () => draft.skipped().map(({ row, kind }) => `${row} ${kind}`),
  };
}
