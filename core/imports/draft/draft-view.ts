import { DateTime } from 'luxon';
import { FIELDS } from '../../contract/fields.ts';
import type { JobOfImport } from '../../contract/imports.ts';
import {
  type Import,
  type ImportSummary,
  type Question,
  SKIPPED_KINDS,
  unreadSheets,
} from '../../contract/imports.ts';
import { finderOf, type MappedField } from '../../contract/mapping.ts';
import { counted, listed, listedFew } from '../../contract/words.ts';
import { createCellReader } from '../../input/checks/read-cell.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { sampleOf } from '../../input/mapping/columns.ts';
import { mappingProblems } from '../../input/mapping/mapping-problems.ts';
import { fieldText, inputText } from '../../input/mapping/origin-text.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { recipeDifferences } from '../../input/mapping/recipe.ts';
import { tidyOffers } from '../../input/mapping/tidy-offers.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { columnHeaded } from '../../input/tables/headings.ts';
import type { Mended } from '../../input/tables/mend-cells.ts';
import { dateHeadingOf } from '../../input/tables/merge-rows.ts';
import { checkContextOf, type DraftState, isCutShort, jobIdOf } from './draft-state.ts';
import type { Choices } from './draft-store.ts';
import { clientProblems, mappingAdvice, nameOrderProblems, pastSheetProblems } from './mapping-advice.ts';
import { headingsLacking } from './row-conditions.ts';
import { countMarked, type SheetRows } from './sheet-rows.ts';

const PREVIEW_ROWS = 8;
const EXAMPLES = 3;
const ROWS_SEARCHED_FOR_EXAMPLES = 200;
const SKIPPED_LISTED = 300;

/** What a run's rejected rows have in place of `describeSheet`. */
const NO_SHEET = { sheets: [], encodings: [], offsets: [], notes: [], preview: [], skipped: [], offers: [] };

/** All that the screens and the command are told about a draft, apart from its rows. */
export function viewOf(state: DraftState): Omit<Import, keyof ImportSummary> {
  const { sheet, input, choices, account } = state;
  const { job, jobChoices = [], picked, newJobId, byValues, wasMonthFirst, ...chosen } = choices;
  const { table } = input;
  const first = sheet ? table.rows.slice(0, ROWS_SEARCHED_FOR_EXAMPLES) : [];
  const examplesOf = (column: number) =>
    [...new Set(first.flatMap((row) => row.cells[column] || []))].slice(0, EXAMPLES);
  const latestBy = dateHeadingOf(choices.repeatedRows);
  const marked = countMarked(table.rows);
  return {
    ...chosen,
    ...(sheet ? describeSheet(sheet, state, first) : { ...NO_SHEET, samples: {} }),
    ...marked,
    columns: table.headings.map((heading, column) => ({ heading, examples: examplesOf(column) })),
    rowCount: table.rows.length,
    includedRowCount: input.included.length - chosen.addedRows,
    caution: cautionOn(choices),
    dateOrders: input.dateOrders,
    disagreeingCarers: input.merged?.disagreeing ?? 0,
    isCutShort: isCutShort(input),
    hasFailedRows: Boolean(sheet?.failedRows.size),
    isGarbled: input.isGarbled === true,
    questions: sheet ? questionsOn(state, marked) : [],
    job: job && sheet ? describeJob(job, sheet.recipe(choices, input.dateOrders), choices) : null,
    jobChoices,
    mappingProblems: [
      ...(sheet?.found.problem ? [sheet.found.problem] : []),
      ...(sheet ? pastSheetProblems(sheet, choices) : []),
      ...(sheet && chosen.operation !== 'update' ? clientProblems(table, chosen.mapping) : []),
      ...mappingProblems(chosen.mapping, checkContextOf(state)),
      ...nameOrderProblems(table, chosen.mapping),
      ...(latestBy && columnHeaded(table, latestBy) < 0
        ? [`The rule for a carer’s several rows needs a column “${latestBy}”.`]
        : []),
      ...headingsLacking(table, chosen.conditions).map(
        (heading) => `The row filter needs a column “${heading}”.`,
      ),
    ],
    account: account.reading && { lists: account.lists, notes: account.reading.notes },
  };
}

