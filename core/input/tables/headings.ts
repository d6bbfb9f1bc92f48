import { lettersAndDigits } from '../checks/formats.ts';
import { valueKey } from '../checks/list-values.ts';
import { IN_EVERY_LIST, readHeading } from '../mapping/heading-meanings.ts';
import type { Meaning } from '../mapping/heading-rules.ts';
import { headingWords } from '../mapping/heading-words.ts';
import { CONTACT_PEOPLE } from '../mapping/vocabulary.ts';
import type { Sheet, SheetRow, Table } from '../sheets/table.ts';

/** Meanings that could be a bank's own details, such as its address, when they are under a "Bank" group. */
const MAY_BE_THE_BANKS = /^(address|building|town|count|postcode|phone|fullName|branch|location|undefined)/;
const LONGEST_GROUP_WORDS = 5;

/** What a heading most likely means, by itself. */
function meaningOf(heading: string): Meaning | undefined {
  const { own, meanings } = readHeading(heading);
  return own ?? [...meanings].sort((a, b) => a[1] - b[1])[0]?.[0];
}

/** The first column with this heading, whatever its case and spaces, or -1. */
export function columnHeaded({ headings }: Table, heading: string): number {
  return headings.findIndex((one) => valueKey(one) === valueKey(heading));
}

function isIdentity(heading: string): boolean {
  return IN_EVERY_LIST.some((meaning) => meaning === meaningOf(heading));
}

/** Whether a cell is a column's heading over again, perhaps in another system's words. */
export function restates(heading: string, cell: string): boolean {
  if (lettersAndDigits(cell) === lettersAndDigits(heading)) return true;
  return meaningOf(cell) !== undefined && meaningOf(cell) === meaningOf(heading);
}

/**
 * A heading as it reads under the name of its group of columns. Most groups, such as "Personal details", add
 * nothing, and the heading then stays as it is.
 */
export function underGroup(group: string, heading: string): string {
  if (!group || !heading || group === heading) return heading || group;
  const both = `${group} ${heading}`;
  const [alone, together] = [meaningOf(heading), meaningOf(both)];
  const { ruledOut, words } = readHeading(group);
  const isBanks =
    words.includes('bank') &&
    !words.includes('employee') &&
    MAY_BE_THE_BANKS.test(`${alone}`) &&
    !/mob/i.test(heading);
  const isOtherThing = ruledOut || isBanks;
  if (isOtherThing) return alone || together ? both : heading;
  const isSharper = together?.startsWith('phone_') || together?.endsWith('_email') || alone === undefined;
  return together && together !== alone && isSharper ? both : heading;
}

/** The headings that begin at one row, and the number of the last row that they take up. */
export function headingsAt(sheet: Sheet, number: number): { headings: string[]; lastRow: number } {
  const at = (wanted: number) => sheet.rows.slice(0, wanted).find((row) => row.number === wanted);
  const [above, own, below] = [at(number - 1), at(number), at(number + 1)];
  if (!own) return { headings: [], lastRow: number };

  let [top, lastRow, headings] = [number, number, own.cells];
  if (below && continuesBelow(own, below)) [lastRow, headings] = [number + 1, stacked(sheet, own, below)];
  else if (above && !standsAlone(own, above) && continuesBelow(above, own))
    [top, headings] = [number - 1, stacked(sheet, above, own)];

  const groupRow = sheet.rows.slice(0, top).findLast((row) => row.number < top);
  const groups = groupRow ? groupsOf(sheet, groupRow, headings.length) : [];
  const groupOf = (meaning: Meaning) =>
    groups[headings.findIndex((one) => meaningOf(one) === meaning)]?.first;
  // The row above is only a title if it starts like "Report:", or would put first name and surname in two groups.
  const names = [groupOf('firstname'), groupOf('lastname')].filter((first) => first !== undefined);
  if (groupRow?.cells[0]?.endsWith(':') || new Set(names).size > 1) return { headings, lastRow };
  // The group over the staff ID, or else the first group, is about the carer, so its headings stay as they are.
  const ownGroup = groupOf('external_id') ?? 0;
  const grouped = headings.map((heading, column) => {
    const { name = '', first = ownGroup } = groups[column] ?? {};
    // A heading that was merged over both rows is saved in the upper one.
    if (!heading && first === column && groupRow?.number === top - 1 && meaningOf(name)) return name;
    const isGroup = isGroupName(name, first > 0 && groupRow?.number === top - 1);
    return heading && isGroup && first !== ownGroup ? underGroup(name, heading) : heading;
  });
  return { headings: grouped, lastRow };
}

