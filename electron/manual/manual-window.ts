import { BrowserWindow } from 'electron';
import { ICON_FILE } from '../../core/system/installation.ts';
import { MANUAL_URL } from '../app-protocol.ts';
import { lockedPreferences } from '../lockdown.ts';
import { bringForward } from '../window.ts';

let window: BrowserWindow | undefined;

/** It has no preload, so it cannot reach the engine. */
export function showManual(): void {
  if (window && !window.isDestroyed()) {
    bringForward(window);
    return;
  }
  window = new BrowserWindow({
    width: 1024,
    height: 700,
    icon: ICON_FILE,
    webPreferences: lockedPreferences(),
  });
  void window.loadURL(MANUAL_URL);
}
