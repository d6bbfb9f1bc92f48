import { ipcMain } from 'electron';
import type { Client } from '../core/contract/index.ts';
import { fail } from '../core/contract/result.ts';
import { isAppUrl } from './app-protocol.ts';
import { CALL_CHANNEL } from './channels.ts';
import type { MainWindow } from './main-window.ts';

/** Carries the contract between the engine, which checks every call, and the preload. */
export function bridgeToWindow(engine: Client, window: MainWindow): void {
  ipcMain.handle(CALL_CHANNEL, ({ senderFrame }, name, input) => {
    const fromApp = senderFrame?.parent === null && isAppUrl(senderFrame.url);
    if (!fromApp) return fail('invalid', 'Only the Muster window may do this.');
    window.heardFromPage();
    return engine.call(name, input);
  });
  engine.subscribe((event) => window.send(event));
}