/** "Next of kin" always names a group. Other text must be a few words, and stand where a title would not. */
function isGroupName(text: string, isPlacedAsGroup: boolean): boolean {
  if (headingWords(text).some((word) => CONTACT_PEOPLE.has(word))) return true;
  return isPlacedAsGroup && text.split(' ').length <= LONGEST_GROUP_WORDS && !/\d\d|:./.test(text);
}

/** Whether a row names its columns well enough that the one above is no part of its headings. */
function standsAlone({ cells }: SheetRow, above: SheetRow): boolean {
  const bare = (pattern: RegExp) => cells.filter((cell) => pattern.test(cell)).length;
  if (bare(/^name$/i) > 1 || (bare(/^(number|no\.?)$/i) > 0 && above.cells.filter(Boolean).length > 1))
    return false;
  return cells.map(meaningOf).some((meaning) => meaning === 'lastname' || meaning === 'fullName');
}

/** Whether headings continue in the lower row: it has heading words where a carer's name and ID would be. */
function continuesBelow(upper: SheetRow, lower: SheetRow): boolean {
  const pairs = upper.cells.map((heading, column) => [heading, lower.cells[column] ?? ''] as const);
  const fits = (heading: string, cell: string) =>
    /\p{L}/u.test(cell) && (cell === heading || Boolean(meaningOf(cell) ?? meaningOf(`${heading} ${cell}`)));
  const who = pairs.filter(([heading, cell]) => isIdentity(heading) || isIdentity(`${heading} ${cell}`));
  const isValue = (cell: string) => /\d\d|@/.test(cell) && !upper.cells.includes(cell);
  // A second row that only repeats the headings is skipped later, with the other rows that are not carers.
  const isSaidAgain = who.every(([heading, cell]) => cell !== '' && restates(heading, cell));
  const hasGaps = lower.cells.some((cell, column) => cell !== '' && !upper.cells[column]);
  return (
    who.length > 0 &&
    who.every(([heading, cell]) => cell === '' || fits(heading, cell)) &&
    !lower.cells.some(isValue) &&
    lower.cells.filter((cell, column) => cell && fits(upper.cells[column] ?? '', cell)).length > 1 &&
    (hasGaps || !isSaidAgain)
  );
}

/** Each column's group. Where nothing is merged, as in a CSV file, a group runs on until the next one. */
function groupsOf({ spans = [] }: Sheet, { number, cells }: SheetRow, width: number) {
  const merged = spans.filter(({ row }) => row === number);
  return Array.from({ length: width }, (_, column) => {
    const first =
      merged.length > 0
        ? (merged.find((span) => span.first <= column && column <= span.last)?.first ?? column)
        : cells.findLastIndex((cell, index) => cell !== '' && index <= column);
    return { name: cells[first] ?? '', first };
  });
}

function stacked(sheet: Sheet, upper: SheetRow, lower: SheetRow): string[] {
  const groups = groupsOf(sheet, upper, Math.max(upper.cells.length, lower.cells.length));
  return groups.map(({ name, first }, column) => {
    const [own, cell] = [upper.cells[column] ?? '', lower.cells[column] ?? ''];
    if (cell === '' || cell === own) return own;
    const isShared = groups.some((other, index) => other.first === first && index !== column);
    const grouped = underGroup(name, cell);
    // "Date of" above "Birth" is one wrapped heading, even if a blank beside it makes it look like a group.
    const isWrapped =
      own !== '' && (!isShared || (meaningOf(`${own} ${cell}`) && meaningOf(own) !== 'fullName'));
    return isWrapped ? `${own} ${cell}` : grouped;
  });
}
