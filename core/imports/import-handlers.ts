import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { layoutOf } from '../carers/mapping/recipe.ts';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { LISTED_FIELDS } from '../contract/fields.ts';
import type { importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { readLists } from '../onetouch/account-lists.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import { type SendingParts, sendImport } from './send-import.ts';
import { template } from './template.ts';

const SAMPLE_FILE = 'carers.xlsx';

export function importHandlers(parts: SendingParts): Handlers<typeof importCalls> {
  const { imports, writer, store, connections, closing } = parts;
  return {
    'imports.open': async ({ fileName, bytes, keep, again }) => {
      const run = again === undefined ? undefined : writer.stored(again);
      const opened = await imports.openFile(
        fileName,
        bytes,
        keep,
        run?.setup.recipe && layoutOf(run.setup.recipe, run.fileName, run.startedAt),
      );
      if (!run) return opened.view();
      return opened.choose({
        connectionId: run.connectionId,
        conditions: run.setup.recipe?.conditions,
        operation: run.operation === 'update' ? 'update' : 'upsert',
      });
    },
    'imports.openTable': async ({ sourceId, table }) =>
      (await imports.openTable(parts.sources, sourceId, table, true)).view(),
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
      await opened.thread.call('remap', from === 'remembered' ? store.layouts.all() : []);
      return opened.view();
    },
    'imports.readAccount': async ({ id, requestsPerSecond, plan }) => {
      const opened = await imports.get(id);
      await opened.readAccount(requestsPerSecond, plan);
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
    'imports.send': ({ id, options }) => sendImport(id, options, parts),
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
