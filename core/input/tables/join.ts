import { isDeepStrictEqual } from 'node:util';
import type { Join } from '../../contract/imports.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import { counted, listedFew } from '../../contract/words.ts';
import { groupBy } from '../../system/collections.ts';
import { isNoStaffId } from '../checks/cell-kinds.ts';
import { lettersAndDigits, staffIdKey } from '../checks/formats.ts';
import { padded } from '../sheets/cell-text.ts';
import { checkLimit } from '../sheets/limits.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { rearranged } from './blocks.ts';
import { columnsHolding, fieldColumns, type Tab } from './combine.ts';
import { columnHeaded, underGroup } from './headings.ts';

/** A row with the other sheet's columns, and why they are empty if they are. */
export interface JoinedRow {
  row: SheetRow;
  /** The number of the other sheet's row that those columns came from. */
  partner?: number;
  doubts: RowIssue[];
  warnings: RowIssue[];
}

function byKey(rows: SheetRow[], keyOf: (row: SheetRow) => string): Map<string, SheetRow[]> {
  const groups = groupBy(rows, keyOf);
  for (const key of groups.keys()) if (!key || isNoStaffId(key)) groups.delete(key);
  return groups;
}

function nameWords({ cells }: SheetRow, columns: number[]): string[] {
  const words = columns.flatMap((column) => cells[column]?.split(/[\s,-]+/) ?? []).map(lettersAndDigits);
  return words.filter((word) => word && !/^(mr|mrs|ms|miss|mx|dr)$/.test(word));
}

/** Names differ only if each has a word that the other lacks, so initials, short forms and middle names pass. */
function areTwoNames(one: string[], other: string[]): boolean {
  const lacks = (words: string[], word: string) =>
    !words.some((each) => each.startsWith(word) || word.startsWith(each)) && !words.join('').includes(word);
  return one.some((word) => lacks(other, word)) && other.some((word) => lacks(one, word));
}

/** The column of the other sheet that holds the same staff IDs as the one with this heading, or -1. */
function partnerColumn(other: Table, fields: Map<number, string>, heading: string | undefined): number {
  const alike = heading === undefined ? -1 : columnHeaded(other, heading);
  const [likeliest = -1] = columnsHolding(fields, ['external_id']);
  if (alike < 0) return likeliest;
  // A bare "ID" beside a likelier staff ID may number something else, so the person must choose.
  return likeliest >= 0 && likeliest !== alike && /^(id|ref|reference|code)$/i.test(`${heading}`)
    ? -1
    : alike;
}

