import type { ByField } from '../../contract/fields.ts';
import { inputText } from '../../input/mapping/origin-text.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import type { CheckedRows } from './checked-rows.ts';
import { dueForReading } from './last-checked.ts';
import { leaversToArchive } from './leavers.ts';
import type { Line } from './line.ts';
import type { Preview } from './preview.ts';

/** Worked out once for all the pages of one plan. */
const DUE = new WeakMap<Preview, Set<Line>>();

/** Null after the last page. A rejected row that nobody has mended or touched stays with its run as it is. */
export function outgoingRows(rows: CheckedRows, offset: number, limit: number): OutgoingRow[] | null {
  if (offset >= rows.lines.length) return null;
  const areRejected = rows.state.sheet === null;
  const stays = (line: Line) =>
    line.leftOut || (rows.stateOf(line) === 'problem' && line.edited.length === 0);
  const due = DUE.get(rows.preview) ?? dueForReading(rows);
  DUE.set(rows.preview, due);
  return rows.lines
    .slice(offset, offset + limit)
    .flatMap((line) =>
      line.isBlank || (areRejected && stays(line)) ? [] : outgoingRow(rows, line, due.has(line)),
    );
}

/** A row as its run keeps it: only the mapped fields, and already failed if it has a problem. */
function outgoingRow(rows: CheckedRows, line: Line, isDueReading: boolean): OutgoingRow {
  const { number, checked, match } = line;
  const base = { number, kind: 'input' as const, match, values: checked.values };
  if (line.leftOut) return { ...base, texts: {}, outcome: 'notSent', isLeftOut: true };

  const texts: ByField<string> = {};
  const input: ByField<string> = {};
  for (const mapped of rows.context.mapping) {
    const { field } = mapped;
    const text = line.resolvedText(field);
    const given = line.isAdded ? text : inputText(mapped, line.row.cells);
    if (text !== String(checked.values[field] ?? '')) texts[field] = text;
    if (given !== text) input[field] = given;
  }
  // The run names its people, though an update's rows need not.
  for (const field of ['firstname', 'lastname'] as const) {
    const own = line.texts[field] === undefined && line.carer?.believed[field]?.text;
    if (own) texts[field] = own;
  }
  const facts = rows.factsOf(line);
  const row = { ...base, texts, input, facts, ...line.changesToKeep() };
  const errors = rows.errorsOf(line);
  if (errors.length > 0) {
    const { rejections } = line;
    const issues = errors.filter((error) => (error.keepable && !error.field) || rejections.includes(error));
    const message = errors.map((error) => error.message).join(' ');
    const errorFields = errors.flatMap(({ field }) => field ?? []);
    return { ...row, facts: { ...facts, errorFields }, outcome: 'failed', message, issues };
  }
  const action = rows.actionOf(line);
  const message = whyUnchanged(rows, line);
  const isAsBefore = line.edited.length === 0 && !rows.state.retry;
  // Such rows are nearly all of a weekly sheet, and the run keeps only who they were about.
  if (isAsBefore && rows.preview.leavesAlone(line))
    return { ...row, outcome: 'unchanged', message, agreed: {} };
  if (message) return { ...row, outcome: 'unchanged', message };
  const isQuiet = action?.kind === 'unchanged' && action.holds.length + action.notes.length === 0;
  if (isQuiet && isAsBefore && !isDueReading) return { ...row, outcome: 'notSent', agreed: action.agreed };
  const wasNew = (match?.kind === 'new' && rows.state.choices.operation === 'upsert') || undefined;
  const planFacts = { planned: action?.planned, wasNew, isDueReading: isDueReading || undefined };
  return { ...row, facts: { ...facts, ...planFacts }, outcome: 'notSent' };
}

/** Why a row that has no problem need not be sent at all. */
function whyUnchanged(rows: CheckedRows, line: Line): string | undefined {
  if (rows.preview.leavesAlone(line)) return 'Already in OneTouch, so left alone.';
  if (line.isAsHandTyped) return 'This carer has no staff ID, and OneTouch already has these details.';
  const reason = rows.rivalOf(line) && rows.actionOf(line)?.reason;
  if (reason) return reason;
  if (line.mergedInto) return `The same carer as row ${line.mergedInto}, so the two rows were taken as one.`;
  const repeated = rows.repeatedRow(line);
  return repeated ? `The same as row ${repeated}.` : undefined;
}

/** Each leaver gets a row of their own, below the sheet's, so that whatever holds their other row cannot hold this. */
export function archivingRows(rows: CheckedRows): OutgoingRow[] {
  const { input, choices } = rows.state;
  const lastRow = Math.max(input.table.rows.at(-1)?.number ?? 0, rows.lines.at(-1)?.number ?? 0);
  return leaversToArchive(rows).map(({ key, externalId, texts: { firstname, lastname } }, index) => ({
    number: lastRow + index + 1,
    kind: 'archive',
    match: { kind: 'carer', key, by: 'external_id' },
    values: { external_id: externalId ?? '', status: choices.archive?.statusId },
    texts: { firstname, lastname },
    facts: { isBeyondSheet: true },
    outcome: 'notSent',
  }));
}
