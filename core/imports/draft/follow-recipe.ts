import { FIELDS, type Field } from '../../contract/fields.ts';
import type { Departures } from '../../contract/imports.ts';
import { columnsIn, type Mapping } from '../../contract/mapping.ts';
import { usualOrderIn } from '../../input/checks/date-order.ts';
import { valueKey } from '../../input/checks/list-values.ts';
import { applyLayout, fitsLayout } from '../../input/mapping/layouts.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { successorsOf } from '../../input/mapping/successors.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import type { Table } from '../../input/sheets/table.ts';
import { chooseSheet, findHeadingRow, speaksOfThePast } from '../../input/tables/find-table.ts';
import { scoreAgainst } from '../../input/tables/tabs.ts';
import { type DraftFiles, isEncodingGuessed, readAs } from './draft-files.ts';
import { type Choices, FIRST_CHOICES, type FollowedJob } from './draft-store.ts';
import { conditionsTest, dateFilterColumns } from './row-conditions.ts';
import { countMarked, SheetRows } from './sheet-rows.ts';

/** With this many times more hidden rows, somebody has probably left a filter on. */
const HIDDEN_GROWTH = 2;

/** The table that a recipe would read, and the sheets that it reads and the files lack. */
function tableUnder(files: DraftFiles, recipe: Recipe, isUnattended = false) {
  const { moreSheets = [], join, otherSheets } = recipe;
  const has = (name: string) => files.sheets.some((sheet) => sheet.name === name);
  const added = [...moreSheets, ...(join ? [join.sheet] : [])];
  const fresh = files.sheets.filter(({ name }) => !otherSheets.includes(name) && !added.includes(name));
  const known = scoreAgainst(recipe.headings);
  const sheet =
    files.sheets.find(({ name }) => name === recipe.sheet) ??
    chooseSheet(fresh.length > 0 ? { ...files, sheets: fresh } : files, known);
  const isRenamed =
    fresh.length === 1 && !speaksOfThePast(sheet.name) && (!isUnattended || files.sheets.length === 1);
  // Headings that are spread over two rows match neither row, and are then found by their meaning.
  const isKnown = sheet.rows.slice(0, 50).some(({ cells }) => known(cells) * 2 > cells.length);
  const source = new SheetRows(files, {
    sheet: sheet.name,
    headingRow: sheet.numericColumns ? 1 : findHeadingRow(sheet, isKnown ? known : scoreHeadings),
    moreSheets: moreSheets.filter(has),
    join: join && has(join.sheet) && join.sheet !== sheet.name ? join : null,
  });
  return {
    source,
    goneSheets: [...(isRenamed ? [] : [recipe.sheet]), ...added].filter((name) => name && !has(name)),
  };
}

/** Reads an import's files again: under a job or, with null, as if no file had been seen before. */
export function readUnder(
  job: FollowedJob | null,
  files: DraftFiles,
  before: Choices,
  isUnattended: boolean,
) {
  const { table, newJob, newJobId } = before;
  // An export that has since moved to UTF-8 no longer needs its old encoding.
  const encoding = before.encoding ?? ((isEncodingGuessed(files) && job?.recipe.encoding) || null);
  const reread = encoding === before.encoding ? files : readAs(files, encoding);
  const fresh = (sheet: SheetRows) => ({ sheet, choices: sheet.firstChoices() });
  const { sheet, choices } = job ? followJob(reread, job, isUnattended) : fresh(new SheetRows(reread));
  return { sheet, choices: { ...FIRST_CHOICES, ...choices, table, newJob, newJobId, encoding } };
}

