import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { appHandlers } from './app-handlers.ts';
import { PRACTICE_CONNECTION_ID } from './contract/connections.ts';
import type { calls, EngineEvent, Handlers } from './contract/index.ts';
import { refuse } from './contract/result.ts';
import type { folderCalls, Safekeeping } from './contract/safekeeping.ts';
import { handedOverWarning } from './contract/safekeeping.ts';
import { importHandlers } from './imports/import-handlers.ts';
import { Imports } from './imports/imports.ts';
import { reviewHandlers } from './imports/review-handlers.ts';
import { jobHandlers } from './jobs/job-handlers.ts';
import { JobRunner } from './jobs/job-runner.ts';
import { channelHandlers } from './jobs/messages/channel-handlers.ts';
import { Channels } from './jobs/messages/channels.ts';
import { keepSchedules } from './jobs/scheduler.ts';
import { todoHandlers } from './jobs/todo/todo-handlers.ts';
import { connectionHandlers } from './onetouch/connection-handlers.ts';
import { Connections } from './onetouch/connections.ts';
import { loginPool } from './onetouch/logins.ts';
import { practiceServers } from './practice/practice-servers.ts';
import { CarerReader } from './register/carer-reader.ts';
import { correctionHandlers } from './register/correction-handlers.ts';
import { historyHandlers } from './register/history/history-handlers.ts';
import { directoryHandlers } from './register/listing/directory-handlers.ts';
import { Register } from './register/register.ts';
import { destinationHandlers } from './runs/destinations/destination-handlers.ts';
import { Destinations } from './runs/destinations/destinations.ts';
import { Deliveries } from './runs/results/deliveries.ts';
import type { ResultPlaces } from './runs/results/result-places.ts';
import { runHandlers } from './runs/run-handlers.ts';
import { Writer } from './runs/writer.ts';
import { Backups, NOT_ENCRYPTED } from './safekeeping/backups.ts';
import { keepChores } from './safekeeping/chores.ts';
import { toGiveAgain } from './safekeeping/restore.ts';
import {
  applyRetentionIfDue,
  beginRetention,
  noteToldOfRetention,
  retentionNotice,
} from './safekeeping/retention.ts';
import { settingsHandlers } from './safekeeping/settings-handlers.ts';
import { Extractor } from './sources/extractor.ts';
import { sourceHandlers } from './sources/source-handlers.ts';
import { Sources } from './sources/sources.ts';
import { IMPORTS_FOLDER, SOURCES_FOLDER } from './store/data-folder.ts';
import { keptKey } from './store/folder-key.ts';
import { openStore } from './store/store.ts';
import type { ChosenPaths, PickPath } from './system/chosen-paths.ts';
import type { Clock } from './system/clock.ts';
import { type DataKey, idOfKey, writtenKey } from './system/data-key.ts';
import { makePrivateFolder } from './system/folders.ts';
import { Transport } from './system/http/transport.ts';
import type { Keychain } from './system/keychain.ts';
import type { Log } from './system/log/log.ts';
import { Vault } from './system/vault.ts';

export interface EngineOptions {
  /** The data folder. */
  home: string;
  secrets: Keychain;
  /** The recovery key, in place of the keychain's. */
  dataKey?: string;
  /** The URL of the proxy to reach `url` through, or null to go direct. */
  proxyFor(url: string): Promise<string | null>;
  /** Where result files go when no path was granted. */
  resultsFolder: string;
  /** Without it, paths are typed. */
  pickPath?: PickPath;
  clock?: Clock;
}

/** What lasts while the data folder is closed and opened again. */
export interface Surroundings extends EngineOptions {
  clock: Clock;
  log: Log;
  emit(event: EngineEvent): void;
  paths: ChosenPaths;
  places: ResultPlaces;
}

export type Assembly = ReturnType<typeof assemble>;

