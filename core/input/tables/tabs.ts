import type { Import, ImportChoices } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import { staffIdKey } from '../checks/formats.ts';
import { sampleOf } from '../mapping/columns.ts';
import { columnKeys } from '../mapping/layouts.ts';
import { scoreHeadings, suggestMapping } from '../mapping/suggest-mapping.ts';
import { share } from '../mapping/value-shapes.ts';
import type { Sheet, Table, Workbook } from '../sheets/table.ts';
import { hasListBeside } from './blocks.ts';
import { columnsHolding, fieldColumns, stackTabs, type Tab, withPresentValues } from './combine.ts';
import { chooseSheet, clientsTitle, findHeadingRow, signsAgainst, tableOf } from './find-table.ts';
import { joinTab } from './join.ts';
import { notCarerTest } from './not-carers.ts';

/** Where in a workbook its table is. */
export type Where = Pick<ImportChoices, 'sheet' | 'headingRow' | 'moreSheets' | 'join'>;

export type FoundTable = ReturnType<typeof findTable>;

export function sheetNamed({ sheets }: Workbook, name: string): Sheet {
  const names = sheets.map((sheet) => `“${sheet.name}”`).join(', ');
  return (
    sheets.find((sheet) => sheet.name.toLowerCase() === name.toLowerCase()) ??
    refuse('file', `The file has no sheet “${name}” with anything in it. It has ${names}.`)
  );
}

/** Counts the cells that are among these headings. */
export function scoreAgainst(headings: string[]): (cells: string[]) => number {
  const known = new Set(columnKeys(headings));
  return (cells) => columnKeys(cells).filter((key) => known.has(key)).length;
}

/** Reads another sheet, whose heading row may repeat the first sheet's `headings` or have different ones. */
function otherTab(workbook: Workbook, sheet: Sheet, headings: string[]): Tab & { headingRow: number } {
  const alike = scoreAgainst(headings);
  const score = (cells: string[]) => Math.max(alike(cells), scoreHeadings(cells));
  const headingRow = findHeadingRow(sheet, score);
  // With no headings at all, its first row is a carer like the rest.
  const hasHeadings = sheet.rows.some(({ number, cells }) => number === headingRow && score(cells) > 0);
  return { name: sheet.name, headingRow, table: tableOf(workbook, sheet, hasHeadings ? headingRow : 0) };
}

/** Muster works out any part of `Where` that is not given. A `problem` stops the import, however it is mapped. */
export function findTable(workbook: Workbook, given: Partial<Where>) {
  const sheet =
    given.sheet === undefined ? chooseSheet(workbook, scoreHeadings) : sheetNamed(workbook, given.sheet);
  const headingRow = given.headingRow ?? (sheet.numericColumns ? 1 : findHeadingRow(sheet, scoreHeadings));
  if (headingRow > 0 && !sheet.rows.some(({ number }) => number === headingRow))
    refuse('file', `Row ${headingRow} is empty, so it cannot hold the headings. Choose another row.`);
  const first = { name: sheet.name, table: tableOf(workbook, sheet, headingRow) };
  const { headings } = first.table;

  const more = [...new Set(given.moreSheets?.map((name) => sheetNamed(workbook, name)))].filter(
    (one) => one !== sheet,
  );
  const tabs = more.map((one) =>
    headingRow === 0
      ? { name: one.name, table: tableOf(workbook, one, 0) }
      : otherTab(workbook, one, headings),
  );
  const { table, offsets } =
    tabs.length > 0 ? stackTabs([first, ...tabs]) : { table: first.table, offsets: [] };

  const source = given.join && sheetNamed(workbook, given.join.sheet);
  if (source && [sheet, ...more].includes(source))
    refuse('invalid', `“${source.name}” is chosen both for rows and for more columns. Choose only one.`);
  const joined =
    source && given.join
      ? joinTab(table, withCarersOnly(otherTab(workbook, source, headings)), given.join)
      : null;
  const where = {
    sheet: sheet.name,
    headingRow,
    moreSheets: more.map(({ name }) => name),
    join: joined?.join ?? null,
  };
  const doubled = [first, ...tabs].find((tab) => hasListBeside(tab.table));
  const clients = clientsTitle(sheet, headingRow);
  const problem = doubled
    ? `${tabs.length > 0 ? `“${doubled.name}”` : 'The sheet'} has the same headings twice, side by side. ` +
      'If the right-hand columns list more carers, move them under the first list. If not, rename their headings.'
    : clients
      ? `“${clients}” says that this sheet lists clients. Choose a list of carers, or change that title if it is wrong.`
      : (joined?.problem ?? null);
  return { where, table: withPresentValues(joined?.table ?? table), offsets, joined, problem };
}

/** Drops totals and the like, and rows that are struck through, whose details are out of date. */
function withCarersOnly({ name, table }: Tab): Tab {
  const notCarer = notCarerTest(table, suggestMapping(table));
  return {
    name,
    table: { ...table, rows: table.rows.filter((row, index) => !row.struck && !notCarer(row, index)) },
  };
}

/** Each sheet, and whether one that is not in use has more carers, or more details of the same ones. */
export function describeSheets(workbook: Workbook, { where, table }: FoundTable): Import['sheets'] {
  const inUse = [where.sheet, ...where.moreSheets];
  const idsOf = (of: Table, rows = of.rows) => {
    const [column = -1] = columnsHolding(fieldColumns(of), ['external_id']);
    return rows.flatMap(({ cells }) => staffIdKey(cells[column]) || []);
  };
  const ownIds = workbook.sheets.length > inUse.length ? idsOf(table, sampleOf(table)) : [];

  return workbook.sheets.map((sheet) => {
    const about = { name: sheet.name, rows: sheet.rows.length, looksLike: null };
    if (inUse.includes(sheet.name)) return { ...about, headings: [] };
    const { table: other, headingRow } = otherTab(workbook, sheet, table.headings);
    const { headings } = other;
    const isAside = signsAgainst(sheet, headingRow).includes(true) || sheet.name === where.join?.sheet;
    if (isAside || other.rows.length === 0) return { ...about, headings };

    const fields = suggestMapping(other).map(({ field }) => field);
    const ids = new Set(idsOf(other));
    const shared = scoreAgainst(table.headings)(headings);
    const isSameLayout = shared > 1 && shared >= headings.length * 0.75;
    const isSamePeople = share(ownIds, (id) => ids.has(id)) >= 0.5;
    const hasNames = fields.includes('lastname') && fields.includes('external_id');
    const looksLike = !isSameLayout && isSamePeople ? 'details' : isSameLayout || hasNames ? 'carers' : null;
    return { ...about, headings, looksLike };
  });
}
