import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import type { Import, importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { RunOptions } from '../contract/runs.ts';
import type { History } from '../history/history.ts';
import type { NewRow } from '../history/row-store.ts';
import type { RunSetup } from '../history/run-store.ts';
import type { ResultPlaces } from '../results/result-places.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Writer } from '../writer/writer.ts';
import type { DraftThread } from './draft-thread.ts';
import type { Imports } from './imports.ts';
import { mappedFields } from './review.ts';
import { sendable } from './sendable.ts';

const SAMPLE_FILE = 'carers.xlsx';
/** Few enough that storing them does not hold up another run's requests. */
const ROWS_STORED_AT_ONCE = 1000;

interface Parts {
  imports: Imports;
  writer: Writer;
  history: History;
  places: ResultPlaces;
}

export function importHandlers({ imports, writer, history, places }: Parts): Handlers<typeof importCalls> {
  const draft = async (id: string) => {
    const opened = await imports.get(id);
    await opened.aim();
    return opened.thread;
  };

  return {
    'imports.open': async ({ fileName, bytes, keep }) =>
      (await imports.openFile(fileName, bytes, keep)).view(),
    'imports.openSample': async () => {
      const opened = await imports.openFile(
        SAMPLE_FILE,
        await readFile(join(RESOURCES_FOLDER, 'samples', SAMPLE_FILE)),
        true,
      );
      await opened.thread.call('choose', { connectionId: PRACTICE_CONNECTION_ID });
      return opened.view();
    },
    'imports.openRejected': async ({ runId }) => (await imports.openRejected(writer.stored(runId))).view(),
    'imports.list': () => imports.list(),
    'imports.get': async ({ id }) => (await imports.get(id)).view(),
    'imports.choose': async ({ id, choices }) => {
      const opened = await imports.get(id);
      await opened.thread.call('choose', choices);
      return opened.view();
    },
    'imports.readAccount': async ({ id, requestsPerSecond }) => {
      const opened = await imports.get(id);
      await opened.readAccount(requestsPerSecond);
      return opened.view();
    },
    'imports.values': async ({ id }) => (await draft(id)).call('values'),
    'imports.match': async ({ id, matches }) => {
      const opened = await imports.get(id);
      await opened.match(matches);
      return opened.thread.call('values');
    },
    'imports.review': async ({ id }) => (await draft(id)).call('review'),
    'imports.rows': async ({ id, filter, offset, limit }) =>
      (await draft(id)).call('page', filter, offset, limit),
    'imports.edit': async ({ id, cells }) => (await draft(id)).call('edit', cells),
    'imports.leaveOut': async ({ id, rows, leftOut }) => (await draft(id)).call('leaveOut', rows, leftOut),
    'imports.accept': async ({ id, rows }) => (await draft(id)).call('accept', rows),
    'imports.send': async ({ id, options }) => {
      const opened = await imports.get(id);
      if (opened.summary.fixes) {
        // A resume may have dealt with some of these rows since they were opened.
        await imports.openRejected(writer.stored(opened.summary.fixes));
      }
      const view = await sendable(opened, options.requestsPerSecond);
      const { operation, fileName, fixes, connectionId, account } = view;
      if (!connectionId || !account) refuse('invalid', 'Choose the OneTouch account first.');

      const setup = {
        ...setupOf(view, options),
        lists: account.lists,
        resultPaths: places.pathsFor(view, options),
      };
      const request = { id, operation, fileName, connectionId, fixes, setup, notes: account.notes };
      await writer.start(request, pagesOf(opened.thread), () => history.imports.remove(id));
      await imports.discard(id);
      return writer.get(id);
    },
    'imports.discard': async ({ id }) => {
      await imports.discard(id);
      return null;
    },
  };
}

function setupOf(
  { mapping, dateOrders }: Import,
  options: RunOptions,
): Omit<RunSetup, 'lists' | 'resultPaths'> {
  const { failedFile: _failed, writtenFile: _written, ...settings } = options;
  const orders = Object.values(dateOrders);
  return {
    ...settings,
    fields: mappedFields(mapping),
    dateOrder: orders.length > 0 && orders.every((order) => order === 'mdy') ? 'mdy' : 'dmy',
    sendAs: Object.fromEntries(mapping.map(({ field, sendAs }) => [field, sendAs])),
  };
}

async function* pagesOf(thread: DraftThread): AsyncIterable<NewRow[]> {
  for (let offset = 0; ; offset += ROWS_STORED_AT_ONCE) {
    const rows = await thread.call('runRows', offset, ROWS_STORED_AT_ONCE);
    if (!rows) return;
    yield rows;
  }
}
