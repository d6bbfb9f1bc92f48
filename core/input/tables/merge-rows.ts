import { DateTime } from 'luxon';
import { FIELDS, type Field } from '../../contract/fields.ts';
import type { ImportChoices } from '../../contract/imports.ts';
import { columnsOf, type DateOrder, type MappedField } from '../../contract/mapping.ts';
import { sharingKey } from '../../system/collections.ts';
import { isNoStaffId, isPlaceholder } from '../checks/cell-kinds.ts';
import { usualOrderIn } from '../checks/date-order.ts';
import { type DateSettings, latestYearAhead, readDate } from '../checks/dates.ts';
import { dialledDigits, lettersAndDigits } from '../checks/formats.ts';
import { valueKey } from '../checks/list-values.ts';
import { fieldText } from '../mapping/origin-text.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { columnHeaded } from './headings.ts';

export type Merged = ReturnType<typeof mergeRows>;
type Settings = Pick<ImportChoices, 'mapping' | 'leavingColumn' | 'repeatedRows'>;

/** Rows that disagree in one of these may be two people who were given one staff ID. */
const WHO: Field[] = ['firstname', 'dob', 'ni_number', 'pps'];
/** Half of an old address or bank account must not fill the gaps in a new one. */
const WHOLE_GROUPS = ['Address', 'Bank'];
const BEGINNING = /start|effective|from|commenc|begin/i;

function dateSettings(order: DateOrder, date1904 = false): DateSettings {
  return { order, date1904, latestYear: latestYearAhead(new Date()) };
}

function keyOf(mapped: MappedField, { cells }: SheetRow): string {
  const text = fieldText(mapped, cells);
  if (isPlaceholder(text) && FIELDS[mapped.field].group !== 'Required') return '';
  if (/^(postcode|bank_(sort|iban))/.test(mapped.field)) return lettersAndDigits(text);
  if (FIELDS[mapped.field].kind === 'date') return readDate(text, dateSettings('dmy')).date ?? valueKey(text);
  return mapped.field.startsWith('phone_') ? dialledDigits(text) : valueKey(text);
}

function disagree(mapped: MappedField, rows: SheetRow[]): boolean {
  return new Set(rows.flatMap((row) => keyOf(mapped, row) || [])).size > 1;
}

/**
 * Merges each carer's rows, as in a report with a row for each post, and counts the `carers` merged and those with
 * `disagreeing` rows. Every row keeps its place, and says which row it was `mergedInto`. Exact repeats are not merged.
 */
export function mergeRows(table: Table, settings: Settings) {
  const { mapping, leavingColumn } = settings;
  const staffId = mapping.find(({ field }) => field === 'external_id');
  const idOf = ({ cells }: SheetRow) => (staffId ? fieldText(staffId, cells) : '');
  const groups = sharingKey(table.rows, idOf).filter(([row]) => !isNoStaffId(idOf(row)));
  const pickWinner = winnerPicker(table, settings);
  const replaced = new Map<SheetRow, SheetRow>();
  const merged = { carers: 0, disagreeing: 0 };

  for (const rows of groups) {
    const differing = mapping.filter((one) => new Set(rows.map((row) => fieldText(one, row.cells))).size > 1);
    const disputed = differing.filter((one) => disagree(one, rows));
    const isSound = (row: SheetRow) =>
      row.cells.length <= table.headings.length && !row.holdsRows && !row.isCutShort;
    if (differing.length === 0 || !rows.every(isSound) || !areOnePerson(rows, disputed, mapping)) continue;
    if (disputed.length > 0) merged.disagreeing++;
    const winner = disputed.length > 0 ? pickWinner(rows) : rows[0];
    if (!winner) continue;

    const cells = table.headings.map((_, column) => winner.cells[column] ?? '');
    for (const mapped of differing.filter((one) => !keyOf(one, winner))) {
      const givers = giversOf(mapped, rows, winner, disputed);
      const giver = disagree(mapped, givers) ? pickWinner(givers) : givers[0];
      if (!giver) continue;
      // A column that holds a whole address or name may have other parts that the winner does have.
      for (const column of columnsOf(mapped.origin))
        if (mapped.origin.kind === 'column' || !cells[column]) cells[column] = giver.cells[column] ?? '';
    }
    // The end of one post is no leaving date while another post goes on.
    if (leavingColumn !== null && rows.some((row) => !/\d/.test(row.cells[leavingColumn] ?? '')))
      cells[leavingColumn] = '';
    for (const row of rows)
      replaced.set(row, row === winner ? { ...row, cells } : { ...row, mergedInto: winner.number });
    merged.carers++;
  }
  const rows = replaced.size > 0 ? table.rows.map((row) => replaced.get(row) ?? row) : table.rows;
  return { ...merged, rows };
}

