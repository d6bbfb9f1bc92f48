import { tally } from '../../system/collections.ts';
import { CLIENT } from '../mapping/vocabulary.ts';
import { padded } from '../sheets/cell-text.ts';
import type { Sheet, SheetRow, Table, Workbook } from '../sheets/table.ts';
import { alignBlocks, markRepeats } from './blocks.ts';
import { headingsAt } from './headings.ts';

/** Counts the cells that look like the headings of a list of carers. */
type HeadingScore = (cells: string[]) => number;

const ROWS_SEARCHED = 50;
/** "Old" counts only by itself or beside a word for a list, since a branch may be called Old Town. */
const PAST =
  /\b(leavers?|left|archived?|former|terminated|terminations|resigned|no longer|(in|non\W?|not )active|superseded|backup|do not use|(ex|past|previous)\W?(staff|employees?|carers?))\b|^(previous|deleted|last (week|month|year))$|\bold\b(?!\W+(?!list|staff|carers?|employees?|data|version|copy|sheet|tab)\p{L})/iu;
const PRESENT =
  /\b(current|active|all(?! leavers)|starters|joiners|excl\w*|incl\w*|without|no)\b.*\b(leavers?|left|archived?|inactive|former)\b|leavers\W+(and|removed|excluded|not?|false)\b|leavers &|non\W?leavers/i;
export const LIST_OF_LEAVERS =
  /^(all |staff )?(leavers|(ex|former|archived)\W?(staff|employees|carers)|(staff|employees|carers|people) who (have )?left)( report| list)?(( in| for| since| from)?\W+(\p{L}+ )?\d[\d\W]*)?$/iu;
export const LIST_OF_CLIENTS = new RegExp(
  `^((all|current|active|our) )?${CLIENT}(s|s? (list|details|register|report))(\\W+\\d[\\d\\W]*|\\W*)$`,
  'i',
);
/** The names of tabs that explain the list, or that list the carers' relatives. */
const SUPPORTING_SHEET =
  /^(?:lists?|look ?ups?|drop ?downs?|options|codes|instructions|guidance|how to .*|notes|(?:example|sample)(?:s| data)?|cover(?: page| sheet)?|next of kin|emergency contacts)$/i;
/** The names of tabs that are chosen only if no other tab has a list of carers. */
const SECOND_CHOICE = /\b(template|copy|applicants|candidates)\b/i;

/** The number, as Excel shows it, of the row that holds the headings. */
export function findHeadingRow(sheet: Sheet, score: HeadingScore): number {
  const rows = sheet.rows.slice(0, ROWS_SEARCHED);
  const hasSeveralColumns = rows.filter((row) => filledCount(row) > 1).length > rows.length / 2;
  const enough = hasSeveralColumns ? 2 : 1;
  const best = highest(rows, (row) => [score(row.cells)]);
  // One match alone may be a title, or a value such as "Mobile", and would hide the carers above it.
  if (best && score(best.cells) >= enough) return best.number;
  // Failing that, only lone cells such as a title are passed over, so that no carer is mistaken for one.
  return rows.find((row) => filledCount(row) >= enough)?.number ?? 1;
}

/** A tab's name, and the titles above its headings. */
function titlesOf({ name, rows }: Sheet, headingRow: number): string[] {
  const titles = rows
    .slice(0, ROWS_SEARCHED)
    .filter((row) => row.number < headingRow && filledCount(row) === 1);
  return [name, ...titles.map(({ cells }) => cells.join(''))];
}

/** The name or title that says in so many words that a tab lists leavers, as "Leavers report 2026" does. */
export function leaversTitle(sheet: Sheet, headingRow: number): string | undefined {
  return titlesOf(sheet, headingRow).find((title) => LIST_OF_LEAVERS.test(title));
}

export function clientsTitle(sheet: Sheet, headingRow: number): string | undefined {
  return titlesOf(sheet, headingRow).find((title) => LIST_OF_CLIENTS.test(title));
}