function describeJob(job: NonNullable<Choices['job']>, recipe: Recipe, choices: Choices): JobOfImport {
  const { id, name, options, departures, target } = job;
  const isOtherLogin = target.connectionId !== null && target.connectionId !== choices.connectionId;
  const changesJob = jobIdOf(choices) && (job.isDropped || !isOtherLogin);
  const differences = [
    isOtherLogin && 'its account',
    target.operation !== choices.operation && 'its choice of adding or updating',
    target.isCompleteList !== choices.isCompleteList &&
      `its files will ${choices.isCompleteList ? 'now' : 'no longer'} count as the complete staff list`,
    ...recipeDifferences(job.recipe, recipe),
  ].filter((part) => part !== false);
  return { id, name, options, ...departures, differences: changesJob ? differences : null };
}

/** The sheets of carers that the job's last file did not have, and that are not being read. */
function newSheetsIn({ outline }: SheetRows, { job, skipsNewSheets }: Choices): string[] {
  if (!job || skipsNewSheets) return [];
  const { sheet, moreSheets = [], otherSheets } = job.recipe;
  const known = [sheet, ...moreSheets, ...otherSheets];
  return outline.sheets.flatMap(({ name, looksLike }) =>
    looksLike === 'carers' && !known.includes(name) ? name : [],
  );
}

/** What the first steps show of a sheet. `first` are its first few carers. */
function describeSheet(source: SheetRows, state: DraftState, first: SheetRow[]) {
  const { choices } = state;
  const { headingRow, mapping } = choices;
  const { sheet, outline, found } = source;
  const { carers, skipped } = source.sort(choices);
  const advice = mappingAdvice(state.input.table, choices);
  const headingIndex = sheet.rows.findIndex(({ number }) => number === headingRow);
  return {
    ...outline,
    offsets: found.offsets,
    notes: [...notesOn(source, state), ...(found.joined?.notes ?? []), ...advice.notes],
    preview: sheet.rows
      .slice(Math.max(0, headingIndex - 50), headingIndex + 1 + PREVIEW_ROWS)
      .map(({ number, cells }) => ({ row: number, cells })),
    skipped: skipped.slice(0, SKIPPED_LISTED),
    samples: Object.fromEntries(mapping.map((mapped) => [mapped.field, samplesOf(mapped, first, state)])),
    offers: [...advice.offers, ...tidyOffers(mapping, [...first, ...sampleOf({ rows: carers })])],
  };
}

function questionsOn(
  { sheet, choices, input, marks }: DraftState,
  marked: ReturnType<typeof countMarked>,
): Question[] {
  const questions: Question[] = [];
  const jobs = choices.jobChoices?.map(({ name }) => `“${name}”`) ?? [];
  const whyAsked =
    jobs.length > 1
      ? `could be for ${listed(jobs, 'or')}`
      : `has the same columns as the job ${jobs}, but not the same list of people`;
  if (jobs.length > 0)
    questions.push({ kind: 'job', message: `This file ${whyAsked}. Say which job it is for.` });
  const added = sheet ? newSheetsIn(sheet, choices).map((name) => `“${name}”`) : [];
  const isNew = `${listed(added)} ${added.length > 1 ? 'are new sheets' : 'is a new sheet'} of carers.`;
  if (added.length > 0)
    questions.push({ kind: 'newSheets', message: `${isNew} Choose whether to import them too.` });
  const askAboutRows = (kind: 'hiddenRows' | 'struckRows', count: number, how: string) => {
    const some = counted(count, 'row that is', 'rows that are');
    const message = `The sheet has ${some} ${how}. Choose whether to include or skip them.`;
    if (count > 0 && !choices[kind]) questions.push({ kind, message });
  };
  askAboutRows('hiddenRows', marked.hiddenRowCount, 'hidden or filtered out');
  askAboutRows('struckRows', marked.struckRowCount, 'struck through');
  if (input.dateQuestion) questions.push({ kind: 'dateOrder', message: input.dateQuestion });
  const swapped = sheet?.sort(choices).halfSwapped;
  if (swapped && !choices.swappedDates)
    questions.push({ kind: 'swappedDates', message: askAboutSwap(swapped) });

  const stranded = marks.stranded(choices.mapping);
  const labels = listed([...new Set(stranded.map(({ field }) => FIELDS[field].label))]);
  const message = `You corrected ${labels} in ${counted(stranded.length, 'cell')}, and have since chosen another column for it. Choose whether to keep your corrections.`;
  if (stranded.length > 0) questions.push({ kind: 'edits', message });
  return questions;
}

