import { z } from 'zod';
import { type Assembly, assemble, type EngineOptions } from './assembly.ts';
import {
  type CallName,
  type CallOutput,
  type Client,
  calls,
  type EngineEvent,
  type Handlers,
} from './contract/index.ts';
import { fail, Refusal, type Result, succeed } from './contract/result.ts';
import { Log } from './log/log.ts';
import { isDamage, requestCheck } from './store/history-file.ts';
import { systemClock } from './system/clock.ts';
import { reportFault } from './system/faults.ts';
import { problemOf } from './system/problems.ts';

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
  const { assembly, log } = open(options, (event) => tell(listeners, event));
  listeners.add((event) => log.event(event));
  const { handlers, notices, grantFile, keepSchedules, close } = assembly;
  let closed: Promise<void> | undefined;

  return {
    notices,
    async call(name, input) {
      if (!Object.hasOwn(calls, name)) return fail('invalid', 'Muster has no such call.');
      const result = await answer(handlers, name, input, options.home);
      log.call(name, result);
      return result;
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    grantFile,
    keepSchedules,
    close() {
      closed ??= close().finally(() => log.close());
      return closed;
    },
  };
}

/** The log comes first, so that it can say why the rest could not be opened. */
function open(options: EngineOptions, emit: (event: EngineEvent) => void): { assembly: Assembly; log: Log } {
  let log: Log | undefined;
  try {
    log = new Log(options.home, options.clock ?? systemClock);
    return { assembly: assemble(options, log, emit), log };
  } catch (error) {
    const problem = problemOf(error);
    log?.close();
    throw new Refusal(problem);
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
