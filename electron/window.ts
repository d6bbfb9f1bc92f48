import { join } from 'node:path';
import { BrowserWindow, type Rectangle, screen } from 'electron';
import Store from 'electron-store';
import { ICON_FILE } from '../core/system/installation.ts';
import { APP_URL } from './app-protocol.ts';
import { lockedPreferences } from './lockdown.ts';

const USUAL_SIZE = { width: 1280, height: 820 };
const SMALLEST_SIZE = { width: 1024, height: 700 };

interface WindowState {
  bounds?: Rectangle;
  maximised?: boolean;
}

export function openWindow(): BrowserWindow {
  const remembered = new Store<WindowState>({ name: 'window', clearInvalidConfig: true });
  const { bounds, maximised } = remembered.store;
  // A laptop's scaled screen can be smaller than either size.
  const { workAreaSize: room } = screen.getPrimaryDisplay();

  const window = new BrowserWindow({
    width: Math.min(USUAL_SIZE.width, room.width),
    height: Math.min(USUAL_SIZE.height, room.height),
    ...(bounds && isOnScreen(bounds) ? bounds : {}),
    minWidth: Math.min(SMALLEST_SIZE.width, room.width),
    minHeight: Math.min(SMALLEST_SIZE.height, room.height),
    icon: ICON_FILE,
    show: false,
    webPreferences: { ...lockedPreferences(), preload: join(import.meta.dirname, 'preload.cjs') },
  });

  window.once('ready-to-show', () => {
    if (maximised) window.maximize();
    window.show();
  });
  window.on('close', () => {
    try {
      remembered.set({ bounds: window.getNormalBounds(), maximised: window.isMaximized() });
    } catch {
      // A full disk is no reason to keep the window open.
    }
  });
  void window.loadURL(APP_URL);
  return window;
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
}

/** The screen that the window was last on may since have been unplugged. */
function isOnScreen({ x, y, width }: Rectangle): boolean {
  const { workArea } = screen.getDisplayMatching({ x, y, width, height: 1 });
  const middle = x + width / 2;
  return (
    middle >= workArea.x &&
    middle < workArea.x + workArea.width &&
    y >= workArea.y &&
    y < workArea.y + workArea.height
  );
}