/** Whether a title suggests leavers or an old copy of the list. */
export function speaksOfThePast(title: string): boolean {
  const words = title.replace(/_|(?<=[a-z])(?=[A-Z\d])/g, ' ');
  return PAST.test(words) && !PRESENT.test(words);
}

/** Whether a tab shows each sign that it does not list the current carers, the surest sign first. */
export function signsAgainst(sheet: Sheet, headingRow: number): boolean[] {
  return [
    SUPPORTING_SHEET.test(sheet.name) || clientsTitle(sheet, headingRow) !== undefined,
    !sheet.rows.some(({ number }) => number > headingRow),
    titlesOf(sheet, headingRow).some(speaksOfThePast),
    sheet.hidden === true,
  ];
}

/** The sheet that is most like a list of carers. A tie goes to the first. */
export function chooseSheet(workbook: Workbook, score: HeadingScore): Sheet {
  const chosen = highest(workbook.sheets, (sheet) => {
    if (workbook.sheets.length === 1) return [];
    const headingRow = findHeadingRow(sheet, score);
    const [headings, ...body] = sheet.rows.filter((row) => row.number >= headingRow);
    const matches = headings ? score(headings.cells) : 0;
    return [
      Number(matches > 1),
      ...signsAgainst(sheet, headingRow).map((sign) => Number(!sign)),
      Number(!SECOND_CHOICE.test(sheet.name)),
      matches,
      // Of "Dec 2026" and "Jan 2027" the later is current, and a name with no year beats both.
      Number(/\b20\d\d\b/.exec(sheet.name)?.[0] ?? 9999),
      matches > 1 ? 0 : body.reduce((total, row) => total + row.cells.length, 0),
    ];
  });
  if (!chosen) throw new Error('A workbook has at least one sheet');
  return chosen;
}

/** With a `headingRow` of 0, every row is in the table and no column has a heading. */
export function tableOf(workbook: Workbook, sheet: Sheet, headingRow: number): Table {
  const headingIndex = sheet.rows.findIndex((row) => row.number === headingRow);
  const { headings: named, lastRow } = headingsAt(sheet, headingRow);
  const below = sheet.rows.filter((row) => row.number > lastRow);
  const widest = below.reduce((width, row) => Math.max(width, row.cells.length), named.length);

  // A workbook's values cannot shift, so there any column with something in it counts.
  const ownCount = sheet.cellCounts?.[headingIndex];
  const headingCount = ownCount && Math.max(ownCount, named.length);
  const width = Math.min(widest, headingCount ?? widest);
  const rows =
    sheet.cellCounts && headingCount
      ? exposeShifts(below, sheet.cellCounts.slice(sheet.rows.length - below.length), headingCount)
      : below;
  const top = sheet.rows.slice(0, sheet.rows.length - below.length);
  return {
    ...alignBlocks({ headings: padded(named, width), rows: markRepeats(rows, top) }),
    ...(sheet.hiddenColumns && { hiddenColumns: sheet.hiddenColumns }),
    date1904: workbook.date1904,
  };
}

/**
 * A stray comma shifts a row's values even when all that it pushes past the last heading is an empty cell.
 * Such a row gets its empty cells back, unless the file's rows usually end that way.
 */
function exposeShifts(rows: SheetRow[], cellCounts: number[], headingCount: number): SheetRow[] {
  const [commonest = 0] = highest([...tally(cellCounts)], ([count, times]) => [times, -count]) ?? [];
  const expectedCount = Math.max(headingCount, commonest);
  return rows.map((row, index) => {
    const count = cellCounts[index] ?? 0;
    return count > expectedCount ? { ...row, cells: padded(row.cells, count) } : row;
  });
}

function filledCount(row: SheetRow): number {
  return row.cells.filter((cell) => cell !== '').length;
}

/** The first item with the highest rank. Each number in a rank matters only when those before it are level. */
function highest<T>(items: T[], rankOf: (item: T) => number[]): T | undefined {
  const ranked = items.map((item) => ({ item, rank: rankOf(item) }));
  ranked.sort((a, b) => b.rank.map((value, place) => value - (a.rank[place] ?? 0)).find(Boolean) ?? 0);
  return ranked[0]?.item;
}
