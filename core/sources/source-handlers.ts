import { createWriteStream } from 'node:fs';
import { readdir, readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Connector, connectorSchema, mayMakeTable } from '../contract/connector.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { Source, sourceCalls } from '../contract/sources.ts';
import { readJsonFile } from '../input/sheets/json-file.ts';
import { type ResultPlaces, safeFileName } from '../runs/results/result-places.ts';
import { removePath, whileHeld } from '../system/files.ts';
import { RESOURCES_FOLDER } from '../system/installation.ts';
import { checkConnector, describeProblems, soundConnector } from './connector/connector-problems.ts';
import { planEndpoints } from './connector/endpoint-plans.ts';
import { PROCESSED_TO } from './extract.ts';
import type { Extractor } from './extractor.ts';
import { openApi, type SourceServices } from './open-api.ts';
import { recipientOf, type SavedSource } from './sources.ts';
import { exportTable } from './tables/table-export.ts';
import { describeTables, TableReader } from './tables/table-reader.ts';
import { tryEndpoint } from './try-endpoint.ts';

const PRESETS_FOLDER = join(RESOURCES_FOLDER, 'connectors');

export function sourceHandlers(
  extractor: Extractor,
  places: ResultPlaces,
  services: SourceServices,
): Handlers<typeof sourceCalls> {
  const { sources, practice, clock, closing } = services;

  function view({ id, connector, secrets }: SavedSource): Source {
    const processedTo = sources.stateOf(id, PROCESSED_TO);
    const [lastExtraction = null] = extractor.list({ sourceId: id, offset: 0, limit: 1 }).rows;
    return { id, connector, secrets, processedTo, lastExtraction };
  }

  function jobWarnings(id: string, connector: Connector): string[] {
    const isMoved = recipientOf(sources.get(id).connector) !== recipientOf(connector);
    return services.store.jobs.all().flatMap(({ settings: { name, input } }) => {
      if (!('sourceId' in input) || input.sourceId !== id) return [];
      if (input.kind === 'table' && !mayMakeTable(connector, input.table))
        return `The job “${name}” reads the table “${input.table}”, which no endpoint would make any more.`;
      return isMoved
        ? `The job “${name}” reads this source, whose address or sign-in would change. Any saved key or token is forgotten.`
        : [];
    });
  }

  return {
    'sources.list': () => sources.list().map(view),
    'sources.presets': async () => {
      const files = await readdir(PRESETS_FOLDER);
      const texts = await Promise.all(files.map((file) => readFile(join(PRESETS_FOLDER, file), 'utf8')));
      return texts.map((text) => connectorSchema.parse(JSON.parse(text)));
    },
    'sources.check': ({ id, connector: unchecked }) => {
      const { connector, problems } = checkConnector(unchecked);
      if (!connector || problems.length > 0) return { problems, endpoints: [], warnings: [] };
      const endpoints = planEndpoints(connector).map(({ name, mode, reason }) => ({ name, mode, reason }));
      return { problems, endpoints, warnings: id ? jobWarnings(id, connector) : [] };
    },
    'sources.save': async ({ id, connector, secrets, remember }) =>
      view(await sources.save(id, soundConnector(connector), secrets, remember)),
    'sources.remove': ({ id }) => sources.remove(id),
    'sources.readFile': ({ bytes }) => readConnector(bytes),
    'sources.exportFile': ({ id }) => {
      const { connector } = sources.get(id);
      return {
        name: `${safeFileName(connector.name)}.json`,
        bytes: Buffer.from(`${JSON.stringify(connector, null, 2)}\n`),
      };
    },
    'sources.test': async ({ connector: unchecked, endpoint, id, secrets: given }) => {
      const connector = soundConnector(unchecked);
      const saved = id === undefined ? undefined : sources.get(id);
      const secrets = await sources.secretsFor(connector, given, saved);
      const notes: string[] = [];
      const api = await openApi(connector, secrets, { note: (text) => notes.push(text), log() {} }, services);
      const test = await tryEndpoint(connector, endpoint, api, clock.now(), closing).finally(api.close);
      return { ...test, notes: [...notes, ...test.notes] };
    },
    'sources.setProcessedTo': async ({ id, processedTo }) => {
      if (processedTo && Date.parse(processedTo) > clock.now().getTime())
        refuse('invalid', 'Processed To cannot be in the future: changes until then would be missed.');
      const lock = sources.lock(sources.get(id).id);
      await sources
        .read(id, (sourceDatabase) => sourceDatabase.setState(PROCESSED_TO, processedTo))
        .finally(lock.release);
      return view(sources.get(id));
    },
    'sources.tables': async ({ id }) => ({
      tables: await sources.read(id, describeTables),
      database: sources.databasePath(id),
    }),
    'sources.rows': ({ id, table, search, offset, limit }) =>
      sources.read(id, (sourceDatabase) =>
        new TableReader(sourceDatabase, table).page(search, offset, limit),
      ),
    'sources.exportTable': ({ id, table, format }) =>
      sources.read(id, (sourceDatabase) => ({
        name: `${safeFileName(table)}.${format}`,
        bytes: Buffer.concat([...exportTable(table, new TableReader(sourceDatabase, table), format)]),
      })),
    'sources.writeTable': ({ id, table, format, granted }) =>
      sources.read(id, async (sourceDatabase) => {
        const reader = new TableReader(sourceDatabase, table);
        await writeWhole(places.granted(granted), exportTable(table, reader, format));
        return reader.count();
      }),

    'extractions.start': (wanted) => extractor.start(wanted),
    'extractions.get': ({ id }) => extractor.get(id).extraction,
    'extractions.wait': ({ id }) => extractor.wait(id),
    'extractions.cancel': ({ id }) => extractor.cancel(id),
    'extractions.list': (filter) => extractor.list(filter),
    'extractions.requests': ({ id }) => extractor.get(id).requests,
    'practice.changeHr': async ({ change }) => (await practice.hr()).staff[change](),
  };
}

/** A connector's other mistakes are left for the form to show beside their fields. */
async function readConnector(bytes: Uint8Array): Promise<Connector> {
  const json = await readJsonFile(bytes).catch((error) =>
    refuse(
      'file',
      `This is not a connector file, because it is not JSON. To import a spreadsheet, drop it on Home.\n${error.message}`,
    ),
  );
  const { connector, problems } = checkConnector(json);
  return connector ?? refuse('file', `The file is not a connector.\n${describeProblems(problems)}`);
}

/** The file appears under its name only once it is complete. */
async function writeWhole(path: string, pieces: Iterable<Uint8Array>): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(pieces, createWriteStream(partial, { mode: 0o600 }));
    await whileHeld(() => rename(partial, path));
  } finally {
    removePath(partial);
  }
}
