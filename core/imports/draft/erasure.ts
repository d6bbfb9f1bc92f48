import { lettersAndDigits } from '../../input/checks/formats.ts';
import type { Workbook } from '../../input/sheets/table.ts';
import type { Erased } from '../../register/history/eraser.ts';
import { detailsIn, detailsOf } from '../../register/people/carer.ts';
import { weigh } from '../../register/people/matching/evidence.ts';
import { People } from '../../register/people/people.ts';
import { DraftFiles } from './draft-files.ts';
import type { Line } from './line.ts';
import type { RowPlace } from './row-source.ts';
import type { SheetRows } from './sheet-rows.ts';

function wordsOf(text: string): string[] {
  return text
    .split(/[\s,]+/)
    .map(lettersAndDigits)
    .filter(Boolean);
}

/** A mapped row is theirs if the register says so. One that it does not know is judged as any other sheet's would be. */
export function placesOf(
  person: Erased,
  isTheirAccount: boolean,
  source: SheetRows,
  lines: Line[],
): RowPlace[] {
  const people = new People(isTheirAccount ? person.register : [], person.links);
  const isTheirs = new Map<number, boolean>();
  for (const { number, checked } of lines) {
    const row = detailsIn(checked.values);
    const known = people.likeliestFor(row);
    if (known) isTheirs.set(number, known.isSure && known.person.key === person.carer.key);
    else if (weigh(row, detailsOf(person.carer)).different.includes('dob')) isTheirs.set(number, false);
  }
  const judged = new Set([...isTheirs.keys()].flatMap((number) => source.placesOf(number)).map(keyOf));
  return [
    ...[...isTheirs].flatMap(([number, is]) => (is ? source.placesOf(number) : [])),
    ...rowsAbout(source.workbook, person).filter((place) => !judged.has(keyOf(place))),
  ];
}

function keyOf({ sheet, number }: RowPlace): string {
  return `${number} ${sheet}`;
}

/** For rows that are not mapped. Any one cell could be anybody's, so a row needs their whole name and a detail. */
function rowsAbout({ sheets }: Workbook, { names, details }: Erased): RowPlace[] {
  const theirs = new Set(details);
  const wholeNames = names.map(([first, last]) => [wordsOf(first)[0], wordsOf(last).at(-1)]);
  const isAbout = (cells: string[]) => {
    const words = new Set<string | undefined>(
      cells.some((cell) => theirs.has(cell)) ? cells.flatMap(wordsOf) : [],
    );
    return wholeNames.some((name) => name.every((word) => words.has(word)));
  };
  return sheets.flatMap(({ name, rows }) =>
    rows.filter(({ cells }) => isAbout(cells)).map(({ number }) => ({ sheet: name, number })),
  );
}

/** A file's own bytes cannot have one row taken out, so they go, and its encoding stays as it is. */
export function withoutRows({ workbook, texts }: DraftFiles, erased: RowPlace[]): DraftFiles {
  const sheets = workbook.sheets.map((sheet) => {
    const stays = sheet.rows.map(
      ({ number }) => !erased.some((row) => row.sheet === sheet.name && row.number === number),
    );
    const isKept = (_: unknown, index: number) => stays[index];
    return { ...sheet, rows: sheet.rows.filter(isKept), cellCounts: sheet.cellCounts?.filter(isKept) };
  });
  return new DraftFiles({ ...workbook, sheets }, erased.length > 0 ? [] : texts);
}
