import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { ResultKind, Run } from '../contract/runs.ts';
import type { History } from '../history/history.ts';
import { type StoredRow, textOf } from '../history/row-store.ts';
import type { StoredRun } from '../history/run-store.ts';
import { writeCsv } from '../sheets/write-csv.ts';
import { FAILED_HEADINGS } from './failed-file.ts';

/** What was sent or, for a row that never left, as much of it as could be read. */
function requestJson(row: StoredRow): string {
  return row.exchange?.request.split('\n')[1] ?? JSON.stringify(row.values);
}

export function resultFile(run: StoredRun, kind: ResultKind, history: History): Uint8Array {
  const { fields } = run.setup;
  const cells = (row: StoredRow) => fields.map((field) => textOf(row, field));
  if (kind === 'failed') {
    const rows = history.rows.withOutcome(run.id, ['failed']);
    return writeCsv([
      [...FAILED_HEADINGS, ...fields],
      ...rows.map((row) => [row.message ?? '', requestJson(row), ...cells(row)]),
    ]);
  }
  const rows = history.rows.withOutcome(run.id, ['created', 'updated']);
  return writeCsv([['OneTouch Id', ...fields], ...rows.map((row) => [row.oneTouchId ?? '', ...cells(row)])]);
}

/** Writes the files that the run asked for. One that cannot be written becomes a note, and loses nothing. */
export async function saveResultFiles(run: StoredRun, history: History): Promise<Run['files']> {
  const saved: Run['files'] = {};
  for (const [kind, path] of Object.entries(run.setup.resultPaths) as [ResultKind, string][]) {
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFileAtomic(path, Buffer.from(resultFile(run, kind, history)), { mode: 0o600 });
      saved[kind] = path;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      history.runs.addNote(
        run.id,
        `The ${kind} rows could not be saved to ${path} (${code}). They can still be saved from Runs.`,
      );
    }
  }
  return saved;
}