/** Reads files as a job says. With nobody there to check, a column that is new since the job's last file is not sent. */
function followJob(files: DraftFiles, job: FollowedJob, isUnattended: boolean) {
  const { recipe } = job;
  const { source, goneSheets } = tableUnder(files, recipe, isUnattended);
  const { headings } = source.table;
  const own = applyLayout(recipe, headings);
  const first = source.firstChoices(recipe);
  const { conditions, swappedDates } = recipe;
  const read = { ...first, swappedDates, mapping: isUnattended ? own.mapping : first.mapping };

  const lost = own.gone.map((column) => recipe.headings[column] ?? '');
  const gone = [...new Set([...lost, ...filtersGone(recipe, headings)])];
  const inUse = ({ mapping, leavingColumn }: Pick<Choices, 'mapping' | 'leavingColumn'>) =>
    columnsIn(mapping).concat(leavingColumn ?? []);
  const newColumns = new Set(inUse(first).filter((column) => !inUse(own).includes(column)));
  const departures: Departures = {
    ...(gone.length > 0 ? successorsOf(gone, recipe, source.table) : { gone: [] }),
    goneSheets,
    newColumns: [...newColumns].map((column) => headings[column] ?? ''),
    doubt: dateDoubt(source.table, read.mapping, recipe),
  };
  const { carers, halfSwapped } = source.sort({ ...read, job });
  const { hiddenRowCount } = countMarked(carers);
  const choices = {
    ...read,
    ...job.target,
    struckRows: recipe.struckRows ?? null,
    swappedDates: halfSwapped?.isClear === false ? undefined : swappedDates,
    hiddenRows: hiddenRowCount > recipe.hiddenRowCount * HIDDEN_GROWTH ? null : recipe.hiddenRows,
    dateOrder: departures.doubt ? null : recipe.dateOrder,
    wasMonthFirst: recipe.monthFirst,
    conditions,
    leavesExisting: true,
    job: { ...job, departures },
  } satisfies Partial<Choices>;
  return { sheet: source, choices };
}

/** The staff ID and name in each row that a recipe would import. Null if the headings do not fit it. */
export function peopleUnder(files: DraftFiles, recipe: Recipe): [staffId: string, name: string][] | null {
  const known = scoreAgainst(recipe.headings);
  if (!files.sheets.some(({ rows }) => rows.slice(0, 50).some(({ cells }) => known(cells) > 1))) return null;
  const { table } = tableUnder(files, recipe).source;
  if (!fitsLayout(table.headings, recipe)) return null;
  const { mapping } = applyLayout(recipe, table.headings);
  const textOf = (cells: string[], ...fields: Field[]) =>
    mapping.flatMap((mapped) => (fields.includes(mapped.field) ? fieldText(mapped, cells) : [])).join(' ');
  return table.rows
    .filter(conditionsTest(table, recipe.conditions, () => (recipe.monthFirst ? 'mdy' : 'dmy')))
    .map(({ cells }) => [textOf(cells, 'external_id'), textOf(cells, 'firstname', 'lastname')]);
}

/** The filter's headings that are missing, or that more or fewer columns now share. */
function filtersGone({ conditions, headings: before }: Recipe, headings: string[]): string[] {
  return conditions
    .map(({ heading }) => heading)
    .filter((heading) => {
      const count = (among: string[]) => among.filter((one) => valueKey(one) === valueKey(heading)).length;
      return count(headings) !== Math.max(1, count(before));
    });
}

/** Warns when a column's dates have changed order, since a date such as 03/04/1990 would then be sent wrong. */
function dateDoubt(table: Table, mapping: Mapping, { dateOrder, conditions }: Recipe): string | null {
  if (!dateOrder) return null;
  const column = [
    ...columnsIn(mapping, (field) => FIELDS[field].kind === 'date'),
    ...dateFilterColumns(table, conditions),
  ].find((one) => (usualOrderIn(table, one) ?? dateOrder) !== dateOrder);
  if (column === undefined) return null;
  const [usual, now] = dateOrder === 'dmy' ? ['day', 'month'] : ['month', 'day'];
  return `The job reads dates with the ${usual} first, but “${table.headings[column]}” now has the ${now} first.`;
}
