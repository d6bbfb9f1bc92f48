import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { connectionHandlers } from './connections/connection-handlers.ts';
import { Connections } from './connections/connections.ts';
import { Vault } from './connections/vault.ts';
import {
  type CallName,
  type CallOutput,
  type Client,
  calls,
  type EngineEvent,
  type Handlers,
} from './contract/index.ts';
import { fail, Refusal, type Result, succeed } from './contract/result.ts';
import { Extractor } from './extractor/extractor.ts';
import { sourceHandlers } from './extractor/source-handlers.ts';
import { Sources } from './extractor/sources.ts';
import { History } from './history/history.ts';
import { IMPORTS_FOLDER, isDamage, requestCheck } from './history/history-file.ts';
import { historyHandlers } from './history/history-handlers.ts';
import { Transport } from './http/transport.ts';
import { importHandlers } from './imports/import-handlers.ts';
import { Imports } from './imports/imports.ts';
import type { ImportServices } from './imports/open-import.ts';
import { reviewHandlers } from './imports/review-handlers.ts';
import { Logins } from './onetouch/logins.ts';
import { PracticeServers } from './practice/practice-servers.ts';
import { destinationHandlers } from './results/destinations/destination-handlers.ts';
import { Destinations } from './results/destinations/destinations.ts';
import { ResultPlaces } from './results/result-places.ts';
import { ChosenPaths, type PickPath } from './system/chosen-paths.ts';
import { type Clock, systemClock } from './system/clock.ts';
import { makePrivateFolder } from './system/folders.ts';
import { VERSION } from './system/installation.ts';
import type { Keychain } from './system/keychain.ts';
import { problemOf } from './system/problems.ts';
import { runHandlers } from './writer/run-handlers.ts';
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

export interface Engine extends Client {
  /** Things that the person must be told at the start. */
  notices: string[];
  /** Allows a run to write a file that the person named. Calls take the handle, never a path. */
  grantFile(path: string): string;
  /** Stops any runs cleanly, then lets go of everything. */
  close(): Promise<void>;
}

/** Throws a `Refusal` when the data folder cannot be used. */
export function createEngine(options: EngineOptions): Engine {
  try {
    return assemble(options);
  } catch (error) {
    throw new Refusal(problemOf(error));
  }
}

function assemble({
  home,
  secrets,
  proxyFor,
  resultsFolder,
  pickPath,
  clock = systemClock,
}: EngineOptions): Engine {
  const history = new History(makePrivateFolder(home));
  const locksFolder = makePrivateFolder(join(home, 'locks'));
  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent) => {
    for (const listener of listeners) {
      try {
        listener(event);
      } catch {
        // Events come from timers, so a faulty listener would otherwise end the process in the middle of a run.
      }
    }
  };
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  const practice = new PracticeServers(home, clock);
  const transport = new Transport(proxyFor, clock);
  const logins = new Logins(locksFolder, transport, clock);
  const vault = new Vault(secrets);
  const connections = new Connections(
    history.connections,
    vault,
    logins,
    async () => (await practice.oneTouch()).baseUrl,
  );
  const paths = new ChosenPaths(pickPath);
  const destinations = new Destinations(history.database, { vault, paths, clock, proxyFor });
  const places = new ResultPlaces(resultsFolder, clock);
  const writer = new Writer({ history, connections, clock }, locksFolder, (run) =>
    emit({ type: 'run', run }),
  );
  const undoer = new Undoer(writer, { history, connections, clock }, closing.signal);
  const importServices: ImportServices = {
    history,
    connections,
    clock,
    closing: closing.signal,
    announce: (work) => emit({ type: 'work', work }),
  };
  const imports = new Imports(makePrivateFolder(join(home, IMPORTS_FOLDER)), importServices);
  const sources = new Sources(history.sources, vault, makePrivateFolder(join(home, 'sources')));
  const apiServices = {
    connections,
    vault,
    transport,
    clock,
    practiceHrUrl: async () => (await practice.hr()).baseUrl,
  };
  const extractor = new Extractor(sources, history.sources, apiServices, (extraction) =>
    emit({ type: 'extraction', extraction }),
  );

  const handlers: Handlers<typeof calls> = {
    'app.status': async () => ({
      version: VERSION,
      keychain: await vault.hasKeychain(),
      firstStart:
        writer.list({ offset: 0, limit: 0 }).total +
          imports.list().length +
          history.connections.all().length ===
        0,
      resultsFolder,
      pathsAreTyped: paths.areTyped,
      notices: history.notices,
    }),
    'places.choose': ({ kind, typed }) => paths.choose(kind, typed),
    ...connectionHandlers(connections, practice.oneTouch, closing.signal),
    ...importHandlers({ ...importServices, imports, writer, places }),
    ...destinationHandlers(destinations, closing.signal),
    ...reviewHandlers(imports),
    ...runHandlers(writer, history),
    ...historyHandlers({ home, history, writer, undoer, imports }),
    ...sourceHandlers({
      ...apiServices,
      sources,
      extractor,
      places,
      practiceHr: practice.hr,
      closing: closing.signal,
    }),
  };

  return {
    call: (name, input) => answer(handlers, name, input, home),
    notices: history.notices,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    grantFile: (path) => places.grant(path),
    async close() {
      if (closing.signal.aborted) return;
      closing.abort();
      await Promise.all([writer.close(), imports.close(), extractor.close()]);
      logins.close();
      await Promise.all([transport.close(), practice.close()]);
      history.close();
    },
  };
}

/** Whatever a host passes on is checked here, and whatever goes wrong comes back as data. */
async function answer<Name extends CallName>(
  handlers: Handlers<typeof calls>,
  name: Name,
  input: unknown,
  home: string,
): Promise<Result<CallOutput<Name>>> {
  if (!Object.hasOwn(calls, name)) return fail('invalid', 'Muster has no such call.');
  const parsed = calls[name].input.safeParse(input);
  if (!parsed.success) return fail('invalid', z.prettifyError(parsed.error));
  try {
    return succeed(await (handlers[name] as (input: unknown) => Promise<CallOutput<Name>>)(parsed.data));
  } catch (error) {
    if (isDamage(error)) requestCheck(home);
    return { ok: false, error: problemOf(error) };
  }
}
