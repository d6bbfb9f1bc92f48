import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { LISTED_FIELDS } from '../contract/fields.ts';
import type { Import, importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { RunOptions } from '../contract/runs.ts';
import type { NewRow } from '../history/row-store.ts';
import type { RunSetup } from '../history/run-store.ts';
import { readLists } from '../onetouch/account-lists.ts';
import type { ResultPlaces } from '../results/result-places.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Writer } from '../writer/writer.ts';
import type { DraftThread } from './draft-thread.ts';
import type { Imports } from './imports.ts';
import type { ImportServices } from './open-import.ts';
import { mappedFields } from './review.ts';
import { sendable } from './sendable.ts';
import { template } from './template.ts';

const SAMPLE_FILE = 'carers.xlsx';
/** Few enough that storing them does not hold up another run's requests. */
const ROWS_STORED_AT_ONCE = 1000;

interface Parts extends ImportServices {
  imports: Imports;
  writer: Writer;
  places: ResultPlaces;
}

export function importHandlers({
  imports,
  writer,
  history,
  places,
  connections,
  closing,
}: Parts): Handlers<typeof importCalls> {
  return {
    'imports.open': async ({ fileName, bytes, keep }) =>
      (await imports.openFile(fileName, bytes, keep)).view(),
    'imports.openSample': async () => {
      const opened = await imports.openFile(
        SAMPLE_FILE,
        await readFile(join(RESOURCES_FOLDER, 'samples', SAMPLE_FILE)),
        true,
      );
      return opened.choose({ connectionId: PRACTICE_CONNECTION_ID });
    },
    'imports.openRejected': async ({ runId }) => (await imports.openRejected(writer.stored(runId))).view(),
    'imports.list': () => imports.list(),
    'imports.get': async ({ id }) => (await imports.get(id)).view(),
    'imports.choose': async ({ id, choices }) => (await imports.get(id)).choose(choices),
    'imports.remap': async ({ id, from }) => {
      const opened = await imports.get(id);
      await opened.thread.call('remap', from === 'remembered' ? history.layouts.all() : []);
      return opened.view();
    },
    'imports.readAccount': async ({ id, requestsPerSecond }) => {
      const opened = await imports.get(id);
      await opened.readAccount(requestsPerSecond);
      return opened.view();
    },
    'imports.values': async ({ id }) => {
      const opened = await imports.get(id);
      await opened.aim();
      return opened.thread.call('values');
    },
    'imports.match': async ({ id, matches }) => {
      const opened = await imports.get(id);
      await opened.match(matches);
      return opened.thread.call('values');
    },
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
      await opened.rememberLayout();
      await writer.start(request, pagesOf(opened.thread), () => history.imports.remove(id));
      await imports.discard(id);
      return writer.get(id);
    },
    'imports.discard': async ({ id }) => {
      await imports.discard(id);
      return null;
    },
    'imports.cancel': async ({ id }) => {
      await imports.putAway(id);
      return null;
    },
    'imports.template': async ({ connectionId }) => {
      const read =
        connectionId &&
        (await connections.use(connectionId, (account) => readLists(account, LISTED_FIELDS, closing)));
      return { name: 'Carers template.xlsx', bytes: template(read ? read.lists : {}) };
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
