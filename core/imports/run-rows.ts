import { SHIFTED } from '../carers/checks/check-row.ts';
import { type ByField, FIELDS, type Field } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import { type NewRow, type StoredRow, textOf } from '../history/row-store.ts';
import type { StoredRun } from '../history/run-store.ts';
import { asShifted } from '../results/failed-file.ts';
import type { CheckedRows, Line } from './checked-rows.ts';
import type { Choices, Contents } from './draft-store.ts';

/** A row as its run keeps it: only the mapped fields, and already failed if it has a problem. */
export function runRow(rows: CheckedRows, line: Line): NewRow {
  const { number, checked } = line;
  const row = { number, values: checked.values, texts: unspeltTexts(rows, line) };
  const errors = rows.errorsOf(line);
  if (errors.length > 0) {
    const rejections = rows.rejectionsOf(line);
    const issues = errors.filter((error) => error === SHIFTED || rejections.includes(error));
    return { ...row, outcome: 'failed', message: errors.map(({ message }) => message).join(' '), issues };
  }
  const repeated = rows.repeatedRow(line);
  return repeated
    ? { ...row, outcome: 'unchanged', message: `The same as row ${repeated}.` }
    : { ...row, outcome: 'notSent' };
}

/** A cell as Muster has understood it: a date as `yyyy-mm-dd`, a matched value by its name in the account. */
export function resolvedText({ context }: CheckedRows, { texts, checked }: Line, field: Field): string {
  const text = texts[field] ?? '';
  const value = checked.values[field];
  if (value === undefined) return checked.errors.some((error) => error.field === field) ? text : '';
  const isMatched = typeof value === 'number' && text !== String(value);
  return (isMatched && context.lists[field]?.find(({ id }) => id === value)?.name) || String(value);
}

function unspeltTexts(rows: CheckedRows, line: Line): ByField<string> {
  const texts = rows.context.mapping.map(({ field }) => [field, resolvedText(rows, line, field)] as const);
  return Object.fromEntries(
    texts.filter(([field, text]) => text !== String(line.checked.values[field] ?? '')),
  );
}

/** The other way: a run's rejected rows as an import, under the numbers that they had in the sheet. */
export function rejectedImport(
  run: StoredRun,
  rejected: StoredRow[],
): { contents: Contents; choices: Choices } {
  const { fields, sendAs, dateOrder } = run.setup;
  const isShift = ({ cause }: { cause: string }) => cause === SHIFTED.cause;
  const rows = rejected.map((row) => {
    const cells = fields.map((field) => textOf(row, field));
    return { number: row.number, cells: row.issues?.some(isShift) ? asShifted(cells, fields.length) : cells };
  });
  const headings = { number: 1, cells: fields.map((field) => FIELDS[field].label) };
  const sheet = {
    name: 'Rejected rows',
    rows: [headings, ...rows],
    cellCounts: [headings, ...rows].map(({ cells }) => cells.length),
  };
  const mapping: Mapping = fields.map((field, column) => ({
    field,
    origin: { kind: 'column', column },
    sendAs: sendAs[field],
  }));
  return {
    contents: {
      workbook: { sheets: [sheet], date1904: false },
      rejections: rejected.map((row) => [row.number, row.issues?.filter((issue) => !isShift(issue)) ?? []]),
    },
    choices: {
      step: 'review',
      sheet: sheet.name,
      headingRow: 1,
      hiddenRows: null,
      connectionId: run.connectionId,
      operation: run.operation,
      mapping,
      dateOrder,
      remembered: null,
    },
  };
}
