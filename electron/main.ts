import { join } from 'node:path';
import { app, dialog, session } from 'electron';
import { Refusal, refuse } from '../core/contract/result.ts';
import { createEngine, type Engine } from '../core/engine.ts';
import { dataFolder, makePrivateFolder } from '../core/system/folders.ts';
import { osKeychain } from '../core/system/os-keychain.ts';
import { registerAppScheme, serveRenderer } from './app-protocol.ts';
import { bridgeToWindow } from './bridge.ts';
import { askBeforeClosing } from './close-question.ts';
import { askWhereToSave } from './downloads.ts';
import { confinePage, denyPermissions } from './lockdown.ts';
import { installMenu } from './menu.ts';
import { watchSending } from './sending.ts';
import { proxyUrlFrom } from './system-proxy.ts';
import { bringForward, openWindow } from './window.ts';

async function start(): Promise<void> {
  const home = dataFolder();
  // Chromium's profile would otherwise be in the roaming folder. This also makes the lock one per data folder.
  app.setPath('userData', makeProfileFolder(home));
  if (!app.requestSingleInstanceLock()) return app.quit();

  registerAppScheme();
  app.on('web-contents-created', (_event, contents) => confinePage(contents));
  app.on('window-all-closed', () => app.quit());
  await app.whenReady();

  const engine = createEngine({
    home,
    secrets: osKeychain,
    proxyFor: async (url) => proxyUrlFrom(await session.defaultSession.resolveProxy(url)),
    resultsFolder: join(app.getPath('documents'), 'Muster'),
  });
  const sending = watchSending(engine);
  closeBeforeQuitting(engine);
  bridgeToWindow(engine);

  denyPermissions(session.defaultSession);
  askWhereToSave(session.defaultSession);
  serveRenderer();
  installMenu();
  const window = openWindow();
  askBeforeClosing(window, engine, sending);
  app.on('second-instance', () => {
    if (!window.isDestroyed()) bringForward(window);
  });
}

function makeProfileFolder(home: string): string {
  try {
    return makePrivateFolder(join(home, 'desktop'));
  } catch {
    refuse('storage', `Muster cannot use its data folder, ${home}. Check that you can save files there.`);
  }
}

/** Requests in flight finish and are recorded, so that a run can be resumed with nothing in doubt. */
function closeBeforeQuitting(engine: Engine): void {
  let isClosing = false;
  function exit(): void {
    if (!isClosing) void engine.close().finally(() => app.exit(0));
    isClosing = true;
  }
  app.on('will-quit', (event) => {
    event.preventDefault();
    exit();
  });
  // electron-store listens for these too, and left to itself would end the process at once.
  // Nobody may be there to answer a question, so these go round the window.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, exit);
}

function giveUp(error: unknown): void {
  const reason = error instanceof Refusal ? error.message : `Something unexpected went wrong.\n\n${error}`;
  dialog.showErrorBox('Muster cannot start', reason);
  app.exit(1);
}

// Not awaited: Electron becomes ready only once this module has finished loading.
start().catch(giveUp);
