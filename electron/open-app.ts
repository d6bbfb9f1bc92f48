import { app, session } from 'electron';
import { type Client, refuseUnlessUsable } from '../core/contract/index.ts';
import { prepareImportThread } from '../core/engine.ts';
import { watchActivity } from './activity.ts';
import { registerAppScheme, servePages } from './app-protocol.ts';
import { bridgeToWindow } from './bridge.ts';
import { openEngine, useProfile } from './desktop-engine.ts';
import { pickPath } from './dialogs.ts';
import { askWhereToSave } from './downloads.ts';
import { MainWindow } from './main-window.ts';
import { installMenu } from './menu.ts';
import { notifyOfJobs } from './notifications.ts';
import { manageQuitting } from './quitting.ts';
import { wasStartedAtLogin } from './start-at-login.ts';
import { ScheduleTray } from './tray.ts';

/** Windows shows notifications only from the `appId` of electron-builder.yml, which the shortcut carries. */
const WINDOWS_APP_ID = 'app.muster.desktop';
/** Windows finds the program for a clicked notification by this. Electron would make up a new one for each run. */
const WINDOWS_TOAST_ACTIVATOR = '{0B069F32-1666-475A-B590-4193184E4AB4}';

export async function openApp(): Promise<void> {
  // The lock belongs to the profile, so there is one for each data folder.
  useProfile('desktop');
  if (!app.requestSingleInstanceLock()) return app.quit();

  if (process.platform === 'win32') {
    app.setAppUserModelId(WINDOWS_APP_ID);
    app.setToastActivatorCLSID(WINDOWS_TOAST_ACTIVATOR);
  }
  app.commandLine.appendSwitch('lang', 'en-GB');
  registerAppScheme();
  await app.whenReady();

  const window = new MainWindow();
  const engine = openEngine((kind) => pickPath(window.current, kind));
  await refuseUnlessUsable(engine);
  const tray = new ScheduleTray(engine, window);
  const sending = watchActivity(engine, (fraction) => window.current?.setProgressBar(fraction));
  manageQuitting(engine, { window, sending, staysInTray: () => tray.isShown });
  bridgeToWindow(keepingInStep(engine, tray), window);

  askWhereToSave(session.defaultSession);
  servePages();
  installMenu(engine);
  // If a click on a notification started Muster, this opens the window, so the pages must be served by now.
  notifyOfJobs(engine, window);
  app.on('second-instance', () => window.show());

  await tray.refresh();
  if (!(tray.isShown && wasStartedAtLogin())) window.show();
  // From now on, this is a click on the icon in the Dock.
  app.on('activate', () => window.show());
  engine.keepSchedules();
  prepareImportThread({ always: true });
}

/** No event says that a schedule has come or gone, so the tray looks again after the calls that can do so. */
function keepingInStep(engine: Client, tray: ScheduleTray): Client {
  return {
    subscribe: engine.subscribe,
    async call(name, input) {
      const result = await engine.call(name, input);
      if (/^(jobs\.(save|remove|setPaused)|folder\..*)$/.test(name)) await tray.refresh();
      return result;
    },
  };
}