/** The rows that could fill a field which the `winner` lacks. */
function giversOf(
  mapped: MappedField,
  rows: SheetRow[],
  winner: SheetRow,
  disputed: MappedField[],
): SheetRow[] {
  const { group } = FIELDS[mapped.field];
  const parts = disputed.filter(({ field }) => WHOLE_GROUPS.includes(group) && FIELDS[field].group === group);
  return rows.filter((row) => keyOf(mapped, row) && !parts.some((one) => disagree(one, [row, winner])));
}

/** A surname may have changed from one post to the next, if something else shows that it is the same person. */
function areOnePerson(rows: SheetRow[], disputed: MappedField[], mapping: MappedField[]): boolean {
  const isOtherName = (mapped: MappedField) =>
    new Set(rows.flatMap((row) => lettersAndDigits(keyOf(mapped, row)) || [])).size > 1;
  if (disputed.some((one) => WHO.includes(one.field) && isOtherName(one))) return false;
  const isProved = mapping.some(
    (one) => WHO.includes(one.field) && one.field !== 'firstname' && rows.every((row) => keyOf(one, row)),
  );
  return isProved || !disputed.some((one) => one.field === 'lastname' && isOtherName(one));
}

/** The column that a rule such as `latest:Start date` goes by. */
export function dateHeadingOf(rule: Settings['repeatedRows']): string | undefined {
  return /^latest:(.+)/s.exec(rule ?? '')?.[1];
}

/**
 * Picks a carer's row by the chosen rule. The latest is never a post that has ended or is yet to begin, while the carer
 * has a current one. It picks none without a rule, or if no row has the latest date.
 */
function winnerPicker(
  table: Table,
  { repeatedRows: rule, leavingColumn, mapping }: Settings,
): (rows: SheetRow[]) => SheetRow | undefined {
  if (!rule) return () => undefined;
  if (rule === 'first' || rule === 'last') return (rows) => rows.at(rule === 'first' ? 0 : -1);
  const heading = dateHeadingOf(rule) ?? '';
  const datesIn = (column: number) => {
    const settings = dateSettings(usualOrderIn(table, column) ?? 'dmy', table.date1904);
    return ({ cells }: SheetRow) => readDate(cells[column] ?? '', settings).date;
  };
  const [dateOf, endOf] = [datesIn(columnHeaded(table, heading)), datesIn(leavingColumn ?? -1)];
  const today = DateTime.now().toISODate();
  const isCurrent = (row: SheetRow) => (endOf(row) ?? today) >= today && (dateOf(row) ?? today) <= today;
  const status = mapping.find(({ field }) => field === 'status');
  return (all) => {
    // Where a later row says Left, the rows are the carer's history, and not posts that run side by side.
    const arePosts = BEGINNING.test(heading) && !(status && disagree(status, all));
    const rows = arePosts && all.some(isCurrent) ? all.filter(isCurrent) : all;
    if (rows.length === 1) return rows[0];
    const dates = rows.flatMap((row) => dateOf(row) ?? []);
    const [latest = '', next] = dates.toSorted().reverse();
    return dates.length === rows.length && latest !== next ? rows[dates.indexOf(latest)] : undefined;
  };
}
