import { app, type BrowserWindow, dialog } from 'electron';
import type { Client } from '../core/contract/index.ts';
import type { Run } from '../core/contract/runs.ts';
import { counted, listed } from '../core/contract/words.ts';

const BUTTONS = ['Keep sending', 'Pause and quit'];
const KEEP_SENDING = 0;

/** Quitting closes the window first, and is called off if that is refused, so this guards both. */
export function askBeforeClosing(window: BrowserWindow, engine: Client, sending: () => Run[]): void {
  let state: 'open' | 'asking' | 'agreed' = 'open';

  async function ask(): Promise<void> {
    state = 'asking';
    if (!(await wantsToQuit(window, sending()))) {
      state = 'open';
      return;
    }
    await Promise.all(sending().map(({ id }) => engine.call('runs.stop', { id, pause: true })));
    state = 'agreed';
    app.quit();
  }

  window.on('close', (event) => {
    if (state === 'agreed' || sending().length === 0) return;
    event.preventDefault();
    if (state === 'open') void ask();
  });
}

async function wantsToQuit(window: BrowserWindow, runs: Run[]): Promise<boolean> {
  const rowsToGo = runs.reduce((total, { counts }) => total + counts.notSent, 0);
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    title: 'Muster',
    message: `Muster is still sending ${listed(runs.map(({ fileName }) => fileName))}`,
    detail: `${counted(rowsToGo, 'row')} to go. If you quit, Muster pauses, and offers to carry on when you next open it. Nothing will be sent twice.`,
    buttons: BUTTONS,
    defaultId: KEEP_SENDING,
    cancelId: KEEP_SENDING,
    noLink: true,
  });
  return response !== KEEP_SENDING;
}
