import { NOT_ALL_DONE, NOT_STARTED } from '../../core/contract/exit-status.ts';
import { type Import, obstacle, placeOfRow } from '../../core/contract/imports.ts';
import { columnsOf, type RowIssue } from '../../core/contract/mapping.ts';
import { describeCarried, type ReviewRow } from '../../core/contract/review.ts';
import { counted } from '../../core/contract/words.ts';
import { allRows, openSheet, type SheetOptions } from '../open-sheet.ts';
import { columns, explain, print, say } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

const ISSUES_LISTED = 50;

export async function check(engine: CommandEngine, file: string, options: SheetOptions): Promise<void> {
  const sheet = await openSheet(engine, file, options);
  const rows = await allRows(engine, sheet.id);
  const notes = [...sheet.notes, ...describeCarried(await engine.ask('imports.review', { id: sheet.id }))];
  const problem = obstacle(sheet);
  const error = problem ? explain(problem) : undefined;
  const failed = rows.filter(({ errors }) => errors.length > 0).length;

  const brief = (issues: RowIssue[]) => issues.map(({ field, message, fix }) => ({ field, message, fix }));
  const result = {
    sheet: sheet.sheet,
    headingRow: sheet.headingRow,
    columns: sheet.columns.map(({ heading }, column) => {
      const fields = fieldsOf(sheet, column);
      return { heading, field: fields[0] ?? null, ...(fields.length > 1 && { fields }) };
    }),
    skipped: await engine.ask('imports.skipped', { id: sheet.id }),
    notes,
    rows: rows.map(({ row, cells, values, errors, warnings, mergedInto }) => ({
      row,
      ...(sheet.offsets.length > 0 && { from: placeOfRow(sheet, row) }),
      mergedInto,
      cells,
      values,
      errors: brief(errors),
      warnings: brief(warnings),
    })),
    error,
  };
  const mapping = columns(
    sheet.columns.map(({ heading }, column) => [
      heading,
      fieldsOf(sheet, column).join(', ') ||
        (column === sheet.leavingColumn ? '(leaving date)' : '(not used)'),
    ]),
  );
  const verdict = ['', ...issueLines(rows), `${counted(rows.length, 'row')}, ${failed} with errors.`];
  print(result, error ? mapping : [...mapping, ...verdict]);

  for (const note of notes) say(note);
  if (error) say(error);
  if (error || failed > 0) process.exitCode = error ? NOT_STARTED : NOT_ALL_DONE;
}

function fieldsOf({ mapping }: Import, column: number): string[] {
  return mapping.filter(({ origin }) => columnsOf(origin).includes(column)).map(({ field }) => field);
}

function issueLines(rows: ReviewRow[]): string[] {
  const lines = [
    ...rows.flatMap(({ row, errors }) => errors.map(({ message }) => `Row ${row}: ${message}`)),
    ...rows.flatMap(({ row, warnings }) => warnings.map(({ message }) => `Row ${row} (warning): ${message}`)),
  ];
  const more = lines.length - ISSUES_LISTED;
  return more > 0 ? [...lines.slice(0, ISSUES_LISTED), `…and ${more} more, which --json lists.`] : lines;
}
