import { lettersAndDigits } from '../../input/checks/formats.ts';
import type { Erased } from '../../register/history/eraser.ts';
import { detailsIn, detailsOf } from '../../register/people/carer.ts';
import { weigh } from '../../register/people/matching/evidence.ts';
import { People } from '../../register/people/people.ts';
import { unpackCarer } from '../../store/register-store.ts';
import { CheckedRows } from './checked-rows.ts';
import type { DraftFiles } from './draft-files.ts';
import type { DraftState } from './draft-state.ts';
import type { DraftStore } from './draft-store.ts';
import type { Line } from './line.ts';
import type { RowPlace } from './marks.ts';
import type { Report } from './opening.ts';
import { REJECTED_ROWS } from './rejected-rows.ts';
import type { SheetRows } from './sheet-rows.ts';

function wordsOf(text: string): string[] {
  return text
    .split(/[\s,]+/)
    .map(lettersAndDigits)
    .filter(Boolean);
}

/** Takes a person out of what is stored. Only in their own account can the register say which rows are theirs. */
export function eraseFromDraft(
  store: DraftStore,
  state: DraftState,
  person: Erased,
  isTheirAccount: boolean,
  report: Report,
): void {
  const { sheet, choices, input, retry } = state;
  if (!sheet) {
    const rows = person.rows.filter((row) => row.firstRunId === retry?.firstRun.id);
    store.eraseRows(rows.map(({ firstRunNumber }) => ({ sheet: REJECTED_ROWS, row: firstRunNumber })));
    return;
  }
  const included = sheet.included({
    ...choices,
    conditions: [],
    hiddenRows: 'include',
    struckRows: 'include',
  });
  const { lines } = new CheckedRows({ ...state, input: { ...input, included } }, report);
  const erased = placesOf(person, isTheirAccount, sheet, lines);
  const archive = choices.archive && {
    ...choices.archive,
    externalIds: choices.archive.externalIds.filter((id) => !isTheirAccount || id !== person.staffId),
  };
  store.saveFiles(withoutRows(sheet.files, erased), { ...choices, archive });
  store.eraseRows(erased);
}

/** The person's rows: those that the register matches to them, and unmatched rows that `rowsAbout` finds. */
function placesOf(person: Erased, isTheirAccount: boolean, source: SheetRows, lines: Line[]): RowPlace[] {
  const people = new People(
    isTheirAccount ? person.register.map((carer) => unpackCarer(carer)) : [],
    person.links,
  );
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
    ...rowsAbout(source.files, person).filter((place) => !judged.has(keyOf(place))),
  ];
}

function keyOf({ sheet, row }: RowPlace): string {
  return `${row} ${sheet}`;
}

/** For rows that are not mapped. Any one cell could be anybody's, so a row needs their whole name and a detail. */
function rowsAbout({ sheets }: DraftFiles, { names, details }: Erased): RowPlace[] {
  const theirs = new Set(details);
  const wholeNames = names.map(([first, last]) => [wordsOf(first)[0], wordsOf(last).at(-1)]);
  const isAbout = (cells: string[]) => {
    const words = new Set<string | undefined>(
      cells.some((cell) => theirs.has(cell)) ? cells.flatMap(wordsOf) : [],
    );
    return wholeNames.some((name) => name.every((word) => words.has(word)));
  };
  return sheets.flatMap(({ name, rows }) =>
    rows.filter(({ cells }) => isAbout(cells)).map(({ number }) => ({ sheet: name, row: number })),
  );
}

/** A row cannot be removed from the original file, so the file is dropped. Its encoding can no longer be changed. */
function withoutRows(files: DraftFiles, erased: RowPlace[]): DraftFiles {
  const sheets = files.sheets.map((sheet) => {
    const stays = sheet.rows.map(
      ({ number }) => !erased.some((place) => place.sheet === sheet.name && place.row === number),
    );
    const isKept = (_: unknown, index: number) => stays[index];
    return { ...sheet, rows: sheet.rows.filter(isKept), cellCounts: sheet.cellCounts?.filter(isKept) };
  });
  return { ...files, sheets, texts: erased.length > 0 ? [] : files.texts };
}
