import { isDeepStrictEqual } from 'node:util';
import type { ImportChoices, Work } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import { applyLayout } from '../../input/mapping/layouts.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import type { Sheet } from '../../input/sheets/table.ts';
import type { DraftFiles } from './draft-files.ts';
import { type Choices, FIRST_CHOICES, type SheetChoices } from './draft-store.ts';
import { type Input, readInput } from './read-input.ts';
import { SheetRows } from './sheet-rows.ts';

export type Report = (activity: Work['activity'], fraction: number | null) => void;

/** How a new input is first read and mapped. */
export interface Beginning {
  choices: Partial<Choices>;
  /** Cells from the clipboard, which may have no headings. */
  isPasted?: boolean;
}

const NO_CARERS_PASTED =
  'Muster could not find any carers in what you pasted. Paste cells from Excel or a table from an email, or choose “type them in”.';

/** Cells that were copied make rows of one length. Sentences do not, nor does a table with each cell on its own line. */
function isProse({ rows, cellCounts = [] }: Sheet): boolean {
  const isTable = (count: number) =>
    count > 1 && cellCounts.filter((one) => one === count).length > rows.length / 2;
  if (cellCounts.some(isTable)) return false;
  const texts = rows.flatMap(({ cells }) => cells);
  return texts.some((text) => text.split(' ').length > 3) || scoreHeadings(texts.slice(0, 50)) > 1;
}

export function openInput(input: Input, { choices, isPasted }: Beginning, report: Report) {
  const files = readInput(input, (fraction) => report('readingFile', fraction), choices.encoding);
  report('findingColumns', null);
  const hasHeadings =
    choices.headingRow !== 0 &&
    (!isPasted || files.sheets[0]?.rows.slice(0, 50).some(({ cells }) => scoreHeadings(cells) > 1));
  if (isPasted && !hasHeadings && files.sheets.every(isProse)) refuse('file', NO_CARERS_PASTED);
  const sheet = new SheetRows(files, hasHeadings ? {} : { headingRow: 0 });
  const encoding = choices.encoding ?? null;
  return { sheet, choices: { ...FIRST_CHOICES, ...sheet.firstChoices(), ...choices, encoding } };
}

/** Finds the table again, in these files. Another first sheet is read by itself, from its own headings. */
export function reopen(
  files: DraftFiles,
  given: Partial<ImportChoices>,
  earlier: SheetRows,
  before: Choices,
) {
  const isSameSheet = (given.sheet ?? before.sheet).toLowerCase() === before.sheet.toLowerCase();
  const sheet = new SheetRows(files, isSameSheet ? { ...before, ...given } : given);
  const kept = choicesFor(sheet, earlier, before);
  return { sheet, choices: { ...before, ...kept, ...given, ...sheet.found.where } };
}

/** The choices for another table. What a person has already done to columns that are still there is kept. */
function choicesFor(source: SheetRows, earlier: SheetRows, before: Choices): SheetChoices {
  const fresh = source.firstChoices(before.job?.recipe);
  if (fresh.sheet !== before.sheet || fresh.headingRow !== before.headingRow) return fresh;
  const { hiddenRows, struckRows, dateOrder, swappedDates, mapping, leavingColumn } = before;
  const isSameRows = isDeepStrictEqual(fresh.moreSheets, before.moreSheets);
  const answers = {
    repeatedRows: before.repeatedRows ?? fresh.repeatedRows,
    ...(isSameRows && { hiddenRows, struckRows, dateOrder, swappedDates, broughtBack: before.broughtBack }),
  };
  const untouched = earlier.firstChoices(before.job?.recipe);
  if (isDeepStrictEqual([mapping, leavingColumn], [untouched.mapping, untouched.leavingColumn]))
    return { ...fresh, ...answers };

  const own = { headings: earlier.table.headings, mapping, leavingColumn };
  const applied = applyLayout(own, source.table.headings, fresh.mapping);
  return { ...fresh, ...answers, mapping: applied.mapping, leavingColumn: applied.leavingColumn };
}
