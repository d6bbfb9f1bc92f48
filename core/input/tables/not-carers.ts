import { IDENTIFYING_FIELDS } from '../../contract/fields.ts';
import type { SkippedRow } from '../../contract/imports.ts';
import { columnsIn, type Mapping } from '../../contract/mapping.ts';
import { DITTO, isNoStaffId } from '../checks/cell-kinds.ts';
import { isMobile } from '../checks/formats.ts';
import { sampleOf } from '../mapping/columns.ts';
import { share } from '../mapping/value-shapes.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { restates } from './headings.ts';

const RULE = /^[-=_*~+|.—– ]+$/;
const TOTAL =
  /^\W*(?:(?:grand|sub|report|page|overall)[- ]?)?totals?\b|\b(?:sub[- ]?)?totals?\W*$|^(?:head ?)?count\b/i;
/** Wordings such as "Grand total" and "Total for", which cannot be a name such as Tom Total. */
const PLAIN_TOTAL =
  /^\W*(?:(?:grand|sub|report|page|overall)[- ]?totals?|totals?(?:\W*$|:| (?:for|of|staff|employees|carers|records|hours|number|\d)))/i;
const COUNT = /^\W*\d+ (?:rows?|records?|employees?|staff|carers?|people)\b|^(?:number|no\.?) of \w/i;
const FOOTER =
  /^\W*(?:generated|printed|produced|exported|created|prepared|run|checked|approved|authorised|updated) (?:by|on|at|from|date)\b|^\W*(?:page \d|signed\b|last updated\b|end of\b|confidential\b|report\b.)|^[\p{L} ]+:(?: |$)|^\*{2}/iu;
/** The start of a section title, such as "Dept 4" or "Page 2". */
const SECTION =
  /^(?:dept|department|branch|zone|team|area|region|site|group|section|cost cent(?:re|er)|page|week|period)\.? \w/i;
const PRINT_DATE = /^\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b/;
const EXAMPLE = /^\W*(?:(?:e\.g\.?|i\.e\.|eg|ex:|example:) |e\.g\.)/i;
const EXAMPLE_ID = /^\W*(?:example|sample|eg)(?: row)?(?: \d)?\W*$/i;
/** SAMPLE01 is an example's staff ID, unless it was made from the name of a carer called Sample. */
const NUMBERED_EXAMPLE = /^(?:example|sample)[-_ ]?\d+$/i;
/** What a template has where the first name and surname go, as in "Jane Doe (example)" or "Max 50 chars". */
const EXAMPLE_NAME =
  /\((?:example|sample)\)|^(?:example (?:example|person|name|carer|employee)$|(?:first ?name|forename|required|mandatory|text) |max \d)/i;
/** What a template says beside its example. */
const EXAMPLE_NOTE =
  /^\W*(?:example(?:\W*$| [-–] )|sample only)|\b(?:example|sample) (?:row|line|entry|data|record)\b|\bexample only|this is (?:just |only )?an? (?:example|sample)|\b(?:delete|remove|overwrite) (?:this (?:row|line|example)|me\W*$|before (?:you|us|send|import|upload|submit|return|sav))/i;
const EXAMPLE_ROWS = 3;
/** The whole name of a post that nobody holds: "Vacant - nights", or "TBC" for both first name and surname. */
const VACANCY =
  /^\W*(?:(?:t\.?b\.?[acd]\W*)+(?:post|position|role)?$|(?:(?:tb[acd]|post|position|role) )?(?:vacan(?:t|cy)|unfilled|unallocated|unassigned)\b|.*\bvacancy\W*$|(?:to (?:be \w+|follow|come)\W*)+$|(?:new starter|open position|agency (?:cover|staff|carer|worker)|admin user|(?:system|office) admin|not in use|do not use)\W*$)/i;
/** Words that stand in the name column of a summary row. */
const NOBODY = /^(?:employees|staff|carers|records|headcount|average|sum)$/i;
const PAGE = /^page \d/i;
const LONGEST_GROUP = 1000;
const LONGEST_SUMMARY = 30;
const DETAIL = /@|\d\d[-/. ]\w+[-/. ]\d\d|\d{5}/;
const PHONE_LIKE = /\b0\d[\d ]{7,}\d/g;
const AMOUNT = /^[£€(-]*[\d,.]+[)%]?$/;

function isName(text: string): boolean {
  return /^\p{L}/u.test(text) && !/total|\d/i.test(text) && !NOBODY.test(text);
}

