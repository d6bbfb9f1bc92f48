// `npm start`: opens the desktop window or, where there cannot be one, serves the app to a browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { downloadElectron, findElectron, hasDisplay } from './electron-binary.ts';

const ROOT = join(import.meta.dirname, '..');

function obtainElectron(): string | undefined {
  if (!findElectron()) {
    console.error('Downloading Electron, which is needed only once…');
    downloadElectron();
  }
  return findElectron();
}

async function openWindow(electron: string): Promise<void> {
  // Some editors' terminals set this, and Electron then behaves as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(electron, [ROOT, ...process.argv.slice(2)], { stdio: 'inherit', env });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => child.kill(signal));

  const [status] = await once(child, 'exit');
  process.exitCode = status ?? 1;
  if (status !== 0) console.error('The window failed. To use a browser instead: npm run -s muster -- serve');
}

/** The command runs in this process, so that Ctrl-C reaches it exactly once. */
async function serveInstead(reason: string): Promise<void> {
  console.error(`${reason}, so Muster will run in your browser instead of its own window.`);
  const command = join(ROOT, manifest.bin.muster);
  process.argv.splice(1, 1, command, 'serve');
  await import(pathToFileURL(command).href);
}

if (hasDisplay()) {
  const electron = obtainElectron();
  await (electron ? openWindow(electron) : serveInstead('Electron could not be downloaded'));
} else {
  await serveInstead('There is no display');
}
