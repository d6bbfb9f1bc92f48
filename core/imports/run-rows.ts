import { SHIFTED } from '../carers/checks/check-row.ts';
import { type ByField, FIELDS, type Field } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import type { Leaver } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import { asShifted } from '../results/failed-file.ts';
import { type NewRow, type StoredRow, textOf } from '../store/row-store.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { CheckedRows } from './draft/checked-rows.ts';
import { type Choices, type Contents, FIRST_CHOICES } from './draft/draft-store.ts';
import type { Line } from './draft/line.ts';

/** A row as its run keeps it: only the mapped fields, and already failed if it has a problem. */
export function runRow(rows: CheckedRows, line: Line): NewRow {
  const { number, checked } = line;
  const row = {
    number,
    values: checked.values,
    texts: unspeltTexts(rows, line),
    facts: rows.preview?.factsOf(line),
  };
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

/**
 * Gives chosen leavers their status. One whose own row is being sent has it put there, so that two rows never
 * write to one carer. The others get a row that is numbered below the sheet's.
 */
export async function* withArchives(
  pages: AsyncIterable<NewRow[]>,
  leavers: Leaver[],
  statusId: number | undefined,
): AsyncIterable<NewRow[]> {
  const waiting = new Map(leavers.map((leaver) => [leaver.externalId, leaver]));
  for await (const rows of pages) {
    yield rows.map((row) => {
      if (row.outcome !== 'notSent' || !waiting.delete(String(row.values.external_id))) return row;
      const newOnly = row.facts?.newOnly?.filter((field) => field !== 'status');
      return {
        ...row,
        values: { ...row.values, status: statusId },
        texts: { ...row.texts, status: undefined },
        facts: { ...row.facts, newOnly },
      };
    });
  }
  yield [...waiting.values()].map(({ externalId, oneTouchId, texts: { firstname, lastname } }, index) => ({
    number: index - waiting.size,
    values: { external_id: externalId ?? '', status: statusId },
    texts: { firstname, lastname },
    facts: { oneTouchId },
    outcome: 'notSent',
  }));
}

/** The other way: a run's rejected rows as an import, under the numbers that they had in the sheet. */
export function rejectedImport(
  run: StoredRun,
  rejected: StoredRow[],
): { contents: Contents; choices: Choices } {
  if (run.operation === 'undo')
    refuse('invalid', 'An undo has no rows to edit. Undo the run again to retry it.');
  const { fields, sendAs, dateOrder } = run.setup;
  const isShift = ({ cause }: { cause: string }) => cause === SHIFTED.cause;
  // A leaver stays a leaver when their row is fixed.
  const hasLeavers = rejected.some(({ facts }) => facts.leftOn);
  const headings = {
    number: 1,
    cells: [...fields.map((field) => FIELDS[field].label), ...(hasLeavers ? ['Leaving date'] : [])],
  };
  const rows = rejected.map((row) => {
    const cells = [
      ...fields.map((field) => textOf(row, field)),
      ...(hasLeavers ? [row.facts.leftOn ?? ''] : []),
    ];
    return { number: row.number, cells: row.issues?.some(isShift) ? asShifted(cells, cells.length) : cells };
  });
  const sheet = {
    name: 'Rejected rows',
    rows: [headings, ...rows],
    cellCounts: [headings, ...rows].map(({ cells }) => cells.length),
  };
  const mapping: Mapping = fields.map((field, column) => ({
    field,
    origin: { kind: 'column', column },
    sendAs: sendAs[field],
    forExisting: !rejected.some(({ facts }) => facts.newOnly?.includes(field)),
  }));
  return {
    contents: {
      workbook: { sheets: [sheet], date1904: false },
      rejections: rejected.map((row) => [row.number, row.issues?.filter((issue) => !isShift(issue)) ?? []]),
    },
    choices: {
      ...FIRST_CHOICES,
      step: 'review',
      sheet: sheet.name,
      headingRow: 1,
      hiddenRows: null,
      connectionId: run.connectionId,
      operation: run.operation,
      mapping,
      dateOrder,
      remembered: null,
      leavingColumn: hasLeavers ? fields.length : null,
    },
  };
}
