import { DateTime } from 'luxon';
import { changesTo } from '../carers/shown-carer.ts';
import { FIELDS } from '../contract/fields.ts';
import type { CarerChange } from '../contract/history.ts';
import { writeCsv } from '../sheets/write-csv.ts';
import type { Store } from '../store/store.ts';
import { isWritten, writtenValues } from '../store/stored-row.ts';

const HEADINGS = ['When', 'Staff ID', 'Action', 'Field', 'From', 'To', 'File', 'Row', 'Computer user', 'Run'];

export function carerChanges(store: Store, carerKey: number): CarerChange[] {
  return store.rows.about(carerKey).flatMap((row) => {
    const run = isWritten(row) ? store.runs.find(row.runId) : undefined;
    if (!run) return [];
    return {
      at: row.settledAt ?? run.startedAt,
      runId: run.storyId,
      operation: run.operation,
      outcome: row.outcome === 'created' ? 'created' : 'updated',
      fileName: run.fileName,
      row: row.number > 0 ? row.number : null,
      computerUser: run.computerUser,
      changes: changesTo(row.replaced ?? {}, writtenValues(row), run.setup.lists),
    };
  });
}

export function changesFile(externalId: string, writes: CarerChange[]): Uint8Array {
  return writeCsv([HEADINGS, ...writes.flatMap((write) => linesOf(externalId, write))]);
}

function linesOf(externalId: string, write: CarerChange): string[][] {
  const isNew = write.outcome === 'created';
  const action = isNew ? 'Added' : write.operation === 'undo' ? 'Undone' : 'Changed';
  const details = write.changes.map(({ field, from, to }) => [
    FIELDS[field].label,
    from ?? (isNew ? '' : '(not shown by OneTouch)'),
    to,
  ]);
  return (details.length > 0 ? details : [['(sent again unchanged)', '', '']]).map((detail) => [
    DateTime.fromISO(write.at).toFormat('yyyy-MM-dd HH:mm:ss ZZ'),
    externalId,
    action,
    ...detail,
    write.fileName,
    String(write.row ?? ''),
    write.computerUser,
    write.runId,
  ]);
}
