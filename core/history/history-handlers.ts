import { DateTime } from 'luxon';
import { changesTo } from '../carers/shown-carer.ts';
import { FIELDS } from '../contract/fields.ts';
import type { CarerChange, CarerKey, Erasure, historyCalls } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { Sources } from '../extractor/sources.ts';
import type { Imports } from '../imports/imports.ts';
import { writeCsv } from '../sheets/write-csv.ts';
import { damagedCopies, deleteBackups } from '../store/history-file.ts';
import type { Store } from '../store/store.ts';
import { scrub } from '../system/sqlite.ts';
import type { Undoer } from '../writer/undoer.ts';
import type { Writer } from '../writer/writer.ts';

const EXPORT_HEADINGS = [
  'When',
  'Staff ID',
  'Action',
  'Field',
  'From',
  'To',
  'File',
  'Row',
  'Computer user',
  'Run',
];

interface Parts {
  home: string;
  store: Store;
  writer: Writer;
  undoer: Undoer;
  imports: Imports;
  sources: Sources;
}

export function historyHandlers({
  home,
  store,
  writer,
  undoer,
  imports,
  sources,
}: Parts): Handlers<typeof historyCalls> {
  /** Rewriting the database would stall a run, and could take a row from under it. */
  function refuseWhileSending(): void {
    if (writer.list({ status: 'running', offset: 0, limit: 0 }).total > 0)
      refuse('busy', 'Wait for the run under way to end.');
  }

  function erase(runIds: string[], remove: () => void): Erasure {
    const files = [...new Set(runIds)].flatMap((id) => Object.values(store.runs.find(id)?.files ?? {}));
    store.together(() => {
      refuseWhileSending();
      remove();
    });
    deleteBackups(home);
    scrub(store.database);
    return {
      elsewhere: [
        ...new Set(files.map((path) => `The result file ${path} is yours to delete.`)),
        ...damagedCopies(home).map(
          (path) => `The damaged history in ${path} cannot be edited. Delete it if it is not needed.`,
        ),
      ],
    };
  }

  return {
    'runs.previewUndo': ({ id }) => undoer.preview(id),
    'runs.undo': ({ id, archiveStatusId }) => undoer.start(id, archiveStatusId),
    'history.findCarers': ({ text }) => store.carers.find(text),
    'history.carerChanges': (carer) => carerChanges(store, carer),
    'history.exportCarer': (carer) => ({
      name: `Changes to ${carer.externalId.replace(/[^\p{L}\p{N}-]/gu, '_')}.csv`,
      bytes: writeCsv([
        EXPORT_HEADINGS,
        ...carerChanges(store, carer).flatMap((write) => exportRows(carer, write)),
      ]),
    }),
    'history.eraseRun': async ({ id }) => {
      writer.stored(id);
      refuseWhileSending();
      for (const rejected of imports.list().filter(({ fixes }) => fixes === id))
        await imports.discard(rejected.id);
      return erase([id], () => store.carers.eraseRun(id));
    },
    'history.eraseCarer': async (carer) => {
      refuseWhileSending();
      const appearances = store.carers.appearances(carer);
      const lookalikes = store.carers.lookalikes(carer);
      await imports.eraseCarer(
        carer,
        appearances.map(({ name }) => name),
      );
      const { elsewhere } = erase(
        appearances.map(({ runId }) => runId),
        () => store.carers.erase(carer),
      );
      // A look-alike may be somebody else, so only a person can say that it should go.
      const kept = lookalikes.map(
        ({ externalId, fileName }) =>
          `Staff ID ${externalId} in ${fileName} looked like this carer. If it is the same person, erase it too.`,
      );
      const tables = sources
        .all()
        .filter(({ id }) => sources.hasTables(id))
        .map(
          ({ connector }) =>
            `The tables of the source “${connector.name}” may hold this carer. Remove the source, or erase them where it reads from and run it in full.`,
        );
      return { elsewhere: [...elsewhere, ...kept, ...tables] };
    },
  };
}

function carerChanges(store: Store, carer: CarerKey): CarerChange[] {
  return store.carers.appearances(carer).flatMap(({ runId, number, isWritten, settledAt }) => {
    const run = isWritten ? store.runs.find(runId) : undefined;
    const row = run && store.rows.find(runId, number);
    if (!run || !row) return [];
    const outcome = row.outcome === 'created' ? 'created' : 'updated';
    const changes = changesTo(row.replaced ?? {}, row.values, run.setup.lists);
    const { operation, fileName, computerUser } = run;
    return {
      at: settledAt,
      runId,
      operation,
      outcome,
      fileName,
      row: number > 0 ? number : null,
      computerUser,
      changes,
    };
  });
}

function exportRows({ externalId }: CarerKey, write: CarerChange): string[][] {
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
