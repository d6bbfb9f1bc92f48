import type { ByField, Field } from '../../contract/fields.ts';
import type { Leaver } from '../../contract/plan.ts';
import { inputText } from '../../input/mapping/origin-text.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';

/** A row as its run keeps it: only the mapped fields, and already failed if it has a problem. */
export function outgoingRow(rows: CheckedRows, line: Line): OutgoingRow {
  const { number, checked, match } = line;
  const base = { number, kind: 'input' as const, match, values: checked.values };
  if (line.leftOut) return { ...base, texts: {}, outcome: 'notSent', isLeftOut: true };

  const texts: ByField<string> = {};
  const input: ByField<string> = {};
  for (const mapped of rows.context.mapping) {
    const { field } = mapped;
    const text = resolvedText(rows, line, field);
    const given = line.isAdded ? text : inputText(mapped, line.row.cells);
    if (text !== String(checked.values[field] ?? '')) texts[field] = text;
    if (given !== text) input[field] = given;
  }
  // The run names its people, though an update's rows need not.
  for (const field of ['firstname', 'lastname'] as const) {
    const own = line.carer?.believed[field]?.text;
    if (own && line.texts[field] === undefined) texts[field] = own;
  }
  const facts = rows.factsOf(line);
  const row = { ...base, texts, input, facts, ...rows.changesToKeep(line) };
  const errors = rows.errorsOf(line);
  if (errors.length > 0) {
    const rejections = rows.rejectionsOf(line);
    const issues = errors.filter((error) => (error.keepable && !error.field) || rejections.includes(error));
    const message = errors.map((error) => error.message).join(' ');
    const errorFields = errors.flatMap(({ field }) => field ?? []);
    return { ...row, facts: { ...facts, errorFields }, outcome: 'failed', message, issues };
  }
  if (rows.preview?.leavesAlone(line))
    return { ...row, outcome: 'unchanged', message: 'Already in OneTouch, so left alone.' };
  if (line.isAsHandTyped)
    return {
      ...row,

      outcome: 'unchanged',
      message: 'It is as in OneTouch, where they have no staff ID.',
    };
  const note = rows.rivalOf(line) && rows.actionOf(line)?.note;
  if (note) return { ...row, outcome: 'unchanged', message: note };
  const repeated = rows.repeatedRow(line);
  return repeated
    ? { ...row, outcome: 'unchanged', message: `The same as row ${repeated}.` }
    : { ...row, outcome: 'notSent' };
}

/** A cell as Muster has understood it: a date as `yyyy-mm-dd`, a matched value by its name in the account. */
export function resolvedText({ context }: CheckedRows, { texts, checked }: Line, field: Field): string {
  const text = texts[field] ?? '';
  const value = checked.values[field];
  if (value === undefined) return checked.errors.some((error) => error.field === field) ? text : '';
  const isMatched = typeof value === 'number' && text !== String(value);
  return (isMatched && context.lists[field]?.find(({ id }) => id === value)?.name) || String(value);
}

/** Each leaver gets a row of their own, below the sheet's, so that whatever holds their other row cannot hold this. */
export function archivingRows(
  leavers: Leaver[],
  statusId: number | undefined,
  lastRow: number,
): OutgoingRow[] {
  return leavers.map(({ key, externalId, texts: { firstname, lastname } }, index) => ({
    number: lastRow + index + 1,
    kind: 'archive',
    match: { kind: 'carer', key, by: 'external_id' },
    values: { external_id: externalId ?? '', status: statusId },
    texts: { firstname, lastname },
    facts: { isBeyondSheet: true },
    outcome: 'notSent',
  }));
}
