import { getProxyForUrl } from 'proxy-from-env';
import type { CallInput, CallName, CallOutput } from '../core/contract/index.ts';
import { unwrap } from '../core/contract/result.ts';
import { createEngine, type Engine } from '../core/engine.ts';
import { dataFolder, defaultResultsFolder } from '../core/system/folders.ts';
import { osKeychain } from '../core/system/os-keychain.ts';

export interface CommandEngine extends Engine {
  /** Makes a call, and throws its failure for the command to report. */
  ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>>;
}

export async function withEngine(work: (engine: CommandEngine) => Promise<void>): Promise<void> {
  const engine = createEngine({
    home: dataFolder(),
    secrets: osKeychain,
    proxyFor: async (url) => getProxyForUrl(url) || null,
    resultsFolder: defaultResultsFolder(),
  });
  try {
    await work({ ...engine, ask: async (name, input) => unwrap(await engine.call(name, input)) });
  } finally {
    await engine.close();
  }
}
