import { FIELDS, type Field } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import { columnsIn } from '../../contract/mapping.ts';
import { memoized } from '../../system/collections.ts';
import { DITTO, holdsNumbers, NEVER_SHARED } from '../checks/cell-kinds.ts';
import { orderShownBy } from '../checks/dates.ts';
import type { SheetRow } from '../sheets/table.ts';

export interface Mended {
  rows: SheetRow[];
  /** How many cells were read as the cell above, and as whole numbers. */
  dittos: number;
  wholeNumbers: number;
  /**
   * A real date, and a date that stayed text, from a list whose days and months Excel may have swapped. Unless the
   * pattern `isClear`, a job does not trust the answer that it was given for an earlier file.
   */
  halfSwapped: { date: string; text: string; isClear: boolean } | null;
}

export type MendSettings = Pick<ImportChoices, 'mapping' | 'leavingColumn' | 'swappedDates'> & {
  job?: { recipe: Pick<ImportChoices, 'swappedDates'> } | null;
};
type Mend = (text: string, column: number, row: SheetRow, above?: SheetRow) => string;

/** As pandas writes 101 (`101.0` or `101,0`), and a report writer 1234 (`1,234`). */
const DRESSED_NUMBER = /^\+?(?:\d+(?:\.0{1,4}|,00?)|[1-9]\d{0,2}(?:,\d{3})+(?:\.0{1,4})?)$/;
const SIX_DIGIT_DATE = /^(?!00)[0-3]\d(?:0[1-9]|1[0-2])\d\d$/;
const REAL_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const SWAPPABLE_DATE = /^\d{4}-\d\d-(0\d|1[0-2])$/;
/**
 * A few dates of a swapped column may have been retyped since, and so break the pattern that `misfitsPerPair` looks
 * for. These are the most that it allows: usually, for a job whose last file was swapped, and in the whole column.
 * A column that was never swapped scores more than 2.
 */
const MOST_MISFITS = { usual: 0.5, afterSwap: 1.5, inAll: 500 };

function swapDayAndMonth(text: string): string {
  return text.replace(REAL_DATE, '$1-$3-$2');
}

/** Mends the cells that only the rest of their column can explain. Rows that need nothing are not copied. */
export function mendCells(
  given: SheetRow[],
  { mapping, leavingColumn, swappedDates, job }: MendSettings,
  /** Muster wrote the file's dates, as yyyy-mm-dd, which no Excel swaps. */
  hasOwnDates = false,
): Mended {
  const rows = [...given];
  /** Gives `mend` each cell of these columns that fits the pattern. Returns how many cells it changed. */
  function mendColumns(columns: number[], pattern: RegExp, mend: Mend): number {
    let count = 0;
    rows.forEach((row, index) => {
      let { cells } = row;
      for (const column of columns) {
        const text = cells[column];
        if (!text || !pattern.test(text)) continue;
        const mended = mend(text, column, row, rows[index - 1]);
        if (mended === text) continue;
        cells = cells.with(column, mended);
        count++;
      }
      if (cells !== row.cells) rows[index] = { ...row, cells };
    });
    return count;
  }

  const columnsFor = (...fields: Field[]) => columnsIn(mapping, (field) => fields.includes(field));
  const [surnames, nicknames] = [columnsFor('lastname'), columnsFor('known_as')];
  const [who, personal] = [columnsFor('external_id', 'firstname'), columnsFor(...NEVER_SHARED)];
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const repeatable = [...Array(width).keys()].filter((column) => !nicknames.includes(column));
  const dittos = mendColumns(repeatable, DITTO, (text, column, { cells }, above) => {
    const isAnother = who.some((one) => cells[one] !== above?.cells[one] && !DITTO.test(cells[one] ?? ''));
    // Ditto is a surname too.
    const isName = surnames.includes(column) && /^D(itto|ITTO)$/.test(text);
    return isName || (isAnother && personal.includes(column)) ? text : (above?.cells[column] ?? '');
  });

  const columnsWith = (pattern: RegExp) =>
    memoized((column: number) => rows.some(({ cells }) => pattern.test(cells[column] ?? '')));

  // If the column has a staff ID such as 10.10, then 11.0 may be a real staff ID too.
  const ids = columnsFor('external_id');
  const hasOtherForms = columnsWith(new RegExp(`^(?!${DRESSED_NUMBER.source})\\d+[.,][\\d.,]+$`));
  const numbers = columnsIn(mapping, (field) => holdsNumbers(field) || field === 'address');
  const wholeNumbers = mendColumns(numbers, DRESSED_NUMBER, (text, column) =>
    ids.includes(column) && hasOtherForms(column) ? text : text.replace(/,00?$|,|\.0+$/g, ''),
  );

  // Beside 250324, 10324 is 010324 without its zero, and not Excel's number for a day in 1928.
  const dates = columnsIn(mapping, (field) => FIELDS[field].kind === 'date').concat(leavingColumn ?? []);
  const isPacked = columnsWith(SIX_DIGIT_DATE);
  mendColumns(dates, /^\d{5}$/, (text, column) =>
    SIX_DIGIT_DATE.test(`0${text}`) && isPacked(column) ? `0${text}` : text,
  );

  const misfits = new Map(dates.map((column) => [column, misfitsPerPair(rows, column)]));
  const columnsWithin = (limit: number) => dates.filter((column) => (misfits.get(column) ?? 0) <= limit);
  const clear = columnsWithin(MOST_MISFITS.usual);
  const swapped = job?.recipe.swappedDates === 'swap' ? columnsWithin(MOST_MISFITS.afterSwap) : clear;
  const examples = hasOwnDates ? null : examplesIn(rows, swapped);
  if (examples && swappedDates === 'swap') mendColumns(swapped, SWAPPABLE_DATE, swapDayAndMonth);
  const halfSwapped = examples && { ...examples, isClear: swapped.length === clear.length };
  return { rows, dittos, wholeNumbers, halfSwapped };
}

/**
 * American Excel takes a British 03/04/1990 for 4 March, and leaves 25/04/1990 as text. So every real date of such a
 * column has a day of 12 or less, and none of its text dates has. A date that breaks this pattern is a misfit.
 */
function misfitsPerPair(rows: SheetRow[], column: number): number {
  const counts = { real: 0, text: 0, misfits: 0 };
  for (const { cells } of rows) {
    const text = cells[column] ?? '';
    // Many start dates are on the 1st, so that day shows nothing.
    if (/^\d{4}-\d\d-01$/.test(text)) continue;
    if (REAL_DATE.test(text)) counts[SWAPPABLE_DATE.test(text) ? 'real' : 'misfits']++;
    else if (text) counts[orderShownBy(text) === 'either' ? 'misfits' : 'text']++;
    if (counts.misfits > MOST_MISFITS.inAll) return Infinity;
  }
  return counts.misfits && counts.misfits / Math.min(counts.real, counts.text);
}

function examplesIn(rows: SheetRow[], columns: number[]) {
  const texts = columns.flatMap((column) => rows.flatMap(({ cells }) => cells[column] || []));
  const date = texts.find((one) => SWAPPABLE_DATE.test(one) && swapDayAndMonth(one) !== one);
  const text = date && texts.find((one) => orderShownBy(one));
  return date && text ? { date, text } : null;
}
