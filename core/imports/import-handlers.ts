import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { FIELD_NAMES, FIELDS, LISTED_FIELDS } from '../contract/fields.ts';
import type { importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { layoutOf } from '../input/mapping/recipe.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import { readLists } from '../onetouch/account-lists.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { Writer } from '../runs/writer.ts';
import type { Store } from '../store/store.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Beginning } from './draft/opening.ts';
import type { Imports } from './imports.ts';
import { template } from './template.ts';
import { saveMatches } from './value-matches.ts';

const SAMPLE_FILE = 'carers.xlsx';
const EMPTY_ROWS = 10;
/** OneTouch takes an NI or a PPS number, but not both. The Columns step can change which. */
const TYPED_FIELDS = FIELD_NAMES.filter((field) => field !== 'pps' && field !== 'unique_email');

export function importHandlers(
  imports: Imports,
  writer: Writer,
  connections: Connections,
  store: Store,
  closing: AbortSignal,
): Handlers<typeof importCalls> {
  function asBefore(runId: string): Partial<Beginning> {
    const { setup, fileName, startedAt, operation } = writer.stored(runId);
    return {
      layouts: setup.recipe && [layoutOf(setup.recipe, fileName, startedAt), ...store.layouts.all()],
      choices: {
        connectionId: writer.get(runId).connection.id,
        conditions: setup.recipe?.conditions ?? [],
        operation: operation === 'update' ? 'update' : 'upsert',
      },
    };
  }

  return {
    'imports.open': async ({ keep, again, encoding, isPasted, usesLayouts, ...file }) => {
      const { choices, ...before } = again === undefined ? {} : asBefore(again);
      const all = connections.list();
      const safeTargets = all.length > 2 ? [] : all.map(({ id }) => id);
      const beginning = { ...before, ...(!usesLayouts && { layouts: [] }), isPasted, safeTargets };
      return (await imports.open(file, keep, { ...beginning, choices: { ...choices, encoding } })).view();
    },
    'imports.openEmpty': async () => {
      const file = {
        fileName: 'Typed in',
        bytes: writeCsv([TYPED_FIELDS.map((field) => FIELDS[field].label)]),
      };
      return (await imports.open(file, true, { layouts: [], choices: { addedRows: EMPTY_ROWS } })).view();
    },
    'imports.addFile': async ({ id, ...file }) => (await imports.get(id)).addFile(file),
    'imports.settleEdits': async ({ id, keep }) => {
      const opened = await imports.get(id);
      await opened.draft.settleEdits(keep);
      return opened.view();
    },
    'imports.skipped': async ({ id }) => (await imports.get(id)).draft.skipped(),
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
    'imports.remap': async ({ id, from }) => {
      const opened = await imports.get(id);
      await opened.draft.remap(from === 'remembered' ? store.layouts.all() : []);
      return opened.view();
    },
    'imports.readAccount': async ({ id, requestsPerSecond, isPreview }) => {
      const opened = await imports.get(id);
      await opened.plan(requestsPerSecond, isPreview);
      return opened.view();
    },
    'imports.values': async ({ id }) => (await imports.get(id)).rows('values'),
    'imports.match': async ({ id, matches }) => {
      const opened = await imports.get(id);
      await saveMatches(opened, matches, store);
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
