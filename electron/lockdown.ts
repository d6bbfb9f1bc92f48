import type { Session, WebContents } from 'electron';
import { APP_URL } from './app-protocol.ts';

/** A page stays where it is: a file dropped beside the drop zone would otherwise replace the app. */
export function confinePage(contents: WebContents): void {
  contents.on('will-frame-navigate', (event) => {
    const isReload = event.isMainFrame && event.url === contents.getURL();
    // Electron can report a click on a download link as a navigation.
    const isSave = event.url.startsWith(`blob:${APP_URL}`);
    if (!isReload && !isSave) event.preventDefault();
  });
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
}

export function denyPermissions(session: Session): void {
  session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  session.setPermissionCheckHandler(() => false);
}
