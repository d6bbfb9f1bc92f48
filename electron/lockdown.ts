import { app, type Session, type WebContents, type WebPreferences } from 'electron';
import { APP_URL, isManualUrl } from './app-protocol.ts';

const NETWORK = ['http', 'https', 'ws', 'wss'].map((scheme) => `${scheme}://*/*`);

/** Holds every page and session to Electron's security checklist. Must be called before the app is ready. */
export function lockDown(): void {
  // Where the system has no sandbox to offer, AppImages and test runners pass this switch, and the two would clash.
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  app.on('session-created', confineSession);
  app.on('web-contents-created', (_event, contents) => confinePage(contents));
}

export function lockedPreferences(): WebPreferences {
  return {
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
    devTools: !app.isPackaged,
  };
}

/** A page stays where it is: a file dropped beside the drop zone would otherwise replace the app. */
function confinePage(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => {
    const isReload = event.isMainFrame && event.url === contents.getURL();
    // Electron can report a click on a download link as a navigation.
    const isSave = event.url.startsWith(`blob:${APP_URL}`);
    const isWithinManual = isManualUrl(contents.getURL()) && isManualUrl(event.url);
    if (!isReload && !isSave && !isWithinManual) event.preventDefault();
  });
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

function confineSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  session.setPermissionCheckHandler(() => false);
  session.setDevicePermissionHandler(() => false);
  // Only the engine uses the network, and it does not go through Chromium.
  session.webRequest.onBeforeRequest({ urls: NETWORK }, (_details, decide) => decide({ cancel: true }));
  // Chromium fetches a dictionary from Google for each language, whether or not a window checks spelling.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
}
