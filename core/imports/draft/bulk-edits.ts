import Papa from 'papaparse';
import type { Field } from '../../contract/fields.ts';
import type { Mapping } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import type { CellEdit, GroupFix, Replaced, Replacement } from '../../contract/review.ts';
import { counted } from '../../contract/words.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';
import { issueInGroup } from './review.ts';

export function groupEdits(rows: CheckedRows, group: string, fix: GroupFix): CellEdit[] {
  return rows.lines.flatMap((line) => {
    const issue = issueInGroup(rows, line, group);
    const text = fix.kind === 'text' ? fix.text : issue?.fix;
    return issue?.field && text !== undefined ? { row: line.number, field: issue.field, text } : [];
  });
}

/** Replaces in what the grid shows, in the rows that can be edited. */
export function replacementEdits(mapping: Mapping, lines: Line[], replacement: Replacement): Replaced[] {
  const { find, replaceWith, field: only, wholeCell, matchCase } = replacement;
  if (find === '' && !(wholeCell && only)) return [];
  const literal = find.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = new RegExp(wholeCell ? `^${literal}$` : literal, matchCase ? 'g' : 'gi');
  const fields = mapping.flatMap(({ field }) => (only === null || field === only ? field : []));
  return lines.flatMap((line) =>
    (line.leftOut ? [] : fields).flatMap((field) => {
      const before = line.shownText(field);
      const text = before.replace(pattern, () => replaceWith);
      return text === before ? [] : { row: line.number, field, before, text };
    }),
  );
}

/**
 * `lines` and `fields` run on from the first cell pasted into. What would not fit is refused, never cut off. A row that
 * is left out takes nothing, but keeps its place, so that the rest still land beside the carers whom they were meant for.
 */
export function pasteEdits(text: string, lines: Line[], fields: Field[]): CellEdit[] {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r?\n$/, ''), { delimiter: '\t' });
  if (errors.length > 0)
    refuse('invalid', 'The copied text has a stray quotation mark. Copy the cells again from Excel.');
  const tooMany = (count: number, noun: string, room: number) =>
    refuse(
      'invalid',
      `You copied ${counted(count, noun)}, but there is room for only ${room} from this cell.`,
    );
  if (data.length > lines.length) tooMany(data.length, 'row', lines.length);
  return lines.slice(0, data.length).flatMap(({ number, leftOut, isBlank }, index) =>
    (leftOut && !isBlank ? [] : (data[index] ?? [])).map((cell, column, { length }) => {
      const field = fields[column] ?? tooMany(length, 'column', fields.length);
      return { row: number, field, text: cell };
    }),
  );
}
