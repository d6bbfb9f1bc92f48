import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { FIELD_NAMES, FIELDS, LISTED_FIELDS } from '../contract/fields.ts';
import type { Import, importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import { needsValuesStep } from '../contract/sheet-values.ts';
import { counted, listed } from '../contract/words.ts';
import { mayBeProtected } from '../input/sheets/protected-workbook.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import { readLists } from '../onetouch/account-lists.ts';
import { fullName } from '../register/people/carer.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Beginning } from './draft/opening.ts';
import type { Imports } from './imports.ts';
import { borrowMapping, findJob, jobsFitting, openUnder, passwordEntry } from './job-memory.ts';
import type { GivenFile, ImportServices, OpenImport } from './open-import.ts';
import { template } from './template.ts';
import { saveMatches } from './value-matches.ts';

const SAMPLE_FILE = 'carers.xlsx';
const EMPTY_ROWS = 10;
const NAMES_IN_TITLE = 2;
/** OneTouch takes an NI or a PPS number, but not both. The Columns step can change which. */
const TYPED_FIELDS = FIELD_NAMES.filter((field) => field !== 'pps' && field !== 'unique_email');

export function importHandlers(imports: Imports, services: ImportServices): Handlers<typeof importCalls> {
  const { connections, store, closing } = services;

  /** Replies with the import as it is after `change`. */
  async function changed(id: string, change: (opened: OpenImport) => Promise<unknown>): Promise<Import> {
    const opened = await imports.get(id);
    await change(opened);
    return opened.view();
  }

  /** A protected workbook is first tried with the passwords that jobs have. */
  async function openFile(file: GivenFile, keep: boolean, beginning: Beginning, triesJobs: boolean) {
    const jobs = triesJobs && !file.password && mayBeProtected(file.bytes) ? store.jobs.all() : [];
    const kept = await Promise.all(jobs.map((job) => services.vault.get(passwordEntry(job))));
    for (const password of new Set(kept)) {
      const opened =
        password && (await imports.open({ ...file, password }, keep, beginning).catch(() => null));
      if (opened) return opened;
    }
    return imports.open(file, keep, beginning);
  }

  /** "Pasted: Ada Testa, Bram Madeup and 3 others", if the paste plainly has names. */
  async function nameOfPaste(file: GivenFile): Promise<string> {
    const opened = await imports.open(file, false, { isPasted: true });
    const { rows, total } = await opened.rows('page', { show: 'all', where: [] }, 0, NAMES_IN_TITLE);
    await imports.discard(opened.summary.id);
    const names = rows.flatMap(({ texts }) => fullName(texts) || []);
    const others = total > names.length ? [counted(total - names.length, 'other')] : [];
    return names.length > 0 ? `Pasted: ${listed([...names, ...others])}` : file.fileName;
  }

  return {
    'imports.open': async ({ keep, encoding, isPasted, findsJob, jobId, ...file }) => {
      if (isPasted) file.fileName = await nameOfPaste(file);
      const opened = await openFile(file, keep, { isPasted, choices: { encoding } }, findsJob);
      await opened.followFailedRun();
      if (findsJob) await findJob(opened, store, jobId);
      else if (isPasted && (await opened.view()).mappingProblems.length > 0)
        await borrowMapping(opened, store);
      return opened.view();
    },
    'imports.openEmpty': async () => {
      const file = {
        fileName: 'Typed in',
        bytes: writeCsv([TYPED_FIELDS.map((field) => FIELDS[field].label)]),
      };
      return (await imports.open(file, true, { choices: { addedRows: EMPTY_ROWS } })).view();
    },
    'imports.addFile': async ({ id, ...file }) => (await imports.get(id)).addFile(file),
    'imports.settleEdits': ({ id, keep }) => changed(id, ({ draft }) => draft.settleEdits(keep)),
    'imports.skipped': async ({ id }) => (await imports.get(id)).draft.skipped(),
    'imports.openTable': async ({ findsJob, ...table }) => {
      const opened = await imports.open(table, true);
      if (findsJob) await findJob(opened, store);
      return opened.view();
    },
    'imports.openSample': async () => {
      const file = {
        fileName: SAMPLE_FILE,
        bytes: await readFile(join(RESOURCES_FOLDER, 'samples', SAMPLE_FILE)),
      };
      return (await imports.open(file, true, { choices: { connectionId: PRACTICE_CONNECTION_ID } })).view();
    },
    'imports.openRejected': async ({ runId }) => (await imports.openRejected(runId)).view(),
    'imports.list': () => imports.list(),
    'imports.get': async ({ id }) => (await imports.get(id)).view(),
    'imports.choose': async ({ id, choices }) => (await imports.get(id)).choose(choices),
    'imports.useJob': ({ id, jobId }) =>
      changed(id, async (opened) => {
        if (jobId === null) return opened.useJob(null);
        const chosen = (await jobsFitting(opened, store, jobId)).find(({ job }) => job.id === jobId);
        await openUnder(opened, chosen ?? refuse('notFound', 'That job has been removed.'), store);
      }),
    'imports.borrowMapping': async ({ id }) => borrowMapping(await imports.get(id), store),
    'imports.mapByValues': ({ id, requestsPerSecond }) =>
      changed(id, (opened) => opened.mapByValues(requestsPerSecond)),
    'imports.readAccount': ({ id, requestsPerSecond, isPreview, skipsValues }) =>
      changed(id, async (opened) => {
        await opened.plan(requestsPerSecond, isPreview);
        const view = skipsValues && (await opened.view());
        if (
          view &&
          view.step === 'values' &&
          !needsValuesStep(await opened.rows('values'), view.job !== null)
        )
          await opened.draft.choose({ step: 'review' });
      }),
    'imports.values': async ({ id }) => (await imports.get(id)).rows('values'),
    'imports.match': async ({ id, matches }) => {
      const opened = await imports.get(id);
      await saveMatches(opened, matches, store);
      return opened.rows('values');
    },
    'imports.send': ({ id, options }) => imports.send(id, options),
    'imports.discard': ({ id }) => imports.discard(id),
    'imports.cancel': ({ id }) => imports.cancel(id),
    'imports.template': async ({ connectionId }) => {
      const read =
        connectionId &&
        (await connections.use(connectionId, (oneTouch) => readLists(oneTouch, LISTED_FIELDS, closing)));
      return { name: 'Carers template.xlsx', bytes: template(read ? read.lists : {}) };
    },
  };
}
