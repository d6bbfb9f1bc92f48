import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { layoutOf } from '../carers/mapping/recipe.ts';
import type { Connections } from '../connections/connections.ts';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { LISTED_FIELDS } from '../contract/fields.ts';
import type { importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { readLists } from '../onetouch/account-lists.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Writer } from '../writer/writer.ts';
import type { Beginning } from './draft/draft.ts';
import type { Imports } from './imports.ts';
import { template } from './template.ts';

const SAMPLE_FILE = 'carers.xlsx';

export function importHandlers(
  imports: Imports,
  writer: Writer,
  connections: Connections,
  closing: AbortSignal,
): Handlers<typeof importCalls> {
  function asBefore(runId: string): Partial<Beginning> {
    const { setup, fileName, startedAt, operation } = writer.stored(runId);
    return {
      layouts: setup.recipe && [layoutOf(setup.recipe, fileName, startedAt)],
      choices: {
        connectionId: writer.get(runId).connection.id,
        conditions: setup.recipe?.conditions ?? [],
        operation: operation === 'update' ? 'update' : 'upsert',
      },
    };
  }

  return {
    'imports.open': async ({ keep, again, ...file }) =>
      (await imports.open(file, keep, again === undefined ? {} : asBefore(again))).view(),
    'imports.openTable': async (table) => (await imports.open(table, true)).view(),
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
    'imports.remap': async ({ id, from }) => (await imports.get(id)).remap(from),
    'imports.readAccount': async ({ id, requestsPerSecond, isPreview }) => {
      const opened = await imports.get(id);
      await opened.plan(requestsPerSecond, isPreview);
      return opened.view();
    },
    'imports.values': async ({ id }) => (await imports.get(id)).rows('values'),
    'imports.match': async ({ id, matches }) => {
      const opened = await imports.get(id);
      await opened.match(matches);
      return opened.rows('values');
    },
    'imports.send': ({ id, options }) => imports.send(id, options),
    'imports.discard': async ({ id }) => {
      await imports.discard(id);
      return null;
    },
    'imports.cancel': async ({ id }) => {
      await imports.cancel(id);
      return null;
    },
    'imports.template': async ({ connectionId }) => {
      const read =
        connectionId &&
        (await connections.use(connectionId, (oneTouch) => readLists(oneTouch, LISTED_FIELDS, closing)));
      return { name: 'Carers template.xlsx', bytes: template(read ? read.lists : {}) };
    },
  };
}
