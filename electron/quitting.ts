import { app, type BrowserWindow, dialog, type Event, type MessageBoxOptions } from 'electron';
import type { Run } from '../core/contract/runs.ts';
import { counted, listed } from '../core/contract/words.ts';
import type { Engine } from '../core/engine.ts';
import type { MainWindow } from './main-window.ts';

const BUTTONS = ['Keep sending', 'Pause and quit'];
const KEEP_SENDING = 0;

interface Surroundings {
  window: MainWindow;
  sending(): Run[];
  staysInTray(): boolean;
}

/** Decides when Muster ends. It asks first if a run is going, and always closes the engine. */
export function manageQuitting(engine: Engine, { window, sending, staysInTray }: Surroundings): void {
  let state: 'open' | 'asking' | 'ending' = 'open';

  /** Requests in flight finish and are recorded, so that a run can be resumed with nothing in doubt. */
  function end(): void {
    if (state !== 'ending') void engine.close().finally(() => app.exit(0));
    state = 'ending';
  }

  async function askIfSending(event: Event): Promise<void> {
    if (state === 'ending' || sending().length === 0) return;
    event.preventDefault();
    if (state === 'asking') return;
    state = 'asking';
    const isAgreed = await wantsToQuit(window.current, sending());
    if (isAgreed) await Promise.all(sending().map(({ id }) => engine.call('runs.stop', { id, pause: true })));
    if (state === 'asking') state = 'open';
    if (isAgreed) app.quit();
  }

  window.on('opened', (opened) => {
    opened.on('close', (event) => staysInTray() || askIfSending(event));
    opened.on('closed', () => staysInTray() || end());
    // Windows asks before it signs out or shuts down, and then ends the process with no other event.
    opened.on('query-session-end', (event) => {
      if (sending().length === 0) return;
      event.preventDefault();
      end();
    });
    opened.on('session-end', end);
  });
  // With no listener, Electron would quit.
  app.on('window-all-closed', () => {});
  app.on('before-quit', askIfSending);
  app.on('will-quit', (event) => {
    event.preventDefault();
    end();
  });
  // electron-store listens for these too, and left to itself would end the process at once.
  // Nobody may be there to answer a question, so these go round the window.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, end);
}

async function wantsToQuit(window: BrowserWindow | undefined, runs: Run[]): Promise<boolean> {
  const rowsToGo = runs.reduce((total, { counts }) => total + counts.notSent, 0);
  const question: MessageBoxOptions = {
    type: 'question',
    title: 'Muster',
    message: `Muster is still sending ${listed(runs.map(({ fileName }) => fileName))}`,
    detail: `${counted(rowsToGo, 'row')} to go. If you quit, Muster pauses, and offers to carry on when you next open it. Nothing will be sent twice.`,
    buttons: BUTTONS,
    defaultId: KEEP_SENDING,
    cancelId: KEEP_SENDING,
    noLink: true,
  };
  const { response } = await (window
    ? dialog.showMessageBox(window, question)
    : dialog.showMessageBox(question));
  return response !== KEEP_SENDING;
}