/** Adds another sheet's columns to each row with the same staff ID. A row that could get another's details gets none. */
export function joinTab(table: Table, { name, table: other }: Tab, wanted: Join) {
  const [fields, otherFields] = [fieldColumns(table), fieldColumns(other)];
  const own = wanted.heading
    ? columnHeaded(table, wanted.heading)
    : (columnsHolding(fields, ['external_id'])[0] ?? -1);
  const theirs = wanted.otherHeading
    ? columnHeaded(other, wanted.otherHeading)
    : partnerColumn(other, otherFields, table.headings[own]);
  const joined = {
    table,
    /** With the headings that were used, where they could be found. */
    join: { sheet: name, heading: table.headings[own], otherHeading: other.headings[theirs] },
    /** The table's column that it was joined by, and the staff IDs in the other sheet. */
    column: own,
    staffIds: other.rows.flatMap(({ cells }) => cells[theirs] || []),
    joinRow: (row: SheetRow, _staffId: string): JoinedRow => ({ row, doubts: [], warnings: [] }),
    /** By row number: the row of the other sheet that it took its columns from, or why it has none. */
    partners: new Map<number, number>(),
    doubts: new Map<number, RowIssue[]>(),
    warnings: new Map<number, RowIssue[]>(),
    notes: [] as string[],
    /** Why the sheets cannot be joined at all. */
    problem: null,
  };
  if (own < 0 || theirs < 0)
    return {
      ...joined,
      problem: `Muster cannot add the details in “${name}” without staff IDs. Choose the staff ID column of each sheet.`,
    };

  const added = other.headings.flatMap((_, column) => (column === theirs ? [] : column));
  const headings = added.map((column) => {
    const plain = other.headings[column] ?? '';
    const heading = underGroup(name, plain);
    // "Name" on a tab called Bank is the carer's or the account's, and "Bank Name" would be neither.
    if (/^name$/i.test(plain)) return `${plain} (${name} tab)`;
    return table.headings.includes(heading) ? `${heading} (${name})` : heading;
  });
  const width = table.headings.length + added.length;
  checkLimit('columns', width);
  checkLimit('cells', width * table.rows.length);

  // Excel may have dropped the zeros in one sheet only, but a looser match is trusted only where it is the only one.
  const loosely = (column: number) => (row: SheetRow) => staffIdKey(row.cells[column]);
  const exact = byKey(other.rows, ({ cells }) => cells[theirs] ?? '');
  const [loose, ownLoose] = [byKey(other.rows, loosely(theirs)), byKey(table.rows, loosely(own))];
  const names = ['firstname', 'lastname', 'fullName'];
  const [ownNames, otherNames] = [columnsHolding(fields, names), columnsHolding(otherFields, names)];
  const accountNames = columnsHolding(otherFields, ['bank_account_name']);
  const briefly = (words: string[]) => (words.length > 1 ? `${words[0]?.[0]} ${words.at(-1)}` : '');
  const carers = new Set(
    accountNames.length > 0 ? table.rows.map((row) => briefly(nameWords(row, ownNames))) : [],
  );
  const used = new Set<SheetRow>();

  function partnerOf(row: SheetRow, staffId: string): SheetRow | RowIssue {
    const key = staffIdKey(staffId);
    const found = exact.get(staffId) ?? ((ownLoose.get(key)?.length ?? 0) <= 1 ? loose.get(key) : undefined);
    const [partner] = found ?? [];
    const without = `Correct the file, or keep this row as it is, with nothing from “${name}”.`;
    const doubt = (cause: string, what: string) =>
      ({ field: null, cause, message: `${what} ${without}`, keepable: true }) as const;
    if (!found || !partner) {
      const message = `“${name}” has no row with this staff ID, so nothing is taken from it.`;
      return { field: null, cause: `not in “${name}”`, message };
    }
    for (const one of found) used.add(one);
    const detailsOf = ({ cells }: SheetRow) => added.map((column) => cells[column] ?? '');
    if (found.some((one) => !isDeepStrictEqual(detailsOf(one), detailsOf(partner)))) {
      const rows = listedFew(found.map(({ number }) => number));
      return doubt(
        `staff ID repeated in “${name}”`,
        `Rows ${rows} of “${name}” have this staff ID, with different details.`,
      );
    }
    const where = `Row ${partner.number} of “${name}”`;
    if (partner.holdsRows || partner.cells.length > other.headings.length)
      return doubt(
        `shifted row in “${name}”`,
        `${where} has this staff ID, but its values seem to have shifted.`,
      );
    const [ours, holder] = [nameWords(row, ownNames), nameWords(partner, accountNames)];
    // Wages may go to a partner's account, but hardly to a colleague's of another surname.
    const isColleagues =
      holder.length > 1 && carers.has(briefly(holder)) && !ours.includes(holder.at(-1) ?? '');
    if (isColleagues || areTwoNames(ours, nameWords(partner, otherNames)))
      return doubt(`another name in “${name}”`, `${where} has this staff ID, but somebody else’s name.`);
    return partner;
  }

  const places = table.headings.map((_, column) => column);
  /** `wide` has room for the other sheet's columns already. */
  function joinRow({ ...wide }: SheetRow, staffId: string): JoinedRow {
    const found = partnerOf(wide, staffId);
    const [partner, issues] = 'cells' in found ? [found, []] : [undefined, [found]];
    wide.cells = padded(wide.cells, width);
    added.forEach((column, index) => {
      wide.cells[places.length + index] = partner?.cells[column] ?? '';
      if (partner?.struckColumns?.includes(column))
        wide.struckColumns = [...(wide.struckColumns ?? []), places.length + index];
    });
    const [doubts, warnings] = [issues.filter((one) => one.keepable), issues.filter((one) => !one.keepable)];
    return { row: wide, partner: partner?.number, doubts, warnings };
  }

  const rows = table.rows.map((narrow) => {
    const wide = rearranged(narrow, places, width);
    const { row, partner, doubts, warnings } = joinRow(wide, narrow.cells[own] ?? '');
    if (partner) joined.partners.set(row.number, partner);
    if (doubts.length > 0) joined.doubts.set(row.number, doubts);
    if (warnings.length > 0) joined.warnings.set(row.number, warnings);
    return row;
  });
  const unused = other.rows.filter((row) => !used.has(row)).map(({ number }) => number);
  if (unused.length > 0) {
    joined.notes.push(
      `“${name}” has ${counted(unused.length, 'row')} whose staff ID is not in the main sheet: ${unused.length > 1 ? 'rows' : 'row'} ${listedFew(unused)}.`,
    );
  }
  return { ...joined, joinRow, table: { ...table, headings: [...table.headings, ...headings], rows } };
}
