import { BrowserWindow, ipcMain } from 'electron';
import type { Client } from '../core/contract/index.ts';
import { fail } from '../core/contract/result.ts';
import { isAppUrl } from './app-protocol.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';

/** Carries the contract between the engine, which checks every call, and the preload. */
export function bridgeToWindow(engine: Client): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name, input) => {
    const fromApp = senderFrame?.parent === null && isAppUrl(senderFrame.url);
    return fromApp ? engine.call(name, input) : fail('invalid', 'Only the Muster window may do this.');
  });

  engine.subscribe((event) => {
    for (const { webContents } of BrowserWindow.getAllWindows()) {
      if (!webContents.isDestroyed()) webContents.send(EVENT_CHANNEL, event);
    }
  });
}
