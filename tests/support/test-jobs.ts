import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ImportChoices } from '../../core/contract/imports.ts';
import type { Job, JobRun, JobSettings } from '../../core/contract/jobs.ts';
import { csvOf } from './csv-file.ts';
import { scratchFolder } from './scratch-folder.ts';
import { connectorFor, startApi } from './test-api.ts';
import { type Setup, startTestEngine } from './test-engine.ts';

type Rows = Record<string, unknown>[];

/** An engine with a OneTouch, a folder for files, and quick ways to save and run jobs. */
export async function startOffice(setup?: Setup) {
  const office = await startTestEngine(setup);
  const { call, connectionId } = office;
  const folder = scratchFolder();
  let savedSeconds = 1_700_000_000;

  /** Each file is newer than the last. */
  function saveFile(name: string, rows: Rows | Uint8Array): string {
    const path = join(folder, name);
    writeFileSync(path, Array.isArray(rows) ? csvOf(rows) : rows);
    savedSeconds += 60;
    utimesSync(path, savedSeconds, savedSeconds);
    return path;
  }

  async function saveJob(importId: string, settings: Partial<JobSettings> = {}) {
    const from = { importId };
    const job = await call('jobs.save', { ...(await call('jobs.suggest', { from })), ...settings, from });
    await call('imports.discard', { id: importId });
    return job;
  }

  async function chosen<Kind extends 'file' | 'folder'>(kind: Kind, typed: string) {
    return { kind, path: await call('places.choose', { kind, typed }), nameContains: '' };
  }

  /** A source with one table, `people`, which has been run once. */
  async function source(people: Rows) {
    const api = await startApi(() => ({ data: people }));
    const { id: sourceId } = await call('sources.save', { connector: connectorFor(api.origin) });
    await call('extractions.wait', { id: (await call('extractions.start', { sourceId, mode: 'full' })).id });
    api.asked.length = 0;
    return { api, sourceId };
  }

  async function openTable(sourceId: string, choices: Partial<ImportChoices> = {}) {
    const { id } = await call('imports.openTable', { sourceId, table: 'people' });
    return call('imports.choose', { id, choices: { connectionId, ...choices } });
  }

  /** Drops a file on Home and, unless Muster asks which job it is for, reads the account. */
  async function drop(fileName: string, rows: Rows | Uint8Array, choices: Partial<ImportChoices> = {}) {
    const bytes = Array.isArray(rows) ? csvOf(rows) : rows;
    const opened = await call('imports.open', { fileName, bytes, findsJob: true });
    if (opened.questions.some(({ kind }) => kind === 'job')) return opened;
    const { id, job } = opened;
    await call('imports.choose', {
      id,
      choices: job ? choices : { connectionId, operation: 'upsert', ...choices },
    });
    return call('imports.readAccount', { id });
  }

  return {
    ...office,
    drop,
    sendDropped: async (...dropped: Parameters<typeof drop>) => office.send((await drop(...dropped)).id),
    /** Each item that is not dismissed, as its kind and its staff ID or name. */
    todo: async () =>
      (await call('todo.list', {})).flatMap(({ kind, externalId, name, isDismissed }) =>
        isDismissed ? [] : `${kind} ${externalId || name}`,
      ),
    folder,
    saveFile,
    saveJob,
    chosen,
    source,
    openTable,
    /** A job that reads staff.csv. */
    async fileJob(
      rows: Rows | Uint8Array,
      settings: Partial<JobSettings> = {},
      choices: Partial<ImportChoices> = {},
    ) {
      const input = await chosen('file', saveFile('staff.csv', rows));
      return saveJob((await office.open(rows, choices)).id, { input, ...settings });
    },
    run: ({ id }: Job, allowMoreChanges = false) => call('jobs.run', { id, allowMoreChanges }),
    /** The next report of any job that passes the test. */
    reported(test: (run: JobRun) => boolean = ({ status }) => status !== 'running') {
      return new Promise<JobRun>((resolve) => {
        office.engine().subscribe((event) => event.type === 'job' && test(event.run) && resolve(event.run));
      });
    },
  };
}
