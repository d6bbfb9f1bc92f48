import { FIELDS } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import { columnsIn } from '../../contract/mapping.ts';
import { DITTO, holdsNumbers } from '../checks/cell-kinds.ts';
import { orderShownBy } from '../checks/dates.ts';
import type { SheetRow } from '../sheets/table.ts';

export interface Mended {
  rows: SheetRow[];
  /** How many cells were read as the cell above, and as whole numbers. */
  dittos: number;
  wholeNumbers: number;
  /** A real date, and a date that stayed text, from a list whose days and months Excel may have swapped. */
  halfSwapped: { date: string; text: string } | null;
}

type Settings = Pick<ImportChoices, 'mapping' | 'leavingColumn' | 'swappedDates'>;
type Mend = (text: string, column: number, above?: SheetRow) => string;

/** As pandas writes 101 (`101.0`), and a report writer 1234 (`1,234`). */
const DRESSED_NUMBER = /^\+?(?:\d+\.0{1,4}|[1-9]\d{0,2}(?:,\d{3})+(?:\.0{1,4})?)$/;
const SIX_DIGIT_DATE = /^(?!00)[0-3]\d(?:0[1-9]|1[0-2])\d\d$/;
const REAL_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;

function swapDayAndMonth(text: string): string {
  return text.replace(REAL_DATE, '$1-$3-$2');
}

/** Mends the cells that only the rest of their column can explain. Rows that need nothing are not copied. */
export function mendCells(given: SheetRow[], { mapping, leavingColumn, swappedDates }: Settings): Mended {
  const rows = [...given];
  /** Gives `mend` each cell of these columns that fits the pattern. Returns how many cells it changed. */
  function mendColumns(columns: number[], pattern: RegExp, mend: Mend): number {
    let count = 0;
    rows.forEach((row, index) => {
      let { cells } = row;
      for (const column of columns) {
        const text = cells[column];
        if (!text || !pattern.test(text)) continue;
        const mended = mend(text, column, rows[index - 1]);
        if (mended === text) continue;
        cells = cells.with(column, mended);
        count++;
      }
      if (cells !== row.cells) rows[index] = { ...row, cells };
    });
    return count;
  }

  const surnames = columnsIn(mapping, (field) => field === 'lastname');
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const nicknames = columnsIn(mapping, (field) => field === 'known_as');
  const repeatable = [...Array(width).keys()].filter((column) => !nicknames.includes(column));
  // Ditto is a surname too.
  const dittos = mendColumns(repeatable, DITTO, (text, column, above) =>
    surnames.includes(column) && /^D(itto|ITTO)$/.test(text) ? text : (above?.cells[column] ?? ''),
  );

  // Beside a staff ID such as 10.10, 11.0 may be one too.
  const isOtherForm = (text = '') => /^\d+[.,][\d.,]+$/.test(text) && !DRESSED_NUMBER.test(text);
  const exempt = columnsIn(mapping, (field) => field === 'external_id').filter((column) =>
    rows.some(({ cells }) => isOtherForm(cells[column])),
  );
  const numbers = columnsIn(mapping, holdsNumbers).filter((one) => !exempt.includes(one));
  const wholeNumbers = mendColumns(numbers, DRESSED_NUMBER, (text) => text.replace(/,|\.0+$/g, ''));

  const dates = columnsIn(mapping, (field) => FIELDS[field].kind === 'date').concat(leavingColumn ?? []);
  // Beside 250324, 10324 is 010324 without its zero, and not Excel's number for a day in 1928.
  const packed = dates.filter((column) => rows.some(({ cells }) => SIX_DIGIT_DATE.test(cells[column] ?? '')));
  mendColumns(packed, /^\d{5}$/, (text) => (SIX_DIGIT_DATE.test(`0${text}`) ? `0${text}` : text));

  const swapped = dates.filter((column) => couldBeHalfSwapped(rows, column));
  const halfSwapped = examplesIn(rows, swapped);
  if (halfSwapped && swappedDates === 'swap') mendColumns(swapped, REAL_DATE, swapDayAndMonth);
  return { rows, dittos, wholeNumbers, halfSwapped };
}

/**
 * American Excel takes a British 03/04/1990 for 4 March, and leaves 25/04/1990 as text. So every real date of such a
 * column has a day of 12 or less, and none of its text dates has.
 */
function couldBeHalfSwapped(rows: SheetRow[], column: number): boolean {
  return rows.every(({ cells: { [column]: text = '' } }) => {
    const day = REAL_DATE.exec(text)?.[3];
    return day ? Number(day) <= 12 : orderShownBy(text) !== 'either';
  });
}

function examplesIn(rows: SheetRow[], columns: number[]): Mended['halfSwapped'] {
  const texts = columns.flatMap((column) => rows.flatMap(({ cells }) => cells[column] || []));
  const date = texts.find((one) => swapDayAndMonth(one) !== one);
  const text = date && texts.find((one) => orderShownBy(one));
  return date && text ? { date, text } : null;
}