/** Whether a row's amount is the sum of two or more that lead up to it. */
function addsUp({ cells }: SheetRow, above: SheetRow[], column: number): boolean {
  const amount = (text = '') => (AMOUNT.test(text) ? Number(text.replace(/[^\d.]/g, '')) : 0);
  const total = amount(cells[column]);
  let [sum, count] = [0, 0];
  for (const row of above.toReversed()) {
    const one = amount(row.cells[column]);
    [sum, count] = [sum + one, count + Math.sign(one)];
    if (sum > total - 0.005) break;
  }
  return count > 1 && Math.abs(sum - total) < 0.005;
}

/**
 * Makes the test for totals, footers, ruled lines, examples, unfilled posts and repeated headings. A row that could be a
 * carer with cells missing is not passed over, so that its missing cells are reported.
 */
export function notCarerTest(
  table: Table,
  mapping: Mapping,
): (row: SheetRow, index: number) => SkippedRow['kind'] | null {
  const [idColumn = -1] = columnsIn(mapping, (field) => field === 'external_id');
  const [surnameColumn] = columnsIn(mapping, (field) => field === 'lastname');
  const nameColumns = columnsIn(mapping, (field) => field === 'firstname' || field === 'lastname');
  const personal = columnsIn(mapping, (field) => IDENTIFYING_FIELDS.includes(field)).filter(
    (column) => column !== idColumn && !nameColumns.includes(column),
  );
  const mapped = columnsIn(mapping);
  const who = [idColumn, ...nameColumns].filter((column) => column >= 0);
  const sample = sampleOf(table);
  const ids = sample.flatMap(({ cells }) =>
    nameColumns.every((column) => cells[column]) ? cells[idColumn] || [] : [],
  );
  const idsHaveDigits = share(ids, (id) => /\d/.test(id)) >= 0.5;
  const idsHaveSpaces = share(ids, (id) => id.includes(' ')) > 0.5;
  const couldBeId = (text: string) =>
    (!idsHaveDigits || /\d/.test(text)) && (idsHaveSpaces || !/ .* |\p{L}{4} /u.test(text));

  const hasDetails = (cells: string[]) => personal.some((column) => DETAIL.test(cells[column] ?? ''));
  const mostHaveDetails = sample.filter(({ cells }) => hasDetails(cells)).length > sample.length * 0.6;

  /** Whether a row heads a table of totals under the list, with a word such as "Department" in the name column. */
  const startsSummary = ({ number, cells }: SheetRow, index: number) =>
    number > (table.rows[index - 1]?.number ?? number) + 1 &&
    cells.some((cell) => /^(?:totals?|count|headcount)$/i.test(cell)) &&
    !cells.some((cell) => /\d/.test(cell)) &&
    nameColumns.some((column) => SECTION.test(`${cells[column]} 1`));
  const lastStart = table.rows.findLastIndex(startsSummary);
  const summary = lastStart >= 0 && table.rows.length - lastStart <= LONGEST_SUMMARY ? lastStart : Infinity;

  /** "Northfield Total" has the shape of "Tom Total". A subtotal has no details where carers do, or adds up those above. */
  function isSubtotal(row: SheetRow, index: number, name: string): boolean {
    if (!/^totals? | totals?$/i.test(name)) return false;
    if (mostHaveDetails) return true;
    const above = table.rows.slice(Math.max(0, index - LONGEST_GROUP), index);
    return row.cells.some((_, column) => !who.includes(column) && addsUp(row, above, column));
  }

  /** Field names or hints under the headings: words where a carer has a number. */
  function isSecondHeading(row: SheetRow, id: string, names: string[]): boolean {
    if (id === '' || couldBeId(id) || names.length === 0) return false;
    if (names.every((name) => name === id) || names.some((name) => /\p{L}[_.]\p{L}{2}/u.test(name)))
      return true;
    const isCode = (column: number) =>
      /^[\p{L}_.-]{3,}$/u.test(row.cells[column] ?? '') && row.cells[column] !== id;
    return row === table.rows[0] && personal.length > 0 && personal.every(isCode);
  }

  const isExample = (cells: string[], id: string, fullName: string) =>
    EXAMPLE_ID.test(id) ||
    (EXAMPLE_NAME.test(fullName) && !restates(table.headings[idColumn] ?? '', id)) ||
    (NUMBERED_EXAMPLE.test(id) && !/[sx]ample/i.test(fullName)) ||
    cells.some((cell, column) => !nameColumns.includes(column) && EXAMPLE_NOTE.test(cell));

  return (row, index) => {
    if (row.isRepeat) return 'headings';
    const { cells } = row;
    // A footer can look cut short too. A last line "River", under rows that begin "Riverside", is a carer's row.
    const startsRow = (other: SheetRow) => other.cells.length > 1 && other.cells[0]?.startsWith(cells.join());
    if (row.isCutShort && sample.some(startsRow)) return null;
    if (index >= summary && !hasDetails(cells)) return 'total';
    const id = cells[idColumn] ?? '';
    const names = nameColumns.map((column) => cells[column] ?? '');
    const fullName = names.join(' ').trim();
    const isNearEnd = index < EXAMPLE_ROWS || index >= table.rows.length - EXAMPLE_ROWS;
    if (isNearEnd && isExample(cells, id, fullName)) return 'example';
    if (VACANCY.test(fullName) && !hasDetails(cells)) return 'vacancy';
    // Nearly every row is settled here.
    if (/^[^\s/.]*\d$/.test(id) && names.length > 0 && names.every(isName)) return null;
    if (DITTO.test(id)) return null;

    const filled = cells.flatMap((cell, column) => (cell ? column : []));
    const [firstColumn = -1] = filled;
    const first = cells[firstColumn] ?? '';
    if (filled.length === 0) return null;
    if (filled.every((column) => RULE.test(cells[column] ?? ''))) return 'rule';
    const told = who.length > 1 ? who : filled;
    const isHeading = (column: number) =>
      cells[column] && restates(table.headings[column] ?? '', cells[column]);
    if (told.length > 1 && told.every(isHeading)) return 'headings';
    if (idColumn < 0) return null;

    const hasWholeName = names.length > 1 && names.every((name) => /^\p{L}/u.test(name));
    const isOnlySurname = (column: number) => names.length > 1 && column === surnameColumn && id !== '';
    if (PLAIN_TOTAL.test(id) || COUNT.test(id) || (TOTAL.test(id) && !couldBeId(id))) return 'total';
    if (FOOTER.test(id) && !couldBeId(id)) return 'label';
    if ([id, ...names].some((text) => EXAMPLE.test(text))) return 'example';
    if (hasDetails(cells)) return null;
    // Beside a first name and a surname, a bare date is a staff ID that Excel has damaged.
    const isPrintDate = PRINT_DATE.test(id) && (id.includes(' ') || !hasWholeName || !names.every(isName));
    if (isPrintDate || (SECTION.test(id) && !idsHaveSpaces)) return 'label';
    if (names.some((name) => PAGE.test(name))) return 'label';
    if (isSecondHeading(row, id, names)) return 'headings';
    const [wholeName = ''] = names.length === 1 ? names : [];
    if (NOBODY.test(wholeName) || isSubtotal(row, index, wholeName)) return 'total';
    if (hasWholeName && PLAIN_TOTAL.test(fullName)) return 'total';
    const saysTotal = (column: number) =>
      PLAIN_TOTAL.test(cells[column] ?? '') || COUNT.test(cells[column] ?? '');
    if (!hasWholeName && nameColumns.some((column) => saysTotal(column) && !isOnlySurname(column)))
      return 'total';
    const isNameless = names.every((name) => !/\p{L}/u.test(name));
    if (isNameless && !who.includes(firstColumn) && TOTAL.test(first)) return 'total';
    const isAmount = (column: number) => !mapped.includes(column) && AMOUNT.test(cells[column] ?? '');
    if (id === '' && isNameless && filled.every(isAmount)) return 'total';

    if (id === '' && FOOTER.test(first) && (isNameless || nameColumns.includes(firstColumn))) return 'label';
    // Words where the staff ID goes, and nothing of a carer beside them, as in "Carried forward".
    const isBare = isNameless && filled.every((column) => who.includes(column) || !mapped.includes(column));
    if (names.length > 0 && isBare && /^\p{L}/u.test(id) && !couldBeId(id) && !isNoStaffId(id))
      return 'label';
    if (filled.length > 1 || first.match(PHONE_LIKE)?.some(isMobile) || table.headings.length < 2)
      return null;
    if (firstColumn === idColumn) return couldBeId(id) ? null : 'label';
    return nameColumns.includes(firstColumn) || (mapped.includes(firstColumn) && firstColumn > 0)
      ? null
      : 'label';
  };
}
