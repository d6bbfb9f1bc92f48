import { getProxyForUrl } from 'proxy-from-env';
import type { Page } from '../core/contract/call.ts';
import type { CallInput, CallName, CallOutput } from '../core/contract/index.ts';
import { unwrap } from '../core/contract/result.ts';
import type { PageRange } from '../core/contract/runs.ts';
import { createEngine, type Engine } from '../core/engine.ts';
import { systemClock } from '../core/system/clock.ts';
import { dataFolder, defaultResultsFolder } from '../core/system/folders.ts';
import { osKeychain } from '../core/system/os-keychain.ts';
import { inTurn } from '../core/system/turns.ts';
import { say } from './report.ts';

export interface CommandEngine extends Engine {
  /** Makes a call, and throws its failure for the command to report. */
  ask<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallOutput<Name>>;
  /** The same, but waits its turn while another Muster is using the login. */
  askInTurn: CommandEngine['ask'];
}

const PAGE_ROWS = 1000;

/** Asks for page after page, until it has every row. */
export async function allPages<Row>(ask: (page: PageRange) => Promise<Page<Row>>): Promise<Row[]> {
  const all: Row[] = [];
  for (;;) {
    const { rows, total } = await ask({ offset: all.length, limit: PAGE_ROWS });
    if (all.push(...rows) >= total || rows.length === 0) return all;
  }
}

export async function withEngine(work: (engine: CommandEngine) => Promise<void>, opensFolder: boolean) {
  const engine = createEngine({
    home: dataFolder(),
    secrets: osKeychain,
    dataKey: process.env.MUSTER_DATA_KEY,
    proxyFor: async (url) => getProxyForUrl(url) || null,
    resultsFolder: defaultResultsFolder(),
  });
  try {
    for (const notice of opensFolder ? await engine.open() : []) say(notice);
    const ask: CommandEngine['ask'] = async (name, input) => unwrap(await engine.call(name, input));
    const onWait = (why: string) => say(`${why} Waiting for it to finish.`);
    const askInTurn: CommandEngine['ask'] = (name, input) =>
      inTurn(() => ask(name, input), { clock: systemClock, onWait });
    await work({ ...engine, ask, askInTurn });
  } finally {
    await engine.close();
  }
}