/** Builds each service from those above it, and the handlers from the services. */
export function assemble(surroundings: Surroundings, key: DataKey | null) {
  const { home, secrets, dataKey, proxyFor, resultsFolder, clock, log, emit, paths, places } = surroundings;
  const folder = (name: string) => makePrivateFolder(join(home, name));
  const store = openStore(home, key);
  const locksFolder = folder('locks');
  const closer = new AbortController();
  const closing = closer.signal;
  setMaxListeners(0, closing);

  const vault = new Vault(secrets);
  const transport = new Transport(proxyFor, clock);
  const basics = { home, key, locksFolder, store, vault, transport, paths, clock, closing, emit };
  beginRetention(basics);
  const backups = new Backups(basics);
  const practice = practiceServers(home, key, clock);
  const logins = loginPool(locksFolder, store.accounts, transport, clock);
  const practiceUrl = async () => (await practice.oneTouch()).baseUrl;
  const connections = new Connections(store.connections, vault, logins, practiceUrl);

  const destinations = new Destinations(store.destinations, { vault, paths, clock, proxyFor });
  const deliveries = new Deliveries(destinations, store, closing);
  const register = new Register(store, clock);
  const reader = new CarerReader(register, store.register, clock);
  const forRuns = { ...basics, connections, register, reader, deliveries };
  const writer = new Writer(forRuns, locksFolder, (run) => emit({ type: 'run', run }));

  const sources = new Sources(store.sources, vault, folder(SOURCES_FOLDER));
  const forSources = { ...basics, sources, connections, practice };
  const extractor = new Extractor(forSources);

  const importsFolder = folder(IMPORTS_FOLDER);
  const forImports = { ...forSources, register, reader, writer, places, deliveries, importsFolder };
  const imports = new Imports(forImports);
  const channels = new Channels(basics);
  const forJobs = { ...forSources, destinations, channels, register, extractor, imports, writer, deliveries };
  const runner = new JobRunner(forJobs);
  const isBusy = () => runner.isBusy || writer.running().length > 0;
  const isSending = (id: string) => writer.running().some(({ connectionId }) => connectionId === id);

  async function resetPractice(): Promise<void> {
    (await practice.oneTouch()).carers.reset();
    register.forgetOneTouchRecords(connections.loginKey(PRACTICE_CONNECTION_ID));
  }

  async function encryption(): Promise<Safekeeping['encryption']> {
    if (key)
      return keptKey(secrets, idOfKey(key)).then(
        () => 'keychain',
        () => 'given',
      );
    return (await vault.hasKeychain()) || dataKey ? 'postponed' : 'noKeychain';
  }

  const handlers: Handlers<Omit<typeof calls, keyof typeof folderCalls>> = {
    ...settingsHandlers({ ...basics, encryption, places, backups, isBusy }),
    ...appHandlers(basics, log, resultsFolder),
    ...connectionHandlers(connections, resetPractice, isSending, (oneTouch) =>
      reader.test(oneTouch, closing),
    ),
    ...destinationHandlers(destinations, closing),
    ...channelHandlers(channels, closing),
    ...importHandlers(imports, forImports),
    ...reviewHandlers(imports),
    ...runHandlers({ ...forRuns, writer }),
    ...correctionHandlers(forRuns),
    ...directoryHandlers({
      ...forRuns,
      openImport: async (file, choices) => (await imports.open(file, false, { choices })).view(),
    }),
    ...historyHandlers(forJobs),
    ...sourceHandlers(extractor, places, forSources),
    ...jobHandlers(runner, forJobs),
    ...todoHandlers(runner, forJobs, encryption),
  };

  let chores: Promise<void> | undefined;

  return {
    handlers,
    isBusy,
    async readyForCommand(): Promise<string[]> {
      await applyRetentionIfDue(basics);
      const { handedOver } = store.settings.all();
      const notices = [
        ...store.notices,
        ...retentionNotice('command', store),
        ...(handedOver ? [handedOverWarning(handedOver.at)] : []),
      ];
      noteToldOfRetention('command', store);
      return notices;
    },
    own: () => ({ key, settings: store.settings.all() }),
    recoveryKey: () => writtenKey(key ?? refuse('invalid', NOT_ENCRYPTED)),
    toGiveAgain: () => toGiveAgain(basics, [connections, sources, destinations, channels]),
    keepSchedules(): void {
      if (chores) return;
      chores = keepChores(backups, isBusy, basics);
      void keepSchedules((id) => runner.run(id, 'schedule', { allowMoreChanges: false }), basics);
    },
    async close(): Promise<void> {
      closer.abort();
      await Promise.all([
        writer.close(),
        imports.close(),
        extractor.close(),
        runner.close(),
        backups.close(),
        chores,
      ]);
      logins.close();
      await Promise.all([transport.close(), practice.close()]);
      store.close();
    },
  };
}
