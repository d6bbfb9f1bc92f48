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
import { openPickedChange } from './imports/picked-changes.ts';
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
import { finishErasures } from './register/history/erasures.ts';
import { historyHandlers } from './register/history/history-handlers.ts';
import { directoryHandlers } from './register/listing/directory-handlers.ts';
import { Register } from './register/register.ts';
import { destinationHandlers } from './runs/destinations/destination-handlers.ts';
import { Destinations } from './runs/destinations/destinations.ts';
import { resultDeliveries } from './runs/results/deliveries.ts';
import type { ResultPlaces } from './runs/results/result-places.ts';
import { runHandlers } from './runs/run-handlers.ts';
import { Writer } from './runs/writer.ts';
import { Backups, NOT_ENCRYPTED } from './safekeeping/backups.ts';
import { keepChores } from './safekeeping/chores.ts';
import {
  applyRetention,
  applyRetentionIfDue,
  beginRetention,
  noteToldOfRetention,
  REMOVAL_OWED,
  retentionNotice,
} from './safekeeping/retention.ts';
import { settingsHandlers } from './safekeeping/settings-handlers.ts';
import { Extractor } from './sources/extractor.ts';
import { sourceHandlers } from './sources/source-handlers.ts';
import { Sources } from './sources/sources.ts';
import { keptKey } from './store/folder-key.ts';
import { IMPORTS_FOLDER, SOURCES_FOLDER } from './store/places.ts';
import { openStore } from './store/store.ts';
import type { ChosenPaths, PickPath } from './system/chosen-paths.ts';
import type { Clock } from './system/clock.ts';
import { type DataKey, idOfKey, writtenKey } from './system/data-key.ts';
import { makePrivateFolder } from './system/folders.ts';
import { Transport } from './system/http/transport.ts';
import type { Keychain } from './system/keychain.ts';
import type { Log } from './system/log/log.ts';
import { problemOf } from './system/problems.ts';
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

const STORED_PLAIN =
  'Muster’s data, including any bank details, is stored without encryption, because no keychain can be reached. To encrypt it, put a key in MUSTER_DATA_KEY, such as “openssl rand -hex 32” makes, and keep that key safe.';
const NOT_ENCRYPTED_YET =
  'Muster’s data is not encrypted yet. Close every other Muster, and it will be when one next starts.';
const KEY_NOT_SAVED =
  'Muster’s data is encrypted, and would be lost with this computer’s keychain. Run “muster key”, and keep that recovery key safe.';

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
  const deliveries = resultDeliveries(destinations, store, closing);
  const register = new Register(store, clock);
  const reader = new CarerReader(register, store.register, clock);
  const forRuns = { ...basics, connections, register, reader, deliveries };
  const writer = new Writer(forRuns);

  const sources = new Sources(store.sources, vault, folder(SOURCES_FOLDER));
  const forSources = { ...basics, sources, connections, practice };
  const extractor = new Extractor(forSources);

  const importsFolder = folder(IMPORTS_FOLDER);
  const forImports = { ...forSources, register, reader, writer, places, deliveries, importsFolder };
  const imports = new Imports(forImports);
  const channels = new Channels(basics);
  const forJobs = { ...forSources, destinations, channels, register, extractor, imports, writer, deliveries };
  const runner = new JobRunner(forJobs);
  const forSafekeeping = { ...forJobs, backups };
  const secretHolders = [connections, sources, destinations, channels];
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
    ...settingsHandlers({ ...forSafekeeping, encryption, places, isBusy, secretHolders }),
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
      openChange: (listing, change) => openPickedChange(imports, listing, change),
    }),
    ...historyHandlers(forSafekeeping),
    ...sourceHandlers(extractor, places, forSources),
    ...jobHandlers(runner, forJobs),
    ...todoHandlers(runner, forJobs, encryption),
  };

  let chores: Promise<void> | undefined;

  return {
    handlers,
    isBusy,
    notices: store.notices,

    /** Finishes whatever was cut short, and adds to what the person must be told. It never rejects. */
    async settle(notices: string[], isReplacing: boolean): Promise<void> {
      store.notices.push(...notices, ...(await finishErasures(forSafekeeping)));
      if (store.settings.all().isRemovalOwed)
        await applyRetention(forSafekeeping).then(
          () =>
            isReplacing ||
            store.notices.push(
              'Removing older bank, NI and PPS values had been cut short, and Muster has now finished it.',
            ),
          (error) => store.notices.push(`${REMOVAL_OWED} ${problemOf(error).message}`),
        );
      await Promise.all(secretHolders.map((holder) => holder.checkKeychain()));
    },

    async readyForCommand(): Promise<string[]> {
      await applyRetentionIfDue(forSafekeeping);
      const { handedOver, keySavedAt } = store.settings.all();
      const state = await encryption();
      const isKeyAtRisk = state === 'keychain' && !keySavedAt && store.connections.all().length > 0;
      const notices = [
        ...store.notices,
        ...retentionNotice('command', store),
        ...(handedOver ? [handedOverWarning(handedOver.at)] : []),
        ...(key ? [] : [state === 'postponed' ? NOT_ENCRYPTED_YET : STORED_PLAIN]),
        ...(isKeyAtRisk ? [KEY_NOT_SAVED] : []),
      ];
      noteToldOfRetention('command', store);
      return notices;
    },

    own: () => ({
      key,
      settings: store.settings.all(),
      hasRuns: store.runs.count() > 0,
      erasures: store.erasures.all(),
    }),
    recoveryKey(): string {
      const written = writtenKey(key ?? refuse('invalid', NOT_ENCRYPTED));
      store.settings.save({ keySavedAt: clock.now().toISOString() });
      return written;
    },

    keepSchedules(): void {
      if (chores) return;
      chores = keepChores(backups, isBusy, forSafekeeping);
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