function askAboutSwap({ date, text }: NonNullable<Mended['halfSwapped']>): string {
  const inWords = (format: string) =>
    DateTime.fromFormat(date, format, { locale: 'en-GB' }).toFormat('d MMMM yyyy');
  return (
    `Excel seems to have swapped the day and month of some dates, because those such as '${text}' are still text. ` +
    `Should the file’s ${inWords('yyyy-MM-dd')} be ${inWords('yyyy-dd-MM')}?`
  );
}

/** Rows that the field's tidying changes come first. */
function samplesOf(
  mapped: MappedField,
  rows: SheetRow[],
  state: DraftState,
): { before: string; after: string }[] {
  const untidied = { ...mapped, tidy: undefined };
  const read = createCellReader(mapped.field, checkContextOf(state));
  // A date is clearer as the file has it, and an entry of a list is matched in the next step.
  const asSent = (text: string) => {
    const { value = text, isPlaceholder } = read(text);
    return isPlaceholder ? '' : FIELDS[mapped.field].kind === 'text' ? String(value) : text;
  };
  const samples = new Map<string, string>();
  for (const { cells } of rows) {
    const after = asSent(fieldText(mapped, cells));
    if (after) samples.set(inputText(untidied, cells), after);
    if (!mapped.tidy && samples.size === EXAMPLES) break;
  }
  const all = [...samples].map(([before, after]) => ({ before, after }));
  const isChanged = ({ before, after }: (typeof all)[number]) =>
    Number(Boolean(mapped.tidy) && before !== after);
  return all.sort((a, b) => isChanged(b) - isChanged(a)).slice(0, EXAMPLES);
}

function cautionOn({ operation, mapping, picked }: Choices): string | null {
  if (picked) {
    const { withoutId } = picked;
    if (withoutId.length === 0) return null;
    return `${listedFew(withoutId)} ${withoutId.length > 1 ? 'have' : 'has'} no staff ID, and can be changed only in OneTouch itself.`;
  }
  if (operation !== 'update' || mapping.some(({ field }) => field === 'firstname' || field === 'lastname'))
    return null;
  return `The sheet has no names to check each ${inSentence(finderOf(mapping))} against, so a mistyped one could change the wrong carer. Check the names that Muster has found.`;
}

/** Nobody may be looking at the sheet, so whatever is passed over is said. No note holds a carer's details. */
function notesOn(source: SheetRows, { choices, input: { merged } }: DraftState): string[] {
  const { sheets } = source.outline;
  const { skipped, dittos, wholeNumbers, halfSwapped } = source.sort(choices);
  const quoted = (names: string[]) => listedFew(names.map((name) => `“${name}”`));
  const kinds = Object.entries(SKIPPED_KINDS).flatMap(([kind, [one, many]]) => {
    const { length } = skipped.filter((row) => row.kind === kind);
    return length > 0 ? counted(length, one, many) : [];
  });
  const gone = choices.job?.departures.goneSheets ?? [];
  const [, second] = source.found.offsets;
  return [
    skipped.length > 0 &&
      `Passed over as not carers: ${listed(kinds)}, in ${skipped.length > 1 ? 'rows' : 'row'} ${listedFew(skipped.map(({ row }) => row))}.`,
    ...unreadSheets(sheets),
    dittos > 0 && `${counted(dittos, 'ditto was', 'dittos were')} read as the cell above.`,
    wholeNumbers > 0 &&
      `Muster read ${counted(wholeNumbers, 'cell')} as a whole number, such as 101 for 101.0.`,
    halfSwapped !== null &&
      choices.swappedDates === 'swap' &&
      'Days and months that Excel had swapped were put back.',
    Boolean(merged?.carers) &&
      `${counted(merged?.carers ?? 0, 'carer has', 'carers have')} several rows, which Muster has merged.`,
    gone.length > 0 && `Last time the job read ${quoted(gone)}, which this file does not have.`,
    second !== undefined &&
      `Each sheet has its own range of row numbers: row ${second.offset + 2} is row 2 of “${second.sheet}”.`,
  ].filter((note) => note !== false);
}
