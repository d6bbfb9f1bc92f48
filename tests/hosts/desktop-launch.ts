import '../support/reused-threads/borrowing.ts';
import assert from 'node:assert';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterAll, onTestFinished, vi } from 'vitest';
import type { Client } from '../../core/contract/index.ts';
import manifest from '../../package.json' with { type: 'json' };
import { scratchFolder } from '../support/scratch-folder.ts';
import { type Computer, standInElectron } from './stand-in-electron.ts';

/** Starts the built main process, with the real engine. */
export function startMain(home: string, { args = [], ...computer }: Partial<Computer> = {}) {
  const documentsFolder = scratchFolder();
  const electron = standInElectron({
    documentsFolder,
    proxy: 'DIRECT',
    alreadyRunning: false,
    args,
    ...computer,
  });
  const require = createRequire(join(installMain(Object.keys(electron.main)), 'package.json'));
  Object.assign(require('./node_modules/electron/index.js'), electron.main);

  restoreProcessAfterTest();
  vi.stubEnv('MUSTER_HOME', home);
  process.argv = [process.execPath, ...args];
  require(`./${manifest.main}`);
  onTestFinished(async () => {
    // This goes round any question about a run.
    electron.main.app.emit('will-quit', { preventDefault() {} });
    await electron.exited;
  });
  return { ...electron, documentsFolder };
}

/** Waits until it has opened its window or exited. */
export async function launchMain(home: string, computer: Partial<Computer> = {}) {
  const electron = startMain(home, computer);
  await electron.started;
  return electron;
}

/** Also runs the built preload as the sandbox would: as one script that can require nothing but Electron. */
export async function launchDesktop(home = scratchFolder(), computer: Partial<Computer> = {}) {
  const electron = await launchMain(home, computer);
  const [window] = electron.seen.windows;
  assert(window, electron.seen.errorBoxes.join());

  runInNewContext(readFileSync(window.options.webPreferences?.preload ?? '', 'utf8'), {
    require: (name: string) => (name === 'electron' ? electron.preload : assert.fail(`No ${name} here.`)),
  });
  return { ...electron, window, client: electron.seen.exposed.get('muster') as Client };
}

const isChunk = (file: string) => basename(file).startsWith('chunk-');

let sharedCopy: string | undefined;
afterAll(() => sharedCopy && rmSync(sharedCopy, { recursive: true, force: true }));

/** A copy of the built app that can reach neither the real `electron` package nor the user's keychain. */
function copyApp(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'muster-desktop-')));
  for (const path of ['package.json', 'dist', 'resources']) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  for (const name of Object.keys(manifest.dependencies).filter((name) => name !== '@github/keytar')) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(resolve('node_modules', name), link, 'junction');
  }
  return folder;
}

/**
 * Node runs a file only once, so each launch needs its own copy of the main bundle, and its own stand-in for Electron
 * beside it. The engine's chunks are loaded from the shared copy, once for all the launches of a test file.
 */
function installMain(electronExports: string[]): string {
  sharedCopy ??= copyApp();
  const folder = mkdtempSync(join(sharedCopy, 'launch-'));
  for (const path of ['package.json', 'dist', 'resources']) {
    cpSync(path, join(folder, path), { recursive: true, filter: (file) => !isChunk(file) });
  }
  for (const chunk of readdirSync(join(sharedCopy, 'dist')).filter(isChunk)) {
    writeFileSync(join(folder, 'dist', chunk), `export * from '../../dist/${chunk}';`);
  }

  // Node learns a CommonJS module's exports from its text, so each needs a line before it is filled in.
  const electron = join(folder, 'node_modules', 'electron');
  mkdirSync(electron, { recursive: true });
  writeFileSync(
    join(electron, 'index.js'),
    electronExports.map((name) => `exports.${name} = null;`).join('\n'),
  );
  return folder;
}

/** Each launch listens for the end of the process, which here is the test runner's. */
function restoreProcessAfterTest(): void {
  const { argv } = process;
  const emitter: NodeJS.EventEmitter = process;
  const before = new Set(emitter.eventNames().flatMap((name) => emitter.listeners(name)));
  onTestFinished(() => {
    process.argv = argv;
    for (const name of emitter.eventNames()) {
      const added = emitter.listeners(name).filter((listener) => !before.has(listener));
      for (const listener of added) emitter.off(name, listener as () => void);
    }
  });
}
