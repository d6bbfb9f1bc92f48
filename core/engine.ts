import { z } from 'zod';
import { connectionHandlers } from './connections/connection-handlers.ts';
import {
  type CallName,
  type CallOutput,
  type Client,
  calls,
  type EngineEvent,
  type Handlers,
} from './contract/index.ts';
import { fail, Refusal, type Result, succeed } from './contract/result.ts';
import { assemble, type EngineOptions, type EngineParts } from './engine-parts.ts';
import { sourceHandlers } from './extractor/source-handlers.ts';
import { historyHandlers } from './history/history-handlers.ts';
import { importHandlers } from './imports/import-handlers.ts';
import { reviewHandlers } from './imports/review-handlers.ts';
import { jobHandlers } from './jobs/job-handlers.ts';
import { keepSchedules } from './jobs/scheduler.ts';
import { diagnosticsFile } from './log/diagnostics.ts';
import { Log } from './log/log.ts';
import { destinationHandlers } from './results/destinations/destination-handlers.ts';
import { isDamage, requestCheck } from './store/history-file.ts';
import { systemClock } from './system/clock.ts';
import { reportFault } from './system/faults.ts';
import { VERSION } from './system/installation.ts';
import { problemOf } from './system/problems.ts';
import { runHandlers } from './writer/run-handlers.ts';

export interface Engine extends Client {
  /** Things that the person must be told at the start. */
  notices: string[];
  /** Allows a run to write a file that the person named. Calls take the handle, never a path. */
  grantFile(path: string): string;
  /** Runs scheduled jobs from now until it is closed. Only a host that stays open calls this. */
  keepSchedules(): void;
  /** Stops any runs cleanly, then lets go of everything. */
  close(): Promise<void>;
}

/** Throws a `Refusal` when the data folder cannot be used. */
export function createEngine(options: EngineOptions): Engine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const { parts, log } = open(options, (event) => tell(listeners, event));
  listeners.add((event) => log.event(event));
  const { home, store, places, runner, clock, closing } = parts;
  const handlers = handlersOf(parts, log);
  let closed: Promise<void> | undefined;

  return {
    notices: store.notices,
    async call(name, input) {
      if (!Object.hasOwn(calls, name)) return fail('invalid', 'Muster has no such call.');
      const result = await answer(handlers, name, input, home);
      log.call(name, result);
      return result;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    grantFile: (path) => places.grant(path),
    keepSchedules() {
      void keepSchedules(
        store.jobs,
        (id) => runner.run(id, 'schedule', { allowMoreChanges: false }),
        clock,
        closing,
      );
    },
    close() {
      closed ??= parts.close().finally(() => log.close());
      return closed;
    },
  };
}

/** The log comes first, so that it can say why the rest could not be opened. */
function open(options: EngineOptions, emit: (event: EngineEvent) => void): { parts: EngineParts; log: Log } {
  let log: Log | undefined;
  try {
    log = new Log(options.home, options.clock ?? systemClock);
    return { parts: assemble(options, emit), log };
  } catch (error) {
    const problem = problemOf(error);
    log?.close();
    throw new Refusal(problem);
  }
}

function handlersOf(parts: EngineParts, log: Log): Handlers<typeof calls> {
  const { store, vault, paths, writer, imports, resultsFolder, closing } = parts;
  const isUnused = () =>
    writer.list({ offset: 0, limit: 0 }).total === 0 &&
    [imports.list(), store.connections.all(), store.sources.all(), store.jobs.all()].every(
      ({ length }) => length === 0,
    );
  return {
    'app.status': async () => ({
      version: VERSION,
      keychain: await vault.hasKeychain(),
      firstStart: isUnused(),
      resultsFolder,
      pathsAreTyped: paths.areTyped,
      notices: store.notices,
    }),
    'app.diagnostics': async () => {
      const jobs = store.jobs.all();
      const facts = {
        Keychain: await vault.hasKeychain(),
        Connections: store.connections.all().length,
        Destinations: parts.destinations.list().length,
        Sources: store.sources.all().length,
        Jobs: jobs.length,
        'Scheduled jobs': jobs.filter(({ settings }) => settings.schedule).length,
        Runs: writer.list({ offset: 0, limit: 0 }).total,
        'Unfinished imports': imports.list().length,
      };
      return diagnosticsFile(facts, log.read(), parts.clock.now());
    },
    'places.choose': ({ kind, typed }) => paths.choose(kind, typed),
    ...connectionHandlers(parts.connections, parts.practice.oneTouch, closing),
    ...destinationHandlers(parts.destinations, closing),
    ...importHandlers(parts),
    ...reviewHandlers(imports),
    ...runHandlers(writer, store, parts.deliveries),
    ...historyHandlers(parts),
    ...sourceHandlers(parts),
    ...jobHandlers(parts),
  };
}

function tell(listeners: Set<(event: EngineEvent) => void>, event: EngineEvent): void {
  for (const listener of listeners) {
    try {
      listener(event);
    } catch (error) {
      // Events come from timers, so a faulty listener would otherwise end the process in the middle of a run.
      reportFault(error);
    }
  }
}

/** Whatever a host passes on is checked here, and whatever goes wrong comes back as data. */
async function answer<Name extends CallName>(
  handlers: Handlers<typeof calls>,
  name: Name,
  input: unknown,
  home: string,
): Promise<Result<CallOutput<Name>>> {
  const parsed = calls[name].input.safeParse(input);
  if (!parsed.success) return fail('invalid', z.prettifyError(parsed.error));
  try {
    return succeed(await (handlers[name] as (input: unknown) => Promise<CallOutput<Name>>)(parsed.data));
  } catch (error) {
    if (isDamage(error)) requestCheck(home);
    return { ok: false, error: problemOf(error) };
  }
}
