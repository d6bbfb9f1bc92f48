import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { FIELD_NAMES, FIELDS, LISTED_FIELDS } from '../contract/fields.ts';
import type { Import, importCalls } from '../contract/imports.ts';
import type { Handlers } from '../contract/index.ts';
import { layoutOf } from '../input/mapping/recipe.ts';
import { writeCsv } from '../input/sheets/write-csv.ts';
import { readLists } from '../onetouch/account-lists.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import type { Beginning } from './draft/opening.ts';
import type { Imports } from './imports.ts';
import type { ImportServices, OpenImport } from './open-import.ts';
import { template } from './template.ts';
import { saveMatches } from './value-matches.ts';

const SAMPLE_FILE = 'carers.xlsx';
const EMPTY_ROWS = 10;
/** OneTouch takes an NI or a PPS number, but not both. The Columns step can change which. */
const TYPED_FIELDS = FIELD_NAMES.filter((field) => field !== 'pps' && field !== 'unique_email');

export function importHandlers(imports: Imports, services: ImportServices): Handlers<typeof importCalls> {
  const { writer, connections, store, closing } = services;

  /** Replies with the import as it is after `change`. */
  async function changed(id: string, change: (opened: OpenImport) => Promise<unknown>): Promise<Import> {
    const opened = await imports.get(id);
    await change(opened);
    return opened.view();
  }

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
    'imports.settleEdits': ({ id, keep }) => changed(id, ({ draft }) => draft.settleEdits(keep)),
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
    'imports.remap': ({ id, from }) =>
      changed(id, ({ draft }) => draft.remap(from === 'remembered' ? store.layouts.all() : [])),
    'imports.mapByValues': ({ id, requestsPerSecond }) =>
      changed(id, (opened) => opened.mapByValues(requestsPerSecond)),
    'imports.readAccount': ({ id, requestsPerSecond, isPreview }) =>
      changed(id, (opened) => opened.plan(requestsPerSecond, isPreview)),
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
