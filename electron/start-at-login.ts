import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';

const IN_TRAY = '--in-tray';
const ON_LINUX = process.platform === 'linux';

/** Electron has no login items on Linux, where a file in this folder does the same. */
const autostartFile = () => join(app.getPath('appData'), 'autostart', 'muster-desktop.desktop');

export function wasStartedAtLogin(): boolean {
  // macOS passes a login item no arguments.
  return process.platform === 'darwin'
    ? app.getLoginItemSettings().wasOpenedAtLogin
    : process.argv.includes(IN_TRAY);
}

export function startsAtLogin(): boolean {
  return ON_LINUX ? existsSync(autostartFile()) : app.getLoginItemSettings({ args: [IN_TRAY] }).openAtLogin;
}

export function setStartsAtLogin(isWanted: boolean): void {
  if (!ON_LINUX) {
    app.setLoginItemSettings({ openAtLogin: isWanted, args: [IN_TRAY] });
  } else if (isWanted) {
    // An AppImage runs from a new folder each time.
    const program = process.env.APPIMAGE ?? process.execPath;
    mkdirSync(dirname(autostartFile()), { recursive: true });
    writeFileSync(
      autostartFile(),
      `[Desktop Entry]\nType=Application\nName=Muster\nExec="${program}" ${IN_TRAY}\n`,
    );
  } else {
    rmSync(autostartFile(), { force: true });
  }
}
