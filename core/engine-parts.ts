import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { Connections } from './connections/connections.ts';
import { Vault } from './connections/vault.ts';
import type { EngineEvent } from './contract/index.ts';
import { Extractor } from './extractor/extractor.ts';
import { apiOpener } from './extractor/open-api.ts';
import { Sources } from './extractor/sources.ts';
import { Transport } from './http/transport.ts';
import { Imports } from './imports/imports.ts';
import type { ImportServices } from './imports/open-import.ts';
import { JobRunner } from './jobs/job-runner.ts';
import { Logins } from './onetouch/logins.ts';
import { PracticeServers } from './practice/practice-servers.ts';
import { Deliveries } from './results/deliveries.ts';
import { Destinations } from './results/destinations/destinations.ts';
import { ResultPlaces } from './results/result-places.ts';
import { IMPORTS_FOLDER } from './store/history-file.ts';
import { Store } from './store/store.ts';
import { ChosenPaths, type PickPath } from './system/chosen-paths.ts';
import { type Clock, systemClock } from './system/clock.ts';
import { makePrivateFolder } from './system/folders.ts';
import type { Keychain } from './system/keychain.ts';
import { Undoer } from './writer/undoer.ts';
import { Writer } from './writer/writer.ts';

export interface EngineOptions {
  /** The data folder. */
  home: string;
  secrets: Keychain;
  /** The URL of the proxy to reach `url` through, or null to go direct. */
  proxyFor(url: string): Promise<string | null>;
  /** Where result files go when no path was granted. */
  resultsFolder: string;
  /** Without it, paths are typed. */
  pickPath?: PickPath;
  clock?: Clock;
}

export type EngineParts = ReturnType<typeof assemble>;

/** Builds an engine's parts, each from those above it. */
export function assemble(options: EngineOptions, emit: (event: EngineEvent) => void) {
  const { home, secrets, proxyFor, resultsFolder, pickPath, clock = systemClock } = options;
  const folder = (name: string) => makePrivateFolder(join(home, name));
  const store = new Store(makePrivateFolder(home));
  const locks = folder('locks');
  const closer = new AbortController();
  const closing = closer.signal;
  setMaxListeners(0, closing);

  const vault = new Vault(secrets);
  const paths = new ChosenPaths(pickPath);
  const practice = new PracticeServers(home, clock);
  const transport = new Transport(proxyFor, clock);
  const logins = new Logins(locks, transport, clock);
  const connections = new Connections(
    store.connections,
    vault,
    logins,
    async () => (await practice.oneTouch()).baseUrl,
  );

  const places = new ResultPlaces(resultsFolder, clock);
  const destinations = new Destinations(store.destinations, { vault, paths, clock, proxyFor });
  const deliveries = new Deliveries(destinations, store, closing);
  const writing = { store, connections, clock, deliveries };
  const writer = new Writer(writing, locks, (run) => emit({ type: 'run', run }));
  const undoer = new Undoer(writer, writing, closing);
  const importing: ImportServices = { ...writing, closing, announce: (work) => emit({ type: 'work', work }) };
  const imports = new Imports(folder(IMPORTS_FOLDER), importing);

  const sources = new Sources(store.sources, vault, folder('sources'));
  const openApi = apiOpener({
    connections,
    vault,
    transport,
    clock,
    practiceHrUrl: async () => (await practice.hr()).baseUrl,
  });
  const extractor = new Extractor(sources, store.sources, openApi, clock, (extraction) =>
    emit({ type: 'extraction', extraction }),
  );

  const parts = {
    ...importing,
    vault,
    openApi,
    home,
    paths,
    places,
    destinations,
    deliveries,
    writer,
    undoer,
    imports,
    sources,
    extractor,
  };
  const runner = new JobRunner(parts, locks, ({ id, settings }, run) =>
    emit({ type: 'job', jobId: id, jobName: settings.name, run }),
  );

  async function close(): Promise<void> {
    closer.abort();
    await Promise.all([writer.close(), imports.close(), extractor.close(), runner.close()]);
    logins.close();
    await Promise.all([transport.close(), practice.close()]);
    store.close();
  }
  return { ...parts, runner, practice, practiceHr: practice.hr, resultsFolder, close };
}
