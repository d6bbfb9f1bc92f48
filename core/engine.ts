import { z } from 'zod';
import type { EngineOptions } from './assembly.ts';
import { type CallName, type CallOutput, type Client, calls, type EngineEvent } from './contract/index.ts';
import { fail, Refusal, type Result, succeed } from './contract/result.ts';
import { openFolder } from './open-folder.ts';
import { ResultPlaces } from './runs/results/result-places.ts';
import { requestCheck } from './store/history-file.ts';
import { ChosenPaths } from './system/chosen-paths.ts';
import { systemClock } from './system/clock.ts';
import { reportFault } from './system/faults.ts';
import { Log } from './system/log/log.ts';
import { problemOf } from './system/problems.ts';
import { isDamage } from './system/sqlite.ts';

export interface Engine extends Client {
  /**
   * For a host with no screens. Opens the data folder, as the first call otherwise would, and returns what the person
   * must be told. Throws a `Refusal` if it cannot be used.
   */
  open(): Promise<string[]>;
  /** Gives the key to a person to keep, after which it counts as saved. This is no call, so that no window can ask for the key. */
  recoveryKey(): Promise<string>;
  /** Allows a run to write a file that the person named. Calls take the handle, never a path. */
  grantFile(path: string): string;
  /** Runs scheduled jobs, and daily chores, from now until it is closed. Only a host that stays open calls this. */
  keepSchedules(): void;
  /** Stops any runs cleanly, then lets go of everything. */
  close(): Promise<void>;
}

type Handler = (input: unknown) => unknown;

/** Throws a `Refusal` when not even the log can be kept. */
export function createEngine(options: EngineOptions): Engine {
  const { home, resultsFolder, pickPath, clock = systemClock } = options;
  const listeners = new Set<(event: EngineEvent) => void>();
  const log = openLog(options);
  listeners.add((event) => log.event(event));
  const places = new ResultPlaces(resultsFolder, clock);
  const emit = (event: EngineEvent) => tell(listeners, event);
  const folder = openFolder({ ...options, clock, log, emit, places, paths: new ChosenPaths(pickPath) });
  const always: Partial<Record<CallName, unknown>> = folder.handlers;
  let closed: Promise<void> | undefined;

  /** Whatever a host passes on is checked here, and whatever goes wrong comes back as data. */
  async function answer<Name extends CallName>(
    name: Name,
    input: unknown,
  ): Promise<Result<CallOutput<Name>>> {
    const parsed = calls[name].input.safeParse(input);
    if (!parsed.success) return fail('invalid', z.prettifyError(parsed.error));
    try {
      const handlers: typeof always = name in always ? always : (await folder.assembly()).handlers;
      const output = await (handlers[name] as Handler)(parsed.data);
      return succeed((output ?? null) as CallOutput<Name>);
    } catch (error) {
      if (isDamage(error)) requestCheck(home);
      return { ok: false, error: problemOf(error) };
    }
  }

  return {
    async call(name, input) {
      if (!Object.hasOwn(calls, name)) return fail('invalid', 'Muster has no such call.');
      const result = await answer(name, input);
      log.call(name, result);
      return result;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    open: () =>
      folder
        .assembly()
        .then((assembly) => assembly.readyForCommand())
        .catch((error) => Promise.reject(new Refusal(problemOf(error)))),
    recoveryKey: async () => (await folder.assembly()).recoveryKey(),
    grantFile: (path) => places.grant(path),
    keepSchedules: folder.keepSchedules,
    close() {
      closed ??= folder.close().finally(() => log.close());
      return closed;
    },
  };
}

function openLog({ home, clock = systemClock }: EngineOptions): Log {
  try {
    return new Log(home, clock);
  } catch (error) {
    throw new Refusal(problemOf(error));
  }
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

export { prepareImportThread } from './imports/import-threads.ts';
