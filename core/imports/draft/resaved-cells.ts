// A CSV file that somebody has opened and saved in Excel has lost its leading zeros. Muster puts back those that it knows.
import type { Field } from '../../contract/fields.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import { isResaved } from '../../input/sheets/excel-damage.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { believedValue, type FieldRecord, identityOf } from '../../register/people/carer.ts';
import type { People } from '../../register/people/people.ts';
import { type DraftState, inputOf } from './draft-state.ts';

/** One row's 42 may be a slip or another person, and is asked about. So many rows show that the file has lost its zeros. */
const FEWEST_ROWS = 3;
const PLAIN_NUMBER = /^[1-9]\d*$/;

/** A cell as it was before Excel changed it, if the carer has had that text: 01234567 for 1234567. */
function beforeExcel(record: FieldRecord | undefined, cell: string): string {
  if (!record || !/^\d[\d/-]*$/.test(cell)) return cell;
  const { downloaded = [], agreed = [], given = [] } = record;
  const known = [...downloaded, ...agreed, ...given.map(({ text }) => text), believedValue(record)?.text];
  const texts = known.filter((value) => typeof value === 'string');
  return texts.includes(cell) ? cell : (texts.findLast((text) => isResaved(text, cell)) ?? cell);
}

/** The staff IDs that have lost their zeros, each with what it was. It is empty unless the whole file has lost them. */
function staffIdsBeforeExcel(state: DraftState, people: People, column: number): Map<string, string> {
  const { input, choices } = state;
  const staffIds = input.table.rows.map(({ cells }) => cells[column] ?? '');
  const found = new Map<string, string>();
  if (staffIds.some((staffId) => staffId.startsWith('0'))) return found;

  const names = choices.mapping.filter(({ field }) => field === 'firstname' || field === 'lastname');
  const isUnknown = (staffId: string) => PLAIN_NUMBER.test(staffId) && people.knownAs(staffId).length === 0;
  let sameNames = 0;
  let strangers = 0;
  for (const { cells } of input.table.rows) {
    const staffId = cells[column] ?? '';
    const [known, another] = isUnknown(staffId) ? people.withSimilarId(staffId).map(identityOf) : [];
    if (!known?.external_id || another || !isResaved(known.external_id, staffId)) continue;
    const agreeing = names.filter((mapped) => fieldText(mapped, cells) === known[mapped.field]).length;
    if (agreeing === 0) strangers++;
    else found.set(staffId, known.external_id);
    if (agreeing > 0 && agreeing === names.length) sameNames++;
  }
  // Another agency's works numbers start from 1 too, and a few of its first names will agree by chance.
  if (strangers >= found.size) return new Map();
  if (sameNames < FEWEST_ROWS) return inputOf(state).isDownload ? found : new Map();

  // If the known carers' staff IDs all have one length, as 001 and 120 do, a starter's 9 was 009. If the file also
  // has a known carer whose staff ID is a plain 7, the 9 is left alone.
  const knownNumbers = staffIds.filter((staffId) => PLAIN_NUMBER.test(staffId) && !isUnknown(staffId));
  const [length, otherLength] = new Set([...found.values()].map((staffId) => staffId.length));
  if (length && !otherLength && knownNumbers.every((staffId) => staffId.length >= length))
    for (const staffId of staffIds.filter(isUnknown)) found.set(staffId, staffId.padStart(length, '0'));
  return found;
}

/** Gives a function that returns a row as it was before Excel saved it. Most rows come back as they are. */
export function resavedRowMender(state: DraftState): (row: SheetRow) => SheetRow {
  const people = state.account.matcher?.people;
  const columns = new Map<Field, number>();
  for (const { field, origin } of state.choices.mapping)
    if (origin.kind === 'column') columns.set(field, origin.column);
  const idColumn = columns.get('external_id');
  if (!people || idColumn === undefined) return (row) => row;
  columns.delete('external_id');
  const staffIds = staffIdsBeforeExcel(state, people, idColumn);

  return (row) => {
    let { cells } = row;
    const staffId = staffIds.get(cells[idColumn] ?? '');
    if (staffId) cells = cells.with(idColumn, staffId);
    const [carer] = people.withStaffId(cells[idColumn] ?? '');
    for (const [field, column] of carer ? columns : []) {
      const cell = cells[column] ?? '';
      const mended = beforeExcel(carer?.fields[field], cell);
      if (mended !== cell) cells = cells.with(column, mended);
    }
    return cells === row.cells ? row : { ...row, cells };
  };
}
