import { type Import, SKIPPED_KINDS, unreadSheets } from '../../contract/imports.ts';
import { finderOf, type MappedField } from '../../contract/mapping.ts';
import { counted, listed } from '../../contract/words.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { sampleOf } from '../../input/mapping/columns.ts';
import { fieldText, inputText } from '../../input/mapping/origin-text.ts';
import { tidyOffers } from '../../input/mapping/tidy-offers.ts';
import type { Sheet, SheetRow, Table } from '../../input/sheets/table.ts';
import type { Choices } from './draft-store.ts';

const PREVIEW_ROWS = 8;
const EXAMPLES = 3;
const ROWS_SEARCHED_FOR_EXAMPLES = 200;
const SKIPPED_LISTED = 300;
const MOST_NAMED = 6;

/** What the first steps show of a table. */
export function describeRows(
  sheet: Sheet,
  { headings }: Table,
  carers: SheetRow[],
  skipped: Import['skipped'],
  { headingRow, mapping }: Choices,
): Pick<Import, 'columns' | 'preview' | 'rowCount' | 'skipped' | 'samples' | 'offers'> {
  const first = carers.slice(0, ROWS_SEARCHED_FOR_EXAMPLES);
  const examplesOf = (column: number) =>
    [...new Set(first.flatMap((row) => row.cells[column] || []))].slice(0, EXAMPLES);
  const headingIndex = sheet.rows.findIndex(({ number }) => number === headingRow);
  return {
    columns: headings.map((heading, column) => ({ heading, examples: examplesOf(column) })),
    preview: sheet.rows
      .slice(Math.max(0, headingIndex - 50), headingIndex + 1 + PREVIEW_ROWS)
      .map(({ number, cells }) => ({ row: number, cells })),
    rowCount: carers.length,
    skipped: skipped.slice(0, SKIPPED_LISTED),
    samples: Object.fromEntries(mapping.map((mapped) => [mapped.field, samplesOf(mapped, first)])),
    offers: tidyOffers(mapping, [...first, ...sampleOf({ rows: carers })]),
  };
}

/** Rows that its tidying changes come first. */
function samplesOf(mapped: MappedField, rows: SheetRow[]): { before: string; after: string }[] {
  const untidied = { ...mapped, tidy: undefined };
  const pairs = rows.map(({ cells }) => [inputText(untidied, cells), fieldText(mapped, cells)] as const);
  const all = [...new Map(pairs)].flatMap(([before, after]) => (after ? { before, after } : []));
  const isChanged = ({ before, after }: (typeof all)[number]) =>
    Number(Boolean(mapped.tidy) && before !== after);
  return all.sort((a, b) => isChanged(b) - isChanged(a)).slice(0, EXAMPLES);
}

function named(items: (string | number)[]): string {
  return listed(items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED), 'others'] : items);
}

export function cautionOn({ operation, mapping, picked }: Choices): string | null {
  if (picked) {
    const who = counted(picked.withoutId, 'selected carer has', 'selected carers have');
    return picked.withoutId > 0 ? `${who} no staff ID, and can be changed only in OneTouch itself.` : null;
  }
  if (operation !== 'update' || mapping.some(({ field }) => field === 'firstname' || field === 'lastname'))
    return null;
  return `The sheet has no names to check each ${inSentence(finderOf(mapping))} against, so a mistyped one could change the wrong carer.`;
}

/** Nobody may be looking at the sheet, so whatever is passed over is said. No note holds a carer's details. */
export function notesOn(
  { remembered }: Choices,
  { sheets, offsets, skipped }: Pick<Import, 'sheets' | 'offsets' | 'skipped'>,
): string[] {
  const quoted = (names: string[]) => named(names.map((name) => `“${name}”`));
  const kinds = Object.entries(SKIPPED_KINDS).flatMap(([kind, [one, many]]) => {
    const { length } = skipped.filter((row) => row.kind === kind);
    return length > 0 ? counted(length, one, many) : [];
  });
  const gone = remembered?.sheets?.filter((name) => !sheets.some((sheet) => sheet.name === name)) ?? [];
  const starts = offsets.slice(1).map(({ sheet, offset }) => `${offset} for “${sheet}”`);
  return [
    skipped.length > 0 &&
      `Passed over as not carers: ${listed(kinds)}, in ${skipped.length > 1 ? 'rows' : 'row'} ${named(skipped.map(({ row }) => row))}.`,
    ...unreadSheets(sheets),
    gone.length > 0 && `Last time this import also used ${quoted(gone)}, which this file does not have.`,
    starts.length > 0 && `To tell the sheets apart, row numbers have ${listed(starts)} added.`,
  ].filter((note) => note !== false);
}
