import '../support/reused-threads/borrowing.ts';
import { join } from 'node:path';
import { serveApp } from '../../cli/loopback-host.ts';
import { refuseUnlessUsable } from '../../core/contract/index.ts';
import type { createEngine } from '../../core/engine.ts';
import type { Clock } from '../../core/system/clock.ts';
import { Installation } from './installation.ts';

const BUILT_ENGINE = new URL('../../dist/engine.js', import.meta.url).href;

/** Chromium keeps a compiled script only for the same address, so the port is used again while it is free. */
let lastPort = 0;

const noKeychain = () => Promise.reject(new Error('This computer has no keychain.'));

/**
 * Serves the built app from the spec's own process, which saves loading the engine and its import thread for every
 * spec. Any other command still runs in a process of its own.
 */
export class InProcessInstallation extends Installation {
  readonly #clock: Clock;
  #stopServing: (() => Promise<void>) | undefined;

  constructor(clock: Clock) {
    super();
    this.#clock = clock;
  }

  override async serve(): Promise<string> {
    const built: { createEngine: typeof createEngine } = await import(BUILT_ENGINE);
    const engine = built.createEngine({
      home: this.home,
      clock: this.#clock,
      secrets: { get: noKeychain, set: noKeychain, delete: noKeychain },
      proxyFor: async () => null,
      resultsFolder: join(this.home, '../Documents/Muster'),
    });
    await refuseUnlessUsable(engine);
    const { url, close } = await serveApp(engine, { port: lastPort }).catch(() => serveApp(engine));
    lastPort = Number(new URL(url).port);
    engine.keepSchedules();
    this.#stopServing = () => close().then(() => engine.close());
    return url;
  }

  override async stop(signal?: NodeJS.Signals): Promise<void> {
    if (signal) throw new Error('To send Muster a signal, use test.use({ ownProcess: true }).');
    const stopped = this.#stopServing?.();
    this.#stopServing = undefined;
    await Promise.all([stopped, super.stop()]);
  }
}
