import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ResultKind, Run } from '../../contract/runs.ts';
import { writeCsv } from '../../input/sheets/write-csv.ts';
import { type StoredRun, scopeOf } from '../../store/run-store.ts';
import type { Store } from '../../store/store.ts';
import { asJson, failureOf, requestBody, rowIdOf, type StoredRow, textOf } from '../../store/stored-row.ts';
import { makeFolder, writePrivateFile } from '../../system/files.ts';
import { FAILED_HEADINGS, TRAILING_HEADINGS } from './failed-file.ts';

const WRITTEN_HEADING = 'OneTouch Id';

export function startsLikeResult(bytes: Buffer): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 40));
  return [WRITTEN_HEADING, FAILED_HEADINGS.join()].some((heading) => start.startsWith(`${heading},`));
}

export function resultFile(run: StoredRun, kind: ResultKind, store: Store): Uint8Array {
  return writeCsv(resultTable(run, kind, store));
}

/** Its headings, then its rows. */
export function resultTable(run: StoredRun, kind: ResultKind, store: Store): string[][] {
  const scope = run.setup.reportsFirstRun ? { id: run.firstRunId, withRetries: true } : scopeOf(run);
  const { fields } = store.runs.setupOf(scope);
  if (kind === 'failed') {
    const isDealtWith = (row: StoredRow) => failureOf(row) === 'putRight' || row.state === 'leftOut';
    const rows = store.rows.withOutcome(scope, ['failed']).filter((row) => !isDealtWith(row));
    const cells = (row: StoredRow) => fields.map((field) => textOf(row, field));
    return [
      [...FAILED_HEADINGS, ...fields, ...TRAILING_HEADINGS],
      ...rows.map((row) => [row.message ?? '', requestOf(row), ...cells(row), codesOf(row), rowIdOf(row)]),
    ];
  }
  const rows = store.rows.withOutcome(scope, ['created', 'updated']);
  const cells = (row: StoredRow) =>
    fields.map((field) => (row.body?.omitted.includes(field) ? '' : textOf(row, field)));
  // Carers who were picked on a screen came from no file, in which a reader could look up whose each staff ID is.
  const names = run.setup.isPicked && !fields.includes('lastname') ? ['Name'] : [];
  return [
    [WRITTEN_HEADING, ...fields, ...names],
    ...rows.map((row) => [row.oneTouchId ?? '', ...cells(row), ...names.map(() => row.name)]),
  ];
}

/** It has the unchanged fields too, so that any cell which Excel damages can be restored from it. */
function requestOf(row: StoredRow): string {
  return asJson(requestBody({ ...row, body: row.body && { ...row.body, changed: undefined } }));
}

/** The fields that had errors, and the codes of any doubts about the whole row: `shifted dob`. */
function codesOf({ issues, facts }: StoredRow): string {
  const codes = issues?.flatMap(({ field, code }) => field ?? code ?? []) ?? [];
  return [...new Set([...codes, ...(facts.errorFields ?? [])])].join(' ');
}

export const digestOf = (bytes: Uint8Array) => hash('sha256', bytes, 'base64url');

/**
 * Writes the files that the run asked for. One that cannot be written becomes a note, and loses nothing. If somebody
 * has edited a file since the run last wrote it, as to correct its failed rows, the new file is saved beside it.
 */
export function saveResultFiles(run: StoredRun, store: Store): Run['files'] {
  const saved: Run['files'] = {};
  const first = store.runs.find(run.setup.reportsFirstRun ? run.firstRunId : run.id) ?? run;
  const digests = { ...first.setup.resultDigests };
  const isEdited = (path: string) =>
    digests[path] && existsSync(path) && digestOf(readFileSync(path)) !== digests[path];
  for (let [kind, path] of Object.entries(run.setup.resultPaths) as [ResultKind, string][]) {
    try {
      while (isEdited(path)) path = join(dirname(path), `Newer ${basename(path)}`);
      const bytes = resultFile(run, kind, store);
      makeFolder(dirname(path));
      writePrivateFile(path, bytes);
      digests[path] = digestOf(bytes);
      store.runs.change(first.id, { setup: { ...first.setup, resultDigests: digests } });
      saved[kind] = path;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      store.runs.addNote(
        run.id,
        `The ${kind} rows could not be saved to ${path} (${code}). They can still be saved from Runs.`,
      );
    }
  }
  return saved;
}
