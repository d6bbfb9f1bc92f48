import { setTimeout as sleep } from 'node:timers/promises';
import { getProxyForUrl } from 'proxy-from-env';
import type { CallInput, CallName, CallOutput } from '../core/contract/index.ts';
import { unwrap } from '../core/contract/result.ts';
import { createEngine, type Engine } from '../core/engine.ts';
import { dataFolder, defaultResultsFolder } from '../core/system/folders.ts';
import { osKeychain } from '../core/system/os-keychain.ts';
import { say } from './report.ts';

const LOGIN_POLL_MS = 500;

export interface CommandEngine extends Engine {
  /** Makes a call, and throws its failure for the command to report. */
  ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>>;
  /** The same, but waits its turn while another Muster is using the login. */
  askInTurn: CommandEngine['ask'];
}

export async function withEngine(work: (engine: CommandEngine) => Promise<void>): Promise<void> {
  const engine = createEngine({
    home: dataFolder(),
    secrets: osKeychain,
    proxyFor: async (url) => getProxyForUrl(url) || null,
    resultsFolder: defaultResultsFolder(),
  });
  for (const notice of engine.notices) say(notice);
  try {
    const ask: CommandEngine['ask'] = async (name, input) => unwrap(await engine.call(name, input));
    const askInTurn: CommandEngine['ask'] = async (name, input) => {
      for (let tries = 0; ; tries++) {
        const result = await engine.call(name, input);
        if (result.ok || result.error.code !== 'loginInUse') return unwrap(result);
        if (tries === 0) say(`${result.error.message} Waiting for it to finish.`);
        await sleep(LOGIN_POLL_MS);
      }
    };
    await work({ ...engine, ask, askInTurn });
  } finally {
    await engine.close();
  }
}
