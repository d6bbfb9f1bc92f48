import { isDeepStrictEqual } from 'node:util';
import type { Work } from '../../contract/imports.ts';
import { applyLayout, columnKeys, type Layout, leavingColumnOf } from '../../input/mapping/layouts.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { scoreHeadings } from '../../input/mapping/suggest-mapping.ts';
import { DraftFiles } from './draft-files.ts';
import { type Choices, FIRST_CHOICES, type SheetChoices } from './draft-store.ts';
import { type Departures, followRecipe, NO_DEPARTURES } from './follow-recipe.ts';
import { type Input, readInput } from './read-input.ts';
import { SheetRows } from './sheet-rows.ts';

export type Report = (activity: Work['activity'], fraction: number | null) => void;

/** How a new input is first read and mapped. */
export interface Beginning {
  /** To be followed exactly, for a job. Otherwise the columns are mapped as in a layout that fits, or automatically. */
  recipe?: Recipe & { name: string };
  layouts: Layout[];
  choices: Partial<Choices>;
  /** Cells from the clipboard, which may have no headings. */
  isPasted?: boolean;
  /** The connections that a layout may bring back. With two agencies to choose from, that is never assumed. */
  safeTargets?: string[];
}

export function openInput(
  input: Input,
  { recipe, layouts, choices, isPasted, safeTargets = [] }: Beginning,
  report: Report,
): { files: DraftFiles; source: SheetRows; choices: Choices; departures: Departures } {
  const onProgress = (fraction: number) => report('readingFile', fraction);
  const workbook = readInput(input, onProgress, { chosen: choices.encoding, legacy: recipe?.encoding });
  const files = DraftFiles.of(workbook, input instanceof Uint8Array ? input : null);
  // An export that has since moved to UTF-8 no longer needs its old encoding.
  const encoding = choices.encoding ?? ((files.isGuessed && recipe?.encoding) || null);
  report('findingColumns', null);
  if (recipe) {
    const followed = followRecipe(workbook, recipe, recipe.name);
    return { ...followed, files, choices: { ...FIRST_CHOICES, ...followed.choices, ...choices, encoding } };
  }

  const hasHeadings =
    choices.headingRow !== 0 &&
    (!isPasted || workbook.sheets[0]?.rows.slice(0, 5).some(({ cells }) => scoreHeadings(cells) > 1));
  const source = hasHeadings
    ? SheetRows.asRemembered(workbook, layouts)
    : new SheetRows(workbook, { headingRow: 0 });
  const first = source.firstChoices(layouts);
  const target = first.remembered?.target;
  const asBefore = target && safeTargets.includes(target.connectionId) ? target : {};
  return {
    files,
    source,
    choices: { ...FIRST_CHOICES, ...first, ...asBefore, ...choices, encoding },
    departures: NO_DEPARTURES,
  };
}

/** The choices for another table. What a person has already done to columns that are still there is kept. */
export function choicesFor(
  source: SheetRows,
  earlier: SheetRows,
  before: Choices,
  layouts: Layout[],
): SheetChoices {
  const fresh = source.firstChoices(layouts);
  if (source.where.sheet !== before.sheet || source.where.headingRow !== before.headingRow) return fresh;
  const { hiddenRows, struckRows, dateOrder, mapping, leavingColumn, remembered } = before;
  const isSameRows = isDeepStrictEqual(source.where.moreSheets, before.moreSheets);
  const answers = isSameRows ? { hiddenRows, struckRows, dateOrder, broughtBack: before.broughtBack } : {};
  const untouched = earlier.firstChoices(layouts);
  if (isDeepStrictEqual([mapping, leavingColumn], [untouched.mapping, untouched.leavingColumn]))
    return { ...fresh, ...answers };

  const { headings } = source.table;
  const own = { columns: columnKeys(earlier.table.headings), mapping, leavingColumn };
  return {
    ...fresh,
    ...answers,
    remembered,
    mapping: applyLayout(own, headings, fresh.mapping),
    leavingColumn: leavingColumnOf(own, headings) ?? null,
  };
}
