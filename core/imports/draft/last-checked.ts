import { DateTime } from 'luxon';
import type { Field } from '../../contract/fields.ts';
import { isStillToClear } from '../../register/people/carer.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';

const READ_AGAIN_AFTER = { days: 28 };
const MOST_READ_AGAIN = 200;

/** When all of a row's fields were last read from OneTouch. The list has just been read, but may show only some of them. */
export function checkedAt({ state, context }: CheckedRows, { carer }: Line): string | null {
  const list = state.account.reading?.carers;
  if (!carer || !list) return null;
  const { lookedUpAt, addedAt } = carer.record;
  // A field that the full record does not show either can never be checked.
  const isCovered = context.mapping.every(
    ({ field }) => list.fields.includes(field) || (lookedUpAt && !carer.record.fields[field]?.seen),
  );
  return isCovered ? new Date(list.atMs).toISOString() : (lookedUpAt ?? addedAt);
}

/** The unchanged rows whose carers the run is to read again: those read longest ago, or with a value to clear. */
export function dueForReading(rows: CheckedRows): Set<Line> {
  const nowMs = rows.state.account.reading?.carers.atMs ?? 0;
  const cutoff = DateTime.fromMillis(nowMs).minus(READ_AGAIN_AFTER).toJSDate().toISOString();
  const listed = rows.state.account.reading?.carers.fields;
  const unlisted = rows.context.mapping.flatMap(({ field }) => (listed?.includes(field) ? [] : field));
  const due = rows.lines.flatMap((line) => {
    const { carer, checked } = line;
    const isToClear = (field: Field) =>
      !(field in checked.values) && carer && isStillToClear(carer.record, field);
    const at = (!unlisted.some(isToClear) && checkedAt(rows, line)) || '';
    return line.carer && !line.isAsHandTyped && at <= cutoff && rows.actionOf(line)?.kind === 'unchanged'
      ? { line, at }
      : [];
  });
  const oldestFirst = due.sort((a, b) => a.at.localeCompare(b.at));
  return new Set(oldestFirst.slice(0, MOST_READ_AGAIN).map(({ line }) => line));
}
